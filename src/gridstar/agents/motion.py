"""Steps: how they begin, end, change pace and are taken back."""

import math
from typing import Final

from gridstar.agents.agenda import DECIDE, LAND
from gridstar.agents.catches import foresee
from gridstar.agents.scene import Scene
from gridstar.agents.terrain import barred, can_be_pushed, entry_cost, fits, is_link, offset
from gridstar.agents.walker import Step, Walker
from gridstar.model.numbers import Cell

MAX_RATE: Final = 1e6
"""Steps a second. Any faster and the clock might not move at all."""

HORDE: Final = 200
"""With more pursuers than this, those that queue behind one another think again only when the queue moves."""


def set_out(scene: Scene, moves: dict[Walker, Cell]) -> None:
    """Begins these steps together. Each cell is free, or is left by another of the walkers."""
    revision = scene.grid.revision
    steps = {walker: _new_step(scene, walker, cell) for walker, cell in moves.items()}
    if not _run_callbacks(scene, steps):
        for walker in steps:
            scene.agenda.wake(walker)
        return
    for walker, step in steps.items():
        walker.direction = offset(step.start, step.end)
        walker.fits_at = -1 if step.forced else revision
    _begin(scene, steps)


def land(scene: Scene, walker: Walker) -> None:
    step = walker.step
    if step is not None and scene.grid.revision != scene.surveyed_revision:  # a callback has just edited the map
        scene.agenda.set(walker, LAND, scene.agenda.now)  # it must still land if its own `on_enter` raises
        check_step(scene, walker, step)
        if walker.step is not step or walker.removed:
            return
        walker.alarms[LAND] = 0
    walker.step = None
    walker.report("entered")
    scene.agenda.wake(walker)
    changed_pace(scene, walker)


def turn_back(scene: Scene, walker: Walker) -> None:
    """Reverses the step under way, unless that is not possible."""
    step, finder, now = walker.step, walker.finder, scene.agenda.now
    if step is None or not step.reversible or scene.holds.obstacle(walker, step.start):
        return
    if not fits(finder, step.start) or _shut_behind(scene, walker, step):
        return
    # On a link it has not left yet, so there is no way back to cover, only the time.
    start = step.start if step.link else step.end
    length = _length(scene, walker, start, step.start, step.link)
    back = Step(start, step.start, length, step.link, False, not step.link, now, 1 - step.progress(now), 0.0)
    back.rate = _rate(walker, back)
    step.reversible = False  # or a callback that steers could come here again
    if _run_callbacks(scene, {walker: back}):
        walker.direction = offset(step.end, step.start)
        walker.fits_at = -1
        _begin(scene, {walker: back})


def check_step(scene: Scene, walker: Walker, step: Step) -> None:
    """Turns back if the cell ahead has turned solid, or the way there was shut before the walker got half way."""
    finder = walker.finder
    if step.progress(scene.agenda.now) >= 0.5 and fits(finder, step.end):
        return
    if not (can_be_pushed(finder, step.start, step.end) if step.forced else step.end in finder.neighbors(step.start)):
        turn_back(scene, walker)


def retime(scene: Scene, walker: Walker) -> None:
    """Has the rest of the step under way go at the walker's present speed."""
    step, now = walker.step, scene.agenda.now
    if step is not None:
        step.since, step.done, step.rate = now, step.progress(now), _rate(walker, step)
        scene.agenda.set(walker, LAND, step.ends_at())
        changed_pace(scene, walker)


def changed_cell(scene: Scene, walker: Walker) -> None:
    """Tells all whom it concerns that the walker has another cell."""
    walker.episodes.discard("arrived")
    walker.episodes.discard("blocked")
    if walker.route is not None and not walker.route.path:
        walker.route = None
    scene.queues.leave(walker)
    for waiter in walker.waiters:
        scene.agenda.wake(waiter)
    horde = len(walker.pursuers) > HORDE
    for pursuer in walker.pursuers:
        ahead = pursuer.blocker
        if not (horde and ahead is not None and ahead.guide is pursuer.guide):
            scene.agenda.wake(pursuer)
    changed_pace(scene, walker)


def changed_pace(scene: Scene, walker: Walker) -> None:
    scene.neighborhoods = None
    scene.queues.stir()
    foresee(scene, walker)
    for pursuer in walker.pursuers:
        foresee(scene, pursuer)


def _new_step(scene: Scene, walker: Walker, end: Cell) -> Step:
    start, finder = walker.cell, walker.finder
    link = is_link(finder, start, end)
    # Once the cell ahead is solid the pathfinder can no longer say whether the step back is legal, so ask now.
    may_be_one_way = link or walker.pushed or finder.can_step is not None or scene.grid.blocked_steps
    reversible = not may_be_one_way or start in finder.neighbors(end)
    length = _length(scene, walker, start, end, link)
    step = Step(start, end, length, link, walker.pushed, reversible, scene.agenda.now, 0.0, 0.0)
    step.rate = _rate(walker, step)
    return step


def _length(scene: Scene, walker: Walker, start: Cell, end: Cell, link: bool) -> float:
    width, height = scene.frame.tile_size
    length = width if link else math.hypot((end[0] - start[0]) * width, (end[1] - start[1]) * height)
    return length * entry_cost(walker.finder, end) if walker.slowed_by_cost else length


def _rate(walker: Walker, step: Step) -> float:
    return min(walker.speed / step.length, MAX_RATE)


def _shut_behind(scene: Scene, walker: Walker, step: Step) -> bool:
    """Whether a blocked step forbids the way back. A door that shuts in the walker's face does not."""
    if step.link or not barred(scene.grid, step.end, step.start, walker.size):
        return False
    return step.progress(scene.agenda.now) >= 0.5 or not barred(scene.grid, step.start, step.end, walker.size)


def _run_callbacks(scene: Scene, steps: dict[Walker, Step]) -> bool:
    """Calls each `on_enter`, which may do anything to the crowd. Returns whether the steps can still be taken."""
    before = None
    for walker, step in steps.items():
        if walker.on_enter is not None and not walker.removed:
            before = before or _whereabouts(steps)
            revision = scene.grid.revision
            walker.on_enter(walker.agent, step.end)
            step.reversible &= scene.grid.revision == revision
    if before is None:
        return True
    return before == _whereabouts(steps) and all(
        scene.holds.obstacle(walker, step.end) in (None, *steps) for walker, step in steps.items()
    )


def _whereabouts(steps: dict[Walker, Step]) -> list[object]:
    return [(walker.cell, walker.size, walker.step, walker.removed) for walker in steps]


def _begin(scene: Scene, steps: dict[Walker, Step]) -> None:
    for walker in steps:
        scene.holds.release(walker)
    for walker, step in steps.items():
        walker.cell, walker.step, walker.rolling = step.end, step, True
        walker.alarms[DECIDE] = 0
        scene.holds.take(walker)
        scene.agenda.set(walker, LAND, step.ends_at())
    for walker in steps:
        changed_cell(scene, walker)
