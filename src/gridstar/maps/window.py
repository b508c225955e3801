"""A rectangle of cells."""

from collections.abc import Sequence
from typing import NamedTuple

from gridstar.model.numbers import Cell


class Window(NamedTuple):
    columns: range
    rows: range

    def holds(self, cell: Cell) -> bool:
        return cell[0] in self.columns and cell[1] in self.rows

    def corners(self) -> list[Cell]:
        """Two by two cells at each corner, so that both shifted and unshifted lines are among them."""
        columns, rows = ((*side[:2], *side[-2:]) for side in self)
        return [(x, y) for x in columns for y in rows]

    def moved(self, dx: int, dy: int) -> "Window":
        columns, rows = self
        return Window(range(columns.start + dx, columns.stop + dx), range(rows.start + dy, rows.stop + dy))


def hull(windows: Sequence[Window]) -> Window:
    sides = zip(*windows, strict=True)
    return Window(*(range(min(each.start for each in side), max(each.stop for each in side)) for side in sides))


def overlap(a: range, b: range) -> range:
    return range(max(a.start, b.start), min(a.stop, b.stop))
