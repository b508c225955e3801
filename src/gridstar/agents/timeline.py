"""Runs a crowd through one frame."""

import math
from typing import Final

from gridstar.agents.agenda import CATCH, DECIDE, INSTANT, JAM, LAND, SEARCH
from gridstar.agents.catches import catch
from gridstar.agents.decisions import consult_order, decide
from gridstar.agents.detours import declare_jam, search_detour
from gridstar.agents.motion import land
from gridstar.agents.scene import Scene
from gridstar.agents.survey import survey
from gridstar.agents.walker import Walker

HANDLERS: Final = {CATCH: catch, LAND: land, DECIDE: decide, JAM: declare_jam, SEARCH: search_detour}

SURVEY_GAP: Final = 1 / 60
"""A survey visits every agent, so edits by callbacks start at most one in this many seconds."""


def advance(scene: Scene, dt: float) -> None:
    """If a callback raises, the clock stops there, and the next frame takes up what was interrupted."""
    agenda, end = scene.agenda, scene.agenda.now + dt
    agenda.prune(len(scene.walkers))
    if scene.grid.revision != scene.surveyed_revision or scene.saved_edits != []:
        survey(scene)
    for walker in scene.pushable:  # `forced` may look at anything, so it is asked on every frame
        agenda.wake(walker)
    _ring_alarms(scene, end)
    agenda.now = end


def _ring_alarms(scene: Scene, end: float) -> None:
    agenda, grid = scene.agenda, scene.grid
    unfinished: list[tuple[Walker, int, float]] = []
    try:
        while True:
            edited = grid.revision != scene.surveyed_revision
            survey_at = max(agenda.now, scene.surveyed_at + SURVEY_GAP) if edited else math.inf
            alarm = agenda.pop(survey_at - INSTANT if survey_at <= end else end + INSTANT)
            if alarm is None:
                if survey_at > end:
                    return
                agenda.now = survey_at
                survey(scene)
                continue
            kind, walker = alarm
            unfinished.append((walker, kind, agenda.now))
            if kind <= LAND or agenda.now < end - INSTANT:
                HANDLERS[kind](scene, walker)
                unfinished.pop()
            elif kind == DECIDE:
                # No time is left for a step, so none begins: an order given before the next frame still counts.
                consult_order(scene, walker)
    finally:
        for walker, kind, time in unfinished:
            if _still_applies(scene, walker, kind):
                agenda.set(walker, kind, time)


def _still_applies(scene: Scene, walker: Walker, kind: int) -> bool:
    if walker.removed or walker.step is not None or walker.alarms[kind]:
        return False
    if kind == SEARCH:
        return walker is next(iter(scene.queues.line), None)
    return kind == DECIDE or (kind == JAM and walker.blocker is not None)
