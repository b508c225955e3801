import _thread
import os
import pathlib
import pickle
import random
import subprocess
import sys
import threading

import numpy as np
import pytest
from group_oracle import GroupOracle

import gridstar
from gridstar import WALL, CellError, Grid, MapError, OptionError, Pathfinder, Plan
from gridstar.maps.scenarios import read_scenarios
from gridstar.model.plan import plan_of
from gridstar.queries import group_planning

TESTS = pathlib.Path(__file__).parents[1]
compiled_only = pytest.mark.skipif(not gridstar.COMPILED, reason="too slow on the plain core")
SIDING = """
    .....
    ##.##
"""


def finder_for(text, moves=4, **grid_options):
    return Pathfinder(Grid.from_text(text, **grid_options), moves=moves)


def checked_plan(finder, starts, goals, **options):
    plan = finder.plan_group(starts, goals, **options)
    GroupOracle(finder).check(plan, starts, goals)
    return plan


def passing(**options):
    return checked_plan(finder_for(SIDING), [(0, 0), (4, 0)], [(4, 0), (0, 0)], **options)


def hopeless():
    """Two units must trade places in a closet, while the others have more arrangements than any search can try."""
    finder = finder_for("..#.......\n###.......\n" + "..........\n" * 8)
    return finder, [(0, 0), (1, 0), *((x, 2) for x in range(10))], [(1, 0), (0, 0), *((x, 9) for x in range(10))]


@pytest.mark.parametrize(
    ("paths", "fault"),
    [
        ([[(0, 0), (2, 0)]], "illegal step"),
        ([[(0, 0), (1, 0)], [(2, 0), (1, 0)]], "share"),
        ([[(0, 0), (1, 0)], [(1, 0), (0, 0)]], "trade"),
        ([[(0, 0), (1, 1)], [(0, 1), (1, 0)]], "cross"),
    ],
)
def test_the_validator_sees_each_kind_of_fault(paths, fault):
    with pytest.raises(AssertionError, match=fault):
        GroupOracle(Pathfinder(Grid(4, 4))).check(plan_of(paths), [p[0] for p in paths], [p[-1] for p in paths])


def test_one_may_follow_another_closely():
    plan = finder_for("....").plan_group([(0, 0), (1, 0)], [(2, 0), (3, 0)])
    assert plan.paths == (((0, 0), (1, 0), (2, 0)), ((1, 0), (2, 0), (3, 0)))
    assert (bool(plan), plan.found, plan.status, plan.cost) == (True, True, "found", 4)


def test_a_full_ring_turns_as_one():
    ring = [(0, 0), (1, 0), (1, 1), (0, 1)]
    assert checked_plan(finder_for("..\n.."), ring, ring[1:] + ring[:1]).cost == 4


def test_a_unit_on_its_goal_makes_way_and_pays_until_it_is_back():
    assert checked_plan(finder_for(SIDING), [(0, 0), (2, 0)], [(4, 0), (2, 0)]).cost == 4 + 3


def test_two_back_out_of_a_dead_end_without_searching():
    finder = finder_for("." * 20 + "\n#." + "#" * 18)
    assert checked_plan(finder, [(18, 0), (19, 0)], [(19, 0), (18, 0)], limit=40).cost == 2 * 37


@pytest.mark.parametrize("improve", [0, 20])
@pytest.mark.parametrize(("wrap", "left", "right"), [(None, 1, 2), ("x", 4, 0), ("xy", 4, 0)])
def test_diagonals_do_not_cross_even_at_a_seam(wrap, left, right, improve):
    top, bottom = (4, 0) if wrap == "xy" else (1, 2)
    starts, goals = [(left, top), (right, top)], [(right, bottom), (left, bottom)]
    assert checked_plan(Pathfinder(Grid(5, 5, wrap=wrap)), starts, goals, improve=improve).cost == 3


def test_each_step_or_link_takes_one_turn_whatever_it_costs():
    grid = Grid.from_text(".9.#.")
    grid.add_link((2, 0), (4, 0), 500)
    plan = Pathfinder(grid, moves=4).plan_group([(0, 0)], [(4, 0)])
    assert (plan.paths, plan.cost) == ((((0, 0), (1, 0), (2, 0), (4, 0)),), 3)


LAVA = {".": 1, "#": WALL, "~": 1_000_000}


def lava_cells(finder, plan):
    return [cell for path in plan.paths for cell in path if finder.grid[cell] == "~"]


@pytest.mark.parametrize("improve", [0, 50])
@pytest.mark.parametrize("moves", [4, 8])
def test_units_go_round_lava(moves, improve):
    finder = finder_for("..~..\n..~..\n..~..\n.....", moves, legend=LAVA)
    plan = checked_plan(finder, [(0, 0), (4, 0), (0, 1)], [(4, 0), (0, 0), (4, 1)], improve=improve)
    assert lava_cells(finder, plan) == []


@pytest.mark.parametrize("improve", [0, 50])
@pytest.mark.parametrize(("siding", "burnt"), [(".", False), ("#", True)])
def test_units_pass_on_lava_only_where_there_is_no_other_room(siding, burnt, improve):
    finder = finder_for(f"..........\n#{siding}#~~~~~~#", legend=LAVA)
    plan = checked_plan(finder, [(0, 0), (9, 0)], [(9, 0), (0, 0)], improve=improve)
    assert bool(lava_cells(finder, plan)) == burnt


def test_nobody_is_pushed_over_a_ledge_with_no_way_back():
    finder = finder_for("..#..\n.....\n##.##\n##.##")
    finder.grid.block_step((2, 2), (2, 1), both_ways=False)
    checked_plan(finder, [(0, 1), (4, 1), (2, 1)], [(4, 1), (0, 1), (2, 1)], improve=10)


def test_a_plan_follows_edits():
    finder = finder_for(SIDING)
    assert finder.plan_group([(0, 0), (4, 0)], [(4, 0), (0, 0)])
    finder.grid[2, 1] = WALL
    assert finder.plan_group([(0, 0), (4, 0)], [(4, 0), (0, 0)]).status == "unreachable"


def test_a_push_may_run_through_more_units_than_python_can_recurse():
    count = sys.getrecursionlimit() + 100
    starts, goals = [(x, 0) for x in range(count)], [(x + 1, 0) for x in range(count)]
    assert Pathfinder(Grid(count + 1, 1)).plan_group(starts, goals).cost == count


@compiled_only
def test_a_route_may_be_longer_than_sixteen_bits_can_count():
    snake = np.ones((401, 400), bool)
    snake[1::2], snake[1::4, -1], snake[3::4, 0] = False, True, True
    finder = Pathfinder(Grid.from_walkable(snake), moves=4)
    alone = finder.find_path((0, 0), (399, 400)).cells
    assert len(alone) > 2**16
    assert finder.plan_group([(0, 0)], [(399, 400)], improve=1, limit=len(alone)).paths == (alone,)


@pytest.mark.parametrize(
    ("starts", "goals", "status"),
    [
        ([(0, 0), (2, 0)], [(1, 0), (0, 0)], "start_blocked"),
        ([(2, 0)], [(2, 0)], "start_blocked"),
        ([(0, 0), (1, 0)], [(3, 0), (2, 0)], "goal_blocked"),
        ([(0, 0)], [(3, 0)], "unreachable"),
        ([(0, 0), (1, 0)], [(1, 0), (0, 0)], "unreachable"),
    ],
)
def test_no_plan_is_a_result_with_a_reason(starts, goals, status):
    plan = finder_for("..#.").plan_group(starts, goals, improve=5)
    assert (bool(plan), plan.found, plan.status, plan.paths, plan.cost) == (False, False, status, (), WALL)
    assert np.asarray(plan).shape == (0, 0, 2)
    assert pickle.loads(pickle.dumps(plan)) == plan


@pytest.mark.parametrize("cells", [[], [(0, 0), (1, 0)]])
def test_a_group_with_nowhere_to_go_takes_no_turns(cells):
    plan = checked_plan(finder_for(".."), cells, cells, improve=3, limit=1)
    assert (plan.cost, np.asarray(plan).shape) == (0, (len(cells), 1, 2))


def test_limit_counts_the_arrangements_tried():
    statuses = [finder_for("....").plan_group([(0, 0)], [(3, 0)], limit=limit).status for limit in (2, 3, 10**30)]
    assert statuses == ["gave_up", "found", "found"]


@pytest.mark.parametrize(
    ("bound", "value", "limit"), [("_DEFAULT_SLICES", 2, None), ("_MAX_SEARCH_BYTES", 50_000, 10**18)]
)
def test_a_hopeless_search_ends_for_want_of_time_or_memory(bound, value, limit, monkeypatch):
    monkeypatch.setattr(group_planning, "_SLICE", 5000)
    monkeypatch.setattr(group_planning, bound, value)
    finder, starts, goals = hopeless()
    assert finder.plan_group(starts, goals, limit=limit).status == "gave_up"


def test_improving_stops_when_nobody_is_late():
    assert finder_for("...").plan_group([(0, 0)], [(2, 0)], improve=10**30).cost == 2


@pytest.mark.parametrize("stage", ["search", "improvement"])
@pytest.mark.usefixtures("ctrl_c_works")
def test_edits_and_queries_go_on_during_a_long_plan_and_ctrl_c_stops_it(stage, monkeypatch):
    finder, starts, goals = hopeless()
    if stage == "improvement":  # one of the two is always late, so it never ends
        starts, goals = [(0, 5), (9, 5)], [(9, 5), (0, 5)]
    kernel = {"search": "ArrangementSearch", "improvement": "PlanImprovement"}[stage]
    has_begun, costs, real = threading.Event(), [], getattr(group_planning.kernels, kernel)
    monkeypatch.setattr(group_planning.kernels, kernel, lambda *arguments: (real(*arguments), has_begun.set())[0])

    def meddle():
        has_begun.wait()
        finder.grid[2, 0] = "."
        costs.append(finder.find_path((0, 0), (3, 0)).cost)
        _thread.interrupt_main()

    threading.Thread(target=meddle, daemon=True).start()
    with pytest.raises(KeyboardInterrupt):
        finder.plan_group(starts, goals, improve=10**18, limit=10**18)
    assert costs == [3]
    checked_plan(finder, [(0, 0)], [(9, 9)])


@pytest.mark.parametrize(
    ("starts", "goals", "options", "error", "message"),
    [
        ([(0, 0), (1, 0)], [(2, 0)], {}, OptionError, "have 2 and 1 cells"),
        ([(0, 0), [0, 0]], [(1, 0), (2, 0)], {}, OptionError, r"\(0, 0\) is in starts 2 times"),
        ([(0, 0), (1, 0)], [(2, 0), (2, 0)], {}, OptionError, r"\(2, 0\) is in goals 2 times"),
        ([(0, 0)], [(9, 0)], {}, CellError, "in goals, .* off the grid"),
        ((0, 0), (2, 0), {}, CellError, "write one cell as"),
        (None, [], {}, OptionError, "starts is a collection"),
        ([], [], {"improve": -1}, OptionError, "improve is a whole number of rounds"),
        ([], [], {"improve": True}, OptionError, "improve is a whole number of rounds"),
        ([], [], {"limit": 0}, OptionError, "limit is a whole number of arrangements, 1 or more"),
        ([], [], {"limit": 2.5}, OptionError, "limit is a whole number"),
    ],
)
def test_misuse_is_refused(starts, goals, options, error, message):
    with pytest.raises(error, match=message):
        finder_for("...").plan_group(starts, goals, **options)


def test_big_units_are_refused():
    with pytest.raises(OptionError, match="size is 2"):
        Pathfinder(Grid(4, 4), size=2).plan_group([(0, 0)], [(1, 1)])


def test_too_much_work_is_refused_before_the_map_is_read():
    cells = [(x, 0) for x in range(513)]
    with pytest.raises(OptionError, match=r"513 units on 1,048,576 cells .* 536,870,912"):
        Pathfinder(Grid(1024, 1024), can_step=lambda *_: pytest.fail("the map was read")).plan_group(cells, cells)


def test_cells_come_in_any_form_and_go_out_as_an_array():
    finder = finder_for(SIDING, origin=(-2, 7))
    plan = finder.plan_group(np.array([(-2, 7), (2, 7)]), (cell for cell in [[2, 7], (-2.0, 7)]))
    assert np.array_equal(np.asarray(plan), np.add(passing(), (-2, 7)))
    assert np.array_equal(plan, plan.paths)
    np.asarray(plan)[:] = 0
    assert np.asarray(plan).any()


def test_a_plan_is_an_immutable_value():
    plan = passing()
    assert {plan, passing(), pickle.loads(pickle.dumps(plan))} == {plan}
    assert repr(plan) == "<Plan found, units 2, turns 6, cost 11>"
    with pytest.raises(AttributeError):
        plan.cost = 0


def test_a_saved_plan_opens():
    data = (TESTS / "fixtures" / "saved" / "plan-2.pickle").read_bytes()
    plan = pickle.loads(data)
    assert (plan.paths, plan.cost) == ((((0, 0), (1, 0), (1, 0)), ((3, 0), (3, 1), (2, 1))), 3)
    assert b"gridstar." not in pickle.dumps(plan)


@pytest.mark.parametrize(
    "damage",
    [
        {"paths": [[(0, 0)], []]},
        {"paths": [[1]]},
        {"paths": [[(0, 0), (1, 0)], [(2, 0), (1, 0)]]},
        {"paths": [[(0, 0), (1, 0)], [(1, 0), (0, 0)]]},
        {"status": "lost"},
        {"status": "unreachable"},
        {"format": 99},
        {"format": 0},
    ],
)
def test_a_damaged_or_later_plan_is_refused(damage):
    with pytest.raises(MapError):
        Plan.__new__(Plan).__setstate__(passing().__getstate__() | damage)


PLANS = """
import random
from gridstar import Grid, Pathfinder

for seed in range(6):
    rng = random.Random(seed)
    rows = [[rng.random() > 0.15 for _ in range(8)] for _ in range(6)]
    grid = Grid.from_walkable(rows, layout="odd-q" if seed % 3 == 2 else "square", wrap="x" if seed % 2 else None)
    grid.add_link((0, 0), (5, 4), 1)
    finder = Pathfinder(grid, moves=[4, 8, 6][seed % 3])
    cells = sorted(finder.reach(finder.nearest_open((4, 3)), 99))
    starts, goals = (rng.sample(cells, len(cells) // 2) for _ in range(2))
    for rounds in 0, 15:
        plan = finder.plan_group(starts, goals, improve=rounds, limit=300)
        print(plan, plan.paths)
"""


@compiled_only
def test_both_cores_make_the_same_plans():
    compiled, plain = (
        subprocess.check_output([sys.executable, "-c", PLANS], env=os.environ | {"GRIDSTAR_PLAIN": choice}, text=True)
        for choice in ("", "1")
    )
    assert compiled == plain
    assert compiled.count("<Plan found") > 8


@compiled_only
@pytest.mark.parametrize(("name", "lacam_cost", "bound"), [("room-64-64-8", 7146, 5842), ("den312d", 6527, 5313)])
def test_standard_instances_come_near_their_bounds(data, name, lacam_cost, bound):
    rows = read_scenarios(data / "groups" / f"{name}-random-1.scen")[:100]
    finder = Pathfinder(gridstar.load(rows[0].map_file), moves=4)
    starts, goals = [row.start for row in rows], [row.goal for row in rows]
    assert checked_plan(finder, starts, goals).cost <= 1.1 * lacam_cost
    assert bound <= checked_plan(finder, starts, goals, improve=2000).cost <= 1.1 * bound


@compiled_only
def test_full_dead_ends_do_not_lock(data):
    finder = Pathfinder(gridstar.load(data / "groups" / "maze-32-32-2.map"), moves=4)
    cells = sorted(finder.reach((1, 1), WALL))
    groups = [(rng.sample(cells, 450), rng.sample(cells, 450)) for rng in map(random.Random, range(6))]
    assert sum(finder.plan_group(*group, limit=3000).found for group in groups) >= 4
