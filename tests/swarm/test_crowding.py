"""Movers among each other."""

import math

import pytest
from swarm.arena import TICK, Arena, deepest_overlap

from gridstar import Pathfinder

HALL = """
    ssss#.........
    ssss#.........
    ssss#.........
    ssss......p...
    ssss#.........
    ssss#.........
    ssss#.........
"""


def test_two_pass_in_the_open_without_overlapping():
    arena = Arena("......\na....b\n......")
    movers = arena.add("a"), arena.add("b")
    movers[0].go_to(arena.at("b"))
    movers[1].go_to(arena.at("a"))
    for _ in range(60):
        arena.play(TICK)
        assert deepest_overlap(movers) < 0.1
    assert [mover.position for mover in movers] == [arena.at("b"), arena.at("a")]


def test_files_that_meet_in_a_corridor_squeeze_past():
    arena = Arena("aaa....bbb")
    for mover in arena.add_all("a", radius=5) + arena.add_all("b", radius=3):
        mover.go_to((100 - mover.position[0], 5))
    assert arena.play(8) == ["arrived"] * 6


def test_the_idle_are_pushed_aside_but_not_those_without_speed():
    for speed in 10, 0:
        arena = Arena(".....\na.i.b\n.....")
        idler = arena.add("i", speed)
        arena.add("a").go_to(arena.at("b"))
        assert arena.play(1) == ["arrived"]
        assert (idler.position != arena.at("i")) == bool(speed)


def test_one_arrives_beside_a_fixed_mover_on_its_goal():
    arena = Arena("a...b")
    mover, post = arena.add("a"), arena.add("b", speed=0)
    mover.go_to(post.position)
    assert (arena.play(3), mover.touching()) == (["arrived"], [post])


def test_a_group_gathers_in_a_ring_and_falls_asleep():
    arena = Arena(HALL)
    movers = arena.add_all("s")
    arena.swarm.send(movers, arena.at("p"))
    assert arena.play(12) == ["arrived"] * 28
    assert max(math.dist(mover.position, arena.at("p")) for mover in movers) < 1.8 * 4 * math.sqrt(28)
    assert deepest_overlap(movers) < 0.02
    arena.swarm._world.simulation = None  # no tick is run
    assert arena.play(60) == []


def test_a_horde_surrounds_its_target_and_follows_it():
    arena = Arena(HALL)
    movers, player = arena.add_all("s"), arena.add("p", speed=0)
    for mover in movers:
        mover.chase(player)
    for place in arena.at("p"), (25, 35):
        player.place(place)
        assert set(arena.play(9)) == {"caught"}
        assert player.position == place and len(player.touching()) >= 3
        assert max(math.dist(mover.position, place) for mover in movers) < 50
        assert {mover.velocity for mover in movers} == {(0, 0)}
        assert deepest_overlap([player, *movers]) < 0.05


def test_a_catch_is_reported_again_only_after_they_part():
    arena = Arena("a...b.....")
    chaser, target = arena.add("a"), arena.add("b")
    chaser.chase(target)
    assert arena.swarm.update(2) == [("caught", chaser, (3, 0))]
    target.place((95, 5))
    assert arena.play(2) == ["caught"]
    arena.swarm.remove(target)
    chaser.place((5, 5))
    assert (arena.play(1), chaser.position) == ([], (5, 5))


def test_nobody_is_caught_through_a_fence():
    arena = Arena("a.b")
    arena.grid.block_step((1, 0), (2, 0))
    (chaser := arena.add("a", radius=5)).chase(arena.add("b", 0, radius=5))
    assert (arena.play(2), chaser.position, chaser.touching()) == (["no_route"], (15, 5), [])


def test_it_flees_to_open_ground():
    arena = Arena("..a.p...#\n.########\n.........")
    (mover := arena.add("a")).flee(arena.add("p", speed=0))
    assert (arena.play(3), mover.cell, mover.velocity) == ([], (8, 2), (0, 0))


def test_many_on_one_point_spread_out():
    arena = Arena("\n".join(["......."] * 3 + ["...a..."] + ["......."] * 3))
    movers = [arena.add("a", radius=2) for _ in range(40)]
    arena.play(3)
    assert deepest_overlap(movers) < 0.05


@pytest.mark.parametrize("reach", [0, 7, 1e300])
def test_near_finds_each_that_touches_the_circle(reach):
    arena = Arena(HALL)
    for index in range(60):
        point = (index * 37 % 140, index * 11 % 70)
        arena.swarm.add(point, arena.finder, radius=(0.5, 2, 5)[index % 3], solid=index % 2 == 0)
    for step in range(20):
        centre = (step * 8 - 10, step * 29 % 80)
        touching = [mover for mover in arena.swarm if math.dist(mover.position, centre) <= mover.radius + reach]
        assert arena.swarm.near(centre, reach) == touching
        arena.play(0.3 * TICK)


def test_chasers_do_not_drive_their_target_before_them():
    arena = Arena("aaaa.p....")
    player = arena.add("p")
    for mover in arena.add_all("a"):
        mover.chase(player)
    assert (arena.play(2), player.position) == (["caught"], arena.at("p"))


def test_big_chasers_rest_outside_a_crack_that_they_do_not_fit():
    arena = Arena("a..###\n.....p\n...###", size=2)
    player = arena.swarm.add(arena.at("p"), Pathfinder(arena.grid), 0, radius=4)
    arena.add("a", radius=9).chase(player)
    assert arena.play(3) == []
    arena.swarm._world.simulation = None  # no tick is run
    assert arena.play(1) == []


def test_near_is_right_after_one_long_update():
    arena = Arena("a....b")
    (mover := arena.add("a")).go_to(arena.at("b"))
    assert arena.swarm.near(arena.at("b"), 0) == []
    arena.play(10)
    assert arena.swarm.near(arena.at("b"), 0) == [mover]


def test_a_throng_rounds_the_end_of_a_wall_abreast():
    arena = Arena("\n".join(["ssssss#....p"] + ["ssssss#....."] * 4 + ["............"] * 5))
    movers = arena.add_all("s", radius=2) + arena.add_all("s", radius=2) + arena.add_all("s", radius=2)
    arena.swarm.send(movers, arena.at("p"))
    arena.play(2)
    assert sum(mover.position[0] > 70 for mover in movers) > 60
