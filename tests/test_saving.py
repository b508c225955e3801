"""Pickles end up in save games. Those in fixtures/saved were made by released versions, and must never change."""

import copy
import math
import pathlib
import pickle
import pickletools
import struct
import zlib

import pytest

from gridstar import WALL, Crowd, Gravity, Grid, MapError, Pathfinder

SAVED = pathlib.Path(__file__).parent / "fixtures" / "saved"


def make_game():
    grid = Grid.from_text(
        ["......", ".~~...", "....?."], {"~": 3}, 2, origin=(-2, 1), tile_size=(16, 8), offset=(4, 0.5), y_up=True
    )
    grid[3, 1] = WALL
    grid.block_step((-2, 1), (-1, 1), both_ways=False)
    grid.add_link((-2, 2), (1, 2), 0.5)
    finder = Pathfinder(grid, moves=8, cut_corners="one", diagonal_cost=1.5, legend={"~": 4}, size=2)
    finder.prepare()
    return grid, finder, finder.find_path((-2, 2), (2, 2))


def check_game(grid, finder, path):
    assert (grid.origin, grid.tile_size, grid.offset, grid.y_up, grid.revision) == ((-2, 1), (16, 8), (4, 0.5), True, 3)
    assert grid.to_costs() == [[1] * 6, [1, 3, 3, 1, 1, 1], [1, 1, 1, 1, 2, WALL]]
    assert (grid[-1, 2], grid[2, 1], grid[3, 1]) == ("~", "?", WALL)
    assert (set(grid.blocked_steps), dict(grid.links)) == ({((-2, 1), (-1, 1))}, {((-2, 2), (1, 2)): 0.5})
    assert finder.grid is grid
    assert (finder.moves, finder.cut_corners, finder.diagonal_cost, finder.legend, finder.size) == (
        8,
        "one",
        1.5,
        {"~": 4},
        2,
    )
    assert (path.cells, path.costs, path.found) == (((-2, 2), (1, 2), (2, 2)), (0, 0.5, 1.5), True)
    assert (path.waypoints, path.points()[0]) == (path.cells, (-12, 24.5))
    grid[3, 3] = "!"
    assert finder.find_path((-2, 2), (2, 2)).cost == 2.5


@pytest.mark.parametrize("protocol", range(2, pickle.HIGHEST_PROTOCOL + 1))
def test_pickling(protocol):
    check_game(*pickle.loads(pickle.dumps(make_game(), protocol)))


def test_deep_copies_are_independent():
    game = make_game()
    check_game(*copy.deepcopy(game))
    check_game(*game)


def test_format_1_opens():
    check_game(*pickle.loads((SAVED / "grid-pathfinder-path-1.pickle").read_bytes()))


@pytest.mark.parametrize("name", ["grid-pathfinder-path-1.pickle", "hexes-and-wrap-2.pickle"])
def test_the_links_of_older_formats_are_of_the_plain_kind(name):
    _, finder, path = pickle.loads((SAVED / name).read_bytes())
    assert {action.kind for action in path.actions} == {"step", "link"}
    assert finder.find_path(path[0], path[-1]).actions == path.actions


def make_hex_game():
    grid = Grid.from_text([".#..", ".#3.", ".#..", ".#.."], tile_size=(20, 12), layout="even-q", hex_side=6, wrap="x")
    grid.block_step((0, 0), (3, 0))
    grid.add_link((2, 3), (2, 0), 0.5)
    finder = Pathfinder(grid)
    return grid, finder, finder.find_path((0, 3), (2, 0))


def check_hex_game(grid, finder, path):
    assert (grid.layout, grid.tile_size, grid.hex_side, grid.wrap, grid[2, 1]) == ("even-q", (20, 12), 6, "x", "3")
    assert (set(grid.blocked_steps), finder.moves) == ({((0, 0), (3, 0)), ((3, 0), (0, 0))}, 6)
    assert (path.cells, path.cost, path.points()[0]) == (((0, 3), (3, 3), (2, 3), (2, 0)), 2.5, (10, 48))
    assert finder.find_path((0, 3), (2, 0)) == path


def test_hexes_and_wrap_are_pickled():
    check_hex_game(*pickle.loads(pickle.dumps(make_hex_game())))


def test_format_2_opens():
    check_hex_game(*pickle.loads((SAVED / "hexes-and-wrap-2.pickle").read_bytes()))


def make_side_game():
    grid = Grid.from_text(["......", "......", "......", "......", "#.##.#"], tile_size=16)
    grid.add_link((3, 2), (5, 2), 1, kind="rope")
    finder = Pathfinder(grid, size=(1, 2), links={"rope": 0.5}, gravity=Gravity(pull=900, run=100, jump=250))
    path = finder.find_path((0, 2), (5, 2))
    return finder, path, path.actions


def test_format_3_opens():
    finder, path, actions = pickle.loads((SAVED / "gravity-3.pickle").read_bytes())
    assert (finder.size, finder.links, finder.gravity) == ((1, 2), {"rope": 0.5}, Gravity(pull=900, run=100, jump=250))
    assert (path.actions, actions[0].kind, actions[0].flight.at(0), actions[-1].kind) == (
        actions,
        "jump",
        (8, 48),
        "rope",
    )
    assert finder.find_path((3, 2), (5, 2)).actions == actions[-1:]


@pytest.mark.parametrize("make", [make_game, make_side_game])
def test_a_pickle_names_no_private_module_and_holds_no_tables(make):
    data = pickle.dumps(make())
    assert not [text for _, text, _ in pickletools.genops(data) if str(text).startswith("gridstar.")]
    assert len(data) < 1500


@pytest.mark.parametrize("saved", make_game(), ids=lambda saved: type(saved).__name__)
def test_a_later_format_is_refused_clearly(saved):
    kind = type(saved)
    with pytest.raises(MapError, match=f"{kind.__name__}.*version 4.*upgrade"):
        kind.__new__(kind).__setstate__(saved.__getstate__() | {"format": 4})


class Level(Grid):
    def __init__(self):
        super().__init__(3, 1)
        self.walker = Pathfinder(self)
        self.crowd = Crowd(self)
        self.crowd.add((0, 0), self.walker)


@pytest.mark.parametrize("duplicate", [copy.deepcopy, lambda saved: pickle.loads(pickle.dumps(saved))])
def test_a_grid_may_hold_its_own_pathfinder(duplicate):
    original = Level()
    for level in duplicate(original), duplicate(original.walker).grid:
        level[1, 0] = 5
        assert level.walker.grid is level is not original
        assert (level.walker.find_path((0, 0), (2, 0)).cost, len(level.crowd)) == (6, 1)


class SlottedLevel(Grid):
    __slots__ = ("__secret", "name", "unset")

    def __init__(self):
        super().__init__(3, 1)
        self.name, self.__secret, self.loose = "cave", 7, [1]

    def secret(self):
        return self.__secret


@pytest.mark.parametrize(
    "duplicate", [Grid.copy, copy.copy, copy.deepcopy, lambda saved: pickle.loads(pickle.dumps(saved))]
)
def test_a_subclass_keeps_its_slots(duplicate):
    level = duplicate(SlottedLevel())
    assert (level.name, level.secret(), level.loose, level.width) == ("cave", 7, [1], 3)
    assert not hasattr(level, "unset")
    assert "name" not in vars(level)


def codes(*numbers):
    return zlib.compress(struct.pack(f"<{len(numbers)}d", *numbers))


LEGEND = {"legend": [("a", 1), ("b", 2)]}
GRID_DAMAGE = [
    *({"codes": data} for data in (b"junk", None, codes(1, 1), codes(1, 1, 1, 1), codes(1, 1, 1)[:-2])),
    *({"codes": codes(1, cost, WALL)} for cost in (0, -1, math.nan, -math.inf, 1e-9, 1e7)),
    *(LEGEND | {"codes": codes(0, code, WALL)} for code in (2, -1, 0.5, math.nan, -math.inf)),
    *({"legend": legend} for legend in ([("a", 1), ("b", -1)], [("a", 1), ("a", 2), ("b", 3)], 5)),
    LEGEND | {"default": -1},
    *({"links": [(((0, 0), (2, 0)), 1)], "link_kinds": kinds} for kinds in ([], [5], None)),
    *({"links": [(((0, 0), (2, 0)), cost)], "link_kinds": ["a"]} for cost in (-1, 0, math.nan, WALL, "1", None)),
    *({"links": [(((0, 0), end), 1)], "link_kinds": ["a"]} for end in ((3, 0), (0, 0), (0.5, 0), None)),
    *({"blocked_steps": [((0, 0), end)]} for end in ((2, 0), (-1, 0), (0, 0), "x")),
    *({"frame": frame} for frame in ((4, 1), (3, 1, (0, 0), 0), (3, 1, (0, 0), 1, (0, 0), False, "round"), (), None)),
    *({"revision": revision} for revision in (-1, 0.5, None)),
    {"format": "2"},
    {"links": None},
]


@pytest.mark.parametrize("damage", GRID_DAMAGE, ids=str)
def test_a_damaged_grid_is_refused(damage):
    with pytest.raises(MapError, match="saved Grid is damaged"):
        Grid.__new__(Grid).__setstate__(Grid(3, 1).__getstate__() | damage)


@pytest.mark.parametrize("key", Grid(3, 1).__getstate__())
def test_a_grid_that_lacks_a_part_is_refused(key):
    state = Grid(3, 1).__getstate__()
    del state[key]
    with pytest.raises(MapError, match="saved Grid is damaged"):
        Grid.__new__(Grid).__setstate__(state)


@pytest.mark.parametrize(
    "damage",
    [
        *({"xy": xy} for xy in ([0, 0, 1], [0, 0, 3, 0], [0, 0, 2, 0], [0, 0, 0.5, 0], [0, 0, 2**70, 0], None)),
        *({"costs": costs} for costs in ([0], [0, -1], [2, 1], [0, math.nan], [0, WALL])),
        *({"links": links, "passages": ["a"]} for links in ((0,), (2,), (-1,), ("1",), None)),
        *(
            {"links": (1,), "passages": [passage]}
            for passage in (5, (0, 0, math.nan, (0, 1), (0, 1)), (0, 0, 1, (), ()))
        ),
        *({"size": size} for size in (0, 1.5)),
        {"status": "lost"},
        {"expanded": None},
        {"frame": (1, 1)},
    ],
    ids=str,
)
def test_a_damaged_path_is_refused(damage):
    path = Pathfinder(Grid(3, 1)).find_path((0, 0), (1, 0))
    with pytest.raises(MapError, match="saved Path is damaged"):
        type(path).__new__(type(path)).__setstate__(path.__getstate__() | damage)
