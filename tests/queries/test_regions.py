"""Regions against plain floods, and the searches that they spare. Work is counted in expanded nodes, never in time."""

import random
import tracemalloc

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from oracle import Oracle, check_path
from randomly import (
    add_doors,
    add_links,
    random_cell,
    random_cells,
    random_grid,
    random_options,
    random_shape,
    random_unit,
    randoms,
    rebuilt,
)

from gridstar import COMPILED, WALL, CellError, Grid, OptionError, Pathfinder
from gridstar._core.tables.parts import Parts

SEVERAL_CHUNKS = st.sampled_from([(70, 3), (3, 70), (36, 8), (8, 36), (34, 34)])


def flood(moves, start):
    seen, stack = {start}, [start]
    while stack:
        ahead = moves[stack.pop()].keys() - seen
        seen |= ahead
        stack += ahead
    return seen


def regions_by_floods(oracle):
    backward, regions, done = {cell: {} for cell in oracle.cells}, [], set()
    for cell, moves in oracle.moves.items():
        for ahead in moves:
            backward[ahead][cell] = 1
    for cell in filter(oracle.fits, oracle.cells):
        if cell not in done:
            regions.append(sorted(flood(oracle.moves, cell) & flood(backward, cell), key=lambda each: each[::-1]))
            done.update(regions[-1])
    return sorted(regions, key=lambda region: -len(region))


def wall_across(rng, grid):
    (left, top), (x, y) = grid.origin, random_cell(rng, grid)
    grid.fill(*rng.choice([(x, top, 1, grid.height), (left, y, grid.width, 1)]), rng.choice([WALL, WALL, 1]))


def edit(rng, grid):
    for cell in random_cells(rng, grid, 6):
        grid[cell] = rng.choice([WALL, 1, 3])
    for step in list(grid.blocked_steps)[:1]:
        grid.unblock_step(*step)
    for link in list(grid.links)[: rng.choice([0, 1, 9])]:
        grid.remove_link(*link)
    rng.choice([lambda: add_doors(rng, grid, 20), lambda: add_links(rng, grid, 5), lambda: wall_across(rng, grid)])()


@given(randoms, SEVERAL_CHUNKS)
@settings(max_examples=settings().max_examples // 4)
def test_regions_and_connected_follow_edits_of_every_kind(rng, size):
    grid = random_grid(rng, *size, [1, 3], **random_shape(rng, *size))
    finder = random_unit(rng, grid, [1, 3])
    for _ in range(4):
        oracle, start = Oracle(finder), random_cell(rng, grid)
        reached, regions = flood(oracle.moves, start) if oracle.fits(start) else set(), regions_by_floods(oracle)
        assert {cell for cell in oracle.cells if finder.connected(start, cell)} == reached
        assert list(map(list, finder.regions())) == regions
        assert list(finder.region(start)) == next((region for region in regions if start in region), [])
        edit(rng, grid)


@given(randoms, st.sampled_from([(50, 9), (9, 50), (20, 20)]))
@settings(max_examples=settings().max_examples // 4)
def test_a_miss_is_right_and_does_not_depend_on_what_the_finder_knows(rng, size):
    grid = random_grid(rng, *size, [1], **random_shape(rng, *size))
    edit(rng, grid)
    wall_across(rng, grid)
    finder = random_unit(rng, grid, [1])
    finder.regions()
    for _ in range(3):
        start, goals = random_cell(rng, grid), [random_cell(rng, grid), *random_cells(rng, grid, 1)]
        options = random_options(rng, grid) | {"closest": True, "max_cost": rng.choice([None, None, 15])}
        if rng.random() < 0.5:
            ring = finder.around(goals, radius := rng.randint(1, 3), min_steps=radius)
            options[rng.choice(["blocked", "must_stop"])] = [*ring, *random_cells(rng, grid, 40)]
        path = finder.find_nearest(start, goals, **options)
        check_path(finder, path, start, goals, **options)
        assert path == rebuilt(finder).find_nearest(start, goals, **options)


def test_a_ledge_parts_two_regions_and_a_ladder_joins_them():
    grid = Grid.from_text("""
        ...#.
        #.###
        ....#
    """)
    grid.block_step((1, 2), (1, 1), both_ways=False)
    finder = Pathfinder(grid)
    assert [list(region) for region in finder.regions()] == [
        [(0, 0), (1, 0), (2, 0), (1, 1)],
        [(0, 2), (1, 2), (2, 2), (3, 2)],
        [(4, 0)],
    ]
    assert finder.connected((0, 0), (3, 2)) and not finder.connected((3, 2), (0, 0))
    assert not finder.region((3, 0))
    grid.add_link((0, 2), (0, 0), 1)
    assert len(finder.region((3, 2))) == 8


def rough(side=120):
    rng = random.Random(1)
    grid = Grid.from_walls([[rng.random() < 0.1 for _ in range(side)] for _ in range(side)])
    grid.fill(50, 50, 20, 20, 1)
    return grid


START, GOAL = (55, 60), (60, 60)
RING = [(x, y) for x in (59, 60, 61) for y in (59, 60, 61) if (x, y) != GOAL]


@pytest.mark.parametrize("options", [{}, {"closest": True}, {"turn_cost": 1}, {"fewest_turns": True}])
@pytest.mark.parametrize("ring", ["walls", "blocked", "must_stop"])
def test_a_ringed_goal_never_floods_the_map(ring, options):
    grid = rough()
    for cell in RING * (ring == "walls"):
        grid[cell] = WALL
    path = Pathfinder(grid).find_path(START, GOAL, **options, **({} if ring == "walls" else {ring: RING}))
    assert path.status == "unreachable" and path.expanded < 600


def test_a_map_that_is_cut_in_two_is_flooded_only_once():
    grid = rough()
    grid.fill(58, 0, 1, 120, WALL)
    finder = Pathfinder(grid)
    assert finder.find_path(START, GOAL).expanded > 600
    grid[3, 3] = 2
    assert finder.find_path(START, GOAL, turn_cost=1).expanded == 0
    assert finder.start_search(START, GOAL).advance(1).status == "unreachable"
    path = finder.find_path(START, (110, 60), closest=True)
    assert path[-1] == (57, 60) and path.expanded < 200


@pytest.mark.skipif(not COMPILED, reason="tracing the plain core's every number takes too long")
def test_regions_take_memory_only_when_needed_and_little_then():
    finder = Pathfinder(rough(300))
    finder.find_path(START, GOAL)
    tracemalloc.start()
    try:
        assert finder.find_path(START, (65, 65)).found
        unneeded = tracemalloc.get_traced_memory()[1]
        assert finder.connected(START, GOAL)
        assert unneeded < 300 * 300 / 8 and 300 * 300 < tracemalloc.get_traced_memory()[1] < 4 * 300 * 300
    finally:
        tracemalloc.stop()


@pytest.mark.skipif(COMPILED, reason="Ctrl-C cannot strike inside compiled code")
def test_ctrl_c_while_regions_are_mended_leaves_them_sound(monkeypatch):
    grid = Grid(70, 3)
    finder = Pathfinder(grid)
    assert finder.connected((0, 0), (69, 0))
    grid.fill(40, 0, 1, 3, WALL)

    def interrupt(*_):
        raise KeyboardInterrupt

    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(Parts, "_flood", interrupt)
        finder.regions()
    grid[5, 0] = WALL
    assert list(map(len, finder.regions())) == [119, 87]


def test_bad_input():
    finder = Pathfinder(Grid(3, 3))
    with pytest.raises(CellError):
        finder.region((3, 0))
    with pytest.raises(OptionError, match="within"):
        finder.connected((0, 0), (1, 1), within=-1)
    with pytest.raises(OptionError, match="sight"):
        finder.connected((0, 0), (1, 1), within=1, sight="no")
