"""The state of one agent."""

import math
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, NamedTuple

from gridstar.agents.events import Event, Kind
from gridstar.agents.route import Route
from gridstar.model.numbers import Cell, Pair, Point
from gridstar.queries.pathfinder import Pathfinder

if TYPE_CHECKING:
    from gridstar.agents.agent import Agent
    from gridstar.agents.guides import Guide
    from gridstar.agents.orders import Order

Forced = Callable[["Agent"], Pair | None]
OnEnter = Callable[["Agent", Cell], object]


@dataclass(slots=True)
class Step:
    """A move from one centre to the next. On a link the agent stays at `start` until the time is up."""

    start: Cell
    end: Cell
    length: float  # in world units, times the cell's cost if that slows the agent
    link: bool
    forced: bool
    reversible: bool
    since: float  # at this time,
    done: float  # this share of the step was behind the agent,
    rate: float  # and it has covered this share a second from then on

    def progress(self, now: float) -> float:
        return min(max(self.done + (now - self.since) * self.rate, 0.0), 1.0)

    def ends_at(self) -> float:
        return self.since + (1 - self.done) / self.rate if self.rate else math.inf


class Courtesy(NamedTuple):
    """An agent that has made way keeps aside until `guest` is past `mark`."""

    guest: "Walker"
    mark: Cell


@dataclass(slots=True, eq=False, repr=False)
class Walker:
    """What an `Agent` is a handle to."""

    agent: "Agent"
    outbox: list[Event]
    serial: int
    cell: Cell
    finder: Pathfinder
    size: int
    speed: float
    solid: bool
    slowed_by_cost: bool
    forced: Forced | None
    on_enter: OnEnter | None
    removed: bool = False

    step: Step | None = None
    direction: Cell = (0, 0)
    rolling: bool = False  # it has not come to rest since its last step
    fits_at: int = -1  # a revision of the grid at which its cell is known to be open

    order: "Order | None" = None
    route: Route | None = None
    detour: Route | None = None
    courtesy: Courtesy | None = None
    guide: "Guide | None" = None
    pursuers: dict["Walker", None] = field(default_factory=dict)  # those that chase it or flee from it
    touched_until: float = -math.inf  # when the contact with its target that was last reported ends

    blocker: "Walker | None" = None  # it waits for this one,
    wish: Cell | None = None  # to step here,
    pushed: bool = False  # because `forced` says so;
    hopeless: bool = False  # and it has looked for another way in vain
    waiters: dict["Walker", None] = field(default_factory=dict)

    episodes: set[Kind] = field(default_factory=set)  # what has been reported and still holds
    alarms: list[int] = field(default_factory=lambda: [0] * 5)  # see Agenda

    @property
    def idle(self) -> bool:
        return self.order is None or self.order.finished

    @property
    def gives_way(self) -> bool:
        """Whether others may get it to move: not when it is idle, or the player steers it."""
        return self.order is not None and not self.order.finished and not self.order.steered

    @property
    def target(self) -> "Walker | None":
        """The agent that it chases or flees from."""
        return None if self.order is None else self.order.quarry

    @property
    def guest(self) -> "Walker | None":
        """The agent that it makes way for."""
        return None if self.courtesy is None or self.courtesy.guest.removed else self.courtesy.guest

    @property
    def backs_out(self) -> bool:
        return self.detour is not None and self.guest is not None

    @property
    def stands_aside(self) -> bool:
        return self.detour is None and self.guest is not None

    @property
    def anchor(self) -> Cell:
        """A cell at most one away from where it is, even on a link."""
        return self.cell if self.step is None else self.step.start

    def corner(self, now: float) -> Point:
        """Where its footprint's lowest corner is, in cells."""
        step = self.step
        if step is None or step.link:
            return self.anchor
        (x, y), (to_x, to_y), share = step.start, step.end, step.progress(now)
        return x + (to_x - x) * share, y + (to_y - y) * share

    def forget_plans(self) -> None:
        self.route = self.detour = self.courtesy = None

    def report(self, kind: Kind) -> None:
        self.outbox.append(Event(kind, self.agent, self.cell))

    def note(self, kind: Kind, holds: bool = True) -> None:
        """Reports a state of affairs when it begins, and not again until it has ended."""
        if not holds:
            self.episodes.discard(kind)
        elif kind not in self.episodes:
            self.episodes.add(kind)
            self.report(kind)
