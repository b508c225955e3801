"""What an agent does in a jam: it looks for a way round those who stand still."""

from itertools import islice
from typing import Final

from gridstar.agents.courtesy import awaited, can_make_way, make_way
from gridstar.agents.orders import Chase, Flee, Order, premises
from gridstar.agents.route import Route
from gridstar.agents.scene import Scene
from gridstar.agents.swaps import may_swap, queue_behind, ring_of, trade_places
from gridstar.agents.terrain import fits, footprint
from gridstar.agents.touch import contact
from gridstar.agents.walker import Courtesy, Walker
from gridstar.model.numbers import Cell
from gridstar.model.path import Path

# Searches take turns, with a pause after each of about twenty times what it takes to run, so that a great jam cannot
# eat the frame. The pause is reckoned from sizes: a stopwatch would make every run different.
PAUSE_PER_HELD_CELL: Final = 2e-5
PAUSE_PER_FLOODED_CELL: Final = 4e-7
LONGEST_PAUSE: Final = 0.1

PARTY: Final = 8
"""How many of a queue set off on a detour together."""


def waits_for_prey(walker: Walker) -> bool:
    return type(walker.order) is Chase and walker.blocker is walker.order.quarry


def declare_jam(scene: Scene, walker: Walker) -> None:
    if walker.stands_aside:
        if (guest := awaited(walker)) is None:
            scene.agenda.wake(walker)
        looks = guest is not None and guest.step is None
    elif waits_for_prey(walker) and (prey := walker.target):
        # That is no jam, unless it stands beyond a link, a ledge or a corner, where it cannot be touched from here.
        looks = prey.step is None and contact(scene.grid, walker, prey, scene.agenda.now) is None
    else:
        walker.note("blocked")
        looks = not (walker.order and walker.order.steered) and not _shares_blockers_fate(walker)
    if looks:
        scene.queues.join_line(walker)
    else:
        scene.queues.give_up(walker)


def search_detour(scene: Scene, walker: Walker) -> None:
    queues, blocker = scene.queues, walker.blocker
    if blocker is None or _shares_blockers_fate(walker):
        queues.give_up(walker)
        return
    queues.next_search = scene.agenda.now + len(scene.holds) * PAUSE_PER_HELD_CELL
    if ring := ring_of(walker):
        trade_places(scene, ring)
    if walker not in queues.line or (not walker.backs_out and _send_round(scene, walker, blocker)):
        return
    if plan := ring and make_way(scene, ring):
        _divert(scene, *plan)
        if plan[0] is not walker:
            queues.give_up(walker)
        return
    queues.next_search += min(scene.frame.width * scene.frame.height * PAUSE_PER_FLOODED_CELL, LONGEST_PAUSE)
    queues.give_up(walker)
    if walker.detour is not None and not (walker.backs_out and can_make_way(blocker)):
        # That way is shut too, so it may as well wait on the shortest.
        walker.detour = walker.courtesy = None
        scene.agenda.wake(walker)


def _send_round(scene: Scene, walker: Walker, blocker: Walker) -> bool:
    """Those next in the queue come too, or each would step up to the blocker and wait its own second there."""
    queue = queue_behind(walker)
    taken = scene.holds.standing(queue)
    obstacle = set(footprint(blocker.cell, blocker.size))
    for member in islice(queue, PARTY):
        order = member.order
        if order is None or member.pushed or not fits(member.finder, member.cell):
            break
        if member is not walker and obstacle.isdisjoint(order.ahead(member)):
            break
        path = order.way_round(member, taken, obstacle)
        if len(path) < 2:
            break
        _divert(scene, member, path)
        scene.queues.next_search += len(taken) * PAUSE_PER_HELD_CELL
        if scene.queues.next_search > scene.agenda.now + LONGEST_PAUSE:
            break
    return walker.blocker is None


def _divert(scene: Scene, walker: Walker, path: Path, courtesy: Courtesy | None = None) -> None:
    walker.detour, walker.courtesy = Route(path, premises(walker)), courtesy
    scene.queues.leave(walker)
    scene.agenda.wake(walker)


def follow_detour(scene: Scene, walker: Walker, order: Order) -> Cell | None:
    """The detour's next cell. At its end, or when it no longer serves, the detour is dropped."""
    detour, cell = walker.detour, None
    if detour is not None and detour.covers(walker.cell) and _still_serves(scene, walker, order, detour):
        cell = detour.advance(walker.cell)
    if cell is None:
        walker.detour = None
    return cell


def _still_serves(scene: Scene, walker: Walker, order: Order, detour: Route) -> bool:
    """A detour outlives edits and its target's steps, or the walker would turn back into the jam after each."""
    facts = premises(walker)
    if facts == detour.premises:
        return True
    if type(order) is Flee and facts[1] != detour.premises[1]:
        return False
    if facts[0] != detour.premises[0] and not walker.finder.is_valid(detour.ahead(walker.cell)):
        return False
    detour.premises = facts
    if walker.backs_out:
        return True
    obstacles = (scene.holds.obstacle(walker, cell) for cell in order.ahead(walker))
    return any(other is not None and other.step is None and other is not order.quarry for other in obstacles)


def _shares_blockers_fate(walker: Walker) -> bool:
    """Whether the one in front, bound for the same place, found no way even though it could have passed this one."""
    blocker = walker.blocker
    return (
        blocker is not None
        and blocker.hopeless
        and not (blocker.pushed or waits_for_prey(blocker))
        and blocker.finder is walker.finder
        and blocker.order is not None
        and walker.order is not None
        and blocker.order.errand() == walker.order.errand()
        and blocker.detour is walker.detour is None
        and may_swap(walker, blocker)
        and walker.cell in walker.finder.neighbors(blocker.cell)
    )
