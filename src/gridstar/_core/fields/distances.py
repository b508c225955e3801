"""The costs that a flood found, kept after its search has gone back to the pool.

Invariant: `costs[slot(node)]` is the node's cost, infinite if the flood did not reach it. A small flood is kept in a
hash table with open addressing, so that it costs nothing in proportion to the map. A big one is kept by node.
"""

from gridstar._core.arrays import doubles, integers
from gridstar._core.intrinsics import INF, as_index, narrowed
from gridstar._core.search.searcher import Searcher
from gridstar._core.search.workspace import Workspace


class Distances:
    def __init__(self, work: Workspace, dense: bool) -> None:
        self.dense = dense
        self.count = work.count  # of the nodes that the flood reached
        if dense:
            self.nodes, self.costs = integers("i", 0, 0), work.give_up_costs()
            return
        size = 2
        while size < 2 * work.count:
            size *= 2
        self.nodes, self.costs = integers("i", 0, size), doubles(INF, size)
        for index in range(work.count):
            node = work.touched[index]
            slot = self.slot(node)
            self.nodes[slot], self.costs[slot] = node, work.best[node]

    def slot(self, node: int) -> int:
        if self.dense:
            return narrowed(node)
        slot = as_index((node * 0x3779B1 >> 8) & (len(self.nodes) - 1))
        while self.nodes[slot] and self.nodes[slot] != node:
            slot = (slot + 1) & (len(self.nodes) - 1)
        return slot

    def node_in(self, slot: int) -> int:
        return slot if self.dense else self.nodes[slot]

    def at(self, node: int) -> float:
        return self.costs[self.slot(node)]


def keep_flood(search: Searcher) -> Distances:
    return Distances(search.work, 16 * search.work.count > search.graph.lattice.area)
