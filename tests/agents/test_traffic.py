import copy
import random
from contextlib import suppress

import pytest
from agents.stage import FRAME_RATES, cells, news, run, stage
from pytest import approx

from gridstar import CellError, Pathfinder
from gridstar.agents.traffic.puzzle import Puzzle

LOOP = """
    .........
    .#######.
    .........
"""


def send(crowd, finder, *trips, speed=4, **options):
    agents = [crowd.add(start, finder, speed=speed, **options) for start, _ in trips]
    for agent, (_, goal) in zip(agents, trips, strict=True):
        agent.go_to(goal)
    return agents


def test_a_convoy_moves_as_one_whoever_was_added_first():
    _, finder, crowd = stage("." * 9)
    agents = send(crowd, finder, *(((x, 0), (x + 6, 0)) for x in range(3)), speed=2)
    assert news(crowd.update(1.25)) == []
    assert [agent.position[0] for agent in agents] == approx([3, 4, 5])


def test_a_fast_agent_queues_behind_a_slow_one():
    _, finder, crowd = stage("." * 9)
    (fast,), (slow,) = send(crowd, finder, ((0, 0), (7, 0)), speed=9), send(crowd, finder, ((2, 0), (8, 0)), speed=2)
    for _ in range(200):
        crowd.update(1 / 60)
        assert fast.cell < slow.cell
    assert (fast.cell, slow.cell) == ((7, 0), (8, 0))


def test_two_that_meet_slide_past_each_other():
    _, finder, crowd = stage("....")
    a, b = send(crowd, finder, ((0, 0), (3, 0)), ((3, 0), (0, 0)), speed=1)
    crowd.update(1.5)
    assert a.position == b.position == (2, 0.5)
    assert news(crowd.update(1.5)) == ["arrived", "arrived"]


@pytest.mark.parametrize("fps", FRAME_RATES)
def test_groups_that_meet_head_on_in_a_corridor_all_arrive(fps):
    _, finder, crowd = stage("." * 21)
    trips = [((x, 0), (x + 16, 0)) for x in range(5)] + [((x + 16, 0), (x, 0)) for x in range(5)]
    agents = send(crowd, finder, *trips)
    for number, agent in enumerate(agents):
        agent.speed = 2 + number * 0.37
    assert len(cells(run(crowd, 15, fps), "arrived")) == 10


def test_there_is_no_swap_when_one_of_the_steps_is_illegal():
    grid, finder, crowd = stage("..")
    grid.block_step((1, 0), (0, 0), both_ways=False)
    send(crowd, finder, ((0, 0), (1, 0)), ((1, 0), (0, 0)))
    assert sorted(news(crowd.update(5))) == ["blocked", "no_route"]


@pytest.mark.parametrize("order", [lambda a, b: a.steer(1, 0), lambda a, b: a.chase(b)])
def test_nobody_swaps_with_a_steered_agent_or_with_its_target(order):
    _, finder, crowd = stage("....")
    a = crowd.add((1, 0), finder, speed=4)
    (b,) = send(crowd, finder, ((2, 0), (0, 0)))
    order(a, b)
    assert cells(run(crowd, 4), "entered") == []


def test_big_units_do_not_swap():
    _, finder, crowd = stage("......\n......", size=2)
    a, b = send(crowd, finder, ((0, 0), (4, 0)), ((4, 0), (0, 0)))
    assert set(news(run(crowd, 5))) == {"blocked"}
    assert b.cell[0] - a.cell[0] == 2


@pytest.mark.parametrize("moves", [4, 8])
def test_big_units_get_past_each_other_where_there_is_room(moves):
    _, finder, crowd = stage(["." * 12] * 6, size=2, moves=moves)
    send(crowd, finder, ((0, 2), (10, 2)), ((10, 2), (0, 2)))
    assert len(cells(run(crowd, 10), "arrived")) == 2


@pytest.mark.parametrize("moves", [4, 8])
def test_big_units_that_stand_on_each_others_goals_make_way(moves):
    _, finder, crowd = stage(["." * 8] * 6, size=2, moves=moves)
    send(crowd, finder, ((2, 2), (4, 2)), ((4, 2), (2, 2)))
    assert len(cells(run(crowd, 10), "arrived")) == 2


TUNNEL = ["." * 9 + "#" * 10 + "." * 9] * 4 + ["." * 28] * 2 + ["." * 9 + "#" * 10 + "." * 9] * 4


@pytest.mark.parametrize("fps", [*FRAME_RATES, 1 / 40])
@pytest.mark.parametrize("sizes", [(2, 2), (2, 1), (1, 2)])
def test_a_big_unit_met_in_a_tunnel_gets_through_when_the_later_agent_backs_out(sizes, fps):
    grid, _, crowd = stage(TUNNEL)
    (first,) = send(crowd, Pathfinder(grid, size=sizes[0]), ((0, 4), (26, 4)), speed=3)
    (second,) = send(crowd, Pathfinder(grid, size=sizes[1]), ((26, 4), (0, 4)), speed=6)
    events = run(crowd, 40, fps)
    assert (first.cell, second.cell) == ((26, 4), (0, 4))
    assert [x for x, _ in cells(events, "entered", first)] == list(range(1, 27))


@pytest.mark.parametrize("moves", [4, 8])
def test_convoys_of_big_units_all_get_through_a_tunnel_and_may_be_saved_on_the_way(moves):
    _, finder, crowd = stage(TUNNEL, size=2, moves=moves)
    trips = [((0, y), (26, y)) for y in (0, 4, 8)]
    send(crowd, finder, *trips, *(trip[::-1] for trip in trips))
    twin = crowd
    for _ in range(40):
        twin = copy.deepcopy(twin)
        assert news(twin.update(2)) == news(crowd.update(2))
        assert [agent.position for agent in twin] == [agent.position for agent in crowd]
    assert [agent.cell for agent in crowd] == [(x, y) for x in (26, 0) for y in (0, 4, 8)]


@pytest.mark.parametrize("leave", [lambda crowd, guest: crowd.remove(guest), lambda _, guest: guest.go_to((0, 8))])
@pytest.mark.parametrize("seconds", [6, 9])  # in the tunnel, and beyond it
def test_an_agent_stops_making_way_for_one_that_no_longer_comes(leave, seconds):
    _, finder, crowd = stage(TUNNEL, size=2)
    (guest,) = send(crowd, finder, ((9, 4), (26, 4)), speed=1)
    (host,) = send(crowd, finder, ((11, 4), (0, 4)), speed=2)
    crowd.update(seconds)
    assert host.cell[0] > 16
    leave(crowd, guest)
    assert (0, 4) in cells(copy.deepcopy(crowd).update(30), "arrived")


def test_a_big_chaser_does_not_make_way_for_its_target():
    _, finder, crowd = stage(TUNNEL, size=2)
    (prey,) = send(crowd, finder, ((12, 4), (26, 4)))
    crowd.add((14, 4), finder, speed=4).chase(prey)
    assert cells(run(crowd, 10), "entered") == []


@pytest.mark.parametrize("seed", [74, 188, 626])
def test_big_units_in_a_hopeless_jam_stop_searching(seed, monkeypatch):
    dice = random.Random(seed)
    grid, small, crowd = stage(["".join(".#"[dice.random() < 0.1] for _ in range(12)) for _ in range(5)])
    big = Pathfinder(grid, moves=4, size=2)
    for _ in range(12):
        with suppress(CellError):
            agent = crowd.add((dice.randrange(11), dice.randrange(4)), dice.choice([small, big, big]), speed=3)
            agent.go_to((dice.randrange(11), dice.randrange(4)))
    assert "blocked" in news(crowd.update(200))
    monkeypatch.setattr(Puzzle, "solve", lambda *_: pytest.fail("it still looks for room"))
    assert crowd.update(20) == []


def test_an_agent_goes_round_one_who_will_not_move():
    _, finder, crowd = stage(LOOP)
    idler = crowd.add((3, 0), finder)
    (agent,) = send(crowd, finder, ((2, 0), (5, 0)))
    assert news(run(crowd, 0.1)) == ["blocked"]
    assert (4, 2) in agent.path
    assert news(run(crowd, 6)) == ["arrived"]
    assert idler.position == (3.5, 0.5)


def test_a_whole_queue_goes_round():
    _, finder, crowd = stage(LOOP)
    crowd.add((4, 0), finder)
    send(crowd, finder, ((3, 0), (5, 0)), ((2, 0), (6, 0)), ((1, 0), (7, 0)))
    run(crowd, 2.5)
    assert all(agent.cell[0] != 3 or agent.cell[1] == 2 for agent in crowd)


def test_the_head_of_a_queue_gets_out_past_one_that_stays():
    _, finder, crowd = stage(LOOP)
    crowd.add((4, 0), finder)
    send(crowd, finder, ((3, 0), (5, 0)), ((2, 0), (3, 0)))
    assert sorted(cells(run(crowd, 8), "arrived")) == [(3, 0), (5, 0)]


def test_edits_elsewhere_do_not_turn_a_detour_back_into_the_jam():
    grid, finder, crowd = stage(LOOP + "    #########\n    .........")
    crowd.add((3, 0), finder)
    (agent,) = send(crowd, finder, ((2, 0), (5, 0)))
    for frame in range(70):
        grid[0, 4] = "#."[frame % 2]
        crowd.update(0.1)
    assert agent.cell == (5, 0)


def test_with_no_way_round_it_waits_and_says_so_once():
    _, finder, crowd = stage(LOOP)
    near, _ = crowd.add((3, 0), finder), crowd.add((4, 2), finder)
    (agent,) = send(crowd, finder, ((2, 0), (5, 0)))
    assert [event.kind for event in run(crowd, 5) + crowd.update(86_400)] == ["blocked"]
    crowd.remove(near)
    assert cells(crowd.update(1), "arrived", agent) == [(5, 0)]


def test_a_way_round_that_opens_later_is_taken():
    _, finder, crowd = stage(LOOP)
    _, far = crowd.add((3, 0), finder), crowd.add((4, 2), finder)
    send(crowd, finder, ((2, 0), (5, 0)))
    run(crowd, 5)
    crowd.remove(far)
    assert news(run(crowd, 7)) == ["arrived"]


def test_an_agent_waits_beside_a_goal_that_is_held():
    _, finder, crowd = stage(["." * 5] * 3)
    crowd.add((4, 1), finder)
    (agent,) = send(crowd, finder, ((0, 1), (4, 1)))
    assert news(run(crowd, 5)) == ["blocked"]
    assert agent.cell == (3, 1)


def test_within_finds_another_free_cell():
    _, finder, crowd = stage(["." * 5] * 3)
    crowd.add((2, 1), finder)
    crowd.add((0, 1), finder, speed=4).go_to((3, 1), within=1)
    assert news(run(crowd, 4)) == ["blocked", "arrived"]


def test_ghosts_pass_through_and_are_passed_through():
    _, finder, crowd = stage(".....")
    crowd.add((1, 0), finder, solid=False)
    crowd.add((3, 0), finder)
    send(crowd, finder, ((0, 0), (2, 0)))
    send(crowd, finder, ((0, 0), (4, 0)), solid=False)
    assert news(crowd.update(1)) == ["arrived", "arrived"]


def test_a_small_agent_goes_round_a_big_one():
    grid, finder, crowd = stage(["." * 6] * 3)
    crowd.add((2, 0), Pathfinder(grid, size=2))
    send(crowd, finder, ((0, 0), (5, 0)))
    events = run(crowd, 5)
    assert news(events) == ["blocked", "arrived"]
    assert {(2, 2), (3, 2)} <= set(cells(events, "entered"))
