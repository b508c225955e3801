"""Reads a few cells of a path. Making tuples of them all would take longer than finding the path did.

Invariant: an index past either end is no cell of the path.
"""

from gridstar._core.intrinsics import as_index
from gridstar._core.search.path_data import PathData


def is_at(path: PathData, index: int, cell: tuple[int, int]) -> bool:
    return 0 <= index < len(path._costs) and (path._xy[2 * index], path._xy[2 * index + 1]) == cell


def cells_ahead(path: PathData, index: int, cell: tuple[int, int], count: int) -> list[tuple[int, int]]:
    """The next few, for one who stands at `cell`: that is either the path's cell `index`, or one step from it."""
    first = index + 1 if is_at(path, index, cell) else max(index, 0)
    cells = []
    for each in range(first, first + min(count, len(path._costs) - first)):
        cells.append((path._xy[2 * each], path._xy[2 * each + 1]))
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
