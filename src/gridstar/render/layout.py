"""Where cells lie in a picture. Columns count from its left and rows from its top, whatever `origin` and `y_up` are."""

import math
from collections.abc import Callable, Iterator
from typing import NamedTuple, Self, TypeVar

from gridstar.model.grid import Grid
from gridstar.model.numbers import Cell, Point

Value = TypeVar("Value")

MOST_SAMPLES = 2**20


class Window(NamedTuple):
    """A rectangle of cells."""

    columns: range
    rows: range

    @property
    def area(self) -> int:
        return len(self.columns) * len(self.rows)

    @property
    def stride(self) -> int:
        """1, unless there are too many cells to ask about one by one. Then one in so many each way stands for them."""
        return max(1, math.ceil(math.sqrt(self.area / MOST_SAMPLES)))

    def covers(self, other: "Window") -> bool:
        return all(a.start <= b.start and b.stop <= a.stop for a, b in zip(self, other, strict=True))

    def spread(self, samples: list[bytes]) -> Iterator[bytes]:
        """A row of bytes for each of the window's rows, from what `Layout.sample` picked."""
        stride, width = self.stride, len(self.columns)
        if stride > 1:
            runs = [bytes([value]) * stride for value in range(256)]
            samples = [b"".join(map(runs.__getitem__, row))[:width] for row in samples]
        return (samples[number // stride] for number in range(len(self.rows)))


class Layout(NamedTuple):
    width: int
    height: int
    left_x: int
    top_y: int
    down: int
    """How y changes from one row to the next."""

    @classmethod
    def of(cls, grid: Grid) -> Self:
        x, y = grid.origin
        return cls(grid.width, grid.height, x, *((y + grid.height - 1, -1) if grid.y_up else (y, 1)))

    @property
    def whole(self) -> Window:
        return Window(range(self.width), range(self.height))

    def cell(self, column: int, row: int) -> Cell:
        return self.left_x + column, self.top_y + row * self.down

    def place(self, cell: Cell) -> tuple[int, int]:
        """The cell's column and row."""
        return cell[0] - self.left_x, (cell[1] - self.top_y) * self.down

    def offset(self, cell: Cell) -> int:
        """The cell's index in a *plane*: a byte for each cell, row by row."""
        return (cell[1] - self.top_y) * self.down * self.width + cell[0] - self.left_x

    def cells(self, window: Window) -> Iterator[Cell]:
        return (self.cell(column, row) for row in window.rows for column in window.columns)

    def sample(self, window: Window, ask: Callable[[Cell], Value]) -> list[list[Value]]:
        """Asks about the window's cells, at its stride."""
        columns, rows = (cells[:: window.stride] for cells in window)
        return [[ask(self.cell(column, row)) for column in columns] for row in rows]

    def crop(self, plane: bytes | bytearray, window: Window) -> bytes:
        columns, rows = window
        if len(columns) == self.width:
            return bytes(plane[rows.start * self.width : rows.stop * self.width])
        starts = range(rows.start * self.width, rows.stop * self.width, self.width)
        return b"".join([plane[start + columns.start : start + columns.stop] for start in starts])


class View(NamedTuple):
    """A layout, placed on a canvas and scaled. All is in pixels."""

    layout: Layout
    left: float
    top: float
    cell_width: float
    cell_height: float

    @property
    def cell_size(self) -> float:
        return min(self.cell_width, self.cell_height)

    def corner(self, column: int, row: int) -> tuple[int, int]:
        """The top left pixel of a cell."""
        return round(self.left + column * self.cell_width), round(self.top + row * self.cell_height)

    def center(self, cell: Cell, size: int = 1) -> Point:
        """The middle of the `size` by `size` footprint whose lowest cell is `cell`."""
        column, row = self.layout.place(cell)
        return (
            self.left + (column + size / 2) * self.cell_width,
            self.top + (row + 0.5 + (size - 1) / 2 * self.layout.down) * self.cell_height,
        )

    def cell_at(self, pixel: Point) -> Cell:
        """The cell under the middle of a pixel. It may be off the grid."""
        across, down = pixel[0] + 0.5 - self.left, pixel[1] + 0.5 - self.top
        return self.layout.cell(math.floor(across / self.cell_width), math.floor(down / self.cell_height))

    def window(self, width: int, height: int) -> Window:
        """The cells that show on a canvas of this size."""
        return Window(
            _showing(self.left, self.cell_width, self.layout.width, width),
            _showing(self.top, self.cell_height, self.layout.height, height),
        )


def _showing(edge: float, cell_size: float, count: int, pixels: int) -> range:
    first, last = (min(max(pixel / cell_size, 0), count) for pixel in (-edge, pixels - edge))
    return range(math.floor(first), math.ceil(last))
