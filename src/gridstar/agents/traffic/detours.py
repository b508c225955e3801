"""Searches in which other agents count as walls, and the detours that they give."""

import math
from collections.abc import Callable, Set
from itertools import product
from typing import Final

from gridstar.agents.ground.strides import covered
from gridstar.agents.orders.guides import Trail
from gridstar.agents.orders.order import path_to
from gridstar.agents.state.body import Body
from gridstar.agents.traffic.precedence import may_move, queues_behind
from gridstar.agents.traffic.turn import Turn
from gridstar.model.numbers import Cell
from gridstar.model.path import Path
from gridstar.realtime.allowance import CALL, work_of_path
from gridstar.realtime.shared_fields import Goal

LOOK: Final = 8
"""How many steps ahead an agent looks for barriers, and how far an untangling must bring it."""


def take(turn: Turn, path: Path | None, barrier: Body | None = None, *, ends_there: bool = False) -> bool:
    """Makes the path its detour, unless it leads nowhere or is that already. It lasts while the barrier stands."""
    body, ground = turn.body, turn.body.ground
    if path is None or len(path) < 2 or (body.detour and body.detour.cells == list(path)):
        return False
    body.barrier = None if barrier is None or may_move(body, barrier) else barrier  # a queue is always being jostled
    step_cost = path.cost / (len(path) - 1)
    body.detour = Trail(ground, body.task.aim(), ground.log.revision, not ends_there, list(path), step_cost)
    turn.world.wake(body)
    return True


def search_round(
    turn: Turn, goal: Goal, is_wall: Callable[[Body], bool], max_cost: float = math.inf, closest: bool = False
) -> Path:
    """It lists only the agents close by, unless the path that this gives runs into others."""
    world, body = turn.world, turn.body
    (x, y), reach = body.spot, LOOK + max(body.footprint)
    around = product(range(x - reach, x + reach + 1), range(y - reach, y + reach + 1))
    for others in set(filter(None, map(world.board.holders.get, around))), world.bodies:
        world.lines.searching.spend(2 * CALL + 25 * len(others))
        barriers = [other for other in others if other.solid and other is not body and is_wall(other)]
        if body.task.is_open_ended and body.target is not None:  # nobody flees through the threat
            barriers.append(body.target)
        walls = {part for other in barriers for part in covered(other.spot, other.footprint)}
        path = search(turn, goal, walls | world.board.stalled.keys(), max_cost, closest)
        if not any(is_wall(other) for cell in path for other in world.board.obstacles(body, cell)):
            break
    return path


def search(turn: Turn, goal: Goal, walls: Set[Cell], max_cost: float, closest: bool = False) -> Path:
    finder, grid = turn.body.ground.finder, turn.world.grid
    # They are not `blocked`, as a diagonal step may pass an agent's corner where it may not pass a wall's.
    path = path_to(finder, turn.body.spot, goal, must_stop=walls, no_stop=walls, max_cost=max_cost, closest=closest)
    radius = min(max_cost / turn.body.ground.least_cost(), grid.width + grid.height)
    flood = CALL + min(round(2 * radius * radius), grid.width * grid.height)
    turn.world.lines.searching.spend(work_of_path(finder, path) if path.found else flood)
    return path


def bars(body: Body, other: Body) -> bool:
    """Pursuers go round their own queue too, which is how they surround their target."""
    if other is body or other.is_moving:
        return False
    return not may_move(body, other) or (body.task.pursues and queues_behind(body, other))


def cost_of(body: Body, steps: int) -> float:
    return steps * body.ground.entry_cost(body.spot)
