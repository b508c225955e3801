"""How much planning may be done in each sixtieth of a second of the game's own clock.

Work is counted in cells of a flood, and is worked out from results alone. A measured time, or `path.expanded`, would
make the game depend on the machine, or on what its pathfinder had been asked before.
"""

import math
from dataclasses import dataclass
from typing import Final

from gridstar._core import kernels
from gridstar.model.path import Path, cost_from
from gridstar.queries.pathfinder import Pathfinder

PERIODS: Final = 60
"""In a second."""

WORK_PER_PERIOD: Final = 60_000
CALL: Final = 400
"""The Python round one query takes about as long as flooding this many cells."""


@dataclass(slots=True)
class Allowance:
    """A job may start while any is left. What it overspends is owed by the next periods; what is unspent is lost."""

    period: int = 0
    spent: int = 0

    def is_left(self, period: int, share: float = 1) -> bool:
        """`period` counts from the start of the game, and never goes back. Each gets this share of the usual work."""
        if period > self.period:
            self.spent = max(self.spent - int(share * WORK_PER_PERIOD) * (period - self.period), 0)
            self.period = period
        return self.spent < share * WORK_PER_PERIOD

    def has_most_left(self, share: float = 1) -> bool:
        """In the period that `is_left` was last asked about."""
        return 2 * self.spent < share * WORK_PER_PERIOD

    def skip(self, period: int, last: int) -> None:
        """Leaves nothing for this period, nor for any up to the last."""
        self.is_left(period)
        self.spent = max(self.spent, (last - period + 1) * WORK_PER_PERIOD)

    def spend(self, work: int) -> None:
        self.spent += work


def work_of_path(finder: Pathfinder, path: Path) -> int:
    """About what the search took. It fans out as far as the path costs more than a straight line could."""
    if len(path) < 2:
        return CALL
    steps, least = len(path) - 1, finder.distance(path[0], path[-1]) * least_cost(finder)
    if finder.moves == 8:
        dx, dy = finder._tables.nodes.frame.vector(path[0], path[-1])
        least += (finder.diagonal_cost - 1) * min(abs(dx), abs(dy)) * least_cost(finder)
    excess = max(1 - least / cost_from(path, 0), 0) if path.cost else 1
    cells = math.ceil(steps * (2 + 1.5 * steps * excess)) * (1 if path.found else 2)  # `closest` aims less well
    return CALL + min(cells, finder.grid.width * finder.grid.height)


def least_cost(finder: Pathfinder) -> float:
    """No step costs less than this, links aside."""
    return finder._tables.lend(_cheapest)


def _cheapest(search: kernels.Searcher) -> float:
    return search.graph.cost_range.cheapest()
