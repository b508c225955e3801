"""The legal moves from one node, for callers that look at a few nodes and run no search.

Invariant: it reads the same marks and tables as the expanders do, so it agrees with every search.
"""

from gridstar._core.arrays import doubles, integers, lengthened
from gridstar._core.geometry.numbering import Numbering
from gridstar._core.search.marks import Marks
from gridstar._core.tables.graph import Graph


class MoveList:
    def __init__(self, graph: Graph, marks: Marks) -> None:
        self.graph, self.marks = graph, marks
        self.ends, self.costs = integers("i", 0, 8), doubles(0, 8)
        self.count = 0

    def read(self, node: int, ways: int) -> None:
        """Lists the steps that go one of these ways, and then the links. A link may end where a step does."""
        links = self.graph.links_out
        self.count = 0
        if self.marks.is_open(node):
            ways &= self.marks.ways_from(node)
            for way in range(8):
                if ways >> way & 1:
                    self._add(self.graph.lattice.ahead(node, way), self.marks.price(node, way))
            for link in links.leaving(node):
                if self.marks.is_open(links.targets[link]):
                    self._add(links.targets[link], links.costs[link])

    def _add(self, end: int, cost: float) -> None:
        if self.count == len(self.ends):
            self.ends, self.costs = lengthened(self.ends, 2 * self.count), lengthened(self.costs, 2 * self.count)
        self.ends[self.count], self.costs[self.count] = end, cost
        self.count += 1

    def by_cell(self, numbering: Numbering) -> dict[tuple[int, int], float]:
        """The cost of the cheapest move to each cell."""
        moves: dict[tuple[int, int], float] = {}
        for index in range(self.count):
            cell, cost = numbering.cell(self.ends[index]), self.costs[index]
            if moves.setdefault(cell, cost) > cost:
                moves[cell] = cost
        return moves
