"""What an agent does when it is its turn: step, swap, push or wait."""

from gridstar.agents.motion.steps import set_out, stroll
from gridstar.agents.orders.gathering import Gather
from gridstar.agents.orders.steering import Steer
from gridstar.agents.state.walker import Until, Walker
from gridstar.agents.state.world import World
from gridstar.agents.traffic.barriers import bars_way
from gridstar.agents.traffic.corridors import cannot_get_past, has_fork_behind
from gridstar.agents.traffic.detours import overtake, skirt_idlers
from gridstar.agents.traffic.making_room import Squeeze, is_on_site, makes_room
from gridstar.agents.traffic.options import BOTHER, Option, forward_options, gain_of, options_of
from gridstar.agents.traffic.pushing import Outcome, Push
from gridstar.agents.traffic.queueing import (
    follows_on,
    give_up,
    is_about_to_move,
    lands_soon,
    wait_for,
    wait_for_target,
    waits_for_its_place,
    walks_on,
)
from gridstar.agents.traffic.right_of_way import (
    are_fellows,
    are_peers,
    is_gridlock,
    is_near_enough,
    may_swap,
    queues_behind,
)
from gridstar.agents.traffic.wishes import review
from gridstar.model.numbers import Cell


def decide(world: World, walker: Walker) -> None:
    if walker.reviewed_at != world.log.revision or type(walker.task) is Steer:  # things may have changed this instant
        review(world, walker)
        if walker.shove is not None and not walker.ground.allows_forced(walker.cell, walker.shove):
            walker.shove = None
    cell, occupancy = walker.shove or walker.wish, world.occupancy
    if cell is None or not walker.speed:
        walker.rolling &= cell is not None
        world.waiting.leave(walker)
        world.waiting.wake_waiters(walker, Until.DECIDED)
    elif walker.solid and (leaving := occupancy.leaving(walker, cell)) and _is_held_back(world, walker, leaving[-1]):
        _contest(world, walker, cell)
    elif not walker.priority.lost and stroll(world, walker, cell):
        walker.priority.reach_new_ground(world.agenda.now)
    elif walker.solid and (occupancy.obstacles(walker, cell) or bars_way(world, walker, cell, walker)):
        _contest(world, walker, cell)
    else:
        _advance(world, {walker: cell})


def _is_held_back(world: World, walker: Walker, other: Walker) -> bool:
    """Whether the one that is leaving the cell ahead is so slow that another step may be quicker."""
    step = other.step
    return walker.shove is None and step is not None and step.until >= world.agenda.now + 1.5 * walker.step_time


def _advance(world: World, moves: dict[Walker, Cell]) -> None:
    """For steps that each of them wishes."""
    gains = {walker: gain_of(walker, cell) for walker, cell in moves.items()}
    if (len(moves) == 1 and stroll(world, *next(iter(moves.items())))) or set_out(world, moves):
        for walker, gain in gains.items():
            walker.priority.record(gain, world.agenda.now)


def _contest(world: World, walker: Walker, wish: Cell) -> None:
    """The step that it wishes is not simply free."""
    holders = world.occupancy.obstacles(walker, wish)
    if walker.target in holders:
        wait_for_target(world, walker, wish, holders)
        return
    if waits_for_its_place(world, walker) or _swaps(world, walker, holders):
        return
    if len(holders) == 1 and (walks_on(world, walker, holders[0]) or lands_soon(world, walker, holders[0])):
        wait_for(world, walker, holders, Until.DECIDED)
    elif walker.shove is not None:
        give_up(world, walker, holders or [bars_way(world, walker, wish, walker) or walker])
    else:
        _try_options(world, walker, wish, dict.fromkeys(holders))


def _try_options(world: World, walker: Walker, wish: Cell, blockers: dict[Walker, None]) -> None:
    # It may be going to and fro, and never wait long enough for a jam.
    walker.priority.check_stall(world.agenda.now, walker.step_time, walker.serial)
    if type(walker.task) is Steer:
        options = [Option(0, wish, 1)]
    else:
        options = forward_options(world, walker, wish)
        if options[0].delay >= BOTHER and (overtake(world, walker, wish) or skirt_idlers(world, walker)):
            return
    for option in options:
        if _tries(world, walker, option, blockers):
            return
    give_up(world, walker, list(blockers))


def _tries(world: World, walker: Walker, option: Option, blockers: dict[Walker, None]) -> bool:
    """Whether the walker takes the step, or waits for it. If not, those in its way are added to `blockers`."""
    holders = world.occupancy.obstacles(walker, option.cell)
    if not holders and stroll(world, walker, option.cell):
        walker.priority.record(option.gain, world.agenda.now)
        return True
    if barrier := bars_way(world, walker, option.cell, walker):
        blockers[barrier] = None
        return False
    if option.cell != walker.wish and _swaps(world, walker, holders):
        return True
    if len(holders) == 1 and follows_on(world, walker, holders[0]):
        return True
    push = _push_for(world, walker, holders)
    if push is not None and (_backs_out(push, holders) or _follows_through(push, push.attempt(walker, option), option)):
        return True
    blockers.update(dict.fromkeys(holders))
    if holders and all(map(is_about_to_move, holders)):
        wait_for(world, walker, holders, Until.DECIDED)
        return True
    return False


def _push_for(world: World, walker: Walker, holders: list[Walker]) -> Push | None:
    """None if the walker would rather queue."""
    task = walker.task
    if type(task) is Gather and holders:
        gathering = task.gathering
        gathering.lay_out(task.target, world.occupancy)
        if not gathering.contains(walker.cell, walker.size) and any(makes_room(gathering, each) for each in holders):
            return Squeeze(world, walker, gathering)
        if is_on_site(walker) and any(are_fellows(walker, each) and not is_gridlock(walker, each) for each in holders):
            return None
    if holders and (not walker.priority.is_hopeful or is_near_enough(world, walker)):
        return None
    queues = any(queues_behind(walker, other) if other.step is None else are_peers(walker, other) for other in holders)
    return None if queues and walker.claim is None else Push(world, walker)  # it finishes what it has begun to clear


def _follows_through(push: Push, outcome: Outcome, option: Option) -> bool:
    world, walker = push.world, push.leader
    if outcome is Outcome.REFUSED:
        return False
    if (not push.moves or push.carry_out()) and outcome is Outcome.WAITS:
        awaited = [other for other in dict.fromkeys(push.awaited) if not other.removed]
        if walker.removed or len(awaited) < len(set(push.awaited)):  # by a callback
            world.agenda.wake(walker)
            return True
        wait_for(world, walker, awaited, Until.LANDED, option.cell if walker.size > 1 or awaited[0].size > 1 else None)
    elif walker.step is None:
        world.agenda.wake(walker)
    return True


def _backs_out(push: Push, holders: list[Walker]) -> bool:
    """Draws the one ahead out of a corridor, if that is the only way to get past it."""
    world, walker = push.world, push.leader
    if len(holders) != 1 or type(push) is not Push or type(walker.task) is Steer:
        return False
    other, here = holders[0], walker.cell
    if other.step is not None or other.cell != walker.wish or not cannot_get_past(world, walker, other, other.cell):
        return False
    follows = [option for option in options_of(world, other) if option.cell == here]
    if not (follows and push.can_push(walker, other) and has_fork_behind(world, walker, other)):
        return False
    retreat = Push(world, walker)
    retreat.refused.add(other)
    for option in sorted(options_of(world, walker)):
        outcome = retreat.attempt(walker, option)
        if outcome is Outcome.MOVES and all(move.cell != here for move in retreat.moves.values()):
            retreat.moves[other] = follows[0]
        if _follows_through(retreat, outcome, option):
            return True
    return False


def _swaps(world: World, walker: Walker, holders: list[Walker]) -> bool:
    if len(holders) != 1:
        return False
    other = holders[0]
    if (other.shove or other.wish) != walker.cell or other.task is None or not may_swap(world, walker, other):
        return False
    _advance(world, {walker: other.cell, other: walker.cell})
    return True
