"""Straight lines between any two points of a square grid: whether a unit may walk one, and over what ground.

A *point* is where the unit is, in cells: it has the node `(x, y)` from `(x, y)` up to `(x + 1, y + 1)`. Round the point
lies a box of at most one cell, which is its body less the rest of its footprint.

Invariant: on a legal line, each side that the point crosses is a legal step that touches no toll, and so is each of the
four sides that meet at a corner which the box passes over.
"""

from gridstar._core.geometry.lattice import NOWHERE
from gridstar._core.intrinsics import INF, narrowed, truncated
from gridstar._core.search.marks import Marks
from gridstar._core.sight.shortcuts import may_cross

_BOX_PLAY = 1e-7  # in cells: a box may touch a corner
_LEAST_BOX = 1e-10  # a line right through a corner needs the way round both sides of it


def mean_cost(marks: Marks, start: tuple[float, float], end: tuple[float, float]) -> float:
    """The share of the line in each node times its cost, whether or not the line is legal."""
    return _follow(marks, start[0], start[1], end[0], end[1], False)


def may_walk(marks: Marks, start: tuple[float, float], end: tuple[float, float], box: tuple[float, float]) -> bool:
    if _follow(marks, start[0], start[1], end[0], end[1], True) == INF:
        return False
    return box_passes(marks, start[0], start[1], end[0] - start[0], end[1] - start[1], box[0], box[1])


def node_under(marks: Marks, x: float, y: float) -> int:
    """It is NOWHERE off the grid."""
    if 0 <= x < marks.lattice.width and 0 <= y < marks.lattice.height:
        return marks.lattice.node(_cell_of(x), _cell_of(y))
    return NOWHERE


def _follow(marks: Marks, x: float, y: float, end_x: float, end_y: float, checks_steps: bool) -> float:
    """The mean cost. With `checks_steps`, it is infinite if the point crosses a side that it may not."""
    node = node_under(marks, x, y)
    if node == NOWHERE or node_under(marks, end_x, end_y) == NOWHERE:
        return INF
    column, row, total, done = _cell_of(x), _cell_of(y), 0.0, 0.0
    while column != _cell_of(end_x) or row != _cell_of(end_y):
        across, down = _share_to_leave(column, x, end_x), _share_to_leave(row, y, end_y)
        way = (0 if end_x > x else 4) if across <= down else (2 if end_y > y else 6)
        if checks_steps and not may_cross(marks, node, way):
            return INF
        if min(across, down) > done:
            total, done = total + (min(across, down) - done) * marks.steps.costs[node], min(across, down)
        node, column, row = marks.lattice.ahead(node, way), column + marks.lattice.dx[way], row + marks.lattice.dy[way]
    return total + (1 - done) * marks.steps.costs[node] if done < 1 else total


def _share_to_leave(cell: int, start: float, end: float) -> float:
    """How much of the line lies before it leaves this column or row."""
    return INF if cell == _cell_of(end) else (cell + (1 if end > start else 0) - start) / (end - start)


def box_passes(marks: Marks, x: float, y: float, dx: float, dy: float, width: float, height: float) -> bool:
    """Whether the unit may go round both sides of each corner that its box passes over. The line is on the grid."""
    reach_x, reach_y = max(width / 2 - _BOX_PLAY, _LEAST_BOX), max(height / 2 - _BOX_PLAY, _LEAST_BOX)
    for column in range(_cell_of(min(x, x + dx) - reach_x + 1), _cell_of(max(x, x + dx) + reach_x) + 1):
        one, other = y, y + dy
        if dx:  # only the part of the line that is near this column matters
            one, other = (
                y + dy * clamped_share((column - reach_x - x) / dx),
                y + dy * clamped_share((column + reach_x - x) / dx),
            )
        for row in range(_cell_of(min(one, other) - reach_y + 1), _cell_of(max(one, other) + reach_y) + 1):
            behind = marks.lattice.node(column - (1 if dx >= 0 else 0), row - (1 if dy >= 0 else 0))
            across, down = 0 if dx >= 0 else 4, 2 if dy >= 0 else 6
            if not (_may_turn(marks, behind, across, down) and _may_turn(marks, behind, down, across)):
                return False
    return True


def _may_turn(marks: Marks, node: int, first: int, second: int) -> bool:
    return may_cross(marks, node, first) and may_cross(marks, node + marks.lattice.offset[first], second)


def _cell_of(coordinate: float) -> int:
    return narrowed(truncated(coordinate))


def clamped_share(value: float) -> float:
    return min(max(value, 0.0), 1.0)
