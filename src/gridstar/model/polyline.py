"""The answer to an any-angle query."""

import math
import sys
from bisect import bisect_right
from collections.abc import Iterable, Iterator, Sequence
from itertools import accumulate
from typing import Any, overload

from gridstar.model.errors import MapError, OptionError, shown
from gridstar.model.numbers import Point, as_point, as_real
from gridstar.model.path import Status
from gridstar.model.saved import State, opened, refusing_damage, saved


class Polyline(Sequence[Point]):
    """An immutable sequence of world positions: the start, each turn and the goal. It is true when it has any.

    `find_any_angle` makes it.
    """

    __slots__ = ("_distances", "_points", "_status")

    def __init__(self, points: Iterable[Point], status: Status = Status.FOUND) -> None:
        self._points = tuple(points)
        self._distances: tuple[float, ...] = ()
        self._status = status

    def _measured(self) -> tuple[float, ...]:
        """How far along each point is."""
        if not self._distances:
            self._distances = (0.0, *accumulate(map(math.dist, self._points, self._points[1:])))
        return self._distances

    @property
    def length(self) -> float:
        """The length in world units, or `inf` when there are no points."""
        return self._measured()[-1] if self._points else math.inf

    @property
    def status(self) -> Status:
        return self._status

    @property
    def found(self) -> bool:
        return self._status is Status.FOUND

    def at(self, distance: float) -> Point:
        """The position that far along. It is the start for 0 or less, and the goal for `length` or more."""
        along = as_real(distance)
        if along is None or math.isnan(along):
            raise OptionError(f"distance is a number, not {shown(distance)}")
        if not self._points:
            raise OptionError(f"this Polyline has no points, as its status is {self._status}: test `if line:` first")
        distances = self._measured()
        if along <= 0:
            return self._points[0]
        if along >= distances[-1]:
            return self._points[-1]
        after = bisect_right(distances, along)
        (x0, y0), (x1, y1) = self._points[after - 1 : after + 1]
        share = (along - distances[after - 1]) / (distances[after] - distances[after - 1])
        return x0 + (x1 - x0) * share, y0 + (y1 - y0) * share

    def __len__(self) -> int:
        return len(self._points)

    def __iter__(self) -> Iterator[Point]:
        return iter(self._points)

    def __contains__(self, point: object) -> bool:
        return as_point(point) in self._points

    def index(self, value: Any, start: int = 0, stop: int = sys.maxsize) -> int:
        return self._points.index(as_point(value), start, stop)

    def count(self, value: Any) -> int:
        return self._points.count(as_point(value))

    def __array__(self, dtype: Any = None, copy: bool | None = None) -> Any:
        if copy is False:
            raise ValueError("a Polyline is immutable, so its array is always a copy")
        import numpy

        return numpy.array(self._points, numpy.float64).reshape(len(self), 2)

    @overload
    def __getitem__(self, index: int) -> Point: ...

    @overload
    def __getitem__(self, index: slice) -> tuple[Point, ...]: ...

    def __getitem__(self, index: int | slice) -> Point | tuple[Point, ...]:
        try:
            return self._points[index]
        except IndexError:
            raise IndexError(
                f"no point {index} in a line of {len(self)} points, whose status is {self._status}"
            ) from None

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Polyline):
            return NotImplemented
        return (self._points, self._status) == (other._points, other._status)

    def __hash__(self) -> int:
        return hash(self._points)

    def __getstate__(self) -> State:
        return saved(points=self._points, status=self._status.value)

    def __setstate__(self, state: State) -> None:
        state = opened(state, "Polyline")
        with refusing_damage("Polyline"):
            points, status = list(map(_checked_point, state["points"])), Status(state["status"])
            if status is (Status.START_BLOCKED if points else Status.FOUND):
                raise MapError(f"it has {len(points)} points, but its status is {status}")
        Polyline.__init__(self, points, status)

    def __repr__(self) -> str:
        route = f", {len(self)} points from {self[0]} to {self[-1]}, length {self.length:g}" if self else ""
        return f"<Polyline {self._status}{route}>"


def _checked_point(value: object) -> Point:
    point = as_point(value)
    if point is None:
        raise MapError(f"{shown(value)} is no position")
    return point
