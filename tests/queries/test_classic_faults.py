"""The four faults that A* from a tutorial most often has."""

import math

import pytest

from gridstar import WALL, Grid, Pathfinder


def test_a_manhattan_estimate_with_diagonal_moves_does_not_mislead():
    grid = Grid.from_text("""
        S....
        .#.#.
        ...#.
        ....G
    """)
    finder = Pathfinder(grid)
    *_, misled = finder.trace((0, 0), (4, 3), heuristic="manhattan")
    assert misled.path.cost == 7, "this map must be one where the fault shows"
    assert finder.find_path((0, 0), (4, 3)).cost == pytest.approx(5 + math.sqrt(2))
    assert finder.find_path((0, 0), (4, 3), no_stop=[(1, 0)]).cost == pytest.approx(5 + math.sqrt(2))  # with no jumps


def test_the_search_does_not_stop_when_the_goal_is_first_seen():
    # The goal is first seen from the start, by the diagonal, for 9 * 1.41. Going round costs 1 + 9.
    grid = Grid.from_text("""
        S.
        #9
    """)
    path = Pathfinder(grid, cut_corners="one").find_path((0, 0), (1, 1))
    assert (path.cells, path.cost) == (((0, 0), (1, 0), (1, 1)), 10)


@pytest.mark.parametrize("dx", [-1, 1])
@pytest.mark.parametrize("dy", [-1, 1])
@pytest.mark.parametrize("cost", [1, 2], ids=["even", "uneven"])
def test_the_corner_check_holds_in_every_direction(dx, dy, cost):
    for corner in [(2 + dx, 2), (2, 2 + dy)]:
        grid = Grid(5, 5)
        grid[0, 0], grid[corner] = cost, WALL
        finder = Pathfinder(grid)
        assert finder.find_path((2, 2), (2 + dx, 2 + dy)).cost == 2
        assert finder.find_path((2 + dx, 2 + dy), (2, 2)).cost == 2


def test_no_state_is_left_over_from_the_last_search():
    rows = ["....2", ".##..", "....."]
    finder = Pathfinder(Grid.from_text(rows))
    cells = [(x, y) for y in range(3) for x in range(5)]
    for start in cells:
        for goal in cells:
            finder.find_path(goal, start, blocked=cells[::4], extra_cost={start: 5}, must_stop=cells[1::3], within=1)
            assert finder.find_path(start, goal) == Pathfinder(Grid.from_text(rows)).find_path(start, goal)
