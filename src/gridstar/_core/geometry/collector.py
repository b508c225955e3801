"""Gathers nodes in any order, repeats and all, and hands them over sorted, as a `CellSet` keeps them.

Invariant: `bits` has a bit for each node gathered, and `summary` a bit for each word of `bits` that is not 0. So
handing over, which also empties it, takes time in proportion to what was gathered and not to the map.
"""

from array import array

from gridstar._core.arrays import integers
from gridstar._core.geometry.lattice import Lattice
from gridstar._core.intrinsics import BIT, trailing_zeros, without_gil


class Collector:
    def __init__(self, lattice: Lattice) -> None:
        self.lattice = lattice
        self.bits = integers("Q", 0, (lattice.area >> 6) + 1)
        self.summary = integers("Q", 0, (lattice.area >> 12) + 1)
        self.first_word, self.last_word = lattice.area, 0
        self.count = 0
        self.output = integers("i", 0, 0)
        self.numbers = self.output

    def add(self, node: int) -> None:
        self._open_word(node >> 6)
        self.count += 1 - (self.bits[node >> 6] >> (node & 63) & 1)
        self.bits[node >> 6] |= BIT << (node & 63)

    def add_run(self, first: int, last: int) -> None:
        """The nodes from `first` to `last`, which is not before it."""
        for word in range(first >> 6, (last >> 6) + 1):
            lowest, highest = BIT << max(first - 64 * word, 0), BIT << min(last - 64 * word, 63)
            fresh = (highest - lowest | highest) & ~self.bits[word]
            while fresh:
                self.add(64 * word + trailing_zeros(fresh))
                fresh &= fresh - 1

    def _open_word(self, word: int) -> None:
        if not self.bits[word]:
            self.summary[word >> 6] |= BIT << (word & 63)
            self.first_word, self.last_word = min(self.first_word, word), max(self.last_word, word)

    def hand_over(self) -> "array[int]":
        """Each cell's index, counted row by row as the grid does."""
        self._make_room()
        with without_gil:
            count = self._empty()
            self._turn_into_indices(count)
            if self.lattice.transposed:  # the grid's rows are the lattice's columns, so sort once more
                for place in range(count):
                    self.add(self.numbers[place])
                self._empty()
        return self.output[:count]

    def list_nodes(self) -> int:
        """Hands the nodes themselves over, at the start of `numbers`. Returns how many there are."""
        self._make_room()
        return self._empty()

    def _make_room(self) -> None:
        if len(self.numbers) < self.count:
            self.output = integers("i", 0, min(2 * self.count, self.lattice.area))
            self.numbers = self.output

    def _empty(self) -> int:
        count = 0
        for group in range(self.first_word >> 6, (self.last_word >> 6) + 1):
            while self.summary[group]:
                word = 64 * group + trailing_zeros(self.summary[group])
                self.summary[group] &= self.summary[group] - 1
                bits, self.bits[word] = self.bits[word], 0
                while bits:
                    self.numbers[count] = 64 * word + trailing_zeros(bits)
                    bits &= bits - 1
                    count += 1
        self.first_word, self.last_word, self.count = self.lattice.area, 0, 0
        return count

    def _turn_into_indices(self, count: int) -> None:
        width, height = self.lattice.width, self.lattice.height
        y, row_start = 0, -width
        for place in range(count):
            if self.numbers[place] >= row_start + width:
                y = self.lattice.y_of(self.numbers[place])
                row_start = self.lattice.node(0, y)
            x = self.numbers[place] - row_start
            self.numbers[place] = x * height + y if self.lattice.transposed else y * width + x
