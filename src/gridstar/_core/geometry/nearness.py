"""How near a node is to the nearest of many others, in a straight line.

Invariant: entry `i` of the tree is a rectangle round entries `2i` and `2i + 1`. The leaves are in Morton's Z-order, so
neighbours in the tree are neighbours on the map, and a rectangle that is too far away rules out many at once.
"""

from gridstar._core.arrays import integers
from gridstar._core.geometry.lattice import Lattice, gap_to
from gridstar._core.intrinsics import BIT, INF


class Nearness:
    def __init__(self, lattice: Lattice, nodes: list[int], width: int, height: int) -> None:
        """Distances count from a footprint of this width and height. There is at least one node."""
        self.lattice = lattice
        self.leaves = 1
        while self.leaves < len(nodes):
            self.leaves *= 2
        self.low, self.high = integers("i", 0, 4 * self.leaves), integers("i", 0, 4 * self.leaves)  # x and y in turn
        in_z_order = []
        for node in nodes:
            in_z_order.append(_z_order(lattice.x_of(node), lattice.y_of(node)) << 27 | node)
        in_z_order.sort()
        for leaf in range(self.leaves):
            self._fill_leaf(self.leaves + leaf, in_z_order[min(leaf, len(nodes) - 1)] & ((1 << 27) - 1), width, height)
        for index in range(2 * self.leaves - 1, 1, -1):
            child = 2 * index - (index & 1)
            self.low[index] = min(self.low[child], self.low[child + 2])
            self.high[index] = max(self.high[child], self.high[child + 2])

    def _fill_leaf(self, entry: int, node: int, width: int, height: int) -> None:
        self.high[2 * entry], self.high[2 * entry + 1] = self.lattice.half_x_of(node), self.lattice.y_of(node)
        self.low[2 * entry] = self.high[2 * entry] - 2 * (width - 1)
        self.low[2 * entry + 1] = self.high[2 * entry + 1] - (height - 1)

    def square_from(self, node: int, bound: float) -> float:
        """The square of the distance, in half cells. It is infinite if that is more than `bound`."""
        return self._least_under(1, self.lattice.half_x_of(node), self.lattice.y_of(node), bound)

    def _least_under(self, entry: int, half_x: int, y: int, bound: float) -> float:
        square = self._square_to(entry, half_x, y)
        if square > bound:
            return INF
        if entry >= self.leaves:
            return square
        nearer = 2 * entry + (self._square_to(2 * entry + 1, half_x, y) < self._square_to(2 * entry, half_x, y))
        least = self._least_under(nearer, half_x, y, bound)
        return min(least, self._least_under(nearer ^ 1, half_x, y, min(bound, least - 0.5)))

    def _square_to(self, entry: int, half_x: int, y: int) -> float:
        across = 1.0 * gap_to(half_x, self.low[2 * entry], self.high[2 * entry], self.lattice.half_period)
        down = 1.0 * gap_to(y, self.low[2 * entry + 1], self.high[2 * entry + 1], self.lattice.row_period)
        return across * across + self.lattice.row_weight() * down * down


def _z_order(x: int, y: int) -> int:
    order = 0 * BIT
    for bit in range(15):
        order |= ((x >> bit & BIT) | (y >> bit & BIT) << 1) << 2 * bit
    return order
