import copy
import math
import pickle

import pytest

from gridstar import WALL, Gravity, Grid, MapError, OptionError, Pathfinder
from gridstar.render import to_image

PHYSICS = {"pull": 1800, "run": 200, "jump": 520, "ladders": ["H"], "platforms": ["="]}  # it jumps 2.3 cells high


def finder_on(text, size=1, **physics):
    grid = Grid.from_text(text, {"H": 1, "=": 1}, tile_size=32)
    return Pathfinder(grid, size=size, gravity=Gravity(**PHYSICS | physics))


def kinds(finder):
    path = finder.find_path(finder.grid.find("S")[0], finder.grid.find("G")[0])
    return " ".join(action.kind for action in path.actions) if path else None


@pytest.mark.parametrize(
    ("rows", "physics", "expected"),
    [
        ("...... ...... S....G ######", {}, "walk walk walk walk walk"),
        ("..... ..... ..... S...G #...#", {}, "jump"),
        ("S...G #...#", {}, None),
        ("..... ..... ..... S...G #...#", {"jump": 0}, None),
        (".. .G .# S# ##", {}, "jump"),
        (".. .G .# .# S# ##", {}, None),
        (".G H# H# S# ##", {"jump": 0}, None),
        ("..G .H# .H# SH# ###", {"jump": 0}, "walk climb climb climb walk"),
        (". G = S #", {}, "jump"),
        (". G # S #", {}, None),
        ("S = . G #", {}, "fall"),
        ("S. #. .. .. .. .. G. ##", {}, "fall"),
        ("S. #. #. #G ##", {"max_fall": 96}, "fall"),
        ("S. #. #. #G ##", {"max_fall": 95}, None),
        (".. .. G. #. .. S. #.", {"jump": 700, "run": 400}, "jump"),
    ],
)
def test_what_it_does(rows, physics, expected):
    assert kinds(finder_on(rows.split(), **physics)) == expected


def test_a_tall_unit_needs_headroom():
    rows = ["S.#.G", ".....", "#####"]
    assert (kinds(finder_on(rows, (1, 2))), kinds(finder_on(rows))) == (None, "walk walk walk walk")


def test_it_jumps_over_dear_ground_and_pays_to_land_on_it():
    finder = finder_on([".....", ".....", "S.9.G", "#####"])
    assert (2, 2) not in finder.find_path((0, 2), (4, 2))
    assert finder.find_path((0, 2), (2, 2)).cost == 10


def test_thin_walls_hold_it_up_and_stop_it():
    finder = finder_on(["..", "..", "..", "##"])
    finder.grid.block_step((0, 0), (0, 1), both_ways=False)
    finder.grid.block_step((0, 2), (1, 2))
    assert [action.kind for action in finder.find_path((0, 2), (1, 2)).actions] == ["jump"]
    finder.grid.paste([".", "#"], (1, 0))
    assert not finder.connected((0, 2), (1, 2))
    assert finder.find_path((0, 0), (1, 0)).cost == 1


PIT = ["......", "......", "......", "##.###"]


def test_a_start_or_goal_in_the_air_stands_for_the_foothold_below():
    finder = finder_on(PIT)
    path, start, goal = finder.find_path((0, 2), (5, 2)), (0, 0), (5, 1)
    field = finder.flow_field([goal])
    assert finder.find_path(start, goal) == finder.start_search(start, goal).advance(99) == path
    assert finder.find_nearest(start, [goal], goal_costs={goal: 2}).cost == path.cost + 2
    assert finder.reach(start, 99).path((5, 2)).actions == field.path(start).actions == path.actions
    assert list(finder.trace(start, goal))[-1].path.actions == path.actions
    assert (field.cost(start), field.next(start)) == (path.cost, path[1])
    assert finder.connected(start, goal) and (5, 2) in finder.region(start)
    finder.grid[5, 2] = "#"
    assert field.path(start)[-1] == goal
    assert finder.find_path((2, 0), goal).status == "start_blocked"
    assert finder.find_path(start, (2, 0)).status == "goal_blocked"


def test_a_path_and_an_area_keep_their_flights_through_edits():
    finder = finder_on(PIT)
    path, area = finder.find_path((1, 2), (3, 2)), finder.reach((1, 2), 9)
    (jump,) = finder.find_path((1, 2), (3, 2)).actions
    finder.grid[5, 0] = "#"
    assert finder.is_valid(path)
    finder.grid[2, 2] = "#"
    assert finder.connected((1, 2), (3, 2)) and not finder.is_valid(path)
    assert path.actions == area.path((3, 2)).actions == (jump,)
    assert (jump.flight.at(-1), jump.flight.at(math.inf)) == tuple(path.points())


def test_a_link_and_a_flight_between_the_same_cells():
    finder = finder_on(PIT)
    for cost, kind in (1, "bridge"), (9, "jump"):
        finder.grid.add_link((1, 2), (3, 2), cost, kind="bridge")
        assert [action.kind for action in finder.find_path((1, 2), (3, 2)).actions] == [kind]


def test_a_tile_that_joins_the_legend_later_may_be_a_ladder():
    grid = Grid.from_text([".", ".", "#"], default=1)
    finder = Pathfinder(grid, gravity=Gravity(pull=9, run=1, ladders={"H"}))
    assert finder.find_path((0, 1), (0, 0)).cells == ((0, 1),)
    grid[0, 1] = "H"
    assert finder.find_path((0, 1), (0, 0)).cells == ((0, 1), (0, 0))


def test_other_queries_work_or_are_refused():
    finder = finder_on(PIT)
    cost = finder.find_path((0, 2), (5, 2)).cost
    finder.prepare()
    assert finder.find_path((0, 2), (5, 2)).cost == finder.find_path((0, 2), (5, 2), fewest_turns=True).cost == cost
    assert (finder.nearest_open((0, 0)), finder.moves) == ((0, 2), 4)
    assert (5, 0) in finder.visible((0, 0)) and finder.line_is_clear((0, 0), (5, 1))
    for name in "chokepoints", "find_any_angle":
        with pytest.raises(OptionError, match=f"{name}.*gravity"):
            getattr(finder, name)((0, 2), (5, 2))
    with pytest.raises(OptionError, match=r"smooth.*gravity"):
        finder.smooth([(0, 2)])
    with pytest.raises(OptionError, match=r"plan_group.*gravity"):
        finder.plan_group([(0, 2)], [(5, 2)])


@pytest.mark.parametrize("duplicate", [copy.deepcopy, lambda saved: pickle.loads(pickle.dumps(saved))])
def test_it_all_pickles(duplicate):
    finder = finder_on(PIT, (1, 2))
    path = finder.find_path((0, 1), (5, 1))
    twin, saved_path, actions, area = duplicate((finder, path, path.actions, finder.reach((0, 1), 9)))
    assert (twin.gravity, twin.size) == (finder.gravity, (1, 2))
    assert twin.find_path((0, 1), (5, 1)).actions == saved_path.actions == actions == path.actions
    assert area.path((5, 1)).actions == actions
    with pytest.raises(MapError, match="damaged"):
        Gravity.__new__(Gravity).__setstate__(finder.gravity.__getstate__() | {"options": {"pull": 0, "run": 1}})


def test_a_picture_shows_a_flight_as_an_arc():
    pytest.importorskip("PIL")
    finder = finder_on(PIT)
    path = finder.find_path((1, 2), (3, 2))
    flight = path.actions[0].flight
    bare, drawn = (to_image(finder.grid, each, cell_size=32) for each in (None, path))
    for point, is_drawn in (flight.at(flight.seconds / 2), True), ((80, 80), False):
        assert (bare.getpixel(point) != drawn.getpixel(point)) == is_drawn


@pytest.mark.parametrize(
    "physics",
    [
        *({name: value} for name in ("pull", "run", "jump", "max_fall") for value in (math.nan, math.inf, -1, "1")),
        *({name: value} for name in ("pull", "run") for value in (0, None, 1e-300, 1e300)),
        *({name: tiles} for name in ("ladders", "platforms") for tiles in ("H", 5, [[]], ["#"], [WALL], [3])),
    ],
    ids=str,
)
def test_bad_physics_is_refused(physics):
    with pytest.raises(OptionError, match=f"{next(iter(physics))}|legend"):
        finder_on(PIT, **physics)


@pytest.mark.parametrize("physics", [{"jump": 2000}, {"jump": 1e200}, {"run": 4000}, {"jump": 0, "pull": 0.01}])
def test_flights_past_the_limits_are_refused(physics):
    with pytest.raises(OptionError, match="the limit is"):
        finder_on(PIT, **physics)


@pytest.mark.parametrize(
    ("placement", "rules"),
    [
        *((placement, {}) for placement in ({"layout": "odd-r"}, {"layout": "isometric"}, {"wrap": "x"})),
        *(({}, rules) for rules in ({"moves": 8}, {"can_step": max}, {"step_cost": max}, {"gravity": 9.8})),
    ],
)
def test_gravity_needs_plain_squares_and_no_callbacks(placement, rules):
    with pytest.raises(OptionError, match="gravity"):
        Pathfinder(Grid(4, 4, **placement), **{"gravity": Gravity(pull=9, run=1)} | rules)
