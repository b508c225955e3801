"""One agent's own path, and the way back onto it.

A field for each agent would take too much memory, and a bare path says nothing of the cells beside it. So when those
are asked about, a small field is flooded back from a waypoint some steps ahead:

    . . . . . . .
    . . . . . . . .
    A - - - - - W - - - - - - - - - goal
    . . . . . . . .
    . . . . . . .

Invariant: the waypoint only moves on, so no cell's cost ever rises while the map stays as it is.
"""

import math
from dataclasses import dataclass
from typing import Final

from gridstar._core import kernels
from gridstar.agents.ground.edit_watch import Edit, EditWatch
from gridstar.agents.ground.ground import Ground
from gridstar.agents.orders.guides import Guide, Way, walk
from gridstar.model.numbers import Cell
from gridstar.model.path import Path, cost_from, remainder
from gridstar.realtime.shared_fields import CostField, Goal

LEG: Final = 7
"""The steps to a new waypoint. It moves on when fewer than half of them are left."""

SLACK: Final = 3
"""The steps that an agent may be pushed back before it needs a new path."""

REJOIN: Final = 24
"""How far along the path an agent is looked for."""


class _Leg(CostField):
    """A field to one cell. It is so small that the ground keeps only the latest, and floods the others again."""

    def __init__(self, ground: Ground, goal: Goal, max_cost: float) -> None:
        super().__init__(ground.finder, goal, max_cost)
        self._ground = ground

    def table(self) -> kernels.Field:
        return self._ground.field_to(self.goal.cells[0], self.max_cost)


@dataclass(slots=True, eq=False)
class Route(Guide):
    path: Path
    start: Cell
    goal: Goal
    index: int = 0  # of the agent's cell in the path, or of one that is about as far from the goal
    waypoint: int = 0
    leg: CostField | None = None  # it leads to the waypoint
    _rest: float = 0.0  # the path's cost from the waypoint on

    def locate(self, cell: Cell) -> bool:
        if (index := kernels.index_in(self.path, self.index, REJOIN, cell)) >= 0:
            self.index = index
            if self.leg and self.waypoint - index <= LEG // 2 and self.waypoint < len(self.path) - 1:
                self.leg = None
            return True
        if not self.path:
            return cell == self.start
        if (cost := self.cost(cell)) == math.inf:
            return False
        while self.index < self.waypoint and cost_from(self.path, self.index + 1) >= cost:
            self.index += 1
        if self.waypoint - self.index <= LEG // 2 and self.waypoint < len(self.path) - 1:
            self._lay_leg(cost)
        return self.cost(cell) < math.inf

    def cost(self, cell: Cell) -> float:
        return self._leg().cost(cell) + self._rest if self.path else math.inf

    def onward(self, cell: Cell) -> Cell | None:
        ahead: Cell | None = kernels.cell_after(self.path, self.index, cell)
        return ahead or (self._leg().next(cell) if self.path else None)

    def nearer(self, cell: Cell) -> list[Way]:
        return self.ground.surroundings.nearer(self._leg().table().distances, cell)  # type: ignore[no-any-return]

    def lane(self, cell: Cell, count: int) -> list[Cell]:
        if not self.path or self.path[self.index] == cell:
            return kernels.cells_after(self.path, self.index, count)
        return [*walk(cell, self._leg().next), *kernels.cells_after(self.path, self.waypoint, count)][:count]

    def end(self) -> Goal:
        return self.goal if self.found else Goal((self.path[-1],))

    def is_current(self, watch: EditWatch) -> bool:
        if self.revision != watch.revision:
            self.is_stale = self.is_stale or self._is_spoilt_by(watch)
            self.revision = watch.revision
        return not self.is_stale

    def path_from(self, cell: Cell) -> Path | None:
        index = kernels.index_in(self.path, self.index, REJOIN, cell)
        is_sure = index >= 0 and self.revision == self.ground.log.revision and not self.is_stale
        return remainder(self.path, index) if is_sure else None

    def set_leg(self, waypoint: int, max_cost: float) -> CostField:
        goal = self.end() if waypoint == len(self.path) - 1 else Goal((self.path[waypoint],))
        self.waypoint, self._rest = waypoint, cost_from(self.path, waypoint)
        self.leg = (
            CostField(self.ground.finder, goal, max_cost) if goal is self.goal else _Leg(self.ground, goal, max_cost)
        )
        return self.leg

    def _leg(self) -> CostField:
        return self.leg or self._lay_leg(cost_from(self.path, self.index))

    def _lay_leg(self, cost: float) -> CostField:
        """For an agent that is this far from the goal."""
        waypoint = min(self.index + LEG, len(self.path) - 1)
        rest, steps = cost_from(self.path, waypoint), waypoint - self.index
        step = (cost_from(self.path, self.index) - rest) / steps if steps else self.ground.entry_cost(self.path[-1])
        return self.set_leg(waypoint, cost - rest + SLACK * step)

    def _is_spoilt_by(self, watch: EditWatch) -> bool:
        edits, rects = watch.affected_since(self.revision, max(self.ground.footprint) + 1)
        if not (self.ground.is_plain and self.path) or kernels.passes_through(self.path, self.index, rects):
            return True
        # With `within`, a wall that is well off the path may still hide the goal from its end.
        return any(self._might_cut_through(edit) for edit in edits if edit.may_have_opened or self.goal.within)

    def _might_cut_through(self, edit: Edit) -> bool:
        """False if even a straight way through the edit, over the cheapest tiles, would cost more than the path."""
        finder, path = self.ground.finder, self.path
        if not self.found or self.ground.links:
            return True
        (left, top), (right, bottom) = edit.low, edit.high
        middle = (left + right) // 2, (top + bottom) // 2
        steps = finder.distance(path[self.index], middle) + finder.distance(middle, path[-1])
        spare = right - left + bottom - top + 2 * (2 * (self.goal.within or 0) + max(self.ground.footprint) + 2)
        return (steps - spare) * self.ground.least_cost() < cost_from(path, self.index)
