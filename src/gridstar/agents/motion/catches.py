"""Foresees when a chaser will touch its target, so that no frame is long enough to miss it.

Both move in straight lines until one of them changes its pace, so the time can be worked out whenever either one does.
While one of them flies along an arc, they are looked at sixty times in a second of the crowd's clock.
"""

import math
from collections.abc import Iterable

from gridstar.agents.motion.touch import INSTANT, contact, within_reach
from gridstar.agents.state.body import Body
from gridstar.agents.state.clock import CATCH, PERIOD
from gridstar.agents.state.world import World


def foresee(world: World, body: Body) -> None:
    """Sets or clears the body's CATCH alarm."""
    if body.target is None or not body.task.catches:
        return
    now = world.agenda.now
    body.alarms.clear(CATCH)
    if body.is_flying or body.target.is_flying:
        look = body.alarms.set_on_beat(CATCH, PERIOD)
        body.is_closing_in, body.touched_until = True, look if body.touched_until >= now - INSTANT else -math.inf
        return
    span = contact(body, body.target, now)
    if body.touched_until > now:
        body.touched_until = now
    body.is_closing_in = span is not None
    if span is None:
        return
    if span[0] <= body.touched_until + INSTANT:
        body.touched_until = span[1]
    else:
        body.alarms.set(CATCH, span[0])


def catch(world: World, body: Body) -> None:
    now, target = world.agenda.now, body.target
    is_look = target is not None and (body.is_flying or target.is_flying)
    if target is None or (is_look and not contact(body, target, now)):
        body.touched_until = -math.inf
    else:
        if not is_look or body.touched_until < now - INSTANT:
            world.report(body, "caught")
        body.touched_until = now
    foresee(world, body)


def changed_pace(world: World, body: Body) -> None:
    world.neighborhoods = None
    if body.task.catches and body.target is not None and (body.is_closing_in or within_reach(body, body.target)):
        foresee(world, body)
    if body.pursuers:
        for pursuer in _nearby(body):
            foresee(world, pursuer)


def _nearby(target: Body) -> Iterable[Body]:
    """The pursuers that its pace may concern. A horde is sifted here, since a call for each would take longer."""
    if target.ground.frame.wraps_x or target.ground.links or target.ground.has_gravity:
        return target.pursuers
    left, right = target.anchor[0] - 3, target.anchor[0] + target.footprint[0] + 3
    return [each for each in target.pursuers if each.is_closing_in or left - each.footprint[0] <= each.cell[0] <= right]
