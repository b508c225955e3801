"""Where a grid's cells lie in a picture, in pixels. Their shapes and places come from the grid's `Frame`."""

import math
from dataclasses import replace
from functools import cached_property, lru_cache
from itertools import pairwise, product
from typing import Self

from gridstar.model.frame import Frame
from gridstar.model.limits import Footprint
from gridstar.model.numbers import Cell, Point
from gridstar.render.raster import NO_CELLS, Raster, Window

Box = tuple[float, float, float, float]
"""Left, top, right and bottom."""

_HAIR = 1e-6  # of a pixel


class View:
    """A grid, scaled and placed on a canvas. The cell's size, and `left` and `top`, are those of bounding boxes."""

    def __init__(self, frame: Frame, cell_width: float, cell_height: float, left: float = 0, top: float = 0) -> None:
        self.frame, self.raster = frame, Raster.of(frame)
        self.cell_width, self.cell_height = cell_width, cell_height
        self.left, self.top = left, top
        self._unit, columns, rows = _unit_frame(self.frame)
        self._base = frame.origin[0] - self._unit.origin[0], frame.origin[1] - self._unit.origin[1]
        self.width, self.height = columns * cell_width, rows * cell_height
        self._low_y, self._y_scale = (top + self.height, -cell_height) if frame.y_up else (top, cell_height)

    @classmethod
    def scaled(cls, frame: Frame, scale: float, left: float = 0, top: float = 0) -> Self:
        """`scale` is a square's side, a diamond's width, or the distance between two hexes of a row or column.

        Squares are drawn square, and other cells in the proportions of their `tile_size`.
        """
        width, height = (1, 1) if frame.layout == "square" else frame.tile_size
        breadth = height if frame.has_flat_tops else width
        return cls(frame, scale * (width / breadth), scale * (height / breadth), left, top)

    @cached_property
    def cell_size(self) -> float:
        """The room in a cell: the width of the biggest disc that fits in it."""
        if self.frame.layout == "square":
            return min(self.cell_width, self.cell_height)
        middle = complex(*self.center(self.frame.origin))
        corners = [complex(*corner) - middle for corner in self.outline(self.frame.origin)]
        sides = [(a, b) for a, b in pairwise(corners) if abs(b - a) > _HAIR]
        return round(2 * min((abs((a.conjugate() * b).imag) / abs(b - a) for a, b in sides), default=0), 6)

    def center(self, cell: Cell, footprint: Footprint = (1, 1)) -> Point:
        """The middle of the footprint whose lowest cell is `cell`."""
        x, y = self._unit.footprint_center((cell[0] - self._base[0], cell[1] - self._base[1]), footprint)
        return self.left + x * self.cell_width, self._low_y + y * self._y_scale

    def outline(self, cell: Cell) -> list[Point]:
        corners = self._unit.outline((cell[0] - self._base[0], cell[1] - self._base[1]))
        return [(self.left + x * self.cell_width, self._low_y + y * self._y_scale) for x, y in corners]

    def pixel_at(self, position: Point) -> Point:
        """Where a world position lies."""
        frame = self.frame
        (x, y), (world_x, world_y) = self.center(frame.origin), frame.center(frame.origin)
        return (
            x + (position[0] - world_x) / frame.tile_size[0] * self.cell_width,
            y + (position[1] - world_y) / frame.tile_size[1] * self._y_scale,
        )

    def cell_at(self, pixel: Point) -> Cell:
        """The cell under the middle of a pixel. It may be off the grid, even along an axis that wraps."""
        return self._cell_under(pixel[0] + 0.5, pixel[1] + 0.5)

    def beside(self, cell: Cell, other: Cell) -> Cell:
        """The cell or, if it is a neighbour of `other` across a seam, its copy beyond the grid's edge there."""
        copy = self.frame.unwrapped(cell, other)
        return copy if copy != cell and self.frame.steps_between(cell, other, diagonals=True) == 1 else cell

    def window(self, width: int, height: int) -> Window:
        """A rectangle of cells that holds all those which show on a canvas of this size."""
        across = max(self.left, 0) + _HAIR, min(self.left + self.width, width) - _HAIR
        down = max(self.top, 0) + _HAIR, min(self.top + self.height, height) - _HAIR
        if not (across[0] < across[1] and down[0] < down[1]):
            return NO_CELLS
        places = [self.raster.place(self._cell_under(x, y)) for x, y in product(across, down)]
        spare = int(self.frame.is_hex)  # a shifted line may reach into view
        columns, rows = (
            range(max(min(ends) - spare, 0), min(max(ends) + spare + 1, len(whole)))
            for ends, whole in zip(zip(*places, strict=True), self.raster.whole, strict=True)
        )
        return Window(columns, rows)

    def box(self, window: Window) -> Box:
        """The bounding box of the window's cells."""
        cells = product(*map(_outermost, window))
        return _bounds([corner for place in cells for corner in self.outline(self.raster.cell(*place))])

    def _cell_under(self, x: float, y: float) -> Cell:
        cell = self._unit.unwrapped_cell_at(((x - self.left) / self.cell_width, (y - self._low_y) / self._y_scale))
        return cell[0] + self._base[0], cell[1] + self._base[1]


@lru_cache(maxsize=16)
def _unit_frame(frame: Frame) -> tuple[Frame, float, float]:
    """The same shape with tiles of 1 by 1, moved so that its bounding box starts at (0, 0), and that box's size.

    Its origin keeps only the parity of the frame's, as floats are too coarse for the pixels of a far one.
    """
    x, y = frame.origin[0] & 1, frame.origin[1] & 1
    side = frame.hex_side and frame.hex_side / frame.tile_size[0 if frame.has_flat_tops else 1]
    unit = replace(frame, origin=(x, y), tile_size=(1, 1), offset=(0, 0), hex_side=side)
    cells = product(_outermost(range(x, x + frame.width)), _outermost(range(y, y + frame.height)))
    left, top, right, bottom = _bounds([corner for cell in cells for corner in unit.outline(cell)])
    return replace(unit, offset=(-left, -top)), right - left, bottom - top


def _outermost(lines: range) -> set[int]:
    """Two from each end, as either of them may be the shifted one."""
    return {*lines[:2], *lines[-2:]}


def _bounds(points: list[Point]) -> Box:
    xs, ys = zip(*points, strict=True)
    return min(xs), min(ys), max(xs), max(ys)


def bearing(a: Point, b: Point) -> int:
    """In degrees, clockwise from the right."""
    return round(math.degrees(math.atan2(b[1] - a[1], b[0] - a[0])))
