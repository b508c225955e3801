"""Fields of view, by symmetric shadowcasting. After Albert Ford, "Symmetric Shadowcasting", 2020.

The view is split into one sector for each side of a cell, and each sector into rows. Columns are counted from the
sector's edge, so that no slope (column / depth) is negative:

    depth 2     0 1 2 3 4            0 1 2
    depth 1       0 1 2               0 1
                    @   squares        @   hexes

A wall stops the rays that cross its row within half a cell of its centre. A *beam* is a range of slopes that is lit.

On squares that would let light between two walls that touch at a corner. So, unless the unit could walk there, an open
cell stops light and stays dark when both of its neighbours toward the viewer are walls. A wall there is still seen, as
it is the corner of a room. The rays that this stops are those that cross the line between the two walls' centres.

Invariant: a beam at some depth holds exactly the rays that nothing stops in the rows before it, and it has some width.
An open cell is seen when a beam holds its centre, edges included, which is as true from the other end.

Slopes are ratios of small whole numbers, so equal ones are equal doubles, and SLACK is far less than any real gap.
"""

from array import array

from gridstar._core.arrays import doubles, integers, lengthened
from gridstar._core.geometry.collector import Collector
from gridstar._core.geometry.lattice import NOWHERE
from gridstar._core.geometry.plane import UNBOUNDED, Plane, cross_product
from gridstar._core.intrinsics import INF, narrowed, square_root, truncated, without_gil
from gridstar._core.tables.steps import Steps

SLACK = 1e-8
BEAM_NUMBERS = 3  # its depth, and its two slopes


class Shadowcaster:
    """It keeps its memory from one call to the next, and serves one thread at a time."""

    def __init__(self, plane: Plane) -> None:
        self.plane = plane
        self.seen = Collector(plane.lattice)
        self.lone_viewer = integers("i", 0, 1)
        self.screens, self.has_screens = integers("B", 0, 0), False  # the cells in `blocked`
        self.stack: array[float] = doubles(0, 0)
        self.beams = self.stack
        self.top = 0
        # For each number of rows from the viewer: the least and the most x, to either side, that are in range.
        self.nearest, self.farthest = (
            integers("i", 0, plane.lattice.height + 3),
            integers("i", 0, plane.lattice.height + 3),
        )
        self.least_steps, self.most_steps, self.radius = 0, 0, -1.0

    def visible(self, steps: Steps, viewer: int, radius: float, blocked: list[int]) -> "array[int]":
        self.lone_viewer[0] = viewer
        self._set_range(0, UNBOUNDED, min(radius, UNBOUNDED))
        self._screen(blocked, True)
        indices = self._cast(steps, self.lone_viewer)
        self._screen(blocked, False)
        return indices

    def visible_around(self, steps: Steps, viewers: "array[int]", least_steps: int, most_steps: int) -> "array[int]":
        self._set_range(least_steps, most_steps, UNBOUNDED)
        return self._cast(steps, viewers)

    def list_nodes_seen(self, steps: Steps, viewer: int, most_steps: int) -> int:
        """Puts the nodes seen within so many steps, walls too, at the start of `seen.numbers`. Returns how many."""
        self.lone_viewer[0] = viewer
        self._set_range(0, most_steps, UNBOUNDED)
        self._begin(steps, self.lone_viewer)
        while not self._follow_beams(self._make_room()):
            pass
        return self.seen.list_nodes()

    def _screen(self, cells: list[int], is_opaque: bool) -> None:
        if cells and len(self.screens) == 0:
            self.screens = integers("B", 0, self.plane.lattice.area)
        for cell in cells:
            self.screens[cell] = is_opaque
        self.has_screens = is_opaque and len(cells) > 0

    def _set_range(self, least_steps: int, most_steps: int, radius: float) -> None:
        if least_steps == self.least_steps and most_steps == self.most_steps and radius == self.radius:
            return
        self.least_steps, self.most_steps, self.radius = least_steps, most_steps, radius
        square = 4 * radius * radius * (1 + 1e-12)  # in half cells, and sure to include a radius such as sqrt(3)
        self.deepest = narrowed(min(most_steps, truncated(square_root(square / self.plane.lattice.row_weight()))))
        for y in range(min(self.deepest + 1, len(self.farthest))):
            in_circle = truncated(square_root(max(square - self.plane.lattice.row_weight() * y * y, 0.0)))
            farthest = narrowed(min(in_circle, self.plane.half_width(most_steps, y), self.plane.farthest_x))
            self.farthest[y] = farthest if y <= self.plane.farthest_y else -1
            self.nearest[y] = self.plane.half_width(least_steps - 1, y) + 1

    def _cast(self, steps: Steps, viewers: "array[int]") -> "array[int]":
        self._begin(steps, viewers)
        done = False
        while not done:
            fullest = self._make_room()
            with without_gil:
                done = self._follow_beams(fullest)
        return self.seen.hand_over()

    def _begin(self, steps: Steps, viewers: "array[int]") -> None:
        self.steps, self.viewers = steps, viewers
        self.viewer, self.sector = -1, self.plane.side_count - 1
        self.seals_corners = not (self.plane.lattice.is_hex or steps.ignores_middles)

    def _make_room(self) -> int:
        """Returns how full the stack may be, and still hold all the beams that one row can split into."""
        room = BEAM_NUMBERS * (2 * min(self.deepest, self.plane.lattice.width + self.plane.lattice.height) + 8)
        if len(self.beams) < self.top + room:
            self.stack = lengthened(self.stack, 2 * (self.top + room))
            self.beams = self.stack
        return len(self.beams) - room

    def _follow_beams(self, fullest: int) -> bool:
        """It returns false when the stack needs more room."""
        while self.top <= fullest:
            if self.top == 0 and not self._begin_next_sector():
                return True
            if self.top:
                self.top -= BEAM_NUMBERS
                depth = narrowed(truncated(self.beams[self.top]))
                start, end = self.beams[self.top + 1], self.beams[self.top + 2]
                if not (self.steps.has_bars and self._is_split_by_thin_wall(depth, start, end)):
                    self._scan_row(depth, start, end)
        return False

    def _begin_next_sector(self) -> bool:
        self.sector += 1
        if self.sector == self.plane.side_count:
            self.viewer, self.sector = self.viewer + 1, 0
            if self.viewer == len(self.viewers):
                return False
            self.centre = self.viewers[self.viewer]
            self.x, self.y = self.plane.lattice.half_x_of(self.centre), self.plane.lattice.y_of(self.centre)
            if self.least_steps == 0:
                self.seen.add(self.centre)
        self.along_x, self.along_y = self.plane.side_x[self.sector + 1], self.plane.side_y[self.sector + 1]
        self.edge_x = self.plane.side_x[self.sector] - self.along_x
        self.edge_y = self.plane.side_y[self.sector] - self.along_y
        self.along_offset = self.plane.lattice.offset[self.plane.way[self.sector + 1]]
        self.edge_offset = self.plane.lattice.offset[self.plane.way[self.sector]] - self.along_offset
        self._push(1, 0.0, 1.0 if self.plane.lattice.is_hex else 2.0)
        return True

    def _push(self, depth: int, start: float, end: float) -> None:
        if depth <= self.deepest and start < end:
            self.beams[self.top], self.beams[self.top + 1], self.beams[self.top + 2] = depth, start, end
            self.top += BEAM_NUMBERS

    def _scan_row(self, depth: int, start: float, end: float) -> None:
        first, last = narrowed(truncated(depth * start + 0.5 + SLACK)), narrowed(truncated(depth * end + 0.5 - SLACK))
        if self.seals_corners:  # the rest of the beam has open cells before it
            if first < depth and self._is_sealed_off(depth, first, 1):
                first, start = first + 1, (first + 0.5) / depth
            if last > depth and self._is_sealed_off(depth, last, -1):
                last, end = last - 1, (last - 0.5) / depth
        first_lit, last_lit = truncated(depth * start + 1 - SLACK), truncated(depth * end + SLACK)
        for column in range(first, last + 1):
            x, y = depth * self.edge_x + column * self.along_x, depth * self.edge_y + column * self.along_y
            node = self._lit_node(depth, column)
            if self._is_wall(node):
                self._push(depth + 1, start, (column - 0.5) / depth)
                start = (column + 0.5) / depth
                is_seen = self._node_at(x, y) != NOWHERE
            else:
                is_seen = first_lit <= column <= last_lit
            if is_seen and self.nearest[abs(y)] <= abs(x) <= self.farthest[abs(y)]:
                self.seen.add(node)
        self._push(depth + 1, start, end)

    def _is_sealed_off(self, depth: int, column: int, inward: int) -> bool:
        return (
            self._is_wall(self._lit_node(depth, column + inward))
            and self._is_wall(self._lit_node(depth - 1, column - 1))
            and not self._is_wall(self._lit_node(depth, column))
        )

    def _is_wall(self, node: int) -> bool:
        """For one cell, whatever the unit's size."""
        return self.steps.cell_costs[node] == INF or (self.has_screens and self.screens[node] != 0)

    def _lit_node(self, depth: int, column: int) -> int:
        """A lit cell is beside an open one, so without a seam it is no farther out than the border."""
        if self.plane.lattice.wraps:
            return self._node_in_row(depth, column)
        return self.centre + depth * self.edge_offset + column * self.along_offset

    def _node_at(self, x: int, y: int) -> int:
        """Seen from the viewer. A world that wraps ends in walls, just too far out for them to shade any of it."""
        if abs(x) > self.plane.farthest_x + 4 or abs(y) > self.plane.farthest_y + 2:
            return NOWHERE
        return self.plane.node_at(self.x + x, self.y + y)

    def _is_split_by_thin_wall(self, depth: int, start: float, end: float) -> bool:
        """Looks for a shadow on the beam from between this row and the one before. What it leaves lit is pushed."""
        before, last_corner = depth - 1, self.sector + self.plane.side_count  # a hex has two corners ahead
        first, last = narrowed(truncated(before * start)) - 2, narrowed(truncated(before * end)) + 1
        if not self._may_have_thin_wall(before, first, last + 2):
            return False
        for column in range(first, last + 1):
            x, y = before * self.edge_x + column * self.along_x, before * self.edge_y + column * self.along_y
            for corner in range(last_corner - self.plane.lattice.is_hex, last_corner + 1):
                if self._casts_shadow(x, y, corner) and self.shadow_start < end and start < self.shadow_end:
                    self._push(depth, self.shadow_end, end)
                    self._push(depth, start, self.shadow_start)
                    return True
        return False

    def _may_have_thin_wall(self, depth: int, first: int, last: int) -> bool:
        """A glance along this row and the next, which spares nearly all the work."""
        found = 0
        if self._is_inland(depth, first) and self._is_inland(depth, last):
            node = self.centre + depth * self.edge_offset + first * self.along_offset
            for _ in range(first, last + 1):
                found |= self.steps.blocked[node] | self.steps.blocked[node + self.edge_offset]
                node += self.along_offset
        else:
            for column in range(first, last + 1):
                found |= self.steps.blocked[self._node_in_row(depth, column)]
                found |= self.steps.blocked[self._node_in_row(depth + 1, column)]
        return found != 0

    def _is_inland(self, depth: int, column: int) -> bool:
        """Whether a cell and its neighbours are on the grid, with no seam between them and the viewer."""
        x = self.x + depth * self.edge_x + column * self.along_x
        y = self.y + depth * self.edge_y + column * self.along_y
        return 2 <= x < 2 * self.plane.lattice.width - 2 and 1 <= y < self.plane.lattice.height - 1

    def _node_in_row(self, depth: int, column: int) -> int:
        return self._node_at(depth * self.edge_x + column * self.along_x, depth * self.edge_y + column * self.along_y)

    def _casts_shadow(self, x: int, y: int, corner: int) -> bool:
        """Goes round the cells at one corner, and finds the shadow of the thin walls that meet there.

        Each counts up to its middle, and the corner is joined to the centre of each wall, so no light slips between.
        """
        self.shadow_start, self.shadow_end = INF, -INF
        node, side, sum_x, sum_y = self._node_at(x, y), corner % self.plane.side_count, 0, 0
        has_thin_wall = False
        for _ in range(self.plane.cells_at_corner):
            next_x, next_y = x + self.plane.side_x[side], y + self.plane.side_y[side]
            ahead = self._node_at(next_x, next_y)
            is_walled = node != NOWHERE and ahead != NOWHERE and self.steps.thin_wall(node, self.plane.way[side])
            if is_walled and not (self._is_opaque(x, y) and self._is_opaque(next_x, next_y)):  # not if buried in rock
                has_thin_wall = True
                self._shade(x + next_x, y + next_y)
            node, x, y, sum_x, sum_y = ahead, next_x, next_y, sum_x + x, sum_y + y
            side += 2 if self.plane.lattice.is_hex else 1
        if not has_thin_wall:
            return False
        self._shade(sum_x, sum_y)
        side = corner % self.plane.side_count
        for _ in range(self.plane.cells_at_corner):
            if self._is_opaque(x, y):
                self._shade(x, y)
            x, y = x + self.plane.side_x[side], y + self.plane.side_y[side]
            side += 2 if self.plane.lattice.is_hex else 1
        return self.shadow_start < self.shadow_end

    def _is_opaque(self, x: int, y: int) -> bool:
        return (x != 0 or y != 0) and self._is_wall(self._node_at(x, y))

    def _shade(self, x: int, y: int) -> None:
        """Widens the shadow to take in this direction from the viewer."""
        column, depth = cross_product(self.edge_x, self.edge_y, x, y), cross_product(x, y, self.along_x, self.along_y)
        slope = 1.0 * column / depth if depth else INF * column
        self.shadow_start, self.shadow_end = min(self.shadow_start, slope), max(self.shadow_end, slope)
