"""Who steps where, when several want one cell. Start at `rules.py`."""
