"""One mover, or a few, and the map."""

import math
import pickle
from itertools import pairwise

import pytest
from swarm.arena import SPEED, TICK, Arena

from gridstar import WALL, Grid, Pathfinder, Swarm

DETOUR = """
    a..#..b
    ...#...
    .......
"""


def length_of(points):
    return sum(math.dist(*pair) for pair in pairwise(points))


@pytest.mark.parametrize("count", [1, 5], ids=["alone", "by a field"])
@pytest.mark.parametrize("moves", [4, 8])
def test_it_walks_straight_to_the_very_point(count, moves):
    grid = Grid(22, 9)
    swarm, finder = Swarm(grid), Pathfinder(grid, moves=moves)
    movers = [swarm.add((0.7, 0.6), finder, 10, radius=0.3, solid=False) for _ in range(count)]
    for mover in movers:
        mover.go_to((20.1, 6.3))
    seconds = math.dist((0.7, 0.6), (20.1, 6.3)) / 10
    assert swarm.update(seconds - TICK) == []
    assert swarm.update(2 * TICK) == [("arrived", mover, (20, 6)) for mover in movers]
    swarm.update(TICK)
    assert swarm.positions() == [(20.1, 6.3)] * count


def test_it_rounds_corners_closely():
    arena = Arena(DETOUR)
    (mover := arena.add("a")).go_to(arena.at("b"))
    assert (
        length_of(arena.trail(mover)) < 1.02 * arena.finder.find_any_angle(arena.at("a"), arena.at("b"), body=8).length
    )


def test_it_goes_round_dear_ground_and_through_cheap():
    for cost, wades in (20, False), (1.1, True):
        arena = Arena(DETOUR.replace("#", "~"), {"~": cost})
        (mover := arena.add("a")).go_to(arena.at("b"))
        assert bool(arena.cells_on_the_way(mover) & set(arena.grid.find("~"))) == wades


@pytest.mark.parametrize("toll", [30, WALL])
def test_it_obeys_step_cost(toll):
    arena = Arena(DETOUR.replace("#", "."), step_cost=lambda grid, a, b: toll if b in [(3, 0), (3, 1)] else 0)
    (mover := arena.add("a")).go_to(arena.at("b"))
    assert not arena.cells_on_the_way(mover) & {(3, 0), (3, 1)}


def test_a_disc_does_not_squeeze_between_two_corners():
    arena = Arena("a#\n#b", cut_corners="always")
    arena.add("a").go_to(arena.at("b"))
    assert arena.play(1) == ["no_route"]


@pytest.mark.parametrize(("size", "radius", "door"), [(1, 5, 0), (2, 10, 2), ((1, 2), 4, 2), ((2, 1), 4, 0)])
def test_it_takes_a_door_that_its_footprint_fits(size, radius, door):
    arena = Arena("a.....b\n...#...\n.......\n.......", size=size)
    (mover := arena.add("a", radius=radius)).go_to(arena.at("b"))
    assert {y >= 2 for x, y in arena.cells_on_the_way(mover) if x == 3} == {door == 2}


@pytest.mark.parametrize("count", [1, 4])
def test_it_takes_links(count):
    arena = Arena("a..#...b")
    arena.grid.add_link((2, 0), (5, 0), 1)
    arena.swarm.send([arena.add("a", solid=False) for _ in range(count)], arena.at("b"))
    assert arena.play(1) == ["arrived"] * count


def test_it_waits_for_a_route_and_follows_edits():
    arena = Arena(DETOUR)
    (mover := arena.add("a")).go_to(arena.at("b"))
    arena.play(0.1)
    arena.grid[3, 2] = WALL
    assert arena.play(5) == ["no_route"]
    arena.grid[0, 2] = WALL
    assert (arena.play(5), mover.velocity) == ([], (0, 0))
    arena.grid[3, 0] = "."
    assert arena.play(2) == ["arrived"]


def test_it_goes_as_near_as_it_fits():
    arena = Arena(DETOUR)
    (mover := arena.add("a")).go_to((33, 6))
    assert (arena.play(2), mover.position) == (["arrived"], (26, 6))


def test_a_wall_that_is_built_on_it_moves_it_out():
    arena = Arena("a....")
    mover = arena.swarm.add((27, 5), arena.finder, SPEED, radius=4)
    arena.grid[2, 0] = WALL
    arena.play(0)
    assert mover.position == (34, 5)
    arena.grid.fill(0, 0, 5, 1, WALL)
    mover.go_to((5, 5))
    assert arena.play(1) == ["no_route"]
    arena.grid.fill(0, 0, 5, 1, ".")
    assert arena.play(1) == ["arrived"]


def test_it_crosses_a_ledge_smoothly_and_cannot_come_back():
    arena = Arena("a..b")
    arena.grid.block_step((2, 0), (1, 0), both_ways=False)
    (mover := arena.add("a")).go_to(arena.at("b"))
    assert max(math.dist(*pair) for pair in pairwise(arena.trail(mover))) == pytest.approx(SPEED * TICK)
    mover.push((-1e308, 0))
    arena.play(2)
    assert mover.cell == (2, 0)


def test_steering_slides_along_walls():
    arena = Arena("a.........")
    (mover := arena.add("a")).steer(30, -40)
    arena.play(0.5)
    assert (*mover.position, *mover.velocity) == pytest.approx((29, 4, 48, 0))
    mover.steer(-0.25, 0)
    arena.play(0.5)
    mover.steer(0, 0)
    arena.play(0.5)
    assert mover.position == pytest.approx((19, 4))


def test_a_blow_fades_in_about_half_a_second():
    arena = Arena("a.........")
    (mover := arena.add("a")).push((300, 0))
    arena.play(TICK)
    assert mover.velocity == pytest.approx((300, 0))
    arena.play(0.5)
    assert 0 < mover.velocity[0] < 6


def test_a_patrol_goes_round():
    arena = Arena(DETOUR)
    mover, stops = arena.add("a"), []
    for _ in range(35):
        mover.patrol([arena.at("b"), arena.at("a")])
        stops += [event.cell for event in arena.swarm.update(0.1)]
    assert stops == [(6, 0), (0, 0), (6, 0)]


def test_a_new_goal_in_each_frame_does_not_slow_it():
    arena = Arena(DETOUR)
    mover = arena.add("a")
    for frame in range(66):
        mover.go_to((65, 5 + frame / 100))
        arena.play(TICK)
    assert mover.cell == (6, 0)


def test_a_new_finder_counts_at_once():
    arena = Arena("a.~.b", {"~": WALL})
    (mover := arena.add("a")).go_to(arena.at("b"))
    assert arena.play(1) == ["no_route"]
    mover.finder = Pathfinder(arena.grid, legend={"~": 1})
    assert arena.play(1) == ["arrived"]


def test_it_is_shown_between_two_ticks():
    arena = Arena("a.........")
    (mover := arena.add("a", speed=60)).steer(1, 0)
    arena.play(2.25 * TICK)
    assert mover.position == arena.swarm.positions()[0] == pytest.approx((7.25, 5))


def test_a_finders_history_changes_nothing():
    ends = []
    for is_prepared in False, True:
        grid = Grid.from_walls([[x % 4 == y % 3 == 1 for x in range(24)] for y in range(24)])
        swarm, finder = Swarm(grid), Pathfinder(grid)
        if is_prepared:
            finder.prepare()
        for row in range(0, 24, 6):
            swarm.add((0.5, row + 0.5), finder, 12, radius=0.4).go_to((23.5, 23.5 - row))
        swarm.update(1)
        ends.append(swarm.positions())
    assert ends[0] == ends[1]


def test_a_pack_follows_a_target_from_beyond_its_nearest_field():
    grid = Grid(90, 3)
    swarm, finder = Swarm(grid), Pathfinder(grid)
    target = swarm.add((60.5, 1.5), finder, 20, radius=0.4, solid=False)
    for _ in range(5):
        swarm.add((0.5, 0.5), finder, 40, radius=0.4, solid=False).chase(target)
    target.go_to((89.5, 2.5))
    swarm.update(0.5)
    copy = pickle.loads(pickle.dumps(swarm))
    assert [event.kind for event in swarm.update(2)] == ["arrived"] + ["caught"] * 5
    copy.update(2)
    assert copy.positions() == swarm.positions()


def test_many_orders_at_once_are_spread_over_ticks():
    grid = Grid(20, 20)
    swarm, finder = Swarm(grid), Pathfinder(grid)
    for x, y in grid.find(1)[:100]:
        swarm.add((x + 0.5, y + 0.5), finder, radius=0.1).go_to((x + 0.5, y + 9.5))
    under_way = []
    for _ in range(8):
        swarm.update(TICK)
        under_way.append(sum(mover.velocity != (0, 0) for mover in swarm))
    assert 10 < under_way[0] < 50 and under_way[-1] == 100
