"""The rectangle of the world that a grid of squares covers, for what moves freely over it."""

import math
from typing import Final

from gridstar.model.errors import CellError, OptionError, shown
from gridstar.model.frame import Frame
from gridstar.model.numbers import Pair, Point, as_point

FINEST: Final = 2**-20
"""Floats must tell apart positions that differ by this share of a tile."""


class Extent:
    def __init__(self, frame: Frame, user: str) -> None:
        if frame.layout != "square":
            raise OptionError(f'{user} needs a grid with layout="square", not {frame.layout!r}')
        if frame.wrap:
            raise OptionError(f"{user} needs a grid with no wrap, not wrap={frame.wrap!r}")
        (x, y), (self.tile_width, self.tile_height) = frame.origin, frame.tile_size
        self.left, self.top = frame.offset[0] + x * self.tile_width, frame.offset[1] + y * self.tile_height
        self.right, self.bottom = self.left + frame.width * self.tile_width, self.top + frame.height * self.tile_height
        farthest, tile = max(-self.left, -self.top, self.right, self.bottom), min(frame.tile_size)
        if math.ulp(farthest) > FINEST * tile or not 1e-50 < tile < 1e50:
            raise OptionError(f"{user} cannot tell positions apart in floats, with this tile_size, origin and offset")

    def checked(self, position: Pair, name: str) -> Point:
        """A position on the grid, or on its edge."""
        is_plain = type(position) is tuple and len(position) == 2 and type(position[0]) is type(position[1]) is float
        x, y = position if is_plain else checked_point(position, name)  # games place and order in every frame
        if not (self.left <= x <= self.right and self.top <= y <= self.bottom):
            checked_point(position, name)
            raise CellError(
                f"{name} {shown(position)} is off the grid, whose world positions run from {(self.left, self.top)} to "
                f"{(self.right, self.bottom)}: grid.center(cell) gives a cell's"
            )
        return x, y


def checked_point(position: Pair, name: str) -> Point:
    point = as_point(position)
    if point is None:
        raise CellError(f"{name} is a world position, a pair of finite numbers, not {shown(position)}")
    return point


def direction_and_length(dx: float, dy: float) -> tuple[float, float, float]:
    """Scaled first, so that squaring does not overflow. `math.hypot` may round differently on another platform."""
    scale = max(abs(dx), abs(dy))
    if not scale:
        return 1.0, 0.0, 0.0
    dx, dy = dx / scale, dy / scale
    length = math.sqrt(dx * dx + dy * dy)
    return dx / length, dy / length, length * scale
