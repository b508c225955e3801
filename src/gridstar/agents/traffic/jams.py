"""What an agent does when it has waited for about a second: it pushes again, looks for a way round, or sleeps."""

from typing import Final

from gridstar.agents.bodies.touch import contact
from gridstar.agents.orders.pursuit import Chase
from gridstar.agents.orders.steering import Steer
from gridstar.agents.orders.trips import Return
from gridstar.agents.state.priority import TRIES
from gridstar.agents.state.walker import Walker
from gridstar.agents.state.world import World
from gridstar.agents.traffic.detours import look_for_way_round
from gridstar.agents.traffic.latecomers import get_in_or_settle, has_done_trying, is_rebuffed
from gridstar.agents.traffic.making_room import settle
from gridstar.agents.traffic.right_of_way import (
    are_peers,
    has_arrived_before,
    is_near_enough,
    may_move,
    queues_behind,
    squatter_of,
)
from gridstar.agents.traffic.wishes import review

# Searches take turns, with a pause after each of about twenty times what it takes to run, so that a great jam cannot
# eat the frame. The pause is reckoned from sizes: a stopwatch would make every run different.
PAUSE_PER_HELD_CELL: Final = 3e-5
PAUSE_PER_FLOODED_CELL: Final = 4e-7
LONGEST_PAUSE: Final = 0.1

LONG_WAIT: Final = 4
"""An agent stays in a queue that has moved within this many steps' time."""


def declare_jam(world: World, walker: Walker) -> None:
    now, task, priority, wish = world.agenda.now, walker.task, walker.priority, walker.wish
    review(world, walker)  # one of a horde may not have heard that its target has moved
    if walker.wish != wish:
        world.agenda.wake(walker)
    if (blocker := walker.blocker) is None:
        return
    if has_done_trying(walker, blocker):
        settle(world, walker)
        return
    if blocker is squatter_of(world, walker):
        world.waiting.stuck[walker] = None
        return
    if blocker is walker.target and type(task) is Chase:
        # That is no jam, unless it stands beyond a ledge or a corner, where it cannot be touched from here.
        looks = blocker.step is None and "caught" not in walker.episodes and contact(walker, blocker, now) is None
    else:
        walker.note("blocked", type(task) is not Return)
        looks = walker.held_up or priority.shut_in or now - walker.waits_since >= LONG_WAIT * walker.step_time
        looks = looks and not is_near_enough(world, walker)
    if priority.tries >= TRIES and world.changed_at > priority.advanced_at:
        priority.restart(now)
    priority.check_stall(now, walker.step_time, walker.serial)
    if looks and walker.shove is None and type(task) is not Steer and not _shares_fate(walker, blocker):
        world.waiting.join_line(walker)
    _keep_trying(world, walker)


def search_detour(world: World, walker: Walker) -> None:
    waiting, blocker, task = world.waiting, walker.blocker, walker.task
    if blocker is not None and task is not None and not _shares_fate(walker, blocker):
        searches = look_for_way_round(world, walker)
        pause = searches * len(world.occupancy.holders) * PAUSE_PER_HELD_CELL
        if walker.priority.shut_in:
            pause += min(world.frame.width * world.frame.height * PAUSE_PER_FLOODED_CELL, LONGEST_PAUSE)
        waiting.next_search = world.agenda.now + pause
    waiting.leave_line(walker)
    if blocker is None or not walker.awaited:
        return
    if walker.priority.shut_in and walker.held_up and has_arrived_before(walker, blocker):
        get_in_or_settle(world, walker)
    elif walker.priority.shut_in and walker.detour is not None:
        walker.detour = None  # that way is shut too, so it may as well wait on the shortest
        waiting.look_again(walker)
        world.agenda.wake(walker)
    else:
        _keep_trying(world, walker)


def _keep_trying(world: World, walker: Walker) -> None:
    """Ranks change with time, so a push that was refused is tried again. Other waits end only if something moves."""
    pushable = (other for other in walker.awaited if other.step is None and may_move(walker, other))
    hopeful = walker.priority.is_hopeful and walker.shove is None and type(walker.task) is not Steer
    hopeful = hopeful and not all(queues_behind(walker, other) for other in pushable)
    if hopeful or is_rebuffed(walker):
        world.waiting.look_again(walker, at_least=walker.step_time)
        world.agenda.wake(walker)
    elif walker not in world.waiting.line:
        world.waiting.stuck[walker] = None


def _shares_fate(walker: Walker, blocker: Walker) -> bool:
    """Whether the one in front, bound for the same place, found no way even though it could have passed this one."""
    shares = (
        blocker.priority.shut_in
        and blocker.blocker not in (None, walker)
        and blocker.ground is walker.ground
        and blocker.detour is walker.detour is None
        and are_peers(walker, blocker)
        and walker.cell in walker.ground.moves(blocker.cell)
    )
    walker.priority.shut_in |= shares
    return shares
