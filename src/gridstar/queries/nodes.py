"""Translates between users' cells and the core's nodes."""

import math
from collections.abc import Iterable
from functools import cached_property
from typing import Any

from gridstar._core import kernels
from gridstar.model.errors import CellError
from gridstar.model.frame import Frame
from gridstar.model.numbers import Cell, Pair, checked_collection

NO_CELLS: Iterable[Pair] = ()
NOWHERE = 0
"""A node of the border. The core takes and gives it for "no node"."""


class Nodes:
    def __init__(self, frame: Frame, moves: int, diagonal_cost: float) -> None:
        self.frame = frame
        width, height = frame.along_lines((frame.width, frame.height))
        first_row_shifted = bool(frame.shift_of(frame.along_lines(frame.origin)[1]))
        self.lattice = kernels.Lattice(width, height, moves, diagonal_cost, first_row_shifted, frame.has_flat_tops)
        if frame.wrap:
            self.lattice.wrap(*frame.along_lines((frame.wraps_x, frame.wraps_y)))
        self.plane = kernels.Plane(self.lattice)
        self.numbering = kernels.Numbering(self.lattice, frame.origin, frame.checked_cell)
        self.node = self.numbering.node
        self.cell = self.numbering.cell

    def each(self, cells: Any, name: str) -> list[int]:
        if cells is NO_CELLS:
            return []
        try:
            if hasattr(cells, "dtype") and _is_array_of_cells(cells):
                return self.numbering.nodes_of_pairs(memoryview(cells.astype("=i8").tobytes()).cast("q"))
            return self.numbering.nodes(cells)
        except (CellError, TypeError) as error:
            checked_collection(cells, name)  # it has better advice, if the argument as a whole is wrong
            if isinstance(error, TypeError):
                raise
            raise CellError(f"in {name}, {error}") from None

    def in_order(self, nodes: Iterable[int]) -> Iterable[Cell]:
        """The cells of sorted nodes, by y and then x."""
        cells = map(self.cell, nodes)
        return sorted(cells, key=lambda cell: cell[::-1]) if self.lattice.transposed else cells

    def box(self, node: int) -> kernels.Box:
        (x, y), (left, top) = self.cell(node), self.frame.origin
        return self.numbering.box(x - left, y - top, x - left, y - top)

    @cached_property
    def angles(self) -> dict[int, float]:
        """The direction of each way that the unit can move: along the cells' axes, but on hexes in the world."""
        frame, ways = self.frame, [way for way in range(8) if self.lattice.ways >> way & 1]
        if frame.hex_side is None:
            return {way: way * math.pi / 4 for way in ways}
        breadth, length = frame.along_lines(frame.tile_size)
        right, down = breadth / 2, (length + frame.hex_side) / 2
        clockwise = [(breadth, 0), (right, down), (-right, down), (-breadth, 0), (-right, -down), (right, -down)]
        return {way: math.atan2(*frame.along_lines(vector)[::-1]) for way, vector in zip(ways, clockwise, strict=True)}


def _is_array_of_cells(cells: Any) -> bool:
    """Whether it is a NumPy array with two columns of whole numbers, which fit in 64 bits."""
    if getattr(cells.dtype, "kind", "") not in ("i", "u", "f") or cells.shape[1:] != (2,) or not len(cells):
        return False
    return cells.dtype.kind == "i" or bool(float(abs(cells).max()) < 2**62 and (cells % 1 == 0).all())
