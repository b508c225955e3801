"""Other libraries, each set up to solve the same problem as gridstar. None of them is asked what it cannot answer."""

import math
from collections.abc import Callable, Iterator
from typing import Any

import numpy as np
import pathfinding.core.grid
import tcod.path
from maps import Cell
from pathfinding.core.diagonal_movement import DiagonalMovement
from pathfinding.finder.a_star import AStarFinder

from gridstar import WALL

Finder = Callable[[Cell, Cell], Any]
"""From a start and a goal to rows of x and y."""


def with_python_pathfinding(costs: np.ndarray, moves: int) -> Finder:
    grid = pathfinding.core.grid.Grid(matrix=np.where(costs == WALL, 0, costs).astype(int).tolist())
    rule = DiagonalMovement.only_when_no_obstacle if moves == 8 else DiagonalMovement.never
    finder = AStarFinder(diagonal_movement=rule)  # it cleans the grid before each search

    def find(start: Cell, goal: Cell) -> list[Cell]:
        return [(node.x, node.y) for node in finder.find_path(grid.node(*start), grid.node(*goal), grid)[0]]

    return find


def with_tcod(costs: np.ndarray, moves: int) -> Finder:
    """tcod counts in whole numbers, so a diagonal is 1393/985 steps. Its edges are conditional, to spare corners."""
    whole = np.where(costs == WALL, 0, costs).astype(np.int32).T
    graph, is_open = tcod.path.CustomGraph(whole.shape), whole > 0
    for dx, dy in (1, 0), (-1, 0), (0, 1), (0, -1):
        graph.add_edge((dx, dy), 985, cost=whole)
    for dx, dy in [(1, 1), (1, -1), (-1, 1), (-1, -1)] if moves == 8 else []:
        graph.add_edge((dx, dy), 1393, cost=whole, condition=np.roll(is_open, -dx, 0) & np.roll(is_open, -dy, 1))
    graph.set_heuristic(cardinal=985, diagonal=1393 if moves == 8 else 0)
    finder = tcod.path.Pathfinder(graph)

    def find(start: Cell, goal: Cell) -> np.ndarray:
        finder.clear()
        finder.add_root(start)
        return finder.path_to(goal)

    return find


def compiled_peers(costs: np.ndarray, moves: int) -> Iterator[Finder]:
    """The fastest that we know of. They are imported late, because some need Python 3.12."""
    import dijkstra3d_rs
    import nano_astar
    import pyastar2d
    import semita
    from w9_pathfinding import envs, pf

    is_open = costs < WALL
    if (costs[is_open] == 1).all():
        obstacles, metric = (~is_open).astype(np.uint8), {4: "manhattan", 8: "octile"}[moves]
        yield _by_row_and_column(lambda a, b: nano_astar.astar(obstacles, a, b, metric, moves == 8)[0])
        if moves == 8:  # semita prices terrain in another way
            yield _by_row_and_column(lambda a, b: semita.cheapest_path(is_open, a, b).tiles)
    if moves == 4:  # with diagonals, these two cut corners
        singles = costs.astype(np.float32)
        yield _by_row_and_column(lambda a, b: pyastar2d.astar_path(singles, a, b, allow_diagonal=False))
        slab = np.where(is_open, costs, 2**16 - 1).astype(np.uint16)[np.newaxis].T  # a wall is merely very dear
        solver = dijkstra3d_rs.PathFinder(slab, connectivity=6)
        yield lambda start, goal: solver.path((*start, 0), (*goal, 0))[:, :2]
    else:
        world = envs.Grid(np.where(is_open, costs, -1).tolist())
        world.diagonal_movement = envs.DiagonalMovement.only_when_no_obstacle
        world.diagonal_movement_cost_multiplier = math.sqrt(2)
        yield from (algorithm(world).find_path for algorithm in (pf.AStar, pf.BiAStar))


def _by_row_and_column(find: Finder) -> Finder:
    return lambda start, goal: find(start[::-1], goal[::-1])[:, ::-1]
