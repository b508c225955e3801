"""The flow fields of all who have the same pathfinder, kind of order and errand.

One member searches, and the next one floods a field that leads where that search did. The rest copy paths from it.

Invariant: a field is read only while the map is as it was when the allowance paid for it. After an edit each member
still has its copy to walk by, so no frame has to mend all fields at once.
"""

from dataclasses import dataclass, field
from typing import Any, Final, NamedTuple

from gridstar.agents.ground.ground import Ground
from gridstar.agents.orders.guides import Downhill, Guide
from gridstar.agents.orders.route import Route
from gridstar.model.numbers import Cell
from gridstar.model.path import Status
from gridstar.realtime.allowance import CALL, Allowance
from gridstar.realtime.shared_fields import CostField, Goal

MOST_FIELDS: Final = 8


class Shared(NamedTuple):
    flood: CostField
    scout: Cell | None  # if it leads only as near as it can, where the one stood who searched
    work: int = 0  # of its first flood


@dataclass(slots=True, eq=False)
class Pack:
    ground: Ground
    key: object = None
    members: set[Any] = field(default_factory=set)
    reach: float = 0  # of the latest field
    aim: Cell | None = None
    revision: int = -1
    fields: tuple[Shared, ...] = ()  # newest first. With no route each room has its own, and a flight has sizes.
    unpaid: Shared | None = None  # the next field
    is_outgrown: bool = False  # a member has been found beyond its fields since the latest search

    def guide_from(self, cell: Cell, aim: Cell, allowance: Allowance, *, is_moving: bool) -> Guide | None:
        """From a field that is paid for, if one serves. Copying a whole path is worth it only if the aim stays put."""
        ground = self.ground
        if aim != self.aim or self.revision != ground.log.revision:
            self._start_afresh(aim)
        for flood, scout, _ in self.fields:
            guide = Downhill(ground, aim, self.revision, scout is None, flood)
            # A unit can get no nearer than one that could walk to where it stands.
            if guide.locate(cell) and (scout is None or ground.finder.connected(scout, cell)):
                if is_moving:
                    return guide
                path = ground.surroundings.path(flood.table(), cell, Status.UNREACHABLE if scout else Status.FOUND)
                allowance.spend(CALL + 3 * len(path))
                return Route(ground, aim, self.revision, guide.found, path, cell, flood.goal)
        self.is_outgrown |= bool(self.fields)
        return None

    def propose(self, route: Route) -> None:
        """A field that leads where the route does, from somewhat further. It shrinks slowly as the pack closes in."""
        self.reach = max(1.3 * route.path.cost + 16 * self.ground.entry_cost(route.start), 0.97 * self.reach)
        flood = CostField(self.ground.finder, route.goal, self.reach)
        self.unpaid, self.is_outgrown = Shared(flood, None if route.found else route.start), False

    def flood_next(self) -> int:
        """Returns the work to pay. Mending is often less than the first flood, but that depends on the last load."""
        assert self.unpaid is not None
        paid, self.unpaid = self.unpaid._replace(work=self.unpaid.work or self.unpaid.flood.work()), None
        self.fields = paid, *(each for each in self.fields[: MOST_FIELDS - 1] if each.scout or paid.scout)
        return paid.work

    def field_around(self, aim: Cell, threat: Goal, horizon: float, allowance: Allowance) -> CostField:
        if aim != self.aim or self.revision != self.ground.log.revision:
            self._start_afresh(aim)
        for flood, _, _ in self.fields:
            if flood.max_cost == horizon:
                return flood
        flood = CostField(self.ground.finder, threat, horizon)
        allowance.spend(3 * flood.work())  # the ways to flee take a second flood, which is slower
        self.fields = Shared(flood, aim), *self.fields[: MOST_FIELDS - 1]
        return flood

    def _start_afresh(self, aim: Cell) -> None:
        """After an edit, a field that still leads to the aim can be mended. One that is too small is let go."""
        may_keep = aim == self.aim and not self.is_outgrown
        kept = (each for each in (self.unpaid, *self.fields) if may_keep and each and each.scout is None)
        self.unpaid, self.fields, self.aim, self.revision = next(kept, None), (), aim, self.ground.log.revision
