"""The group order: many agents are sent to one cell, and fill the cells nearest to it."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import ClassVar

from gridstar.agents.ground.ground import Ground
from gridstar.agents.ground.strides import SMALL, covered
from gridstar.agents.orders.guides import Guide
from gridstar.agents.orders.order import Order
from gridstar.model.limits import Footprint
from gridstar.model.numbers import Cell


@dataclass(eq=False)
class Gathering:
    """What all who are sent to one cell share."""

    cell: Cell  # as it was given; it may be solid
    center: Cell
    site: set[Cell] = field(default_factory=set)
    has_big_units: bool = False

    def lay_out(self, ground: Ground, count: int, is_free: Callable[[Cell], bool]) -> None:
        """Takes this many of the nearest free cells, and any that are as near as the last."""
        radius = 2 * ground.entry_cost(self.center)
        while True:
            area = ground.finder.reach(self.center, radius)
            costs: dict[Cell, float] = {}
            for cell, cost in sorted(area.items(), key=lambda item: item[1]):
                for part in filter(is_free, covered(cell, ground.footprint)):
                    costs.setdefault(part, cost)
            if len(costs) >= count or all(end in area for cell in area for end in ground.moves(cell)):
                break
            radius *= 2
        radius = max(list(costs.values())[:count], default=0) * (1 + 1e-9)
        self.site.clear()
        self.site.update(cell for cell, cost in costs.items() if cost <= radius)


@dataclass
class Send(Order):
    """A member heads for the middle, and arrives once it is on the site and can get no further."""

    name: ClassVar[str | None] = "send"
    ends = closest = stops_short = True

    gathering: Gathering

    def __post_init__(self) -> None:
        self.site = self.gathering.site

    def aim(self) -> Cell:
        return self.gathering.center

    def errand(self) -> Cell:
        return self.gathering.center

    def fills_far_side_first(self) -> bool:
        return self.gathering.has_big_units and not self.is_idle

    def subject(self) -> Cell | None:
        return None if self.is_idle else self.gathering.cell

    def is_near_enough(self, guide: Guide, cell: Cell, is_way_taken: bool) -> bool:
        return is_way_taken and self.is_home(cell, guide.ground.footprint)

    def is_home(self, cell: Cell, footprint: Footprint) -> bool:
        """A big unit needs most of its footprint on the site."""
        if footprint == SMALL:
            return cell in self.site
        return 2 * sum(part in self.site for part in covered(cell, footprint)) > footprint[0] * footprint[1]

    def afterwards(self, cell: Cell, footprint: Footprint) -> Order:
        return StayWithGroup(self.gathering)


class StayWithGroup(Send):
    """What a member does once it has arrived. Anywhere on the site is home."""

    name = None
    is_idle = True
    ends = False
