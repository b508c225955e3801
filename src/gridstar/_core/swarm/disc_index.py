"""Sorts discs so that those near each other are quick to find.

Invariant: discs are in order of their *key*: the row of bins that holds their top, and then the column that holds their
centre. So a disc can only meet later ones in the rows down to its bottom, however their sizes differ. Two counting
sorts give that order, and the bins are never more numerous along a side than a few for each disc.
"""

from array import array

from gridstar._core.arrays import doubles, integers
from gridstar._core.intrinsics import INF, narrowed, square_root, truncated

MOST_PAIRS = 8  # that one disc finds, so a heap of discs on one point costs no more than a dense crowd


class DiscIndex:
    """To use it: `clear`, `add` each disc, and `sort`."""

    def __init__(self, capacity: int) -> None:
        self.most_bins = 2 * capacity + 64
        self.added = integers("i", 0, capacity)
        self.added_x, self.added_y, self.added_radius = doubles(0, capacity), doubles(0, capacity), doubles(0, capacity)
        self.columns, self.rows = integers("i", 0, capacity), integers("i", 0, capacity)
        self.by_column = integers("i", 0, capacity)
        self.column_starts, self.row_starts = integers("i", 0, self.most_bins), integers("i", 0, self.most_bins)
        self.slots, self.keys = integers("i", 0, capacity), integers("q", 0, capacity + 1)
        self.x, self.y, self.radius = doubles(0, capacity), doubles(0, capacity), doubles(0, capacity)
        self.cursors = integers("i", 0, self.most_bins)
        self.count, self.width, self.per_bin, self.largest = 0, 0, 0.0, 0.0

    def clear(self) -> None:
        self.count = 0

    def add(self, slot: int, x: float, y: float, radius: float) -> None:
        self.added[self.count] = slot
        self.added_x[self.count], self.added_y[self.count], self.added_radius[self.count] = x, y, radius
        self.count += 1

    def sort(self) -> None:
        if self.count == 0:
            return
        self._choose_bins()
        for column in range(self.width + 1):
            self.column_starts[column] = 0
        for row in range(self.height + 1):
            self.row_starts[row] = self.cursors[row] = 0
        for disc in range(self.count):
            self.columns[disc] = narrowed(truncated((self.added_x[disc] - self.left) * self.per_bin))
            self.rows[disc] = narrowed(
                truncated((self.added_y[disc] - self.added_radius[disc] - self.top) * self.per_bin)
            )
            self.column_starts[self.columns[disc] + 1] += 1
            self.row_starts[self.rows[disc] + 1] += 1
        for column in range(self.width):
            self.column_starts[column + 1] += self.column_starts[column]
        for row in range(self.height):
            self.row_starts[row + 1] += self.row_starts[row]
        for disc in range(self.count):
            self.by_column[self.column_starts[self.columns[disc]]] = disc
            self.column_starts[self.columns[disc]] += 1
        for rank in range(self.count):
            disc = self.by_column[rank]
            place = self.row_starts[self.rows[disc]]
            self.row_starts[self.rows[disc]] += 1
            self.slots[place], self.keys[place] = self.added[disc], self.key(self.columns[disc], self.rows[disc])
            self.x[place], self.y[place] = self.added_x[disc], self.added_y[disc]
            self.radius[place] = self.added_radius[disc]
        self.keys[self.count] = self.key(0, self.height + 1)

    def _choose_bins(self) -> None:
        left = top = INF
        right = bottom = -INF
        largest = total = 0.0
        for disc in range(self.count):
            x, radius = self.added_x[disc], self.added_radius[disc]
            left, right = min(left, x), max(right, x)
            top, bottom = min(top, self.added_y[disc] - radius), max(bottom, self.added_y[disc] - radius)
            largest, total = max(largest, radius), total + radius
        self.left, self.top, self.largest = left, top, largest
        self.per_bin = 1 / max(2.001 * total / self.count, max(right - left, bottom - top) / (2 * self.count + 60))
        self.width = narrowed(truncated((right - left) * self.per_bin)) + 1
        self.height = narrowed(truncated((bottom - top) * self.per_bin)) + 1

    def key(self, column: int, row: int) -> int:
        return row << 32 | column

    def column_at(self, x: float) -> int:
        return narrowed(truncated(min(max((x - self.left) * self.per_bin, 0.0), self.width - 1.0)))

    def row_at(self, y: float) -> int:
        return narrowed(truncated(min(max((y - self.top) * self.per_bin, 0.0), self.height - 1.0)))

    def find_pairs(self, firsts: "array[int]", seconds: "array[int]") -> int:
        """Lists the slots of discs that overlap, and returns how many pairs there are. Call it once for each sort."""
        pairs = 0
        span = narrowed(truncated(min(2 * self.largest * self.per_bin, self.width + 0.0))) + 1
        for disc in range(self.count):
            x, y, radius, slot = self.x[disc], self.y[disc], self.radius[disc], self.slots[disc]
            row, column = narrowed(self.keys[disc] >> 32), narrowed(self.keys[disc] & 0x7FFF_FFFF)
            last_column, most = self.column_at(x + radius + self.largest), pairs + MOST_PAIRS
            other = disc + 1
            for below in range(self.row_at(y + radius) - row + 1):
                if below:
                    other, first = self.cursors[below], self.key(max(column - span, 0), row + below)
                    while self.keys[other] < first:
                        other += 1
                    self.cursors[below] = other
                last = self.key(last_column, row + below)
                while self.keys[other] <= last and pairs < most:
                    dx, dy, reach = self.x[other] - x, self.y[other] - y, self.radius[other] + radius
                    firsts[pairs], seconds[pairs] = slot, self.slots[other]
                    pairs += 1 if dx * dx + dy * dy < reach * reach else 0
                    other += 1
        return pairs

    def touching(self, x: float, y: float, radius: float, scale: float) -> list[int]:
        """The slots of the discs that touch a circle, when all radii are scaled by 1 or more."""
        found: list[int] = []
        if self.count:
            most = scale * (radius + self.largest)
            left, right = self.column_at(x - most), self.column_at(x + most)
            for row in range(self.row_at(y - most - self.largest), self.row_at(y + most) + 1):
                disc = self._first_from(self.key(left, row))
                while self.keys[disc] <= self.key(right, row):
                    dx, dy, reach = self.x[disc] - x, self.y[disc] - y, self.radius[disc] + radius
                    if square_root(dx * dx + dy * dy) <= scale * reach:
                        found.append(self.slots[disc])
                    disc += 1
        return found

    def _first_from(self, key: int) -> int:
        low, high = 0, self.count
        while low < high:
            middle = (low + high) >> 1
            if self.keys[middle] < key:
                low = middle + 1
            else:
                high = middle
        return low
