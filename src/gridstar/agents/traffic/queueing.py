"""When an agent does better to wait, and how it joins a queue."""

from gridstar.agents.orders.gathering import Gather
from gridstar.agents.orders.pursuit import Chase
from gridstar.agents.orders.trips import Return
from gridstar.agents.state.agenda import DECIDE
from gridstar.agents.state.walker import Until, Walker
from gridstar.agents.state.world import World
from gridstar.agents.traffic.making_room import is_on_site, settle
from gridstar.agents.traffic.options import BOTHER
from gridstar.agents.traffic.right_of_way import are_fellows, are_peers, holds_up, queues_behind, squatter_of
from gridstar.model.numbers import Cell


def walks_on(world: World, walker: Walker, other: Walker) -> bool:
    """Whether the other is about to step on by itself, out in the open, where it need not be told which way."""
    if not (other.alarms[DECIDE] and other.speed) or other.wish is None or world.occupancy.obstacles(other, other.wish):
        return False
    return len(other.ground.moves(other.cell)) > 4 and walker.size == other.size == 1


def lands_soon(world: World, walker: Walker, other: Walker) -> bool:
    """Whether the other has the same goal, and lands so soon that a step aside would gain next to nothing."""
    soon = world.agenda.now + BOTHER * walker.step_time
    return other.step is not None and other.step.until < soon and walker.claim is None and are_peers(walker, other)


def follows_on(world: World, walker: Walker, other: Walker) -> bool:
    """Waits for one that is under way, and lends it its rank if it would push it then. No `Push` is needed for that."""
    if other.step is None or other.step.paused or walker.size > 1 or other.size > 1 or type(walker.task) is Gather:
        return False
    would_push = walker.priority.is_hopeful and not are_peers(walker, other)
    wait_for(world, walker, [other], Until.LANDED if would_push else Until.DECIDED)
    return True


def waits_for_its_place(world: World, walker: Walker) -> bool:
    """One that cannot have its place back yet has no reason to push anyone."""
    if walker.shove is not None or (squatter := squatter_of(world, walker)) is None:
        return False
    wait_for(world, walker, [squatter], Until.VACATED)
    walker.queues = True
    return True


def is_about_to_move(walker: Walker) -> bool:
    if walker.step is not None:
        return not walker.step.paused
    return bool(walker.alarms[DECIDE] and (walker.shove or walker.wish))


def wait_for_target(world: World, walker: Walker, wish: Cell, holders: list[Walker]) -> None:
    target = walker.target
    assert target is not None
    wait_for(world, walker, [target, *(other for other in holders if other is not target)], Until.LANDED)
    walker.held_up = target.step is None
    if target.step is None and type(walker.task) is Chase and walker.ground.is_link(walker.cell, wish):
        walker.note("caught", walker.touched_until < world.agenda.now)


def give_up(world: World, walker: Walker, blockers: list[Walker]) -> None:
    """Waits until one of them moves. A member of a group that is as far in as it can get has arrived."""
    task = walker.task
    if is_on_site(walker) and not any(other.task is not None and are_fellows(walker, other) for other in blockers):
        settle(world, walker)
        return
    wait_for(world, walker, blockers, Until.VACATED)
    first = blockers[0]
    walker.queues = first.step is None and queues_behind(walker, first)
    walker.held_up = holds_up(walker, first)
    stays = first.task is None and first.step is None and first.forced is None and not are_fellows(walker, first)
    if stays and (walker.held_up or walker.shove is not None) and type(task) is not Return:
        walker.note("blocked")


def wait_for(world: World, walker: Walker, awaited: list[Walker], until: Until, claim: Cell | None = None) -> None:
    """Those who put off their own turn for this one's have it now, unless this one is only putting its off too."""
    world.waiting.wait(walker, awaited, until)
    world.waiting.claim(walker, claim)
    walker.queues = walker.held_up = False
    if walker.waiters and not (until is Until.DECIDED and any(other.alarms[DECIDE] for other in awaited)):
        world.waiting.wake_waiters(walker, Until.DECIDED)
