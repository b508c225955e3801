"""Links that take time, oblong agents, and agents with gravity."""

import copy
from itertools import pairwise

import pytest
from agents.stage import cells, news, run, stage
from pytest import approx

from gridstar import WALL, Gravity, Pathfinder

PHYSICS = Gravity(pull=40, run=6, jump=14, ladders=["H"])
LEVEL = """
    ............
    ............
    .........H..
    .........H##
    .........H##
    ...##....H##
    ######..####
    ######..####
"""


def platforms(text=LEVEL, **options):
    return stage(text, {"H": 1}, gravity=PHYSICS, **options)


@pytest.mark.parametrize(("slowed", "seconds"), [(False, 1), (True, 12)])
def test_a_link_takes_as_long_as_ground_of_its_cost(slowed, seconds):
    grid, finder, crowd = stage(".#.", links={"stairs": 2})
    grid.add_link((0, 0), (2, 0), 6, kind="stairs")
    agent = crowd.add((0, 0), finder, slowed_by_cost=slowed)
    agent.go_to((2, 0))
    assert crowd.update(seconds - 0.1) == []
    assert crowd.action(agent) == ("stairs", (0, 0), (2, 0), None)
    assert (news(crowd.update(0.1)), crowd.action(agent)) == (["arrived"], None)


def test_oblong_agents_hold_and_touch_by_their_own_sides():
    grid, finder, crowd = stage(["." * 8] * 3)
    tall, wide = (
        crowd.add(cell, Pathfinder(grid, size=size), speed=4) for cell, size in (((0, 0), (1, 3)), ((6, 2), (2, 1)))
    )
    assert (tall.position, wide.position) == ((0.5, 1.5), (7, 2.5))
    tall.chase(wide)
    assert (news(crowd.update(3)), tall.cell, tall.touching()) == (["caught"], (5, 0), [wide])
    assert crowd.add((6, 1), finder).touching() == [tall, wide]


@pytest.mark.parametrize("speed", [6, 12])
def test_an_agent_does_the_actions_of_its_path_in_time_with_its_speed(speed):
    _, finder, crowd = platforms()
    agent, path = crowd.add((0, 5), finder, speed=speed), finder.find_path((0, 5), (11, 2))
    agent.go_to((11, 2))
    assert "jump" in {action.kind for action in path.actions}
    for action in path.actions:
        seconds = (action.flight.seconds if action.flight else 1 / 6) * 6 / speed
        crowd.update(seconds / 2)
        assert crowd.action(agent) == action
        assert not action.flight or agent.position == approx(action.flight.at(action.flight.seconds / 2))
        crowd.update(seconds / 2)
    assert agent.position == approx((11.5, 2.5))


def test_an_agent_falls_from_the_air_and_when_its_ground_goes_and_stays_there():
    grid, finder, crowd = platforms()
    agent = crowd.add((3, 0), finder, speed=6)
    crowd.update(0.2)
    assert (crowd.action(agent).kind, agent.position) == ("fall", approx((3.5, 0.5 + 20 * 0.2**2)))
    assert cells(crowd.update(1), "entered") == [(3, 4)]
    grid[3, 5] = grid[3, 6] = "."
    assert cells(crowd.update(5), "entered") == [(3, 6)]


def test_one_that_falls_stops_above_another_until_that_has_gone():
    _, finder, crowd = platforms()
    below, above = crowd.add((1, 5), finder, speed=6), crowd.add((1, 0), finder, speed=6)
    crowd.update(2)
    assert above.cell == (1, 4)
    below.go_to((0, 5))
    crowd.update(2)
    assert above.cell == (1, 5)


def test_one_that_hangs_above_another_is_gone_round_whatever_its_rank():
    grid, finder, crowd = platforms()
    crowd.add((1, 5), finder)
    crowd.add((1, 0), finder, speed=6).go_to((5, 5))
    crowd.update(2)
    crowd.add((0, 4), Pathfinder(grid, moves=4), speed=6).go_to((2, 4))
    assert cells(crowd.update(3), "arrived") == [(2, 4)]


@pytest.mark.parametrize("count", [1, 5])
def test_chasers_make_for_the_ground_under_a_player_in_the_air(count):
    _, finder, crowd = platforms()
    chasers = [crowd.add((0, 5), finder, speed=6, solid=False) for _ in range(count)]
    for chaser in chasers:
        chaser.chase((8, 1))
    crowd.update(5)
    assert {chaser.cell for chaser in chasers} == {(8, 5)}


@pytest.mark.parametrize("fps", [0.5, 60])
def test_a_chaser_catches_in_mid_air(fps):
    _, finder, crowd = platforms()
    player, chaser = crowd.add((1, 2), finder, speed=0, solid=False), crowd.add((0, 0), finder, speed=6)
    chaser.chase(player)
    assert news(run(crowd, 2, fps), chaser) == ["caught"]


def test_a_wall_that_is_built_into_an_arc_ends_the_flight():
    grid, finder, crowd = platforms()
    agent = crowd.add((5, 5), finder, speed=6)
    agent.go_to((8, 5))
    crowd.update(0.01)
    assert crowd.action(agent).flight
    grid.fill(7, 0, 1, 8, WALL)
    for _ in range(60):
        crowd.update(1 / 60)
        assert agent.position[0] <= 6.5


def test_solid_agents_pass_each_other_in_the_air_and_may_be_saved_there():
    _, finder, crowd = platforms()
    for start, goal in ((0, 5), (11, 2)), ((11, 2), (0, 5)), ((1, 5), (10, 2)), ((10, 2), (1, 5)):
        crowd.add(start, finder, speed=6, yields=True).go_to(goal)
    twin, events = crowd, []
    for _ in range(25):
        twin = copy.deepcopy(twin)
        twin.update(0.4)
        events += crowd.update(0.4)
        assert [agent.position for agent in twin] == [agent.position for agent in crowd]
    assert news(events).count("arrived") == 4
    for agent in crowd:
        assert all(b in finder.neighbors(a) for a, b in pairwise(cells(events, "entered", agent)))
