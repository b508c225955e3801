"""Straight lines: what can be seen, what is in range, and where a path can be straightened."""

from gridstar._core.geometry.plane import Plane
from gridstar._core.sight.cell_line import cell_line
from gridstar._core.sight.cell_set_data import CellSetData
from gridstar._core.sight.free_lines import may_walk, mean_cost, node_under
from gridstar._core.sight.line_of_sight import line_is_clear
from gridstar._core.sight.rings import rings_around
from gridstar._core.sight.straightener import Straightener
from gridstar._core.sight.views import view_around, view_from
from gridstar._core.vision.shadowcaster import Shadowcaster

__all__ = [
    "CellSetData",
    "Plane",
    "Shadowcaster",
    "Straightener",
    "cell_line",
    "line_is_clear",
    "may_walk",
    "mean_cost",
    "node_under",
    "rings_around",
    "view_around",
    "view_from",
]
