"""Orders to keep near a target: an agent or a cell."""

from dataclasses import dataclass, field

from gridstar.agents.ground.strides import covered
from gridstar.agents.orders.guides import Guide
from gridstar.agents.orders.order import Order, Target
from gridstar.model.numbers import Cell
from gridstar.realtime.shared_fields import Goal


@dataclass
class Pursuit(Order):
    pursues = True

    target: Target | Cell = field()

    def aim(self) -> Cell:
        target = self.target
        return target if isinstance(target, tuple) else target.cell

    def goal(self) -> Goal:
        """Any cell of the agent on any cell of its target."""
        target = self.target
        return Goal((target,) if isinstance(target, tuple) else tuple(covered(target.cell, target.footprint)), 0)

    def reports_arrival(self, guide: Guide) -> bool:
        return False


class Chase(Pursuit):
    name = "chase"
    catches = True

    def reports_arrival(self, guide: Guide) -> bool:
        return guide.found and isinstance(self.target, tuple)


@dataclass
class Follow(Pursuit):
    name = "follow"
    makes_way = stops_short = True

    within: int = 2
    sight: bool = True

    def is_near_enough(self, guide: Guide, cell: Cell, is_way_taken: bool) -> bool:
        if not guide.found or len(guide.lane(cell, min(self.within, 2**30) + 1)) > self.within:
            return False
        seen = guide.ground.finder.around(self.goal().cells, self.within, sight=True) if self.sight else None
        return seen is None or any(part in seen for part in covered(cell, guide.ground.footprint))
