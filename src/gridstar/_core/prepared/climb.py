"""Half of a query: the cheapest costs between one vertex and all above it, found part by part with no queue.

Invariant: each part on the way up has a label for every column of its front. A member's label is final once the
members below it have been swept, as every arc to it comes from below.
"""

from gridstar._core.arrays import doubles, integers
from gridstar._core.intrinsics import INF, prefetch
from gridstar._core.prepared.arcs import ArcTable
from gridstar._core.prepared.structure import (
    MOST_MEMBERS,
    NO_PART,
    NO_VERTEX,
    PART_BOUNDARY,
    PART_MEMBERS,
    PART_PARENT,
    PartTree,
    part_of,
    vertex_in,
)
from gridstar._core.tables.landmarks import COLUMNS, Landmarks

CLIMB_EFFORT = 60  # for each part, apart from its arcs
WIDE_FRONT = 64  # columns: a shorter row is quicker to follow than to rule out


def effort_above(tree: PartTree, vertex: int) -> int:
    effort, part = 0, part_of(vertex)
    while part != NO_PART:
        effort += CLIMB_EFFORT + 2 * tree.width(part) + (3 * tree.arcs_in(part) >> 2)
        part = tree.get(part, PART_PARENT)
    return effort


class Climb:
    def __init__(self, tree: PartTree, arcs: ArcTable, landmarks: Landmarks) -> None:
        self.tree = tree
        self.arcs = arcs
        self.landmarks = landmarks
        self.far_end = 0
        self.has_skipped = False
        self.labels, self.rests = doubles(0, 0), doubles(0, MOST_MEMBERS)
        self.parts, self.columns = integers("i", 0, 0), integers("i", 0, 0)
        self.origin = NO_VERTEX
        # Where it is: which of `parts`, and where that one's labels begin.
        self.level = self.part = self.offset = 0

    def begin(self, node: int, far_end: int) -> None:
        vertex, self.far_end, self.has_skipped = self.tree.vertex_of[node], far_end, False
        size, part = 0, part_of(vertex)
        while part != NO_PART:
            size += self.tree.width(part) + 1
            part = self.tree.get(part, PART_PARENT)
        if size > len(self.labels):
            self.parts, self.columns = integers("i", 0, 2 * size), integers("i", 0, 2 * size)
            self.labels = doubles(0, 2 * size)
        self.origin, self.level, self.offset = vertex, 0, 0
        self._enter(part_of(vertex))
        self.labels[self.tree.row_length(vertex)] = 0.0

    def _enter(self, part: int) -> None:
        self.part = self.parts[self.level] = part
        for index in range(self.offset, self.offset + self.tree.width(part)):
            self.labels[index] = INF

    def sweep(self, known: float, hoped: float) -> None:
        """Follows the arcs of each member of this part that may lie on a path cheaper than the one that is `known`.

        Big parts take most of the time, all of it waiting for memory. There, landmarks also rule out the members on no
        path as cheap as `hoped`.
        """
        boundary, members = self.tree.get(self.part, PART_BOUNDARY), self.tree.get(self.part, PART_MEMBERS)
        is_guided = self.landmarks.is_valid and boundary + members >= WIDE_FRONT
        if is_guided:
            self._estimate_rests()
        for member in range(members - 1, -1, -1):
            cost = self.label(boundary + member)
            if cost >= known or (is_guided and cost + self.rests[member] > known):
                continue
            if is_guided and cost + self.rests[member] > hoped:
                self.has_skipped = True
                continue
            row = self.tree.row_start(self.part, member)
            self._fetch(row, boundary + member)
            self._follow(row, boundary + member, cost)

    def _estimate_rests(self) -> None:
        first = self.tree.home(vertex_in(self.part, 0))
        for member in range(self.tree.get(self.part, PART_MEMBERS)):
            prefetch(self.landmarks.table[COLUMNS * self.tree.nodes[first + member]])
        for member in range(self.tree.get(self.part, PART_MEMBERS)):
            node = self.tree.nodes[first + member]
            if self.arcs.is_upward:
                self.rests[member] = self.landmarks.between(node, self.far_end)
            else:
                self.rests[member] = self.landmarks.between(self.far_end, node)

    def _fetch(self, row: int, length: int) -> None:
        """Starts loading the next row. The processor cannot guess it, as rows are read from the last."""
        for arc in range(max(row - length, 0), row, 8):
            prefetch(self.arcs.costs[arc])

    def _follow(self, row: int, length: int, cost: float) -> None:
        offset = self.offset
        for column in range(length):
            self.labels[offset + column] = min(self.labels[offset + column], cost + self.arcs.costs[row + column])

    def ascend(self) -> None:
        child, below = self.part, self.offset
        self.level, self.offset = self.level + 1, below + self.tree.width(child)
        self._enter(self.tree.get(child, PART_PARENT))
        self.tree.align(child, self.tree.get(child, PART_BOUNDARY), self.part, self.columns)
        for column in range(self.tree.get(child, PART_BOUNDARY)):
            self.labels[self.offset + self.columns[column]] = self.labels[below + column]

    def descend_to(self, part: int) -> None:
        while self.part != part:
            self.level -= 1
            self.part = self.parts[self.level]
            self.offset -= self.tree.width(self.part)

    def label(self, column: int) -> float:
        return self.labels[self.offset + column]

    def lowest_in_boundary(self) -> float:
        lowest = INF
        for column in range(self.tree.get(self.part, PART_BOUNDARY)):
            lowest = min(lowest, self.label(column))
        return lowest

    def step_back(self, vertex: int) -> int:
        """The lower vertex that gave this one its label. The sum is made again, which is quicker than keeping it."""
        column = self.tree.column_of(self.part, vertex)
        label = self.label(column)
        while self.level:
            child = self.parts[self.level - 1]
            below = self.tree.column_of(child, vertex)
            if not self.tree.borders_on(child, vertex, below):
                break
            if self.labels[self.offset - self.tree.width(child) + below] != label:
                break
            self.descend_to(child)
            column = below
        members = self.offset + self.tree.get(self.part, PART_BOUNDARY)
        member = self.tree.get(self.part, PART_MEMBERS) - 1
        while self.labels[members + member] > label or (
            self.labels[members + member] + self.arcs.costs[self.tree.row_start(self.part, member) + column] != label
        ):
            member -= 1
        return vertex_in(self.part, member)
