"""Where a box can stand. Each method works along one axis: 0 is x, and 1 is y.

A box that needs `span` cells lies over `span` or `span + 1` of them. So its positions fall into *slots*: in slot
`2 * i` it covers `span` cells from cell `i` on, and in slot `2 * i + 1` one more. All of a slot is free, or none of it.

    cells   |       0       |       1       |       2       |      for a box that is a quarter of a cell wide,
    slots   |     0     | 1 |     2     | 3 |     4     |          by where its low side is
    lines   0           2   4           6   8           10

A *line* is where slot `line / 2` begins. An odd line lies just past the even one before it, and is a chunk's border.
A *coordinate* is the place of the box's low side, in cells.

Invariant: no slot is thinner than `SLOT_HAIR`, and no end of a route lies on a line. So a point has a little width,
which keeps it out of seams, and an exact fit has a little play. The answer is given in the true positions.
"""

from gridstar._core.intrinsics import narrowed, square_root, truncated

SLOT_HAIR = 9.313225746154785e-10  # 2 ** -30 of a cell


class Hitbox:
    def __init__(self, origin: list[float], tile_size: list[float], offset: list[float], slack: float) -> None:
        """An end may overlap a wall by `slack` cells, as its position may have been rounded."""
        self.origin = origin
        self.tile = tile_size
        self.offset = offset
        self.slack = slack
        longest = max(self.tile[0], self.tile[1])
        self.scale = [self.tile[0] / longest, self.tile[1] / longest]
        self.span = [1, 1]
        self.size = [0.0, 0.0]
        self.play = [0.0, 0.0]  # the true width of an even slot
        self.past_cell = [0.0, SLOT_HAIR / 4, 0.0, 0.0] * 2  # for each axis, and each line of a cell

    def resize(self, axis: int, size: float, span: int) -> None:
        self.size[axis], self.span[axis] = size, span
        self.play[axis] = max(span - size / self.tile[axis], 0.0)
        self.past_cell[4 * axis + 2] = min(max(self.play[axis], SLOT_HAIR), 1 - SLOT_HAIR)

    def coordinate(self, axis: int, line: int) -> float:
        return (line >> 2) + self.past_cell[4 * axis + (line & 3)]

    def centre(self, axis: int, line: int) -> float:
        """In cells, where the box's centre is when its low side is on a line."""
        return self.coordinate(axis, line) + (self.span[axis] - self.past_cell[4 * axis + 2]) / 2

    def length(self, axis: int, ahead: float, aside: float) -> float:
        """Of a move by so many cells along this axis and the other. The unit is a cell's longer side."""
        ahead, aside = ahead * self.scale[axis], aside * self.scale[1 - axis]
        return square_root(ahead * ahead + aside * aside)

    def position(self, axis: int, line: int) -> float:
        """The world position of the box's centre on an even line, where one of its sides touches a cell's."""
        if line & 2:
            edge = self.origin[axis] + (line >> 2) + self.span[axis]
            return self.offset[axis] + edge * self.tile[axis] - self.size[axis] / 2
        return self.offset[axis] + (self.origin[axis] + (line >> 2)) * self.tile[axis] + self.size[axis] / 2

    def slot_at(self, axis: int, position: float, second_choice: int) -> int:
        """A position on the grid is in one slot, which may be off the mesh.

        Only a box with no width has a choice, on the edge between two cells. Its first is the cell of `cell_at`.
        """
        low = self._low_side(axis, position)
        if low < -self.slack:
            return -1
        cell = narrowed(truncated(low + self.slack))
        if low - cell > self.play[axis] + self.slack:
            return 2 * cell + 1
        if low - cell + 1 > self.play[axis] + self.slack:
            return 2 * cell
        is_before = (position - self.offset[axis]) / self.tile[axis] < self.origin[axis] + cell
        return 2 * (cell - 1 + second_choice if is_before else cell - second_choice)

    def inside(self, axis: int, position: float, slot: int) -> float:
        """The position's coordinate, kept off the lines of its slot."""
        lowest = self.coordinate(axis, 2 * slot) + SLOT_HAIR / 2
        return min(max(self._low_side(axis, position), lowest), self.coordinate(axis, 2 * slot + 2) - SLOT_HAIR / 2)

    def _low_side(self, axis: int, position: float) -> float:
        return (position - self.offset[axis] - self.size[axis] / 2) / self.tile[axis] - self.origin[axis]
