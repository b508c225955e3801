"""Pushing, yielding and overtaking."""

import math
import random

import pytest
from agents.stage import cells, news, run, stage

from gridstar import WALL, Crowd, Grid, Pathfinder

NICHE = """
    #####.###
    .........
"""


def without_swaps(text, legend=None, **options):
    grid, finder, _ = stage(text, legend, **options)
    return grid, finder, Crowd(grid, swaps=False)


def trip(crowd, finder, start, goal, speed=4, **options):
    agent = crowd.add(start, finder, speed=speed, **options)
    agent.go_to(goal)
    return agent


def test_without_swaps_the_later_order_makes_way():
    _, finder, crowd = without_swaps(NICHE)
    later, first = crowd.add((5, 1), finder, speed=4), trip(crowd, finder, (3, 1), (8, 1))
    crowd.update(0.1)
    later.go_to((0, 1))
    events = run(crowd, 4)
    assert cells(events, "entered", first) == [(x, 1) for x in range(4, 9)]
    assert (5, 0) in cells(events, "entered", later)
    assert len(cells(events, "arrived")) == 2


@pytest.mark.parametrize("order", [1, -1])
def test_two_in_a_dead_end_change_places_at_the_fork(order):
    _, finder, crowd = without_swaps("#.######\n........")
    trips = [((4, 1), (7, 1)), ((5, 1), (6, 1))][::order]
    agents = [trip(crowd, finder, *each, yields=True) for each in trips]
    run(crowd, 5)
    assert [agent.cell for agent in agents] == [goal for _, goal in trips]


def test_two_that_cannot_get_past_come_to_rest_and_go_on_when_there_is_room():
    grid, finder, crowd = without_swaps("#####\n.....")
    trip(crowd, finder, (0, 1), (4, 1))
    trip(crowd, finder, (4, 1), (0, 1))
    assert "arrived" not in news(crowd.update(100))
    assert crowd.update(86_400) == []
    grid[2, 0] = "."
    assert news(crowd.update(30)).count("arrived") == 2


@pytest.mark.parametrize("swaps", [True, False])
def test_one_that_yields_comes_back_and_does_not_arrive_again(swaps):
    grid, finder, _ = stage(NICHE)
    crowd = Crowd(grid, swaps=swaps)
    idler, walker = trip(crowd, finder, (6, 1), (5, 1), yields=True), trip(crowd, finder, (0, 1), (8, 1))
    events = []
    for _ in range(100):
        idler.go_to((5, 1))
        events += crowd.update(0.05)
    assert (walker.cell, idler.cell, news(events, idler), news(events, walker)) == ((8, 1), (5, 1), *[["arrived"]] * 2)


def test_the_player_pushes_only_idle_agents_that_yield():
    _, finder, crowd = stage(NICHE)
    player, idler = crowd.add((3, 1), finder, speed=4), crowd.add((5, 1), finder, speed=4, yields=True)
    crowd.add((8, 1), finder)
    player.steer(1, 0)
    run(crowd, 3)
    assert (player.cell, idler.cell) == ((7, 1), (5, 1))


def freeze(agent):
    agent.go_to((0, 1))
    agent.speed = 0


@pytest.mark.parametrize("order", [lambda agent: agent.steer(0, 1), freeze])
def test_a_steered_or_frozen_agent_is_not_pushed_even_if_it_yields(order):
    _, finder, crowd = stage(NICHE)
    walker, other = trip(crowd, finder, (0, 1), (8, 1)), crowd.add((5, 1), finder, yields=True)
    order(other)
    run(crowd, 5)
    assert (walker.cell, other.cell, crowd.inspect(walker).waiting_for) == ((4, 1), (5, 1), other)


def test_a_chaser_does_not_push_its_target():
    _, finder, crowd = stage(NICHE)
    target = crowd.add((5, 1), finder, yields=True)
    crowd.add((0, 1), finder, speed=4).chase(target)
    assert cells(run(crowd, 5), "entered", target) == []


def test_a_digger_is_not_pushed_into_dirt():
    grid, finder, crowd = without_swaps("#::#.#\n......", {":": WALL})
    dug = []
    mole = Pathfinder(grid, moves=4, legend={":": 1})
    crowd.add((1, 1), mole, speed=4, yields=True, on_enter=lambda _, cell: dug.append(grid[cell]))
    trip(crowd, finder, (0, 1), (5, 1))
    assert cells(run(crowd, 5), "arrived") == [(5, 1)]
    assert set(dug) == {"."}


def test_nobody_is_pushed_off_a_ledge():
    grid, finder, crowd = without_swaps("#.##.#\n......")
    grid.block_step((1, 0), (1, 1), both_ways=False)
    idler = crowd.add((1, 1), finder, speed=4, yields=True)
    trip(crowd, finder, (0, 1), (5, 1))
    assert (cells(run(crowd, 5), "arrived"), idler.cell) == ([(5, 1)], (1, 1))


@pytest.mark.parametrize("size", [1, 2])
@pytest.mark.parametrize("moves", [4, 8])
@pytest.mark.parametrize("speed", [2, 8])
def test_a_fast_agent_overtakes_where_there_is_room(speed, moves, size):
    _, finder, crowd = stage(["." * 60] * 7, moves=moves, size=size)
    slow, fast = trip(crowd, finder, (3, 3), (58, 3), speed=1), trip(crowd, finder, (0, 3), (55, 3), speed=speed)
    assert cells(crowd.update(1.25 * 55 / speed), "arrived") == [fast.cell]
    assert slow.cell[1] == 3


@pytest.mark.parametrize(("second_bridge", "is_used"), [(29, False), (5, True)])
def test_a_queue_is_left_only_for_a_quicker_way(second_bridge, is_used):
    _, finder, crowd = stage(["." * 21 if y in (3, second_bridge) else "." * 8 + "#" * 5 + "." * 8 for y in range(30)])
    trip(crowd, finder, (8, 3), (19, 3), speed=0.4)
    for x in range(3, 8):
        trip(crowd, finder, (x, 3), (20, x), speed=2)
    assert ((10, second_bridge) in cells(crowd.update(20), "entered")) == is_used


@pytest.mark.parametrize("order", ["go_to", "chase"])
def test_a_throng_with_one_goal_comes_to_rest(order):
    grid, finder, crowd = stage(["." * 16] * 9, moves=8)
    for number, cell in enumerate(grid.find(".")[::4]):
        getattr(crowd.add(cell, finder, speed=3 + number % 3), order)((13, 4))
    crowd.update(15)
    assert cells(crowd.update(30), "entered") == []


@pytest.mark.parametrize("seed", range(2))
def test_with_half_of_all_cells_taken_everyone_gets_home(seed):
    dice = random.Random(seed)
    grid = Grid.from_walls([[dice.random() < 0.1 for _ in range(12)] for _ in range(12)])
    finder, crowd = Pathfinder(grid, moves=4), Crowd(grid, swaps=False)
    floor = list(finder.reach(finder.nearest_open((6, 6)), math.inf))
    starts, goals = (dice.sample(floor, len(floor) // 2) for _ in range(2))
    for start, goal in zip(starts, goals, strict=True):
        trip(crowd, finder, start, goal, speed=dice.uniform(3, 5), yields=True)
    assert news(crowd.update(200)).count("arrived") == len(goals)
    assert [agent.cell for agent in crowd] == goals


@pytest.mark.parametrize("width", [2, 3, 5])
def test_squads_of_big_units_cross_in_a_gate(width):
    _, finder, crowd = stage(
        ["." * 24 if 4 <= y < 4 + width else "." * 11 + "##" + "." * 11 for y in range(12)], size=2
    )
    for x, y in [(x, y) for x in (4, 7) for y in (1, 4, 7)]:
        trip(crowd, finder, (x, y), (22 - x, y))
        trip(crowd, finder, (22 - x, y), (x, y), speed=3)
    for _ in range(300):
        for event in crowd.update(0.25):
            if event.kind == "arrived":
                crowd.remove(event.agent)
    assert not list(crowd)


def test_inspect_tells_the_order_its_target_and_who_is_in_the_way():
    _, finder, crowd = stage(".....")
    agent, other = crowd.add((0, 0), finder), crowd.add((1, 0), finder)
    assert crowd.inspect(agent) == (None, None, None)
    for order, target, expected in [("go_to", (4, 0), (4, 0)), ("patrol", [(3, 0)], (3, 0)), ("chase", other, other)]:
        getattr(agent, order)(target)
        crowd.update(0.1)
        assert crowd.inspect(agent)._asdict() == {"order": order, "target": expected, "waiting_for": other}
    crowd.remove(agent)
    assert crowd.inspect(agent) == (None, None, None)
