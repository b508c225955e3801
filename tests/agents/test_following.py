"""`follow`, and the options of `go_to`."""

import pytest
from agents.stage import cells, news, stage

from gridstar import Crowd


@pytest.mark.parametrize("count", [1, 5])
def test_a_follower_keeps_its_distance_and_reports_nothing(count):
    _, finder, crowd = stage("." * 20)
    leader = crowd.add((8, 0), finder, speed=3)
    dogs = [crowd.add((x, 0), finder, speed=3) for x in range(count)]
    for dog in dogs:
        dog.follow(leader, within=3)
    leader.go_to((18, 0))
    assert news(crowd.update(10), dogs[-1]) == []
    assert (dogs[-1].cell, crowd.inspect(dogs[-1])[:2]) == ((15, 0), ("follow", leader))


@pytest.mark.parametrize(("text", "swaps"), [("########\n........", True), ("#.######\n........", False)])
def test_a_follower_lets_its_leader_turn_back_past_it(text, swaps):
    grid, finder, _ = stage(text)
    crowd = Crowd(grid, swaps=swaps)
    dog, leader = crowd.add((4, 1), finder, speed=3), crowd.add((6, 1), finder, speed=3)
    dog.follow(leader)
    leader.go_to((0, 1))
    assert cells(crowd.update(10), "arrived") == [(0, 1)]
    assert finder.find_path(dog.cell, leader.cell).cost <= 2


@pytest.mark.parametrize(("sight", "end"), [(True, (3, 0)), (False, (2, 0))])
def test_a_follower_counts_steps_by_walking_and_keeps_in_sight(sight, end):
    _, finder, crowd = stage("....\n###.\n....")
    dog = crowd.add((0, 0), finder, speed=5)
    dog.follow(crowd.add((2, 2), finder), within=4, sight=sight)
    crowd.update(3)
    assert dog.cell == end


@pytest.mark.parametrize(("sight", "end"), [(True, (2, 2)), (False, (0, 0))])
def test_within_ends_in_sight_of_the_goal(sight, end):
    _, finder, crowd = stage("....\n###.\n....")
    crowd.add((0, 0), finder, speed=9).go_to((0, 2), within=2, sight=sight)
    assert cells(crowd.update(3), "arrived") == [end]


def test_with_closest_they_arrive_round_a_goal_that_is_held():
    _, finder, crowd = stage(["." * 9] * 5)
    crowd.add((6, 2), finder)
    for y in range(4):
        crowd.add((0, y), finder, speed=4).go_to((6, 2), closest=True)
    assert sorted(cells(crowd.update(10), "arrived")) == [(5, 2), (6, 1), (6, 3), (7, 2)]


@pytest.mark.parametrize("placement", [{"tile_size": 32}, {"tile_size": (32, 16), "layout": "isometric"}])
def test_the_default_speed_is_one_cell_a_second(placement):
    _, finder, crowd = stage("....", placement=placement)
    crowd.add((0, 0), finder).go_to((3, 0))
    assert (news(crowd.update(2.99)), news(crowd.update(0.02))) == ([], ["arrived"])


def test_one_that_flees_does_not_take_the_field_of_those_who_chase():
    _, finder, crowd = stage("." * 12)
    target, coward = crowd.add((0, 0), finder), crowd.add((6, 0), finder, speed=4, solid=False)
    for _ in range(5):
        crowd.add((9, 0), finder, solid=False).chase(target)
    coward.flee(target)
    crowd.update(2)
    assert coward.cell == (11, 0)
