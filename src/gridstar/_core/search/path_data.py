"""What a `Path` holds. It is in the core because on a small map, making one in Python takes longer than the search.

Invariant: nothing changes it once it is made, but for `_cells`, which is filled in when first asked for.
"""

from typing import Any

from gridstar._core.intrinsics import narrowed, untrack

# Making a tuple and two ints for each cell takes longer than most searches. So all paths share the ints, and where
# most games' maps lie, the tuples too. Those are made as they are needed, and come to at most 19 MB.
SHARED_NUMBERS = 4096
SHARED_SIDE = 512
_numbers = list(range(SHARED_NUMBERS))
_shared_cells: Any = [None] * (SHARED_SIDE * SHARED_SIDE)
untrack(_shared_cells)  # or each full collection would read it all
_numpy_parts: list[Any] = []  # an import statement on each call would take a tenth of a short query's time


class PathData:
    __slots__ = ("_cells", "_costs", "_expanded", "_links", "_status", "_unit", "_xy")

    def __init__(self, xy: Any, costs: Any, links: Any, status: Any, expanded: Any, unit: Any) -> None:
        self._xy = xy  # x and y in turn; tuples would take longer to build than most searches do
        self._costs = costs
        self._links = links  # how each link is taken, by the index of the cell that it leads to
        self._status = status
        self._expanded = expanded
        self._unit = unit
        self._cells: Any = None

    @property
    def cells(self) -> tuple[tuple[int, int], ...]:
        if self._cells is None:
            self._cells = _paired(self._xy)
        return self._cells  # type: ignore[no-any-return]

    def __len__(self) -> int:
        return len(self._costs)

    def __array__(self, dtype: Any = None, copy: bool | None = None) -> Any:
        if copy is False:
            raise ValueError("a Path is immutable, so its array is always a copy")
        if not _numpy_parts:
            import numpy

            _numpy_parts[:] = numpy.ndarray, numpy.dtype(numpy.int64)
        return _numpy_parts[0]((len(self._costs), 2), _numpy_parts[1], self._xy.__copy__())


def _paired(xy: "memoryview[int]") -> tuple[tuple[int, int], ...]:
    cells: list[Any] = [None] * (len(xy) >> 1)
    for index in range(len(xy) >> 1):
        cells[index] = _cell_at(xy[2 * index], xy[2 * index + 1])
    return tuple(cells)


def _cell_at(x: int, y: int) -> Any:
    if not (0 <= x < SHARED_SIDE and 0 <= y < SHARED_SIDE):
        return _new_cell(x, y)
    slot = narrowed(SHARED_SIDE * y + x)
    if _shared_cells[slot] is None:
        _shared_cells[slot] = _new_cell(x, y)
    return _shared_cells[slot]


def _new_cell(x: int, y: int) -> tuple[int, int]:
    cell = _number(x), _number(y)
    untrack(cell)
    return cell


def _number(value: int) -> int:
    return _numbers[narrowed(value)] if 0 <= value < SHARED_NUMBERS else value
