"""The order to keep away from a threat.

Near the threat, an agent flees by a flow field round it. Further off that field would be huge, so it heads for the
open ground that lies straight away from it. While the threat stays put, the view never shrinks again: if it did, a
short view and a long one might each send the agent back to where the other holds.
"""

from copy import copy
from dataclasses import dataclass, field
from itertools import islice
from typing import Final

from gridstar.agents.ground.strides import length_of
from gridstar.agents.orders.guides import Guide, Trail, path_through, walk
from gridstar.agents.orders.order import Outset
from gridstar.agents.orders.pack import Pack
from gridstar.agents.orders.pursuit import Pursuit
from gridstar.agents.orders.route import Route
from gridstar.model.numbers import Cell
from gridstar.model.path import Path
from gridstar.realtime.allowance import Allowance
from gridstar.realtime.shared_fields import CostField, Goal

FORESIGHT: Final = 40
"""It sees at least this many steps further than where it stands."""

HORIZONS: Final = 64, 96
"""The sizes of the fields, in steps. Agents share them."""

FAR: Final = len(HORIZONS)
TRAIL: Final = 4


@dataclass
class Flee(Pursuit):
    name = "flee"
    is_open_ended = True

    noticed: Cell | None = field(default=None, compare=False)  # where it takes the threat to be
    view: int = field(default=0, compare=False)  # an index of HORIZONS, or FAR
    slack: int = field(default=0, compare=False)  # a far threat must move this many cells to be noticed again

    def aim(self) -> Cell:
        (x, y), noticed = super().aim(), self.noticed
        return noticed if noticed and max(abs(x - noticed[0]), abs(y - noticed[1])) <= self.slack else (x, y)

    def search(self, outset: Outset) -> Path:
        outset = outset._replace(pack=copy(outset.pack), allowance=Allowance())
        order, cell = copy(self), outset.cell
        danger = order._danger(outset)
        return (
            order._far_path(outset)
            if danger is None
            else path_through(outset.ground, [cell, *walk(cell, danger.flow.away)])
        )

    def plan(self, outset: Outset) -> Guide:
        ground, cell, danger = outset.ground, outset.cell, self._danger(outset)
        if danger is None:
            path = self._far_path(outset)
            return Route(ground, self.aim(), ground.log.revision, True, path, cell, Goal((path[-1],)))
        cells = [cell, *islice(walk(cell, danger.flow.away), TRAIL)]
        return Trail(ground, self.aim(), ground.log.revision, True, cells, ground.entry_cost(cell))

    def _danger(self, outset: Outset) -> CostField | None:
        """The field to flee by, unless the threat is far."""
        ground, cell = outset.ground, outset.cell
        if self.aim() != self.noticed:
            self.noticed, self.view, self.slack = super().aim(), 0, 0
        least, steps = ground.least_cost(), ground.finder.distance(cell, self.aim())
        step = min(max(ground.entry_cost(self.aim()), 1), 4 * least)  # the same for the whole pack
        while self.view < FAR:
            if steps + FORESIGHT <= (horizon := HORIZONS[self.view]):
                pack = outset.pack or Pack(ground)
                danger = pack.field_around(self.aim(), self.goal(), horizon * step, outset.allowance)
                if danger.cost(cell) <= (horizon - FORESIGHT) * step:
                    return danger
            self.view += 1
        self.slack = steps // 8
        return None

    def _far_path(self, outset: Outset) -> Path:
        """It stays where it is if it is cornered, or if no route joins the two."""
        ground, cell, threat = outset.ground, outset.cell, self.aim()
        finder, frame, stay = ground.finder, ground.frame, path_through(ground, [cell])
        away = complex(*cell) - complex(*frame.unwrapped(threat, cell))
        nearest = finder.nearest_open(threat)
        if not away or nearest is None or not finder.connected(cell, nearest):
            return stay
        refuge = complex(*cell) + away * FORESIGHT / length_of(away)
        goal = frame.clamped(frame.wrapped((round(refuge.real), round(refuge.imag))))
        path = finder.find_path(cell, goal, closest=True, max_cost=1.5 * FORESIGHT * ground.entry_cost(cell))
        outset.allowance.spend(2 * FORESIGHT * FORESIGHT)
        here, there = (length_of(complex(*frame.vector(threat, each))) for each in (cell, (path or stay)[-1]))
        return path if there > here else stay
