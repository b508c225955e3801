"""Puts steps on the board, and takes them off again before they have begun."""

import math
from collections.abc import Iterable
from typing import Final

from gridstar.agents.ground.strides import SMALL, covered
from gridstar.agents.state.body import Body, BookedStep, State
from gridstar.agents.state.clock import NEVER
from gridstar.agents.state.world import World
from gridstar.model.actions import Passage
from gridstar.model.numbers import Cell

SHORTEST_STEP: Final = 1e-6
"""In seconds. Any shorter and the clock might not move at all."""


def new_step(body: Body, start: Cell, end: Cell, passage: Passage | None = None) -> BookedStep:
    ground = body.ground
    stride = ground.strides.between(start, end)
    if passage is None and (ground.links or ground.has_gravity):
        passage = ground.passage(start, end)
    if passage is None:
        length = stride.length * ground.entry_cost(end) if body.slowed_by_cost else stride.length
    elif isinstance(passage, str):
        length = ground.strides.straight * (ground.link_cost(start, end) if body.slowed_by_cost else 1)
    else:  # at the speed that its pathfinder runs at, a flight takes its own time
        assert ground.finder.gravity is not None
        length = passage[3][-1] * ground.finder.gravity.run
    return BookedStep(body, start, end, stride, length, passage)


def draft(world: World, body: Body, end: Cell) -> BookedStep:
    """The step from the body's spot, as it would be booked now."""
    return timed(world, new_step(body, body.spot, end))


def timed(world: World, step: BookedStep) -> BookedStep:
    """Finds the step's leaders, and guesses when it would land."""
    body = step.body
    step.leaders = world.board.leaders_of(step)
    duration, before = duration_of(step), body.booked[-1] if body.booked else body.step
    now = world.agenda.now
    until = duration + (now if before is None or before.until < now else before.until)
    for leader, may_trail in step.leaders:
        if (earliest := leader.until if may_trail else leader.until + duration) > until:
            until = earliest
    step.until = until
    return step


def duration_of(step: BookedStep) -> float:
    """For the rest of the step, at full speed."""
    if not step.body.speed:
        return math.inf
    seconds = step.length / step.body.speed
    return (1 - step.done) * (SHORTEST_STEP if seconds < SHORTEST_STEP else seconds if seconds < NEVER else NEVER)


def book(world: World, step: BookedStep) -> None:
    """Its cells must be free."""
    body, board = step.body, world.board
    if body.solid and body.footprint == SMALL:
        board.holders[step.end] = board.holders.pop(step.start)
        _add(world, step)
    else:
        board.lift(body)
        _add(world, step)
        board.put(body)


def book_swap(world: World, one: Body, other: Body) -> None:
    ours, theirs = draft(world, one, other.spot), draft(world, other, one.spot)
    ours.partner, theirs.partner = theirs, ours
    ours.until = theirs.until = max(ours.until, theirs.until)
    for step in ours, theirs:
        _add(world, step)
    for body in one, other:
        world.board.put(body)


def _add(world: World, step: BookedStep) -> None:
    body = step.body
    step.number = world.tickets = world.tickets + 1
    world.board.enter(step)
    body.booked.append(step)
    body.spot = step.end
    if body.state is not State.WALKING:
        world.enter(body, State.WALKING)
    if world.watchers:
        world.notify(covered(step.start, body.footprint))


def cancel(world: World, steps: Iterable[BookedStep]) -> None:
    """Takes back those of these steps that have not begun, and all that were booked on the strength of them."""
    doomed = [step for step in steps if step is not step.body.step]
    seen = set(doomed)
    for step in doomed:
        booked = step.body.booked
        for other in (*booked[booked.index(step) :], *step.followers, step.partner or step):
            if other not in seen:
                seen.add(other)
                doomed.append(other)
    bodies = list(dict.fromkeys(step.body for step in doomed))
    for body in bodies:
        world.notify_of(body)
        world.board.lift(body)
    for step in sorted(seen, key=lambda step: -step.number):
        world.board.strike(step)
        step.body.spot = step.body.booked.pop().start
    for body in bodies:
        world.board.put(body)
        body.detour = None
        world.wake(body)
