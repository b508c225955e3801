"""Chooses landmarks and fills their table, one flood at a time.

Invariant: islands never meet, so each has landmarks of its own in the same columns. Each new landmark is the node
farthest from those before it, which puts them on the rim, where they lie behind the most goals.
"""

import math

from gridstar._core.arrays import doubles
from gridstar._core.intrinsics import INF, prefetch, truncated, without_gil
from gridstar._core.prepared.survey import SAMPLE_SIZE, spread_index
from gridstar._core.search.searcher import Searcher
from gridstar._core.tables.landmarks import COLUMNS, FAR, Landmarks

OUTLYING = 8  # times the median: a few very dear tiles must not make the unit coarse for all the rest
MOST_UNITS = 0x2000_0000  # beyond this, the rounding in a sum of costs could exceed a unit


class LandmarkPlacement:
    def __init__(self, search: Searcher, seeds: list[int]) -> None:
        """It takes a clear search, and the `seeds` of a `Survey`. The biggest island decides the unit."""
        self.search = search
        self.graph = search.graph
        self.remoteness = doubles(INF, self.graph.lattice.area)
        self.seeds = seeds[::-1]
        self.column = 0
        self.next_landmark = self._farthest_from(self.seeds.pop())
        radius = min(search.work.best[self.next_landmark], OUTLYING * self._median_cost())
        search.clear()
        # A column's window spans the radius on each side of its median. A power of two stores whole costs exactly.
        unit = math.ldexp(1.0, math.frexp(2 * radius / FAR)[1])
        self.landmarks = Landmarks(self.graph.steps.costs, unit, self.graph.is_reversible())

    def advance(self) -> bool:
        """Returns whether the landmarks are ready."""
        if self.column < COLUMNS:
            self._fill_next_column()
        elif self.seeds:
            self.next_landmark, self.column = self._farthest_from(self.seeds.pop()), 0
        self.search.clear()
        return self.column == COLUMNS and not self.seeds

    def _farthest_from(self, seed: int) -> int:
        self._flood(seed, False)
        farthest = seed
        for index in range(self.search.work.count):
            if self.search.work.best[self.search.work.touched[index]] > self.search.work.best[farthest]:
                farthest = self.search.work.touched[index]
        return farthest

    def _fill_next_column(self) -> None:
        toward_landmark = self.column & 1 == 0 and not self.landmarks.reversible
        self._flood(self.next_landmark, toward_landmark)
        unit = self.landmarks.unit
        bottom = unit * max(truncated(min(self._median_cost() / unit, MOST_UNITS)) - FAR // 2, 0)
        with without_gil:
            self._write_column(bottom, toward_landmark)
            if not toward_landmark:
                self.next_landmark = self._most_remote()
        self.column += 1

    def _write_column(self, bottom: float, toward_landmark: bool) -> None:
        for index in range(self.search.work.count):
            node = self.search.work.touched[index]
            soon = self.search.work.touched[min(index + 16, self.search.work.count - 1)]
            prefetch(self.landmarks.table[COLUMNS * soon])
            self.landmarks.write(node, self.column, self.search.work.best[node] - bottom, toward_landmark)

    def _median_cost(self) -> float:
        """Of a sample of the flooded nodes."""
        work = self.search.work
        costs = sorted([work.best[work.touched[spread_index(index, work.count)]] for index in range(SAMPLE_SIZE)])
        return costs[SAMPLE_SIZE // 2]

    def _most_remote(self) -> int:
        remotest = self.search.work.touched[0]
        for index in range(self.search.work.count):
            node = self.search.work.touched[index]
            self.remoteness[node] = min(self.remoteness[node], self.search.work.best[node])
            if self.remoteness[node] > self.remoteness[remotest]:
                remotest = node
        return remotest

    def _flood(self, seed: int, backward: bool) -> None:
        self.search.begin_flood(backward, INF)
        self.search.work.seed(seed, 0.0)
        self.search.finish()
