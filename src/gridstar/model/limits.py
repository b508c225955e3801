"""The limits on sizes and costs."""

import math
from typing import Final

from gridstar.model.errors import GridstarError, MapError, OptionError, shown
from gridstar.model.numbers import as_pair, as_real, as_whole

WALL: Final = math.inf
"""A tile on every grid, and always solid."""

MAX_CELLS: Final = 2**26
MAX_SIDE: Final = 32_768
MAX_ORIGIN: Final = 2**51  # past this, a float cannot hold a cell's centre
MIN_COST: Final = 1e-3
MAX_COST: Final = 1e6

Footprint = tuple[int, int]
"""A unit's width and height, in cells."""


def checked_size(width: object, height: object) -> tuple[int, int]:
    """The size of a grid, which must be within the limits."""
    columns, rows = as_whole(width), as_whole(height)
    if columns is None or rows is None or columns < 1 or rows < 1:
        raise MapError(f"width and height must be whole numbers, 1 or more, not {shown(width)} and {shown(height)}")
    if max(columns, rows) > MAX_SIDE or columns * rows > MAX_CELLS:
        raise MapError(
            f"{shown(width)} by {shown(height)} is too big: the limit is {MAX_SIDE:,} cells a side, "
            f"and {MAX_CELLS:,} in all"
        )
    return columns, rows


def checked_footprint(size: object) -> Footprint:
    """From a unit's `size`, which is one number for a square."""
    width, height = map(as_whole, as_pair(size) or (size, size))
    if not (width and height and 1 <= width <= MAX_SIDE and 1 <= height <= MAX_SIDE):
        raise OptionError(f"size is a whole number from 1 to {MAX_SIDE:,}, or a pair (w, h) of them, not {shown(size)}")
    return width, height


def checked_cost(value: object, what: str, error: type[GridstarError] = MapError) -> float:
    """A cost within the limits, or `WALL`. `what` starts the message."""
    cost = as_real(value)
    if cost is None or not (MIN_COST <= cost <= MAX_COST or cost == WALL):
        raise error(f"{what} is {shown(value)}, but a cost is a number from 0.001 to 1,000,000, or WALL")
    return cost
