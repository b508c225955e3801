"""What a unit does on each step of a path, so that a game can play the right animation or press the right key."""

import math
from bisect import bisect_right
from dataclasses import dataclass, field
from itertools import pairwise
from typing import NamedTuple

from gridstar.model.errors import MapError, OptionError, shown
from gridstar.model.frame import Frame
from gridstar.model.limits import Footprint
from gridstar.model.numbers import Cell, Point, as_real
from gridstar.model.saved import State, opened, refusing_damage, saved

Course = tuple[float, float, float, tuple[float, ...], tuple[float, ...]]
"""A flight as the core gives it: its take-off, launch and pull, some times, and how far across it is by each, in cells.
It moves evenly between those times, and the last is its landing."""
Passage = str | Course
"""How a unit takes a link: that link's kind, or the course of its own flight."""


class Unit(NamedTuple):
    """What a path must know of its pathfinder, to turn cells into positions and actions."""

    frame: Frame
    footprint: Footprint
    has_gravity: bool


@dataclass(frozen=True)
class Flight:
    """A jump or a fall from one foothold to another. `Path.actions` makes it."""

    takeoff: float
    """Until this many seconds, the unit runs along the ground."""
    launch: float
    """The upward speed with which it then leaves. It is 0 for a fall."""
    seconds: float
    """When it lands."""
    _pull: float = field(repr=False)
    _down: int = field(repr=False)
    _heights: tuple[float, float] = field(repr=False)
    _times: tuple[float, ...] = field(repr=False)
    _xs: tuple[float, ...] = field(repr=False)

    def at(self, t: float) -> Point:
        """The world position of the unit's centre after `t` seconds. Before 0 it is the start, and later the end."""
        time, times, xs = as_real(t), self._times, self._xs
        if time is None or math.isnan(time):
            raise OptionError(f"t is a number of seconds, not {shown(t)}")
        if not 0 < time < self.seconds:
            return (xs[0], self._heights[0]) if time <= 0 else (xs[-1], self._heights[1])
        leg, air = bisect_right(times, time), max(time - self.takeoff, 0)
        x = xs[leg - 1] + (xs[leg] - xs[leg - 1]) * (time - times[leg - 1]) / (times[leg] - times[leg - 1])
        return x, self._heights[0] + self._down * (self._pull * air / 2 - self.launch) * air

    def __getstate__(self) -> State:
        course = self.takeoff, self.launch, self._pull, self._times, self._xs
        return saved(course=course, down=self._down, heights=self._heights)

    def __setstate__(self, state: State) -> None:
        state = opened(state, "Flight")
        with refusing_damage("Flight"):
            (takeoff, launch, pull, times, xs), (start, end) = _checked_course(state["course"]), state["heights"]
            Flight.__init__(self, takeoff, launch, times[-1], pull, int(state["down"]), (+start, +end), times, xs)


class Action(NamedTuple):
    """One step of a path.

    `kind` is "step", or a link's own. With gravity a step is "walk", "climb", "jump" or "fall", and only the last two
    have a `flight`.
    """

    kind: str
    start: Cell
    end: Cell
    flight: Flight | None


def action_of(start: Cell, end: Cell, passage: Passage | None, unit: Unit) -> Action:
    """`passage` is None for a step that is no link."""
    frame, footprint, has_gravity = unit
    if passage is None:
        return Action("step" if not has_gravity else "walk" if start[1] == end[1] else "climb", start, end, None)
    if isinstance(passage, str):
        return Action(passage, start, end, None)
    takeoff, launch, pull, times, across = passage
    xs = tuple(frame.offset[0] + (start[0] + cells + footprint[0] / 2) * frame.tile_size[0] for cells in across)
    heights = frame.footprint_center(start, footprint)[1], frame.footprint_center(end, footprint)[1]
    flight = Flight(takeoff, launch, times[-1], pull, -1 if frame.y_up else 1, heights, times, xs)
    return Action("jump" if launch else "fall", start, end, flight)


def checked_passage(passage: Passage) -> Passage:
    """For one that was saved."""
    return passage if isinstance(passage, str) else _checked_course(passage)


def _checked_course(course: Course) -> Course:
    takeoff, launch, pull, times, across = course
    finite = all(map(math.isfinite, (takeoff, launch, pull, *times, *across)))
    if not (finite and len(times) == len(across) > 1 and times[0] == 0 and all(a <= b for a, b in pairwise(times))):
        raise MapError("a flight's course is impossible")
    return takeoff, launch, pull, tuple(times), tuple(across)
