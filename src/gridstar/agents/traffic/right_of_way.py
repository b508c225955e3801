"""Who may be moved, and by whom."""

from typing import Final

from gridstar.agents.orders.gathering import Gather
from gridstar.agents.orders.pursuit import Chase
from gridstar.agents.orders.steering import Steer
from gridstar.agents.orders.trips import GoTo, Return
from gridstar.agents.state.walker import Until, Walker
from gridstar.agents.state.world import World
from gridstar.model.limits import WALL
from gridstar.model.numbers import Cell
from gridstar.model.topology import footprint

LONGEST_GRIDLOCK: Final = 12


def is_movable(walker: Walker) -> bool:
    if not walker.speed or walker.shove is not None or "trapped" in walker.episodes:
        return False
    return walker.yields if walker.task is None else type(walker.task) is not Steer


def may_move(walker: Walker, other: Walker) -> bool:
    """Whether the one may ever get the other to step aside. The player gets only idle agents to."""
    if other is walker.target or (other.target is walker and type(other.order) is Chase):
        return False
    return is_movable(other) and (type(walker.task) is not Steer or other.order is None or other.order.finished)


def squatter_of(world: World, walker: Walker) -> Walker | None:
    """Who has taken the place that this one is going back to. If they pushed each other it would never end."""
    if type(walker.task) is not Return:
        return None
    holders = world.occupancy.obstacles(walker, walker.task.home)
    return next((other for other in holders if other.task is None or are_peers(walker, other)), None)


def is_near_enough(world: World, walker: Walker) -> bool:
    """Whether it is almost at a goal that is held by one who will not move. Then no push or way round is of any use."""
    task = walker.task
    if type(task) is not GoTo or task.within is not None:
        return False
    is_held = any(other.task is None and not other.yields for other in world.occupancy.obstacles(walker, task.goal))
    return is_held and task.goal in walker.lane(3 * walker.size)


def may_swap(world: World, a: Walker, b: Walker) -> bool:
    """Whether the two may trade cells. `b` may be idle, if it yields."""
    if not (world.swaps and a.size == b.size == 1 and a.speed and b.speed) or a.target is b or b.target is a:
        return False
    if type(a.task) is Steer or type(b.task) is Steer or a.task is None or (b.task is None and not b.yields):
        return False
    return b.step is None and a.ground.cost_of(a.cell, b.cell) < WALL and b.ground.cost_of(b.cell, a.cell) < WALL


def outranks(leader: Walker, other: Walker) -> bool:
    """One that is content to queue has no rank, or a queue could keep its own head from making way."""
    return (other.queues or leader.rank < other.rank) and not is_spoken_for(leader, other)


def is_spoken_for(leader: Walker, other: Walker) -> bool:
    """An agent has the rank of any that is waiting to push it."""
    return any(each.waits_until is Until.LANDED and each.rank < leader.rank for each in other.waiters)


def are_fellows(a: Walker, b: Walker) -> bool:
    return type(a.order) is Gather and type(b.order) is Gather and a.order.gathering is b.order.gathering


def has_arrived_before(walker: Walker, other: Walker) -> bool:
    """Whether the other has its place in this one's group. Then only a `Squeeze` moves it, which ends for certain."""
    return other.task is None and are_fellows(walker, other)


def are_peers(a: Walker, b: Walker) -> bool:
    """Whether the two are bound for the same place."""
    ours, theirs = a.task, b.task
    if ours is None or theirs is None or type(ours) is not type(theirs) or ours.destination != theirs.destination:
        return False
    return ("no_route" in a.episodes) == ("no_route" in b.episodes)


def queues_behind(walker: Walker, other: Walker) -> bool:
    """Whether pushing the other, which stands in its way, would only make the two change places for ever."""
    if are_peers(walker, other):
        return not is_gridlock(walker, other)
    if has_arrived_before(walker, other):
        return True
    if other.wish is None:  # only one of them can stay there
        return walker.task is not None and walker.task.lingers and type(walker.task) is not Steer and _is_last(walker)
    return other.held_up and other.wish in walker.lane(2)


def holds_up(walker: Walker, other: Walker) -> bool:
    """Whether the other will be in the way until something else changes."""
    if other.step is not None:
        return other.step.paused
    return not may_move(walker, other) or ((other.wish is None or other.held_up) and queues_behind(walker, other))


def _is_last(walker: Walker) -> bool:
    return len(walker.lane(2)) < 2


def is_gridlock(walker: Walker, other: Walker) -> bool:
    """Whether the other waits for this one, perhaps through others."""
    wish = other.wish  # a big unit needs all who are under its next footprint to move, and not just the first
    if other.size > 1 and wish is not None and walker in other.awaited and _stands_on(walker, wish, other.size):
        return True
    for _ in range(LONGEST_GRIDLOCK):
        if not other.awaited:
            return False
        other = other.awaited[0]
        if other is walker:
            return True
    return False


def _stands_on(walker: Walker, cell: Cell, size: int) -> bool:
    return not set(footprint(cell, size)).isdisjoint(footprint(walker.cell, walker.size))
