"""What lies one step from a cell: the moves, and where they lead along a path. It serves one thread.

Invariant: each answer comes from the current tables and the arguments alone, so there is nothing to mend after an edit.
"""

from typing import Any

from gridstar._core.geometry.numbering import Numbering
from gridstar._core.geometry.ways import EVERY_WAY, fan_of
from gridstar._core.intrinsics import INF
from gridstar._core.search.path_data import PathData
from gridstar._core.search.pool import Pool
from gridstar._core.search.query import Query
from gridstar._core.walking.stretch import Stretch


class Surroundings:
    def __init__(self, pool: Pool, numbering: Numbering) -> None:
        self.pool, self.numbering = pool, numbering
        self.stretch = Stretch()

    def moves(self, cell: tuple[int, int]) -> Any:
        """The cost of each legal step or link."""
        return self.pool.ask(_list_moves, (self.numbering, self.numbering.node(cell), EVERY_WAY))

    def moves_toward(self, cell: tuple[int, int], ahead: tuple[int, int]) -> Any:
        """Of the steps, only that to `ahead` and the one to either side of it."""
        node, lattice = self.numbering.node(cell), self.numbering.lattice
        ways = fan_of(lattice.way_between(node, self.numbering.node(ahead)), lattice.ways)
        return self.pool.ask(_list_moves, (self.numbering, node, ways))

    def rejoin(self, path: PathData, first: int, index: int, cell: tuple[int, int]) -> int:
        """The index of this cell in the path, or else of the best to step to, or -1. It looks near `index`."""
        self.stretch.read(self.numbering, path, first, index)
        return self.stretch.joined_at if self.pool.ask(_cost_to_go, (self, cell)) < INF else -1

    def gains(self, path: PathData, first: int, index: int, cell: tuple[int, int], moves: dict[Any, float]) -> Any:
        """How much nearer to the path's end each move leads. A loss counts as at most the move's cost."""
        self.stretch.read(self.numbering, path, first, index)
        return self.pool.ask(_list_gains, (self, cell, moves))


def _list_moves(query: Query, numbering: Numbering, node: int, ways: int) -> dict[tuple[int, int], float]:
    query.search.moves.read(node, ways)
    return query.search.moves.by_cell(numbering)


def _cost_to_go(query: Query, around: Surroundings, cell: tuple[int, int]) -> float:
    return around.stretch.cost_to_go(query.search.moves, around.numbering.node(cell))


def _list_gains(query: Query, around: Surroundings, cell: tuple[int, int], moves: dict[Any, float]) -> dict[Any, float]:
    here, gains = _cost_to_go(query, around, cell), {}
    for ahead, cost in moves.items():
        gains[ahead] = max(here - _cost_to_go(query, around, ahead), -cost) if here < INF else -cost
    return gains
