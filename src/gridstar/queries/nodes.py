"""Translates between users' cells and the core's nodes."""

from collections.abc import Iterable

from gridstar._core import kernels
from gridstar.model.frame import Frame
from gridstar.model.numbers import Cell, Pair, each_cell
from gridstar.queries.rules import Rules

NO_CELLS: Iterable[Pair] = ()
NOWHERE = 0
"""A node of the border. The core takes and gives it for "no node"."""


class Nodes:
    def __init__(self, frame: Frame, rules: Rules) -> None:
        self.frame = frame
        self.lattice = kernels.Lattice(frame.width, frame.height, rules.moves == 8, rules.diagonal_cost)
        self._left, self._top = frame.origin
        self._right, self._bottom = self._left + frame.width, self._top + frame.height
        self._stride = self.lattice.stride
        self._node_of_zero = (1 - self._top) * self._stride + 1 - self._left

    def node(self, cell: Pair) -> int:
        """Checks the cell."""
        if type(cell) is tuple and len(cell) == 2:  # the usual case, without a further call
            x, y = cell
            if type(x) is int is type(y) and self._left <= x < self._right and self._top <= y < self._bottom:
                return self._node_of_zero + y * self._stride + x
        return self.node(self.frame.checked_cell(cell))

    def each(self, cells: Iterable[Pair] | None, name: str) -> list[int]:
        if cells is NO_CELLS or cells is None:
            return []
        return [self.node(cell) for cell in each_cell(cells, name)]

    def cell(self, node: int) -> Cell:
        y, x = divmod(node, self._stride)
        return x - 1 + self._left, y - 1 + self._top

    def position(self, node: int) -> Cell:
        """Counted from the grid's origin."""
        y, x = divmod(node, self._stride)
        return x - 1, y - 1

    def covering(self, node: int, size: int) -> kernels.Box:
        """The nodes where a footprint of this size covers the cell."""
        x, y = self.position(node)
        return kernels.Box(self.lattice, x - size + 1, y - size + 1, x, y)

    def cells_in(self, box: kernels.Box) -> list[Cell]:
        columns = range(self._left + box.left, self._left + box.right + 1)
        return [(x, y) for y in range(self._top + box.top, self._top + box.bottom + 1) for x in columns]
