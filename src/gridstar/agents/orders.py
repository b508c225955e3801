"""What an agent has been told to do. Two orders are equal when giving the second changes nothing."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Set
from dataclasses import dataclass, field
from typing import cast

from gridstar.agents.guides import PACK, Guide, Target
from gridstar.agents.holds import Holds
from gridstar.agents.outlook import Outlook, look_out
from gridstar.agents.route import Premises, Route, no_path, trail
from gridstar.agents.terrain import fits, footprint, offset
from gridstar.agents.touch import sides
from gridstar.agents.walker import Walker
from gridstar.model.numbers import Cell
from gridstar.model.path import Path, Status
from gridstar.queries.field import FlowField


class Order(ABC):
    finished = False
    steered = False
    quarry: Walker | None = None

    @abstractmethod
    def next_cell(self, walker: Walker, holds: Holds) -> Cell | None:
        """Where to step from the open cell that the walker stands on. It reports "arrived" and "no_route"."""

    @abstractmethod
    def ahead(self, walker: Walker) -> Path:
        """The path from the walker's cell on. Asking changes nothing."""

    def way_round(self, walker: Walker, taken: Set[Cell], blocker: Set[Cell]) -> Path:
        """A path that avoids the blocker's cells and those `taken` by others, except where it ends."""
        path = self.ahead(walker)
        if not path:
            return path
        blocked = (taken - set(footprint(path[-1], walker.size))) | blocker
        return walker.finder.find_path(walker.cell, path[-1], blocked=blocked)

    def errand(self) -> "Order":
        """The part of the order that is under way."""
        return self


def premises(walker: Walker) -> Premises:
    target = walker.target
    return walker.finder.grid.revision, None if target is None else target.cell


def path_ahead(walker: Walker) -> Path:
    """Where the walker means to go: along its detour, if it has one."""
    order, detour, finder = walker.order, walker.detour, walker.finder
    if order is None or order.finished or not fits(finder, walker.cell):
        return no_path(finder)
    if detour is not None and detour.covers(walker.cell) and finder.is_valid(path := detour.ahead(walker.cell)):
        return path
    return order.ahead(walker)


class _Planned(Order):
    """An order that is carried out by following a path, which is searched anew when its premises change."""

    @abstractmethod
    def search(self, walker: Walker) -> Path: ...

    def route(self, walker: Walker) -> Route:
        route, facts = walker.route, premises(walker)
        if route is not None and route.premises == facts and route.covers(walker.cell):
            return route
        return Route(self.search(walker), facts)

    def next_cell(self, walker: Walker, holds: Holds) -> Cell | None:
        route = walker.route = self.route(walker)
        walker.note("no_route", not route.path.found)
        return route.advance(walker.cell)

    def ahead(self, walker: Walker) -> Path:
        return self.route(walker).ahead(walker.cell)


@dataclass
class GoTo(_Planned):
    goal: Cell
    within: int | None = None
    closest: bool = False
    finished: bool = field(default=False, compare=False)

    def search(self, walker: Walker) -> Path:
        return walker.finder.find_path(walker.cell, self.goal, within=self.within, closest=self.closest)

    def next_cell(self, walker: Walker, holds: Holds) -> Cell | None:
        cell = super().next_cell(walker, holds)
        if cell is None and walker.route is not None and walker.route.path:
            self.finished = True
            walker.note("arrived")
        return cell

    def way_round(self, walker: Walker, taken: Set[Cell], blocker: Set[Cell]) -> Path:
        if self.within is None or not self.ahead(walker).found:
            return super().way_round(walker, taken, blocker)
        return walker.finder.find_path(walker.cell, self.goal, within=self.within, blocked=taken | blocker)


@dataclass
class Patrol(_Planned):
    stops: tuple[Cell, ...]
    index: int = field(default=0, compare=False)

    def search(self, walker: Walker) -> Path:
        return walker.finder.find_path(walker.cell, self.stops[self.index])

    def next_cell(self, walker: Walker, holds: Holds) -> Cell | None:
        for _ in self.stops:
            if walker.cell != self.stops[self.index]:
                break
            walker.note("arrived")
            walker.route = None
            self.index = (self.index + 1) % len(self.stops)
        return super().next_cell(walker, holds)

    def errand(self) -> Order:
        return GoTo(self.stops[self.index])


@dataclass
class Pursuit(Order):
    """An order about a target. Whoever has one has a guide."""

    target: Target

    def __post_init__(self) -> None:
        self.quarry = self.target if isinstance(self.target, Walker) else None


class Chase(Pursuit, _Planned):
    def search(self, walker: Walker) -> Path:
        return _guide(walker).search(walker.cell)

    def next_cell(self, walker: Walker, holds: Holds) -> Cell | None:
        guide = _guide(walker)
        if guide.users < PACK:
            cell = super().next_cell(walker, holds)
        else:
            cell, found = guide.toward(walker.cell)
            walker.note("no_route", not found)
        if cell is not None and cell != walker.cell:
            return cell
        if self.quarry is None and "no_route" not in walker.episodes:
            walker.note("arrived")
        return None

    def ahead(self, walker: Walker) -> Path:
        guide = _guide(walker)
        return super().ahead(walker) if guide.users < PACK else guide.path(walker.cell)

    def way_round(self, walker: Walker, taken: Set[Cell], blocker: Set[Cell]) -> Path:
        if "no_route" in walker.episodes:
            return super().way_round(walker, taken, blocker)
        goals = _guide(walker).goals()
        if not blocker.isdisjoint(goals) and self.quarry is not None:
            goals = sides(walker.finder.grid, goals)
        return walker.finder.find_nearest(walker.cell, goals, within=0, blocked=(taken - set(goals)) | blocker)


@dataclass
class Flee(Pursuit):
    outlook: Outlook | None = field(default=None, compare=False)

    def __post_init__(self) -> None:
        super().__post_init__()
        self._danger: FlowField | None = None  # held, so that the guide keeps it

    def next_cell(self, walker: Walker, holds: Holds) -> Cell | None:
        self.outlook, self._danger = look_out(_guide(walker), walker.cell, self.outlook)
        cell = self._danger.away(walker.cell)
        return None if cell == walker.cell else cell

    def ahead(self, walker: Walker) -> Path:
        _, danger = look_out(_guide(walker), walker.cell, self.outlook)
        return trail(walker.finder, walker.cell, danger.away, Status.FOUND)

    def way_round(self, walker: Walker, taken: Set[Cell], blocker: Set[Cell]) -> Path:
        return super().way_round(walker, taken, blocker | set(_guide(walker).goals()))


@dataclass
class Steer(Order):
    direction: Cell
    steered = True

    def wishes(self, heading: Cell) -> Iterator[Cell]:
        """The directions to try, best first, for an agent that comes in along `heading`."""
        dx, dy = self.direction
        yield dx, dy
        if dx and dy:  # two keys are held: turn if that is possible, or else slide along the wall
            yield from ((0, dy), (dx, 0)) if heading[0] else ((dx, 0), (0, dy))
        if max(map(abs, heading)) == 1 and heading[0] * dx + heading[1] * dy >= 0:
            yield heading

    def next_cell(self, walker: Walker, holds: Holds) -> Cell | None:
        cells = self._choices(walker, walker.cell, walker.direction if walker.rolling else (0, 0))
        if not cells:
            walker.note("blocked")
            return None
        return next((cell for cell in cells if holds.obstacle(walker, cell) is None), cells[0])

    def ahead(self, walker: Walker) -> Path:
        heading = walker.direction if walker.rolling else (0, 0)

        def onward(cell: Cell) -> Cell | None:
            nonlocal heading
            for choice in self._choices(walker, cell, heading):
                heading = offset(cell, choice)
                return choice
            return None

        return trail(walker.finder, walker.cell, onward, Status.FOUND)

    def _choices(self, walker: Walker, cell: Cell, heading: Cell) -> list[Cell]:
        legal = walker.finder.neighbors(cell)
        return [choice for dx, dy in self.wishes(heading) if (choice := (cell[0] + dx, cell[1] + dy)) in legal]


def _guide(walker: Walker) -> Guide:
    return cast(Guide, walker.guide)
