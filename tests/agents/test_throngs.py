"""Many agents who want the same place, and searches that take many frames."""

import copy
import gc
import random
from contextlib import suppress

import pytest
from agents.stage import cells, is_still, news, stage
from hypothesis import example, given, settings
from hypothesis import strategies as st

from gridstar import WALL, CellError, Crowd, Grid, Pathfinder
from gridstar.agents.traffic import untangling
from gridstar.queries import tables
from gridstar.realtime import allowance
from gridstar.realtime.shared_fields import CostField


def check_throng(seed):
    dice = random.Random(seed)
    grid = Grid.from_walls([[dice.random() < 0.2 for _ in range(12)] for _ in range(7)])
    finder, crowd = Pathfinder(grid, moves=dice.choice([4, 8])), Crowd(grid, swaps=dice.random() < 0.5)
    home, goal, *starts = dice.sample(grid.find(1), dice.randint(8, 26))
    leader, yields = crowd.add(home, finder), dice.random() < 0.5
    orders = [("go_to", goal), *((name, aim) for name in ("chase", "follow", "flee") for aim in (goal, leader))]
    name, aim = dice.choice(orders)
    for cell in starts:
        getattr(crowd.add(cell, finder, speed=dice.uniform(3, 5), yields=yields), name)(aim)
    crowd.update(dice.uniform(0.5, 3))
    crowd.remove(dice.choice(list(crowd)[1:]))
    twin = copy.deepcopy(crowd)
    assert [event[::2] for event in twin.update(90)] == [event[::2] for event in crowd.update(90)]
    assert is_still(crowd), f"those who {name} {aim} do not come to rest"


@settings(max_examples=25)
@given(st.integers(0, 2**32))
def test_a_throng_with_any_one_order_comes_to_rest_and_so_does_its_copy(seed):
    check_throng(seed)


def check_gathering(seed):
    dice = random.Random(seed)
    grid = Grid(30, 14)
    grid.fill(12, 0, 2, 14, WALL)
    grid.fill(12, 6, 2, dice.randint(1, 3), 1)
    finder, crowd = Pathfinder(grid, moves=dice.choice([4, 8, 8])), Crowd(grid, swaps=dice.random() < 0.3)
    starts = dice.sample([(x, y) for x in range(10) for y in range(14)], dice.randint(30, 60))
    group = [crowd.add(cell, finder, speed=dice.uniform(3, 5)) for cell in starts]
    crowd.send(group, (dice.randint(17, 27), dice.randint(2, 11)))
    assert news(crowd.update(120)).count("arrived") == len(group)
    assert is_still(crowd)


@settings(max_examples=10)
@given(st.integers(0, 2**32))
@example(20)
@example(681)
def test_a_group_that_comes_through_a_gate_all_arrive(seed):
    check_gathering(seed)


@settings(max_examples=20)
@given(st.integers(0, 2**32))
@example(183)
@example(10855)
@example(13089)
def test_dozens_with_mixed_sizes_and_orders_come_to_rest(seed):
    dice = random.Random(seed)
    width, height, walls = dice.randint(12, 26), dice.randint(7, 14), dice.choice([0, 0.08, 0.2])
    costs = [1, 1, 1, 1, 3] if seed % 3 == 0 else [1]
    rows = [[WALL if dice.random() < walls else dice.choice(costs) for _ in range(width)] for _ in range(height)]
    grid, moves = Grid.from_costs(rows), dice.choice([4, 8])
    finders = {size: Pathfinder(grid, moves=moves, size=size) for size in (1, 2)}
    crowd, big, floor = Crowd(grid, swaps=dice.random() < 0.5), dice.choice([0, 0, 0.15]), grid.find(1)
    for _ in range(dice.randint(10, 45)):
        finder, cell = finders[2 if dice.random() < big else 1], dice.choice(floor)
        if finder.connected(cell, cell):
            with suppress(CellError):
                crowd.add(cell, finder, speed=dice.uniform(2, 5), yields=dice.random() < 0.4)
    kind, goals = dice.choice(["send", "go_to", "closest", "mixed"]), dice.sample(floor, 3)
    for agent in (agent for agent in crowd if dice.random() >= 0.25):
        match kind if kind != "mixed" else dice.choice(["send", "go_to", "closest", "chase"]):
            case "send":
                crowd.send([agent], dice.choice(goals[:2]))
            case "go_to":
                agent.go_to(dice.choice(floor))
            case "chase":
                agent.chase(goals[2])
            case "closest":
                agent.go_to(dice.choice(goals), closest=True)
    crowd.update(300)
    assert is_still(crowd)


def test_a_queue_in_a_dead_end_gets_to_its_goal_one_by_one():
    _, finder, crowd = stage("....######\n..........\n....######")
    queue = [crowd.add((x, 1), finder, speed=4) for x in range(6)]
    for agent in queue:
        agent.go_to((9, 1))
    for _ in queue:
        (arrival,) = (event for event in crowd.update(10) if event.kind == "arrived")
        crowd.remove(arrival.agent)
    assert len(crowd) == 0


def test_a_diagonal_step_leads_out_between_two_who_will_not_move():
    _, finder, crowd = stage(["....."] * 5, moves=8)
    for cell in (2, 1), (3, 1), (1, 2), (3, 2), (1, 3), (2, 3), (3, 3):
        crowd.add(cell, finder)
    crowd.add((2, 2), finder, speed=4).go_to((4, 4))
    assert cells(crowd.update(5), "arrived") == [(4, 4)]


def test_a_big_unit_is_overtaken_at_the_edge_of_the_map():
    grid, finder, crowd = stage(["." * 14] * 4)
    crowd.add((2, 2), Pathfinder(grid, moves=4, size=2), speed=1.3).go_to((12, 2))
    crowd.add((0, 3), finder, speed=2).go_to((11, 3))
    assert sorted(cells(crowd.update(20), "arrived")) == [(11, 3), (12, 2)]


def test_old_fields_do_not_pile_up_behind_chasers_who_are_held_up():
    _, finder, crowd = stage(["." * 70] * 3)
    target = crowd.add((0, 0), finder, speed=4)
    target.patrol([(69, 0), (0, 0)])
    for x in range(4):
        crowd.add((x, 1), finder, speed=3, solid=False).chase(target)
    for x in range(60):
        for y in 1, 2:
            crowd.add((x, y), finder, speed=0.001, solid=False).chase(target)
        crowd.update(0.25)
    gc.collect()
    assert sum(isinstance(each, CostField) and each.finder is finder for each in gc.get_objects()) < 15


def dead_end(monkeypatch):
    """A walker wants the last cell, which takes a search of many frames."""
    monkeypatch.setattr(allowance, "WORK_PER_PERIOD", 1000)
    monkeypatch.setattr(untangling, "LEAST_SLICE", 0)
    grid, finder, _ = stage("....####\n........\n....####")
    crowd = Crowd(grid, swaps=False)
    for x in range(4, 8):
        crowd.add((x, 1), finder, speed=9, yields=True)
    walker = crowd.add((3, 1), finder, speed=9)
    walker.go_to((7, 1))
    return crowd, walker


@pytest.mark.parametrize("frames", [40, 70])
def test_a_copy_made_in_the_middle_of_a_search_goes_on_exactly(monkeypatch, frames):
    crowd, _ = dead_end(monkeypatch)
    crowd.update(frames / 600)
    assert crowd._world.untangling
    twin = copy.deepcopy(crowd)
    for _ in range(20):
        assert [event[::2] for event in twin.update(0.5)] == [event[::2] for event in crowd.update(0.5)]
    assert list(twin)[-1].cell == (7, 1)


def test_a_search_past_its_limit_of_work_gives_up_and_so_does_its_copy(monkeypatch):
    monkeypatch.setattr(untangling, "MOST_WORK", 6000)
    crowd, walker = dead_end(monkeypatch)
    crowd.update(0.05)
    assert crowd._world.untangling
    for each in copy.deepcopy(crowd), crowd:
        assert news(each.update(10)) == ["blocked"]
        assert each.update(10) == []
    assert walker.cell != (7, 1)


@pytest.mark.parametrize("way", ["added", "assigned", "loaded"])
def test_no_frame_has_to_build_the_tables_of_a_new_pathfinder(monkeypatch, way):
    grid, finder, crowd = stage("..#.\n....")
    agent = crowd.add((0, 0), finder, speed=4)
    if way == "assigned":
        agent.finder = Pathfinder(grid, moves=8)
    elif way == "loaded":
        crowd, agent = copy.deepcopy((crowd, agent))
    monkeypatch.setattr(tables, "Builder", None)
    agent.go_to((3, 0))
    assert news(crowd.update(2)) == ["arrived"]
