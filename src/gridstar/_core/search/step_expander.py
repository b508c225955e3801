"""A node's successors, one step or one link away. Backward, they are the nodes that lead to it.

Invariant: `promising_ways` leaves out no step that improves a neighbour. It tests them all at once, without branches.
That beats testing only the legal ones with a branch each, which the processor cannot predict.

`special_cases` is a constant wherever these methods are inlined. Without it there are no marks, tolls or seams, and the
search pays nothing for them.
"""

from gridstar._core.geometry.ways import BY_LINK
from gridstar._core.intrinsics import prefetch, trailing_zeros
from gridstar._core.search.marks import MUST_STOP, Marks
from gridstar._core.search.workspace import Workspace, added, arrival
from gridstar._core.tables.graph import Graph
from gridstar._core.tables.links import Links


class StepExpander:
    def __init__(self, graph: Graph, marks: Marks, work: Workspace) -> None:
        self.lattice = graph.lattice
        self.steps = graph.steps
        self.links_out, self.links_in = graph.links_out, graph.links_in
        self.marks = marks
        self.work = work

    def promising_ways(self, node: int, special_cases: bool) -> int:
        bar, below, above = (
            self.work.best[node] * self.work.margin,
            node + self.lattice.stride,
            node - self.lattice.stride,
        )
        ways = self._beats(node + 1, bar, 1.0) | self._beats(below, bar, 1.0) << 2
        ways |= self._beats(node - 1, bar, 1.0) << 4 | self._beats(above, bar, 1.0) << 6
        if self.lattice.ways >> 3 & 1:
            length = self.lattice.length[1]
            ways |= self._beats(below - 1, bar, length) << 3 | self._beats(above + 1, bar, length) << 7
            if self.lattice.diagonals:
                ways |= self._beats(below + 1, bar, length) << 1 | self._beats(above - 1, bar, length) << 5
        if not special_cases:
            return ways & self.steps.masks[node]
        return (ways | self.lattice.seams[node] if self.lattice.wraps else ways) & self.marks.ways_from(node)

    def forward(self, node: int, ways: int, special_cases: bool) -> None:
        cost, half_x, y = self.work.best[node], self.lattice.half_x_of(node), self.lattice.y_of(node)
        while ways:
            way = trailing_zeros(ways)
            ways &= ways - 1
            if special_cases and self.lattice.crosses_seam(node, way):
                self.work.offer(self.lattice.ahead(node, way), cost + self.marks.price(node, way), arrival(node, way))
                continue
            ahead = node + self.lattice.offset[way]
            price = self.lattice.length[way] * (
                self.marks.entry_cost(ahead) if special_cases else self.steps.costs[ahead]
            )
            total = cost + (price + self.steps.toll(node, way) if special_cases else price)
            if not special_cases or self.work.improves(ahead, total):
                self._fetch(2 * ahead - node)
                self.work.estimate.fetch_around(ahead)
                half_dx, dy = self.lattice.half_dx[way], self.lattice.dy[way]
                self.work.reach(ahead, half_x + half_dx, y + dy, total, arrival(node, way))
        if self.links_out.any_leave(node):
            self._follow(self.links_out, node)

    def backward(self, node: int, special_cases: bool) -> None:
        if special_cases and self.marks.has(node, MUST_STOP):
            return
        legal = self.steps.ways_in(node)
        if special_cases and (self.steps.has_tolls or (self.lattice.wraps and self.lattice.seams[node])):
            self._step_back_one_by_one(node, legal)
        else:
            self._step_back_at_once(node, legal)
        if self.links_in.any_leave(node):
            self._follow(self.links_in, node)

    def _step_back_at_once(self, node: int, legal: int) -> None:
        below, above = node + self.lattice.stride, node - self.lattice.stride
        total = added(self.work.best[node], self.steps.costs[node])
        ways = self._exceeds(node + 1, total) | self._exceeds(below, total) << 2
        ways |= self._exceeds(node - 1, total) << 4 | self._exceeds(above, total) << 6
        self._step_back(node, ways & legal, total)
        if self.lattice.ways >> 3 & 1:
            total = added(self.work.best[node], self.lattice.length[1] * self.steps.costs[node])
            ways = self._exceeds(below + 1, total) << 1 | self._exceeds(below - 1, total) << 3
            ways |= self._exceeds(above - 1, total) << 5 | self._exceeds(above + 1, total) << 7
            self._step_back(node, ways & legal, total)

    def _step_back(self, node: int, ways: int, total: float) -> None:
        """A backward search has no estimate, and nobody reads its parents."""
        while ways and total <= self.work.limit:
            behind = node + self.lattice.offset[trailing_zeros(ways)]
            ways &= ways - 1
            self._fetch(2 * behind - node)
            self.work.queue(behind, total, 0, total)

    def _step_back_one_by_one(self, node: int, ways: int) -> None:
        for way in range(8):
            if ways >> way & 1:
                behind = self.lattice.ahead(node, way)
                self.work.offer(behind, added(self.work.best[node], self.steps.price(behind, way ^ 4)), 0)

    def _beats(self, node: int, cost: float, length: float) -> int:
        return self._exceeds(node, cost + length * self.steps.costs[node])

    def _exceeds(self, node: int, cost: float) -> int:
        return self.work.best[node] > cost

    def _fetch(self, node: int) -> None:
        """Starts loading the node beyond a queued one, which its expansion will read."""
        prefetch(self.work.best[node])
        prefetch(self.steps.costs[node])
        prefetch(self.steps.masks[node])
        prefetch(self.work.came_from[node])

    def _follow(self, links: Links, node: int) -> None:
        if not self.marks.has(node, MUST_STOP):
            for link in links.leaving(node):
                if self.marks.is_open(links.targets[link]):
                    total = added(self.work.best[node], links.costs[link])
                    self.work.offer(links.targets[link], total, arrival(node, BY_LINK))
