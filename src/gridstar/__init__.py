"""Shortest paths on 2D tile grids, for Python games.

Import from `gridstar`, `gridstar.render` and `gridstar.pygame_draw`. Every other module is private.
"""

from gridstar.maps.loading import load
from gridstar.model.errors import CellError, GridstarError, MapError, OptionError
from gridstar.model.grid import Grid
from gridstar.model.limits import WALL
from gridstar.model.path import Path, Status

__all__ = [
    "WALL",
    "CellError",
    "Grid",
    "GridstarError",
    "MapError",
    "OptionError",
    "Path",
    "Status",
    "load",
]

# Pickles and tracebacks name a class by its module. Naming the public one leaves the private ones free to move.
for _name in __all__:
    if isinstance(globals()[_name], type):
        globals()[_name].__module__ = __name__
