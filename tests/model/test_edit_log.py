import random
import tracemalloc
from itertools import product

import pytest

from gridstar import WALL, Grid, Pathfinder
from gridstar.model import edit_log
from gridstar.model.edit_log import EditLog


@pytest.fixture(autouse=True)
def short_memory(monkeypatch):
    monkeypatch.setattr(edit_log, "KEPT_EXACTLY", 16)


def cells_in(rects):
    return {cell for a, b, c, d in rects for cell in product(range(a, c + 1), range(b, d + 1))}


def test_it_covers_every_edit_however_far_back():
    rng, log, rects = random.Random(0), EditLog(5), []
    for _ in range(200):
        x, y = rng.randrange(60), rng.randrange(60)
        rects.append((x, y, x + rng.choice([0, 0, 0, 3, 20]), y + rng.choice([0, 0, 0, 9])))
        log.record(rects[-1])
    assert all(cells_in(rects[count:]) <= cells_in(log.since(5 + count)) for count in range(0, 200, 9))
    assert (log.since(4), log.since(190), log.since(205)) == (None, set(rects[185:]), set())


def test_its_memory_is_bounded_by_the_map():
    log = EditLog()
    tracemalloc.start()
    for number in range(10_000):
        log.record((number % 31, number % 29) * 2)
    used, _ = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert used < 50_000


def test_a_pathfinder_that_lags_redoes_only_what_was_edited():
    asked, grid = set(), Grid(48, 48)
    finder = Pathfinder(grid, moves=4, step_cost=lambda grid, a, b: asked.add(a) or 0)
    field = finder.flow_field([(0, 0)])
    grid.add_link((0, 3), (7, 7), 1)
    for tile, x, y in product([WALL, 2], range(8), range(8)):
        grid[x, y] = tile
        grid.add_link((x, y), (9, 9), 30 - x)
    grid.remove_link((0, 3), (7, 7))
    grid[47, 47] = 3
    asked.clear()
    assert field.cost((47, 47)) == Pathfinder(grid, moves=4).find_path((47, 47), (0, 0)).cost
    assert finder.neighbors((0, 3)) == {(0, 2): 2, (0, 4): 2, (1, 3): 2, (9, 9): 30}
    assert len(asked) < 200
