"""Where a grid lies in the world: the one type between cells and pixels."""

import math
from dataclasses import dataclass
from typing import Any, Self

from gridstar.model.errors import CellError, OptionError, shown
from gridstar.model.limits import MAX_ORIGIN, Footprint, checked_size
from gridstar.model.numbers import Cell, Pair, Point, as_pair, as_point, as_real, as_whole, checked_flag
from gridstar.model.topology import LINE_PITCH, Layout, Topology, Wrap


@dataclass(frozen=True)
class Frame(Topology):
    tile_size: Point
    offset: Point
    y_up: bool
    hex_side: float | None

    @classmethod
    def checked(
        cls,
        width: int,
        height: int,
        origin: Pair = (0, 0),
        tile_size: float | Pair = 1,
        offset: Pair = (0, 0),
        y_up: bool = False,
        layout: Layout = "square",
        hex_side: float | None = None,
        wrap: Wrap | None = None,
    ) -> Self:
        width, height = checked_size(width, height)
        x, y = map(as_whole, as_pair(origin) or (None, None))
        if x is None or y is None or max(abs(x), abs(y)) > MAX_ORIGIN:
            raise OptionError(f"origin is a pair of whole numbers within 2**51 of zero, not {shown(origin)}")
        topology = Topology(width, height, (x, y), layout, wrap)
        sides, corner = _checked_tile_size(tile_size, topology), as_point(offset)
        if corner is None:
            raise OptionError(f"offset is a pair of finite numbers, not {shown(offset)}")
        side, y_up = _checked_hex_side(hex_side, sides, topology), checked_flag(y_up, "y_up")
        return cls(width, height, (x, y), layout, wrap, _ints_if_whole(sides), _ints_if_whole(corner), y_up, side)

    def plain(self) -> tuple[Any, ...]:
        """What a pickle holds: the arguments of `checked`. Format version 1 has only the first six."""
        placement = self.origin, self.tile_size, self.offset, self.y_up, self.layout, self.hex_side, self.wrap
        return self.width, self.height, *placement

    def center(self, cell: Cell) -> Point:
        """The world position of the middle of a cell."""
        if self.layout == "square":  # by far the commonest, so it is spared a call
            x, y = (cell[0] + 0.5) * self.tile_size[0], (cell[1] + 0.5) * self.tile_size[1]
        elif self.layout == "isometric":
            return self._placed(cell[0] + 0.5, cell[1] + 0.5)
        elif self.has_flat_tops:
            y, x = self._hex_center(cell[1], cell[0])
        else:
            x, y = self._hex_center(*cell)
        return self.offset[0] + x, self.offset[1] + y

    def footprint_center(self, cell: Cell, footprint: Footprint) -> Point:
        """The world position of the middle of the footprint whose lowest cell is `cell`."""
        if self.hex_side is not None:
            return self.center(cell)
        return self._placed(cell[0] + footprint[0] / 2, cell[1] + footprint[1] / 2)

    def outline(self, cell: Cell) -> list[Point]:
        """The corners in order. The side from each to the next is shared with that one of `unwrapped_neighbors`."""
        x, y = cell
        if self.hex_side is None:
            return [self._placed(*corner) for corner in ((x + 1, y), (x + 1, y + 1), (x, y + 1), (x, y))]
        (breadth, length), side, (mx, my) = self.along_lines(self.tile_size), self.hex_side, self.center(cell)
        half = [(breadth / 2, -side / 2), (breadth / 2, side / 2), (0.0, length / 2)]
        return [(mx + sign * dx, my + sign * dy) for sign in (1, -1) for dx, dy in map(self.along_lines, half)]

    def cell_at(self, position: Pair) -> Cell:
        return self.wrapped(self.unwrapped_cell_at(position))

    def unwrapped_cell_at(self, position: Pair) -> Cell:
        """The cell whose outline holds the position, as if the grid went on for ever."""
        point = as_point(position)
        if point is None:
            raise CellError(f"a position is a pair of finite numbers, not {shown(position)}")
        x, y = point[0] - self.offset[0], point[1] - self.offset[1]
        try:
            if self.hex_side is not None:
                return self.along_lines(self._hex_at(*self.along_lines((x, y))))
            x, y = x / self.tile_size[0], y / self.tile_size[1]
            return (math.floor(x), math.floor(y)) if self.layout == "square" else (math.floor(y + x), math.floor(y - x))
        except (OverflowError, ValueError):
            raise CellError(f"position {shown(position)} is too far out to lie in a cell") from None

    def _placed(self, x: float, y: float) -> Point:
        """The world position of a point that is given in square cells."""
        if self.layout == "isometric":
            x, y = (x - y) / 2, (x + y) / 2
        return self.offset[0] + x * self.tile_size[0], self.offset[1] + y * self.tile_size[1]

    def along_lines(self, pair: tuple[Any, Any]) -> tuple[Any, Any]:
        """Flat hexes are pointy ones with the axes swapped. The core has them that way too."""
        return (pair[1], pair[0]) if self.has_flat_tops else pair

    def _hex_center(self, index: int, line: int) -> Point:
        breadth, length = self.along_lines(self.tile_size)
        return (index + 0.5 + self.shift_of(line) / 2) * breadth, line * (length + self.hex_side) / 2 + length / 2

    def _hex_at(self, along: float, across: float) -> Cell:
        """The point lies between two lines of centres. The slanted sides say which of the two lines holds it."""
        breadth, length = self.along_lines(self.tile_size)

        def remoteness(cell: Cell) -> float:
            x, y = self._hex_center(*cell)
            return float(abs(across - y) * breadth + abs(along - x) * (length - self.hex_side))

        before = math.floor((2 * across - length) / (length + self.hex_side))
        candidates = [(math.floor(along / breadth - self.shift_of(line) / 2), line) for line in (before + 1, before)]
        return min(candidates, key=remoteness)


def _checked_tile_size(tile_size: object, topology: Topology) -> Point:
    if (side := as_real(tile_size)) is None:
        sides = as_point(tile_size)
    else:
        length = side / LINE_PITCH if topology.is_hex else side
        sides = as_point((length, side) if topology.has_flat_tops else (side, length))
    if sides is None or min(sides) <= 0:
        raise OptionError(f"tile_size is a number above 0, or a pair (w, h) of them, not {shown(tile_size)}")
    return sides


def _checked_hex_side(hex_side: object, tile_size: Point, topology: Topology) -> float | None:
    if not topology.is_hex:
        if hex_side is not None:
            raise OptionError(f'hex_side needs a layout of hexes, such as "odd-r", not {topology.layout!r}')
        return None
    length = tile_size[0 if topology.has_flat_tops else 1]
    side = length / 2 if hex_side is None else as_real(hex_side)
    if side is None or not 0 <= side <= length:
        raise OptionError(f"hex_side is a number from 0 to the hex's length, {length:g}, not {shown(hex_side)}")
    return int(side) if side.is_integer() else side


def _ints_if_whole(point: Point) -> Point:
    """Pixel sizes stay ints, so that they serve as sizes of surfaces and in `range`."""
    x, y = (int(value) if value.is_integer() else value for value in point)
    return x, y
