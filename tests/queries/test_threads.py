import sys
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

from gridstar import WALL, Grid, Pathfinder


@pytest.fixture
def eager_switching():
    interval = sys.getswitchinterval()
    sys.setswitchinterval(1e-5)
    yield
    sys.setswitchinterval(interval)


@pytest.mark.usefixtures("eager_switching")
def test_each_query_sees_the_grid_wholly_before_or_after_an_edit():
    # One paste moves the only gap in a wall. Half of it would show as no path, or as a path through both gaps.
    walls = [[[1 if y == gap else WALL] for y in range(24)] for gap in (0, 23)]
    grid = Grid(24, 24)
    finder = Pathfinder(grid, moves=4)
    start, goal = (0, 5), (23, 5)
    grid.paste(walls[0], (12, 0))
    field, done = finder.flow_field([goal]), threading.Event()

    def edit():
        while not done.wait(0.0002):
            grid.paste(walls[grid.revision % 2], (12, 0))

    def resumed():
        search = finder.start_search(start, goal)
        return search.advance(40) or search.advance(10**6)

    queries = [
        lambda: finder.find_path(start, goal).cost,
        lambda: finder.find_path(start, goal, blocked=[(3, 3)], fewest_turns=True).cost,
        lambda: finder.flow_field([goal]).cost(start),
        lambda: field.path(start).cost,
        lambda: finder.reach(start, 99)[goal],
        lambda: resumed().cost,
    ]
    with ThreadPoolExecutor(5) as pool:
        editor = pool.submit(edit)
        try:
            costs = set(pool.map(lambda query: query(), [*queries * 20, finder.prepare, *queries * 20]))
        finally:
            done.set()
        editor.result()
    assert costs - {False, True} <= {33, 59}  # those are from prepare()
    assert grid.revision > 2
