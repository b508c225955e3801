import math
import random

import numpy as np
import pytest
from oracle import check_path

from gridstar import COMPILED, WALL, CellError, Grid, OptionError, Pathfinder, Status, load
from gridstar.maps.scenarios import read_scenarios


def test_a_path_is_an_immutable_sequence():
    grid = Grid.from_text(["..#", "#3."], origin=(-1, 0), tile_size=10)
    path = Pathfinder(grid, moves=4).find_path((-1, 0), (1, 1))
    cells = ((-1, 0), (0, 0), (0, 1), (1, 1))
    assert (path.cells, tuple(path), path[1:], path[-1], len(path)) == (cells, cells, cells[1:], (1, 1), 4)
    assert ((0, 1) in path, path.index((0, 1)), tuple(reversed(path))) == (True, 2, cells[::-1])
    assert (path.cost, path.costs, path.found, path.status) == (5, (0, 1, 4, 5), True, "found")
    assert path.points()[0] == (-5, 5)
    assert np.asarray(path).tolist() == [list(cell) for cell in cells]
    np.asarray(path)[0] = 9
    assert path[0] == (-1, 0)
    with pytest.raises(AttributeError):
        path.cost = 0
    with pytest.raises(IndexError):
        path[4]


def test_no_path_is_a_result_with_a_reason():
    finder = Pathfinder(Grid.from_text("..#."))
    for start, goal, options, status in [
        ((2, 0), (2, 0), {}, Status.START_BLOCKED),
        ((0, 0), (2, 0), {"max_cost": 1}, Status.GOAL_BLOCKED),
        ((0, 0), (3, 0), {"max_cost": 9}, Status.TOO_FAR),
        ((0, 0), (3, 0), {}, Status.UNREACHABLE),
    ]:
        path = finder.find_path(start, goal, **options)
        assert (path.status, bool(path), path.cost, path.waypoints, np.asarray(path).shape) == (
            status,
            False,
            math.inf,
            (),
            (0, 2),
        )


def test_start_is_goal():
    path = Pathfinder(Grid(2, 2)).find_path((1, 1), (1, 1))
    assert (path.cells, path.cost, path.found, path.waypoints) == (((1, 1),), 0, True, ((1, 1),))


def test_waypoints_keep_both_ends_of_a_link():
    grid = Grid.from_text(".....9...")
    grid.add_link((4, 0), (5, 0), 1)
    assert Pathfinder(grid).find_path((0, 0), (8, 0)).waypoints == ((0, 0), (4, 0), (5, 0), (8, 0))


def test_points_of_a_big_unit_are_its_middle():
    assert Pathfinder(Grid(4, 4, tile_size=10), size=2).find_path((0, 0), (1, 0)).points() == [(10, 10), (20, 10)]


@pytest.mark.parametrize(
    "rules", [{"moves": 4}, {}, {"cut_corners": "always"}, {"diagonal_cost": 1}, {"diagonal_cost": 2}]
)
def test_on_an_empty_grid_a_path_turns_at_most_once(rules):
    finder, rng = Pathfinder(Grid(700, 40, cost=0.3), **rules), random.Random(1)
    for _ in range(10):
        start, goal = ((rng.randrange(700), rng.randrange(40)) for _ in range(2))
        assert len(finder.find_path(start, goal).waypoints) <= 3
        assert len(finder.start_search(start, goal).advance(10**6).waypoints) <= 3


@pytest.mark.parametrize("moves", [4, 8])
def test_jumps_that_break_off_lose_nothing(moves):
    grid = Grid(330, 300)
    grid.fill(4, 0, 1, 290, WALL)
    grid.fill(8, 10, 300, 1, WALL)
    finder = Pathfinder(grid, moves=moves)
    field = finder.flow_field([(3, 1)])
    for goal in [(5, 1), (329, 0), (329, 299), (300, 9), (20, 11), (5, 299)]:
        assert finder.find_path(goal, (3, 1)).cost == pytest.approx(field.cost(goal), rel=1e-9)
        assert finder.find_path((3, 1), goal).cost == pytest.approx(field.cost(goal), rel=1e-9)


def test_nearly_equal_costs_do_not_reopen_nodes_without_end():
    rng = random.Random(1)
    finder = Pathfinder(Grid.from_costs([[1 + rng.random() / 1000 for _ in range(60)] for _ in range(60)]), moves=4)
    path = finder.find_path((0, 0), (59, 59))
    check_path(finder, path, (0, 0), [(59, 59)])
    assert path.expanded < 4 * 60 * 60


def test_a_sealed_goal_is_refused_without_a_search():
    grid = Grid.from_text(["2...#.", "....#."])
    finder = Pathfinder(grid)
    assert finder.find_path((0, 0), (5, 0)).expanded > 0
    for options in {}, {"blocked": [(1, 1)]}, {"within": 0}:
        path = finder.find_path((2, 1), (5, 1), **options)
        assert (path.status, path.expanded) == ("unreachable", 0)
    grid[4, 0] = "."
    assert finder.find_path((0, 0), (5, 0)).found


def test_the_cells_of_a_miss_do_not_depend_on_earlier_queries():
    finder = Pathfinder(Grid.from_text(["......#", "#......", ".####..", "..##...", "....##."]))
    first = finder.find_path((2, 0), (2, 4), within=0, closest=True)
    assert not finder.connected((2, 0), (2, 4))
    assert finder.find_path((2, 0), (2, 4), within=0, closest=True) == first


def test_a_click_on_a_wall_does_not_flood_the_map():
    grid = Grid(100, 100)
    grid.fill(50, 50, 3, 3, WALL)
    path = Pathfinder(grid).find_path((45, 51), (51, 51), closest=True)
    assert (path[-1], path.status) == ((49, 51), "goal_blocked")
    assert path.expanded < 30


def test_max_cost_is_inclusive_despite_rounding():
    finder = Pathfinder(Grid(9, 1, cost=0.1))
    assert finder.find_path((0, 0), (3, 0), max_cost=0.3).found
    assert (3, 0) in finder.reach((0, 0), 0.3)
    assert finder.flow_field([(0, 0)], max_cost=0.3).next((3, 0)) == (2, 0)


def test_many_links_leave_a_short_query_short():
    grid, rng = Grid(120, 120), random.Random(1)
    for _ in range(300):
        grid.add_link((rng.randrange(40, 120), rng.randrange(60)), (rng.randrange(40, 120), rng.randrange(60, 120)), 1)
    path = Pathfinder(grid, moves=4).find_path((0, 0), (5, 5))
    assert path.cost == 10
    assert path.expanded <= 22


def test_tables_catch_up_after_more_edits_than_the_log_holds():
    grid = Grid(5, 1)
    finder = Pathfinder(grid)
    field, search = finder.flow_field([(0, 0)]), finder.start_search((0, 0), (4, 0))
    assert search.advance(2) is None
    grid[1, 0] = 7
    for count in range(5000):
        grid[4, 0] = 2 + count % 2
    assert (finder.find_path((0, 0), (4, 0)).cost, search.advance(99).cost, field.cost((4, 0))) == (12, 12, 10)


def test_a_unit_has_its_own_costs_for_tiles_that_arrive_later():
    grid = Grid.from_text("...", default=2)
    finder = Pathfinder(grid, legend={"~": 5})
    assert finder.find_path((0, 0), (2, 0)).cost == 2
    grid.paste(["~?"], (1, 0))
    assert finder.find_path((0, 0), (2, 0)).cost == 7


@pytest.mark.parametrize(
    ("name", "value"),
    [
        *[("moves", bad) for bad in (6, "8", 4.5)],
        *[("cut_corners", bad) for bad in (True, "Never")],
        *[("diagonal_cost", bad) for bad in (0.99, 2.01, math.nan, "1")],
        *[("legend", bad) for bad in ([], {1: 0}, {WALL: 1})],
        *[("size", bad) for bad in (0, 1.5, True, 10**30)],
        ("can_step", 3),
    ],
)
def test_bad_rules(name, value):
    with pytest.raises(OptionError, match=name):
        Pathfinder(Grid(2, 2), **{name: value})


@pytest.mark.parametrize(
    ("name", "value"),
    [
        *[("within", bad) for bad in (-1, 1.5, True)],
        *[("max_cost", bad) for bad in (-1, math.nan, "3")],
        *[("extra_cost", bad) for bad in ([(0, 0)], {(0, 0): -1}, {(0, 0): math.nan}, {(0, 0): WALL})],
        ("closest", "yes"),
        ("fewest_turns", 2),
        ("blocked", 5),
    ],
)
def test_bad_options(name, value):
    finder = Pathfinder(Grid(2, 2))
    for query, goal in (finder.find_path, (1, 1)), (finder.start_search, (1, 1)), (finder.find_nearest, [(1, 1)]):
        with pytest.raises(OptionError, match=name):
            query((0, 0), goal, **{name: value})


def test_bad_cells():
    finder = Pathfinder(Grid(2, 2))
    for options in {"blocked": [(2, 0)]}, {"no_stop": [(0, -1)]}, {"must_stop": (1, 1)}, {"extra_cost": {(0.5, 0): 1}}:
        with pytest.raises(CellError):
            finder.find_path((0, 0), (1, 1), **options)
    for query in finder.find_path, finder.connected, finder.line_is_clear, finder.start_search, finder.trace:
        with pytest.raises(CellError, match="off the grid"):
            query((0, 0), (-1, 0))
    with pytest.raises(CellError, match=r"\[\(x, y\)\]"):
        finder.flow_field((1, 1))


def test_extreme_options_are_safe():
    finder = Pathfinder(Grid(3, 3, origin=(2**51, -(2**51))))
    corner = finder.grid.origin
    assert finder.find_path(corner, (corner[0] + 2, corner[1]), within=10**30, max_cost=10**400).cells == (corner,)
    assert finder.start_search(corner, corner).advance(10**30).found
    assert finder.nearest_open((10**400, -(10**400))) == (corner[0] + 2, corner[1])
    assert Pathfinder(finder.grid, size=32_768).nearest_open(corner) is None


def test_the_options_are_read_only():
    finder = Pathfinder(Grid(2, 2), moves=4, legend={1: 2})
    assert (finder.moves, finder.cut_corners, finder.legend, finder.size, finder.can_step) == (
        4,
        "never",
        {1: 2},
        1,
        None,
    )
    with pytest.raises(AttributeError):
        finder.moves = 8


@pytest.mark.parametrize("prepared", [False, True], ids=["as is", "prepared"])
def test_moving_ai_scenarios_have_their_published_costs(data, prepared):
    files = sorted(data.glob("movingai/*.scen"))
    assert files
    for file in files:
        scenarios = read_scenarios(file)
        grid = load(scenarios[0].map_file)
        if not COMPILED and grid.width > 100:
            continue
        finder = Pathfinder(grid)
        if prepared:
            finder.prepare()
        for each in scenarios:
            assert finder.find_path(each.start, each.goal).cost == pytest.approx(each.cost, abs=each.tolerance), each


def test_fewest_turns_chooses_among_equally_close_ends():
    finder = Pathfinder(Grid.from_text([".#..", "##.#", "...."]), moves=4)
    assert finder.find_path((3, 2), (0, 0), closest=True, fewest_turns=True).waypoints == ((3, 2), (0, 2))


def test_fewest_turns_buys_no_straightness_with_cost():
    rng = random.Random(2)
    rows = [[rng.choice([1, 1.00001, 1.00002]) for _ in range(40)] for _ in range(40)]
    rows[0][1], rows[1][0] = 1e6, WALL
    finder = Pathfinder(Grid.from_costs(rows), moves=4)
    cheapest = finder.find_path((0, 0), (39, 39)).cost
    assert finder.find_path((0, 0), (39, 39), fewest_turns=True).cost == pytest.approx(cheapest, rel=2e-11)


@pytest.mark.parametrize("max_cost", [999, math.inf])
def test_a_sealed_goal_is_learned_under_a_generous_limit(max_cost):
    finder = Pathfinder(Grid.from_text(["2....#.", ".....#."]))
    first, second = (finder.find_path((0, 0), (6, 0), max_cost=max_cost) for _ in range(2))
    assert (first.expanded, second.expanded, second.status) == (10, 0, "too_far")


def test_a_path_takes_any_pair_and_any_integer():
    path = Pathfinder(Grid(300, 1)).find_path((0, 0), (299, 0))
    assert ([1, 0] in path, np.array([1, 0]) in path, None in path) == (True, True, False)
    assert (path.index([7, 0]), path.count(np.array([7, 0])), path[np.uint8(200)]) == (7, 1, (200, 0))


def test_slips_are_named():
    with pytest.raises(OptionError, match="write '2'"):
        Pathfinder(Grid.from_text(".2."), legend={2: WALL})
    with pytest.raises(OptionError, match="tiles are its costs"):
        Pathfinder(Grid(2, 2), legend={"#": 2})
    finder = Pathfinder(Grid(2, 2))
    with pytest.raises(TypeError, match=r"'whithin'.*within"):
        finder.find_nearest((0, 0), [], whithin=1)
    with pytest.raises(OptionError, match="goals"):
        finder.flow_field(None)
    with pytest.raises(CellError, match="in no_stop"):
        finder.find_path((0, 0), (1, 1), no_stop=[(5, 5)])
