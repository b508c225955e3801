"""What lies round a cell, for agents, who ask on every step.

Invariant: each answer comes from the current tables and the arguments alone, so there is nothing to mend after an edit.
"""

from typing import Any

from gridstar._core.fields.field import Field
from gridstar._core.geometry.numbering import Numbering
from gridstar._core.geometry.ways import EVERY_WAY
from gridstar._core.search.pool import Pool
from gridstar._core.search.query import Query

NEARER = 1 - 1e-9  # costs that are closer than this differ only by rounding


class Surroundings:
    def __init__(self, pool: Pool, numbering: Numbering) -> None:
        self.pool, self.numbering = pool, numbering

    def moves(self, cell: tuple[int, int]) -> Any:
        """The cost of each legal step or link."""
        return self.pool.ask(_list_moves, (self.numbering, self.numbering.node(cell)))

    def cost(self, field: Field, cell: tuple[int, int]) -> float:
        return field.distances.at(self.numbering.node(cell))

    def lane(self, field: Field, cell: tuple[int, int], count: int) -> list[tuple[int, int]]:
        """The next few cells that a field leads to."""
        cells: list[tuple[int, int]] = []
        node = self.numbering.node(cell)
        ahead = field.next(node)
        while ahead and ahead != node and len(cells) < count:
            cells.append(self.numbering.cell(ahead))
            node, ahead = ahead, field.next(ahead)
        return cells

    def path(self, field: Field, cell: tuple[int, int], status: object) -> Any:
        """The whole way, as a `Path`. The field must lead somewhere from the cell."""
        return self.pool.ask(_copy_path, (field, self.numbering.node(cell), status))

    def nearer(self, field: Field, cell: tuple[int, int]) -> Any:
        """Each move that lowers the cost in a field: the whole cost by way of it, its end, and its own cost. Sorted."""
        return self.pool.ask(_list_nearer, (self.numbering, field, self.numbering.node(cell)))

    def field_to(self, cell: tuple[int, int], limit: float) -> Any:
        return self.pool.ask(_flood_from, (self.numbering.node(cell), limit))


def _list_moves(query: Query, numbering: Numbering, node: int) -> dict[tuple[int, int], float]:
    query.search.moves.read(node, EVERY_WAY)
    return query.search.moves.by_cell(numbering)


def _copy_path(query: Query, field: Field, node: int, status: object) -> Any:
    return query.writer.write(field.lay_path(query.search, node), 0.0, status)


def _list_nearer(query: Query, numbering: Numbering, field: Field, node: int) -> list[Any]:
    moves, limit, ways = query.search.moves, field.distances.at(node) * NEARER, []
    moves.read(node, EVERY_WAY)
    for index in range(moves.count):
        rest = field.distances.at(moves.ends[index])
        if rest < limit:
            ways.append((moves.costs[index] + rest, numbering.cell(moves.ends[index]), moves.costs[index]))
    ways.sort()
    return ways


def _flood_from(query: Query, node: int, limit: float) -> Field:
    query.search.marks.end_near(node, -1, False, 0.0)
    return Field(query.search, limit)
