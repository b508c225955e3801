"""Steps: how they begin, end and are taken back."""

import math
from typing import Final

from gridstar.agents.bodies.body import Step
from gridstar.agents.motion.catches import changed_pace
from gridstar.agents.motion.timing import duration_of, fits_in, schedule, simple_landing
from gridstar.agents.state.agenda import ASK, DECIDE, LAND, REVIEW, START
from gridstar.agents.state.walker import Walker
from gridstar.agents.state.world import World
from gridstar.model.numbers import Cell

HORDE: Final = 200
"""With more pursuers than this, those that queue behind one another think again only when the queue moves."""


def new_step(walker: Walker, end: Cell) -> Step:
    start, ground = walker.cell, walker.ground
    link = ground.is_link(start, end)
    step = Step(start, end, _length(walker, start, end, link), link)
    step.forced = walker.shove is not None
    if link or step.forced or ground.has_one_way_steps():
        # Once the cell ahead is solid the pathfinder can no longer say whether the step back is legal, so ask now.
        step.reversible = start in ground.moves(end)
    return step


def set_out(world: World, moves: dict[Walker, Cell]) -> bool:
    """Begins these steps, unless a callback spoils them. Each cell is free, or is left by another of the walkers."""
    revision = world.log.revision
    steps = {walker: new_step(walker, cell) for walker, cell in moves.items()}
    if not _run_callbacks(world, steps):
        for walker in steps:
            world.agenda.wake(walker)
        return False
    for walker, step in steps.items():
        walker.direction = _direction(world, step.start, step.end, step.link)
        walker.fits_at = -1 if step.forced else revision
    _begin(world, steps)
    return True


def stroll(world: World, walker: Walker, end: Cell) -> bool:
    """`set_out` for most steps, at a third of the cost. It fails for a held cell, and whatever else is not simple."""
    start, ground, agenda = walker.cell, walker.ground, world.agenda
    if walker.size > 1 or walker.on_enter or walker.shove or (start, end) in ground.links:
        return False
    stride, not_before = world.strides.between(start, end), 0.0
    if walker.solid:
        not_before = simple_landing(world, start, end, stride)
        if not_before == math.inf:
            return False
        world.occupancy.move_small(walker, end)
    if walker.slowed_by_cost or ground.has_one_way_steps():
        step = new_step(walker, end)
    else:
        step = Step(start, end, stride.length, False)
    step.since, step.until = agenda.now, max(agenda.now + duration_of(walker, step), not_before)
    walker.cell, walker.step, walker.direction, walker.rolling = end, step, stride.direction, True
    agenda.set(walker, LAND, step.until)
    changed_cell(world, walker)
    changed_pace(world, walker)
    return True


def turn_back(world: World, walker: Walker) -> None:
    """Reverses the step under way, unless that is not possible."""
    step = walker.step
    if step is None or not step.reversible or world.occupancy.obstacles(walker, step.start):
        return
    done = step.progress(world.agenda.now)
    if not walker.ground.fits(step.start) or _is_shut_behind(walker, step, done):
        return
    # On a link it has not left yet, so there is no way back to cover, only the time.
    start = step.start if step.link else step.end
    back = Step(start, step.start, _length(walker, start, step.start, step.link), step.link)
    back.done, back.reversible = 1 - done, not step.link
    if not fits_in(world, walker, back):
        return
    step.reversible = False  # or a callback that steers could come here again
    if _run_callbacks(world, {walker: back}):
        walker.direction = _direction(world, step.end, step.start, step.link)
        walker.fits_at = -1
        _begin(world, {walker: back})


def check_step(world: World, walker: Walker, step: Step) -> None:
    """Turns back if the cell ahead has turned solid, or the way there was shut before the walker got half way."""
    ground = walker.ground
    if step.progress(world.agenda.now) >= 0.5 and ground.fits(step.end):
        return
    if not (ground.allows_forced(step.start, step.end) if step.forced else step.end in ground.moves(step.start)):
        turn_back(world, walker)


def lift(world: World, walker: Walker) -> None:
    """Takes the walker off the map. Those who were keeping pace with it may now go faster."""
    if walker.step is not None:
        world.to_retime.update(dict.fromkeys(world.occupancy.near(walker, walker.step)))
        world.paused.discard(walker)
    world.occupancy.withdraw(walker)


def changed_cell(world: World, walker: Walker) -> None:
    """Tells all whom it concerns that the walker has another cell."""
    if walker.episodes:
        walker.episodes -= {"arrived", "blocked", "caught"}
    task = walker.task
    if task is not None and task.route is not None and not task.route.path:
        task.route = None
    if walker.awaited:
        world.waiting.leave(walker)
    for waiter in walker.waiters:
        world.agenda.wake(waiter)
    if walker.pursuers:
        _alert_pursuers(world, walker)


def _alert_pursuers(world: World, walker: Walker) -> None:
    horde = len(walker.pursuers) > HORDE
    for pursuer in [each for each in walker.pursuers if each.step is None]:
        pursuer.episodes.discard("caught")
        if not (horde and pursuer.awaited and pursuer.awaited[0].target is walker):
            world.agenda.wake(pursuer)


def _length(walker: Walker, start: Cell, end: Cell, link: bool) -> float:
    ground = walker.ground
    length = ground.strides.straight if link else ground.strides.between(start, end).length
    return length * ground.entry_cost(end) if walker.slowed_by_cost else length


def _direction(world: World, start: Cell, end: Cell, link: bool) -> Cell:
    return (end[0] - start[0], end[1] - start[1]) if link else world.strides.between(start, end).direction


def _is_shut_behind(walker: Walker, step: Step, done: float) -> bool:
    """Whether a thin wall forbids the way back. A door that shuts in the walker's face does not."""
    if step.link or not walker.ground.is_barred(step.end, step.start):
        return False
    return done >= 0.5 or not walker.ground.is_barred(step.start, step.end)


def _run_callbacks(world: World, steps: dict[Walker, Step]) -> bool:
    """Calls each `on_enter`, which may do anything to the crowd. Returns whether the steps can still be taken."""
    before = None
    for walker, step in steps.items():
        if walker.on_enter is not None and not walker.removed:
            before = before or _whereabouts(steps)
            revision = world.log.revision
            walker.on_enter(walker.agent, step.end)
            step.reversible &= world.log.revision == revision
    if before is None:
        return True
    return before == _whereabouts(steps) and all(
        other in steps for walker, step in steps.items() for other in world.occupancy.obstacles(walker, step.end)
    )


def _whereabouts(steps: dict[Walker, Step]) -> list[object]:
    return [(walker.cell, walker.size, walker.step, walker.removed) for walker in steps]


def _begin(world: World, steps: dict[Walker, Step]) -> None:
    for walker in steps:
        lift(world, walker)
    for walker, step in steps.items():
        walker.cell, walker.step, walker.rolling, walker.shove = step.end, step, True, None
        walker.anchor, alarms = step.start, walker.alarms
        alarms[START] = alarms[LAND] = alarms[REVIEW] = alarms[ASK] = alarms[DECIDE] = 0
        world.occupancy.enter(walker)
    for walker in steps:
        changed_cell(world, walker)
    schedule(world, steps)
