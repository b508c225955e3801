"""The centres of cells, and the steps between them, that shapes are laid over. A point is the complex number x + yj.

Centres are 1 apart in a row, and rows are 1 apart. On hexagonal and staggered maps every other row is shifted.
"""

import math
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise
from typing import NamedTuple

from gridstar.maps.window import Window
from gridstar.model.numbers import Cell

NOISE = 1e-7
"""In cells. A smaller distance is rounding noise, such as a quarter turn leaves."""


class Axes(NamedTuple):
    """A view in which the centres are the whole points, and one direction of step runs along x."""

    origin: complex
    step: complex
    sideways: complex
    lines: range
    """The values of y that meet the map. Shapes are clipped to them, so a huge one costs no more than the map."""

    def of(self, point: complex) -> complex:
        origin, step, sideways, _ = self
        point -= origin
        if step == 1 and sideways == 1j:  # The rows of squares need no more.
            return point
        return complex(cross(point, sideways), cross(step, point)) / cross(step, sideways)

    def center(self, index: int, line: int) -> complex:
        return self.origin + index * self.step + line * self.sideways


@dataclass(frozen=True)
class Tiling:
    window: Window
    shifts: tuple[float, float] = (0, 0)
    """How far the even and the odd rows are shifted."""
    steps: tuple[complex, ...] = (1, 1j)
    """From a centre to its neighbours', without the opposite ones."""

    @property
    def is_square(self) -> bool:
        return self.shifts == (0, 0)

    @cached_property
    def along_rows(self) -> Axes:
        return self._axes(1, 1j if self.is_square else 0.5 + 1j)

    @cached_property
    def along_steps(self) -> list[Axes]:
        return [self._axes(step, sideways) for step, sideways in pairwise(self.steps + self.steps[:1])]

    def center(self, cell: Cell) -> complex:
        return complex(cell[0] + 0.5 + self.shifts[cell[1] & 1], cell[1] + 0.5)

    def cell(self, axes: Axes, index: int, line: int) -> Cell:
        center = axes.center(index, line)
        y = math.floor(center.imag)
        return math.floor(center.real - self.shifts[y & 1]), y

    def _axes(self, step: complex, sideways: complex) -> Axes:
        axes = Axes(self.center((0, 0)), step, sideways, range(0))
        lines = [round(axes.of(self.center(cell)).imag) for cell in self.window.corners()]
        return axes._replace(lines=range(min(lines), max(lines) + 1))


def whole_between(low: float, high: float) -> range:
    """With both ends."""
    return range(math.ceil(low - NOISE), math.floor(high + NOISE) + 1)


def cross(a: complex, b: complex) -> float:
    return a.real * b.imag - a.imag * b.real
