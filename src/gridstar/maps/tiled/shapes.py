"""Shapes on the plane, and where they meet the lines of whole y. A point is the complex number x + yj."""

import math
from collections import defaultdict
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import pairwise
from typing import Self

from gridstar.maps.tiled.tiling import NOISE, cross, whole_between
from gridstar.maps.window import overlap

Span = tuple[int, float, float]
"""A line, and the two values of x between which a shape lies on it."""


@dataclass(frozen=True)
class Shape:
    """Something that its points define under any affine map."""

    points: tuple[complex, ...]

    def mapped(self, move: Callable[[complex], complex]) -> Self:
        return type(self)(tuple(map(move, self.points)))

    def middle(self) -> complex:
        return sum(self.bounds()) / 2

    def bounds(self) -> tuple[complex, complex]:
        xs, ys = [point.real for point in self.points], [point.imag for point in self.points]
        return complex(min(xs), min(ys)), complex(max(xs), max(ys))

    def is_flat(self) -> bool:
        spokes = [point - self.points[0] for point in self.points]
        longest = max(spokes, key=abs, default=0j)
        return all(abs(cross(longest, spoke)) <= NOISE * abs(longest) for spoke in spokes)

    def pieces(self, margin: complex) -> "list[Polygon | Ellipse]":
        """Together they cover all that is within the margin of the shape, on each axis."""
        raise NotImplementedError


class Fence(Shape):
    """A fence, which has no inside."""

    def edges(self) -> Iterator[tuple[complex, complex]]:
        return pairwise(self.points)


class Polygon(Shape):
    """Corners in order; where it crosses itself, the even-odd rule says what is inside."""

    def edges(self) -> Iterator[tuple[complex, complex]]:
        return pairwise(self.points + self.points[:1])

    def pieces(self, margin: complex) -> "list[Polygon | Ellipse]":
        return [self, *(_swept(a, b, margin) for a, b in self.edges())] if margin else [self]

    def spans(self, lines: range) -> Iterator[Span]:
        """The outline counts as inside. Spans may overlap."""
        crossings = defaultdict(list)
        for a, b in self.mapped(_snapped).edges():
            top, bottom = (a.imag, b.imag) if a.imag < b.imag else (b.imag, a.imag)
            for y in overlap(range(math.ceil(top), math.floor(bottom) + 1), lines):
                if top == bottom:
                    yield y, min(a.real, b.real), max(a.real, b.real)
                elif y == bottom:
                    yield y, x_at(a, b, y), x_at(a, b, y)
                else:
                    crossings[y].append(x_at(a, b, y))
        for y, xs in crossings.items():
            xs.sort()
            for left, right in zip(xs[::2], xs[1::2], strict=True):
                yield y, left, right

    def is_upright_box(self) -> bool:
        if len(self.points) != 4:
            return False
        a, b, c, d = self.points
        across, down = (b - a, d - a) if abs((b - a).imag) < NOISE else (d - a, b - a)
        is_upright = abs(across.imag) + abs(down.real) < NOISE < min(abs(across), abs(down))
        return is_upright and abs(a + c - b - d) < NOISE


class Ellipse(Shape):
    """Four points: the ends of one axis at 0 and 2, and those of the other at 1 and 3."""

    def middle(self) -> complex:
        return (self.points[0] + self.points[2]) / 2

    def edges(self) -> Iterator[tuple[complex, complex]]:
        """Its two sides, each as the line from top to bottom."""
        center, bottom = self.middle(), self._farthest(1j)
        return iter([(center - bottom, center + bottom)] * 2)

    def pieces(self, margin: complex) -> "list[Polygon | Ellipse]":
        if not margin:
            return [self]
        center, right, bottom, other = self.middle(), self._farthest(1), self._farthest(1j), margin.conjugate()
        half = right + other, right + margin, bottom + margin, bottom - other
        between = Polygon(tuple(center + sign * corner for sign in (1, -1) for corner in half))
        return [between, *(self.mapped(shift.__add__) for shift in (margin, other, -margin, -other))]

    def spans(self, lines: range) -> Iterator[Span]:
        # With t from -1 at the top to 1 at the bottom, the outline is at x = lean * t +- girth * sqrt(1 - t * t).
        center, bottom = self.middle(), self._farthest(1j)
        lean, height = bottom.real, bottom.imag or NOISE
        girth = abs(cross(*self._half_axes())) / height
        for y in overlap(whole_between(center.imag - height, center.imag + height), lines):
            t = min(max((y - center.imag) / height, -1), 1)
            half = girth * math.sqrt(1 - t * t)
            yield y, center.real + lean * t - half, center.real + lean * t + half

    def _half_axes(self) -> tuple[complex, complex]:
        a, b, c, d = self.points
        return (a - c) / 2, (b - d) / 2

    def _farthest(self, direction: complex) -> complex:
        """The point of its outline that lies farthest that way, from its centre."""
        u, v = self._half_axes()
        along_u, along_v = (u / direction).real, (v / direction).real
        return (u * along_u + v * along_v) / (math.hypot(along_u, along_v) or 1)


class Capsule(Shape):
    """The four corners of a box whose second and fourth sides bulge into half ellipses, and then their two tips."""

    def pieces(self, margin: complex) -> "list[Polygon | Ellipse]":
        a, b, c, d, near_tip, far_tip = self.points
        ends = Ellipse((a, near_tip, d, a + d - near_tip)), Ellipse((b, far_tip, c, b + c - far_tip))
        return [piece for part in (Polygon((a, b, c, d)), *ends) for piece in part.pieces(margin)]


def rectangle(size: complex) -> Polygon:
    return Polygon((0j, complex(size.real, 0), size, complex(0, size.imag)))


def ellipse(size: complex) -> Ellipse:
    return Ellipse(tuple((a + b) / 2 for a, b in rectangle(size).edges()))


def capsule(size: complex) -> Capsule:
    """A box whose short sides are half circles."""
    if size.imag > size.real:
        return capsule(transposed(size)).mapped(transposed)
    radius = size.imag / 2
    box = [corner + radius for corner in rectangle(size - size.imag).points]
    return Capsule((*box, 1j * radius, size - 1j * radius))


def transposed(point: complex) -> complex:
    return complex(point.imag, point.real)


def x_at(a: complex, b: complex, y: float) -> float:
    return a.real + (b.real - a.real) * ((y - a.imag) / (b.imag - a.imag))


def _swept(a: complex, b: complex, margin: complex) -> Polygon:
    """What a box covers while its centre goes from `a` to `b`."""
    ahead = complex(math.copysign(margin.real, (b - a).real), math.copysign(margin.imag, (b - a).imag))
    aside = ahead.conjugate()
    return Polygon((a - ahead, a + aside, b + aside, b + ahead, b - aside, a - aside))


def _snapped(point: complex) -> complex:
    line = round(point.imag)
    return complex(point.real, line) if abs(point.imag - line) < NOISE else point
