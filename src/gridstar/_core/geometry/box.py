"""A rectangle of cells.

Invariant: it lies on the grid, so each of its rows is one run of nodes.
"""

from collections.abc import Iterator

from gridstar._core.geometry.lattice import Lattice


class Box:
    """The cells of a rectangle, edges included, that lie on the grid. It may be empty."""

    def __init__(self, lattice: Lattice, left: int, top: int, right: int, bottom: int) -> None:
        self.lattice = lattice
        self.left = max(left, 0)
        self.top = max(top, 0)
        self.right = min(right, lattice.width - 1)
        self.bottom = min(bottom, lattice.height - 1)

    def covering(self, width: int, height: int) -> "Box":
        """The cells at which a footprint of this size covers some of the box."""
        return Box(self.lattice, self.left - width + 1, self.top - height + 1, self.right, self.bottom)

    def covered(self, width: int, height: int) -> "Box":
        """The cells under footprints of this size that stand in the box."""
        return Box(self.lattice, self.left, self.top, self.right + width - 1, self.bottom + height - 1)

    def grown(self, before: int, after: int) -> "Box":
        """With `before` more cells toward the lowest x and y, and `after` more toward the highest."""
        return Box(self.lattice, self.left - before, self.top - before, self.right + after, self.bottom + after)

    def around(self, before: int, after: int) -> list["Box"]:
        """As `grown`, with more boxes for what lies past a seam."""
        if not self.lattice.wraps:
            return [self.grown(before, after)]
        lattice, boxes = self.lattice, []
        for top, bottom in _pieces(self.top - before, self.bottom + after, lattice.height, lattice.wraps_y):
            for left, right in _pieces(self.left - before, self.right + after, lattice.width, lattice.wraps_x):
                boxes.append(Box(lattice, left, top, right, bottom))
        return boxes

    def cell_count(self) -> int:
        return max(self.right - self.left + 1, 0) * max(self.bottom - self.top + 1, 0)

    def nodes(self) -> Iterator[int]:
        for y in range(self.top, self.bottom + 1):
            yield from range(self.row_start(y), self.row_end(y))

    def rows(self) -> range:
        return range(self.top, self.bottom + 1)

    def row(self, y: int) -> range:
        """The nodes of one row."""
        return range(self.row_start(y), self.row_end(y))

    def row_start(self, y: int) -> int:
        return self.lattice.node(self.left, y)

    def row_end(self, y: int) -> int:
        return self.lattice.node(self.right + 1, y)


def _pieces(low: int, high: int, size: int, wraps: bool) -> list[tuple[int, int]]:
    """Spans that a box cuts to the grid."""
    if not wraps or (low >= 0 and high < size):
        return [(low, high)]
    if high - low >= size - 1:
        return [(0, size - 1)]
    shift = size if low < 0 else -size
    return [(low, high), (low + shift, high + shift)]
