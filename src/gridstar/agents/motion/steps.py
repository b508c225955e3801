"""How booked steps begin, keep pace and end.

Invariant: a step under way has no leader that it may not trail, and it lands no sooner than any of them, or than its
partner. So it is never further along than they are, which is what keeps the gap.
"""

import math
from collections.abc import Iterable
from heapq import heappop, heappush

from gridstar.agents.ground.strides import SMALL, covered
from gridstar.agents.motion.booking import SHORTEST_STEP, book, cancel, duration_of, new_step
from gridstar.agents.motion.catches import changed_pace
from gridstar.agents.state.body import Body, BookedStep, State
from gridstar.agents.state.clock import LAND, NEVER
from gridstar.agents.state.world import World
from gridstar.model.numbers import Cell


def try_to_begin(world: World, body: Body) -> None:
    """Begins the body's next booked step if it can. If not, whatever it waits for will wake it."""
    step = body.booked[0]
    steps = (step,) if step.partner is None else (step, step.partner)
    if not (_is_ready(world.agenda.now, step) and (step.partner is None or _is_ready(world.agenda.now, step.partner))):
        return
    if not all(map(is_legal, steps)):
        cancel(world, steps)
        return
    for each in steps:
        if each.body.on_enter is not None:
            _announce(world, each)
            if not all(_is_ready(world.agenda.now, each) for each in steps):
                return
    for each in steps:
        each.body.step = each.body.booked.pop(0)
    for each in steps:
        begin(world, each, _landing(each, world.agenda.now))


def set_out(world: World, step: BookedStep) -> None:
    """Books a step of a body that stands, and begins it if it can."""
    body = step.body
    book(world, step)
    if body.on_enter is not None:
        try_to_begin(world, body)
    elif not step.leaders or _is_ready(world.agenda.now, step):
        begin(world, body.booked.pop(), step.until)


def walk_freely(world: World, body: Body, end: Cell) -> bool:
    """`draft` and `set_out` in one, at half the cost, for a small body's plain step with nobody near. Most are such."""
    ground, start, holders, steps = body.ground, body.spot, world.board.holders, world.board.steps
    if body.footprint != SMALL or body.on_enter or body.slowed_by_cost or ground.has_one_way_steps():
        return False
    stride, now = world.strides.between(start, end), world.agenda.now
    seconds = stride.length / body.speed
    if not SHORTEST_STEP < seconds < NEVER or body.state is not State.WALKING:
        return False
    if body.solid and (end in holders or end in steps or start in steps or (end[0], start[1]) in steps):
        return False
    body.step = step = BookedStep(body, start, end, stride, stride.length, None)
    body.cell, body.spot, body.direction, step.since, step.until = end, end, stride.direction, now, now + seconds
    step.number = world.tickets = world.tickets + 1
    if body.solid:
        holders[end], steps[start], steps[end] = holders.pop(start), [step], [step]
    if start in world.watchers:
        world.notify((start,))
    body.alarms.set(LAND, step.until)
    if body.reported or body.pursuers or body.forced or body.task.is_steered:
        changed_cell(world, body)
    changed_pace(world, body)
    return True


def begin(world: World, step: BookedStep, until: float) -> None:
    body, ground = step.body, step.body.ground
    if step.is_forced or ground.has_one_way_steps():
        # Once the cell ahead is solid the pathfinder can no longer say whether the step back is legal, so ask now.
        step.is_reversible &= step.start in ground.moves(step.end) and not isinstance(step.passage, tuple)
    if step.is_forced:
        body.forced_to, body.fits_at = None, -1
    body.step, body.cell, step.since, step.until = step, step.end, world.agenda.now, until
    body.direction = (
        (step.end[0] - step.start[0], step.end[1] - step.start[1])
        if step.passage is not None
        else step.stride.direction
    )
    body.alarms.set(LAND, until)
    for follower in step.followers:
        world.wake(follower.body)
    changed_cell(world, body)
    changed_pace(world, body)


def end_step(world: World, body: Body) -> None:
    """Takes the step under way off the board, whether it has landed or not."""
    if (step := body.step) is not None:
        world.board.strike(step)
        body.step = None
        body.alarms.clear(LAND)
        for follower in step.followers:
            world.wake(follower.body)


def abandon_steps(world: World, body: Body) -> None:
    """Those who were keeping pace with it may now go faster."""
    cancel(world, body.booked)
    if (step := body.step) is not None:
        world.notify(covered(step.start, body.footprint))
        end_step(world, body)
        retime(world, (*step.followers, step.partner or step))


def retime(world: World, steps: Iterable[BookedStep]) -> None:
    """After a change of speed, times afresh those of these that are under way, and all that keep pace with them."""
    now, queue = world.agenda.now, [(step.number, step) for step in sorted(steps, key=lambda step: step.number)]
    while queue:
        step = heappop(queue)[1]
        body = step.body
        if body.step is not step:
            world.wake(body)
            continue
        step.done, step.since = step.progress(now), now
        if step.partner is not None:
            step.partner.done, step.partner.since = step.done, now
        before, step.until = step.until, _landing(step, now)
        body.alarms.set(LAND, step.until)
        changed_pace(world, body)
        if step.until != before:
            for other in (*step.followers, *filter(None, [step.partner])):
                heappush(queue, (other.number, other))
        if (is_paused := step.until == math.inf) != (before == math.inf):
            world.board.note_pause(step, is_paused)
            world.notify(covered(step.start, body.footprint))
            world.notify_of(body)
        if is_paused:  # so that they can go round it
            cancel(world, [*body.booked, *step.followers])


def turn_back(world: World, body: Body) -> None:
    """Reverses the step under way, unless that is not possible."""
    step, now = body.step, world.agenda.now
    if step is None or not step.is_reversible or not _has_way_back(step, now) or not _has_room_behind(world, step):
        return
    # On a link it has not left yet, so there is no way back to cover, only the time.
    if step.passage is None:
        back = new_step(body, step.end, step.start)
    else:
        back = BookedStep(body, step.start, step.start, step.stride, step.length, step.passage, is_reversible=False)
    if isinstance(back.passage, tuple):
        return
    step.is_reversible = False  # or a callback that steers could come here again
    _announce(world, back)
    if body.step is not step or not _has_room_behind(world, step):
        return
    cancel(world, [*body.booked, *world.board.passing(covered(step.start, body.footprint)), *step.followers])
    world.notify_of(body)
    world.board.lift(body)
    end_step(world, body)
    body.spot, body.detour, body.fits_at = step.start, None, -1
    back.number, back.done, back.leaders = world.ticket(), 1 - step.progress(now), trailed_by(world, back)
    world.board.enter(back)
    world.board.put(body)
    begin(world, back, _landing(back, now))
    world.board.note_pause(back, back.until == math.inf)


def trailed_by(world: World, step: BookedStep) -> list[tuple[BookedStep, bool]]:
    """The leaders of a step that is under way already."""
    return [each for each in world.board.leaders_of(step) if each[1] and each[0].body.step is each[0]]


def check_step(world: World, step: BookedStep) -> None:
    """Turns back if the cell ahead has turned solid, or the way there was shut before the body got half way."""
    if not (step.progress(world.agenda.now) >= 0.5 and step.body.ground.fits(step.end)) and not is_legal(step):
        turn_back(world, step.body)


def is_legal(step: BookedStep) -> bool:
    ground = step.body.ground
    if step.is_forced:
        return isinstance(step.passage, tuple) or ground.allows_forced(step.start, step.end)
    is_same = not ground.has_gravity or ground.passage(step.start, step.end) == step.passage
    return step.end in ground.moves(step.start) and is_same


def changed_cell(world: World, body: Body) -> None:
    """Tells all whom it concerns that the body has another cell."""
    if body.reported:
        body.reported -= {"arrived", "blocked", "caught"}
    if body.pursuers:
        standing = [each for each in body.pursuers if each.state is not State.WALKING]
        for pursuer in sorted(standing, key=lambda each: each.serial):
            pursuer.reported.discard("caught")
            if pursuer.blocker is None or pursuer.blocker.target is not body:  # the rest move when the queue does
                world.line_up(pursuer)
    if body.pursuers or body.forced or body.task.is_steered:
        world.rouse()


def _is_ready(now: float, step: BookedStep) -> bool:
    body = step.body
    if body.step is not None or not body.speed or not body.booked or body.booked[0] is not step:
        return False
    for leader, may_trail in step.leaders:
        if not (may_trail and leader.body.step is leader and leader.since <= now and leader.until < math.inf):
            return False
    return True


def _announce(world: World, step: BookedStep) -> None:
    """Calls `on_enter`, which may do anything to the crowd."""
    body, revision = step.body, world.log.revision
    if body.on_enter is not None:
        body.on_enter(body.agent, step.end)
        step.is_reversible &= world.log.revision == revision


def _landing(step: BookedStep, now: float) -> float:
    halves = (step,) if step.partner is None else (step, step.partner)
    return max(max([now + duration_of(half), *(leader.until for leader, _ in half.leaders)]) for half in halves)


def _has_way_back(step: BookedStep, now: float) -> bool:
    """A thin wall behind it forbids that, but a door that shuts in its face does not."""
    ground = step.body.ground
    if not ground.fits(step.start):
        return False
    if step.passage is not None or not ground.is_barred(step.end, step.start):
        return True
    return step.progress(now) < 0.5 and ground.is_barred(step.start, step.end)


def _has_room_behind(world: World, step: BookedStep) -> bool:
    if step.partner is not None or any(each.body.step is each for each in step.followers):
        return False
    return not (step.body.solid and world.board.standing_on(covered(step.start, step.body.footprint), step.body))
