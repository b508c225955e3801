"""Runs a crowd through one frame."""

from typing import Final

from gridstar.agents.motion.catches import catch, changed_pace
from gridstar.agents.motion.steps import check_step
from gridstar.agents.motion.timing import retime
from gridstar.agents.running.map_edits import take_in_edits
from gridstar.agents.state.agenda import ASK, CATCH, DECIDE, JAM, LAND, REVIEW, SEARCH, START, TICKS
from gridstar.agents.state.walker import Until, Walker
from gridstar.agents.state.world import World
from gridstar.agents.traffic.decisions import decide
from gridstar.agents.traffic.jams import declare_jam, search_detour
from gridstar.agents.traffic.wishes import ask_forced, line_up, review, think

SURVEY_GAP: Final = TICKS // 60
"""Taking in edits visits every agent, so those by callbacks are taken in at most once in this many ticks."""


def advance(world: World, dt: float) -> None:
    """If a callback raises, the clock stops there, and the next frame takes up what was interrupted."""
    agenda, log = world.agenda, world.log
    agenda.prune(len(world.walkers))
    if log.revision != world.frame_revision:
        take_in_edits(world)
    for walker in world.forceable:  # `forced` may look at anything, so it is asked on every frame
        if walker.step is None:
            agenda.queue(walker, ASK)
    end = agenda.end_of_frame(dt)
    while True:
        if world.to_retime:
            retime(world)
        edited = log.revision != world.surveyed_revision
        survey_at = max(agenda.tick, world.surveyed_at + SURVEY_GAP) if edited else end + 1
        if (alarm := agenda.pop(min(survey_at, end) if edited else end)) is not None:
            kind, walker = alarm
            try:
                _HANDLERS[kind](world, walker)
            except BaseException:
                world.waiting.leave(walker)
                agenda.wake(walker)
                raise
        elif survey_at <= end:
            take_in_edits(world)
        else:
            break
    world.frame_revision = log.revision


def _land(world: World, walker: Walker) -> None:
    step = walker.step
    assert step is not None
    if edited := world.log.revision != world.surveyed_revision:  # a callback has just edited the map
        world.agenda.set(walker, LAND, world.agenda.now)  # it must still land if its own `on_enter` raises
        check_step(world, walker, step)
        if walker.step is not step or walker.removed:
            return
        walker.alarms[LAND] = 0
    world.occupancy.finish_step(walker, step)
    walker.step, walker.anchor, walker.alarms[START] = None, walker.cell, 0
    world.outbox.append(("entered", walker.agent, walker.cell))
    if walker.waiters:
        world.waiting.wake_waiters(walker, None if walker.task is None else Until.LANDED)  # an idle one stays here
    changed_pace(world, walker)
    review(world, walker)
    if walker.forced is None and not edited and world.agenda.is_quiet():
        decide(world, walker)  # it saves a trip through the agenda
    else:
        line_up(world, walker)


_HANDLERS: Final = {
    CATCH: catch,
    START: changed_pace,
    LAND: _land,
    REVIEW: think,
    ASK: ask_forced,
    DECIDE: decide,
    JAM: declare_jam,
    SEARCH: search_detour,
}
