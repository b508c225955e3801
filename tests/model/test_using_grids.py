import math

import numpy as np
import pygame
import pytest

from gridstar import WALL, CellError, Grid, GridstarError, MapError, OptionError


@pytest.fixture
def grid():
    return Grid.from_text(["S.#", "~.S"], {"~": 3}, origin=(-1, 5))


def test_errors_are_also_the_built_in_ones():
    assert all(issubclass(kind, GridstarError) for kind in (CellError, MapError, OptionError))
    assert issubclass(CellError, IndexError)
    assert issubclass(MapError, ValueError)
    assert issubclass(OptionError, ValueError)


@pytest.mark.parametrize("cell", [(-1, 6), [-1, 6], (-1.0, 6.0), np.array([-1, 6], "i1"), pygame.Vector2(-1, 6)])
def test_any_pair_of_whole_numbers_is_a_cell(grid, cell):
    assert (grid[cell], grid.get(cell), grid.cost(cell), grid.is_wall(cell), cell in grid) == ("~", "~", 3, False, True)


@pytest.mark.parametrize(
    ("cell", "message"),
    [
        ((0.5, 5), "cell_at"),
        ((2, 5), "x runs from -1 to 1, and y from 5 to 6"),
        ((0, -1), "off the grid"),
        ((10**400, 5), "off the grid"),
        *[(bad, "pair of whole") for bad in [5, None, "05", b"05", (0, 5, 0), {0, 5}, (math.nan, 5), (False, 5)]],
    ],
)
def test_bad_cells(grid, cell, message):
    for use in grid.__getitem__, grid.cost, grid.is_wall, grid.center, lambda cell: grid.__setitem__(cell, "."):
        with pytest.raises(CellError, match=message):
            use(cell)


def test_reading(grid):
    assert (grid.get((9, 9)), grid.get((9, 9), None), (9, 9) in grid) == (WALL, None, False)
    assert (grid.find("S"), grid.find("?"), grid.find(WALL)) == ([(-1, 5), (1, 6)], [], [])
    assert Grid.from_costs([[1, WALL, 2]]).find(WALL) == [(1, 0)]


def test_world_units():
    grid = Grid(4, 4, origin=(-2, -2), tile_size=(16, 8), offset=(100, 0))
    assert grid.center((-1, 1)) == (92, 12)
    assert [grid.cell_at(at) for at in [(92, 12), (99.9, -0.1), (100, 0), (900, 0)]] == [
        (-1, 1),
        (-1, -1),
        (0, 0),
        (50, 0),
    ]
    with pytest.raises(CellError, match="finite"):
        grid.cell_at((math.nan, 0))


def test_wall_is_a_tile_on_every_grid(grid):
    old = grid[0, 5]
    grid[0, 5] = WALL
    assert grid.is_wall((0, 5))
    grid[0, 5] = old
    assert grid[0, 5] == "."


def test_fill_and_paste_run_as_the_constructors_do():
    grid = Grid(3, 3, y_up=True)
    grid.fill(0, 0, 3, 1, 2)
    grid.paste([[3, 4], [5, WALL]], (1, 1))
    assert grid.to_costs() == [[1, 3, 4], [1, 5, WALL], [2, 2, 2]]


def test_revision_grows_only_when_something_changes(grid):
    a, b = (-1, 5), (0, 5)
    for edit in [
        lambda: grid.__setitem__(a, "#"),
        lambda: grid.fill(*a, 2, 2, "2"),
        lambda: grid.paste(["~", "."], b),
        lambda: grid.block_step(a, b),
        lambda: grid.unblock_step(a, b, both_ways=False),
        lambda: grid.add_link(a, b, 2, both_ways=True),
        lambda: grid.add_link(a, b, 3),
        lambda: grid.remove_link(b, a),
    ]:
        before = grid.revision
        edit()
        after = grid.revision
        edit()
        assert before < after == grid.revision
    assert (set(grid.blocked_steps), dict(grid.links)) == ({(b, a)}, {(a, b): 3})


@pytest.mark.parametrize(
    ("edit", "error"),
    [
        (lambda grid: grid.__setitem__((0, 5), "?"), MapError),
        (lambda grid: grid.__setitem__((0, 5), []), MapError),
        (lambda grid: grid.fill(0, 5, 3, 1, "#"), CellError),
        (lambda grid: grid.fill(0, 5, -1, 1, "#"), OptionError),
        (lambda grid: grid.paste(["##", "#?"], (0, 5)), MapError),
        (lambda grid: grid.paste(["##", "##"], (0, 6)), CellError),
        (lambda grid: grid.block_step((0, 5), (1, 6)), CellError),
        (lambda grid: grid.block_step((0, 5), (0, 4)), CellError),
        (lambda grid: grid.add_link((0, 5), (0, 5), 1), CellError),
        (lambda grid: grid.add_link((0, 5), (1, 6), 0), MapError),
        (lambda grid: grid.add_link((0, 5), (1, 6), WALL), MapError),
    ],
)
def test_a_refused_edit_changes_nothing(grid, edit, error):
    before = grid.__getstate__()
    with pytest.raises(error):
        edit(grid)
    assert grid.__getstate__() == before


def test_a_bool_is_no_cost():
    with pytest.raises(MapError, match="bool"):
        Grid(1, 1)[0, 0] = True


def test_views_are_live_and_read_only(grid):
    legend, steps, links = grid.legend, grid.blocked_steps, grid.links
    grid.block_step((0, 5), (0, 6), both_ways=False)
    grid.add_link((0, 5), (1, 6), 2)
    assert (legend["~"], list(steps), dict(links)) == (3, [((0, 5), (0, 6))], {((0, 5), (1, 6)): 2})
    assert not any(hasattr(view, name) for view in (legend, steps, links) for name in ("__setitem__", "add", "clear"))


def test_a_copy_is_independent(grid):
    grid.block_step((0, 5), (0, 6))
    twin = grid.copy()
    twin[0, 5] = "#"
    twin.unblock_step((0, 5), (0, 6))
    assert (grid[0, 5], len(grid.blocked_steps), twin.origin, twin[-1, 6]) == (".", 2, (-1, 5), "~")


@pytest.mark.parametrize("y_up", [False, True])
def test_a_grid_as_an_array_is_its_costs(y_up):
    numpy = pytest.importorskip("numpy")
    named = Grid.from_text(["#.~", "3.?"], {"~": 0.5}, 7, y_up=y_up)
    named[1, 1] = WALL
    for grid in named, Grid.from_costs(named.to_costs(), y_up=y_up):
        costs = numpy.asarray(grid)
        assert costs.tolist() == grid.to_costs()
        costs[:] = 9
        assert grid.cost((1, 0)) == 1
