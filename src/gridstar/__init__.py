"""Shortest paths on 2D tile grids, for Python games.

Import from `gridstar`, `gridstar.render` and `gridstar.pygame_draw`. Every other module is private.
"""

from gridstar._core import COMPILED
from gridstar.agents.agent import Agent
from gridstar.agents.crowd import Crowd
from gridstar.maps.loading import load
from gridstar.model.actions import Action, Flight
from gridstar.model.cell_set import CellSet
from gridstar.model.errors import CellError, GridstarError, MapError, OptionError
from gridstar.model.gravity import Gravity
from gridstar.model.grid import Grid
from gridstar.model.limits import WALL
from gridstar.model.path import Path, Status
from gridstar.model.plan import Plan
from gridstar.model.polyline import Polyline
from gridstar.queries.area import Area
from gridstar.queries.field import FlowField
from gridstar.queries.pathfinder import Pathfinder
from gridstar.queries.search import Search
from gridstar.queries.textbook_a_star import Node, Step
from gridstar.realtime.events import Event
from gridstar.swarm.mover import Mover
from gridstar.swarm.swarm import Swarm

__all__ = [
    "COMPILED",
    "WALL",
    "Action",
    "Agent",
    "Area",
    "CellError",
    "CellSet",
    "Crowd",
    "Event",
    "Flight",
    "FlowField",
    "Gravity",
    "Grid",
    "GridstarError",
    "MapError",
    "Mover",
    "Node",
    "OptionError",
    "Path",
    "Pathfinder",
    "Plan",
    "Polyline",
    "Search",
    "Status",
    "Step",
    "Swarm",
    "load",
]

# Pickles and tracebacks name a class by its module. Naming the public one leaves the private ones free to move.
for _name in __all__:
    if isinstance(globals()[_name], type):
        globals()[_name].__module__ = __name__
