import enum
import itertools
import math

import numpy as np
import pytest

from gridstar import WALL, Grid, MapError, OptionError

COSTS = [[1, 2, WALL], [4, 5, 6]]


def tiles(grid):
    (left, top) = grid.origin
    return [[grid[left + x, top + y] for x in range(grid.width)] for y in range(grid.height)]


def test_a_plain_grid():
    grid = Grid(3, 2, cost=2.5)
    assert (grid.width, grid.height, grid.origin, grid.tile_size, grid.offset) == (3, 2, (0, 0), (1, 1), (0, 0))
    assert (grid.y_up, grid.legend, grid.revision) == (False, None, 0)
    assert grid.to_costs() == [[2.5] * 3] * 2


@pytest.mark.parametrize(
    "rows",
    [
        COSTS,
        ((1, 2, None), (4, 5, 6)),
        [iter(row) for row in COSTS],
        [np.array(row) for row in COSTS],
        np.array(COSTS),
        np.array(COSTS, ">f4"),
        np.array(COSTS, "f2"),
        np.array(COSTS, object),
        np.asfortranarray(COSTS),
        np.array(COSTS)[::-1, ::-1].copy()[::-1, ::-1],
        np.ma.masked_equal([[1, 2, 0], [4, 5, 6]], 0),
        memoryview(np.array(COSTS)),
    ],
    ids=type,
)
def test_costs_come_from_any_kind_of_rows(rows):
    assert Grid.from_costs(rows).to_costs() == COSTS


@pytest.mark.parametrize("kind", [list, np.array])
class TestListsAndArrays:
    def test_order_and_y_up(self, kind):
        columns = kind([list(column) for column in zip(*COSTS, strict=True)])
        assert Grid.from_costs(columns, order="xy").to_costs() == COSTS
        for grid in Grid.from_costs(kind(COSTS), y_up=True), Grid.from_costs(columns, order="xy", y_up=True):
            assert (tiles(grid), grid.to_costs()) == (COSTS[::-1], COSTS)

    @pytest.mark.parametrize("wall", [0, -1, 255, math.nan])
    def test_a_named_value_is_solid(self, kind, wall):
        assert Grid.from_costs(kind([[1, wall]]), wall=wall).to_costs() == [[1, WALL]]

    @pytest.mark.parametrize("bad", [0, -1, math.nan, -math.inf])
    def test_a_value_that_is_no_cost_names_its_cell(self, kind, bad):
        with pytest.raises(MapError, match=r"\(6, -1\).*wall=0"):
            Grid.from_costs(kind([[1, 1], [1, bad]]), origin=(5, -2))

    @pytest.mark.parametrize("bad", [0.0009, 1_000_001, "1"])
    def test_costs_have_limits(self, kind, bad):
        with pytest.raises(MapError, match=r"0\.001 to 1,000,000"):
            Grid.from_costs(kind([[bad]]))

    def test_bools_need_a_meaning(self, kind):
        rows = kind([[True, False]])
        assert Grid.from_walls(rows).to_costs() == [[WALL, 1]]
        assert Grid.from_walkable(rows).to_costs() == Grid.from_costs(rows, wall=0).to_costs() == [[1, WALL]]
        with pytest.raises(MapError, match="from_walls"):
            Grid.from_costs(rows)

    def test_tiles(self, kind):
        grid = Grid.from_tiles(kind([[7, 0], [3, 7]]), {7: WALL, 0: 1}, default=4)
        assert (tiles(grid), grid.to_costs()) == ([[7, 0], [3, 7]], [[WALL, 1], [4, WALL]])
        with pytest.raises(MapError, match=r"\(0, 1\).*3.*default"):
            Grid.from_tiles(kind([[7, 0], [3, 7]]), {7: WALL, 0: 1})

    def test_rows_are_copied(self, kind):
        rows = kind([[1.0, 1.0]])
        grid = Grid.from_costs(rows)
        rows[0][0] = 5
        assert grid[0, 0] == 1


def test_any_hashable_is_a_tile():
    kinds = enum.Enum("Kinds", "GRASS ROCK")
    rows = [[kinds.GRASS, kinds.ROCK, None, ("door", 1), WALL]]
    grid = Grid.from_tiles(rows, {kinds.GRASS: 1, kinds.ROCK: WALL}, default=2)
    assert (tiles(grid), grid.to_costs()) == (rows, [[1, WALL, 2, 2, WALL]])


@pytest.mark.parametrize(
    ("text", "rows"),
    [
        ("S.\n#G", ["S.", "#G"]),
        ("\ufeffS.\r\n#G\r\n\r\n", ["S.", "#G"]),
        (["S.\n", "#G\n"], ["S.", "#G"]),
        ("S.  \n#G\t\n   ", ["S.", "#G"]),
        ("\n\n    S.\n    #G\n  ", ["S.", "#G"]),
        ("\n     .\n    ..\n", [" .", ".."]),
        ("\n  . .\n     \n  ...\n", [". .", "   ", "..."]),
        ("  .\n  .", ["  .", "  ."]),
        ("###\n##", ["###", ["#", "#", WALL]]),
    ],
)
def test_text_as_people_type_it(text, rows):
    assert tiles(Grid.from_text(text)) == [list(row) for row in rows]


def test_text_legend_default_and_pad():
    grid = Grid.from_text(["#~9?", "."], {"#": 2, "~": 3}, default=4, pad="~")
    assert grid.to_costs() == [[2, 3, 9, 4], [1, 3, 3, 3]]


@pytest.mark.parametrize(
    ("make", "message"),
    [
        (lambda: Grid(0, 5), "1 or more"),
        (lambda: Grid(2.5, 5), "whole"),
        (lambda: Grid(32_769, 1), "32,768"),
        (lambda: Grid(8193, 8192), "67,108,864"),
        (lambda: Grid(10**5000, 1), "too big"),
        (lambda: Grid(2, 2, cost=0), "no cost"),
        (lambda: Grid.from_costs(np.broadcast_to(1.0, (20_000, 20_000))), "too big"),
        (lambda: Grid.from_costs([[1] * 20_000] * 20_000), "too big"),
        (lambda: Grid.from_costs([itertools.repeat(1)]), "too big"),
        (lambda: Grid.from_costs([]), "1 or more"),
        (lambda: Grid.from_costs([[]]), "1 or more"),
        (lambda: Grid.from_costs([1, 2]), "row 0 is 1"),
        (lambda: Grid.from_costs(None), "nested"),
        (lambda: Grid.from_walls((x, 0, 7) for x in range(5)), r"layer\.data .* list\(rows\)"),
        (lambda: Grid.from_tiles([["-1", "3"]], {-1: 1}, WALL), "holds '-1', but the legend has -1"),
        (lambda: Grid.from_tiles([[-1, 3]], {"-1": 1}, WALL), "holds -1, but the legend has '-1'"),
        (lambda: Grid.from_costs([[1, 1], [1, 1], [1]]), "row 2 has 1 cells and row 0 has 2"),
        (lambda: Grid.from_costs([[1, True]]), r"\(1, 0\) is True"),
        (lambda: Grid.from_costs(np.ones((2, 2, 3))), r"\(2, 2, 3\)"),
        (lambda: Grid.from_costs(np.ones((2, 2), complex)), "a cost is a number"),
        (lambda: Grid.from_walls(["#.", ".."]), "from_text"),
        (lambda: Grid.from_walls("#."), "from_text"),
        (lambda: Grid.from_walls([["0.0", "1.0"]]), "no truth value"),
        (lambda: Grid.from_walls([[(0, 0, 0)]]), "no truth value"),
        (lambda: Grid.from_walkable(np.zeros((2, 2), [("walkable", bool), ("clear", bool)])), "no truth value"),
        (lambda: Grid.from_text(["   ", "###"]), "row 0 has 0"),
        (lambda: Grid.from_text({"..", "##"}), "list of strings"),
        (lambda: Grid.from_text(".2.", {2: WALL}), "write '2'"),
        (lambda: Grid.from_tiles([[[1]]], {}, 1), "hashable"),
        (lambda: Grid.from_tiles([[1]], [1]), "mapping"),
        (lambda: Grid.from_tiles([[1]], {1: 0}), "cost for 1"),
        (lambda: Grid.from_tiles([[1]], {1: 1, WALL: 1}), "always solid"),
        (lambda: Grid.from_tiles([[1]], {}, default=-1), "default"),
        (lambda: Grid.from_text(""), "empty"),
        (lambda: Grid.from_text("..\n.x"), r"\(1, 1\).*'x'"),
        (lambda: Grid.from_text("...\n.."), "row 1 has 2 cells but row 0 has 3.*pad"),
        (lambda: Grid.from_text("##\n\n##"), "row 1 has 0"),
        (lambda: Grid.from_text([[1]]), "from_tiles"),
        (lambda: Grid.from_text(b".."), "string"),
    ],
)
def test_bad_maps(make, message):
    with pytest.raises(MapError, match=message):
        make()


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("origin", (0.5, 0)),
        ("origin", 3),
        ("origin", (2**70, 0)),
        ("tile_size", 0),
        ("tile_size", (16, -1)),
        ("tile_size", math.nan),
        ("offset", (0, math.inf)),
        ("y_up", "yes"),
        ("order", "zy"),
        ("wall", [0, 1]),
    ],
)
def test_bad_options(name, value):
    with pytest.raises(OptionError, match=name):
        Grid.from_costs(COSTS, **{name: value})
