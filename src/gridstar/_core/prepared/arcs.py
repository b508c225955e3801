"""The costs of all arcs in one direction, up to the higher vertex or down from it, and the route that each stands for.

A route is one 32-bit *word*. Up to ten steps are spelled out, three bits each from the top, with a 1 after the last. A
longer route names the vertex at which it is two arcs, as a negative word.

Invariant: an arc costs what its route does. The word of an arc with no route means nothing. While the hierarchy is
being mended, a negated cost marks an arc that is *in doubt*.
"""

from array import array

from gridstar._core.arrays import Numbers, doubles, integers
from gridstar._core.intrinsics import INF, trailing_zeros

ARC_BYTES = 26  # a cost and a word in each direction, and what a growing array keeps spare
WORD_OF_LINK = 0
WORD_OF_NO_STEPS = 0x4000_0000


def word_of_step(way: int) -> int:
    return way << 28 | 1 << 27


def first_way_in(word: int) -> int:
    return word >> 28


def after_first_step(word: int) -> int:
    return (word & 0x0FFF_FFFF) << 3


def word_through(middle: int, first: int, second: int) -> int:
    """The word for two arcs that meet at a vertex."""
    if first > 0 and second > 0 and trailing_zeros(first) + trailing_zeros(second) >= 30:
        return first & (first - 1) | second >> (30 - trailing_zeros(first))
    return ~middle


def _extended(values: Numbers, more: Numbers) -> Numbers:
    """Free-threaded Python frees a view only once the thread that made it runs again. Till then, a copy must grow."""
    try:
        values.frombytes(memoryview(more).cast("B"))
    except BufferError:
        return _extended(values[:], more)
    return values


class ArcTable:
    def __init__(self, is_upward: bool) -> None:
        self.is_upward = is_upward
        self.cost_array, self.word_array = array("d"), array("i")
        self.lengthen(0)
        self.widen(0)

    def lengthen(self, more: int) -> None:
        """These arrays alone grow in place, since copies would double the memory. Their views are let go meanwhile."""
        self.costs, self.words = doubles(INF, more), integers("i", 0, more)
        self.cost_array = _extended(self.cost_array, self.costs)
        self.word_array = _extended(self.word_array, self.words)
        self.costs, self.words = self.cost_array, self.word_array

    def widen(self, columns: int) -> None:
        """Makes room to work out one row, before it is stored."""
        self.new_costs, self.new_words = doubles(INF, columns), integers("i", 0, columns)

    def doubt(self, arc: int) -> None:
        self.costs[arc] = -self.costs[arc]

    def load(self, row_start: int, column: int, is_wanted: bool) -> None:
        """Begins a new arc: with no route if it is to be worked out, and otherwise as it is stored."""
        arc = row_start + column
        self.costs[arc] = max(self.costs[arc], -self.costs[arc])
        self.new_costs[column] = INF if is_wanted else self.costs[arc]
        self.new_words[column] = 0 if is_wanted else self.words[arc]

    def offer(self, column: int, cost: float, word: int) -> None:
        if cost < self.new_costs[column]:
            self.new_costs[column], self.new_words[column] = cost, word

    def differs(self, row_start: int, column: int) -> bool:
        """Whether the new row is not as the stored one."""
        arc = row_start + column
        return self.new_costs[column] != self.costs[arc] or self.new_words[column] != self.words[arc]

    def store(self, row_start: int, length: int) -> None:
        for column in range(length):
            self.costs[row_start + column] = self.new_costs[column]
            self.words[row_start + column] = self.new_words[column]

    def erase(self, first: int, count: int) -> None:
        for arc in range(first, first + count):
            self.costs[arc], self.words[arc] = INF, 0

    def move(self, source: int, target: int, count: int) -> None:
        """The target is not before the source, and may overlap it."""
        for index in range(count - 1, -1, -1):
            self.costs[target + index] = self.costs[source + index]
            self.words[target + index] = self.words[source + index]
