"""Ways round agents who will not move, or who are much slower."""

import math
from collections.abc import Iterable
from functools import partial
from typing import Final

from gridstar.agents.ground.strides import SMALL, covered
from gridstar.agents.motion.touch import contact, touching_cells
from gridstar.agents.state.body import Body, BookedStep
from gridstar.agents.traffic.detours import LOOK, bars, cost_of, search, search_round, take
from gridstar.agents.traffic.precedence import queues_behind
from gridstar.agents.traffic.site import find_place
from gridstar.agents.traffic.turn import PATIENCE, Turn
from gridstar.model.numbers import Cell
from gridstar.realtime.shared_fields import Goal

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
    barrier = barrier_on(turn, lane[:LOOK])
    if barrier is None and not turn.is_among_mates:
        return False
    if not world.lines.may_search():
        return turn.wait_in(world.lines.searchers)
    if turn.is_among_mates and find_place(turn):
        return True
    if barrier is not None and barrier.task.is_idle:
        turn.report_blocked()
    return barrier is not None and _go_round_barrier(turn, barrier, lane)


def overtake(turn: Turn, step: BookedStep) -> bool:
    """Takes a short way past a much slower agent whom this step would have to follow.

    Between small ones with diagonals there is no need, as a step to the side is nearer too.
    """
    world, body = turn.world, turn.body
    slow = next((each.body for each, _ in step.leaders if each.body.speed < SLOW * body.speed), None)
    if slow is None or slow is body.target or body.task.is_steered or body.detour or turn.must_not_search:
        return False
    if turn.blockers or (body.footprint == slow.footprint == SMALL and body.ground.finder.moves != 4):
        return False
    if len(lane := turn.guide.lane(body.spot, 2 * LOOK)) < LOOK or not world.lines.may_search():
        return False
    body.searches_at = world.agenda.now + PATIENCE
    # The slow one goes on while it is being passed.
    passing = math.ceil((2 + 2 * max(slow.footprint)) * slow.speed / (body.speed - slow.speed))
    course = slow.anchor, slow.spot, *lane[1 : 2 * max(slow.footprint) + passing + 1]
    walls = {part for cell in course for part in covered(cell, slow.footprint) if world.frame.holds(part)}
    return take(turn, search(turn, Goal((lane[-1],)), walls, cost_of(body, len(lane) + LOOK)))


def _go_round_barrier(turn: Turn, barrier: Body, lane: list[Cell]) -> bool:
    body, goal, spent = turn.body, (turn.body.guide or turn.guide).end(), turn.world.lines.searching.spent
    is_wall, target = partial(bars, body), body.target
    can_rejoin = len(lane) == 2 * LOOK and not barrier_on(turn, lane[-1:])
    if can_rejoin and take(turn, search_round(turn, Goal((lane[-1],)), is_wall, cost_of(body, 4 * LOOK)), barrier):
        return True
    if target is not None and target.solid and turn.guide.found and not body.task.is_open_ended:
        goal = Goal(tuple(touching_cells(body.ground, covered(target.spot, target.footprint))), 0)
    if goal.within is None:
        holders = [barrier_on(turn, [cell]) for cell in goal.cells]
    else:
        holders = [
            other if (other := turn.world.board.holders.get(cell)) and is_wall(other) else None for cell in goal.cells
        ]
    if goal.within or not all(holders):
        if take(turn, search_round(turn, goal, is_wall), barrier):
            return True
    elif body.task.closest and not body.task.is_idle and all(other and other.task.is_idle for other in holders):
        max_cost = cost_of(body, 3 * LOOK) + (turn.guide.cost(body.spot) if len(lane) == 2 * LOOK else 0)
        return (
            take(turn, search_round(turn, goal, is_wall, max_cost, closest=True), ends_there=True) or turn.arrive_here()
        )
    return turn.give_up(turn.nap_after(turn.world.lines.searching.spent - spent))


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


def barrier_on(turn: Turn, cells: Iterable[Cell]) -> Body | None:
    body, obstacles = turn.body, turn.world.board.obstacles
    return next((other for cell in cells for other in obstacles(body, cell) if bars(body, other)), None)
