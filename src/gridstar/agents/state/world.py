"""The state of one crowd."""

from functools import cached_property
from typing import cast
from weakref import WeakValueDictionary

from gridstar.agents.bodies.body import Body, Report
from gridstar.agents.bodies.ground import Ground, Rect
from gridstar.agents.bodies.occupancy import Occupancy
from gridstar.agents.bodies.strides import Strides
from gridstar.agents.bodies.touch import Neighborhoods
from gridstar.agents.orders.gathering import Gather
from gridstar.agents.orders.order import Order
from gridstar.agents.orders.pursuit import Pursuit
from gridstar.agents.orders.shared_fields import FieldPool
from gridstar.agents.state.agenda import TICKS, Agenda
from gridstar.agents.state.waiting import Waiting
from gridstar.agents.state.walker import Walker
from gridstar.model.edit_log import EditLog
from gridstar.model.frame import Frame
from gridstar.model.grid import Grid, contents_of, edits_since
from gridstar.queries.pathfinder import Pathfinder


class World:
    """What a `Crowd` is a handle to. Dicts serve as ordered sets, so that every run is the same."""

    def __init__(self, crowd: object, grid: Grid, frame: Frame, swaps: bool = True) -> None:
        self.crowd = crowd
        self.grid = grid
        self.frame = frame
        self.swaps = swaps
        self.walkers: dict[Walker, None] = {}
        self.added = 0
        self.agenda = Agenda()
        self.waiting = Waiting(self.agenda)
        self.outbox: list[Report] = []
        self.changed_at = 0.0  # when last an order, an edit or the like may have loosened a jam
        self.to_retime: dict[Walker, None] = {}  # the steps of these, and those near them, need new times
        self.updating = False

        self.frame_revision = 0  # of the grid, when the last frame ended
        self.surveyed_revision = 0
        self.surveyed_at = -TICKS
        self.saved_revision = 0
        self.saved_edits: list[Rect] | None = []  # not yet surveyed when it was saved: a saved grid forgets its edits

        # All that follows can be worked out from the walkers.
        self.occupancy: Occupancy[Walker] = Occupancy()
        self.forceable: dict[Walker, None] = {}  # those with a `forced` callback
        self.paused: set[Walker] = set()
        self.fields = FieldPool()
        self.neighborhoods: Neighborhoods[Walker] | None = None  # built when asked for, dropped when anyone moves
        self.strides = Strides(frame)
        self._grounds: WeakValueDictionary[int, Ground] = WeakValueDictionary()

    @cached_property
    def log(self) -> EditLog:
        """Its `revision` is quicker to read than the grid's."""
        return contents_of(self.grid).log

    def ground_for(self, finder: Pathfinder) -> Ground:
        return self._grounds.setdefault(id(finder), Ground(self.grid, self.frame, self.strides, finder))

    def admit(self, walker: Walker) -> None:
        self.walkers[walker] = None
        self.occupancy.enter(walker)
        if walker.forced is not None:
            self.forceable[walker] = None
        if walker.step is not None and walker.step.paused:
            self.paused.add(walker)

    def assign(self, walker: Walker, order: Order | None) -> None:
        """Unties the walker from its order's target and group, and ties it to those of this one."""
        old = walker.order
        if isinstance(old, Pursuit):
            self.fields.take_back(old.fields)
        if isinstance(old, Gather):
            del old.gathering.members[walker]
        if walker.target is not None:
            del walker.target.pursuers[walker]
        walker.order, walker.target = order, None
        walker.task = None if order is None or order.finished else order
        if isinstance(order, Gather):
            order.gathering.members[walker] = None
        if isinstance(order, Pursuit):
            order.fields = self.fields.lend(walker.ground, order.target)
            if isinstance(order.target, Body):
                walker.target = cast(Walker, order.target)
                walker.target.pursuers[walker] = None

    def resume(self, walker: Walker) -> None:
        """Has an idle walker carry out its finished order once more."""
        if walker.order is not None and walker.task is None:
            walker.order.finished, walker.task = False, walker.order
            walker.priority.restart(self.agenda.now)
            self.agenda.wake(walker)

    def note_change(self) -> None:
        self.changed_at = self.agenda.now
        self.waiting.stir()

    def unsurveyed_edits(self) -> list[Rect] | None:
        """None if anything may have changed."""
        recent = edits_since(self.grid, max(self.surveyed_revision, self.saved_revision))
        return None if recent is None or self.saved_edits is None else self.saved_edits + recent
