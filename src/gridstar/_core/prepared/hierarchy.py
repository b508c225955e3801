"""A customizable contraction hierarchy that follows the map's edits. This file puts its stages in order.

All work is done in slices of effort, as `effort.py` counts it.

Invariant: when `is_ready`, the hierarchy is exact for the map as it is. Until then, each node whose moves the tree may
not know is in `edited`. When digging has filled its memory or made it much bigger, it starts afresh.
"""

from gridstar._core.arrays import doubles, integers
from gridstar._core.intrinsics import as_index
from gridstar._core.prepared.arcs import ARC_BYTES
from gridstar._core.prepared.climb import effort_above
from gridstar._core.prepared.growth import Growth
from gridstar._core.prepared.neighbors import Neighbors
from gridstar._core.prepared.order import DISSECTION_BYTES, Dissection
from gridstar._core.prepared.query import HierarchyQuery
from gridstar._core.prepared.repair import REPAIR_BYTES, Repair
from gridstar._core.prepared.structure import PartTree
from gridstar._core.prepared.weights import Weights
from gridstar._core.tables.graph import Graph
from gridstar._core.tables.landmarks import Landmarks

STAGE_NEW = 0
STAGE_ORDERING = 1
STAGE_ALLOCATING = 2
STAGE_MENDING = 3
STAGE_ABANDONED = 4

MOST_ARCS = 0x7000_0000  # so that an index fits in 31 bits
MOST_GROWTH = 4  # times its first size: dug cells are placed less well than a new order would place them
ARCS_AT_A_TIME = 16384
ALLOCATING_EFFORT = 20  # for each arc
QUERY_BYTES = 65536  # about what the rows being weighed and one query's labels take


class Hierarchy:
    def __init__(self, graph: Graph, memory: int) -> None:
        self.graph = graph
        self.memory = memory
        self.neighbors = Neighbors(graph)
        self.landmarks = Landmarks(doubles(0, 0), 1.0, False)
        """While they are valid, they spare a query some of the widest cuts. Set them before the first query."""
        self.edited, self.is_edited = integers("i", 0, 0), integers("B", 0, 0)
        self._forget(STAGE_NEW if DISSECTION_BYTES * graph.lattice.area < memory else STAGE_ABANDONED)

    def _forget(self, stage: int) -> None:
        self.stage = stage
        self.edited_count = self.built_arcs = 0
        self.tree = PartTree(0)
        self.dissection: Dissection | None = None
        self.growth = Growth(Repair(Weights(self.tree)), self.neighbors)
        self.idle_queries: list[HierarchyQuery] = []

    def start_afresh(self) -> None:
        self._forget(STAGE_NEW)

    def abandon(self) -> None:
        self._forget(STAGE_ABANDONED)

    def is_abandoned(self) -> bool:
        return self.stage == STAGE_ABANDONED

    def is_ordered(self) -> bool:
        """From then on, the effort of a query is known."""
        return self.stage == STAGE_ALLOCATING or self.stage == STAGE_MENDING

    def is_ready(self) -> bool:
        return self.stage == STAGE_MENDING and self.edited_count == 0 and self.growth.repair.parts.size == 0

    def follow(self, graph: Graph) -> None:
        """Moves from a copy of the map to the map itself. `touch` must give all that differs."""
        self.graph = graph
        self.neighbors.follow(graph)

    def touch(self, node: int) -> None:
        """Call it for both ends of each move that has changed."""
        if self.stage != STAGE_NEW and self.stage != STAGE_ABANDONED and not self.is_edited[node]:
            self.is_edited[node], self.edited[self.edited_count] = 1, node
            self.edited_count += 1

    def edited_share(self) -> float:
        """Of the map's nodes, those whose edits it has yet to take in."""
        return 1.0 * self.edited_count / self.graph.lattice.area

    def advance(self, effort: int) -> int:
        """Works toward being ready, and returns the effort that it spent. That may be a little more than was asked."""
        self.neighbors.follow(self.graph)
        spent = 0
        while spent < effort and not self.is_ready() and self.stage != STAGE_ABANDONED:
            if self.stage == STAGE_NEW:
                spent += self._begin()
            elif self.dissection is not None:
                spent += self._order(self.dissection, effort - spent)
            elif self.stage == STAGE_ALLOCATING:
                spent += self._allocate()
            elif self.edited_count:
                spent += self._take_in_edit()
            else:
                spent += self.growth.repair.advance(self.graph, effort - spent)
        return spent

    def _begin(self) -> int:
        area = self.graph.lattice.area
        self.edited, self.is_edited = integers("i", 0, area), integers("B", 0, area)
        self.tree = PartTree(area)
        self.growth = Growth(Repair(Weights(self.tree)), self.neighbors)
        self.dissection = Dissection(self.tree, self.neighbors)
        self.stage = STAGE_ORDERING
        return DISSECTION_BYTES * area

    def _order(self, dissection: Dissection, effort: int) -> int:
        """In short stretches when memory is short, so that the tree cannot grow far past it."""
        spent = dissection.advance(min(effort, 20 * self._room_for_arcs() + 1))
        if dissection.is_hopeless or self.tree.arc_count > self._room_for_arcs():
            self.abandon()
        elif dissection.done == dissection.count:
            self.dissection = None
            self.stage = STAGE_ALLOCATING
        return spent

    def _room_for_arcs(self) -> int:
        tables = self.tree.bytes_held() + REPAIR_BYTES * self.tree.room_for_parts() + 5 * len(self.edited)
        return min(max(self.memory - tables - QUERY_BYTES, 0) // ARC_BYTES, MOST_ARCS)

    def _allocate(self) -> int:
        more = min(as_index(self.tree.arc_count) - len(self.growth.up.costs), ARCS_AT_A_TIME)
        self.growth.up.lengthen(more)
        self.growth.down.lengthen(more)
        if more == 0:
            self.growth.repair.spoil_all()
            self.built_arcs = self.tree.arc_count
            self.stage = STAGE_MENDING
        return ALLOCATING_EFFORT * more

    def _take_in_edit(self) -> int:
        self.edited_count -= 1
        node = self.edited[self.edited_count]
        self.is_edited[node] = 0
        self.growth.effort = 0
        self.growth.most_arcs = min(self._room_for_arcs(), MOST_GROWTH * self.built_arcs + ARCS_AT_A_TIME)
        if not self.growth.take_in(node):
            self.start_afresh()
        return self.growth.effort

    def climb_effort(self, start: int, goal: int) -> int:
        return effort_above(self.tree, self.tree.vertex_of[start]) + effort_above(self.tree, self.tree.vertex_of[goal])

    def lend_query(self) -> HierarchyQuery:
        """It must be ready. Put the query back in `idle_queries` afterwards."""
        if self.idle_queries:
            return self.idle_queries.pop()
        return HierarchyQuery(self.growth.repair.weights, self.graph, self.landmarks)
