import pytest

from gridstar import Grid, GridstarError, OptionError, Pathfinder


def test_it_is_asked_once_and_then_only_around_edits():
    asked = []
    grid = Grid(30, 30)
    finder = Pathfinder(grid, can_step=lambda grid, a, b: not asked.append(a))
    finder.find_path((0, 0), (29, 29))
    asked.clear()
    finder.find_path((0, 29), (29, 0), blocked=[(5, 5)])
    assert not asked
    grid[15, 15] = 2
    finder.find_path((0, 0), (29, 29))
    assert {max(abs(x - 15), abs(y - 15)) for x, y in asked} == {0, 1, 2}


def test_its_exception_reaches_the_caller_and_leaves_all_usable():
    broken = []

    def no_climbing(grid, a, b):
        if broken and a == (2, 0):
            raise ZeroDivisionError
        return grid[b] <= grid[a]

    grid = Grid(5, 1)
    finder = Pathfinder(grid, can_step=no_climbing)
    field, search = finder.flow_field([(4, 0)]), finder.start_search((0, 0), (4, 0))
    assert search.advance(2) is None
    broken.append(True)
    grid[3, 0] = 2
    for query in lambda: finder.find_path((0, 0), (4, 0)), lambda: field.cost((0, 0)), lambda: search.advance(9):
        with pytest.raises(ZeroDivisionError):
            query()
    broken.clear()
    grid[0, 0] = 3
    assert finder.find_path((0, 0), (4, 0)).status == search.advance(9).status == "unreachable"
    assert (field.next((0, 0)), field.cost((3, 0))) == (None, 1)


def test_it_may_not_edit_the_grid_or_query_its_own_pathfinder():
    grid = Grid(2, 1)
    with pytest.raises(GridstarError, match="must not edit"):
        Pathfinder(grid, can_step=lambda grid, a, b: grid.fill(0, 0, 1, 1, 5)).neighbors((0, 0))
    finder = Pathfinder(grid, can_step=lambda grid, a, b: finder.connected(a, b))
    with pytest.raises(GridstarError, match="must not query"):
        finder.neighbors((0, 0))
    assert grid.revision == 0
    grid[0, 0] = 2


def test_it_does_not_go_with_squeezing_between_walls():
    with pytest.raises(OptionError, match="cut_corners"):
        Pathfinder(Grid(2, 2), cut_corners="always", can_step=lambda grid, a, b: True)
