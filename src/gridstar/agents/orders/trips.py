"""Orders to walk to cells."""

from dataclasses import dataclass, field
from typing import Any

from gridstar.agents.bodies.body import Body
from gridstar.agents.bodies.occupancy import Occupancy
from gridstar.agents.orders.order import Hindrances, RoutedOrder
from gridstar.model.numbers import Cell
from gridstar.model.path import Path


@dataclass
class GoTo(RoutedOrder):
    name = "go_to"
    goal: Cell
    within: int | None = None
    closest: bool = False
    finished: bool = field(default=False, compare=False)

    def search(self, body: Body, start: Cell) -> Path:
        return body.finder.find_path(start, self.goal, within=self.within, closest=self.closest)

    def miss(self, body: Body, cell: Cell) -> float:
        return body.ground.remoteness(cell, self.goal, 1)

    def next_cell(self, body: Body, occupancy: Occupancy[Any]) -> Cell | None:
        cell = super().next_cell(body, occupancy)
        if cell is None and self.route is not None and self.route.path:
            self.finished, self.route = True, None
            body.note("arrived")
        return cell

    def way_round(self, body: Body, others: Hindrances) -> Path:
        if self.within is None or not self.ahead(body).found:
            return super().way_round(body, others)
        options: dict[str, Any] = {"blocked": others.walls, "extra_cost": others.delays}
        return body.finder.find_path(body.cell, self.goal, within=self.within, **options)

    @property
    def destination(self) -> Cell:
        return self.goal

    @property
    def lingers(self) -> bool:
        return False


@dataclass
class Patrol(RoutedOrder):
    name = "patrol"
    stops: tuple[Cell, ...]
    index: int = field(default=0, compare=False)

    def search(self, body: Body, start: Cell) -> Path:
        return body.finder.find_path(start, self.destination)

    def next_cell(self, body: Body, occupancy: Occupancy[Any]) -> Cell | None:
        for _ in self.stops:
            if body.cell != self.destination:
                break
            body.note("arrived")
            self.route = None
            self.index = (self.index + 1) % len(self.stops)
        return super().next_cell(body, occupancy)

    @property
    def destination(self) -> Cell:
        return self.stops[self.index]

    @property
    def lingers(self) -> bool:
        return len(set(self.stops)) == 1


@dataclass
class Return(RoutedOrder):
    """What an idle agent does after it has stepped aside. Users did not ask for it, so it reports nothing."""

    name = "return"
    home: Cell
    finished: bool = field(default=False, compare=False)

    def search(self, body: Body, start: Cell) -> Path:
        return body.finder.find_path(start, self.home)

    def next_cell(self, body: Body, occupancy: Occupancy[Any]) -> Cell | None:
        if body.cell == self.home:
            self.finished = True
            body.episodes.add("arrived")  # as it was before, in case its old order is repeated
            return None
        self.route = self._renewed(body, self.route)
        return next(iter(self.lane(body, 1)), None)

    @property
    def destination(self) -> Cell:
        return self.home
