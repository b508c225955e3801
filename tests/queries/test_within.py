"""`within` ends where the goal can be seen, in every call that takes it."""

import pytest

from gridstar import WALL, Grid, Pathfinder

START, GOAL = (0, 0), (2, 0)


def ends(finder, start=START, goal=GOAL, **options):
    """The last cell by each call, which must agree."""
    paths = [
        finder.find_path(start, goal, **options),
        finder.find_nearest(start, [goal], **options),
        finder.start_search(start, goal, **options).advance(10**6),
        finder.flow_field([goal], **options).path(start),
    ]
    assert {path.found for path in paths} == {finder.connected(start, goal, **options)}
    (end,) = {path[-1] if path else None for path in paths}
    return end


@pytest.fixture
def fenced():
    grid = Grid(3, 3)
    for y in 0, 1:
        grid.block_step((1, y), (2, y))
    return Pathfinder(grid, moves=4)


def test_nobody_strikes_through_a_fence(fenced):
    assert ends(fenced, within=1) == (2, 1)
    assert ends(fenced, within=1, sight=False) == (1, 0)


def test_nobody_strikes_through_a_sealed_corner():
    grid = Grid.from_text("""
        .#
        #.
    """)
    assert ends(Pathfinder(grid), goal=(1, 1), within=1) is None
    assert ends(Pathfinder(grid, cut_corners="always"), goal=(1, 1), within=1) == START


def test_a_solid_goal_needs_no_sight():
    finder = Pathfinder(Grid.from_text("...###"))
    assert ends(finder, goal=(4, 0), within=2) == (2, 0)


def test_any_cell_of_a_big_unit_may_see_the_goal():
    grid = Grid.from_text("""
        ...#.
        .....
    """)
    assert ends(Pathfinder(grid, size=(1, 2)), goal=(4, 1), within=2) == (2, 0)


def test_a_field_and_a_search_notice_a_wall_that_comes_between():
    grid = Grid(30, 1)
    finder, goal = Pathfinder(grid), (29, 0)
    field, search = finder.flow_field([goal], within=9), finder.start_search(START, goal, within=9)
    assert field.cost(START) == 20 and search.advance(2) is None
    grid[25, 0] = WALL
    assert field.cost(START) == WALL and search.advance(100).status == "unreachable"
