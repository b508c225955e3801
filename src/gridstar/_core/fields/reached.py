"""A snapshot of a forward flood: where it got, for how much, and how.

Invariant: the cheapest paths form a tree of *entries*. An entry is a slot of `distances`, or where turns have a price,
a state of the turn expander: the cheapest way to one cell may then pass another facing the wrong way.
"""

from typing import Any

from gridstar._core.arrays import integers, lengthened
from gridstar._core.fields.distances import keep_flood
from gridstar._core.geometry.ways import BY_LINK, FROM_NOWHERE
from gridstar._core.intrinsics import INF, without_gil
from gridstar._core.search.request import Request
from gridstar._core.search.searcher import TURNING, Searcher
from gridstar._core.search.workspace import ROUNDING, arrival, parent_in, way_in


class Reached:
    def __init__(self, search: Searcher, start: int, request: Request) -> None:
        self.has_states = request.turn_cost > 0
        self._flood(search, search.graph.steps.foothold(start), request)
        count = search.work.count
        self.distances = keep_flood(search)
        if self.distances.dense:
            search.work.borrow(self.distances.costs)
        self.came_from = integers("I", 0, len(self.distances.costs))
        self.may_stop = integers("B", 0, len(self.distances.costs))
        with without_gil:
            self._note_arrivals(search, count)
        self.costs = self.distances.costs
        if self.has_states:
            self._keep_states(search, 8 * search.turns.blocks)
        self.passages: dict[int, Any] = {}
        """How each entry that a link leads to takes it. The links may have changed by the time that anyone asks."""
        for entry in range(len(self.costs) if search.graph.links_out.count else 0):
            if self.costs[entry] < INF and way_in(self.came_from[entry]) == BY_LINK:
                source = self._node_of(parent_in(self.came_from[entry]))
                self.passages[entry] = search.graph.links_out.kinds.describe(source, self._node_of(entry))

    def _flood(self, search: Searcher, start: int, request: Request) -> None:
        request.mark(search.marks, start)
        if self.has_states:
            search.begin_path(TURNING, request.limit, False)
            search.turns.turn_cost = request.turn_cost
        else:
            search.begin_flood(False, request.limit)
        if search.marks.is_open(start):
            search.leave(start, request.facing)
        search.finish()

    def _note_arrivals(self, search: Searcher, count: int) -> None:
        self.count = 0
        for index in range(count):
            node = search.work.touched[index]
            slot = self.distances.slot(node)
            came_from = search.work.came_from[node]  # with states, the cheapest one
            if not self.has_states:
                came_from = _straightest_arrival(search, node)
                came_from = arrival(self.distances.slot(parent_in(came_from)), way_in(came_from))
            self.came_from[slot], self.may_stop[slot] = came_from, search.marks.may_stop(node)
            self.count += self.may_stop[slot]

    def _keep_states(self, search: Searcher, states: int) -> None:
        self.cheapest_states = self.came_from
        self.came_from = lengthened(search.turns.work.came_from[:states], 0)
        self.costs = lengthened(search.turns.work.best[:states], 0)
        self.node_of_block = lengthened(search.turns.node_of_block[: states >> 3], 0)

    def cost(self, node: int) -> float:
        """It is infinite unless the unit can end there."""
        slot = self.distances.slot(node)
        return self.distances.costs[slot] if self.may_stop[slot] else INF

    def is_refused(self, node: int) -> bool:
        """Whether it was reached, but the unit may not end there."""
        slot = self.distances.slot(node)
        return self.distances.costs[slot] < INF and not self.may_stop[slot]

    def stops(self) -> list[int]:
        nodes = []
        for slot in range(len(self.may_stop)):
            if self.may_stop[slot]:
                nodes.append(self.distances.node_in(slot))
        return sorted(nodes)

    def reached(self) -> list[int]:
        """The stops, and the nodes where the unit may not end."""
        nodes = []
        for slot in range(len(self.may_stop)):
            if self.distances.costs[slot] < INF:
                nodes.append(self.distances.node_in(slot))
        return sorted(nodes)

    def last_entry(self, node: int) -> int:
        """That of the cheapest path to a node that was reached."""
        return self.cheapest_states[self.distances.slot(node)] if self.has_states else self.distances.slot(node)

    def read_entry(self, entry: int) -> tuple[int, float, Any, int]:
        """Its node, its cost, its passage or None, and the entry before it, which is -1 at the start."""
        parent = -1 if way_in(self.came_from[entry]) == FROM_NOWHERE else parent_in(self.came_from[entry])
        return self._node_of(entry), self.costs[entry], self.passages.get(entry), parent

    def _node_of(self, entry: int) -> int:
        return self.node_of_block[entry >> 3] if self.has_states else self.distances.node_in(entry)


def _straightest_arrival(search: Searcher, node: int) -> int:
    """Of equally cheap last steps, the first in a fixed order. The flood's own choice would zigzag over open ground."""
    best = search.work.best[node]
    for turn in range(8):
        way = 0x7531_6240 >> 4 * turn & 7  # one in each digit: horizontal, vertical, then diagonal
        behind = search.graph.lattice.ahead(node, way ^ 4)
        before = search.work.best[behind]
        if (
            before < best
            and search.marks.ways_from(behind) >> way & 1
            and before + search.marks.price(behind, way) <= best * (1 + ROUNDING)
        ):
            return arrival(behind, way)
    return search.work.came_from[node]
