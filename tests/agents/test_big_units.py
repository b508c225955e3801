"""Big units in throngs: at gates, in groups, and on each other's places."""

import random
from contextlib import suppress

import pytest
from agents.stage import cells, news, stage

from gridstar import WALL, CellError, Crowd, Grid, Pathfinder


def army(seed, count, *, big_share=1, **options):
    """West of a wall, which has a gate two cells wide."""
    dice, grid = random.Random(seed), Grid(36, 20)
    grid.fill(16, 0, 2, 20, WALL)
    grid.fill(16, 9, 2, 2, 1)
    moves, crowd = dice.choice([4, 8]), Crowd(grid, swaps=False)
    small, big = (Pathfinder(grid, moves=moves, size=size) for size in (1, 2))
    while len(crowd) < count:
        with suppress(CellError):
            finder = big if dice.random() < big_share else small
            crowd.add((dice.randrange(14), dice.randrange(19)), finder, speed=dice.uniform(3, 5), **options)
    return small, crowd


def test_one_keeps_out_of_the_row_that_another_needs_for_a_gate():
    text = """
        ..#....
        ..#....
        ..#....
        .......
        .......
        ..#....
        ..#....
        ..#....
    """
    _, finder, crowd = stage(text, size=2)
    north, south = (crowd.add((0, y), finder, speed=4) for y in (1, 5))
    crowd.send([north, south], (6, 3))
    events = crowd.update(4)
    assert len(cells(events, "arrived")) == 2
    assert cells(events, "entered", north)[:3] == [(0, 2), (0, 3), (1, 3)]


@pytest.mark.parametrize("seed", range(4))
def test_a_throng_never_stalls_at_a_gate(seed):
    _, crowd = army(seed, 20)
    crowd.send(crowd, (31, 9))
    crowd.update(4)
    through = 0
    while through < len(crowd):
        crowd.update(6)
        before, through = through, sum(agent.cell[0] >= 18 for agent in crowd)
        assert through > before


@pytest.mark.parametrize(("seed", "big_share"), list(enumerate([1, 1, 1, 1, 0.5, 0.5, 0.2, 0.2])))
def test_a_group_that_gathers_just_beyond_a_gate_does_not_choke_it(seed, big_share):
    small, crowd = army(seed, 20, big_share=big_share, yields=seed % 2 == 0)
    goal = 18 + seed % 3, 7 + seed % 5
    crowd.send(crowd, goal)
    events, costs = crowd.update(70), small.reach(goal, 99)
    assert all(news(events, agent).count("arrived") == 1 for agent in crowd)
    assert crowd.update(100) == []
    edge = sorted(costs.values())[2 * sum(agent.finder.size**2 for agent in crowd)]
    assert max(costs[agent.cell] for agent in crowd) <= edge + 2


@pytest.mark.parametrize("seed", range(6))
def test_those_who_yield_do_not_fight_over_one_place(seed):
    _, crowd = army(seed, 6, yields=True)
    for number, agent in enumerate(crowd):
        agent.go_to((6 + number % 2, 8 + number % 3))
    assert news(crowd.update(30)).count("arrived") == 6
    assert crowd.update(100) == []


def test_one_that_lost_its_place_takes_it_again_when_the_other_goes():
    _, finder, crowd = stage(["." * 9] * 6, size=2)
    idler, comer = crowd.add((4, 2), finder, speed=4, yields=True), crowd.add((0, 2), finder, speed=4, yields=True)
    comer.go_to((4, 2))
    crowd.update(10)
    assert (comer.cell, crowd.inspect(idler).waiting_for, crowd.update(10)) == ((4, 2), comer, [])
    comer.go_to((0, 2))
    crowd.update(5)
    assert idler.cell == (4, 2)


@pytest.mark.parametrize("seed", range(6))
def test_those_whose_goal_is_taken_do_not_jostle_round_it(seed):
    _, crowd = army(seed, 8)
    for number, agent in enumerate(crowd):
        agent.go_to((6 + number % 2, 8 + number % 3))
    crowd.update(25)
    assert cells(crowd.update(100), "entered") == []


def test_two_with_one_goal_get_out_of_each_others_way_though_a_third_is_in_it_too():
    _, finder, crowd = stage(["." * 10] * 9, size=2)
    crowd.add((5, 2), finder, speed=4, yields=True)
    pair = [crowd.add((x, 4), finder, speed=4, yields=True) for x in (3, 5)]
    for agent in pair:
        agent.go_to((4, 3))
    assert len(cells(crowd.update(10), "arrived")) == 2
