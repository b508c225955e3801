"""Pathfinder, and the parts that it delegates to."""
