"""Runs a crowd through one frame."""

from collections.abc import Callable
from typing import Any, Final

from gridstar.agents.motion.booking import cancel
from gridstar.agents.motion.catches import catch, changed_pace
from gridstar.agents.motion.steps import check_step, end_step
from gridstar.agents.running.map_edits import take_in_edits
from gridstar.agents.state.agenda import ASK, CATCH, LAND, PERIOD, PLAN, RETRY, THINK
from gridstar.agents.state.body import Body
from gridstar.agents.state.world import LIVES, Line, World
from gridstar.agents.traffic.bearings import orient, take_bearings
from gridstar.agents.traffic.rules import decide, think
from gridstar.model.errors import CellError
from gridstar.model.numbers import Cell, as_cell

TURN: Final = 700
"""The work of one turn, apart from its searches."""


def advance(world: World, dt: float) -> None:
    """If a callback raises, the clock stops there, and the next frame takes up what was interrupted."""
    agenda, log = world.agenda, world.log
    agenda.prune(len(world.bodies))
    if log.revision != world.frame_revision:
        take_in_edits(world)
    for body in world.forceable:  # `forced` may look at anything, so it is asked on every frame
        if body.step is None:
            agenda.queue(body, ASK)
    end = agenda.end_of_frame(dt)
    while True:
        # Taking in edits visits every agent, so those by callbacks are taken in at most once a period.
        edited = log.revision != world.surveyed_revision
        survey_at = max(agenda.tick, world.surveyed_at + PERIOD) if edited else end + 1
        if (alarm := agenda.pop(min(survey_at, end) if edited else end)) is not None:
            try:
                _HANDLERS[alarm[1]](world, alarm[4])
            except BaseException:
                for body in world.bodies:
                    world.wake(body)
                raise
        elif survey_at <= end:
            take_in_edits(world)
        else:
            break
    world.frame_revision = log.revision


def _land(world: World, body: Body) -> None:
    step, agenda = body.step, world.agenda
    assert step is not None
    if edited := world.log.revision != world.surveyed_revision:  # a callback has just edited the map
        agenda.set(body, LAND, agenda.now)  # it must still land if its own `on_enter` raises
        check_step(world, step)
        if body.step is not step or body.removed:
            return
    end_step(world, body)
    body.landed_at = body.stands_since = agenda.now
    world.report(body, "entered")
    changed_pace(world, body)
    if body.forced is not None:
        agenda.queue(body, ASK)
    if not body.booked:
        ahead = take_bearings(world, body)
        if not edited and agenda.is_quiet():  # it saves a trip through the agenda
            decide(world, body, ahead)
            return
    world.wake(body)


def _retry(world: World, body: Body) -> None:
    if not (body.lives or body.is_fulfilled):
        body.lives = LIVES
    world.line_up(body)


def _serve_line(world: World, line: Line) -> None:
    """All who need guides get them before any of them steps, so that each knows where the others are going."""
    try:
        while line and world.may_plan():
            body = next(iter(line))
            del line[body]
            guide = body.guide
            if body.step is None and not body.booked:
                ahead = take_bearings(world, body)
                if body.guide is guide:
                    decide(world, body, ahead)
                else:
                    world.wake(body)
            elif body.detour is None and not body.task.is_idle:
                orient(world, body)
            world.allowance.spend(TURN)
    finally:
        line.alarms[PLAN] = None
        if line:
            world.line_up(next(iter(line)))


def _ask_forced(world: World, body: Body) -> None:
    """It runs on every frame, so it must change nothing unless the answer is new."""
    cell = body.cell
    answer = body.forced(body.agent) if body.forced and body.step is None else None
    if body.removed or body.cell != cell or body.step is not None:
        return
    forced_to = None if answer is None else _checked_force(body, as_cell(answer))
    if forced_to != body.forced_to:
        body.forced_to = forced_to
        cancel(world, body.booked)
        world.notify_of(body)
        world.wake(body)


def _checked_force(body: Body, cell: Cell) -> Cell | None:
    """One against a wall, or the edge of the map, is none."""
    here, ground = body.cell, body.ground
    cell = ground.frame.wrapped(cell)
    if ground.frame.steps_between(here, cell, diagonals=True) > 1 and (here, cell) not in ground.links:
        raise CellError(
            f"forced returned {cell} for the agent at {here}: it must return a neighbouring cell (not a direction), "
            "or None"
        )
    return cell if cell != here and ground.allows_forced(here, cell) else None


_HANDLERS: Final[dict[int, Callable[[World, Any], None]]] = {
    CATCH: catch,
    LAND: _land,
    RETRY: _retry,
    PLAN: _serve_line,
    ASK: _ask_forced,
    THINK: think,
}
