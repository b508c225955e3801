"""The flow fields of all who have the same pathfinder, kind of order and errand."""

from dataclasses import dataclass, field
from typing import Final

from gridstar.agents.ground.ground import Ground
from gridstar.agents.orders.guides import Downhill
from gridstar.agents.orders.route import Route
from gridstar.model.numbers import Cell
from gridstar.realtime.allowance import Allowance
from gridstar.realtime.shared_fields import CostField, Goal

MOST_FIELDS: Final = 8


@dataclass(slots=True, eq=False)
class Pack:
    ground: Ground
    key: object = None
    count: int = 0
    reach: float = 0  # of the latest field
    toward: list[Downhill] = field(default_factory=list)  # with no route, each room has its own. Newest first.
    around: list[CostField] = field(default_factory=list)  # to flee by, of several sizes

    def guide_from(self, cell: Cell, aim: Cell) -> Downhill | None:
        """A field that is flooded already, if one serves."""
        ground = self.ground
        for guide in self.toward:
            is_current = guide.aim == aim and (guide.found or guide.revision == ground.log.revision)
            # A unit can get no nearer than one that could walk to where it stands.
            if is_current and guide.locate(cell) and (guide.found or ground.finder.connected(guide.scout, cell)):
                return guide
        return None

    def share(self, route: Route, allowance: Allowance) -> Downhill:
        """A field that leads where the route does, from twice as far. It shrinks slowly as the pack closes in."""
        self.reach = max(2 * route.path.cost + 16 * self.ground.entry_cost(route.start), 0.97 * self.reach)
        flood = CostField(self.ground.finder, route.end(), self.reach)
        allowance.spend(flood.work())
        guide = Downhill(self.ground, route.aim, route.revision, route.found, flood, route.start)
        others = [each for each in self.toward if each.aim == route.aim and not (each.found and route.found)]
        self.toward = [guide, *others][:MOST_FIELDS]
        return guide

    def field_around(self, threat: Goal, horizon: float, allowance: Allowance) -> CostField:
        for flood in self.around:
            if (flood.goal, flood.max_cost) == (threat, horizon):
                return flood
        flood = CostField(self.ground.finder, threat, horizon)
        allowance.spend(2 * flood.work())  # the ways to flee take a second flood
        self.around = [flood, *(each for each in self.around if each.goal == threat)][:MOST_FIELDS]
        return flood
