"""What every order can say. The traffic rules read an order's traits, and never ask which order it is."""

from abc import ABC, abstractmethod
from collections.abc import Hashable, Set
from dataclasses import dataclass
from typing import Any, ClassVar, NamedTuple, Protocol

from gridstar.agents.ground.ground import Ground
from gridstar.agents.orders.guides import Guide
from gridstar.agents.orders.pack import Pack
from gridstar.agents.orders.route import Route
from gridstar.model.limits import Footprint
from gridstar.model.numbers import Cell
from gridstar.model.path import Path
from gridstar.queries.pathfinder import Pathfinder
from gridstar.realtime.allowance import Allowance, work_of_path
from gridstar.realtime.shared_fields import Goal


class Target(Protocol):
    """An agent, as those who pursue it see it."""

    cell: Cell
    footprint: Footprint


class Outset(NamedTuple):
    """What an order plans from."""

    ground: Ground
    cell: Cell
    heading: Cell | None  # its last step, unless it has come to rest since
    pack: Pack | None
    allowance: Allowance


class Order(ABC):
    """One order serves one agent. Two are equal when giving the second changes nothing."""

    name: ClassVar[str | None]

    is_idle: ClassVar = False  # users did not ask for it, so it reports nothing
    ends: ClassVar = False  # on arrival the agent becomes idle
    is_steered: ClassVar = False  # it is never pushed, pushes only idlers, and looks for no way round
    is_open_ended: ClassVar = False  # the end of its guide is no goal, but the place to plan again
    stops_short: ClassVar = False  # see `is_near_enough`
    pursues: ClassVar = False  # it keeps its rank and its guide when it is given another target
    catches: ClassVar = False  # it reports "caught"
    makes_way: ClassVar = False  # its target may push it, or swap with it

    closest = False  # where agents leave it no way, it arrives as near as it is
    target: Any = None  # the agent or cell that it pursues
    site: Set[Cell] = frozenset()  # the cells that its group is to fill

    @abstractmethod
    def aim(self) -> Cell:
        """The cell that it is about at present. When this changes, it needs a new guide."""

    def errand(self) -> Hashable:
        """Orders of one kind with the same errand share their fields. None shares nothing."""
        return self.target  # type: ignore[no-any-return]

    def subject(self) -> Any:
        """The agent or cell that users are told it is about."""
        return None if self.is_idle or self.is_steered else self.target or self.aim()

    def goal(self) -> Goal:
        return Goal((self.aim(),))

    def search(self, outset: Outset) -> Path:
        """The whole path. Users may ask at any time, so it changes nothing."""
        return path_to(outset.ground.finder, outset.cell, self.goal(), closest=self.closest or self.pursues)

    def plan(self, outset: Outset) -> Guide:
        ground, path = outset.ground, self.search(outset)
        outset.allowance.spend(work_of_path(ground.finder, path))
        goal = self.goal() if path.found or not path else Goal((path[-1],))
        route = Route(ground, self.aim(), ground.log.revision, path.found, path, outset.cell, goal)
        # For a few agents a search each is cheaper than a field, and more so if the goal stands still.
        if path and outset.pack is not None and len(outset.pack.members) >= (4 if self.pursues else 16):
            outset.pack.propose(route)
        return route

    def is_near_enough(self, guide: Guide, cell: Cell, is_way_taken: bool) -> bool:
        """Whether it stops here, before its guide's end. The way is taken if an idle agent holds the next cell."""
        return False

    def fills_far_side_first(self) -> bool:
        """Big units are hard to push and to push with, so those of their group must not stop in their way."""
        return False

    def reports_arrival(self, guide: Guide) -> bool:
        return not self.is_idle

    def is_home(self, cell: Cell, footprint: Footprint) -> bool:
        """Whether an idle agent is content here."""
        return cell == self.aim()

    def afterwards(self, cell: Cell, footprint: Footprint) -> "Order":
        """What an agent does once this has ended at that cell."""
        return Stay(cell)

    def move_on(self) -> bool:
        """After an arrival. Returns whether it now has another aim."""
        return False


@dataclass
class Stay(Order):
    """What an agent with no order does. If it is pushed away, it walks back."""

    name = None
    is_idle = True

    home: Cell

    def aim(self) -> Cell:
        return self.home


def path_to(finder: Pathfinder, start: Cell, goal: Goal, **options: Any) -> Path:
    if len(goal.cells) == 1:
        return finder.find_path(start, goal.cells[0], within=goal.within, sight=goal.sight, **options)
    return finder.find_nearest(start, goal.cells, within=goal.within, sight=goal.sight, **options)
