import pickle

import pytest

from gridstar import WALL, Grid, OptionError, Pathfinder

START, GOAL = (0, 0), (6, 0)


@pytest.fixture
def finder():
    return Pathfinder(
        Grid.from_text("""
            S..#..G#....
            ...#...#....
            ...#...#....
            .......#....
        """)
    )


def run(search, each_frame=lambda frame: None):
    for frame in range(1, 200):
        if (path := search.advance(1)) is not None:
            return frame, path
        each_frame(frame)
    pytest.fail("the search never ended")


def test_each_frame_expands_no_more_than_it_is_given(finder):
    search = finder.start_search(START, GOAL)
    frames, path = run(search)
    assert frames >= path.expanded > 8
    assert path.cost == pytest.approx(finder.find_path(START, GOAL).cost)
    assert search.advance(1) is path


@pytest.mark.parametrize("tile", ["#", "9"])
def test_far_edits_do_not_restart_it(finder, tile):
    def edit(frame):
        finder.grid[11, 3] = tile if frame % 2 else "."

    assert run(finder.start_search(START, GOAL), edit) == run(finder.start_search(START, GOAL))


def test_it_follows_a_near_edit_even_after_it_has_ended(finder):
    search = finder.start_search(START, GOAL)
    search.advance(5)
    finder.grid[3, 0] = "."
    assert run(search)[1].cost == 6
    finder.grid[GOAL] = WALL
    assert run(search)[1].status == "goal_blocked"


def test_it_sees_a_link_wake_at_its_far_end(finder):
    finder.grid.add_link((1, 0), (11, 3), 9)
    finder.grid[11, 3] = "#"
    search = finder.start_search(START, (9, 0))
    search.advance(15)
    finder.grid[11, 3] = "."
    assert run(search)[1].found


def test_options_are_copied_at_the_start(finder):
    blocked = [(3, 3)]
    search = finder.start_search(START, GOAL, blocked=blocked)
    blocked.clear()
    assert run(search)[1].status == "unreachable"


def test_an_abandoned_search_gives_its_memory_back(finder):
    for _ in range(5):
        finder.start_search(START, GOAL).advance(1)
    assert len(finder._tables.pool.queries) == 1


@pytest.mark.parametrize("nodes", [0, -1, 1.5, None])
def test_bad_budgets(finder, nodes):
    with pytest.raises(OptionError, match="nodes"):
        finder.start_search(START, GOAL).advance(nodes)


def test_far_links_and_overlapping_fills_do_not_restart_it():
    grid = Grid(60, 20)
    grid.fill(3, 0, 1, 4, WALL)
    finder = Pathfinder(grid)

    def edit(frame):
        grid.add_link((59, 19), (59, 18), 50 + frame)
        for left in 20, 21, 22:
            grid.fill(left, 0, 38, 20, 2 + (frame + left) % 2)

    assert run(finder.start_search(START, GOAL)) == run(finder.start_search(START, GOAL), edit)


def test_it_ends_though_a_tile_beside_its_start_changes_on_each_frame(finder):
    def edit(frame):
        finder.grid[1, 1] = "2."[frame % 2]

    frames, path = run(finder.start_search(START, GOAL), edit)
    assert frames < 20 and path == finder.start_search(START, GOAL).advance(1000)


def test_it_says_why_it_cannot_be_saved(finder):
    with pytest.raises(TypeError, match="start_search again"):
        pickle.dumps(finder.start_search(START, GOAL))
