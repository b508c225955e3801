"""A list of what is seen from a point: corners, and cones that go on through doors.

A *cone* is a fan of rays. Its *heading* is `side + 4 * flank`: for each cell that a ray goes toward `side`, it moves
between `flat` and `steep` cells toward `flank`.

Invariant: both slopes are above 0 and finite, so each has an inverse.
"""

from gridstar._core.arrays import doubles, lengthened
from gridstar._core.intrinsics import narrowed, truncated

FLATTEST = 7.888609052210118e-31  # 2 ** -100 stands for a slope of 0
STEEPEST = 1.2676506002282294e30
A_CORNER = 16  # in the place of a heading


def swapped_heading(heading: int) -> int:
    """The same quarter of the plane, measured from its other edge. The slopes become `1 / steep` and `1 / flat`."""
    return heading >> 2 | (heading & 3) << 2


class Sights:
    def __init__(self) -> None:
        self.numbers = doubles(0, 0)  # one array, so that a sight costs one cache miss
        self.count = self.capacity = 0

    def has_space(self, more: int) -> bool:
        return self.count + more <= self.capacity

    def make_space(self, more: int) -> None:
        if self.has_space(more):
            return
        capacity = self.count + self.count // 2 + 2 * more
        if capacity > 1 << 27:
            raise MemoryError("an any-angle search has outgrown its limit of 5 GB")
        self.numbers = lengthened(self.numbers, 5 * capacity)
        self.capacity = capacity

    def add(self, thing: int, heading: int, flat: float, steep: float, distance: float) -> None:
        self.put(self.count, thing, heading, flat, steep, distance)
        self.count += 1

    def put(self, index: int, thing: int, heading: int, flat: float, steep: float, distance: float) -> None:
        self.numbers[5 * index], self.numbers[5 * index + 1] = thing, heading
        self.numbers[5 * index + 2], self.numbers[5 * index + 3], self.numbers[5 * index + 4] = flat, steep, distance

    def move(self, index: int, to: int) -> None:
        for field in range(5):
            self.numbers[5 * to + field] = self.numbers[5 * index + field]

    def widen(self, index: int, steep: float) -> None:
        self.numbers[5 * index + 3] = max(steep, self.steep(index))

    def thing(self, index: int) -> int:
        """A corner, or where the cone's door leads."""
        return narrowed(truncated(self.numbers[5 * index]))

    def heading(self, index: int) -> int:
        return narrowed(truncated(self.numbers[5 * index + 1]))

    def flat(self, index: int) -> float:
        return self.numbers[5 * index + 2]

    def steep(self, index: int) -> float:
        return self.numbers[5 * index + 3]

    def distance(self, index: int) -> float:
        """The length of the line to a corner, or how many cells toward `side` a door is."""
        return self.numbers[5 * index + 4]
