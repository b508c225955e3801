"""Where a moving disc first touches a wall."""

import math

from gridstar._core import kernels
from gridstar.model.errors import OptionError, shown
from gridstar.model.numbers import Pair, Point, as_real
from gridstar.queries.extent import Extent, checked_point, direction_and_length
from gridstar.queries.tables import Tables


def first_touch(tables: Tables, a: Pair, b: Pair, radius: float) -> Point | None:
    extent = Extent(tables.nodes.frame, "cast")
    (x, y), (to_x, to_y), radius = extent.checked(a, "a"), checked_point(b, "b"), checked_radius(radius)
    if radius > min(extent.right - extent.left, extent.bottom - extent.top):
        return x, y
    dx, dy, length = direction_and_length(to_x - x, to_y - y)
    cast = kernels.DiscCast(extent.tile_width, extent.tile_height, x - extent.left, y - extent.top, dx, dy, radius)
    distance = tables.lend(lambda search: cast.run(search.graph.steps, length))
    return None if distance == math.inf else (x + distance * dx, y + distance * dy)


def checked_radius(value: object) -> float:
    radius = as_real(value)
    if radius is None or not 0 <= radius < math.inf:
        raise OptionError(f"radius is a finite number of world units, 0 or more, not {shown(value)}")
    return radius
