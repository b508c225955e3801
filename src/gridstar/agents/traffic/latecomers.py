"""What happens to a member of a group whom the early ones shut out.

A `Squeeze` needs a whole chain to move at once, and big units often cannot. So they may choke a gate while half of the
site is empty. Then one of them walks to the far side.

    ####......        ####....BB
    ####......        ####....BB
    ..AABB....   ->   ....AA....
    ..AABBCC..        ....AACC..
    ####..CC..        ####..CC..
"""

import math
from heapq import nsmallest
from typing import Final, cast

from gridstar.agents.orders.gathering import Gather, Gathering
from gridstar.agents.orders.trips import Return
from gridstar.agents.state.priority import TRIES
from gridstar.agents.state.walker import Walker
from gridstar.agents.state.world import World
from gridstar.agents.traffic.detours import divert
from gridstar.agents.traffic.making_room import is_on_site, settle
from gridstar.agents.traffic.right_of_way import are_fellows, is_gridlock
from gridstar.model.numbers import Cell
from gridstar.model.path import Path

LOOSE: Final = 0.2
"""Big units cannot fill every cell. Nobody moves for a latecomer unless more than this share of the site is empty."""

MOST_ASKED: Final = 12

MOST_REBUFFS: Final = 10
"""Each way round counts as progress, so without this a member could try one after another for ever."""


def has_done_trying(walker: Walker, blocker: Walker) -> bool:
    """For an agent that has waited for about a second: whether it is a member who should stay where it is."""
    task = walker.task
    if type(task) is not Gather:
        return are_fellows(walker, blocker)  # it has arrived before, and one place is as good as another
    task.rebuffs += is_rebuffed(walker)
    return task.rebuffs > MOST_REBUFFS or (is_on_site(walker) and not is_gridlock(walker, blocker))


def is_rebuffed(walker: Walker) -> bool:
    """Whether it has yet to arrive, and waits for a member of its own group who is not going anywhere either."""
    blocker = walker.blocker
    if type(walker.task) is not Gather or blocker is None or not are_fellows(walker, blocker):
        return False
    may_stay = is_on_site(walker) or walker.priority.tries >= TRIES
    return blocker.task is None or (may_stay and is_gridlock(walker, blocker))


def get_in_or_settle(world: World, walker: Walker) -> None:
    """For a member who has found no way round those who came before."""
    task = walker.task
    if type(task) is Gather and _clears_entrance(world, task.gathering, walker.cell):
        world.waiting.look_again(walker)
    else:
        settle(world, walker)


def _clears_entrance(world: World, gathering: Gathering, entrance: Cell) -> bool:
    """Moves one member further in. If none can go, two that are in each other's way take up their orders again."""
    if len(gathering.gaps(world.occupancy)) <= LOOSE * len(gathering.site):
        return False
    resting = filter(_is_resting, cast("dict[Walker, None]", gathering.members))
    nearest = nsmallest(MOST_ASKED, resting, key=lambda each: _distance(world, entrance, each.cell))
    for member in nearest:
        if path := _way_further_in(world, gathering, member, entrance):
            member.task = Return(path[-1])
            member.priority.restart(world.agenda.now)
            divert(world, member, path)
            return True
    ahead = {member: _ahead_of(world, member) for member in nearest}
    wedged = [member for member, others in ahead.items() if len(others) == 1 and ahead.get(others[0]) == [member]]
    for member in wedged:
        world.resume(member)
    return bool(wedged)


def _way_further_in(world: World, gathering: Gathering, member: Walker, entrance: Cell) -> Path | None:
    """To the free place on the site that is furthest from the entrance, if that is well beyond its own."""
    held = [cell for cell, other in world.occupancy.holders.items() if other is not member]
    area = member.finder.reach(member.cell, 2 * gathering.radius, blocked=held)
    depths = {cell: _distance(world, entrance, cell) for cell in area if gathering.contains(cell, member.size)}
    place = max(depths, key=depths.__getitem__, default=member.cell)
    return area.path(place) if depths.get(place, 0) >= _distance(world, entrance, member.cell) + member.size else None


def _ahead_of(world: World, member: Walker) -> list[Walker]:
    """Those who keep a big member from its next step toward the middle."""
    lane = member.order.lane(member, 1) if member.order is not None and member.size > 1 else []
    return [other for cell in lane for other in world.occupancy.obstacles(member, cell)]


def _is_resting(member: Walker) -> bool:
    return member.solid and member.speed > 0 and not (member.task or member.step or member.shove)


def _distance(world: World, a: Cell, b: Cell) -> float:
    return math.hypot(*world.frame.vector(a, b))
