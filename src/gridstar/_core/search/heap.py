"""A binary heap of nodes.

Invariant: no entry comes before its parent. Of equal keys, the one pushed last comes first.
"""

from gridstar._core.arrays import doubles, integers, lengthened
from gridstar._core.intrinsics import narrowed


class Heap:
    def __init__(self) -> None:
        self.keys = doubles(0, 0)
        self.tickets = integers("q", 0, 0)  # a count of pushes above the low 27 bits, which hold the node
        self.clear()

    def clear(self) -> None:
        self.size = 0
        self.pushes = 0

    def grow(self, capacity: int) -> None:
        self.keys = lengthened(self.keys, capacity)
        self.tickets = lengthened(self.tickets, capacity)

    def lowest(self) -> float:
        return self.keys[0]

    def push(self, node: int, key: float) -> None:
        self.pushes += 1
        hole = self.size
        self.size += 1
        while hole and key <= self.keys[(hole - 1) >> 1]:
            hole = self._fill(hole, (hole - 1) >> 1)
        self.keys[hole], self.tickets[hole] = key, self.pushes << 27 | node

    def pop(self) -> int:
        node = narrowed(self.tickets[0] & ((1 << 27) - 1))
        self.size -= 1
        hole = 0
        while 2 * hole + 1 < self.size:
            child = 2 * hole + 1
            if self._comes_before(child + 1, child):
                child += 1
            if not self._comes_before(child, self.size):
                break
            hole = self._fill(hole, child)
        self._fill(hole, self.size)
        return node

    def _comes_before(self, one: int, other: int) -> bool:
        if self.keys[one] == self.keys[other]:
            return self.tickets[one] > self.tickets[other]
        return self.keys[one] < self.keys[other]

    def _fill(self, hole: int, source: int) -> int:
        self.keys[hole], self.tickets[hole] = self.keys[source], self.tickets[source]
        return source
