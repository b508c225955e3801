"""The cells along a segment, a step at a time. After Bresenham, "Algorithm for computer control of a digital plotter".

Invariant: the line takes only the two moves on either side of the segment's direction, and after each step it is on
the cell nearest to the segment. It is always drawn from the lower node, so ties fall alike from both ends.
"""

from gridstar._core.geometry.lattice import NOWHERE
from gridstar._core.geometry.plane import Plane, cross_product, next_way_in
from gridstar._core.intrinsics import narrowed


def cell_line(plane: Plane, node: int, end: int) -> list[int]:
    if node >= end:
        return [node] if node == end else cell_line(plane, end, node)[::-1]
    lattice, dx, dy = plane.lattice, plane.lattice.half_dx_between(node, end), plane.lattice.dy_between(node, end)
    left, right = 0, next_way_in(lattice.ways, 0)
    while _turn_to(plane, left, dx, dy) < 0 or _turn_to(plane, right, dx, dy) >= 0:
        left, right = right, next_way_in(lattice.ways, right)
    aside_x, aside_y = lattice.half_dx[right] - lattice.half_dx[left], lattice.dy[right] - lattice.dy[left]
    one_step = _turn_to(plane, left, aside_x, aside_y)
    rights = _turn_to(plane, left, dx, dy) // one_step
    steps = rights + -_turn_to(plane, right, dx, dy) // one_step
    line = []
    for step in range(steps + 1):
        aside = (2 * step * rights + steps) // (2 * steps)
        x = lattice.half_x_of(node) + narrowed(step * lattice.half_dx[left] + aside * aside_x)
        y = lattice.y_of(node) + narrowed(step * lattice.dy[left] + aside * aside_y)
        nearest = plane.node_at(x, y)  # along the jagged edge of a hex map, half of a tie may be off it
        line.append(nearest if nearest != NOWHERE else plane.node_at(x - aside_x, y - aside_y))
    return line


def _turn_to(plane: Plane, way: int, x: int, y: int) -> int:
    return cross_product(plane.lattice.half_dx[way], plane.lattice.dy[way], x, y)
