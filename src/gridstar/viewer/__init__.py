"""The window of `gridstar view`: draw a map, drag the ends, and watch A* search it."""
