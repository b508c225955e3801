"""How cells are numbered, which are neighbours, and how far apart they are. `model/topology.py` is its twin for cells.

Invariant: a *node* is a cell's index in a grid with a solid border, and each way adds a constant to it. So a step needs
no bounds check. On hexes a row starts half a node later than it would on squares, which gives that on every row:

    square    1  2  3  4        hex    1   2   3   4         the neighbours below are `stride` and `stride - 1` on
              7  8  9 10                 8   9  10  11
             13 14 15 16              14  15  16  17

Hexes here always lie in rows: a grid of flat-topped ones is stored `transposed`. Distances take x in *half cells*, in
which a shifted row needs no special case. Only a step across the seam of a wrapped grid adds something else to a node.
"""

from gridstar._core.arrays import integers
from gridstar._core.geometry.ways import EVERY_WAY, HEX_WAYS, STRAIGHT, way_toward
from gridstar._core.intrinsics import BIT, narrowed

NOWHERE = 0  # a node of the border
UNWRAPPED = 0x1000_0000  # the period of an axis that does not wrap: going round is never shorter


class Lattice:
    def __init__(
        self, width: int, height: int, moves: int, diagonal_cost: float, first_row_shifted: bool, transposed: bool
    ) -> None:
        self.width = width
        self.height = height
        self.transposed = transposed
        self.is_hex = moves == 6
        self.diagonals = moves == 8
        self.sides = HEX_WAYS if self.is_hex else STRAIGHT
        self.ways = EVERY_WAY if self.diagonals else self.sides
        self._number_nodes(first_row_shifted)
        self.dx = [1, 1, 0, -1, -1, -1, 0, 1]
        self.dy = [0, 1, 1, 1, 0, -1, -1, -1]
        self.half_dx = [0] * 8
        self.offset = [0] * 8
        for way in range(8):
            self.half_dx[way] = 2 * self.dx[way] + self.is_hex * self.dy[way]
            self.offset[way] = self.dx[way] + self.dy[way] * self.stride
        self.length = [1.0, 1.0 if self.is_hex else diagonal_cost] * 4
        extra = diagonal_cost - 1 if self.diagonals else 1.0
        self.weights = [0.5, 0.5 if self.is_hex else extra, 0.0 if self.is_hex else 0.5 * extra, 1.0]
        self.wraps = self.wraps_x = self.wraps_y = False
        self.half_period, self.row_period = UNWRAPPED, UNWRAPPED
        self.seams = integers("B", 0, 0)

    def _number_nodes(self, first_row_shifted: bool) -> None:
        self.pitch = 2 * (self.width + 2) + self.is_hex  # the nodes in two rows
        self.phase = first_row_shifted
        self.stride = (self.pitch + 1) >> 1
        self.area = self.node(-1, self.height + 1) + self.is_hex
        # Dividing by the pitch is multiplying by this, exactly, for any number below 2**28.
        self.reciprocal_bits = 28
        while 1 << (self.reciprocal_bits - 28) < self.pitch:
            self.reciprocal_bits += 1
        self.reciprocal = (BIT << self.reciprocal_bits) // self.pitch + 1

    def wrap(self, along_x: bool, along_y: bool) -> None:
        """Joins the edges. `seams` gets, for each node, the ways that cross one."""
        self.wraps, self.wraps_x, self.wraps_y = True, along_x, along_y
        self.half_period = 2 * self.width if along_x else UNWRAPPED
        self.row_period = self.height if along_y else UNWRAPPED
        self.seams = integers("B", 0, self.area)
        for x in range(self.width):
            self._find_seams(x, 0)
            self._find_seams(x, self.height - 1)
        for y in range(self.height):
            self._find_seams(0, y)
            self._find_seams(self.width - 1, y)

    def _find_seams(self, x: int, y: int) -> None:
        node = self.node(x, y)
        for way in range(8):
            next_x, next_y = (self.half_x_of(node) + self.half_dx[way]) >> 1, y + self.dy[way]
            inside_x, inside_y = 0 <= next_x < self.width, 0 <= next_y < self.height
            if not (inside_x and inside_y) and (inside_x or self.wraps_x) and (inside_y or self.wraps_y):
                self.seams[node] |= 1 << way

    def node(self, x: int, y: int) -> int:
        return (((y + 1) * self.pitch + self.phase) >> 1) + x + 1 + self.is_hex

    def wrapped_node(self, x: int, y: int) -> int:
        """For a cell that may be less than one width or height off the grid, along an axis that wraps."""
        x += self.width if x < 0 else -self.width if x >= self.width else 0
        y += self.height if y < 0 else -self.height if y >= self.height else 0
        return self.node(x, y)

    def x_of(self, node: int) -> int:
        return node - self.node(0, self.y_of(node))

    def y_of(self, node: int) -> int:
        return narrowed((2 * node + 1 - self.phase) * self.reciprocal >> self.reciprocal_bits) - 1

    def half_x_of(self, node: int) -> int:
        """Twice x, and one more on a shifted row."""
        return 2 * node - (self.y_of(node) + 1) * self.pitch - self.phase - 2 - self.is_hex

    def shift_of(self, y: int) -> int:
        return (y ^ self.phase) & self.is_hex

    def columns_near(self, left: int, right: int) -> range:
        """The columns of a span, for `wrapped_node`. It is cut at an edge, but goes on past a seam."""
        return range(span_start(left, right, self.width, self.wraps_x), span_end(left, right, self.width, self.wraps_x))

    def rows_near(self, top: int, bottom: int) -> range:
        return range(
            span_start(top, bottom, self.height, self.wraps_y), span_end(top, bottom, self.height, self.wraps_y)
        )

    def crosses_seam(self, node: int, way: int) -> bool:
        return self.wraps and self.seams[node] >> way & 1 != 0

    def ahead(self, node: int, way: int) -> int:
        """The neighbour of a node that is on the grid."""
        return self._across_seam(node, way) if self.crosses_seam(node, way) else node + self.offset[way]

    def _across_seam(self, node: int, way: int) -> int:
        return self.wrapped_node((self.half_x_of(node) + self.half_dx[way]) >> 1, self.y_of(node) + self.dy[way])

    def way_between(self, node: int, neighbor: int) -> int:
        """It is -1 if the two share no side or corner."""
        for way in range(8):
            if (self.sides >> way & 1 or not self.is_hex) and self.ahead(node, way) == neighbor:
                return way
        return -1

    def half_dx_between(self, node: int, other: int) -> int:
        """The short way round, as are all that follow."""
        return short_way(self.half_x_of(other) - self.half_x_of(node), self.half_period)

    def dy_between(self, node: int, other: int) -> int:
        return short_way(self.y_of(other) - self.y_of(node), self.row_period)

    def steps_between(self, node: int, other: int) -> int:
        return self.step_count(self.half_dx_between(node, other), self.dy_between(node, other))

    def distance_between(self, node: int, other: int) -> float:
        return self.distance(abs(self.half_dx_between(node, other)), abs(self.dy_between(node, other)))

    def distance(self, half_dx: int, dy: int) -> float:
        """The cost of crossing this much, both 0 or more, on an empty grid of cost 1."""
        return max(self.weights[0] * half_dx + self.weights[1] * dy, self.weights[2] * half_dx + self.weights[3] * dy)

    def step_count(self, half_dx: int, dy: int) -> int:
        """How many steps cross this much on an empty grid."""
        across, down = abs(half_dx), abs(dy)
        if self.is_hex:
            return max(down, (across + down) >> 1)
        return max(across >> 1, down) if self.diagonals else (across >> 1) + down

    def half_width_of_ring(self, steps: int, dy: int) -> int:
        """How far to each side, `dy` rows away, the cells reach that are at most `steps` from a cell."""
        return 2 * steps - (0 if self.diagonals else dy if self.is_hex else 2 * dy)

    def row_weight(self) -> float:
        """The square of the straight distance between two rows, in half cells."""
        return 3.0 if self.is_hex else 4.0

    def first_way(self, half_dx: int, dy: int) -> int:
        """How the path with one turn starts: slanting where the moves allow, and otherwise vertically."""
        if self.is_hex and dy:
            return (2 if half_dx >= 0 else 3) if dy > 0 else (7 if half_dx > 0 else 6)
        return way_toward(half_dx if self.diagonals or dy == 0 else 0, dy)

    def first_leg(self, half_dx: int, dy: int) -> int:
        """How many steps the path with one turn takes before it turns."""
        across, down = abs(half_dx), abs(dy)
        if down == 0:
            return across >> 1
        if self.is_hex:
            return min(down, (across + down) >> 1)
        return min(across >> 1, down) if self.diagonals and across else down


def span_start(low: int, high: int, size: int, wraps: bool) -> int:
    """A span that wraps must meet the grid."""
    return (low if high - low < size else 0) if wraps else max(low, 0)


def span_end(low: int, high: int, size: int, wraps: bool) -> int:
    return (high + 1 if high - low < size else size) if wraps else min(high + 1, size)


def short_way(difference: int, period: int) -> int:
    if 2 * difference > period:
        return difference - period
    return difference + period if -2 * difference > period else difference


def gap_to(position: int, low: int, high: int, period: int) -> int:
    """How far a position is from a span, the short way round."""
    direct = max(low - position, position - high, 0)
    return max(min(direct, period - (high - low) - direct), 0)
