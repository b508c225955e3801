"""The map as agents find it: its steps, their lengths, and its edits."""
