"""Ways round agents who will not move, or who are much slower."""

import math
from collections.abc import Callable, Iterable, Set
from functools import partial
from itertools import product
from typing import Final

from gridstar.agents.ground.strides import SMALL, covered, length_of
from gridstar.agents.motion.touch import contact, touching_cells
from gridstar.agents.orders.guides import Trail
from gridstar.agents.orders.order import path_to
from gridstar.agents.state.body import Body, Step
from gridstar.agents.traffic.precedence import are_mates, has_given_up_same_goal, may_move, queues_behind
from gridstar.agents.traffic.turn import PATIENCE, Turn
from gridstar.model.numbers import Cell
from gridstar.model.path import Path
from gridstar.realtime.allowance import CALL, work_of_path
from gridstar.realtime.shared_fields import Goal

LOOK: Final = 8
"""How many steps ahead an agent looks for barriers, and how far an untangling must bring it."""

SLOW: Final = 0.7
"""An agent overtakes one that has less than this share of its speed."""


def go_round(turn: Turn) -> bool:
    """Take a way round those who will not move. With none, give up."""
    world, body, first = turn.world, turn.body, turn.blockers[:1]
    if world.untangling is not None and world.untangling.body is body:
        return False
    lane = turn.guide.lane(body.spot, 2 * LOOK)
    if _is_with_target(turn) or (len(lane) > LOOK and any(queues_behind(body, other) for other in first)):
        return turn.give_up()
    held = turn.guide.end().cells if any(has_given_up_same_goal(other, body) for other in first) else ()
    barrier = _barrier_on(turn, [*lane[:LOOK], *held])
    is_among_mates = any(other.task.is_idle and are_mates(body, other) for other in turn.blockers)
    if barrier is None and not is_among_mates:
        return False
    if not world.may_plan():
        return turn.wait_for_allowance()
    if is_among_mates and body.task.is_home(body.spot, body.footprint):
        body.detour = None
        return walk_on(turn) or turn.arrive_here()
    if is_among_mates and _take(turn, _to_gap_in_site(turn), ends_there=True):
        return True
    if is_among_mates and body.footprint != SMALL and not body.task.site.isdisjoint(covered(lane[0], body.footprint)):
        return turn.arrive_here()  # big units cannot fill every cell
    if barrier is not None and barrier.task.is_idle:
        turn.report_blocked()
    return barrier is not None and _go_round_barrier(turn, barrier, lane)


def overtake(turn: Turn, step: Step) -> bool:
    """Takes a short way past a much slower agent whom this step would have to follow.

    Between small ones with diagonals there is no need, as a step to the side is nearer too.
    """
    world, body = turn.world, turn.body
    slow = next((each.body for each, _ in step.leaders if each.body.speed < SLOW * body.speed), None)
    if slow is None or slow is body.target or body.task.is_steered or body.detour or turn.must_not_search:
        return False
    if turn.blockers or (body.footprint == slow.footprint == SMALL and body.ground.finder.moves != 4):
        return False
    if len(lane := turn.guide.lane(body.spot, 2 * LOOK)) < LOOK or not world.may_plan():
        return False
    body.searches_at = world.agenda.now + PATIENCE
    # The slow one goes on while it is being passed.
    passing = math.ceil((2 + 2 * max(slow.footprint)) * slow.speed / (body.speed - slow.speed))
    walls = {
        part
        for cell in (slow.anchor, slow.spot, *lane[1 : 2 * max(slow.footprint) + passing + 1])
        for part in covered(cell, slow.footprint)
    }
    return _take(turn, _search(turn, Goal((lane[-1],)), walls, _cost_of(body, len(lane) + LOOK)))


def walk_on(turn: Turn) -> bool:
    """Big units are hard to push, so while more of its group are to come, one makes for the far side of the site."""
    world, body, task = turn.world, turn.body, turn.body.task
    if body.footprint == SMALL or body.detour or task.is_idle or not task.is_home(body.spot, body.footprint):
        return False
    coming = [each for each in world.bodies if are_mates(body, each) and not each.task.is_idle]
    last = next((each for each in reversed(coming) if not task.is_home(each.spot, each.footprint)), None)
    if last is None or not world.may_plan():
        return False
    world.allowance.spend(10 * len(world.bodies) + 100 * len(task.site))
    idlers = [each for each in world.bodies if each.solid and each.task.is_idle]
    walls = {part for each in idlers for part in covered(each.spot, each.footprint)}
    area = body.ground.finder.reach(body.spot, _cost_of(body, LOOK + 2 * math.isqrt(len(task.site))), blocked=walls)
    taken = {part for each in coming if each.detour for part in covered(each.detour.cells[-1], each.footprint)}
    free = (cell for cell in area if taken.isdisjoint(covered(cell, body.footprint)))
    gaps = (cell for cell in free if task.is_home(cell, body.footprint))
    gap = max(gaps, key=lambda cell: length_of(complex(*world.frame.vector(last.spot, cell))), default=body.spot)
    return _take(turn, area.path(gap), ends_there=True)


def _go_round_barrier(turn: Turn, barrier: Body, lane: list[Cell]) -> bool:
    body, goal, spent = turn.body, turn.guide.end(), turn.world.allowance.spent
    is_wall, target = partial(_bars, body), body.target
    can_rejoin = len(lane) == 2 * LOOK and not _barrier_on(turn, lane[-1:])
    if can_rejoin and _take(turn, _search_round(turn, Goal((lane[-1],)), is_wall, _cost_of(body, 4 * LOOK)), barrier):
        return True
    if target is not None and target.solid and turn.guide.found and not body.task.is_open_ended:
        goal = Goal(tuple(touching_cells(body.ground, covered(target.spot, target.footprint))), 0)
    if goal.within is None:
        holders = [_barrier_on(turn, [cell]) for cell in goal.cells]
    else:
        holders = [
            other if (other := turn.world.board.holders.get(cell)) and is_wall(other) else None for cell in goal.cells
        ]
    if goal.within or not all(holders):
        if _take(turn, _search_round(turn, goal, is_wall), barrier):
            return True
    elif body.task.closest and not body.task.is_idle and all(other and other.task.is_idle for other in holders):
        max_cost = _cost_of(body, 3 * LOOK) + (turn.guide.cost(body.spot) if len(lane) == 2 * LOOK else 0)
        return (
            _take(turn, _search_round(turn, goal, is_wall, max_cost, closest=True), ends_there=True)
            or turn.arrive_here()
        )
    return turn.give_up(turn.nap_after(turn.world.allowance.spent - spent))


def _to_gap_in_site(turn: Turn) -> Path | None:
    """Past its own group, which it could not push."""
    world, body, task = turn.world, turn.body, turn.body.task
    world.allowance.spend(20 * len(task.site))
    gaps = [
        cell
        for cell in sorted(task.site)
        if not world.board.obstacles(body, cell) and task.is_home(cell, body.footprint)
    ]
    if not gaps:
        return None
    max_cost = _cost_of(body, LOOK + (4 * math.isqrt(len(task.site)) if body.footprint == SMALL else 0))
    return _search_round(turn, Goal(tuple(gaps)), lambda other: other.task.is_idle or _bars(body, other), max_cost)


def _is_with_target(turn: Turn) -> bool:
    """Whether it touches its target, or finds it at the far end of a link."""
    world, body, target = turn.world, turn.body, turn.body.target
    if target is None or target not in turn.blockers or body.task.is_open_ended:
        return False
    if contact(body, target, world.agenda.now):
        return True
    is_link = any(
        isinstance(body.ground.passage(body.spot, end), str)
        for _, end, _ in turn.ways
        if target in world.board.obstacles(body, end)
    )
    if is_link and body.task.catches:
        world.note(body, "caught")
    return is_link


def _bars(body: Body, other: Body) -> bool:
    return other is not body and not other.is_moving and (not may_move(body, other) or queues_behind(body, other))


def _barrier_on(turn: Turn, cells: Iterable[Cell]) -> Body | None:
    body, obstacles = turn.body, turn.world.board.obstacles
    return next((other for cell in cells for other in obstacles(body, cell) if _bars(body, other)), None)


def _cost_of(body: Body, steps: int) -> float:
    return steps * body.ground.entry_cost(body.spot)


def _take(turn: Turn, path: Path | None, barrier: Body | None = None, *, ends_there: bool = False) -> bool:
    if path is None or len(path) < 2:
        return False
    body, ground = turn.body, turn.body.ground
    body.barrier, step_cost = barrier, path.cost / (len(path) - 1)
    body.detour = Trail(ground, body.task.aim(), ground.log.revision, not ends_there, list(path), step_cost)
    turn.world.wake(body)
    return True


def _search_round(
    turn: Turn, goal: Goal, is_wall: Callable[[Body], bool], max_cost: float = math.inf, closest: bool = False
) -> Path:
    """It lists only the agents close by, unless the path that this gives runs into others."""
    world, body = turn.world, turn.body
    (x, y), reach = body.spot, LOOK + max(body.footprint)
    around = product(range(x - reach, x + reach + 1), range(y - reach, y + reach + 1))
    for others in set(filter(None, map(world.board.holders.get, around))), world.bodies:
        world.allowance.spend(2 * CALL + 25 * len(others))
        barriers = [other for other in others if other.solid and other is not body and is_wall(other)]
        if body.task.is_open_ended and body.target is not None:  # nobody flees through the threat
            barriers.append(body.target)
        walls = {part for other in barriers for part in covered(other.spot, other.footprint)}
        path = _search(turn, goal, walls | world.board.stalled.keys(), max_cost, closest)
        if not any(is_wall(other) for cell in path for other in world.board.obstacles(body, cell)):
            break
    return path


def _search(turn: Turn, goal: Goal, walls: Set[Cell], max_cost: float, closest: bool = False) -> Path:
    finder, grid = turn.body.ground.finder, turn.world.grid
    path = path_to(finder, turn.body.spot, goal, blocked=walls, max_cost=max_cost, closest=closest)
    radius = min(max_cost / turn.body.ground.least_cost(), grid.width + grid.height)
    flood = CALL + min(round(2 * radius * radius), grid.width * grid.height)
    turn.world.allowance.spend(work_of_path(finder, path) if path.found else flood)
    return path
