"""Turns cells into nodes and back. Every query starts here, so the usual case must cost next to nothing.

Invariant: whatever is not plainly a cell on the grid goes to `checked`, so no bad node gets into the core.
"""

from collections.abc import Callable, Iterable
from typing import Any

from gridstar._core.geometry.box import Box
from gridstar._core.geometry.lattice import NOWHERE, Lattice
from gridstar._core.geometry.shared_cells import shared_cell
from gridstar._core.intrinsics import narrowed


class Numbering:
    def __init__(self, lattice: Lattice, origin: tuple[int, int], checked: Callable[[Any], tuple[int, int]]) -> None:
        """`checked` makes a plain cell on the grid of what it is given, or raises."""
        self.lattice = lattice
        self.left, self.top = origin
        self.right = self.left + (lattice.height if lattice.transposed else lattice.width) - 1
        self.bottom = self.top + (lattice.width if lattice.transposed else lattice.height) - 1
        self.checked = checked

    def node(self, cell: Any) -> int:
        if type(cell) is tuple and len(cell) == 2 and type(cell[0]) is int and type(cell[1]) is int:
            try:
                node = self.node_at(cell[0], cell[1])
            except OverflowError:  # compiled, the numbers must fit in 64 bits
                node = NOWHERE
            if node:
                return node
        x, y = self.checked(cell)
        return self.node_at(x, y)

    def nodes(self, cells: Iterable[Any]) -> list[int]:
        nodes = []
        for cell in cells:
            nodes.append(self.node(cell))
        return nodes

    def nodes_of_pairs(self, xy: "memoryview[int]") -> list[int]:
        """For x and y in turn."""
        nodes = []
        for index in range(0, len(xy), 2):
            nodes.append(self.node_at(xy[index], xy[index + 1]) or self.node((xy[index], xy[index + 1])))
        return nodes

    def node_at(self, x: int, y: int) -> int:
        if not (self.left <= x <= self.right and self.top <= y <= self.bottom):
            return NOWHERE
        across, down = narrowed(x - self.left), narrowed(y - self.top)
        return self.lattice.node(down, across) if self.lattice.transposed else self.lattice.node(across, down)

    def cell(self, node: int) -> tuple[int, int]:
        x, y = self.lattice.x_of(node), self.lattice.y_of(node)
        if self.lattice.transposed:
            return shared_cell(self.left + y, self.top + x)
        return shared_cell(self.left + x, self.top + y)

    def box(self, left: int, top: int, right: int, bottom: int) -> Box:
        """For a rectangle that is counted from the grid's origin."""
        if self.lattice.transposed:
            return Box(self.lattice, top, left, bottom, right)
        return Box(self.lattice, left, top, right, bottom)
