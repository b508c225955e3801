"""The least of some numbers that come and go.

Invariant: `heap` holds each key of `counts` once, and its top has a count above 0.
"""

from heapq import heappop, heappush

from gridstar._core.intrinsics import INF


class RunningMinimum:
    def __init__(self) -> None:
        self.counts: dict[float, int] = {}
        self.heap: list[float] = []
        self.size = 0
        self.least = INF

    def replace(self, old: float, fresh: float) -> None:
        """Infinity stands for no number."""
        if fresh < INF:
            count = self.counts.get(fresh)
            if count is None:
                heappush(self.heap, fresh)
            self.counts[fresh] = (count or 0) + 1
            self.size += 1
            self.least = min(self.least, fresh)
        if old < INF:
            self._remove(old)

    def _remove(self, old: float) -> None:
        self.counts[old] -= 1
        self.size -= 1
        if len(self.heap) > 2 * self.size + 16:  # most have gone, but never came to the top
            self.counts = {number: count for number, count in self.counts.items() if count}
            self.heap = sorted(self.counts)
        while self.heap and not self.counts[self.heap[0]]:
            del self.counts[heappop(self.heap)]
        self.least = self.heap[0] if self.heap else INF
