import heapq
import math
import pathlib
from collections.abc import Iterable
from itertools import islice
from typing import Any

import click
from rich.console import Console

from gridstar.cli.map_options import file_name
from gridstar.cli.problem import problem_options, read_problem
from gridstar.cli.terminal import counted, fits, new_console, number, print_key, print_map, print_outcome
from gridstar.model.numbers import Cell
from gridstar.queries.textbook_a_star import Node, Step
from gridstar.render.drawn_route import DrawnRoute
from gridstar.render.picture_contents import Scene
from gridstar.render.search_lists import SearchLists

_MOST_LISTED = 60
_MOST_CELLS_DRAWN_EACH_STEP = 400
_INTRODUCTION = """\
Each step moves the cell with the lowest F from the open list to the closed list, and opens its neighbours.
G is the cost from the start, H an estimate of the cost to the goal, and F = G + H. Ties go to the lower H."""


@click.command()
@click.argument("file", metavar="[MAP]", type=file_name, required=False)
@click.option(
    "--heuristic",
    type=click.Choice(["octile", "manhattan", "euclidean", "zero"], case_sensitive=False),
    help="The estimate H. Unless given, the best one that never overestimates.",
)
@click.option("--steps", type=click.IntRange(0), default=500, show_default=True, help="How many steps to print.")
@problem_options
def explain(file: pathlib.Path | None, heuristic: Any, steps: int, **flags: Any) -> None:
    """Show A* step by step, with F, G, H and both lists.

    Without MAP it explains the classic example.
    """
    problem = read_problem(file, **flags)
    finder, (start, goal) = problem.finder, problem.ends()
    grid, console = finder.grid, new_console()
    search = SearchLists(grid)
    scene, lists = Scene(grid, start=start, goal=goal, search=search), _Lists(console)

    trace = finder.trace(start, goal, heuristic=heuristic)
    console.print(_INTRODUCTION)
    for step in trace:
        search.take(step)
        if search.steps <= steps:
            lists.print_step(search.steps, step)
            if step.path is None and grid.width * grid.height <= _MOST_CELLS_DRAWN_EACH_STEP and fits(console, grid):
                print_map(console, scene)
        path = step.path

    console.print()
    if search.steps > steps:
        console.print(f"{counted(search.steps - steps, 'more step')} not shown: --steps {search.steps} prints them all")
    if path is not None:
        if fits(console, grid):
            scene.route = DrawnRoute.of(path, grid)
            print_map(console, scene)
            print_key(console, scene)
        if path:
            console.print(f"The parents lead back from the goal: {_cells(reversed(path.cells), len(path))}")
        print_outcome(console, path, start, goal)
        cheapest = finder.find_path(start, goal).cost
        if not math.isclose(path.cost, cheapest, rel_tol=1e-9):
            warning = (
                f"This is dearer than the cheapest path, which costs {number(cheapest)}: the heuristic overestimates."
            )
            console.print(warning, style="bold yellow")
    click.get_current_context().exit(0 if path else 1)


class _Lists:
    """Keeps both lists in the order in which they are printed."""

    def __init__(self, console: Console) -> None:
        self._console = console
        self._open: dict[Cell, Node] = {}
        self._closed: list[Cell] = []

    def print_step(self, count: int, step: Step) -> None:
        taken, print_line = step.node, self._console.print
        print_line(f"\nStep {count}: take {taken.cell}  {_scores(taken)}", style="bold")
        self._open.pop(taken.cell, None)
        self._closed.append(taken.cell)
        for node in step.opened:
            verb = "improve" if node.cell in self._open else "add"
            print_line(f"  {verb:<8}{node.cell!s:<11} {_scores(node)}")
            self._open[node.cell] = node

        best = heapq.nsmallest(_MOST_LISTED, self._open.values(), lambda node: (float(f"{node.f:.9g}"), node.h))
        print_line(
            f"  open list, by F:  {_listed([f'{node.cell} {number(node.f)}' for node in best], len(self._open))}"
        )
        print_line(f"  closed list, newest first:  {_cells(reversed(self._closed), len(self._closed))}")


def _scores(node: Node) -> str:
    parent = f"  parent {node.parent}" if node.parent else ""
    return f"F {number(node.f)} = G {number(node.g)} + H {number(node.h)}{parent}"


def _cells(cells: Iterable[Cell], total: int) -> str:
    return _listed(list(map(str, islice(cells, _MOST_LISTED))), total)


def _listed(first: list[str], total: int) -> str:
    rest = [f"and {total - len(first):,} more"] if total > len(first) else []
    return ", ".join(first + rest) or "empty"
