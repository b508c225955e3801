"""A query of the hierarchy: climbs from both ends, finds where they meet, and unpacks the arcs into moves.

Invariant: some cheapest path goes only up the ranks and then only down, in arcs. Its top is in a part that is above
both ends, so both climbs give it its true cost.
"""

from gridstar._core.arrays import integers
from gridstar._core.geometry.ways import BY_LINK
from gridstar._core.intrinsics import INF, without_gil
from gridstar._core.prepared.arcs import WORD_OF_LINK, WORD_OF_NO_STEPS, after_first_step, first_way_in
from gridstar._core.prepared.climb import Climb
from gridstar._core.prepared.structure import NO_PART, NO_VERTEX, member_of, part_of
from gridstar._core.prepared.weights import Weights
from gridstar._core.tables.graph import Graph
from gridstar._core.tables.landmarks import Landmarks

LONGEST_WORD = 10  # steps
HOPE = 1.08  # most paths cost no more than this many times what the landmarks say
SURE_HOPE = 1.001  # times the cost of a known path, which leaves ample room for rounding


class HierarchyQuery:
    """The memory that one running query needs. It leaves a path of `length` moves, from `nodes[0]` by `ways[0]` on."""

    def __init__(self, weights: Weights, graph: Graph, landmarks: Landmarks) -> None:
        self.tree, self.up, self.down = weights.tree, weights.up, weights.down
        self.lattice, self.landmarks = graph.lattice, landmarks
        self.forward = Climb(self.tree, self.up, landmarks)
        self.backward = Climb(self.tree, self.down, landmarks)
        self._make_room(1024)
        self.cost = INF
        self.top, self.top_part = NO_VERTEX, NO_PART
        self.length = self.parts_swept = 0

    def _make_room(self, length: int) -> None:
        # The last is a stack of the vertices still to pass through, of which there are never more than moves.
        self.nodes, self.ways, self.ahead = integers("i", 0, length), integers("B", 0, length), integers("i", 0, length)

    def measure(self, start: int, goal: int) -> float:
        """The cost between two open nodes. It is infinite if there is no path."""
        hoped = HOPE * self.landmarks.between(start, goal) if self.landmarks.is_valid else INF
        self._climb(start, goal, hoped)
        if self.cost > hoped and (self.forward.has_skipped or self.backward.has_skipped):
            self._climb(start, goal, self.cost * SURE_HOPE)
        return self.cost

    def _climb(self, start: int, goal: int, hoped: float) -> None:
        """It finds a cheapest path if that is as cheap as `hoped`, and otherwise perhaps a dearer one."""
        self.forward.begin(start, goal)
        self.backward.begin(goal, start)
        with without_gil:
            self._meet(hoped)

    def unpack(self, start: int, goal: int) -> None:
        """The path that `measure` has just found."""
        while True:
            self.length, self.nodes[0] = 0, start
            with without_gil:
                has_room = self._unpack()
            if has_room:
                return
            self._make_room(4 * len(self.nodes))
            self.measure(start, goal)

    def _meet(self, hoped: float) -> None:
        self.cost = INF
        while self.forward.part != self.backward.part:
            if self.forward.part > self.backward.part:
                self.forward.sweep(INF, hoped)
                self.forward.ascend()
            else:
                self.backward.sweep(INF, hoped)
                self.backward.ascend()
        self._compare_labels()
        while True:
            self.forward.sweep(self.cost, hoped)
            self.backward.sweep(self.cost, hoped)
            self._compare_labels()
            if self.forward.lowest_in_boundary() + self.backward.lowest_in_boundary() >= self.cost:
                break
            self.forward.ascend()
            self.backward.ascend()
        self.parts_swept = self.forward.level + self.backward.level + 2

    def _compare_labels(self) -> None:
        for column in range(self.tree.width(self.forward.part)):
            cost = self.forward.label(column) + self.backward.label(column)
            if cost < self.cost:
                self.cost, self.top_part = cost, self.forward.part
                self.top = self.tree.vertex_at(self.top_part, column)

    def _unpack(self) -> bool:
        """Returns False if the path needs more room."""
        self.forward.descend_to(self.top_part)
        self.backward.descend_to(self.top_part)
        vertex, depth = self.top, 0
        while vertex != self.forward.origin:
            if depth == len(self.ahead):
                return False
            self.ahead[depth] = vertex
            vertex, depth = self.forward.step_back(vertex), depth + 1
        while depth or vertex != self.backward.origin:
            if depth == 0:
                self.ahead[0], depth = self.backward.step_back(vertex), 1
            if self.length + depth + LONGEST_WORD >= len(self.nodes):
                return False
            word = self._word_between(vertex, self.ahead[depth - 1])
            if word < 0:
                self.ahead[depth] = ~word
                depth += 1
            else:
                depth -= 1
                vertex = self.ahead[depth]
                self._write(word, vertex)
        return True

    def _word_between(self, source: int, target: int) -> int:
        lower, higher = max(source, target), min(source, target)
        arc = self.tree.row_start(part_of(lower), member_of(lower)) + self.tree.column_of(part_of(lower), higher)
        return self.up.words[arc] if source == lower else self.down.words[arc]

    def _write(self, word: int, target: int) -> None:
        if word == WORD_OF_LINK:
            self._move(BY_LINK, self.tree.nodes[self.tree.home(target)])
            return
        while word != WORD_OF_NO_STEPS:
            self._move(first_way_in(word), self.lattice.ahead(self.nodes[self.length], first_way_in(word)))
            word = after_first_step(word)

    def _move(self, way: int, node: int) -> None:
        self.ways[self.length] = way
        self.length += 1
        self.nodes[self.length] = node
