"""Translates between users' cells and the core's nodes."""

from collections.abc import Iterable

from gridstar._core import kernels
from gridstar.model.errors import CellError
from gridstar.model.frame import Frame
from gridstar.model.numbers import Pair, checked_collection
from gridstar.queries.rules import Rules

NO_CELLS: Iterable[Pair] = ()
NOWHERE = 0
"""A node of the border. The core takes and gives it for "no node"."""


class Nodes:
    def __init__(self, frame: Frame, rules: Rules) -> None:
        self.frame = frame
        self.lattice = kernels.Lattice(frame.width, frame.height, rules.moves == 8, rules.diagonal_cost)
        numbering = kernels.Numbering(self.lattice, frame.origin, frame.checked_cell)
        self.node = numbering.node
        self.cell = numbering.cell

    def each(self, cells: Iterable[Pair], name: str) -> list[int]:
        if cells is NO_CELLS:
            return []
        cells = checked_collection(cells, name)
        try:
            return list(map(self.node, cells))
        except CellError as error:
            raise CellError(f"in {name}, {error}") from None

    def covering(self, node: int, size: int) -> kernels.Box:
        """The nodes where a footprint of this size covers the cell."""
        y, x = divmod(node - self.lattice.stride - 1, self.lattice.stride)
        return kernels.Box(self.lattice, x - size + 1, y - size + 1, x, y)
