"""Shapes on the plane, and the cells and steps that they block. A point is the complex number x + yj."""

import math
from collections import defaultdict
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from itertools import pairwise
from typing import NamedTuple, Self

from gridstar.model.numbers import Cell

# In cells. A thinner overlap is rounding noise, such as a quarter turn leaves.
_NOISE = 1e-7
# Cell centres are moved by this, in a direction that no drawn line has, so that a line passes each on one side.
_NUDGE = complex(_NOISE, _NOISE * math.pi)


class Window(NamedTuple):
    """The cells that matter. Shapes are clipped to them first, so a huge one costs no more than the map."""

    columns: range
    rows: range


class Run(NamedTuple):
    """The cells of row `y` from `start` up to `stop`."""

    y: int
    start: int
    stop: int


@dataclass(frozen=True)
class Shape:
    """Something that its points define under any affine map. `runs` and `steps` take cells as the unit."""

    points: tuple[complex, ...]

    def mapped(self, move: Callable[[complex], complex]) -> Self:
        return replace(self, points=tuple(map(move, self.points)))

    def runs(self, window: Window) -> Iterator[Run]:
        """The cells that it overlaps with some area. Runs may overlap."""
        return iter(())

    def steps(self, window: Window) -> Iterator[tuple[Cell, Cell]]:
        """The steps between side-by-side cells that it bars as a thin wall."""
        return iter(())


class Polygon(Shape):
    """Corners in order; where it crosses itself, the even-odd rule says what is inside."""

    def runs(self, window: Window) -> Iterator[Run]:
        # A cell is overlapped when an edge passes through it, or else when its centre is inside.
        if self._is_flat():
            return
        crossings = defaultdict(list)
        for a, b in pairwise((*self.points, self.points[0])):
            top, bottom = sorted((a.imag, b.imag))
            for y in _overlapped(top, bottom, window.rows):
                if top == bottom:
                    yield from _run(y, a.real, b.real, window)
                else:
                    yield from _run(y, _x_at(a, b, max(top, y)), _x_at(a, b, min(bottom, y + 1)), window)
                if top <= y + 0.5 < bottom:
                    crossings[y].append(_x_at(a, b, y + 0.5))
        for y, xs in crossings.items():
            xs.sort()
            for left, right in zip(xs[::2], xs[1::2], strict=True):
                yield from _run(y, left, right, window)

    def _is_flat(self) -> bool:
        spokes = [point - self.points[0] for point in self.points]
        longest = max(spokes, key=abs, default=0j)
        return all(abs(_cross(longest, spoke)) <= _NOISE * abs(longest) for spoke in spokes)


class Ellipse(Shape):
    """Three points: the centre, and the ends of two half axes."""

    def runs(self, window: Window) -> Iterator[Run]:
        centre = self.points[0]
        u, v = (end - centre for end in self.points[1:])
        if abs(_cross(u, v)) <= _NOISE * max(abs(u), abs(v)):
            return
        # With t from -1 at the top to 1 at the bottom, the outline is at x = lean * t +- girth * sqrt(1 - t * t).
        half_height = math.hypot(u.imag, v.imag)
        lean = (u.real * u.imag + v.real * v.imag) / half_height
        girth = abs(_cross(u, v)) / half_height
        rightmost = lean / math.hypot(lean, girth)
        for y in _overlapped(centre.imag - half_height, centre.imag + half_height, window.rows):
            top, bottom = (_clamp((edge - centre.imag) / half_height, -1, 1) for edge in (y, y + 1))
            left, right = _clamp(-rightmost, top, bottom), _clamp(rightmost, top, bottom)
            yield from _run(
                y,
                centre.real + lean * left - girth * math.sqrt(1 - left * left),
                centre.real + lean * right + girth * math.sqrt(1 - right * right),
                window,
            )


class Polyline(Shape):
    """A fence. It bars each step whose line from centre to centre it crosses, so none can slip through."""

    def steps(self, window: Window) -> Iterator[tuple[Cell, Cell]]:
        # From here on cell centres are at whole coordinates.
        for a, b in pairwise(point - (0.5 + 0.5j) - _NUDGE for point in self.points):
            for x, y in _row_crossings(a, b, window.rows):
                yield (x, y), (x + 1, y)
            for y, x in _row_crossings(transposed(a), transposed(b), window.columns):
                yield (x, y), (x, y + 1)


def rectangle(size: complex) -> Polygon:
    return Polygon((0j, complex(size.real, 0), size, complex(0, size.imag)))


def ellipse(size: complex, corner: complex = 0j) -> Ellipse:
    centre = corner + size / 2
    return Ellipse((centre, centre + size.real / 2, centre + 1j * size.imag / 2))


def capsule(size: complex) -> list[Shape]:
    """A box whose short sides are half circles: two discs, and the rectangle between their centres."""
    if size.imag > size.real:
        return [part.mapped(transposed) for part in capsule(transposed(size))]
    disc = complex(size.imag, size.imag)
    middle = rectangle(size - size.imag).mapped(lambda point: point + size.imag / 2)
    return [ellipse(disc), middle, ellipse(disc, size - disc)]


def transposed(point: complex) -> complex:
    return complex(point.imag, point.real)


def _overlapped(low: float, high: float, cells: range) -> range:
    """Those of `cells` whose inside meets the interval."""
    return range(max(math.floor(low + _NOISE), cells.start), min(math.ceil(high - _NOISE), cells.stop))


def _run(y: int, x1: float, x2: float, window: Window) -> Iterator[Run]:
    if columns := _overlapped(min(x1, x2), max(x1, x2), window.columns):
        yield Run(y, columns.start, columns.stop)


def _row_crossings(a: complex, b: complex, rows: range) -> Iterator[Cell]:
    """For each whole y that the segment crosses, the nearest whole point to the left of it."""
    top, bottom = sorted((a.imag, b.imag))
    for y in range(max(math.ceil(top), rows.start), min(math.ceil(bottom), rows.stop)):
        yield math.floor(_x_at(a, b, y)), y


def _x_at(a: complex, b: complex, y: float) -> float:
    return a.real + (b.real - a.real) * ((y - a.imag) / (b.imag - a.imag))


def _cross(a: complex, b: complex) -> float:
    return a.real * b.imag - a.imag * b.real


def _clamp(value: float, low: float, high: float) -> float:
    return min(max(value, low), high)
