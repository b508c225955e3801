"""Panning and zooming."""

import math

from gridstar.model.numbers import Point
from gridstar.render.canvas import Size
from gridstar.render.layout import Layout, View

_MARGIN = 8
_LARGEST_CELL = 160
_ALWAYS_IN_SIGHT = 40  # pixels of the map


class Camera:
    def __init__(self, layout: Layout, size: Size) -> None:
        self._layout = layout
        self.resize(size)

    def resize(self, size: Size) -> None:
        self._size = size
        self.fit()

    def fit(self) -> None:
        """Shows the whole map, in the middle of the canvas."""
        layout, (width, height) = self._layout, self._size
        cell = min(max(width - 2 * _MARGIN, 1) / layout.width, max(height - 2 * _MARGIN, 1) / layout.height, 96)
        self._fitting = cell = math.floor(cell) if cell >= 4 else cell
        self._place((width - cell * layout.width) // 2, (height - cell * layout.height) // 2, cell)

    def pan(self, across: float, down: float) -> None:
        self._place(self.view.left + across, self.view.top + down, self.view.cell_size)

    def zoom(self, notches: float, around: Point) -> None:
        """What is under the pixel `around` stays there."""
        view, (x, y) = self.view, around
        cell = min(max(view.cell_size * 1.2**notches, self._fitting / 2), _LARGEST_CELL)
        growth = cell / view.cell_size
        self._place(x + (view.left - x) * growth, y + (view.top - y) * growth, cell)

    def _place(self, left: float, top: float, cell: float) -> None:
        layout, (width, height) = self._layout, self._size
        left = min(max(left, _ALWAYS_IN_SIGHT - cell * layout.width), width - _ALWAYS_IN_SIGHT)
        top = min(max(top, _ALWAYS_IN_SIGHT - cell * layout.height), height - _ALWAYS_IN_SIGHT)
        self.view = View(layout, left, top, cell, cell)
