"""The state of one crowd."""

import math
from typing import TYPE_CHECKING

from gridstar.agents.agenda import Agenda
from gridstar.agents.events import Event
from gridstar.agents.guides import Guides
from gridstar.agents.holds import Holds
from gridstar.agents.queues import Queues
from gridstar.agents.touch import Neighborhoods
from gridstar.agents.walker import Walker
from gridstar.model.frame import Frame
from gridstar.model.grid import Grid, edits_since
from gridstar.model.numbers import Cell

if TYPE_CHECKING:
    from gridstar.agents.crowd import Crowd

Edits = list[tuple[Cell, Cell]] | None
"""The lowest and highest cell of each rectangle, or None if anything may have changed."""


class Scene:
    """What a `Crowd` is a handle to."""

    def __init__(self, crowd: "Crowd | None", grid: Grid, frame: Frame) -> None:
        self.crowd = crowd
        self.grid = grid
        self.frame = frame
        self.walkers: dict[Walker, None] = {}  # dicts serve as ordered sets, so that every run is the same
        self.pushable: dict[Walker, None] = {}  # those with a `forced` callback
        self.added = 0
        self.agenda = Agenda()
        self.holds = Holds()
        self.queues = Queues(self.agenda)
        self.guides = Guides()
        self.neighborhoods: Neighborhoods | None = None  # built when asked for, dropped when anyone moves
        self.outbox: list[Event] = []
        self.saved_edits: Edits = []  # those not yet surveyed when it was saved: a saved grid forgets its edits
        self.surveyed_revision = 0
        self.surveyed_at = -math.inf
        self.updating = False

    def admit(self, walker: Walker) -> None:
        self.walkers[walker] = None
        self.holds.take(walker)
        if walker.forced is not None:
            self.pushable[walker] = None

    def unsurveyed_edits(self) -> Edits:
        recent = edits_since(self.grid, self.surveyed_revision)
        return None if recent is None or self.saved_edits is None else self.saved_edits + recent
