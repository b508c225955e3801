"""The cells and steps of shapes, against slow and plain geometry."""

import cmath
from fractions import Fraction
from itertools import pairwise, product

from hypothesis import given
from hypothesis import strategies as st

from gridstar.maps.tiled.shapes import Ellipse, Polygon, Polyline, Window

SIDE = 6
WINDOW = Window(range(SIDE), range(SIDE))
CELLS = list(product(range(SIDE), repeat=2))

# Quarters of a cell, so that edges often run along borders and through corners and centres.
quarters = st.integers(-4, 4 * SIDE + 4).map(lambda n: Fraction(n, 4))
corners = st.tuples(quarters, quarters)


def covered(shape):
    return {(x, y) for y, start, stop in shape.runs(WINDOW) for x in range(start, stop)}


def area_in_cell(polygon, cell):
    """Clips a convex polygon to each side of the cell in turn."""
    for axis, sign in product((0, 1), (1, -1)):
        edge, clipped = cell[axis] + (sign < 0), []
        for a, b in pairwise(polygon + polygon[:1]):
            depth_a, depth_b = sign * (a[axis] - edge), sign * (b[axis] - edge)
            if depth_a >= 0:
                clipped.append(a)
            if depth_a * depth_b < 0:
                clipped.append(tuple(p + (q - p) * depth_a / (depth_a - depth_b) for p, q in zip(a, b, strict=True)))
        polygon = clipped
    return abs(sum(a[0] * b[1] - a[1] * b[0] for a, b in pairwise(polygon + polygon[:1]))) / 2


@given(st.lists(corners, min_size=3, max_size=3))
def test_a_triangle_covers_the_cells_where_it_has_area(triangle):
    shape = Polygon(tuple(complex(*corner) for corner in triangle))
    assert covered(shape) == {cell for cell in CELLS if area_in_cell(triangle, cell)}


@given(corners, st.floats(0.1, 4), st.floats(0.1, 4), st.floats(0, 6.3))
def test_an_ellipse_lies_between_an_inner_and_an_outer_polygon(centre, width, height, angle):
    centre, turn = complex(*centre), cmath.rect(1, angle)

    def polygon(scale):
        circle = (cmath.rect(scale, step * cmath.tau / 64) for step in range(64))
        return Polygon(tuple(centre + turn * complex(p.real * width, p.imag * height) for p in circle))

    ellipse = Ellipse((centre, centre + turn * width, centre + turn * 1j * height))
    assert covered(polygon(0.995)) <= covered(ellipse) <= covered(polygon(1.005))


@given(quarters, quarters, st.lists(corners, max_size=3))
def test_no_step_slips_through_a_polyline_from_top_to_bottom(top, bottom, bends):
    line = [(top, -1), *bends, (bottom, SIDE + 1)]
    columns = range(-2, SIDE + 2)
    barred = set(Polyline(tuple(complex(*point) for point in line)).steps(Window(columns, range(SIDE))))
    reached, frontier = set(), [(columns[0], y) for y in range(SIDE)]
    while frontier:
        cell = x, y = frontier.pop()
        if cell not in reached and x in columns and 0 <= y < SIDE:
            reached.add(cell)
            neighbours = [(x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1)]
            frontier += [other for other in neighbours if (min(cell, other), max(cell, other)) not in barred]
    assert all(x < columns[-1] for x, _ in reached)
