import math

import pytest
from agents.stage import FRAME_RATES, cells, news, run, stage
from pytest import approx

from gridstar import WALL, Pathfinder


@pytest.mark.parametrize("fps", [1, *FRAME_RATES])
def test_the_frame_rate_does_not_change_how_far_an_agent_gets(fps):
    _, finder, crowd = stage("." * 20, placement={"tile_size": 16})
    agent = crowd.add((0, 0), finder, speed=60)
    agent.go_to((19, 0))
    events = run(crowd, 3, fps)
    assert agent.position == approx((8 + 180, 8))
    assert cells(events, "entered") == [(x, 0) for x in range(1, 12)]
    assert (agent.cell, agent.direction) == ((12, 0), (1, 0))


@pytest.mark.parametrize("fps", [1, *FRAME_RATES])
def test_it_arrives_on_the_frame_that_the_time_is_up(fps):
    _, finder, crowd = stage("....")
    agent = crowd.add((0, 0), finder, speed=3)
    agent.go_to((3, 0))
    assert cells(run(crowd, 1, fps), "arrived") == [(3, 0)]
    assert agent.position == (3.5, 0.5)


def test_steps_take_their_length_in_the_world():
    placement = {"tile_size": (3, 4), "offset": (100, 200), "origin": (-1, -1), "y_up": True}
    _, finder, crowd = stage("..\n..", placement=placement, moves=8)
    agent = crowd.add((-1, -1), finder, speed=5)
    agent.go_to((0, 0))
    crowd.update(0.5)
    assert agent.position == approx((100, 200))
    assert news(crowd.update(0.5)) == ["arrived"]


def test_costs_slow_only_those_that_ask():
    _, finder, crowd = stage(".4.")
    slowed, plain = (crowd.add((0, 0), finder, speed=1, solid=False, slowed_by_cost=flag) for flag in (True, False))
    slowed.go_to((2, 0))
    plain.go_to((2, 0))
    crowd.update(2)
    assert (slowed.position[0], plain.position[0]) == approx((1, 2.5))


def test_a_big_unit_is_at_the_middle_of_its_footprint_and_pays_its_dearest_cell():
    _, finder, crowd = stage("...\n..2", size=2)
    tank = crowd.add((0, 0), finder, speed=1, slowed_by_cost=True)
    tank.go_to((1, 0))
    crowd.update(1)
    assert tank.position == approx((1.5, 1))


def test_a_link_takes_one_straight_step_and_passes_nothing_on_the_way():
    grid, finder, crowd = stage(".#...#.")
    grid.add_link((0, 0), (6, 0), 50)
    agent, bystander = crowd.add((0, 0), finder, speed=2), crowd.add((3, 0), finder)
    agent.go_to((6, 0))
    crowd.update(0.25)
    assert (agent.cell, agent.position, agent.direction, bystander.touching()) == ((6, 0), (0.5, 0.5), (6, 0), [])
    assert news(crowd.update(0.25)) == ["arrived"]
    assert agent.position == (6.5, 0.5)


def test_a_new_order_takes_effect_at_the_next_centre():
    _, finder, crowd = stage(".....")
    agent = crowd.add((2, 0), finder, speed=1)
    agent.go_to((4, 0))
    crowd.update(0.25)
    agent.go_to((0, 0))
    assert agent.path.cells == ((3, 0), (2, 0), (1, 0), (0, 0))
    assert cells(crowd.update(9), "entered") == [(3, 0), (2, 0), (1, 0), (0, 0)]


def test_an_order_given_exactly_at_a_centre_takes_effect_there():
    _, finder, crowd = stage(".....")
    agent = crowd.add((0, 0), finder, speed=1)
    agent.go_to((4, 0))
    run(crowd, 1)
    agent.stop()
    assert run(crowd, 2) == []
    assert agent.cell == (1, 0)


@pytest.mark.parametrize(
    "order",
    [
        lambda agent, other: agent.go_to((3, 2)),
        lambda agent, other: agent.go_to((5, 0)),
        lambda agent, other: agent.go_to([5, 0], closest=True),
        lambda agent, other: agent.go_to(other.cell),
        lambda agent, other: agent.chase(other),
        lambda agent, other: agent.chase((3, 2)),
        lambda agent, other: agent.flee(other),
        lambda agent, other: agent.patrol([(0, 2), (3, 2)]),
        lambda agent, other: agent.steer(0, 1),
    ],
)
def test_repeating_an_order_changes_nothing(order):
    def story(repeat):
        _, finder, crowd = stage("....#.\n....##\n......")
        agent, other = crowd.add((0, 0), finder, speed=3.1), crowd.add((3, 0), finder)
        order(agent, other)
        for _ in range(120):
            yield [(event.kind, event.cell) for event in crowd.update(1 / 30)], agent.position
            if repeat:
                order(agent, other)

    assert list(story(True)) == list(story(False))


def test_the_same_order_is_carried_out_again_after_a_teleport():
    _, finder, crowd = stage("....")
    agent = crowd.add((0, 0), finder, speed=9)
    agent.go_to((3, 0))
    crowd.update(1)
    agent.place((0, 0))
    assert crowd.update(1) == []
    agent.go_to((3, 0))
    assert news(crowd.update(1)) == ["arrived"]


def test_place_teleports_and_keeps_the_order():
    _, finder, crowd = stage("......")
    agent = crowd.add((0, 0), finder, speed=1)
    agent.go_to((3, 0))
    crowd.update(0.5)
    agent.place((5, 0))
    assert agent.position == (5.5, 0.5)
    assert cells(crowd.update(9), "entered") == [(4, 0), (3, 0)]


def test_path_is_what_lies_ahead_and_is_empty_when_idle():
    _, finder, crowd = stage("..3.", placement={"tile_size": 10})
    agent = crowd.add((0, 0), finder, speed=10)
    assert not agent.path
    agent.go_to((3, 0))
    crowd.update(0.5)
    assert (agent.path.cells, agent.path.costs) == (((1, 0), (2, 0), (3, 0)), (0, 3, 4))
    assert agent.path.points()[0] == (15, 5)
    crowd.update(9)
    assert not agent.path


def test_speed_counts_at_once_and_zero_freezes():
    _, finder, crowd = stage("....")
    agent = crowd.add((0, 0), finder, speed=1)
    agent.go_to((3, 0))
    crowd.update(0.5)
    agent.speed = 0
    assert crowd.update(100) == []
    assert agent.position == approx((1, 0.5))
    agent.speed = 4
    crowd.update(0.5)
    assert agent.position == approx((3, 0.5))


def test_a_new_finder_opens_new_ways():
    grid, finder, crowd = stage(".~.", {"~": WALL})
    agent = crowd.add((0, 0), finder, speed=5)
    agent.go_to((2, 0))
    assert news(run(crowd, 1)) == ["no_route"]
    agent.finder = Pathfinder(grid, legend={"~": 2})
    assert news(run(crowd, 1)) == ["arrived"]


def test_within_and_closest():
    _, finder, crowd = stage("....#.")
    near, short = (crowd.add((0, 0), finder, speed=5, solid=False) for _ in range(2))
    near.go_to((4, 0), within=2)
    short.go_to((5, 0), closest=True)
    events = run(crowd, 2)
    assert (near.cell, news(events, near)) == ((2, 0), ["arrived"])
    assert (short.cell, news(events, short)) == ((3, 0), ["no_route", "arrived"])


def test_a_long_frame_skips_no_event_of_a_patrol():
    _, finder, crowd = stage("...")
    crowd.add((1, 0), finder, speed=1).patrol([(2, 0), (0, 0)])
    events = crowd.update(7)
    assert cells(events, "arrived") == [(2, 0), (0, 0), (2, 0), (0, 0)]
    assert len(cells(events, "entered")) == 7


@pytest.mark.parametrize("stops", [[(1, 0)], [(1, 0), (1, 0)]])
def test_a_patrol_of_one_place_arrives_once(stops):
    _, finder, crowd = stage("...")
    crowd.add((0, 0), finder, speed=9).patrol(stops)
    assert news(run(crowd, 1)) == ["arrived"]


def test_an_absurd_speed_still_lets_time_pass():
    _, finder, crowd = stage("..")
    agent = crowd.add((0, 0), finder, speed=1e308)
    agent.patrol([(0, 0), (1, 0)])
    assert crowd.update(1e-4)
    assert math.isfinite(agent.position[0])
