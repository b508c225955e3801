"""The cells and steps of shapes, against slow and plain geometry."""

import cmath
from fractions import Fraction
from itertools import pairwise, product

from hypothesis import given
from hypothesis import strategies as st
from maps.builders import tiled_center

from gridstar.maps.record import Record
from gridstar.maps.tiled.coverage import CoverageMaker
from gridstar.maps.tiled.projection import Projection
from gridstar.maps.tiled.shapes import Fence, Polygon, capsule, ellipse, rectangle
from gridstar.maps.window import Window

SIDE = 5
CELLS = list(product(range(SIDE), repeat=2))
SQUARES = {"orientation": "orthogonal"}
MAPS = [
    SQUARES,
    {"orientation": "hexagonal", "hexsidelength": 8},
    {"orientation": "hexagonal", "hexsidelength": 8, "staggeraxis": "x", "staggerindex": "even"},
    {"orientation": "staggered"},
]
SIZE = {"tilewidth": 16, "tileheight": 16}

maps = st.sampled_from(MAPS)
# Quarters of a cell, so that edges often run along borders and through corners and centres.
quarters = st.integers(-4, 4 * SIDE + 4).map(lambda n: 4 * n)
corners = st.tuples(quarters, quarters)


def center(cell, fields):
    return (
        (16 * cell[0] + 8, 16 * cell[1] + 8)
        if fields is SQUARES
        else tuple(map(int, tiled_center(cell, SIZE | fields)))
    )


def find_steps(fields):
    """Between the cells whose centres are nearest."""
    reach = {"orthogonal": 16, "hexagonal": 16, "staggered": 12}[fields["orientation"]]
    points = {cell: complex(*center(cell, fields)) for cell in CELLS}
    return [(a, b) for a, b in product(CELLS, repeat=2) if a < b and abs(points[a] - points[b]) <= reach]


STEPS = {str(fields): find_steps(fields) for fields in MAPS}


def coverage(shape, fields, margin=0):
    """The cells, and the steps that lie on the map."""
    projection = Projection.of(Record(SIZE | fields, "map"))
    made = CoverageMaker(projection, margin).make([shape], Window(range(SIDE), range(SIDE)))
    cells = {projection.along_lines(cell) for block in made.blocks for cell in product(*block)}
    steps = {tuple(sorted(map(projection.along_lines, step))) for step in made.steps}
    return cells, {step for step in steps if set(step) <= set(CELLS)}


def turn(a, b, c):
    return (b[0] - a[0]) * (c[1] - a[1]) - (b[1] - a[1]) * (c[0] - a[0])


def meet(a, b, c, d):
    """Whether two segments share a point."""
    boxes = all(max(min(a[i], b[i]), min(c[i], d[i])) <= min(max(a[i], b[i]), max(c[i], d[i])) for i in (0, 1))
    return boxes and turn(a, b, c) * turn(a, b, d) <= 0 and turn(c, d, a) * turn(c, d, b) <= 0


def edges(polygon):
    return list(pairwise(polygon + polygon[:1]))


def touches(polygon, path):
    """Whether a polygon and a path of points share a point."""
    x, y = path[0]
    ray = (x, y), (x + 10_007, y + 1)  # through no corner
    inside = sum(meet(*ray, *edge) for edge in edges(polygon)) % 2
    return inside or any(meet(*leg, *edge) for leg in pairwise(path) for edge in edges(polygon))


def as_shape(polygon):
    return Polygon(tuple(complex(*corner) for corner in polygon))


boxes = st.builds(lambda a, c: [a, (c[0], a[1]), c, (a[0], c[1])], corners, corners)
polygons = (st.lists(corners, min_size=3, max_size=5) | boxes).filter(lambda each: turn(*each[:3]))


@given(polygons, maps)
def test_a_polygon_blocks_the_centres_and_bars_the_other_steps_that_it_touches(polygon, fields):
    cells = {cell for cell in CELLS if touches(polygon, [center(cell, fields)] * 2)}
    free = [step for step in STEPS[str(fields)] if cells.isdisjoint(step)]
    steps = {step for step in free if touches(polygon, [center(cell, fields) for cell in step])}
    found_cells, found_steps = coverage(as_shape(polygon), fields)
    assert found_steps == steps
    assert found_cells == cells if cells or steps else len(found_cells) <= 1


@given(polygons, st.sampled_from([2, 4, 7, 20]), maps)
def test_a_margin_reaches_as_far_along_each_axis(polygon, margin, fields):
    def is_near(cell):
        x, y = center(cell, fields)
        box = [(x + dx * margin, y + dy * margin) for dx, dy in ((-1, -1), (1, -1), (1, 1), (-1, 1))]
        return touches(polygon, box + box[:1]) or touches(box, polygon[:1] * 2)

    if near := set(filter(is_near, CELLS)):
        assert coverage(as_shape(polygon), fields, margin)[0] == near


@given(corners, st.floats(26, 90), st.floats(26, 90), st.floats(0, 6.3), st.sampled_from([0, 5]), st.booleans(), maps)
def test_a_round_shape_lies_between_an_inner_and_an_outer_polygon(at, width, height, angle, margin, is_capsule, fields):
    size, spin = complex(width, height), cmath.rect(1, angle)
    radii = min(width, height) * (1 + 1j) / 2 if is_capsule else size / 2
    straight = size / 2 - radii

    def placed(point):
        return complex(*at) + spin * point

    def polygon(scale):
        circle = [cmath.rect(scale, (step + 0.5) * cmath.tau / 48) for step in range(48)]
        xs = [p.real * radii.real + (straight.real if p.real > 0 else -straight.real) for p in circle]
        ys = [p.imag * radii.imag + (straight.imag if p.imag > 0 else -straight.imag) for p in circle]
        return Polygon(tuple(placed(size / 2 + complex(x, y)) for x, y in zip(xs, ys, strict=True)))

    shape = (capsule if is_capsule else ellipse)(size).mapped(placed)
    inner, own, outer = (coverage(each, fields, margin)[0] for each in (polygon(0.99), shape, polygon(1.01)))
    assert inner <= own <= outer


@given(maps, st.sampled_from(CELLS), st.sampled_from([rectangle, ellipse, capsule]))
def test_a_shape_too_small_for_either_blocks_the_cell_under_its_middle(fields, cell, kind):
    corner = complex(*center(cell, fields)) + 0.5 + 2j
    assert coverage(kind(0.5 + 1j).mapped(corner.__add__), fields) == ({cell}, set())


@given(corners, corners, maps)
def test_a_polyline_bars_the_steps_that_it_crosses(a, b, fields):
    a, b = ((x + Fraction(1, 101), y + Fraction(1, 997)) for x, y in (a, b))  # through no centre
    crossed = {step for step in STEPS[str(fields)] if meet(a, b, *(center(cell, fields) for cell in step))}
    assert coverage(Fence((complex(*a), complex(*b))), fields, margin=5) == (set(), crossed)


@given(st.lists(corners, min_size=3, max_size=5), maps)
def test_no_step_slips_through_a_closed_polyline_even_at_a_centre(loop, fields):
    """Each cell is inside the loop or outside it, and the steps that it crosses once go from one to the other."""
    barred = set()
    for a, b in edges(loop):
        barred ^= coverage(Fence((complex(*a), complex(*b))), fields)[1]
    steps, inside = STEPS[str(fields)], {(2, 2): 0}
    for _ in range(SIDE):
        for a, b in steps:
            for here, there in (a, b), (b, a):
                if here in inside:
                    side = inside[here] ^ ((a, b) in barred)
                    assert inside.setdefault(there, side) == side
    assert len(inside) == len(CELLS)
