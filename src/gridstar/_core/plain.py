"""What the layers above may use of the kernels. The compiled extension has the same names."""

from gridstar._core.beeline import take_beeline
from gridstar._core.clearance import Clearance
from gridstar._core.ends import aim_landmarks_at_ends, closest_reached, has_open_end, nearest_stops
from gridstar._core.escape import Escape
from gridstar._core.fewest_turns import FewestTurns
from gridstar._core.field import Field
from gridstar._core.field_repair import repair
from gridstar._core.graph import Graph
from gridstar._core.landmark_placement import LandmarkPlacement
from gridstar._core.lattice import Box, Lattice
from gridstar._core.marks import Marks
from gridstar._core.moves import is_route, is_step, moves_from
from gridstar._core.numbering import Numbering
from gridstar._core.path_writer import PathWriter
from gridstar._core.reached import Reached
from gridstar._core.route import find_route
from gridstar._core.search import Search
from gridstar._core.shortcuts import shortcut_cost, step_cost
from gridstar._core.sight import line_is_clear

__all__ = [
    "Box",
    "Clearance",
    "Escape",
    "FewestTurns",
    "Field",
    "Graph",
    "LandmarkPlacement",
    "Lattice",
    "Marks",
    "Numbering",
    "PathWriter",
    "Reached",
    "Search",
    "aim_landmarks_at_ends",
    "closest_reached",
    "find_route",
    "has_open_end",
    "is_route",
    "is_step",
    "line_is_clear",
    "moves_from",
    "nearest_stops",
    "repair",
    "shortcut_cost",
    "step_cost",
    "take_beeline",
]
