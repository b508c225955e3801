"""Has the agents near an edit, and those who stand with an order, take in that the map has changed.

One that is under way looks through the edits by itself at its next centre: see `Route`.
"""

import math
from contextlib import suppress
from itertools import product
from typing import Final

from gridstar.agents.ground.edit_watch import Edit
from gridstar.agents.ground.strides import SMALL
from gridstar.agents.motion.catches import foresee
from gridstar.agents.motion.steps import check_step
from gridstar.agents.running.commands import place
from gridstar.agents.state.body import Body, BookedStep, State
from gridstar.agents.state.clock import PERIOD
from gridstar.agents.state.world import World
from gridstar.model.errors import CellError
from gridstar.model.frame import Frame
from gridstar.model.numbers import Cell
from gridstar.realtime.allowance import WORK_PER_PERIOD

SAMPLES: Final = 48
SQUARE: Final = 8
MARGIN: Final = 3
"""An edit further than this from an agent of size 1 changes neither its step nor whom it touches."""


def take_in_edits(world: World) -> None:
    watch = world.current_watch()
    revision, squares = watch.revision, _squares_near(world.frame, watch.since(world.surveyed_revision))
    if world.untangling and any((x // SQUARE, y // SQUARE) in squares for x, y in world.untangling.window):
        world.untangling = None
    for body in list(world.bodies):
        step, (x, y) = body.step, body.cell
        is_near = (x // SQUARE, y // SQUARE) in squares or body.footprint != SMALL or not body.ground.is_plain
        if body.removed:
            continue
        if not is_near and body.fits_at == world.surveyed_revision:
            body.fits_at = revision
        if step is not None:
            if isinstance(step.passage, tuple):
                _check_flight(world, body, step)
            elif is_near or step.passage is not None:
                check_step(world, step)
                foresee(world, body)
        elif is_near:
            foresee(world, body)
            world.wake(body)
        elif body.state not in (State.WALKING, State.ASLEEP, State.PLANNING) and not body.task.is_idle:
            world.line_up(body)
    # Where all this was much work, planning skips a frame. But not every frame, or a restless map would starve it.
    is_much = 15 * len(world.bodies) + 300 * len(squares) > WORK_PER_PERIOD // 4
    if is_much and world.agenda.tick > world.surveyed_at + 3 * PERIOD:
        world.lines.searching.skip(world.agenda.tick // PERIOD, (world.agenda.tick + PERIOD - 1) // PERIOD)
    world.rouse()
    world.surveyed_revision, world.surveyed_at = revision, world.agenda.tick


def _check_flight(world: World, body: Body, step: BookedStep) -> None:
    """If a wall has come into the rest of its arc, it stops in the nearest cell, and falls from there."""
    flight, frame, (width, height) = step.action().flight, world.frame, body.footprint
    assert flight is not None
    (left, top), (across, down), now = frame.offset, frame.tile_size, step.progress(world.agenda.now) * flight.seconds
    points = [flight.at(now + (flight.seconds - now) * sample / SAMPLES) for sample in range(SAMPLES + 1)]
    corners = [((x - left) / across - width / 2, (y - top) / down - height / 2) for x, y in points]
    cells = {(column, row) for x, y in corners for column in _overlapped(x) for row in _overlapped(y)}
    if not all(body.ground.fits(frame.clamped(cell)) for cell in cells):
        with suppress(CellError):  # another is there, so it flies on
            place(world, body, frame.clamped((round(corners[0][0]), round(corners[0][1]))))


def _overlapped(at: float) -> tuple[int, int]:
    """To touch a cell is not to overlap it."""
    return math.floor(at + 1e-4), math.ceil(at - 1e-4)


def _squares_near(frame: Frame, edits: list[Edit]) -> set[Cell]:
    squares: set[Cell] = set()
    for _, (left, top), (right, bottom), _ in edits:
        columns = {frame.wrapped((x, top))[0] // SQUARE for x in range(left - MARGIN, right + MARGIN + 1)}
        rows = {frame.wrapped((left, y))[1] // SQUARE for y in range(top - MARGIN, bottom + MARGIN + 1)}
        squares.update(product(columns, rows))
    return squares
