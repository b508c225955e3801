"""Works out one row of arcs from the map and from the rows below it.

Invariant: if every lower row is right, each arc of the new row is the cheapest route between its two vertices that
passes only through lower ones. That is a single move, or a detour by a lower vertex that has both in its row.
"""

from gridstar._core.arrays import doubles, integers
from gridstar._core.intrinsics import narrowed, trailing_zeros, truncated
from gridstar._core.prepared.arcs import WORD_OF_LINK, ArcTable, word_of_step, word_through
from gridstar._core.prepared.structure import (
    NO_PART,
    NO_VERTEX,
    PART_CHILD,
    PART_MEMBERS,
    PART_PARENT,
    PART_SIBLING,
    PartTree,
    member_of,
    part_of,
    vertex_in,
)
from gridstar._core.tables.graph import Graph
from gridstar._core.tables.links import Links

VISIT_EFFORT = 100  # for each part that a row is gathered from, apart from its arcs
SHORTEST_RUN = 4  # columns: fewer are no quicker to work out


class Weights:
    def __init__(self, tree: PartTree) -> None:
        self.tree = tree
        self.up, self.down = ArcTable(True), ArcTable(False)
        self.effort = 0
        self.is_whole = False
        self._widen(0)

    def allow_for(self, width: int) -> None:
        """Makes sure that a front of this width can be weighed."""
        if width > len(self.columns):
            self._widen(2 * width)

    def _widen(self, width: int) -> None:
        self.up.widen(width)
        self.down.widen(width)
        # The members are doubles like the costs beside them, so that the C compiler can choose among both at once.
        self.offers, self.cheapest, self.by_member = doubles(0, width), doubles(0, width), doubles(0, width)
        self.columns, self.is_wanted = integers("i", 0, width), integers("B", 0, width)

    def weigh(self, graph: Graph, vertex: int, is_whole: bool) -> None:
        """The whole row, or its arcs that are in doubt. It is left in each table's `new_costs` and `new_words`."""
        length, top = self.tree.row_length(vertex), part_of(vertex)
        self.is_whole = is_whole
        self._load_row(self.tree.row_start(top, member_of(vertex)), length)
        node = self.tree.nodes[self.tree.home(vertex)]
        if graph.steps.fits(node):
            self._offer_moves(graph, vertex, node)
        self._offer_detours(top, member_of(vertex) + 1, length, top)
        # Depth first, through the parts that border on the vertex and a wanted one. Only those lead to more.
        parent, part = top, self.tree.get(top, PART_CHILD)
        while part != NO_PART or parent != top:
            if part == NO_PART:
                parent, part = self.tree.get(parent, PART_PARENT), self.tree.get(parent, PART_SIBLING)
                continue
            self.effort += VISIT_EFFORT
            column = self.tree.column_of(part, vertex)
            if self.tree.borders_on(part, vertex, column) and self._offer_detours(part, 0, column, top):
                parent, part = part, self.tree.get(part, PART_CHILD)
            else:
                part = self.tree.get(part, PART_SIBLING)

    def _load_row(self, row: int, length: int) -> None:
        run = length if self.is_whole else 0
        for column in range(length):
            if self.up.costs[row + column] < 0 or self.down.costs[row + column] < 0:
                run = max(run, SHORTEST_RUN)
            self.is_wanted[column] = run > 0
            self.up.load(row, column, run > 0)
            self.down.load(row, column, run > 0)
            run -= 1

    def _offer_moves(self, graph: Graph, vertex: int, node: int) -> None:
        ways = graph.steps.masks[node]
        while ways:
            way = trailing_zeros(ways)
            ways &= ways - 1
            self._offer(
                self.up, vertex, graph.lattice.ahead(node, way), graph.steps.price(node, way), word_of_step(way)
            )
        ways = graph.steps.ways_in(node)
        while ways:
            way = trailing_zeros(ways)
            ways &= ways - 1
            behind = graph.lattice.ahead(node, way)
            self._offer(self.down, vertex, behind, graph.steps.price(behind, way ^ 4), word_of_step(way ^ 4))
        self._offer_links(graph, graph.links_out, self.up, vertex, node)
        self._offer_links(graph, graph.links_in, self.down, vertex, node)

    def _offer_links(self, graph: Graph, links: Links, arcs: ArcTable, vertex: int, node: int) -> None:
        for link in links.leaving(node):
            if graph.steps.fits(links.targets[link]):
                self._offer(arcs, vertex, links.targets[link], links.costs[link], WORD_OF_LINK)

    def _offer(self, arcs: ArcTable, vertex: int, neighbor: int, cost: float, word: int) -> None:
        if NO_VERTEX < self.tree.vertex_of[neighbor] < vertex:
            arcs.offer(self.tree.column_of(part_of(vertex), self.tree.vertex_of[neighbor]), cost, word)

    def _offer_detours(self, part: int, first_member: int, column: int, top: int) -> bool:
        """By way of a part's members, for the vertex in `column`. Returns whether the part has any wanted column."""
        self.tree.align(part, column, top, self.columns)
        self.effort += 2 * column
        first, last = 0, column if self.is_whole else 0
        is_needed = False
        while first < column:
            while last < column and self.is_wanted[self.columns[last]]:
                last += 1
            if first < last:
                self._offer_one_way(self.up, self.down, part, first_member, column, first, last)
                self._offer_one_way(self.down, self.up, part, first_member, column, first, last)
                self.effort += 2 * (last - first + 8) * (self.tree.get(part, PART_MEMBERS) - first_member + 8)
                is_needed = True
            first = last = last + 1
        return is_needed

    def _offer_one_way(
        self, arcs: ArcTable, opposite: ArcTable, part: int, first_member: int, column: int, first: int, last: int
    ) -> None:
        """For the part's columns from `first` to before `last`."""
        for other in range(first, last):
            self.cheapest[other], self.by_member[other] = arcs.new_costs[self.columns[other]], 0.0
        for member in range(first_member, self.tree.get(part, PART_MEMBERS), 4):
            self._try_four(arcs, opposite, part, member, column, first, last)
        for other in range(first, last):
            if self.by_member[other]:
                member = narrowed(truncated(self.by_member[other])) - 1
                row = self.tree.row_start(part, member)
                while opposite.costs[row + column] + arcs.costs[row + other] != self.cheapest[other]:
                    member += 1
                    row = self.tree.row_start(part, member)
                own, onward = opposite.words[row + column], arcs.words[row + other]
                before, after = own if arcs.is_upward else onward, onward if arcs.is_upward else own
                arcs.new_costs[self.columns[other]] = self.cheapest[other]
                arcs.new_words[self.columns[other]] = word_through(vertex_in(part, member), before, after)

    def _try_four(
        self, arcs: ArcTable, opposite: ArcTable, part: int, member: int, column: int, first: int, last: int
    ) -> None:
        """Most of the time goes here. It notes only which four members hold the best, which saves loads and stores."""
        lowest, tag = self.tree.get(part, PART_MEMBERS) - 1, member + 1.0
        a, b = self.tree.row_start(part, member), self.tree.row_start(part, min(member + 1, lowest))
        c, d = self.tree.row_start(part, min(member + 2, lowest)), self.tree.row_start(part, min(member + 3, lowest))
        to_a, to_b = opposite.costs[a + column], opposite.costs[b + column]
        to_c, to_d = opposite.costs[c + column], opposite.costs[d + column]
        for other in range(first, last):
            by_a_or_b = min(to_a + arcs.costs[a + other], to_b + arcs.costs[b + other])
            self.offers[other] = min(by_a_or_b, min(to_c + arcs.costs[c + other], to_d + arcs.costs[d + other]))
        # GCC vectorizes these only as two loops, and only if the two comparisons below face opposite ways.
        for other in range(first, last):
            cost, before, old_tag = self.offers[other], self.cheapest[other], self.by_member[other]
            self.by_member[other] = tag if cost < before else old_tag
            self.cheapest[other] = min(cost, before)
