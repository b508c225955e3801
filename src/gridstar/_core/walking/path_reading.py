"""Reads a few cells of a path. Making tuples of them all would take longer than finding the path did.

Invariant: an index past either end is no cell of the path.
"""

from typing import Any

from gridstar._core.intrinsics import as_index
from gridstar._core.search.path_data import PathData


def index_in(path: PathData, first: int, count: int, cell: tuple[int, int]) -> int:
    """Where the cell is among the `count` from `first` on, or -1."""
    xy, x, y = path._xy, cell[0], cell[1]
    for index in range(max(first, 0), min(first + count, len(xy) // 2)):
        if xy[2 * index] == x and xy[2 * index + 1] == y:
            return index
    return -1


def cell_after(path: PathData, index: int, cell: tuple[int, int]) -> Any:
    """The next cell, or the last one again. It is None unless `cell` is the path's cell `index`."""
    xy = path._xy
    if not (0 <= 2 * index < len(xy) - 1 and xy[2 * index] == cell[0] and xy[2 * index + 1] == cell[1]):
        return None
    return (xy[2 * index + 2], xy[2 * index + 3]) if 2 * index + 3 < len(xy) else cell


def cells_after(path: PathData, index: int, count: int) -> list[tuple[int, int]]:
    xy, cells = path._xy, []
    for each in range(max(index + 1, 0), min(index + 1 + count, len(xy) // 2)):
        cells.append((xy[2 * each], xy[2 * each + 1]))
    return cells


def passes_through(path: PathData, first: int, rects: list[tuple[tuple[int, int], tuple[int, int]]]) -> bool:
    """Whether any cell from this index on lies in a rectangle. Where the grid wraps, each comes with its copies."""
    xy, index = path._xy, max(first, 0)
    while 2 * index + 1 < len(xy):
        x, y, nearest = xy[2 * index], xy[2 * index + 1], len(xy)
        for (left, top), (right, bottom) in rects:
            nearest = min(nearest, max(left - x, x - right, top - y, y - bottom))
        if nearest <= 0:
            return True
        index += 1 if path._links else as_index(nearest)  # a step brings it at most one cell nearer
    return False
