"""All that a crowd knows about one agent, and about one of its steps."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from enum import Enum
from typing import Any

from gridstar._core import kernels
from gridstar.agents.ground.ground import Ground
from gridstar.agents.ground.strides import Stride
from gridstar.agents.orders.guides import Guide, Trail
from gridstar.agents.orders.order import Order
from gridstar.agents.orders.pack import Pack
from gridstar.model.actions import Action, Passage, action_of
from gridstar.model.limits import Footprint
from gridstar.model.numbers import Cell, Pair, Point
from gridstar.realtime.events import Kind


class State(Enum):
    RESTING = "resting"  # it has nowhere to go, or no route
    WALKING = "walking"  # it has booked steps
    PLANNING = "planning"  # it waits for the allowance
    WAITING = "waiting"  # for an agent that will move
    ASLEEP = "asleep"  # it has found no way past other agents
    TRAPPED = "trapped"  # its own cell is solid


@dataclass(slots=True, eq=False, repr=False)
class BookedStep:
    """A move from one centre to the next.

    Once under way, `done` of it is behind the agent at `since`, and it lands at `until`, which is infinite while it is
    paused. Before that, `until` is a guess. On a link the agent stays at `start` until the time is up.
    """

    body: "Body"
    start: Cell
    end: Cell
    stride: Stride
    length: float  # in world units, times the cost if that slows the agent
    passage: Passage | None  # a link's kind, or a flight's course
    leaders: Sequence[
        tuple["BookedStep", bool]
    ] = ()  # earlier steps that it must follow, and whether it may trail each
    followers: Sequence["BookedStep"] = ()
    partner: "BookedStep | None" = None  # the other half of a swap
    number: int = 0  # steps are numbered as they are booked
    is_forced: bool = False
    is_reversible: bool = True
    done: float = 0.0
    since: float = math.inf
    until: float = math.inf
    _action: Action | None = None

    def action(self) -> Action:
        if self._action is None:
            self._action = action_of(self.start, self.end, self.passage, self.body.ground.unit)
        return self._action

    def progress(self, now: float) -> float:
        if now <= self.since:
            return self.done
        if now >= self.until:
            return 1.0
        return self.done + (1 - self.done) * (now - self.since) / (self.until - self.since)


@dataclass(slots=True, eq=False, repr=False)
class Body:
    """What an `Agent` is a handle to."""

    agent: Any
    serial: int
    ground: Ground
    footprint: Footprint
    speed: float
    solid: bool
    slowed_by_cost: bool
    yields: bool
    forced: Callable[[Any], Pair | None] | None
    on_enter: Callable[[Any, Cell], object] | None

    # Where it is
    cell: Cell  # it stands there, or is stepping there
    spot: Cell  # where it will stand after all its booked steps. All planning starts from here.
    task: Order  # what it is doing: its order until that ends, and then staying
    step: BookedStep | None = None  # under way
    booked: list[BookedStep] = field(default_factory=list)  # not begun yet
    direction: Cell = (0, 0)
    landed_at: float = -math.inf
    removed: bool = False

    # Where it is going
    order: Order | None = None  # as the user gave it
    guide: Guide | None = None
    detour: Trail | None = None
    barrier: "Body | None" = None  # the agent that the detour leads round
    forced_to: Cell | None = None
    arrived_at: int = -1  # the revision of the grid at which its order ended
    fits_at: int = -1  # a revision of the grid at which its cell is known to be open

    # Its place in traffic
    state: State = State.RESTING
    rank: int = 0  # the lower goes first
    lives: int = 0  # with none it pushes nobody, and has the last rank
    is_fulfilled: bool = True  # it has been to its goal, and now only comes back there
    is_doubtful: bool = False  # it has given up once, and pushes nobody until it has found a way through
    stands_since: float = 0.0
    searches_at: float = 0.0  # it does not look for a way past the same agents again before then
    blocker: "Body | None" = None
    watched: Sequence[Cell] = ()  # it thinks again when the holder of one of these changes

    # What it has told the user
    reported: set[Kind] = field(default_factory=set)  # and still holds
    touched_until: float = -math.inf  # when the contact with its target that was last reported ends

    # All that follows can be worked out from the above.
    target: "Body | None" = None
    pursuers: dict["Body", None] = field(default_factory=dict)
    pack: Pack | None = None
    is_closing_in: bool = True  # false if it will not touch its target until one of them changes pace
    alarms: kernels.Alarms = field(init=False)

    @property
    def anchor(self) -> Cell:
        """Where its step began, or else its cell."""
        return self.cell if self.step is None else self.step.start

    @property
    def is_flying(self) -> bool:
        return self.step is not None and isinstance(self.step.passage, tuple)

    @property
    def is_frozen(self) -> bool:
        return not self.speed or (self.step is not None and self.step.until == math.inf)

    @property
    def is_moving(self) -> bool:
        return self.state is State.WALKING and not self.is_frozen

    @property
    def has_needless_detour(self) -> bool:
        """Whether what it leads round has left the crowd. A save cannot name such an agent, and so marks the detour."""
        return self.detour is not None and (self.detour.is_stale or (self.barrier is not None and self.barrier.removed))

    def position(self, now: float) -> Point:
        """Across a seam, it slides off one edge for half of the step, and then in over the other."""
        frame, step = self.ground.frame, self.step
        if step is not None and step.passage is not None and (flight := step.action().flight):
            return flight.at(step.progress(now) * flight.seconds)
        if step is None or step.passage is not None:
            return frame.footprint_center(self.anchor, self.footprint)
        start, end, share = step.start, step.end, step.progress(now)
        if frame.wrap is not None:
            start, end = (start, frame.unwrapped(end, start)) if share < 0.5 else (frame.unwrapped(start, end), end)
        x, y = frame.footprint_center(start, self.footprint)
        to_x, to_y = frame.footprint_center(end, self.footprint)
        return x + (to_x - x) * share, y + (to_y - y) * share
