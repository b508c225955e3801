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
from dataclasses import dataclass, field
from typing import Final

from gridstar._core import kernels
from gridstar.agents.ground.edit_watch import Edit, EditWatch
from gridstar.agents.orders.guides import Guide, Way
from gridstar.model.numbers import Cell
from gridstar.model.path import Path, cost_from, remainder
from gridstar.realtime.shared_fields import Goal

LEG: Final = 7
"""The steps to a new waypoint. It moves on when fewer than half of them are left."""

SLACK: Final = 3
"""The steps that an agent may be pushed back before it needs a new path."""


@dataclass(slots=True, eq=False)
class Route(Guide):
    path: Path
    start: Cell
    goal: Goal  # where it really leads
    waypoint: int = 0  # an index of the path
    leg_cost: float | None = None  # the reach of the field that leads to the waypoint, once one has been asked for
    cursor: kernels.PathCursor = field(init=False)  # at the agent's cell, or one that is about as far from the goal

    def __post_init__(self) -> None:
        self.cursor = kernels.PathCursor(self.path, 0)

    def locate(self, cell: Cell) -> bool:
        cursor = self.cursor
        if cursor.seek(cell) >= 0:
            if self.leg_cost is not None and self._is_near_waypoint():
                self.leg_cost = None
            return True
        if (cost := self.cost(cell)) == math.inf:
            return not self.path and cell == self.start
        while cursor.index < self.waypoint and cost_from(self.path, cursor.index + 1) >= cost:
            cursor.advance()
        if self._is_near_waypoint():
            self._lay_leg(cost)
        return self.cost(cell) < math.inf

    def cost(self, cell: Cell) -> float:
        if self.cursor.last < 0:
            return math.inf
        return self.ground.surroundings.cost(self._leg(), cell) + cost_from(self.path, self.waypoint)

    def onward(self, cell: Cell) -> Cell | None:
        return self.cursor.after(cell) or (next(iter(self.lane(cell, 1)), cell) if self.path else None)

    def nearer(self, cell: Cell) -> list[Way]:
        return self.ground.surroundings.nearer(self._leg(), cell)  # type: ignore[no-any-return]

    def lane(self, cell: Cell, count: int) -> list[Cell]:
        cursor = self.cursor
        if cursor.last < 0 or cursor.after(cell):
            return cursor.cells_after(cursor.index, count)
        cells = self.ground.surroundings.lane(self._leg(), cell, count)
        return cells + cursor.cells_after(self.waypoint, count - len(cells))

    def end(self) -> Goal:
        return self.goal

    def after_edits(self, watch: EditWatch) -> Guide:
        self.is_stale, self.revision = self.is_stale or self._is_spoilt_by(watch), watch.revision
        return self

    def path_from(self, cell: Cell) -> Path | None:
        return remainder(self.path, index) if (index := self.cursor.find(cell)) >= 0 else None

    def _is_near_waypoint(self) -> bool:
        return self.waypoint - self.cursor.index <= LEG // 2 and self.waypoint < self.cursor.last

    def _leg(self) -> kernels.Field:
        reach = self._lay_leg(cost_from(self.path, self.cursor.index)) if self.leg_cost is None else self.leg_cost
        goal = self.goal if self.waypoint == self.cursor.last else self.cursor.cell(self.waypoint)
        return self.ground.field_to(goal, reach)

    def _lay_leg(self, cost: float) -> float:
        """For an agent that is this far from the goal."""
        index, self.waypoint = self.cursor.index, min(self.cursor.index + LEG, self.cursor.last)
        rest, steps = cost_from(self.path, self.waypoint), self.waypoint - index
        step = (cost_from(self.path, index) - rest) / steps if steps else self.ground.entry_cost(self.path[-1])
        self.leg_cost = cost - rest + SLACK * step
        return self.leg_cost

    def _is_spoilt_by(self, watch: EditWatch) -> bool:
        edits, rects = watch.affected_since(self.revision, max(self.ground.footprint) + 1)
        if not self.ground.is_plain or self.cursor.last < 0 or self.cursor.passes_through(rects):
            return True
        # With `within`, a wall that is well off the path may still hide the goal from its end.
        return any(self._might_cut_through(edit) for edit in edits if edit.may_have_opened or self.goal.within)

    def _might_cut_through(self, edit: Edit) -> bool:
        """False if even a straight way through the edit, over the cheapest tiles, would cost more than the path."""
        finder, path, index = self.ground.finder, self.path, self.cursor.index
        if not self.found or self.ground.links:
            return True
        (left, top), (right, bottom) = edit.low, edit.high
        middle = (left + right) // 2, (top + bottom) // 2
        steps = finder.distance(path[index], middle) + finder.distance(middle, path[-1])
        spare = right - left + bottom - top + 2 * (2 * (self.goal.within or 0) + max(self.ground.footprint) + 2)
        return (steps - spare) * self.ground.least_cost() < cost_from(path, index)
