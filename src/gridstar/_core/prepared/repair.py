"""Weighs the stale rows again, lowest first, and passes on only the changes that matter.

Invariant: an arc is what `Weights` would make of the map and of the rows stored below it, unless it is in doubt or its
whole row is spoiled. Either makes the row *stale*. So the work can stop after any row, take in more edits, and go on.
A new hierarchy is one in which every row is spoiled.
"""

from gridstar._core.arrays import integers, lengthened
from gridstar._core.intrinsics import INF, narrowed, truncated, without_gil
from gridstar._core.prepared.arcs import ArcTable
from gridstar._core.prepared.structure import NO_PART, PART_MEMBERS, member_of, part_of, vertex_in
from gridstar._core.prepared.weights import Weights
from gridstar._core.search.heap import Heap
from gridstar._core.tables.graph import Graph

REPAIR_BYTES = 24  # for each part
ROW_EFFORT = 200  # for each row, apart from its detours
ROW_IN_DOUBT = 1
ROW_SPOILED = 2


class Repair:
    def __init__(self, weights: Weights) -> None:
        self.weights = weights
        self.tree, self.up, self.down = weights.tree, weights.up, weights.down
        self.parts = Heap()
        """Those with stale rows, the lowest first."""
        self.stale_counts = integers("h", 0, 0)
        self.changed = integers("i", 0, 0)

    def allow_for(self, part: int) -> None:
        """Call it for each new part, and before one gains a column."""
        if part >= len(self.stale_counts):
            self.parts.grow(self.tree.room_for_parts())
            self.stale_counts = lengthened(self.stale_counts, self.tree.room_for_parts())
        self.weights.allow_for(self.tree.width(part) + 1)
        if len(self.changed) < len(self.weights.columns):
            self.changed = integers("i", 0, len(self.weights.columns))

    def spoil_all(self) -> None:
        for part in range(self.tree.part_count):
            self.allow_for(part)
            for member in range(self.tree.get(part, PART_MEMBERS)):
                self.spoil(vertex_in(part, member))

    def spoil(self, vertex: int) -> None:
        self._make_stale(vertex, ROW_SPOILED)

    def _make_stale(self, vertex: int, how: int) -> None:
        part, home = part_of(vertex), self.tree.home(vertex)
        if not self.tree.stale[home]:
            if self.stale_counts[part] == 0:
                self.parts.push(part, -part)
            self.stale_counts[part] += 1
        self.tree.stale[home] = max(self.tree.stale[home], how)

    def advance(self, graph: Graph, effort: int) -> int:
        """Mends rows until that much effort is spent, or none is stale. Returns the effort."""
        self.weights.effort = 0
        with without_gil:
            while self.parts.size and self.weights.effort < effort:
                part = narrowed(truncated(-self.parts.lowest()))
                vertex = vertex_in(part, self.tree.get(part, PART_MEMBERS) - 1)
                while self.stale_counts[part] and self.weights.effort < effort:
                    if self.tree.stale[self.tree.home(vertex)]:
                        self._mend(graph, vertex)
                    vertex -= 1
                if self.stale_counts[part] == 0:
                    self.parts.pop()
        return self.weights.effort

    def _mend(self, graph: Graph, vertex: int) -> None:
        row, length = self.tree.row_start(part_of(vertex), member_of(vertex)), self.tree.row_length(vertex)
        self.weights.weigh(graph, vertex, self.tree.stale[self.tree.home(vertex)] == ROW_SPOILED)
        self.weights.effort += ROW_EFFORT + 16 * length
        changes = 0
        for column in range(length):
            if self.up.differs(row, column) or self.down.differs(row, column):
                self.changed[changes] = column
                changes += 1
        if changes:
            self._pass_on(vertex, row, changes)
            self.up.store(row, length)
            self.down.store(row, length)
        self.tree.stale[self.tree.home(vertex)] = 0
        self.stale_counts[part_of(vertex)] -= 1

    def _pass_on(self, vertex: int, row: int, changes: int) -> None:
        """Casts doubt on each higher arc that may gain or lose by this row's changes."""
        part, length, aligned_with = part_of(vertex), self.tree.row_length(vertex), NO_PART
        is_sweeping = 4 * changes > length + 128  # then it is quicker to weigh whole rows than to pick out their arcs
        for column in range(length - 1, self.changed[0] - 1, -1):
            has_changed = self.changed[changes - 1] == column
            if has_changed:
                changes -= 1
            higher = self.tree.vertex_at(part, column)
            if self.tree.stale[self.tree.home(higher)] == ROW_SPOILED:
                continue
            if part_of(higher) != aligned_with:
                aligned_with = part_of(higher)
                self.tree.align(part, column, aligned_with, self.weights.columns)
            higher_row, doubts = self.tree.row_start(aligned_with, member_of(higher)), 0
            for index in range(column if has_changed else changes):
                other = index if has_changed else self.changed[index]
                arc = higher_row + self.weights.columns[other]
                self.weights.effort += 10
                doubts += self._check(self.up, self.down, arc, vertex, row, column, other)
                doubts += self._check(self.down, self.up, arc, vertex, row, column, other)
                if doubts and is_sweeping:
                    break
            if doubts:
                self._make_stale(higher, ROW_SPOILED if is_sweeping else ROW_IN_DOUBT)

    def _check(self, arcs: ArcTable, opposite: ArcTable, arc: int, vertex: int, row: int, own: int, other: int) -> int:
        """Doubts an arc, and returns 1, if the detour by `vertex` now beats it, or may be its route and has changed."""
        if opposite.new_costs[own] + arcs.new_costs[other] >= arcs.costs[arc]:
            if opposite.costs[row + own] + arcs.costs[row + other] != arcs.costs[arc] or arcs.costs[arc] == INF:
                return 0
            may_be_route = arcs.words[arc] > 0 or arcs.words[arc] == ~vertex
            if not (may_be_route and (opposite.differs(row, own) or arcs.differs(row, other))):
                return 0
        arcs.doubt(arc)
        return 1
