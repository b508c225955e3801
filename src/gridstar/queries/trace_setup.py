"""Sets the textbook A* of `textbook_a_star.py` to work under a pathfinder's rules."""

from collections.abc import Callable, Iterator
from itertools import pairwise

from gridstar._core import kernels
from gridstar.model.actions import Passage
from gridstar.model.contents import PLAIN_LINK
from gridstar.model.errors import OptionError, shown
from gridstar.model.numbers import Cell
from gridstar.model.path import Path, Status, path_of
from gridstar.queries.actions import foothold_below
from gridstar.queries.tables import Tables
from gridstar.queries.textbook_a_star import DISTANCES, Heuristic, Node, Step, a_star


def traced(
    tables: Tables, start: Cell, goal: Cell, heuristic: Heuristic | None, neighbors: Callable[[Cell], dict[Cell, float]]
) -> Iterator[Step]:
    if heuristic is not None and (not isinstance(heuristic, str) or heuristic not in DISTANCES):
        raise OptionError(f'heuristic is "octile", "manhattan", "euclidean" or "zero", not {shown(heuristic)}')
    frame = tables.nodes.frame
    if frame.is_hex and heuristic in ("octile", "manhattan"):
        raise OptionError(
            f'heuristic={heuristic!r} needs square cells: on hexes leave it out, or use "euclidean" or "zero"'
        )
    start, goal = foothold_below(tables, start), foothold_below(tables, goal)
    start_is_open, goal_is_open, scale, best_link = tables.lend(
        _look, tables.nodes.node(start), tables.nodes.node(goal)
    )
    if heuristic is None:
        heuristic = None if frame.is_hex else "octile" if tables.rules.moves == 8 else "manhattan"
        scale = min(scale, best_link)

    def guess(cell: Cell) -> float:
        if heuristic is None:
            return scale * frame.steps_between(cell, goal, diagonals=False)
        dx, dy = frame.vector(cell, goal)
        return scale * DISTANCES[heuristic](abs(dx), abs(dy), tables.rules.diagonal_cost)

    def make_path(route: list[Node], expanded: int) -> Path:
        if not start_is_open:
            return tables.no_path(Status.START_BLOCKED)
        if not route:
            return tables.no_path(Status.UNREACHABLE if goal_is_open else Status.GOAL_BLOCKED, expanded)
        cells, costs = [node.cell for node in route], [node.g for node in route]
        return path_of(cells, costs, tables.unit, links=tables.lend(_links_along, tables, route), expanded=expanded)

    return a_star(start, goal, neighbors, guess, make_path)


def _look(search: kernels.Searcher, start: int, goal: int) -> tuple[bool, bool, float, float]:
    """Whether each end is open, and the least that a cell's length costs on foot and by link."""
    graph = search.graph
    return graph.steps.fits(start), graph.steps.fits(goal), graph.cost_range.cheapest(), graph.link_cost_per_cell.least


def _links_along(search: kernels.Searcher, tables: Tables, route: list[Node]) -> dict[int, Passage]:
    links, found = search.graph.links_out, {}
    for index, (a, b) in enumerate(pairwise(route), 1):
        source, target = tables.nodes.node(a.cell), tables.nodes.node(b.cell)
        if a.g + links.cost_between(source, target) == b.g:
            found[index] = links.kinds.describe(source, target)
        elif tables.nodes.lattice.way_between(source, target) < 0:  # the link has been edited since
            found[index] = PLAIN_LINK
    return found
