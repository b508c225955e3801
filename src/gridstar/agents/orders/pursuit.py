"""Orders about a target: an agent or a cell."""

from abc import abstractmethod
from dataclasses import dataclass, field
from itertools import islice
from typing import Any

from gridstar.agents.bodies.body import Body
from gridstar.agents.bodies.ground import Moves
from gridstar.agents.bodies.occupancy import Occupancy
from gridstar.agents.bodies.touch import touching_cells
from gridstar.agents.orders.flight_horizon import Outlook, look_out
from gridstar.agents.orders.order import Hindrances, Order, RoutedOrder
from gridstar.agents.orders.route import path_along, walk
from gridstar.agents.orders.shared_fields import PACK, SharedFields, Target
from gridstar.model.numbers import Cell
from gridstar.model.path import Path, Status
from gridstar.queries.field import FlowField, gains_in


@dataclass
class Pursuit(Order):
    target: Target
    fields: SharedFields = field(init=False, compare=False, repr=False)  # the crowd lends them when the order is given

    @property
    def destination(self) -> Target:
        return self.target


class Approach(Pursuit, RoutedOrder):
    """It gets as near to the target as it can: alone by a path of its own, and in a pack by a shared field."""

    def search(self, body: Body, start: Cell) -> Path:
        return self.fields.search(start)

    def miss(self, body: Body, cell: Cell) -> float:
        return body.ground.remoteness(cell, *self.fields.locate())

    def spot(self) -> Cell:
        return self.fields.locate()[0]

    def next_cell(self, body: Body, occupancy: Occupancy[Any]) -> Cell | None:
        fields = self.fields
        if fields.users < PACK:
            cell = super().next_cell(body, occupancy)
        else:
            self.route = None
            cell, followed = fields.toward(body.cell)
            if not (found := fields.leads_all_the_way(followed)) or body.episodes:
                body.note("no_route", not found)
        if cell is not None and cell != body.cell:
            return cell
        self.stop_here(body)
        return None

    @abstractmethod
    def stop_here(self, body: Body) -> None:
        """It is as near as it can get."""

    def ahead(self, body: Body) -> Path:
        return super().ahead(body) if self.fields.users < PACK else self.fields.path(body.cell)

    def lane(self, body: Body, count: int) -> list[Cell]:
        if self.route is not None:
            return super().lane(body, count)
        return list(islice(walk(body.cell, self.fields.toward(body.cell)[1].next), count))

    def gains(self, body: Body, moves: Moves) -> dict[Cell, float]:
        if self.route is not None:
            return super().gains(body, moves)
        return gains_in(self.fields.toward(body.cell)[1], body.cell, moves)


class Chase(Approach):
    name = "chase"

    def stop_here(self, body: Body) -> None:
        if not isinstance(self.target, Body) and "no_route" not in body.episodes:
            body.note("arrived")

    def way_round(self, body: Body, others: Hindrances) -> Path:
        if "no_route" in body.episodes:
            return super().way_round(body, others)
        goals = self.fields.goals()
        walls = others.walls_but(goals)
        if isinstance(self.target, Body) and not walls.isdisjoint(goals):
            goals = touching_cells(body.ground, goals)
        return body.finder.find_nearest(body.cell, goals, within=0, blocked=walls, extra_cost=others.delays)


@dataclass
class Flee(Pursuit):
    name = "flee"
    outlook: Outlook | None = field(default=None, compare=False)
    _danger: FlowField | None = field(default=None, init=False, compare=False)  # held, so that it stays shared

    def next_cell(self, body: Body, occupancy: Occupancy[Any]) -> Cell | None:
        self.outlook, self._danger = look_out(self.fields, body.cell, self.outlook)
        cell = self._danger.away(body.cell)
        return None if cell == body.cell else cell

    def ahead(self, body: Body) -> Path:
        _, danger = look_out(self.fields, body.cell, self.outlook)
        return path_along(body.ground, body.cell, danger.away, Status.FOUND)

    def lane(self, body: Body, count: int) -> list[Cell]:
        if self.outlook is None:
            return []
        self._danger = self.fields.around(*self.outlook)
        return list(islice(walk(body.cell, self._danger.away), count))

    def way_round(self, body: Body, others: Hindrances) -> Path:
        threat = set(self.fields.goals())
        return super().way_round(body, Hindrances(others.walls | threat, others.blocker | threat, others.delays))
