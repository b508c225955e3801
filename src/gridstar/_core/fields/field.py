"""The cost from every node to its cheapest goal, and the way there.

Invariant: a node costs exactly the least of its price as an open end, and of each step's cost plus the cost beyond it.
One table satisfies that, and the next step is read from it in a fixed order, so a repaired field equals a new one to
the last bit.
"""

from array import array

from gridstar._core.arrays import integers
from gridstar._core.fields.distances import Distances, keep_flood
from gridstar._core.geometry.box import Box
from gridstar._core.geometry.lattice import NOWHERE
from gridstar._core.geometry.ways import BY_LINK, FROM_NOWHERE
from gridstar._core.intrinsics import INF, trailing_zeros
from gridstar._core.search.marks import Marks
from gridstar._core.search.searcher import Searcher
from gridstar._core.search.workspace import added, arrival


class Field:
    def __init__(self, search: Searcher, limit: float) -> None:
        """Floods back from the search's marked ends."""
        self.graph = search.graph
        self.limit = limit
        self.next_node, self.next_way = NOWHERE, FROM_NOWHERE
        self.ends: dict[int, float] = {}
        """The price of each end, open or not."""
        search.begin_flood(True, limit)
        for index in range(1, search.marks.count):
            node = search.marks.nodes[index]
            self.ends[node] = search.marks.ending(node)
            if self.graph.steps.fits(node):
                search.work.seed(node, search.marks.ending(node))
        search.marks.clear()
        search.finish()
        self.distances: Distances = keep_flood(search)
        self.is_end = integers("B", 0, self.graph.lattice.area if self.distances.dense else 0)  # quicker than `ends`
        if self.distances.dense:  # only then is it repaired, and not made anew
            for node in self.ends:
                self._flag_end(node)

    def _flag_end(self, node: int) -> None:
        self.is_end[node] = 1

    def read_ends(self, marks: Marks, box: Box) -> None:
        """Makes a dense field's ends in a box what the marks say. A repair must follow."""
        for y in box.rows():
            for node in box.row(y):
                if marks.is_end(node):
                    self.ends[node] = marks.ending(node)
                self.is_end[node] = marks.is_end(node)

    def is_touched_by(self, box: Box) -> bool:
        """Whether it matters to a sparse field if the steps and links from these nodes change."""
        for y in box.rows():
            for node in box.row(y):
                if self.distances.at(node) < INF or self.look_ahead(node) <= self.limit or node in self.ends:
                    return True
        return False

    def look_ahead(self, node: int) -> float:
        """The least total of one step and the cost beyond it. That step is left in `next_node` and `next_way`."""
        least = INF
        ways = self.graph.steps.masks[node]
        while ways:
            way = trailing_zeros(ways)
            ways &= ways - 1
            ahead = self.graph.lattice.ahead(node, way)
            total = added(self.distances.at(ahead), self.graph.steps.price(node, way))
            if total < least:
                least, self.next_node, self.next_way = total, ahead, way
        if self.graph.links_out.count:
            for link in self.graph.links_out.leaving(node):
                ahead = self.graph.links_out.targets[link]
                total = added(self.distances.at(ahead), self.graph.links_out.costs[link])
                if total < least and self.graph.steps.fits(node) and self.graph.steps.fits(ahead):
                    least, self.next_node, self.next_way = total, ahead, BY_LINK
        return least

    def next(self, node: int) -> int:
        """The node itself where the route ends, and 0 with no route."""
        cost = self.distances.at(node)
        if cost == INF:
            return NOWHERE
        return node if cost == 0 or self.look_ahead(node) > cost else self.next_node

    def lay_path(self, search: Searcher, node: int) -> int:
        """Leaves the route from a node that has one in the search, as if it had found it. Returns its end."""
        search.work.came_from[node] = arrival(node, FROM_NOWHERE)
        while self.next(node) != node:
            search.work.came_from[self.next_node] = arrival(node, self.next_way)
            node = self.next_node
        return node

    def copy_rows(self, costs: "array[float]", y_up: bool) -> None:
        """Row by row, as the grid has them."""
        width, height, transposed = self.graph.lattice.width, self.graph.lattice.height, self.graph.lattice.transposed
        per_x, per_y = height if transposed else 1, 1 if transposed else width
        first = 0
        if y_up and transposed:
            first, per_x = (width - 1) * per_x, -per_x
        elif y_up:
            first, per_y = (height - 1) * per_y, -per_y
        for y in range(height):
            row = self.graph.lattice.node(0, y)
            if self.distances.dense and not transposed:
                for x in range(width):
                    costs[first + y * per_y + x] = self.distances.costs[row + x]
            else:
                for x in range(width):
                    costs[first + y * per_y + x * per_x] = self.distances.at(row + x)
