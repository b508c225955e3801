"""Keeps discs out of walls.

Each node has a *box*: one tile, round the centre of the footprint that the node stands for. For a unit of size 1 it is
the cell. A bigger unit's disc is shrunk by as much as its footprint reaches past the box, and what is left is its
*clearance*, which is at most half a tile. So a disc meets only the four sides and four corners of its own box.

Invariant: a centre goes from one box to the next only by a legal step, and keeps its clearance from each solid side and
corner. A side that can be crossed one way is not solid: it only holds the centre back.
"""

from gridstar._core.arrays import doubles, integers, lengthened
from gridstar._core.intrinsics import narrowed, square_root, truncated

# In `sides`, bit `way` says that a side or corner is solid, and bit `BARRED + way` that it may not be crossed.
BARRED = 8
EAST_SIDE = 0
SOUTH_SIDE = 2
WEST_SIDE = 4
NORTH_SIDE = 6

HAIR = 0.0009765625  # the least clearance, in tiles: rounding must never take a centre over a side


class Walls:
    """The tables of all terrains lie end to end, so that one loop serves all movers without the GIL."""

    def __init__(self, left: float, top: float, tile_width: float, tile_height: float, width: int, height: int) -> None:
        self.grid_left, self.grid_top = left, top
        self.tile_width, self.tile_height = tile_width, tile_height
        self.per_width, self.per_height = 1 / tile_width, 1 / tile_height
        self.tile = min(tile_width, tile_height)
        self.width, self.height = width, height
        self.sides = integers("H", 0, 0)
        self.overhang_x, self.overhang_y = doubles(0, 0), doubles(0, 0)
        self.x = self.y = 0.0
        """Where `slide` or `confine` has left the disc."""

    def make_room(self, terrain: int, columns: int, rows: int) -> None:
        """For a terrain whose footprint has this size."""
        if terrain >= len(self.overhang_x):
            self.sides = lengthened(self.sides, (terrain + 1) * self.width * self.height)
            self.overhang_x = lengthened(self.overhang_x, terrain + 1)
            self.overhang_y = lengthened(self.overhang_y, terrain + 1)
        self.overhang_x[terrain] = 0.5 * (columns - 1) * self.tile_width
        self.overhang_y[terrain] = 0.5 * (rows - 1) * self.tile_height

    def select(self, terrain: int, radius: float) -> None:
        """Says which disc the next calls are about."""
        self.first = terrain * self.width * self.height
        self.left, self.top = self.grid_left + self.overhang_x[terrain], self.grid_top + self.overhang_y[terrain]
        clearance = max(radius - min(self.overhang_x[terrain], self.overhang_y[terrain]), HAIR * self.tile)
        self.clear_x, self.clear_y = min(clearance, 0.5 * self.tile_width), min(clearance, 0.5 * self.tile_height)

    def column_at(self, x: float) -> int:
        return narrowed(truncated(min(max((x - self.left) * self.per_width, 0.0), self.width - 1.0)))

    def row_at(self, y: float) -> int:
        return narrowed(truncated(min(max((y - self.top) * self.per_height, 0.0), self.height - 1.0)))

    def sides_of(self, column: int, row: int) -> int:
        return self.sides[self.first + row * self.width + column]

    def sides_at(self, x: float, y: float) -> int:
        """Where there are none, the disc can move half a tile in any direction."""
        return self.sides_of(self.column_at(x), self.row_at(y))

    def slide(self, x: float, y: float, to_x: float, to_y: float) -> None:
        """Moves the disc toward a point, in pieces so short that it rolls round corners."""
        piece = max(0.5 * min(self.clear_x, self.clear_y), 0.0625 * self.tile)
        length = max(abs(to_x - x), abs(to_y - y))
        self.x, self.y = x, y
        if length <= piece:
            self._step_to(to_x, to_y)
            return
        pieces = truncated(length / piece) + 1
        for _ in range(pieces):
            self._step_to(self.x + (to_x - x) / pieces, self.y + (to_y - y) / pieces)

    def _step_to(self, x: float, y: float) -> None:
        """Along x and then along y, as far as the sides allow."""
        column, row, to_column, to_row = self.column_at(self.x), self.row_at(self.y), self.column_at(x), self.row_at(y)
        if to_column != column and self._may_cross(column, row, EAST_SIDE if to_column > column else WEST_SIDE):
            column = to_column
        if to_row != row and self._may_cross(column, row, SOUTH_SIDE if to_row > row else NORTH_SIDE):
            row, x = to_row, x if column == to_column else self.x
        self.confine(column, row, x, y)

    def _may_cross(self, column: int, row: int, side: int) -> bool:
        return self.sides_of(column, row) >> (BARRED + side) & 1 == 0

    def confine(self, column: int, row: int, x: float, y: float) -> None:
        """Moves a point clear of the sides of this box, and then of its nearest corner."""
        sides = self.sides_of(column, row)
        left, top = self.left + column * self.tile_width, self.top + row * self.tile_height
        right, bottom = left + self.tile_width, top + self.tile_height
        if sides >> (BARRED + WEST_SIDE) & 1:
            x = max(x, left + self._margin(sides, WEST_SIDE, self.clear_x))
        if sides >> (BARRED + EAST_SIDE) & 1:
            x = min(x, right - self._margin(sides, EAST_SIDE, self.clear_x))
        if sides >> (BARRED + NORTH_SIDE) & 1:
            y = max(y, top + self._margin(sides, NORTH_SIDE, self.clear_y))
        if sides >> (BARRED + SOUTH_SIDE) & 1:
            y = min(y, bottom - self._margin(sides, SOUTH_SIDE, self.clear_y))
        self.x, self.y = x, y
        is_east, is_south = x - left > right - x, y - top > bottom - y
        if sides >> ((1 if is_south else 7) if is_east else (3 if is_south else 5)) & 1:
            self._round_corner(right if is_east else left, bottom if is_south else top)

    def _margin(self, sides: int, side: int, clearance: float) -> float:
        return clearance if sides >> side & 1 else HAIR * self.tile

    def _round_corner(self, corner_x: float, corner_y: float) -> None:
        across, down = (self.x - corner_x) / self.clear_x, (self.y - corner_y) / self.clear_y
        squared = across * across + down * down
        if 0 < squared < 0.999_999:
            share = square_root(squared)
            self.x, self.y = corner_x + (self.x - corner_x) / share, corner_y + (self.y - corner_y) / share

    def put_in(self, column: int, row: int, x: float, y: float) -> None:
        """As `confine`, for a point that may lie anywhere."""
        left, top = self.left + column * self.tile_width, self.top + row * self.tile_height
        right, bottom, hair = left + self.tile_width, top + self.tile_height, HAIR * self.tile
        is_inside = left <= x < right and top <= y < bottom and self.column_at(x) == column and self.row_at(y) == row
        is_on_a_corner = x == left and y == top and self.sides_of(column, row) >> 5 & 1 != 0
        if is_on_a_corner or not is_inside:
            x, y = min(max(x, left + hair), right - hair), min(max(y, top + hair), bottom - hair)
        self.confine(column, row, x, y)
