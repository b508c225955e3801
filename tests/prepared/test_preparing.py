"""What `prepare()` promises about memory, threads and interruptions, and that it is never a large loss."""

import itertools
import linecache
import random
import sys
import tracemalloc
from concurrent.futures import ThreadPoolExecutor

import pytest
from oracle import check_path, close

from gridstar import COMPILED, WALL, Grid, OptionError, Pathfinder
from gridstar.queries import preparation

compiled_only = pytest.mark.skipif(not COMPILED, reason="the plain core builds no hierarchy")


def rough(side):
    rng = random.Random(1)
    return Grid.from_costs([[rng.choice([1, 2, 3, 5, WALL]) for _ in range(side)] for _ in range(side)])


def corners(finder):
    last = finder.grid.width - 2
    return finder.nearest_open((1, 1)), finder.nearest_open((last, last))


@pytest.mark.parametrize("memory", [-1, 1.5, float("nan"), float("inf"), "1 MB", None, True])
def test_a_bad_memory_is_refused(memory):
    with pytest.raises(OptionError, match="memory is a whole number of bytes"):
        Pathfinder(Grid(3, 3)).prepare(memory=memory)


@pytest.mark.parametrize("memory", [0, 1, 1e9, 10**30])
@pytest.mark.parametrize("grid", [Grid(1, 1), Grid(9, 9, cost=WALL), rough(12)], ids=["one cell", "solid", "rough"])
def test_any_amount_of_memory_will_do(grid, memory):
    finder, goal = Pathfinder(grid), (grid.width - 1, grid.height - 1)
    finder.prepare(memory=memory)
    check_path(finder, finder.find_path((0, 0), goal), (0, 0), [goal])


@pytest.mark.parametrize(
    "grid", [Grid(1, 1), Grid(9, 9, cost=WALL), Grid(16, 16), Grid(99, 1)], ids=["tiny", "solid", "empty", "corridor"]
)
def test_it_says_when_nothing_helps(grid):
    assert Pathfinder(grid).prepare() is False


def test_it_says_when_long_paths_are_quicker():
    finder = Pathfinder(rough(40 if COMPILED else 24))
    before = finder.find_path(*corners(finder))
    assert finder.prepare() is True
    assert finder.find_path(*corners(finder)).expanded < before.expanded / 2


@pytest.fixture
def no_landmarks(monkeypatch):
    monkeypatch.setattr(preparation._Trial, "of_landmarks", lambda _, heir: heir)
    monkeypatch.setattr(preparation, "_WIDE_CLIMB", WALL)


def held_and_peak(finder, memory):
    finder.find_path(*corners(finder))
    tracemalloc.start()
    try:
        finder.prepare(memory=memory)
        return tracemalloc.get_traced_memory()
    finally:
        tracemalloc.stop()


@compiled_only
def test_the_hierarchy_keeps_within_memory(no_landmarks):
    grid = rough(120)
    least_peak = held_and_peak(Pathfinder(grid), 0)[1]
    needed = held_and_peak(Pathfinder(grid), 2**30)[0]
    for share in 0.1, 0.5, 0.95, 1.2:
        memory = int(share * needed)
        held, peak = held_and_peak(Pathfinder(grid), memory)
        assert held <= memory
        assert peak - least_peak <= 1.5 * memory
        assert (held > needed / 2) == (share > 1)


@compiled_only
def test_digging_does_not_take_it_past_memory(no_landmarks):
    finder, memory = Pathfinder(rough(60)), 900_000
    start, goal = corners(finder)
    finder.find_path(start, goal)
    tracemalloc.start()
    try:
        finder.prepare(memory=memory)
        assert tracemalloc.get_traced_memory()[0] > memory / 2
        for y in range(60):
            finder.grid.fill(0, y, 60, 1, 1 + y % 3)
            for _ in range(10):
                finder.find_path(start, goal)
            assert tracemalloc.get_traced_memory()[0] < memory + 50_000  # the log of edits grows too
    finally:
        tracemalloc.stop()


def raising_at(line, error):
    """A trace function that raises on reaching that many lines of the preparation."""
    lines = itertools.count()

    def trace(frame, event, _):
        is_over = "return best is" in linecache.getline(preparation.__file__, frame.f_lineno)
        if event == "line" and not is_over and next(lines) == line:
            raise error
        return trace if frame.f_code.co_filename == preparation.__file__ else None

    return trace


@pytest.mark.parametrize("error", [KeyboardInterrupt, MemoryError])
def test_an_interruption_leaves_the_pathfinder_as_it_was(error):
    grid = rough(side := 24 if COMPILED else 12)
    grid.fill(0, 1, side, 1, 5)  # a road that joins the corners: a second miss would need no search
    grid.fill(side - 2, 0, 1, side, 5)
    finder = Pathfinder(grid)
    before = finder.find_path(*corners(finder))
    assert before.found
    for line in itertools.count(0, 3 if COMPILED else 25):
        tracer = sys.gettrace()
        sys.settrace(raising_at(line, error))
        try:
            finder.prepare()
            break
        except error:
            pass
        finally:
            sys.settrace(tracer)
        after = finder.find_path(*corners(finder))
        assert (after, after.expanded) == (before, before.expanded)
    assert line > 50
    assert close(finder.find_path(*corners(finder)).cost, before.cost)


@pytest.mark.parametrize(
    "change",
    [
        lambda grid: grid.fill(2, 2, 12, 1, 0.1),
        lambda grid: grid.add_link((0, 0), (15, 15), 0.5),
        lambda grid: grid.fill(0, 8, 15, 1, WALL),
        lambda grid: [grid.fill(3, 3, 9, 9, 0.2 + turn % 2) for turn in range(4101)],
    ],
    ids=["cheaper", "link", "wall", "more than the log holds"],
)
@pytest.mark.parametrize("kind", ["hierarchy", "landmarks"])
def test_another_thread_may_edit_and_query_meanwhile(change, kind, monkeypatch):
    grid = rough(16)
    grid[0, 0] = grid[15, 15] = 1
    finder = Pathfinder(grid)

    def play():
        change(grid)
        return finder.find_path((0, 0), (15, 15)), Pathfinder(grid).find_path((0, 0), (15, 15))

    def half_way(trial, memory):
        offer = trial.of_hierarchy(memory) if kind == "hierarchy" else trial.of_landmarks(preparation._NOTHING)
        one, other = pool.submit(play).result(timeout=20)
        assert one == other
        return offer

    monkeypatch.setattr(preparation, "_best_offer", half_way)
    with ThreadPoolExecutor(1) as pool:
        finder.prepare()
    assert grid.revision > rough(16).revision + 2
    for start in (0, 0), (15, 0), (0, 15), (1, 2):
        check_path(finder, finder.find_path(start, (15, 15)), start, [(15, 15)])


@compiled_only
def test_threads_share_the_mending():
    rng, finder = random.Random(3), Pathfinder(rough(80))
    finder.prepare()
    start, goal = corners(finder)
    with ThreadPoolExecutor(4) as pool:
        for _ in range(30):
            for _ in range(10):
                finder.grid[rng.randrange(5, 75), rng.randrange(5, 75)] = rng.choice([1, 5, WALL])
            cost = Pathfinder(finder.grid).find_path(start, goal).cost
            assert all(close(path.cost, cost) for path in pool.map(finder.find_path, [start] * 8, [goal] * 8))


def serpentine(side):
    """One corridor, 6 wide, whose costs differ by far less than the landmarks' rounding."""
    rng = random.Random(1)
    grid = Grid.from_costs([[1 + rng.random() / 10_000 for _ in range(side)] for _ in range(side)])
    for turn, y in enumerate(range(6, side - 1, 7)):
        grid.fill(6 * (turn % 2), y, side - 6, 1, WALL)
    return grid


@compiled_only
@pytest.mark.parametrize("memory", [0, 2**28], ids=["landmarks alone", "hierarchy"])
@pytest.mark.parametrize("moves", [4, 8])
def test_a_winding_corridor_is_no_loss(memory, moves):
    finder = Pathfinder(serpentine(201), moves=moves)
    queries = [((0, 0), (200, 200)), ((100, 3), (20, 150)), ((7, 199), (7, 80))]
    unprepared = [finder.find_path(*query) for query in queries]
    assert finder.prepare(memory=memory) or not memory
    for query, before in zip(queries, unprepared, strict=True):
        path = finder.find_path(*query)
        assert close(path.cost, before.cost)
        assert path.expanded < 1.3 * before.expanded
