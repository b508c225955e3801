"""A grid's links, by the node that they leave. A second table, with the ends swapped, serves backward searches.

Invariant: a node's links are one *run* of `targets` and `costs`, sorted by target, so the order in which they were
added never shows in a path. A hash table says where each run lies. A run that reaches its limit moves to the end of the
arrays, with room to double, so an edit pays for the links of its own node and not for all.
"""

from array import array
from typing import Any

from gridstar._core.arrays import doubles, integers
from gridstar._core.intrinsics import INF, as_index


class LinkKinds:
    """Tells a path what each of its links is, while the tables are still. With gravity, a subclass tells of flights."""

    def __init__(self) -> None:
        self.named: dict[tuple[int, int], str] = {}

    def describe(self, source: int, target: int) -> Any:
        """The link's kind."""
        return self.named.get((source, target), "link") if self.named else "link"

    def still_allows(self, source: int, target: int, passage: Any) -> bool:
        """Whether what `describe` once gave can still be done, between two open nodes that a step or a link joins."""
        return True


class Links:
    def __init__(self) -> None:
        self.kinds = LinkKinds()
        self.clear()

    def clear(self) -> None:
        self.count = self.most_at_a_node = 0
        self._allocate(0, 0)

    def _allocate(self, capacity: int, runs: int) -> None:
        size = 1024 if runs else 1  # a sparse table answers "none" at the first probe
        while size < 8 * runs:
            size *= 2
        self.keys, self.firsts = integers("i", 0, size), integers("i", 0, size)
        self.ends, self.limits = integers("i", 0, size), integers("i", 0, size)
        self.sources, self.targets = integers("i", 0, capacity), integers("i", 0, capacity)
        self.costs = doubles(0, capacity)
        self.filled = self.runs = 0
        self.order: array[int] | None = None

    def leaving(self, node: int) -> range:
        """A node's links, as indices into `targets` and `costs`."""
        return range(self.firsts[self.slot(node)], self.ends[self.slot(node)])

    def slot(self, node: int) -> int:
        slot = as_index((node * 0x3779B1 >> 8) & (len(self.keys) - 1))
        while self.keys[slot] and self.keys[slot] != node:
            slot = (slot + 1) & (len(self.keys) - 1)
        return slot

    def any_leave(self, node: int) -> bool:
        return self.count != 0 and self.firsts[self.slot(node)] < self.ends[self.slot(node)]

    def cost_between(self, source: int, target: int) -> float:
        slot = self.slot(source)
        link = self._place_of(slot, target)
        return self.costs[link] if link < self.ends[slot] and self.targets[link] == target else INF

    def targets_of(self, source: int) -> list[int]:
        targets = []
        for link in self.leaving(source):
            targets.append(self.targets[link])
        return targets

    def _place_of(self, slot: int, target: int) -> int:
        low, high = self.firsts[slot], self.ends[slot]
        while low < high:
            middle = (low + high) >> 1
            if self.targets[middle] < target:
                low = middle + 1
            else:
                high = middle
        return low

    def in_order(self) -> "array[int]":
        """Every link, by source and then target."""
        if self.order is None:
            links = []
            for node in sorted(filter(None, memoryview(self.keys))):
                for link in self.leaving(node):
                    links.append(link)
            self.order = array("i", links)
        return self.order

    def put(self, source: int, target: int, cost: float) -> None:
        """Adds or reprices a link. An infinite cost removes it."""
        self.order = None
        if self.cost_between(source, target) < INF:
            self._remove(self.slot(source), target)
        if cost < INF:
            self._insert(self._slot_with_room(source), source, target, cost)

    def _remove(self, slot: int, target: int) -> None:
        for link in range(self._place_of(slot, target), self.ends[slot] - 1):
            self._write(link, self.sources[link], self.targets[link + 1], self.costs[link + 1])
        self.ends[slot] -= 1
        self.count -= 1

    def _insert(self, slot: int, source: int, target: int, cost: float) -> None:
        place = self._place_of(slot, target)
        for link in range(self.ends[slot], place, -1):
            self._write(link, source, self.targets[link - 1], self.costs[link - 1])
        self._write(place, source, target, cost)
        self.ends[slot] += 1
        self.count += 1
        self.most_at_a_node = max(self.most_at_a_node, self.ends[slot] - self.firsts[slot])

    def _slot_with_room(self, source: int) -> int:
        """The source's slot, once its run has room for one more."""
        slot = self.slot(source)
        if self.ends[slot] < self.limits[slot]:
            return slot
        length = self.ends[slot] - self.firsts[slot]
        if self.filled + 2 * length + 1 > len(self.targets) or 4 * (self.runs + 1) > len(self.keys):
            self._compact(3 * (self.count + length) + 16)
            slot = self.slot(source)
        self._append_run(source, self.targets, self.costs, self.firsts[slot], self.ends[slot], length + 1)
        return slot

    def _compact(self, capacity: int) -> None:
        keys, firsts, ends, targets, costs = self.keys, self.firsts, self.ends, self.targets, self.costs
        self._allocate(capacity, min(self.runs, self.count) + 1)
        for slot in range(len(keys)):
            if firsts[slot] < ends[slot]:
                self._append_run(keys[slot], targets, costs, firsts[slot], ends[slot], (ends[slot] - firsts[slot]) >> 1)

    def _append_run(
        self, source: int, targets: "array[int]", costs: "array[float]", first: int, end: int, spare: int
    ) -> None:
        slot = self.slot(source)
        self.runs += self.keys[slot] != source
        self.keys[slot], self.firsts[slot] = source, self.filled
        for link in range(first, end):
            self._write(self.filled, source, targets[link], costs[link])
            self.filled += 1
        self.ends[slot] = self.filled
        self.filled = self.limits[slot] = self.filled + spare

    def _write(self, link: int, source: int, target: int, cost: float) -> None:
        self.sources[link], self.targets[link], self.costs[link] = source, target, cost
