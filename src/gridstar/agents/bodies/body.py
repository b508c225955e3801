"""Where one agent is, and how it moves."""

import math
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any, Literal, TypeAlias

from gridstar._core import kernels
from gridstar.agents.bodies.ground import Ground
from gridstar.model.numbers import Cell, Pair, Point
from gridstar.queries.pathfinder import Pathfinder

Kind = Literal["entered", "arrived", "caught", "blocked", "no_route", "trapped"]
Report = tuple[Kind, Any, Cell]
"""The fields of an `Event`."""


Step: TypeAlias = kernels.Step


@dataclass(slots=True, eq=False, repr=False)
class Body:
    agent: Any  # the `Agent` that users hold
    outbox: list[Report]
    ground: Ground
    serial: int
    cell: Cell
    size: int
    speed: float
    solid: bool
    slowed_by_cost: bool
    yields: bool
    forced: Callable[[Any], Pair | None] | None
    on_enter: Callable[[Any, Cell], object] | None
    removed: bool = False
    step: Step | None = None
    direction: Cell = (0, 0)
    rolling: bool = False  # it has not come to rest since its last step
    episodes: set[Kind] = field(default_factory=set)  # what has been reported and still holds
    anchor: Cell = field(init=False)  # where its step began, or else its cell: at most one step from where it is

    def __post_init__(self) -> None:
        self.anchor = self.cell if self.step is None else self.step.start

    @property
    def finder(self) -> Pathfinder:
        return self.ground.finder

    @property
    def step_time(self) -> float:
        """The seconds that a plain, straight step takes it."""
        return self.ground.strides.straight / self.speed if self.speed else math.inf

    def position(self, now: float) -> Point:
        """Across a seam, it slides off one edge for half of the step, and then in over the other."""
        frame, step = self.ground.frame, self.step
        if step is None or step.link:
            return frame.center(self.anchor, self.size)
        start, end, share = step.start, step.end, step.progress(now)
        if frame.wrap is not None:
            start, end = (start, frame.unwrapped(end, start)) if share < 0.5 else (frame.unwrapped(start, end), end)
        (x, y), (to_x, to_y) = frame.center(start, self.size), frame.center(end, self.size)
        return x + (to_x - x) * share, y + (to_y - y) * share

    def report(self, kind: Kind) -> None:
        self.outbox.append((kind, self.agent, self.cell))

    def note(self, kind: Kind, holds: bool = True) -> None:
        """Reports a state of affairs when it begins, and not again until it has ended."""
        if not holds:
            self.episodes.discard(kind)
        elif kind not in self.episodes:
            self.episodes.add(kind)
            self.report(kind)
