"""Sight and smoothing, against geometry done in exact fractions."""

import math
from fractions import Fraction
from itertools import pairwise

import pytest
from hypothesis import given
from oracle import Oracle
from randomly import random_cell, random_cells, random_grid, random_rules, randoms

from gridstar import WALL, Grid, OptionError, Pathfinder

HALF = Fraction(1, 2)


def share_inside(a, b, low, high):
    """The first and last time that the segment is in a closed rectangle, or None."""
    first, last = Fraction(0), Fraction(1)
    for start, end, least, most in zip(a, b, low, high, strict=True):
        if start == end:
            if not least <= start <= most:
                return None
        else:
            times = sorted(Fraction(edge - start) / (end - start) for edge in (least, most))
            first, last = max(first, times[0]), min(last, times[1])
    return (first, last) if first <= last else None


def square(cell, half=HALF):
    return [value - half for value in cell], [value + half for value in cell]


def edge(one, other):
    (low_1, high_1), (low_2, high_2) = square(one), square(other)
    return list(map(max, low_1, low_2)), list(map(min, high_1, high_2))


def length_times_cost(oracle, a, b):
    spans = ((share_inside(a, b, *square(cell)), cost) for cell, cost in oracle.entry.items())
    return math.dist(a, b) * sum((span[1] - span[0]) * cost for span, cost in spans if span and span[0] < span[1])


def gap_to_square(a, b, cell):
    points = [[p + (q - p) * i / 100 for p, q in zip(a, b, strict=True)] for i in range(101)]
    return min(math.hypot(*(max(abs(p - c) - 0.5, 0) for p, c in zip(point, cell, strict=True))) for point in points)


def with_thin_walls(rng, grid, both_ways):
    for x, y in random_cells(rng, grid, 6):
        if (beside := rng.choice([(x + 1, y), (x, y - 1)])) in grid:
            grid.block_step((x, y), beside, both_ways=both_ways)
    return grid


@given(randoms)
def test_a_clear_line_touches_no_wall(rng):
    grid = with_thin_walls(rng, random_grid(rng, 7, 7, [1]), both_ways=False)
    finder, blocked = Pathfinder(grid, size=rng.choice([1, 2])), random_cells(rng, grid, 2)
    for _ in range(8):
        a, b = random_cell(rng, grid), random_cell(rng, grid)
        shapes = [square(cell) for cell in grid.find(WALL) + blocked if cell not in (a, b)]
        shapes += [edge(*step) for step in grid.blocked_steps]
        clear = not any(share_inside(a, b, *shape) for shape in shapes)
        assert finder.line_is_clear(a, b, blocked=blocked) == finder.line_is_clear(b, a, blocked=blocked) == clear


@given(randoms)
def test_shortcuts_are_safe_and_no_dearer(rng):
    grid = with_thin_walls(rng, random_grid(rng, 10, 8, rng.choice([[1], [1, 1, 1, 3]])), both_ways=True)
    size, radius = rng.choice([1, 1, 2]), rng.choice([0, 0, 0.3, 0.5, 1.2])
    finder = Pathfinder(grid, size=size, **random_rules(rng))
    oracle = Oracle(finder)
    path = finder.find_path(random_cell(rng, grid), random_cell(rng, grid), closest=True)

    corners = finder.smooth(path, radius=radius)

    assert corners[:1] + corners[-1:] == [*path[:1], *path[-1:]]
    for a, b in pairwise(corners):
        replaced = path[path.index(a) : path.index(b) + 1]
        if len(replaced) == 2:
            continue
        assert length_times_cost(oracle, a, b) <= sum(length_times_cost(oracle, *s) for s in pairwise(replaced)) + 1e-7
        middles = [[value + Fraction(size - 1, 2) for value in cell] for cell in (a, b)]
        assert not any(share_inside(*middles, *edge(*step)) for step in grid.blocked_steps)
        for wall in grid.find(WALL):
            touched = square(wall, HALF if size == 1 else HALF + Fraction(size, 2) - Fraction(1, 1000))
            assert not share_inside(*middles, *touched)
            assert not radius or gap_to_square(*[list(map(float, each)) for each in middles], wall) >= radius - 1e-9


@pytest.mark.parametrize("size", [1, 2])
def test_open_ground_takes_one_line(size):
    finder = Pathfinder(Grid(20, 10), moves=4, size=size)
    assert finder.smooth(finder.find_path((0, 0), (17, 6)), radius=0.5) == [(0, 0), (17, 6)]


def test_a_wall_takes_one_corner():
    finder = Pathfinder(Grid.from_text([".....", "####.", "####."]))
    assert finder.smooth(finder.find_path((0, 0), (4, 2)), radius=0.5) == [(0, 0), (4, 0), (4, 2)]


def test_links_one_way_steps_and_blocked_cells_are_obeyed():
    grid = Grid(9, 3)
    finder = Pathfinder(grid, moves=4)
    detour = [(0, 0), (0, 1), (1, 1), (2, 1), (2, 0)]
    assert finder.smooth(detour) == [(0, 0), (2, 0)]
    assert finder.smooth(detour, blocked=[(1, 0)]) == [(0, 0), (0, 1), (2, 1), (2, 0)]
    grid.block_step((0, 0), (1, 0), both_ways=False)
    assert finder.smooth(detour)[:2] == [(0, 0), (0, 1)]
    assert finder.smooth(detour[::-1]) == [(2, 0), (0, 0)]
    grid.add_link((3, 2), (5, 2), 1)
    assert finder.smooth(finder.find_path((0, 2), (8, 2))) == [(0, 2), (3, 2), (5, 2), (8, 2)]


def test_odd_input():
    finder = Pathfinder(Grid(2, 2))
    assert (finder.smooth([]), finder.smooth([(1, 1)]), finder.is_valid([])) == ([], [(1, 1)], False)
    assert finder.smooth([(0, 0), (1, 0), (1, 1)], radius=math.inf) == [(0, 0), (1, 1)]
    with pytest.raises(OptionError, match="radius"):
        finder.smooth([], radius=-1)
