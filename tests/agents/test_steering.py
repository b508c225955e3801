from agents.stage import cells, news, run, stage
from pytest import approx

BRANCH = """
    .....
    ###.#
    ###.#
"""


def test_it_turns_at_the_first_centre_where_it_can():
    _, finder, crowd = stage(BRANCH)
    player = crowd.add((0, 0), finder, speed=2)
    player.steer(1, 0)
    crowd.update(0.1)
    player.steer(0, 1)
    assert player.path.cells == ((1, 0), (2, 0), (3, 0), (3, 1), (3, 2))
    events = run(crowd, 4)
    assert cells(events, "entered") == [(1, 0), (2, 0), (3, 0), (3, 1), (3, 2)]
    assert news(events) == ["blocked"]


def test_from_rest_it_does_not_set_off_the_old_way():
    _, finder, crowd = stage(BRANCH)
    player = crowd.add((0, 0), finder, speed=2)
    player.steer(1, 0)
    crowd.update(0.1)
    player.steer(0, 0)
    crowd.update(1)
    player.steer(0, 1)
    crowd.update(1)
    assert player.position == (1.5, 0.5)


def test_it_reverses_at_once():
    _, finder, crowd = stage("....")
    player = crowd.add((1, 0), finder, speed=1)
    player.steer(1, 0)
    crowd.update(0.3)
    player.steer(-1, 0)
    assert (player.cell, player.direction, player.position) == ((1, 0), (-1, 0), approx((1.8, 0.5)))
    assert cells(crowd.update(0.5), "entered") == [(1, 0)]
    assert player.position == approx((1.3, 0.5))


def test_it_does_not_reverse_up_a_ledge():
    grid, finder, crowd = stage("....")
    grid.block_step((1, 0), (0, 0), both_ways=False)
    player = crowd.add((0, 0), finder, speed=1)
    player.steer(1, 0)
    crowd.update(0.3)
    player.steer(-1, 0)
    assert cells(crowd.update(5), "entered") == [(1, 0)]


def test_it_does_not_reverse_into_a_follower():
    _, finder, crowd = stage("....")
    player, follower = crowd.add((1, 0), finder, speed=1), crowd.add((0, 0), finder, speed=1)
    player.steer(1, 0)
    follower.go_to((3, 0))
    crowd.update(0.3)
    player.steer(-1, 0)
    crowd.update(5)
    assert (player.cell, follower.cell) == ((2, 0), (1, 0))


def test_two_keys_with_four_moves_take_each_turn_that_offers():
    _, finder, crowd = stage(BRANCH)
    player = crowd.add((0, 0), finder, speed=2)
    player.steer(1, 1)
    assert cells(crowd.update(9), "entered") == [(1, 0), (2, 0), (3, 0), (3, 1), (3, 2)]


def test_a_diagonal_slides_along_a_wall():
    _, finder, crowd = stage("....\n....", moves=8)
    crowd.add((0, 0), finder, speed=2).steer(1, 1)
    assert cells(crowd.update(9), "entered") == [(1, 1), (2, 1), (3, 1)]


def test_it_goes_on_when_the_wall_opens():
    grid, finder, crowd = stage(".#.")
    player = crowd.add((0, 0), finder, speed=2)
    player.steer(1, 0)
    crowd.update(1)
    grid[1, 0] = "."
    crowd.update(1)
    assert player.position == (2.5, 0.5)
