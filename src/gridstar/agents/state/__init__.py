"""The agents of one crowd, the steps that they have booked, and its clock."""
