"""Landmarks, which `prepare()` tries where a hierarchy does not fit or gains little."""

import random

import pytest
from oracle import check_path

from gridstar import COMPILED, WALL, Grid, Pathfinder
from gridstar.queries import preparation


def rough(width, height):
    rng = random.Random(1)
    return Grid.from_costs([[rng.choice([1, 4, 5, 6]) for _ in range(width)] for _ in range(height)])


def gain(finder, start, goal):
    path = finder.find_path(start, goal)
    check_path(finder, path, start, [goal])
    return Pathfinder(finder.grid, moves=4).find_path(start, goal).expanded / path.expanded


def prepared(grid):
    finder = Pathfinder(grid, moves=4)
    assert finder.prepare(memory=0)
    return finder


def test_they_keep_their_gain_when_walls_come_and_go():
    finder = prepared(rough(24, 24))
    for tile in WALL, finder.grid[12, 12]:
        finder.grid[12, 12] = tile
        assert gain(finder, (2, 2), (21, 20)) > 4


@pytest.mark.parametrize(
    "change",
    [lambda grid: grid.fill(0, 0, 24, 1, 0.1), lambda grid: grid.add_link((3, 2), (21, 19), 1)],
    ids=["tiles", "link"],
)
def test_a_cheaper_move_ends_them(change):
    finder = prepared(rough(24, 24))
    change(finder.grid)
    assert gain(finder, (2, 2), (21, 20)) == 1


def test_they_keep_their_gain_beside_a_very_dear_tile():
    grid = rough(24, 24)
    grid[23, 0] = 1e6
    assert gain(prepared(grid), (2, 2), (21, 20)) > 4


def test_each_island_has_its_own():
    grid = rough(37, 20)
    grid.fill(20, 0, 1, 20, WALL)
    finder = prepared(grid)
    assert gain(finder, (1, 1), (18, 18)) > 4
    assert gain(finder, (22, 1), (35, 18)) > 4


@pytest.mark.usefixtures("always_landmarks")
@pytest.mark.parametrize("one_way", [False, True])
@pytest.mark.parametrize("moves", [4, 8])
def test_costs_are_right_beyond_what_they_can_hold(moves, one_way):
    rng = random.Random(1)
    grid = Grid.from_costs([[rng.choice([0.001, 0.002, 0.0035]) for _ in range(16)] for _ in range(12)])
    grid.fill(11, 0, 2, 12, 1e6)  # from either bank, the other lies outside the window
    if one_way:
        grid.add_link((15, 11), (0, 0), 3)
    finder = Pathfinder(grid, moves=moves)
    finder.prepare()
    for _ in range(40):
        start, goal = ((rng.randrange(16), rng.randrange(12)) for _ in range(2))
        check_path(finder, finder.find_path(start, goal), start, [goal])


def test_a_hierarchy_takes_over_when_digging_ends_them(monkeypatch):
    monkeypatch.setattr(
        preparation, "_best_offer", lambda trial, memory: trial.of_landmarks(trial.of_hierarchy(memory))
    )
    grid = rough(20, 12)
    grid.fill(10, 0, 1, 11, WALL)
    finder = Pathfinder(grid, moves=4)
    finder.prepare()
    grid[10, 8] = 1
    finder._tables.lend(lambda search: search.graph.accelerator.heir.hierarchy.advance(2**60))
    assert gain(finder, (0, 0), (19, 0)) > 4


@pytest.mark.skipif(not COMPILED, reason="the plain core would take minutes to build such long cuts")
@pytest.mark.parametrize("moves", [4, 8])
def test_pruning_long_cuts_loses_no_path(monkeypatch, moves):
    monkeypatch.setattr(preparation, "_DECISIVE_GAIN", 0)
    monkeypatch.setattr(preparation, "_WIDE_CLIMB", 0)
    grid, rng = rough(130, 130), random.Random(2)
    finder, plain = Pathfinder(grid, moves=moves), Pathfinder(grid, moves=moves)
    assert finder.prepare()
    for tile in [WALL, 9, WALL, 1]:  # the last ends the landmarks
        for _ in range(60):
            ends = [(rng.randrange(130), rng.randrange(130)) for _ in range(2)]
            assert finder.find_path(*ends).cost == pytest.approx(plain.find_path(*ends).cost, rel=1e-9)
        grid.fill(rng.randrange(120), rng.randrange(120), 1, 9, tile)
    assert finder.find_path((0, 0), (129, 129)).cost == pytest.approx(plain.find_path((0, 0), (129, 129)).cost)
