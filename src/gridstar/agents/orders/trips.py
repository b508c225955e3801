"""Orders to walk to cells."""

from collections.abc import Hashable
from dataclasses import dataclass, field

from gridstar.agents.orders.order import Order
from gridstar.model.numbers import Cell
from gridstar.realtime.shared_fields import Goal


@dataclass
class GoTo(Order):
    name = "go_to"
    ends = True

    cell: Cell
    within: int | None = None
    sight: bool = True
    closest: bool = False

    def aim(self) -> Cell:
        return self.cell

    def errand(self) -> Hashable:
        return self.cell, self.within, self.sight, self.closest

    def goal(self) -> Goal:
        return Goal((self.cell,), self.within, self.sight)


@dataclass
class Patrol(Order):
    name = "patrol"

    stops: tuple[Cell, ...]
    index: int = field(default=0, compare=False)

    def aim(self) -> Cell:
        return self.stops[self.index]

    def move_on(self) -> bool:
        here = self.aim()
        for _ in self.stops:
            self.index = (self.index + 1) % len(self.stops)
            if self.aim() != here:
                return True
        return False
