"""Where an agent would step if it were alone, and what it has to report on the way."""

from typing import Final

from gridstar.agents.orders.guides import Guide
from gridstar.agents.orders.order import Outset
from gridstar.agents.orders.pack import Pack
from gridstar.agents.state.body import Body, State
from gridstar.agents.state.world import World
from gridstar.model.numbers import Cell

DRIFT: Final = 4
"""A detour is dropped when the target has moved this many cells."""

LONG_WAIT: Final = 2.0
"""A pursuer whose step takes this many seconds, as deep in a throng, lets go of its old field. They would pile up."""


def take_bearings(world: World, body: Body) -> Cell | None:
    """The cell that a standing body wants next. With none it is in the air, or in a state that says why."""
    if body.fits_at != world.log.revision and _is_trapped(world, body):
        return None
    spot = body.spot
    if body.ground.has_gravity and body.ground.foothold(spot) != spot:
        return None
    if body.detour is not None and (ahead := _follow_detour(world, body)):
        return ahead
    while not (body.task.is_idle and body.task.is_home(spot, body.footprint)):
        if (guide := orient(world, body)) is None:
            world.enter(body, State.PLANNING)
            return None
        ahead, task = guide.onward(spot), body.task
        if ahead is None:
            if task.is_steered:
                world.note(body, "blocked")
            break
        if ahead != spot and not (task.stops_short and task.is_near_enough(guide, spot, _is_taken(world, body, ahead))):
            return ahead
        if not arrive(world, body, task.reports_arrival(guide)):
            break
    rest(world, body)
    return None


def orient(world: World, body: Body) -> Guide | None:
    """A guide that serves from the body's spot. While it waits for a new one, it keeps to the old one if it can."""
    old, task, spot, aim = body.guide, body.task, body.spot, body.task.aim()
    if old is not None and old.revision != world.log.revision:
        old = body.guide = old.after_edits(world.current_watch())
    is_current = old is not None and old.aim == aim and not old.is_stale
    if old and is_current and old.locate(spot) and not (task.is_open_ended and old.onward(spot) == spot):
        return old
    if not body.lives and not task.is_idle and (body.state is State.RESTING or (old and old.aim != aim)):
        world.renew(body)
    if (guide := _new_guide(world, body, aim)) is None:
        serves = old is not None and old.locate(spot) and old.onward(spot) in body.ground.moves(spot)
        world.lines.join(world.lines.searchers if serves else world.lines.lost, body)
        return old if old is not None and serves and not task.is_near_enough(old, spot, True) else None
    body.guide = guide
    if guide.found or task.is_idle:
        body.reported.discard("no_route")
    else:
        world.note(body, "no_route")
    return guide


def _new_guide(world: World, body: Body, aim: Cell) -> Guide | None:
    """From its pack's field, or else from a search. None if it has to wait for the allowance."""
    task, pack, lines = body.task, body.pack, world.lines
    if pack is not None and not task.is_open_ended:
        if (guide := pack.guide_from(body.spot, aim, lines.traffic, is_moving=task.pursues)) is not None:
            return guide
        if pack.unpaid is not None and lines.may_search():
            _flood(world, pack, task.pursues)
            return pack.guide_from(body.spot, aim, lines.traffic, is_moving=task.pursues)
    if not (task.is_steered or lines.may_search()):
        return None
    world.current_watch()
    return task.plan(outset_of(world, body))


def _flood(world: World, pack: Pack, pursues: bool) -> None:
    """Makes the pack's next field, and calls those who were waiting for it."""
    lines, long_ago = world.lines, world.agenda.now - LONG_WAIT
    lines.searching.spend(work := pack.flood_next())
    lines.traffic.spend(work // 2)  # so that most copy their paths on later frames
    for other in [each for each in (*lines.lost, *lines.searchers) if each.pack is pack]:
        lines.leave(other)
        world.line_up(other)
    for member in pack.members if pursues else ():
        if member.stands_since < long_ago and (member.step or member.booked):
            member.guide = None


def outset_of(world: World, body: Body) -> Outset:
    heading = body.direction if body.step is not None or body.landed_at == world.agenda.now else None
    return Outset(body.ground, body.spot, heading, body.pack, world.lines.searching)


def guide_of(body: Body) -> Guide | None:
    """What another's plans may take this body to want, wherever it is in its steps."""
    guide = body.detour or body.guide
    return guide if guide is not None and guide.locate(body.spot) else None


def arrive(world: World, body: Body, reports: bool) -> bool:
    """Returns whether the body goes on to another goal."""
    task = body.task
    if reports:
        world.note(body, "arrived")
    if task.move_on():
        body.guide = None
        world.renew(body)
        world.notify_of(body)
        return True
    body.is_fulfilled = True
    world.sleepers.pop(body, None)
    if task.ends:
        world.assign(body, task.afterwards(body.spot, body.footprint))
        body.guide, body.detour, body.arrived_at = None, None, world.log.revision
        world.rouse()
    return False


def rest(world: World, body: Body) -> None:
    if body.lives or body.state is not State.RESTING:
        body.lives, body.is_doubtful = 0, False
        world.enter(body, State.RESTING)
        world.notify_of(body)


def _is_taken(world: World, body: Body, cell: Cell) -> bool:
    return any(other.task.is_idle for other in world.board.obstacles(body, cell))


def _is_trapped(world: World, body: Body) -> bool:
    if body.ground.fits(body.cell):
        body.fits_at = world.log.revision
        body.reported.discard("trapped")
        return False
    if body.state is not State.TRAPPED:
        world.note(body, "trapped")
        world.enter(body, State.TRAPPED)
        world.notify_of(body)
    return True


def _follow_detour(world: World, body: Body) -> Cell | None:
    """A detour outlives edits and small moves of the target, or the body would turn back into the jam after each."""
    detour, spot, barrier, aim = body.detour, body.spot, body.barrier, body.task.aim()
    assert detour is not None
    is_needed = not (body.has_needless_detour or (barrier and barrier.is_moving))
    has_drifted = aim != detour.aim and body.ground.finder.distance(aim, detour.aim) >= DRIFT
    if is_needed and not has_drifted and detour.locate(spot):
        ahead = detour.onward(spot)
        if ahead in body.ground.moves(spot):
            return ahead
        if ahead == spot and not detour.found:  # it leads as near as agents allow
            arrive(world, body, not body.task.is_idle)
    body.detour = None
    return None
