"""Times path queries beside python-pathfinding and tcod, and checks that all give the same costs.

    pip install numpy pathfinding tcod
    python benchmarks/paths.py [FOLDER] [--queries 20] [--only even-8]

FOLDER holds Moving AI maps with their .map.scen files. Without it the maps are generated. Each library is set up once,
untimed, and then timed from the query up to a sequence of all the path's cells.
"""

import argparse
import math
import statistics
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
import pathfinding.core.grid
import tcod.path
from maps import Cell, from_folder, generated, with_terrain
from pathfinding.core.diagonal_movement import DiagonalMovement
from pathfinding.finder.a_star import AStarFinder

from gridstar import COMPILED, WALL, Grid, Pathfinder

Finder = Callable[[Cell, Cell], Any]
WORKLOADS = ["even-8", "even-4", "terrain-8", "terrain-4"]


def with_gridstar(costs: np.ndarray, moves: int, prepare: bool = False) -> Finder:
    finder = Pathfinder(Grid.from_costs(costs), moves=moves)
    if prepare:
        finder.prepare()
    return lambda start, goal: np.asarray(finder.find_path(start, goal))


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


CONTENDERS: dict[str, Callable[[np.ndarray, int], Finder]] = {
    "gridstar": with_gridstar,
    "prepared": partial(with_gridstar, prepare=True),
    "tcod": with_tcod,
    "pathfinding": with_python_pathfinding,
}
if not COMPILED:
    del CONTENDERS["prepared"]  # preparing would take most of the run


def timed(find: Finder, queries: list[tuple[Cell, Cell]], costs: np.ndarray) -> tuple[float, list[float]]:
    """The mean microseconds of a query, in the best of up to five rounds, and the cost of each path."""
    find(*queries[0])
    rounds: list[float] = []
    while len(rounds) < 5 and sum(rounds) < 0.5:
        began = time.perf_counter()
        paths = [find(*query) for query in queries]
        rounds.append(time.perf_counter() - began)
    totals = [float(np.hypot(*np.diff(p, axis=0).T) @ costs[p[1:, 1], p[1:, 0]]) for p in map(np.asarray, paths)]
    return 1e6 * min(rounds) / len(queries), totals


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("folder", nargs="?", type=Path)
    parser.add_argument("--queries", type=int, default=20)
    parser.add_argument("--only", choices=WORKLOADS)
    options = parser.parse_args()
    maps = list(from_folder(options.folder, options.queries) if options.folder else generated(options.queries))
    if not maps:
        parser.error(f"there is no .map.scen file in {options.folder}")
    print(f"microseconds a query, on the {'compiled' if COMPILED else 'plain'} core")
    print(" " * 28 + "".join(f"{name:>12}" for name in CONTENDERS))
    for workload in [options.only] if options.only else WORKLOADS:
        moves, rows = int(workload[-1]), []
        for name, walkable, queries in maps:
            costs = np.where(walkable, 1.0, WALL) if workload.startswith("even") else with_terrain(walkable)
            finders = [make(costs, moves) for make in CONTENDERS.values()]
            times, totals = zip(*(timed(find, queries, costs) for find in finders), strict=True)
            for query, answers in zip(queries, zip(*totals, strict=True), strict=True):
                if not math.isclose(min(answers), max(answers), rel_tol=1e-5):
                    raise SystemExit(f"the costs differ on {name}, {workload}, {query}: {answers}")
            rows.append(times)
            print(f"{workload:11}{name:17}" + "".join(f"{each:12,.1f}" for each in times), flush=True)
        means = map(statistics.geometric_mean, zip(*rows, strict=True))
        print(f"{workload:11}{'geometric mean':17}" + "".join(f"{each:12,.1f}" for each in means) + "\n")


if __name__ == "__main__":
    main()
