"""Ways round other agents: past one that is slow, and round those who are idle or stuck."""

import math
from itertools import islice, pairwise, product
from typing import Final

from gridstar.agents.bodies.occupancy import parts_of
from gridstar.agents.orders.order import Hindrances
from gridstar.agents.orders.route import Route
from gridstar.agents.orders.steering import Steer
from gridstar.agents.state.walker import Walker
from gridstar.agents.state.world import World
from gridstar.agents.traffic.right_of_way import are_fellows, are_peers, has_arrived_before, may_move
from gridstar.model.limits import MAX_COST
from gridstar.model.numbers import Cell
from gridstar.model.path import Path

MUCH_FASTER: Final = 1.3
QUEUE_DELAY: Final = 1.5
"""Each agent that waits on the way is reckoned to cost this many steps."""

NEARBY: Final = 8
BLOCK: Final = 3
"""Idle agents are a block if they hold this many of the NEARBY cells on the way."""

PARTY: Final = 8
"""How many of a queue set off on a detour together."""


def overtake(world: World, walker: Walker, wish: Cell) -> bool:
    """Swings out round a slower agent that is going the same way, if that is quicker than staying behind it."""
    occupancy, now = world.occupancy, world.agenda.now
    if walker.detour is not None or now < walker.swerves_at:
        return False
    for slow in (*occupancy.obstacles(walker, wish), *occupancy.leaving(walker, wish)):
        if 0 < slow.speed * MUCH_FASTER <= walker.speed and _is_worth_passing(world, walker, slow, wish):
            break
    else:
        return False
    walker.swerves_at = now + 2 * slow.step_time
    width, ratio = max(walker.size, slow.size), walker.speed / slow.speed
    lane = walker.lane(math.ceil(4 * width / (ratio - 1)) + 2 * width + 1)
    if len(lane) <= walker.size + 1:
        return False
    passed = {part for cell in lane[: -walker.size] for part in parts_of(cell, walker.size)}
    blocked = passed.union(parts_of(slow.cell, slow.size)).difference(parts_of(lane[-1], walker.size))
    cost = sum(walker.ground.cost_of(a, b, 0) for a, b in pairwise([walker.cell, *lane]))
    extra = cost * min(2 * width / len(lane), ratio - 1)
    path = walker.finder.find_path(walker.cell, lane[-1], blocked=blocked, max_cost=cost + extra)
    if path:
        divert(world, walker, path, is_swerve=True)
    return bool(path)


def _is_worth_passing(world: World, walker: Walker, other: Walker, wish: Cell) -> bool:
    if other is walker.target or (walker.target is not None and other.speed * MUCH_FASTER**2 > walker.speed):
        return False  # the way of a pursuer soon changes
    start, end = (other.cell, other.wish) if other.step is None else (other.step.start, other.step.end)
    if end is None or other.awaited:
        return False
    between = world.strides.between
    return (between(start, end).vector * between(walker.cell, wish).vector.conjugate()).real > 0


def skirt_idlers(world: World, walker: Walker) -> bool:
    """Walks round a block of idle agents that would yield, if that is quicker than pushing through them."""
    occupancy, (x, y), now = world.occupancy, walker.cell, world.agenda.now
    if walker.detour is not None or now < walker.swerves_at or not _meets_idler(world, walker, walker.wish):
        return False
    lane = walker.lane(2 * NEARBY)
    if sum(_meets_idler(world, walker, cell) for cell in lane[:NEARBY]) < BLOCK:
        return False
    walker.swerves_at = now + NEARBY * walker.step_time
    delay, around = _delay(walker), product(range(x - NEARBY, x + NEARBY + 1), range(y - NEARBY, y + NEARBY + 1))
    held = [(cell, other) for cell in map(world.frame.wrapped, around) if (other := occupancy.holders.get(cell))]
    delays = {cell: delay if may_move(walker, other) else MAX_COST for cell, other in held if other.task is None}
    path = walker.finder.find_path(walker.cell, lane[-1], extra_cost=delays)
    if len(path) < 2 or path[1] == walker.wish:
        return False
    divert(world, walker, path, is_swerve=True)
    return True


def _meets_idler(world: World, walker: Walker, cell: Cell | None) -> bool:
    for other in world.occupancy.obstacles(walker, cell) if cell else ():
        if other.task is None and other.yields and not are_fellows(walker, other):
            return True
    return False


def _delay(walker: Walker) -> float:
    """The extra cost of a cell whose holder has to move first."""
    return min(QUEUE_DELAY * min(walker.ground.moves(walker.cell).values(), default=1), MAX_COST)


def look_for_way_round(world: World, walker: Walker) -> int:
    """Sends the walker round those who will not move, or by a way that is quicker than its queue. Returns how many
    searches that took, and leaves the answer to whether there is any way in its `priority`.

    Those next in the queue come too, or each would step up to the blocker and wait its own second there.
    """
    queue = _queue_behind(walker)
    others, searches = _hindrances(world, walker, queue), 0
    in_way = {part for other in walker.awaited[:1] for part in _cells_of(other)}
    for member in islice(queue, PARTY if walker.held_up else 1):
        task = member.task
        if task is None or member.shove is not None or type(task) is Steer or member.wish is None:
            break
        if member is not walker and in_way.isdisjoint(member.path_ahead()):
            break
        path, searches = task.way_round(member, others), searches + 1
        member.priority.shut_in = not path
        if len(path) == 1 and member.detour is None and task.route is not None and not task.lingers:
            task.route = None  # it was pushed to where it is near enough
            world.agenda.wake(member)
        if len(path) < 2 or not (walker.held_up or _avoids(member, path, in_way)):
            break
        divert(world, member, path)
    return searches


def _hindrances(world: World, walker: Walker, queue: dict[Walker, None]) -> Hindrances:
    walls: set[Cell] = set()
    delays: dict[Cell, float] = {}
    delay = _delay(walker)
    for cell, other in world.occupancy.holders.items():
        if other.step is None and other not in queue:
            if _is_wall(walker, other):
                walls.add(cell)
            elif other.awaited:
                delays[cell] = delay
    walls.update(part for other in world.paused if other.solid for part in _cells_of(other))
    blocker = set(_cells_of(walker.awaited[0])) if walker.held_up else set()
    return Hindrances(walls | blocker, blocker, delays)


def _is_wall(walker: Walker, other: Walker) -> bool:
    if has_arrived_before(walker, other):
        return walker.held_up  # until then they may make room
    return not may_move(walker, other) or ((other.held_up or other.wish is None) and are_peers(walker, other))


def _cells_of(walker: Walker) -> list[Cell]:
    return parts_of(walker.cell, walker.size) + parts_of(walker.anchor, walker.size)


def _avoids(walker: Walker, path: Path, cells: set[Cell]) -> bool:
    return not any(part in cells for cell in path[1:] for part in parts_of(cell, walker.size))


def _queue_behind(walker: Walker) -> dict[Walker, None]:
    """The walker and then, nearest first, all who wait behind it and could let it by if it turned round."""
    queue, seen = [walker], {walker}
    for member in queue:
        behind = [other for other in member.waiters if other.awaited[0] is member and other not in seen]
        queue += [other for other in behind if may_move(walker, other)]
        seen.update(behind)
    return dict.fromkeys(queue)


def divert(world: World, walker: Walker, path: Path, is_swerve: bool = False) -> None:
    walker.detour = Route(path, world.grid.revision, walker.target_cell, is_swerve)
    world.waiting.leave(walker)
    world.agenda.wake(walker)
