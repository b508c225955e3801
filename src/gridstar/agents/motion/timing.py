"""When each step begins and ends, so that solid agents keep their distance.

Invariant: no two steps are `too_close`, where one that is paused counts as standing where it is for ever. A step gets
its times after those that it must follow. It goes at full speed if it can, or else keeps pace with them, or else waits.
"""

import math
from collections.abc import Iterable
from typing import Final

from gridstar.agents.bodies.body import Step
from gridstar.agents.bodies.occupancy import serial_of
from gridstar.agents.bodies.spacing import too_close
from gridstar.agents.bodies.strides import Stride, corners
from gridstar.agents.motion.catches import changed_pace
from gridstar.agents.state.agenda import LAND, NEVER, START
from gridstar.agents.state.walker import Walker
from gridstar.agents.state.world import World
from gridstar.model.numbers import Cell

SHORTEST_STEP: Final = 1e-6
"""In seconds. Any shorter and the clock might not move at all."""


def schedule(world: World, walkers: Iterable[Walker]) -> None:
    """Gives times to paused steps. Those of frozen agents stay paused, and so do those behind them."""
    frozen: set[Walker] = set()
    for walker in walkers:
        if walker.speed and walker.step is not None and walker.step.paused and _start(world, walker) is None:
            continue
        line = {walker: None}  # each waits for the next to get going
        while line:
            last = next(reversed(line))
            if not last.speed or last in frozen:
                frozen.update(line)
                break
            ahead = _start(world, last) if last.step is not None and last.step.paused else None
            if ahead is None:
                del line[last]
            elif ahead in line:
                _start_together(world, list(line)[list(line).index(ahead) :])
            else:
                line[ahead] = None
    for walker in sorted(frozen, key=serial_of):
        world.paused.add(walker)
        changed_pace(world, walker)


def retime(world: World) -> None:
    """After a change of speed, times afresh all the steps that hang together with the one that changed."""
    group, now = [walker for walker in world.to_retime if not walker.removed], world.agenda.now
    seen, world.to_retime = set(group), {}
    for walker in group:
        world.waiting.wake_waiters(walker)
        if walker.step is not None:
            group += (near := [other for other in world.occupancy.near(walker, walker.step) if other not in seen])
            seen.update(near)
            walker.step.pause(now)
            walker.alarms[START] = walker.alarms[LAND] = 0
    schedule(world, [walker for walker in group if walker.step is not None])


def paused_in_way(world: World, walker: Walker, step: Step) -> Walker | None:
    """An agent that has stopped between two centres, where it leaves no room for this step."""
    now = world.agenda.now
    paused = [other for other in world.occupancy.near(walker, step) if other in world.paused]
    return next(iter(_in_way(walker, step.timed(now, now + 1), paused, now)), None)


def fits_in(world: World, walker: Walker, step: Step) -> bool:
    """Whether the step can begin at once, at full speed."""
    now = world.agenda.now
    trial = step.timed(now, now + duration_of(walker, step)) if walker.speed else step
    return not _in_way(walker, trial, world.occupancy.near(walker, step), now)


def simple_landing(world: World, start: Cell, end: Cell, stride: Stride) -> float:
    """For a step of size 1 that begins now: a time at or after which it may safely land, or `inf` if that is not plain.

    It is safe to keep pace with one that has left the cell ahead, unless that turned by more than a right angle.
    """
    leavers = world.occupancy.leavers
    if end in world.occupancy.holders or start in leavers or world.waiting.claims:
        return math.inf
    if stride.diagonal:
        one, other = corners(start, end)
        for crosser in leavers.get(one, ()) + leavers.get(other, ()):
            if crosser.cell in (one, other) or crosser.size > 1:
                return math.inf
    landing = 0.0
    for ahead in leavers.get(end, ()):
        step = ahead.step
        if step is None or step.link or ahead.size > 1 or step.since > world.agenda.now:
            return math.inf
        if (world.strides.between(end, step.end).vector * stride.vector.conjugate()).real < 0:
            return math.inf
        landing = max(landing, step.until)
    return landing


def _start(world: World, walker: Walker) -> Walker | None:
    """Times the walker's step, or else gives a paused agent that has to go first."""
    step, now = walker.step, world.agenda.now
    assert step is not None
    duration, near = duration_of(walker, step), world.occupancy.near(walker, step)
    step.since, step.until = now, now + duration
    if near and (in_way := _in_way(walker, step, near, now)):
        last = max(in_way, key=_lands_at)
        if _lands_at(last) == math.inf:
            step.since = step.until = math.inf
            return last
        for share in 0, 0.25, 0.5, 0.75:
            step.since = now + share * (_lands_at(last) - now)
            step.until = max(step.since + duration, _lands_at(last))
            if not _in_way(walker, step, near, now):
                break
        else:
            step.since = _clear_at(near, now)
            step.until = step.since + duration
    _set_alarms(world, walker, step)
    return None


def _start_together(world: World, ring: list[Walker]) -> None:
    """Each is in the way of the one before it, so they all go at the pace of the slowest."""
    steps = {walker: walker.step for walker in ring if walker.step is not None}
    near = [other for walker, step in steps.items() for other in world.occupancy.near(walker, step)]
    since, duration = _clear_at(near, world.agenda.now), max(duration_of(*pair) for pair in steps.items())
    for step in steps.values():
        step.since, step.until = since, since + duration
    for walker, step in steps.items():
        _set_alarms(world, walker, step)


def _set_alarms(world: World, walker: Walker, step: Step) -> None:
    world.paused.discard(walker)
    if step.since > world.agenda.now:
        world.agenda.set(walker, START, step.since)
    world.agenda.set(walker, LAND, step.until)
    changed_pace(world, walker)


def _in_way(walker: Walker, step: Step, near: list[Walker], now: float) -> list[Walker]:
    return [other for other in near if other.step is not None and too_close(walker, step, other, other.step, now)]


def duration_of(walker: Walker, step: Step) -> float:
    """For the rest of the step, at full speed."""
    seconds = step.length / walker.speed
    return (1 - step.done) * (SHORTEST_STEP if seconds < SHORTEST_STEP else seconds if seconds < NEVER else NEVER)


def _lands_at(walker: Walker) -> float:
    return 0.0 if walker.step is None else walker.step.until


def _clear_at(near: list[Walker], now: float) -> float:
    return max([now, *(time for other in near if (time := _lands_at(other)) < math.inf)])
