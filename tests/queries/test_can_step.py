import math

import pytest

from gridstar import WALL, CellError, Grid, GridstarError, OptionError, Pathfinder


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


READERS = {
    "index": lambda grid, cell: grid[cell] == WALL,
    "get": lambda grid, cell: grid.get(cell) == WALL,
    "is_wall": Grid.is_wall,
    "find": lambda grid, cell: cell in grid.find(WALL),
    "to_costs": lambda grid, cell: grid.to_costs()[cell[1]][cell[0]] == WALL,
    "copy": lambda grid, cell: grid.copy().is_wall(cell),
    "array": lambda grid, cell: pytest.importorskip("numpy").asarray(grid)[cell[::-1]] == WALL,
    "links": lambda grid, cell: grid.links.get((cell, (29, 1))),
    "all links": lambda grid, cell: any(start == cell for start, _ in grid.links),
    "steps": lambda grid, cell: (cell, (cell[0], 0)) in grid.blocked_steps,
}


@pytest.mark.parametrize("read", READERS.values(), ids=READERS)
@pytest.mark.parametrize(("size", "wrap", "ahead"), [(1, None, 16), ((3, 1), None, 18), (1, "x", -16)])
def test_it_may_read_sixteen_cells_away_by_any_means(read, size, wrap, ahead):
    def is_watched(grid, b):
        return b == (2, 0) and read(grid, grid.wrapped((b[0] + ahead, 1)))

    grid = Grid(40, 2, wrap=wrap)
    shy = Pathfinder(grid, size=size, can_step=lambda grid, a, b: not is_watched(grid, b))
    wary = Pathfinder(grid, size=size, step_cost=lambda grid, a, b: 5 if is_watched(grid, b) else 0)
    fields = [finder.flow_field([(2, 0)]) for finder in (shy, wary)]
    x, y = grid.wrapped((2 + ahead, 1))
    grid[x, y] = WALL
    grid.add_link((x, y), (29, 1), 1)
    grid.block_step((x, y), (x, 0))
    assert [field.cost((1, 0)) for field in fields] == [math.inf, 6]


def test_it_is_asked_again_only_as_far_as_it_has_read():
    asked, grid = [], Grid(20, 20)
    finder = Pathfinder(grid, can_step=lambda grid, a, b: not asked.append(a) and grid.get((a[0], a[1] + 4), 1) < 5)
    finder.neighbors((0, 0))
    asked.clear()
    grid[10, 10] = 9
    assert finder.neighbors((10, 6)) == {}
    assert max(max(abs(x - 10), abs(y - 10)) for x, y in asked) == 4


def test_mark_changed_tells_of_what_lies_outside_the_grid():
    heights, grid = [0, 0, 0], Grid(3, 1)
    finder = Pathfinder(grid, can_step=lambda grid, a, b: heights[b[0]] <= heights[a[0]])
    assert finder.connected((0, 0), (2, 0))
    heights[2] = 1
    with pytest.raises(CellError):
        grid.mark_changed([(2, 0), (3, 0)])
    grid.mark_changed([])
    assert grid.revision == 0
    grid.mark_changed([(2, 0)])
    assert not finder.connected((0, 0), (2, 0))
