"""Looks outward from some points for the nearest nodes where the unit may stop, in a straight line.

Invariant: `found` holds each node looked at so far whose footprint is `least` from a point, and none is nearer. Those
that the search's `CutOff` rules out do not count, and a chunk that it rules out is passed over in one stride a row.
"""

from gridstar._core.geometry.lattice import gap_to, span_end, span_start
from gridstar._core.intrinsics import narrowed, square_root, truncated
from gridstar._core.search.searcher import Searcher
from gridstar._core.tables.parts import CHUNK_SIDE


class NearestStops:
    def __init__(self, search: Searcher, width: int, height: int, beyond_x: float, beyond_y: float) -> None:
        """Distances count from a footprint of this width and height.

        For a point off the grid, give the nearest within the bounds of the centres, and how far `beyond` that it lies.
        """
        self.marks, self.cut_off, self.lattice = search.marks, search.cut_off, search.graph.lattice
        self.width, self.height = width, height
        self.beyond_x, self.beyond_y = beyond_x, beyond_y
        self.looks = 0
        """How many nodes and chunks it has looked at."""

    def to(self, points: list[tuple[int, int]], most_looks: int) -> list[int]:
        """Each point is `(half_x, y)`. The nodes are in order, and there are none if they would take more looks."""
        farthest = _excess(2 * self.lattice.width, self.beyond_x) + self._excess_down(self.lattice.height)
        self.found: set[int] = set()
        self.least = 4.0
        while not self.found and self.least < 4 * farthest:
            for half_x, y in points:
                down = _widest_gap(self.least / self.lattice.row_weight(), self.beyond_y, self.lattice.height)
                for row in self.lattice.rows_near(y - self.height - down, y + down):
                    self._look_along(row, half_x, y)
                if self.looks > most_looks:
                    return []
            self.least *= 4
        return sorted(self.found)

    def _look_along(self, row: int, half_x: int, y: int) -> None:
        lattice = self.lattice
        top = lattice.y_of(lattice.wrapped_node(0, row))
        excess_down = self._excess_down(gap_to(y, top, top + self.height - 1, lattice.row_period))
        if excess_down > self.least:
            return
        across = _widest_gap(self.least - excess_down, self.beyond_x, 2 * lattice.width) + 1
        left, right = ((half_x - across) >> 1) - self.width, (half_x + across) >> 1
        column = span_start(left, right, lattice.width, lattice.wraps_x)
        end = span_end(left, right, lattice.width, lattice.wraps_x)
        while column < end:
            first = lattice.wrapped_node(column, top)
            x = first - lattice.node(0, top)
            length = min(CHUNK_SIDE - x % CHUNK_SIDE, lattice.width - x, end - column)
            column += length
            self.looks += 1
            if self.cut_off.may_reach_chunk(x, top):
                self.looks += length
                for node in range(first, first + length):
                    self._look_at(node, half_x, excess_down)

    def _look_at(self, node: int, half_x: int, excess_down: float) -> None:
        if self.marks.may_stop(node) and self.cut_off.may_reach(node):
            left = self.lattice.half_x_of(node)
            gap = gap_to(half_x, left, left + 2 * (self.width - 1), self.lattice.half_period)
            excess = _excess(gap, self.beyond_x) + excess_down
            if excess < self.least:
                self.found, self.least = set(), excess
            if excess == self.least:
                self.found.add(node)

    def _excess_down(self, gap: int) -> float:
        return self.lattice.row_weight() * _excess(gap, self.beyond_y)


def _excess(gap: float, beyond: float) -> float:
    """(gap + beyond) squared, less the part that is the same for every node and would drown the rest."""
    return gap * (gap + 2 * beyond)


def _widest_gap(excess: float, beyond: float, most: int) -> int:
    return narrowed(truncated(min((excess + 1) / (square_root(beyond * beyond + excess + 1) + beyond) + 1, most)))
