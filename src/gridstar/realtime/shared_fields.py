"""Flow fields, one for all who have the same pathfinder and goal.

They are only a cache: each answer depends on the map and the field's key, never on what was asked before. So a save
holds the key alone.
"""

import math
from functools import cached_property
from typing import NamedTuple
from weakref import WeakValueDictionary

from gridstar._core import kernels
from gridstar.model.numbers import Cell
from gridstar.queries.field import FlowField
from gridstar.queries.pathfinder import Pathfinder
from gridstar.realtime.allowance import CALL


class Goal(NamedTuple):
    """Any of these cells. `within` and `sight` are those of `find_path`."""

    cells: tuple[Cell, ...]
    within: int | None = None
    sight: bool = True


class CostField:
    """A flow field for one thread, which is flooded when it is first read, and is quick to read cell by cell."""

    def __init__(self, finder: Pathfinder, goal: Goal, max_cost: float = math.inf) -> None:
        self.finder, self.goal, self.max_cost = finder, goal, max_cost
        self._revision = -1

    @cached_property
    def flow(self) -> FlowField:
        cells, within, sight = self.goal
        return self.finder.flow_field(cells, within=within, sight=sight, max_cost=self.max_cost)

    def table(self) -> kernels.Field:
        """The core's own field, mended after any edits. It holds until the next one."""
        tables = self.finder._tables
        if self._revision != tables.log.revision:
            with tables.lock:
                self._table, self._revision = self.flow._current(), tables.log.revision
        return self._table

    def cost(self, cell: Cell) -> float:
        return self.table().distances.at(self.finder._tables.nodes.node(cell))

    def work(self) -> int:
        """What its flood took, as an `Allowance` counts. After an edit that depends on when it was flooded."""
        return CALL + self.table().distances.count


class SharedFields:
    """A field lasts for as long as someone holds on to it."""

    def __init__(self) -> None:
        self._fields: WeakValueDictionary[tuple[Pathfinder, Goal, float], CostField] = WeakValueDictionary()

    def get(self, finder: Pathfinder, goal: Goal, max_cost: float = math.inf) -> CostField:
        return self._fields.setdefault((finder, goal, max_cost), CostField(finder, goal, max_cost))
