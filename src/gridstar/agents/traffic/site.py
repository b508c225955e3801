"""How the members of a group find their places on its site."""

import math

from gridstar.agents.ground.strides import SMALL, covered, length_of
from gridstar.agents.traffic.detours import LOOK, bars, cost_of, search_round, take
from gridstar.agents.traffic.precedence import are_mates
from gridstar.agents.traffic.turn import Turn
from gridstar.model.path import Path
from gridstar.realtime.shared_fields import Goal


def find_place(turn: Turn) -> bool:
    """For one that cannot push past those who have arrived. False if only an untangling could get it further."""
    body = turn.body
    if body.task.is_home(body.spot, body.footprint):
        body.detour = None
        return walk_on(turn) or turn.arrive_here()
    if take(turn, _to_gap_in_site(turn), ends_there=True):
        return True
    # Big units cannot fill every cell, so next to the site will do.
    is_beside = any(not body.task.site.isdisjoint(covered(end, body.footprint)) for _, end, _ in turn.ways[:1])
    return body.footprint != SMALL and is_beside and turn.arrive_here()


def walk_on(turn: Turn) -> bool:
    """While more of its group are to come, it makes for the far side of the site."""
    world, body, task = turn.world, turn.body, turn.body.task
    if not task.fills_far_side_first() or body.detour or not task.is_home(body.spot, body.footprint):
        return False
    if not world.lines.may_search():
        return False
    world.lines.searching.spend(20 * len(world.bodies))
    coming = [each for each in world.bodies if are_mates(body, each) and not each.task.is_idle]
    last = next((each for each in reversed(coming) if not task.is_home(each.spot, each.footprint)), None)
    if last is None:
        return False
    world.lines.searching.spend(40 * len(world.bodies) + 100 * len(task.site))
    idlers = [each for each in world.bodies if each.solid and each.task.is_idle]
    walls = {part for each in idlers for part in covered(each.spot, each.footprint)}
    area = body.ground.finder.reach(body.spot, cost_of(body, LOOK + 2 * math.isqrt(len(task.site))), blocked=walls)
    taken = {part for each in coming if each.detour for part in covered(each.detour.cells[-1], each.footprint)}
    away = complex(*world.frame.vector(last.spot, task.aim()))
    for cell in sorted(task.site, key=lambda cell: (-length_of(away + complex(*cell) - complex(*task.aim())), cell)):
        if cell in area and taken.isdisjoint(covered(cell, body.footprint)) and task.is_home(cell, body.footprint):
            return take(turn, area.path(cell), ends_there=True)
    return False


def _to_gap_in_site(turn: Turn) -> Path | None:
    """Past its own group, which it could not push."""
    world, body, task = turn.world, turn.body, turn.body.task
    world.lines.searching.spend(20 * len(task.site))
    gaps = [
        cell
        for cell in sorted(task.site)
        if not world.board.obstacles(body, cell) and task.is_home(cell, body.footprint)
    ]
    if not gaps:
        return None
    max_cost = cost_of(body, LOOK + (4 * math.isqrt(len(task.site)) if body.footprint == SMALL else 0))
    return search_round(turn, Goal(tuple(gaps)), lambda other: other.task.is_idle or bars(body, other), max_cost)
