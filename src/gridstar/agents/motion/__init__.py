"""How steps are booked, timed and taken back once `traffic` has chosen them, and who touches whom."""
