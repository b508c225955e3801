"""The hierarchy is exact on every kind of map, and stays so under every kind of edit."""

import copy
import math
import random

import pytest
from hypothesis import given, settings
from oracle import Oracle, check_path, close
from randomly import (
    PALETTES,
    add_doors,
    add_links,
    random_cell,
    random_cells,
    random_goal_costs,
    random_grid,
    random_options,
    random_shape,
    random_unit,
    randoms,
)

from gridstar import COMPILED, WALL, Gravity, Grid, Pathfinder

pytestmark = pytest.mark.usefixtures("always_a_hierarchy")
compiled_only = pytest.mark.skipif(not COMPILED, reason="it is slow in plain Python, which builds no hierarchy")
some = settings(max_examples=max(settings().max_examples // (3 if COMPILED else 20), 1))


def race_of(finder):
    return finder._tables.lend(lambda search: search.graph.accelerator)


def hierarchy_of(finder):
    return getattr(race_of(finder), "hierarchy", None)


def mend(finder, effort=2**60):
    """Queries would do it too, but only long ones, and only as far as it pays."""
    if hierarchy := hierarchy_of(finder):
        hierarchy.advance(effort)


def prepared_unit(rng, sizes=((18, 16), (40, 6), (6, 40))):
    size, palette = rng.choice(sizes), rng.choice(PALETTES)
    grid = random_grid(rng, *size, palette, **random_shape(rng, *size))
    add_doors(rng, grid, rng.choice([0, 30]))
    add_links(rng, grid, rng.choice([0, 6]))
    finder = random_unit(rng, grid, palette)
    finder.prepare()
    return finder, palette


def edit(rng, grid, palette):
    x, y = random_cell(rng, grid)
    match rng.randrange(7):
        case 0:
            add_doors(rng, grid, 4)
        case 1:
            add_links(rng, grid, 3)
        case 2 if grid.blocked_steps:
            grid.unblock_step(*rng.choice(sorted(grid.blocked_steps)))
        case 3 if grid.links:
            grid.remove_link(*rng.choice(sorted(grid.links)))
        case 4 if grid.links:
            grid[rng.choice(rng.choice(sorted(grid.links)))] = rng.choice([WALL, palette[0]])
        case 5:
            width, height = min(5, grid.origin[0] + grid.width - x), min(3, grid.origin[1] + grid.height - y)
            grid.fill(x, y, width, height, rng.choice([WALL, *palette]))
        case _:
            for cell in random_cells(rng, grid, 12):
                grid[cell] = rng.choice([WALL, rng.choice(palette)])


def check_paths_from(finder, start, goals):
    oracle = Oracle(finder, start)
    best = oracle.costs_from(start)
    for goal in goals:
        path = finder.find_path(start, goal)
        assert close(path.cost, best.get(goal, math.inf))
        if path:
            assert (path[0], path[-1]) == (start, goal)
            oracle.walk(path)


@some
@given(randoms)
def test_paths_are_cheapest_after_any_edits(rng):
    finder, palette = prepared_unit(rng)
    for _ in range(4):
        check_paths_from(finder, random_cell(rng, finder.grid), [random_cell(rng, finder.grid) for _ in range(25)])
        for _ in range(4):
            edit(rng, finder.grid, palette)
            mend(finder, rng.choice([0, 1, 3000, 30_000]))  # the next edit finds it half mended
        mend(finder)


@some
@given(randoms)
def test_options_are_obeyed(rng):
    finder, palette = prepared_unit(rng)
    edit(rng, finder.grid, palette)
    mend(finder)
    for _ in range(3):
        start, goals = random_cell(rng, finder.grid), random_cells(rng, finder.grid, 3)
        options = random_options(rng, finder.grid) | {"max_cost": rng.choice([None, None, 20])}
        options |= {"goal_costs": random_goal_costs(rng, goals), "fewest_turns": False}
        options |= {"turn_cost": 0} if rng.random() < 0.8 else {}
        check_path(finder, finder.find_nearest(start, goals, **options), start, goals, **options)


@compiled_only
@settings(max_examples=settings().max_examples // 16)
@given(randoms)
def test_wide_cuts_give_the_costs_that_searching_does(rng):
    """Only wide cuts are mended in whole rows. The oracle is too slow for such a map."""
    finder, palette = prepared_unit(rng, [(90, 80)])
    unprepared = copy.copy(finder)
    for _ in range(4):
        for start, goal in [(random_cell(rng, finder.grid), random_cell(rng, finder.grid)) for _ in range(40)]:
            path = finder.find_path(start, goal)
            assert close(path.cost, unprepared.find_path(start, goal).cost)
            assert not path or finder.is_valid(path)
        for _ in range(5):
            edit(rng, finder.grid, palette)
            mend(finder, rng.choice([0, 100_000, 2**60]))
        mend(finder)


def two_halls():
    """Two rough halls, with a wall down the middle that is open only at its foot."""
    rng = random.Random(1)
    grid = Grid.from_costs([[rng.choice([1, 2, 3, 5]) for _ in range(41)] for _ in range(24)])
    grid.fill(20, 0, 1, 23, WALL)
    finder = Pathfinder(grid)
    finder.prepare()
    return finder


def share_expanded(finder, **options):
    """Of what an unprepared pathfinder expands, once the game has run for a while."""
    for _ in range(600):
        path = finder.find_path((0, 0), (40, 1), **options)
    check_path(finder, path, (0, 0), [(40, 1)], **options)
    return path.expanded / Pathfinder(finder.grid).find_path((0, 0), (40, 1), **options).expanded


@compiled_only
@pytest.mark.parametrize(
    "change",
    [
        lambda grid: grid.fill(20, 3, 1, 1, 1),
        lambda grid: grid.fill(4, 4, 3, 3, 0.5),
        lambda grid: grid.add_link((3, 20), (38, 18), 1),
        lambda grid: grid.block_step((19, 23), (18, 23)),
    ],
    ids=["dig", "cheaper tiles", "link", "thin wall"],
)
def test_queries_mend_it_and_keep_the_gain(change):
    finder = two_halls()
    change(finder.grid)
    assert share_expanded(finder) < 0.1


@compiled_only
@pytest.mark.parametrize(
    "options",
    [{"blocked": [(2, 22)]}, {"extra_cost": {(39, 22): 4}}, {"within": 1}, {"max_cost": 500}, {"closest": True}],
    ids=lambda options: next(iter(options)),
)
def test_queries_with_options_gain_too(options):
    finder = two_halls()
    finder.grid[20, 12] = 1
    assert share_expanded(finder, **options) < 0.1


def test_a_short_query_pays_for_no_mending():
    finder = two_halls()
    finder.grid[20, 3] = 1
    check_path(finder, finder.find_path((19, 2), (21, 4)), (19, 2), [(21, 4)])
    assert not hierarchy_of(finder).is_ready()


@compiled_only
def test_one_query_pays_for_only_part_of_a_big_repair():
    finder = two_halls()
    finder.grid.paste([[cost + 1 for cost in row] for row in finder.grid.to_costs()], (0, 0))
    check_path(finder, finder.find_path((0, 0), (40, 1)), (0, 0), [(40, 1)])
    assert not hierarchy_of(finder).is_ready()
    assert share_expanded(finder) < 0.1


def repaint(finder, rng):
    finder.grid.paste([[rng.choice([1, 2, 3, 5]) for _ in range(20)] for _ in range(24)], (0, 0))


@compiled_only
@pytest.mark.parametrize("queries_between", [1, 3])
def test_a_map_that_never_keeps_still_is_merely_searched_until_it_does(queries_between):
    finder, rng = two_halls(), random.Random(4)
    for _ in range(40):
        repaint(finder, rng)
        for _ in range(queries_between):
            finder.find_path((0, 0), (40, 1))
    assert race_of(finder).debt == 0
    assert share_expanded(finder) < 0.1


@compiled_only
def test_mending_that_was_wasted_is_not_repeated_after_each_burst():
    finder, rng, debts = two_halls(), random.Random(4), []
    for _ in range(4):
        repaint(finder, rng)
        for _ in range(90):
            finder.find_path((0, 0), (40, 1))
        debts.append(race_of(finder).debt)
    assert debts[-1] - debts[-2] < debts[0] / 4


@some
@given(randoms)
def test_flights_that_come_and_go_are_mended(rng):
    grid = Grid.from_walls([[y % 4 == 3 and rng.random() < 0.8 for _ in range(24)] for y in range(16)])
    finder = Pathfinder(grid, gravity=Gravity(pull=30, run=6, jump=17))
    finder.prepare()
    unprepared = copy.copy(finder)
    for _ in range(3):
        grid[random_cell(rng, grid)] = rng.choice([1, WALL])
        mend(finder)
        for start, goal in [(random_cell(rng, grid), random_cell(rng, grid)) for _ in range(20)]:
            assert close(finder.find_path(start, goal).cost, unprepared.find_path(start, goal).cost)


@compiled_only
def test_it_starts_afresh_when_digging_has_outgrown_it():
    rng, grid = random.Random(2), Grid(40, 40, cost=WALL)
    grid.fill(0, 0, 40, 2, 2)
    finder = Pathfinder(grid)
    finder.prepare()
    hierarchy = hierarchy_of(finder)
    first_size = hierarchy.built_arcs
    for y in range(2, 40):
        grid.paste([[rng.choice([1, 2, 3]) for _ in range(40)]], (0, y))
        mend(finder, 200_000)  # so that edits also fall in the middle of ordering
    mend(finder)
    assert hierarchy.is_ready()
    assert hierarchy.built_arcs > 10 * first_size
    check_paths_from(finder, (0, 0), [random_cell(rng, grid) for _ in range(50)])


@compiled_only
def test_a_path_longer_than_the_first_buffer_is_whole():
    grid = Grid(1500, 2)
    grid.fill(0, 0, 1500, 1, 3)
    finder = Pathfinder(grid, moves=4)
    finder.prepare()
    path = finder.find_path((0, 0), (1499, 0))
    assert (len(path), path.cost) == (1502, 1503)
    assert path.expanded < 1500  # so the hierarchy has answered
