"""The state of one crowd, and the few ways in which an agent comes to think again."""

import math
from collections.abc import Iterable, Sequence
from functools import cached_property
from typing import Any, Final
from weakref import WeakValueDictionary

from gridstar._core import kernels
from gridstar.agents.ground.edit_watch import EditWatch
from gridstar.agents.ground.ground import Ground
from gridstar.agents.ground.strides import Strides, covered
from gridstar.agents.orders.gathering import Gathering
from gridstar.agents.orders.order import Order
from gridstar.agents.orders.pack import Pack
from gridstar.agents.state.board import Board
from gridstar.agents.state.body import Body, State
from gridstar.agents.state.clock import RETRY, THINK, TICKS
from gridstar.agents.state.lines import Lines
from gridstar.model.edit_log import EditLog
from gridstar.model.frame import Frame
from gridstar.model.grid import Grid, contents_of
from gridstar.model.numbers import Cell
from gridstar.queries.pathfinder import Pathfinder
from gridstar.realtime.events import Event, Kind

LIVES: Final = 12
"""An order has this many, and a pushed idler gets one fewer than its pusher. So all pushing comes to an end."""


class World:
    """What a `Crowd` is a handle to. Dicts serve as ordered sets, so that every run is the same."""

    def __init__(self, crowd: object, grid: Grid, frame: Frame, swaps: bool = True) -> None:
        self.crowd, self.grid, self.frame, self.swaps = crowd, grid, frame, swaps
        self.bodies: dict[Body, None] = {}
        self.added = 0
        self.tickets = 0  # ranks and the numbers of steps
        self.agenda = kernels.Agenda(TICKS)
        self.spare = 0.0  # the part of a tick that the last frame left over
        self.lines = Lines(self.agenda, self.bodies)
        self.sleepers: dict[Body, None] = {}  # those who have given up, and whom nothing has roused since
        self.untangling: Any = None  # the one that may go on over several periods
        self.gatherings: dict[Cell, Gathering] = {}
        self.outbox: list[Event] = []
        self.is_updating = False

        self.watch = EditWatch(grid)
        self.frame_revision = self.watch.revision  # of the grid, when the last frame ended
        self.surveyed_revision = self.watch.revision
        self.surveyed_at = -TICKS

        # All that follows can be worked out from the bodies.
        self.strides = Strides(frame)
        self.board = Board(self.strides)
        self.watchers: dict[Cell, dict[Body, None]] = {}
        self.forceable: dict[Body, None] = {}  # those with a `forced` callback
        self.packs: dict[object, Pack] = {}
        self.neighborhoods: Any = None  # built when asked for, dropped when anyone moves
        self._grounds: WeakValueDictionary[int, Ground] = WeakValueDictionary()

    @cached_property
    def log(self) -> EditLog:
        """Its `revision` is quicker to read than the grid's."""
        return contents_of(self.grid).log

    def current_watch(self) -> EditWatch:
        if self.watch.revision != self.log.revision:
            self.watch.catch_up({body.ground for body in self.bodies})
        return self.watch

    def ground_for(self, finder: Pathfinder) -> Ground:
        return self._grounds.setdefault(id(finder), Ground(self.grid, self.frame, self.strides, finder))

    def ticket(self) -> int:
        self.tickets += 1
        return self.tickets

    def admit(self, body: Body) -> None:
        self.bodies[body] = None
        body.alarms = kernels.Alarms(self.agenda, body, body.serial)
        self.board.put(body)
        if body.forced is not None:
            self.forceable[body] = None

    def assign(self, body: Body, task: Order, ground: Ground | None = None) -> None:
        """Unties the body from its task's target and pack, and ties it to those of this one."""
        old = body.pack
        if body.target is not None:
            del body.target.pursuers[body]
        body.task, body.ground, body.target, body.pack = task, ground or body.ground, None, None
        if isinstance(task.target, Body):
            body.target = task.target
            body.target.pursuers[body] = None
        if (errand := task.errand()) is not None:
            key = body.ground, type(task), errand
            if key not in self.packs:  # one that chases a moving cell takes the size of its field along
                self.packs[key] = Pack(body.ground, key, reach=old.reach if old and task.pursues else 0)
            body.pack = self.packs[key]
            body.pack.members.add(body)
        if old is not None and old is not body.pack:
            old.members.remove(body)
            if not old.members:
                del self.packs[old.key]

    def renew(self, body: Body) -> None:
        """It has a new goal, and so ranks after all who have one already."""
        body.rank, body.lives, body.is_fulfilled, body.is_doubtful = self.ticket(), LIVES, False, False
        body.stands_since = body.searches_at = self.agenda.now
        self.sleepers.pop(body, None)

    def report(self, body: Body, kind: Kind) -> None:
        self.outbox.append(tuple.__new__(Event, (kind, body.agent, body.cell)))  # twice as fast as `Event(...)`

    def note(self, body: Body, kind: Kind) -> None:
        """Reports a state of affairs when it begins, and not again until it has ended."""
        if kind not in body.reported:
            body.reported.add(kind)
            self.report(body, kind)

    def enter(self, body: Body, state: State, blocker: Body | None = None, watched: Sequence[Cell] = ()) -> None:
        """Every change of state comes through here, so that nobody stays on a list that it has left."""
        for cell in body.watched:
            del self.watchers[cell][body]
            if not self.watchers[cell]:
                del self.watchers[cell]
        body.state, body.blocker, body.watched = state, blocker, watched
        body.alarms.clear(RETRY)
        for cell in watched:
            self.watchers.setdefault(cell, {})[body] = None

    def wake(self, body: Body) -> None:
        """Has it think at once, in the order of rank. One that is under way will when it lands."""
        if body.step is None and not body.removed:
            body.alarms.queue(THINK, body.rank if body.lives else math.inf)

    def notify(self, cells: Iterable[Cell]) -> None:
        """The holder of these cells has left them, or has changed its mind."""
        for cell in cells:
            for body in self.watchers.get(cell, ()):
                self.wake(body)

    def notify_of(self, body: Body) -> None:
        self.notify(covered(body.spot, body.footprint))

    def rouse(self) -> None:
        """Something has happened that may loosen any jam."""
        for body in self.sleepers:
            body.alarms.set(RETRY, max(self.agenda.now, body.searches_at))
        self.sleepers.clear()
        if self.untangling is not None:
            self.untangling.is_outdated = True

    def line_up(self, body: Body) -> None:
        """As `wake`, for what may wait a frame or two. One that is under way only gets its guide ready."""
        self.lines.join(self.lines.thinkers, body)
