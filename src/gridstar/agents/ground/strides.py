"""What the frame says about the way from one cell to another, remembered for each direction."""

import math
from collections.abc import Sequence
from typing import Final, NamedTuple

from gridstar.model.frame import Frame
from gridstar.model.limits import Footprint
from gridstar.model.numbers import Cell

SMALL: Final = 1, 1
"""The footprint that most agents have."""


class Stride(NamedTuple):
    vector: complex  # in cells: side-by-side centres are 1 apart
    direction: Cell
    length: float  # in world units
    adjacent: bool
    diagonal: bool


class Strides:
    def __init__(self, frame: Frame) -> None:
        self._frame = frame
        self._known: dict[tuple[int, int, int, int], Stride] = {}
        self.straight = self.between((0, 0), (1, 0)).length
        """The length of one step along x, in world units."""

    def between(self, a: Cell, b: Cell) -> Stride:
        x, y = a
        key = b[0] - x, b[1] - y, x & 1, y & 1  # every second line of hexes is shifted
        try:
            return self._known[key]
        except KeyError:
            stride = self._known[key] = self._measured(a, b)
            return stride

    def _measured(self, a: Cell, b: Cell) -> Stride:
        frame = self._frame
        x, y = frame.unwrapped(b, a)
        dx, dy = x - a[0], y - a[1]
        # Measured next to (0, 0), so that rounding does not depend on which cells were asked about first.
        start = a[0] & 1, a[1] & 1
        way = complex(*frame.center((start[0] + dx, start[1] + dy))) - complex(*frame.center(start))
        adjacent = frame.steps_between(a, b, diagonals=True) == 1
        diagonal = adjacent and frame.steps_between(a, b, diagonals=False) > 1
        return Stride(complex(*frame.vector(a, b)), (dx, dy), length_of(way), adjacent, diagonal)


def length_of(vector: complex) -> float:
    """Unlike `abs`, it rounds alike on every platform."""
    return math.sqrt(vector.real * vector.real + vector.imag * vector.imag)


def corners(a: Cell, b: Cell) -> tuple[Cell, Cell]:
    """The two cells that a diagonal step passes between."""
    return (b[0], a[1]), (a[0], b[1])


def covered(cell: Cell, footprint: Footprint) -> Sequence[Cell]:
    """The cells under a unit, by y and then x."""
    if footprint == SMALL:
        return (cell,)
    (x, y), (width, height) = cell, footprint
    return [(x + across, y + down) for down in range(height) for across in range(width)]
