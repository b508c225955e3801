"""Picks the nodes of a path that a unit needs when it walks at any angle.

A *stretch* is a run of legal steps. Links, steps across a seam and steps that are no longer legal lie between them.

Invariant: both ends of each stretch are kept. Within one, two nodes that are kept in turn are a step apart, or are
joined by a legal shortcut that costs no more than the steps that it replaces.
"""

from array import array
from collections.abc import Collection

from gridstar._core.arrays import doubles, integers
from gridstar._core.geometry.plane import Plane
from gridstar._core.intrinsics import without_gil
from gridstar._core.search.moves import is_step
from gridstar._core.search.searcher import Searcher
from gridstar._core.sight.clearance import Clearance
from gridstar._core.sight.free_lines import box_passes
from gridstar._core.sight.segment import Segment
from gridstar._core.sight.shortcuts import crosses_seam_between, shortcut_cost, step_as_shortcut_cost


class Straightener:
    def __init__(
        self, plane: Plane, search: Searcher, nodes: list[int], radius: float, box_width: float, box_height: float
    ) -> None:
        """The box is that of free_lines.py. Only on squares may it have a size."""
        self.box_width, self.box_height = box_width, box_height
        self.plane, self.search = plane, search
        self.segment, self.clearance = Segment(plane), Clearance(plane, search.marks, radius)
        self.nodes = array("i", nodes)
        self.totals = doubles(0, len(nodes))
        """The cost from the start of a node's stretch, so it is 0 just where one starts."""
        self.kept, self.count = integers("i", 0, len(nodes)), 0

    def needed_nodes(self, link_ends: Collection[int]) -> list[int]:
        for index in range(1, len(self.nodes)):
            node, ahead = self.nodes[index - 1], self.nodes[index]
            is_leap = index in link_ends or crosses_seam_between(self.plane, node, ahead)
            if not is_leap and is_step(self.search, node, ahead):
                cost = step_as_shortcut_cost(self.plane, self.search.marks, node, ahead)
                self.totals[index] = self.totals[index - 1] + cost
        with without_gil:
            first = 0
            for index in range(1, len(self.nodes) + 1):
                if index == len(self.nodes) or self.totals[index] == 0:
                    self._straighten(first, index - 1)
                    first = index
        return [self.nodes[self.kept[index]] for index in range(self.count)]

    def _straighten(self, first: int, last: int) -> None:
        self._keep(first)
        fixed, index = self.count, first
        while index < last:
            index = last if index == first and self._is_shortcut(first, last) else self._far_end(index, last)
            # A search by halves can stop short, which leaves a corner that its neighbours do not need.
            while self.count > fixed and self._is_shortcut(self.kept[self.count - 2], index):
                self.count -= 1
            self._keep(index)

    def _keep(self, index: int) -> None:
        self.kept[self.count] = index
        self.count += 1

    def _far_end(self, first: int, last: int) -> int:
        """A far index that `first` has a shortcut to. Doubling, then halving, keeps a long straight path cheap."""
        good, bad = first + 1, min(first + 2, last)
        while good < bad and self._is_shortcut(first, bad):
            good, bad = bad, min(2 * bad - first, last)
        while bad - good > 1:
            middle = (good + bad) >> 1
            if self._is_shortcut(first, middle):
                good = middle
            else:
                bad = middle
        return good

    def _is_shortcut(self, first: int, last: int) -> bool:
        node, end, replaced = self.nodes[first], self.nodes[last], self.totals[last] - self.totals[first]
        if node == end or shortcut_cost(self.segment, self.search.marks, node, end) > replaced * (1 + 1e-10):
            return False
        if (self.box_width or self.box_height) and not self._has_room_for_box(node, end):
            return False
        return self.clearance.radius == 0 or self.clearance.is_kept(node, end)

    def _has_room_for_box(self, node: int, end: int) -> bool:
        x, y = self.plane.lattice.x_of(node), self.plane.lattice.y_of(node)
        dx, dy = self.plane.lattice.x_of(end) - x, self.plane.lattice.y_of(end) - y
        return box_passes(self.search.marks, x + 0.5, y + 0.5, dx, dy, self.box_width, self.box_height)
