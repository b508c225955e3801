"""What every order can say. Two orders are equal when giving the second changes nothing."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Set
from copy import copy
from typing import Any, ClassVar, NamedTuple

from gridstar.agents.bodies.body import Body
from gridstar.agents.bodies.ground import Moves
from gridstar.agents.bodies.occupancy import Occupancy
from gridstar.agents.orders.route import Route
from gridstar.model.numbers import Cell
from gridstar.model.path import Path, remainder
from gridstar.model.topology import footprint


class Hindrances(NamedTuple):
    """Other agents, as a search sees them."""

    walls: Set[Cell]  # held by those who will not move
    blocker: Set[Cell]  # those of the walls that the agent is waiting for
    delays: Mapping[Cell, float]  # held by those who will, in time

    def walls_but(self, goals: list[Cell]) -> Set[Cell]:
        """An agent walks up to a goal that is held, unless that is what it is waiting for already."""
        return self.walls - (set(goals) - self.blocker)


class Order(ABC):
    """One order serves one agent, which stands on an open cell whenever it asks."""

    name: ClassVar[str]
    finished = False
    route: Route | None = None
    within: int | None = None  # it may end this many steps from its goal

    @abstractmethod
    def next_cell(self, body: Body, occupancy: Occupancy[Any]) -> Cell | None:
        """Where to step. It reports "arrived" and "no_route"."""

    @abstractmethod
    def ahead(self, body: Body) -> Path:
        """The path from the agent's cell on. Asking changes nothing."""

    @abstractmethod
    def lane(self, body: Body, count: int) -> list[Cell]:
        """The first few steps of that path. Like `gains`, it is asked only after `next_cell`."""

    def gains(self, body: Body, moves: Moves) -> dict[Cell, float]:
        """How much nearer to its goal each of these moves would bring the agent. A loss counts as at most its cost."""
        best = self.lane(body, 1)
        return {cell: cost if cell in best else -cost for cell, cost in moves.items()}

    def way_round(self, body: Body, others: Hindrances) -> Path:
        path = self.ahead(body)
        if not path:
            return path
        walls = others.walls_but(footprint(path[-1], body.size))
        return body.finder.find_path(body.cell, path[-1], blocked=walls, extra_cost=others.delays)

    @property
    @abstractmethod
    def destination(self) -> Cell | Body | None:
        """What it is about at present."""

    @property
    def lingers(self) -> bool:
        """Whether the agent stays where this leads it, and comes back if it is pushed away."""
        return True


class RoutedOrder(Order):
    """An order that is carried out by following one path, for as long as that is a cheapest one."""

    @abstractmethod
    def search(self, body: Body, start: Cell) -> Path: ...

    def miss(self, body: Body, cell: Cell) -> float:
        """By how far the agent would miss its goal at this cell, as `closest` measures it."""
        return 0.0

    def spot(self) -> Cell | None:
        """Where its target is, if that can move."""
        return None

    def next_cell(self, body: Body, occupancy: Occupancy[Any]) -> Cell | None:
        route = self.route = self._renewed(body, self.route)
        if not (found := route.path.found) or body.episodes:
            body.note("no_route", not found)
        lane = route.lane(body.cell, 1)
        return lane[0] if lane else None

    def ahead(self, body: Body) -> Path:
        return self._renewed(body, copy(self.route)).ahead(body.ground, body.cell)

    def lane(self, body: Body, count: int) -> list[Cell]:
        return [] if self.route is None else self.route.lane(body.cell, count)

    def gains(self, body: Body, moves: Moves) -> dict[Cell, float]:
        return super().gains(body, moves) if self.route is None else self.route.gains(body.ground, body.cell, moves)

    def _renewed(self, body: Body, route: Route | None) -> Route:
        if route is not None and route.spot == self.spot() and self._still_serves(body, route):
            return route
        body.ground.shortcuts.catch_up()
        return Route(self.search(body, body.cell), body.ground.log.revision, self.spot())

    def _still_serves(self, body: Body, route: Route) -> bool:
        ground, path = body.ground, route.path
        if route.revision != ground.log.revision:
            route.take_in_edits(ground, self.within or 0)
        if route.crossed or not route.locate(ground, body.cell):
            return False
        if not path:
            return not route.doubted
        if route.index >= len(path) - 2 and path[route.index] != body.cell:
            return False  # so near the end, another cell may do as well
        if route.doubted:
            # Only a better path replaces it, so it makes no difference how often it is doubted.
            route.doubted = False
            return not self._beats(body, self.search(body, path[route.index]), remainder(path, route.index))
        return True

    def _beats(self, body: Body, rival: Path, path: Path) -> bool:
        """Of two that start from one cell."""
        if rival.found != path.found or not rival:
            return True
        if not path.found and (theirs := self.miss(body, rival[-1])) != (ours := self.miss(body, path[-1])):
            return theirs < ours
        return rival.cost < path.cost * (1 - 1e-9)
