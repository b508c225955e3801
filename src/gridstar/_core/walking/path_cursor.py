"""A place in a path, and the few cells after it. Making tuples of them all would take longer than finding the path did.

Invariant: `index` is that of one of the path's cells, or 0 if it has none.
"""

from typing import Any

from gridstar._core.geometry.shared_cells import shared_cell
from gridstar._core.intrinsics import as_index
from gridstar._core.search.path_data import PathData

REJOIN = 24  # how far along the path a cell is looked for


class PathCursor:
    def __init__(self, path: PathData, index: int) -> None:
        self.xy, self.has_links = path._xy, bool(path._links)
        self.last = (len(self.xy) >> 1) - 1
        self.index = max(min(index, self.last), 0)

    def find(self, cell: tuple[int, int]) -> int:
        """Where the cell is among the next few, or -1."""
        x, y = cell
        for index in range(self.index, min(self.index + REJOIN, self.last + 1)):
            if self.xy[2 * index] == x and self.xy[2 * index + 1] == y:
                return index
        return -1

    def seek(self, cell: tuple[int, int]) -> int:
        """Moves on to the cell, and returns its index, if `find` does."""
        index = self.find(cell)
        self.index = max(index, self.index)
        return index

    def advance(self) -> None:
        self.index += self.index < self.last

    def after(self, cell: tuple[int, int]) -> Any:
        """The next cell, or the last one again. It is None unless the cursor is at `cell`."""
        x, y = cell
        if self.last < 0 or self.xy[2 * self.index] != x or self.xy[2 * self.index + 1] != y:
            return None
        return self.cell(self.index + 1)

    def cell(self, index: int) -> tuple[int, int]:
        """Past the end, it is the last. The path must not be empty."""
        index = min(index, self.last)
        return shared_cell(self.xy[2 * index], self.xy[2 * index + 1])

    def cells_after(self, index: int, count: int) -> list[tuple[int, int]]:
        cells = []
        for each in range(index + 1, min(index + count, self.last) + 1):
            cells.append(self.cell(each))
        return cells

    def passes_through(self, rects: list[tuple[tuple[int, int], tuple[int, int]]]) -> bool:
        """Whether any cell from here on lies in a rectangle. Where the grid wraps, each comes with its copies."""
        index = self.index
        while index <= self.last:
            x, y, nearest = self.xy[2 * index], self.xy[2 * index + 1], len(self.xy)
            for (left, top), (right, bottom) in rects:
                nearest = min(nearest, max(left - x, x - right, top - y, y - bottom))
            if nearest <= 0:
                return True
            index += 1 if self.has_links else as_index(nearest)  # a step brings it at most one cell nearer
        return False
