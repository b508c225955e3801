"""Clear lines and smoothing, against the cells' true outlines."""

import math
from itertools import pairwise

import pytest
from hypothesis import given
from oracle import Oracle
from randomly import HEXES, against_the_wind, random_cell, random_cells, random_rules, randoms
from shapes import TINY, Shapes, gap, gap_to_point, random_world

from gridstar import WALL, Grid, OptionError, Pathfinder


def gap_to_cells(shapes, a, b, cells):
    copies = [copy for cell in cells for copy in shapes.copies(cell) if gap_to_point(a, b, shapes.centre(copy)) < 3]
    return min((gap(a, b, *side) for copy in copies for side in shapes.sides(copy)), default=3)


def gap_to_thin_walls(shapes, a, b):
    return min((gap(a, b, *shapes.side(*cells)) for cells in shapes.thin_walls()), default=3)


def length_times_cost(shapes, costs, a, b):
    """Where it runs between two hexes, it is the dearer of what it would be just to either side."""
    a, b = shapes.centre(a), shapes.centre(b)
    near = [(copy, cost) for cell, cost in costs.items() for copy in shapes.copies(cell) if cost < WALL]
    near = [(copy, cost) for copy, cost in near if gap_to_point(a, b, shapes.centre(copy)) < 1]
    nudges = [(b - a) * aside for aside in (-1e-8j, 1e-8j)]
    totals = [sum(shapes.share_inside(cell, a + nudge, b + nudge) * cost for cell, cost in near) for nudge in nudges]
    return abs(b - a) * max(totals)


@given(randoms)
def test_a_clear_line_touches_no_wall(rng):
    grid = random_world(rng)
    shapes, blocked = Shapes(grid), random_cells(rng, grid, 2)
    finder = Pathfinder(grid, size=1 if shapes.is_hex or grid.wrap else rng.choice([1, 2]))
    for _ in range(8):
        a, b = random_cell(rng, grid), random_cell(rng, grid)
        walls = set(grid.find(WALL) + blocked) - {a, b}
        lines = [(shapes.centre(a), shapes.centre(end)) for end in shapes.nearest_copies(b, a)]
        clear = any(min(gap_to_cells(shapes, *line, walls), gap_to_thin_walls(shapes, *line)) > TINY for line in lines)
        assert finder.line_is_clear(a, b, blocked=blocked) == finder.line_is_clear(b, a, blocked=blocked) == clear


@given(randoms)
def test_shortcuts_are_safe_and_no_dearer(rng):
    grid = random_world(rng, 10, rng.choice([[1], [1, 1, 1, 3]]))
    for step in list(grid.blocked_steps):
        grid.block_step(*step)
    shapes, radius = Shapes(grid), rng.choice([0, 0, 0.3, 0.5, 1.2])
    size = (1, 1) if shapes.is_hex or grid.wrap else rng.choice([(1, 1), (1, 1), (1, 1), (2, 2), (2, 1), (1, 3)])
    finder = Pathfinder(grid, size=size, step_cost=rng.choice([None, against_the_wind]), **random_rules(rng, grid))
    costs = Oracle(finder).entry
    free_steps = Oracle(Pathfinder(grid, size=size, moves=finder.moves, cut_corners=finder.cut_corners)).moves
    tolled = {a for a in costs for b in free_steps[a] if finder.step_cost and finder.step_cost(grid, a, b)}
    path = finder.find_path(random_cell(rng, grid), random_cell(rng, grid), closest=True)

    corners = finder.smooth(path, radius=radius)

    assert corners[:1] + corners[-1:] == [*path[:1], *path[-1:]]
    for a, b in pairwise(corners):
        replaced = path[path.index(a) : path.index(b) + 1]
        if len(replaced) == 2:
            continue
        assert all(end in shapes.nearest_copies(end, start) for start, end in [(a, b), *pairwise(replaced)])
        before = sum(length_times_cost(shapes, costs, *step) for step in pairwise(replaced))
        assert length_times_cost(shapes, costs, a, b) <= before + 1e-4
        assert gap_to_cells(shapes, shapes.centre(a), shapes.centre(b), tolled) > TINY
        line = [shapes.centre(cell) + complex(size[0] - 1, size[1] - 1) / 2 for cell in (a, b)]
        least = max(radius - TINY, TINY if size == (1, 1) else min(size) / 2 - TINY)
        assert min(gap_to_cells(shapes, *line, grid.find(WALL)), gap_to_thin_walls(shapes, *line)) > least


@given(randoms)
def test_a_line_with_room_to_spare_is_taken(rng):
    grid = random_world(rng, 9, doors=3, wraps=False)
    shapes, finder, radius = Shapes(grid), Pathfinder(grid), rng.choice([0, 0.2, 0.5, 0.8])
    for _ in range(4):
        if len(path := finder.find_path(random_cell(rng, grid), random_cell(rng, grid))) > 1:
            line = shapes.centre(path[0]), shapes.centre(path[-1])
            room = min(gap_to_cells(shapes, *line, grid.find(WALL)), gap_to_thin_walls(shapes, *line))
            assert room < max(radius - TINY, TINY) or len(finder.smooth(path, radius=radius)) == 2


@pytest.mark.parametrize("layout", HEXES)
def test_lines_along_the_jagged_edge_of_a_hex_map(layout):
    finder = Pathfinder(Grid(6, 6, layout=layout))
    for a, b in pairwise([(0, 0), (0, 4), (4, 4), (4, 0), (0, 0), (5, 1), (5, 5), (1, 5), (1, 1), (5, 1)]):
        assert finder.line_is_clear(a, b)
        assert finder.smooth(finder.find_path(a, b), radius=0.5) == [a, b]


def test_a_thin_wall_along_the_line_is_touched():
    grid = Grid(3, 3, layout="odd-r")
    grid.block_step((0, 1), (1, 1))
    finder = Pathfinder(grid)
    assert not finder.line_is_clear((1, 0), (1, 2))
    assert len(finder.smooth(finder.find_path((1, 0), (1, 2)))) == 3


def test_both_ends_of_a_step_across_the_seam_are_kept():
    finder = Pathfinder(Grid(12, 3, wrap="x"))
    assert finder.smooth(finder.find_path((9, 1), (2, 1))) == [(9, 1), (11, 1), (0, 1), (2, 1)]
    long_way = finder.smooth([(x, 1) for x in range(11)])
    assert len(long_way) == 3 and all(b[0] - a[0] <= 6 for a, b in pairwise(long_way))


@pytest.mark.parametrize("toll", [5, WALL])
def test_no_shortcut_skips_a_toll(toll):
    finder = Pathfinder(Grid(5, 5), step_cost=lambda grid, a, b: toll if (a, b) == ((1, 1), (2, 2)) else 0)
    detour = [(0, 0), (0, 1), (0, 2), (0, 3), (1, 3), (2, 3), (3, 3)]
    assert finder.smooth(detour) == [(0, 0), (0, 3), (3, 3)]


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
