import math
import random
from itertools import pairwise

import pytest
from hypothesis import given, settings
from randomly import randoms
from side_view import random_level

from gridstar import COMPILED


def examples(compiled, plain):
    return settings(max_examples=max(compiled if COMPILED else plain, settings().max_examples // 4))


def some_paths(rng, level, count):
    footholds = level.footholds()
    for start in rng.sample(footholds, min(count, len(footholds))):
        area = level.finder.reach(start, math.inf)
        yield level.finder.find_path(start, rng.choice(list(area)))


@examples(60, 25)
@given(randoms)
def test_every_action_can_be_done(rng):
    level = random_level(rng)
    assert {cell for region in level.finder.regions() for cell in region} == set(level.footholds())
    for path in some_paths(rng, level, 4):
        assert [action[1:3] for action in path.actions] == list(pairwise(path))
        assert level.finder.is_valid(path)
        for action, before, after in zip(path.actions, path.costs, path.costs[1:], strict=False):
            level.check(action)
            if action.flight:
                rise = level.place_of(action.start)[1] - level.place_of(action.end)[1]
                assert after - before == pytest.approx(max(action.flight.seconds * level.run, rise) + 0.5)


def test_a_sprite_with_its_own_physics_lands_where_it_should():
    rng, flights = random.Random(0), []
    while len(flights) < (500 if COMPILED else 120):
        level = random_level(rng, 20, 14)
        actions = {action for path in some_paths(rng, level, 15) for action in path.actions}
        flights += [(level, action) for action in actions if action.flight]
    for way in {}, {"exact": True}, {"looks_ahead": False}:
        assert sum(level.sprite_lands(action, **way) for level, action in flights) >= 0.99 * len(flights)


def test_it_gets_wherever_a_simple_jump_does():
    rng, reached = random.Random(1), []
    while len(reached) < (200 if COMPILED else 100):
        level = random_level(rng)
        if level.gravity.jump and level.gravity.max_fall is None:
            for start in level.footholds()[::7]:
                area = level.finder.reach(start, math.inf)
                jumps = level.simple_jumps(start, rng.uniform(0.5, 0.9) * level.gravity.jump)
                reached += [area.get(end, math.inf) <= 1.25 * seconds * level.run + 2 for end, seconds in jumps]
    assert sum(reached) >= 0.98 * len(reached)


def edit(rng, level):
    grid = level.grid
    a, b = (level.cell_of(rng.randrange(grid.width), rng.randrange(grid.height), 1) for _ in range(2))
    match rng.randrange(8):
        case 0:
            level.add_thin_wall(rng)
        case 1 if level.footholds() and (start := rng.choice(level.footholds())) != b:
            grid.add_link(start, rng.choice([b, *level.finder.neighbors(start)]), rng.choice([1, 9]), kind="lift")
        case 2 if grid.links:
            grid.remove_link(*rng.choice(list(grid.links)))
        case _:
            grid[a] = rng.choice("..##H=3")


@examples(30, 25)
@given(randoms)
def test_after_edits_it_answers_as_a_new_pathfinder_does(rng):
    level = random_level(rng, *((16, 12) if COMPILED else (10, 9)))
    cells = [level.cell_of(x, y, 1) for x in range(level.grid.width) for y in range(level.grid.height)]
    goals, within = rng.sample(cells, 2), rng.choice([None, None, 2])
    field = level.finder.flow_field(goals, within=within)
    for _ in range(6 if COMPILED else 2):
        paths = list(some_paths(rng, level, 2))
        for _ in range(rng.choice([1, 1, 4])):
            edit(rng, level)
        fresh = level.new_finder()
        assert list(map(level.finder.neighbors, cells)) == list(map(fresh.neighbors, cells))
        assert level.finder.regions() == fresh.regions()
        for start in rng.sample(cells, 4):
            path = fresh.find_nearest(start, goals, within=within)
            assert field.cost(start) == pytest.approx(path.cost)
            assert level.finder.find_nearest(start, goals, within=within).actions == path.actions
        for path in filter(level.finder.is_valid, paths):
            for action in path.actions:
                if action.flight:
                    level.check(action)
