"""Finds the map's islands, and cells to try queries between.

Invariant: no move leads from one island to another, in either direction.
"""

from gridstar._core.arrays import integers
from gridstar._core.intrinsics import as_index, without_gil
from gridstar._core.prepared.neighbors import Neighbors
from gridstar._core.tables.graph import Graph

SMALLEST_ISLAND = 64  # a search of fewer nodes has nothing to gain
SAMPLE_SIZE = 32


class Survey:
    def __init__(self, graph: Graph) -> None:
        self.seeds: list[int] = []
        """A node of each island that is worth preparing, with the biggest's first."""
        self.sample: list[int] = []
        """Some nodes from all over the biggest island."""
        self.neighbors = Neighbors(graph)
        self.queue, self.is_seen = integers("i", 0, graph.lattice.area), integers("B", 0, graph.lattice.area)
        self._find_islands(graph)

    def _find_islands(self, graph: Graph) -> None:
        biggest = 0
        for node in range(graph.lattice.area):
            size = self._spread_from(node) if graph.steps.fits(node) and not self.is_seen[node] else 0
            if size >= SMALLEST_ISLAND:
                self.seeds.insert(0 if size > biggest else len(self.seeds), node)
                if size > biggest:
                    biggest = size
                    self.sample = [self.queue[spread_index(index, size)] for index in range(SAMPLE_SIZE)]

    def _spread_from(self, seed: int) -> int:
        """Puts its island in `queue`, and returns the size."""
        self.queue[0], self.is_seen[seed] = seed, 1
        done, size = 0, 1
        with without_gil:
            while done < size:
                for index in range(self.neighbors.gather(self.queue[done])):
                    node = self.neighbors.nodes[index]
                    if not self.is_seen[node]:
                        self.queue[size], self.is_seen[node] = node, 1
                        size += 1
                done += 1
        return size


def spread_index(index: int, count: int) -> int:
    """Where each of a sample lies among `count` things."""
    return as_index(count * (2 * index + 1) // (2 * SAMPLE_SIZE))
