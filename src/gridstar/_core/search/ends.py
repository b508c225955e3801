"""Questions about the nodes where a path may end.

Invariant: every end is among the marks' `nodes`, so none of these looks at the rest of the map to find them.
"""

from gridstar._core.geometry.lattice import NOWHERE, gap_to
from gridstar._core.geometry.nearness import Nearness
from gridstar._core.intrinsics import INF, narrowed, square_root, truncated
from gridstar._core.search.marks import Marks
from gridstar._core.search.search import TIE, Search


def has_open_end(search: Search, joined_to: int) -> bool:
    """Whether a goal is open, and not known to be cut off from `joined_to` unless that is `NOWHERE`."""
    for index in range(search.marks.count):
        node = search.marks.nodes[index]
        is_open = node != NOWHERE and search.marks.is_goal(node) and search.marks.is_open(node)
        if is_open and (joined_to == NOWHERE or not search.graph.regions.known_apart(joined_to, node)):
            return True
    return False


def closest_reached(search: Search, goals: list[int]) -> list[int]:
    """The reached nodes whose footprint is nearest to a goal in a straight line, and of those the cheapest."""
    nearness = Nearness(search.graph.lattice, goals, search.graph.steps.size)
    nearest: list[int] = []
    least = INF
    for index in range(search.work.count - 1, -1, -1):  # the rim comes first, and rules out most of the rest
        node = search.work.touched[index]
        square = nearness.square_from(node, least) if search.marks.may_stop(node) else INF
        if square < least:
            nearest, least = [], square
        if square == least < INF:
            nearest.append(node)
    cheapest = INF
    for node in nearest:
        cheapest = min(cheapest, search.work.best[node])
    ties = []
    for node in nearest:
        if search.work.best[node] <= cheapest * (1 + TIE):
            ties.append(node)
    return ties


def nearest_stops(marks: Marks, half_x: int, y: int, size: int, beyond_x: float, beyond_y: float) -> list[int]:
    """Of the nodes where the unit may stop, all whose footprint of `size` is nearest to a point in a straight line.

    For a point off the grid, give the nearest within the bounds of the centres, and how far it lies `beyond` that.
    """
    lattice, weight = marks.lattice, marks.lattice.row_weight()
    farthest = _excess(2 * lattice.width, beyond_x) + weight * _excess(lattice.height, beyond_y)
    found: list[int] = []
    least = 4.0
    while not found and least < 4 * farthest:
        across = _widest_gap(least, beyond_x, 2 * lattice.width) + 1
        down = _widest_gap(least / weight, beyond_y, lattice.height)
        for row in lattice.rows_near(y - size - down, y + down):
            for column in lattice.columns_near(((half_x - across) >> 1) - size, (half_x + across) >> 1):
                node = lattice.wrapped_node(column, row)
                if marks.may_stop(node):
                    left, top = lattice.half_x_of(node), lattice.y_of(node)
                    excess = _excess(gap_to(half_x, left, left + 2 * (size - 1), lattice.half_period), beyond_x)
                    excess += weight * _excess(gap_to(y, top, top + size - 1, lattice.row_period), beyond_y)
                    if excess < least:
                        found, least = [], excess
                    if excess == least:
                        found.append(node)
        least *= 4
    return found


def _excess(gap: float, beyond: float) -> float:
    """(gap + beyond) squared, less the part that is the same for every node and would drown the rest."""
    return gap * (gap + 2 * beyond)


def _widest_gap(excess: float, beyond: float, most: int) -> int:
    return narrowed(truncated(min(excess / (square_root(beyond * beyond + excess) + beyond) + 1, most)))
