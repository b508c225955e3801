"""The open list: a ring of buckets for keys near the lowest, and a binary heap for those beyond it.

After Dial, "Algorithm 360: Shortest-Path Forest with Topological Ordering", CACM 1969.

Invariant: no key in the queue is below `floor`. Within a bucket the last node in is the first out, which breaks ties
toward the goal but is not exact order: a search must let nodes reopen, and go on until `floor` passes its best cost.
"""

from gridstar._core.arrays import integers, lengthened
from gridstar._core.intrinsics import BIT, as_index, narrowed, trailing_zeros, truncated
from gridstar._core.search.heap import Heap

RING = 1024
NUDGE = 1.000_000_000_005  # keeps a key that rounding left just below a bucket's edge in that bucket


class Frontier:
    def __init__(self) -> None:
        self.heap = Heap()
        # A bucket is a linked stack, and the spare entries form one more. An entry holds a node above its low 32 bits,
        # and in them the entry below it. Entry 0 ends a stack.
        self.entries = integers("q", 0, 1)
        self.spare = self.capacity = 0
        self.tops = [0] * RING
        self.occupied = [0] * (RING >> 6)
        self.reset(1.0)

    def reset(self, bucket_width: float) -> None:
        for word in range(RING >> 6):
            while self.occupied[word]:
                slot = (word << 6) + trailing_zeros(self.occupied[word])
                while self.tops[slot]:
                    self._take(slot)
                self.occupied[word] &= self.occupied[word] - BIT
        self.heap.clear()
        self.buckets_per_cost = NUDGE / bucket_width
        self.current = 0
        self.horizon = RING
        self.floor = 0.0
        self.size = 0
        self.on_deck = 0

    def reserve(self, room: int) -> None:
        """Makes sure of room for this many more nodes. `push` never checks."""
        if self.size + room > self.capacity:
            capacity = 2 * (self.size + room)
            self.heap.grow(capacity)
            self.entries = lengthened(self.entries, capacity + 1)
            for entry in range(capacity, self.capacity, -1):
                self.entries[entry], self.spare = self.spare, entry
            self.capacity = capacity

    def push(self, node: int, key: float) -> None:
        self.size += 1
        bucket = max(truncated(key * self.buckets_per_cost), self.current)
        if bucket - self.current >= self.horizon:
            self.heap.push(narrowed(node), key)
            return
        entry, slot = self.spare, bucket & (RING - 1)
        self.spare = as_index(self.entries[entry])
        self.entries[entry] = node << 32 | self.tops[slot]
        self.tops[slot] = entry
        self.occupied[slot >> 6] |= BIT << (slot & 63)

    def pop(self, looks_ahead: bool) -> int:
        """A node from the lowest bucket. The queue is not empty.

        Looking ahead chooses the next node too, before this one pushes any, so that the processor can work on both at
        once. It also follows two of several equal paths, so it pays only when nodes are cheap.
        """
        self.size -= 1
        node = self.on_deck
        if not node:
            from_ring = self.tops[self.current & (RING - 1)] or self._move_to_next_bucket()
            node = self._take(as_index(self.current & (RING - 1))) if from_ring else self.heap.pop()
        slot = as_index(self.current & (RING - 1))
        self.on_deck = self._take(slot) if looks_ahead and self.tops[slot] else 0
        return node

    def _take(self, slot: int) -> int:
        entry = self.tops[slot]
        content = self.entries[entry]
        self.tops[slot] = content & 0x7FFF_FFFF
        self.entries[entry], self.spare = self.spare, entry
        return as_index(content >> 32)

    def _move_to_next_bucket(self) -> bool:
        """Raises `floor`. Returns False if the lowest key is in the heap."""
        slot = as_index(self.current & (RING - 1))
        self.occupied[slot >> 6] &= ~(BIT << (slot & 63))
        in_ring = self.size + 1 - self.heap.size  # with the one being popped
        bucket = self.current
        if in_ring:
            word = self.occupied[slot >> 6] >> (slot & 63)
            while word == 0:
                bucket = (bucket | 63) + 1
                word = self.occupied[(bucket & (RING - 1)) >> 6]
            bucket += trailing_zeros(word)
        from_ring = True
        if self.heap.size:
            heap_bucket = truncated(self.heap.lowest() * self.buckets_per_cost)
            if in_ring == 0 or heap_bucket <= bucket:
                bucket, from_ring = heap_bucket, False
        self.current = bucket
        self.floor = self.heap.lowest() if self.horizon == 0 else bucket / self.buckets_per_cost
        return from_ring

    def become_exact(self) -> None:
        """From now on every key goes to the heap. Nodes in the ring move there, under their bucket's lowest key."""
        for ahead in range(self.horizon):
            slot = (self.current + ahead) & (RING - 1)
            while self.tops[slot]:
                self.heap.push(self._take(as_index(slot)), (self.current + ahead) / self.buckets_per_cost)
        self.horizon = 0
