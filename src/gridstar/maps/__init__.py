"""Readers of map files, one a format, behind `gridstar.load`."""
