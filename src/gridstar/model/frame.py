"""Where a grid lies: its bounds in cells, and its place in the world."""

import math
from typing import NamedTuple, Self

from gridstar.model.errors import CellError, OptionError, shown
from gridstar.model.limits import MAX_ORIGIN, checked_size
from gridstar.model.numbers import Cell, Pair, Point, as_cell, as_pair, as_point, as_real, as_whole, checked_flag


class Frame(NamedTuple):
    width: int
    height: int
    origin: Cell
    tile_size: Point
    offset: Point
    y_up: bool

    @classmethod
    def checked(cls, width: int, height: int, origin: Pair, tile_size: float | Pair, offset: Pair, y_up: bool) -> Self:
        width, height = checked_size(width, height)
        x, y = map(as_whole, as_pair(origin) or (None, None))
        if x is None or y is None or max(abs(x), abs(y)) > MAX_ORIGIN:
            raise OptionError(f"origin is a pair of whole numbers within 2**51 of zero, not {shown(origin)}")
        sides = as_point(tile_size if as_real(tile_size) is None else (tile_size, tile_size))
        if sides is None or min(sides) <= 0:
            raise OptionError(f"tile_size is a number above 0, or a pair (w, h) of them, not {shown(tile_size)}")
        corner = as_point(offset)
        if corner is None:
            raise OptionError(f"offset is a pair of finite numbers, not {shown(offset)}")
        return cls(width, height, (x, y), _ints_if_whole(sides), _ints_if_whole(corner), checked_flag(y_up, "y_up"))

    def holds(self, cell: Cell) -> bool:
        return 0 <= cell[0] - self.origin[0] < self.width and 0 <= cell[1] - self.origin[1] < self.height

    def checked_cell(self, value: Pair) -> Cell:
        cell = as_cell(value)
        if not self.holds(cell):
            raise CellError(f"cell {shown(cell)} is off the grid of {self.bounds()}")
        return cell

    def clamped(self, cell: Cell) -> Cell:
        """The nearest cell that is on the grid."""
        x, y = self.origin
        return min(max(cell[0], x), x + self.width - 1), min(max(cell[1], y), y + self.height - 1)

    def bounds(self) -> str:
        x, y = self.origin
        return (
            f"{self.width} by {self.height} cells: "
            f"x runs from {x} to {x + self.width - 1}, and y from {y} to {y + self.height - 1}"
        )

    def index_of(self, cell: Cell) -> int:
        """Cells are stored row by row, from the lowest y."""
        return (cell[1] - self.origin[1]) * self.width + cell[0] - self.origin[0]

    def cell_of(self, index: int) -> Cell:
        y, x = divmod(index, self.width)
        return x + self.origin[0], y + self.origin[1]

    def cell_at(self, position: Pair) -> Cell:
        point = as_point(position)
        if point is None:
            raise CellError(f"a position is a pair of finite numbers, not {shown(position)}")
        try:
            x = math.floor((point[0] - self.offset[0]) / self.tile_size[0])
            y = math.floor((point[1] - self.offset[1]) / self.tile_size[1])
        except OverflowError:
            raise CellError(f"position {shown(position)} is too far out to lie in a cell") from None
        return x, y

    def center(self, cell: Cell, size: int = 1) -> Point:
        """The world position of the middle of the `size` by `size` footprint whose lowest cell is `cell`."""
        return (
            self.offset[0] + (cell[0] + size / 2) * self.tile_size[0],
            self.offset[1] + (cell[1] + size / 2) * self.tile_size[1],
        )


def _ints_if_whole(point: Point) -> Point:
    """Pixel sizes stay ints, so that they serve as sizes of surfaces and in `range`."""
    x, y = (int(value) if value.is_integer() else value for value in point)
    return x, y
