import copy
import math

import pytest
from agents.stage import FRAME_RATES, cells, news, run, stage

from gridstar import WALL, Pathfinder

PACKS = pytest.mark.parametrize("count", [1, 6])  # alone it searches, and in a pack it follows a shared field


def pack(crowd, finder, count, cell, target, speed=4):
    chasers = [crowd.add(cell, finder, speed=speed, solid=False) for _ in range(count)]
    for chaser in chasers:
        chaser.chase(target)
    return chasers


def test_a_chaser_stops_beside_its_target_and_catches_once_for_each_meeting():
    _, finder, crowd = stage("." * 9)
    target, chaser = crowd.add((3, 0), finder), crowd.add((0, 0), finder, speed=4)
    chaser.chase(target)
    assert news(run(crowd, 3)) == ["caught"]
    assert (chaser.cell, chaser.touching(), target.touching()) == ((2, 0), [target], [chaser])
    target.place((8, 0))
    assert news(run(crowd, 3)) == ["caught"]


def test_keeping_in_touch_round_corners_is_one_catch():
    _, finder, crowd = stage("....\n###.\n....")
    target, chaser = crowd.add((1, 0), finder, speed=2), crowd.add((0, 0), finder, speed=2)
    target.go_to((0, 2))
    chaser.chase(target)
    assert news(run(crowd, 6), chaser) == ["caught"]


@pytest.mark.parametrize("fps", [0.25, 1, *FRAME_RATES])
def test_a_target_that_flashes_past_is_caught_at_any_frame_rate(fps):
    _, finder, crowd = stage("." * 30)
    target = crowd.add((0, 0), finder, speed=500, solid=False)
    target.go_to((29, 0))
    crowd.add((15, 0), finder, speed=0.01).chase(target)
    assert len(cells(run(crowd, 4, fps), "caught")) == 1


@PACKS
def test_chasers_take_a_new_tunnel_at_once(count):
    grid, finder, crowd = stage("......\n#####.\n......")
    chasers = pack(crowd, finder, count, (0, 0), crowd.add((0, 2), finder), speed=1)
    crowd.update(0.5)
    grid[1, 1] = "."
    assert chasers[0].path.cells == ((1, 0), (1, 1), (1, 2), (0, 2))
    assert cells(crowd.update(9), "entered", chasers[0]) == [(1, 0), (1, 1), (1, 2), (0, 2)]


@PACKS
def test_with_no_route_chasers_wait_as_near_as_they_can_get(count):
    grid, finder, crowd = stage("......\n######\n......")
    target = crowd.add((3, 2), finder, speed=4)
    chaser, *_ = pack(crowd, finder, count, (0, 0), target)
    assert (chaser.path[-1], chaser.path.status) == ((3, 0), "unreachable")
    assert (news(run(crowd, 2), chaser), chaser.cell) == (["no_route"], (3, 0))
    target.go_to((5, 2))
    assert (news(run(crowd, 2), chaser), chaser.cell) == ([], (5, 0))
    grid[0, 1] = "."
    assert news(run(crowd, 4), chaser) == ["caught"]


def test_chasers_in_different_rooms_each_get_as_near_as_their_room_allows():
    _, finder, crowd = stage("...#.#.....")
    target = crowd.add((4, 0), finder)
    left, right = pack(crowd, finder, 3, (0, 0), target), pack(crowd, finder, 3, (10, 0), target)
    run(crowd, 3)
    assert [chaser.cell for chaser in left + right] == [(2, 0)] * 3 + [(6, 0)] * 3


@PACKS
def test_a_cell_is_a_target_too(count):
    _, finder, crowd = stage("....")
    chaser, *_ = pack(crowd, finder, count, (0, 0), (3, 0))
    assert (news(run(crowd, 2), chaser), chaser.cell) == (["arrived"], (3, 0))
    chaser.place((0, 0))
    assert news(run(crowd, 2), chaser) == ["arrived"]


@pytest.mark.parametrize("sealed", [False, True])
def test_chasers_of_one_target_share_the_work(monkeypatch, sealed):
    grid, finder, crowd = stage(["." * 20] * 20)
    if sealed:
        grid.fill(17, 0, 1, 20, WALL)
    calls = []
    for name in "find_path", "find_nearest", "flow_field":
        real = getattr(Pathfinder, name)
        monkeypatch.setattr(Pathfinder, name, lambda *a, real=real, **k: calls.append(1) or real(*a, **k))
    target = crowd.add((19, 19), finder)
    for number in range(200):
        crowd.add(divmod(number, 20), finder, speed=4, solid=False).chase(target)
    assert len(cells(run(crowd, 2), "entered")) > 1000
    assert 0 < len(calls) < 10


def test_a_pack_surrounds_its_target():
    _, finder, crowd = stage(["." * 9] * 5)
    target = crowd.add((6, 2), finder)
    chasers = [crowd.add((x, 2), finder, speed=4) for x in range(4)]
    for chaser in chasers:
        chaser.chase(target)
    run(crowd, 10)
    assert sorted(chaser.cell for chaser in chasers) == [(5, 2), (6, 1), (6, 3), (7, 2)]


def test_a_chaser_goes_round_a_jam_while_its_target_moves():
    _, finder, crowd = stage(".........\n.#######.\n.........")
    crowd.add((3, 0), finder)
    target, chaser = crowd.add((5, 0), finder, speed=5), crowd.add((2, 0), finder, speed=4)
    target.patrol([(5, 0), (6, 0)])
    chaser.chase(target)
    assert "caught" in news(run(crowd, 7), chaser)


@pytest.mark.parametrize("obstacle", ["corner", "ledge"])
def test_a_chaser_that_is_one_step_away_but_cannot_touch_goes_round(obstacle):
    grid, finder, crowd = stage("....\n.#..\n....", moves=8, cut_corners="one")
    start, spot = {"corner": ((1, 0), (2, 1)), "ledge": ((2, 0), (2, 1))}[obstacle]
    if obstacle == "ledge":
        grid.block_step(spot, start, both_ways=False)
    chaser = crowd.add(start, finder, speed=4)
    chaser.chase(crowd.add(spot, finder))
    assert (chaser.touching(), news(run(crowd, 3)), chaser.cell != start) == ([], ["caught"], True)


@PACKS
def test_a_target_at_the_far_end_of_a_link_is_caught_once_for_each_meeting(count):
    grid, finder, crowd = stage("....#....")
    grid.add_link((3, 0), (5, 0), 1, both_ways=True)
    target, chaser = crowd.add((5, 0), finder, speed=9), crowd.add((0, 0), finder, speed=4)
    chaser.chase(target)
    pack(crowd, finder, count - 1, (0, 0), target, speed=0)
    events = run(crowd, 5)
    assert (news(events, chaser), cells(events, "caught")) == (["caught"], [(3, 0)])
    target.place((8, 0))
    assert cells(run(crowd, 5), "caught") == [(7, 0)]


def test_a_big_chaser_catches_with_its_whole_side():
    grid, finder, crowd = stage("......\n......")
    target, tank = crowd.add((5, 1), finder), crowd.add((0, 0), Pathfinder(grid, size=2), speed=4)
    tank.chase(target)
    assert (news(run(crowd, 3)), tank.cell) == (["caught"], (3, 0))


def test_pursuers_of_a_removed_agent_stop():
    _, finder, crowd = stage("." * 9)
    target = crowd.add((8, 0), finder)
    (chaser,) = pack(crowd, finder, 1, (0, 0), target, speed=1)
    crowd.update(0.5)
    crowd.remove(target)
    assert (news(crowd.update(20)), chaser.cell, len(chaser.path)) == ([], (1, 0), 0)


@pytest.mark.parametrize("by_cell", [False, True])
def test_an_agent_flees_until_it_is_cornered(by_cell):
    _, finder, crowd = stage("." * 7)
    threat, agent = crowd.add((0, 0), finder), crowd.add((2, 0), finder, speed=4)
    agent.flee(threat.cell if by_cell else threat)
    assert agent.path.cells == tuple((x, 0) for x in range(2, 7))
    assert (news(run(crowd, 3)), agent.cell) == ([], (6, 0))


@PACKS
@pytest.mark.parametrize("cost", [0.01, 1, 50])
def test_flight_goes_on_past_what_was_in_view_at_first(count, cost):
    _, finder, crowd = stage("." * 600, {".": cost})
    cowards = [crowd.add((2, 0), finder, speed=100, solid=False) for _ in range(count)]
    for agent in cowards:
        agent.flee((0, 0))
    assert cells(crowd.update(7), "entered", cowards[0]) == [(x, 0) for x in range(3, 600)]


def test_fleeing_a_far_threat_floods_nothing(monkeypatch):
    _, finder, crowd = stage("." * 2000)
    limits, flow_field = [], Pathfinder.flow_field

    def spy(self, goals, **options):
        limits.append(options["max_cost"])
        return flow_field(self, goals, **options)

    monkeypatch.setattr(Pathfinder, "flow_field", spy)
    threat, agent = crowd.add((0, 0), finder), crowd.add((180, 0), finder)
    threat.steer(1, 0)
    agent.flee(threat)
    crowd.update(25)
    twin = copy.deepcopy(crowd)
    assert not limits
    assert cells(twin.update(25), "entered") == cells(crowd.update(25), "entered")
    assert agent.cell == (230, 0)


def test_an_agent_flees_once_the_threat_has_a_route_to_it():
    grid, finder, crowd = stage(".#" + "." * 200)
    agent = crowd.add((2, 0), finder, speed=100)
    agent.flee((0, 0))
    assert (crowd.update(1), agent.path.cells) == ([], ((2, 0),))
    grid[1, 0] = "."
    assert cells(crowd.update(3), "entered")[-1] == (201, 0)


def test_an_agent_keeps_away_from_a_threat_that_moves():
    _, finder, crowd = stage(["." * 15] * 15)
    threat, agent = crowd.add((5, 7), finder, speed=2), crowd.add((7, 7), finder, speed=5)
    agent.flee(threat)
    threat.chase(agent)
    run(crowd, 3)
    assert math.dist(agent.position, threat.position) > 4
