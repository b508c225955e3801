"""Reads the paths that agents follow. Who goes where is decided in `agents/`."""

from gridstar._core.walking.path_reading import cell_after, cells_after, index_in, passes_through

__all__ = ["cell_after", "cells_after", "index_in", "passes_through"]
