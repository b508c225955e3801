"""The arrangements that a search has met. An *arrangement* is a spot for each unit.

Invariant: each is stored once, and they are numbered from 0 as they come. `slots` is a hash table of those numbers
with open addressing, at most half full.
"""

from array import array

from gridstar._core.arrays import integers, lengthened
from gridstar._core.intrinsics import narrowed


class Arrangements:
    def __init__(self, units: int) -> None:
        self.units = units
        self.count = self.capacity = 0
        self.spots = self.hashes = self.slots = integers("i", 0, 0)

    def grow(self, capacity: int) -> None:
        """`capacity` is a power of two."""
        self.spots, self.hashes = lengthened(self.spots, capacity * self.units), lengthened(self.hashes, capacity)
        self.capacity, self.slots = capacity, integers("i", -1, 2 * capacity)
        for number in range(self.count):
            slot = self.hashes[number] & (2 * self.capacity - 1)
            while self.slots[slot] >= 0:
                slot = (slot + 1) & (2 * self.capacity - 1)
            self.slots[slot] = number

    def spot(self, number: int, unit: int) -> int:
        return self.spots[number * self.units + unit]

    def number_of(self, spots: "array[int]") -> int:
        """Stores the arrangement if it is new, for which there must be room."""
        code = self._hash(spots)
        slot = code & (2 * self.capacity - 1)
        while self.slots[slot] >= 0:
            if self.hashes[self.slots[slot]] == code and self.matches(self.slots[slot], spots):
                return self.slots[slot]
            slot = (slot + 1) & (2 * self.capacity - 1)
        for unit in range(self.units):
            self.spots[self.count * self.units + unit] = spots[unit]
        self.slots[slot], self.hashes[self.count] = self.count, code
        self.count += 1
        return self.count - 1

    def matches(self, number: int, spots: "array[int]") -> bool:
        for unit in range(self.units):  # noqa: SIM110
            if self.spot(number, unit) != spots[unit]:
                return False
        return True

    def _hash(self, spots: "array[int]") -> int:
        code = 0
        for unit in range(self.units):
            code = (code ^ spots[unit]) * 0x2C1B3C6D & 0x7FFFFFFF
            code ^= code >> 15
        return narrowed(code)
