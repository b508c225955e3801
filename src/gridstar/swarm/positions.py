"""Where all movers were at one moment."""

from array import array
from collections.abc import Iterator, Sequence
from typing import Any, overload

from gridstar.model.numbers import Point


class Positions(Sequence[Point]):
    """A sequence of `(x, y)`. `numpy.asarray` gives it the shape `(n, 2)`, without making a tuple for each."""

    __slots__ = ("_xy",)

    def __init__(self, xy: "array[float]") -> None:
        self._xy = xy

    def __len__(self) -> int:
        return len(self._xy) // 2

    def __iter__(self) -> Iterator[Point]:
        numbers = iter(self._xy)
        return zip(numbers, numbers, strict=False)

    @overload
    def __getitem__(self, index: int) -> Point: ...

    @overload
    def __getitem__(self, index: slice) -> list[Point]: ...

    def __getitem__(self, index: int | slice) -> Point | list[Point]:
        if isinstance(index, slice):
            return list(self)[index]
        first = range(0, len(self._xy), 2)[index]
        return self._xy[first], self._xy[first + 1]

    def __eq__(self, other: object) -> bool:
        return list(self) == list(other) if isinstance(other, Positions | list) else NotImplemented

    def __array__(self, dtype: Any = None, copy: bool | None = None) -> Any:
        import numpy

        if copy is False:
            raise ValueError("positions are a snapshot, so their array is always a copy")
        return numpy.ndarray((len(self._xy) // 2, 2), numpy.float64, self._xy[:])

    def __reduce__(self) -> tuple[Any, ...]:
        return list, (list(self),)

    def __repr__(self) -> str:
        return f"<Positions of {len(self)} movers>"
