"""Runs a crowd through one frame."""

from collections.abc import Callable
from functools import partial
from typing import Any, Final

from gridstar.agents.motion.booking import cancel
from gridstar.agents.motion.catches import catch, changed_pace
from gridstar.agents.motion.steps import check_step, end_step
from gridstar.agents.running.map_edits import take_in_edits
from gridstar.agents.state.body import Body
from gridstar.agents.state.clock import ASK, CATCH, LAND, LAST_SECOND, PERIOD, RETRY, SERVE, THINK, TICKS
from gridstar.agents.state.world import LIVES, World
from gridstar.agents.traffic.bearings import orient, take_bearings
from gridstar.agents.traffic.rules import decide, think
from gridstar.model.errors import CellError, OptionError
from gridstar.model.numbers import Cell, as_cell


def advance(world: World, dt: float) -> None:
    """If a callback raises, the clock stops there, and the next frame takes up what was interrupted."""
    agenda, log = world.agenda, world.log
    end = _end_of_frame(world, dt)
    if log.revision != world.frame_revision:
        take_in_edits(world)
    for body in world.forceable:  # `forced` may look at anything, so it is asked on every frame
        if body.step is None:
            body.alarms.queue(ASK, 0)
    while True:
        # Taking in edits visits every agent, so those by callbacks are taken in at most once a period.
        edited = log.revision != world.surveyed_revision
        survey_at = max(agenda.tick, world.surveyed_at + PERIOD) if edited else end + 1
        # No step begins at the very end, so an order that is given before the next frame still counts.
        if (owner := agenda.pop(min(survey_at, end) if edited else end, LAND)) is not None:
            try:
                _HANDLERS[agenda.kind](world, owner)
            except BaseException:
                for body in world.bodies:
                    world.wake(body)
                raise
        elif survey_at <= end:
            take_in_edits(world)
        else:
            break
    world.frame_revision = log.revision


def _end_of_frame(world: World, dt: float) -> int:
    if world.agenda.now + dt >= LAST_SECOND:
        raise OptionError(f"a crowd's clock runs for at most {LAST_SECOND:,} seconds, and this dt would pass that")
    seconds, rest = divmod(dt, 1)
    ticks = round(exact := rest * TICKS + world.spare)
    world.spare = exact - ticks
    return world.agenda.tick + int(seconds) * TICKS + ticks


def _land(world: World, body: Body) -> None:
    step, agenda = body.step, world.agenda
    assert step is not None
    if edited := world.log.revision != world.surveyed_revision:  # a callback has just edited the map
        body.alarms.set(LAND, agenda.now)  # it must still land if its own `on_enter` raises
        check_step(world, step)
        if body.step is not step or body.removed:
            return
    end_step(world, body)
    body.landed_at = body.stands_since = agenda.now
    world.report(body, "entered")
    world.neighborhoods = None
    if body.forced is not None:
        body.alarms.queue(ASK, 0)
    ahead = None if body.booked else take_bearings(world, body)
    if body.booked or edited or not agenda.is_quiet():
        world.wake(body)
    else:  # it saves a trip through the agenda
        decide(world, body, ahead)
    if body.step is None and not body.removed:
        changed_pace(world, body)


def _retry(world: World, body: Body) -> None:
    if not (body.lives or body.is_fulfilled):
        body.lives = LIVES
    world.line_up(body)


def _take_turn(world: World, body: Body) -> None:
    """All who need guides get them before any of them steps, so that each knows where the others are going."""
    guide = body.guide
    if body.step is None and not body.booked:
        ahead = take_bearings(world, body)
        if body.guide is guide or ahead is None:
            decide(world, body, ahead)
        else:
            world.wake(body)
    elif body.detour is None and not body.task.is_idle:
        orient(world, body)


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
    SERVE: lambda world, lines: lines.serve(partial(_take_turn, world)),
    ASK: _ask_forced,
    THINK: think,
}
