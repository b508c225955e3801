"""What a `Path` holds. It is in the core because on a small map, making one in Python takes longer than the search.

Invariant: nothing changes it once it is made, but for `_cells`, which is filled in when first asked for.
"""

from typing import Any

from gridstar._core.geometry.shared_cells import shared_cell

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
        cells[index] = shared_cell(xy[2 * index], xy[2 * index + 1])
    return tuple(cells)
