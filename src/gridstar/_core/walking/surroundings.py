"""What lies one step from a cell: the moves, and the ways back onto a path.

Invariant: each answer comes from the current tables and the arguments alone, so there is nothing to mend after an edit.
"""

from gridstar._core.geometry.numbering import Numbering
from gridstar._core.intrinsics import INF
from gridstar._core.search.moves import moves_from
from gridstar._core.search.path_data import PathData
from gridstar._core.search.pool import Pool
from gridstar._core.search.query import Query
from gridstar._core.search.search import Search

LOOK_BEHIND = 3  # an agent looks this many cells along its path, each way, for where to rejoin it
LOOK_AHEAD = 6


class Surroundings:
    def __init__(self, pool: Pool, numbering: Numbering) -> None:
        self.pool, self.numbering = pool, numbering

    def moves(self, cell: tuple[int, int]) -> dict[tuple[int, int], float]:
        """The cost of each legal step or link."""
        return self.pool.ask(_moves_by_cell, (self.numbering, self.numbering.node(cell)))  # type: ignore[no-any-return]

    def rejoin(self, path: PathData, first: int, index: int, cell: tuple[int, int]) -> int:
        """The index of this cell in the path, or else of the best to step to, or -1. It looks near `index`."""
        stretch = Stretch(self.numbering, path, first, index)
        self.pool.ask(_cost_to_go, (stretch, self.numbering.node(cell)))
        return stretch.joined_at

    def gains(
        self, path: PathData, first: int, index: int, cell: tuple[int, int], moves: dict[tuple[int, int], float]
    ) -> dict[tuple[int, int], float]:
        """How much nearer to the path's end each move leads. A loss counts as at most the move's cost."""
        stretch = Stretch(self.numbering, path, first, index)
        return self.pool.ask(_gains_along, (stretch, self.numbering, cell, moves))  # type: ignore[no-any-return]


class Stretch:
    """The part of a path near an agent."""

    def __init__(self, numbering: Numbering, path: PathData, first: int, index: int) -> None:
        self.totals, self.joined_at = path._costs, -1
        self.indices: dict[int, int] = {}
        for each in range(max(index - LOOK_BEHIND, first, 0), min(index + LOOK_AHEAD + 1, len(path._costs))):
            self.indices[numbering.node((path._xy[2 * each], path._xy[2 * each + 1]))] = each

    def cost_to_go(self, search: Search, node: int) -> float:
        """By the path, after at most one step onto it. Where that joins it is left in `joined_at`."""
        if node in self.indices:
            self.joined_at = self.indices[node]
            return self._rest_from(self.joined_at)
        least = INF
        for ahead, cost in moves_from(search, node).items():
            if ahead in self.indices and cost + self._rest_from(self.indices[ahead]) < least:
                self.joined_at = self.indices[ahead]
                least = cost + self._rest_from(self.joined_at)
        return least

    def _rest_from(self, index: int) -> float:
        return self.totals[len(self.totals) - 1] - self.totals[index]  # type: ignore[no-any-return]


def _moves_by_cell(query: Query, numbering: Numbering, node: int) -> dict[tuple[int, int], float]:
    moves = {}
    for ahead, cost in moves_from(query.search, node).items():
        moves[numbering.cell(ahead)] = cost
    return moves


def _cost_to_go(query: Query, stretch: Stretch, node: int) -> float:
    return stretch.cost_to_go(query.search, node)


def _gains_along(
    query: Query, stretch: Stretch, numbering: Numbering, cell: tuple[int, int], moves: dict[tuple[int, int], float]
) -> dict[tuple[int, int], float]:
    here, gains = stretch.cost_to_go(query.search, numbering.node(cell)), {}
    for ahead, cost in moves.items():
        there = stretch.cost_to_go(query.search, numbering.node(ahead))
        gains[ahead] = max(here - there, -cost) if here < INF else -cost
    return gains
