"""Solid agents keep 0.7 of a cell apart, as judged from their positions alone."""

import math
from itertools import combinations, product

import pytest
from agents.stage import cells, run, stage
from agents.town import SHAPES, Town

from gridstar import Pathfinder

GAP = 0.7 - 1e-6


def points(agent):
    """The centre of each cell of its footprint, where side-by-side centres are 1 apart."""
    (x, y), size = agent.position, agent.finder.size
    if agent.finder.grid.layout == "isometric":
        x, y = y + x, y - x
    return [(x + dx - (size - 1) / 2, y + dy - (size - 1) / 2) for dx, dy in product(range(size), repeat=2)]


def distance(ours, theirs, periods=(math.inf, math.inf)):
    def apart(a, b):
        return math.hypot(
            *(math.remainder(one - other, period) for one, other, period in zip(a, b, periods, strict=True))
        )

    return min(apart(a, b) for a in ours for b in theirs)


def watch(crowd, seconds):
    """The events, and the least distance between any two."""
    events, least = [], math.inf
    for _ in range(round(seconds * 50)):
        events += crowd.update(1 / 50)
        least = min(least, *(distance(points(a), points(b)) for a, b in combinations(crowd, 2)))
    return events, least


def came_from(agent):
    return agent.finder.grid.wrapped(tuple(at - way for at, way in zip(agent.cell, agent.direction, strict=True)))


def check_town(town, frames, swaps):
    grid, excused = town.grid, {}
    periods = [
        side if axis in (grid.wrap or "") else math.inf for axis, side in (("x", grid.width), ("y", grid.height))
    ]
    newcomers = set(town.crowd)
    for _ in range(frames):
        if town.dice.random() < 0.3:
            before = set(town.crowd)
            town.meddle()
            newcomers |= {agent for agent in town.crowd if agent.teleported or agent not in before}
        placed = {agent: points(agent) for agent in town.crowd if agent.is_solid}
        for (a, ours), (b, theirs) in combinations(placed.items(), 2):
            if swaps and (came_from(a), came_from(b)) == (b.cell, a.cell):
                excused[a, b] = a.cell, b.cell
            if distance(ours, theirs, periods) < GAP:
                assert (a, b) in excused or newcomers & {a, b}, (a, b)
                excused.setdefault((a, b), (None, None))
            elif (a, b) in excused and a.cell != excused[a, b][0] and b.cell != excused[a, b][1]:
                del excused[a, b]
        for agent in newcomers:
            agent.teleported = False
        newcomers.clear()
        town.crowd.update(1 / 23)


@pytest.mark.parametrize("swaps", [True, False])
@pytest.mark.parametrize("shape", SHAPES, ids=str)
def test_a_random_crowd_keeps_apart_whatever_is_done_to_it(shape, swaps):
    check_town(Town(len(str(shape)), wild=True, swaps=swaps, **shape), 90, swaps)


@pytest.mark.parametrize(
    ("text", "trips"),
    [
        ("........", [((1, 0), (7, 0), 1), ((0, 0), (6, 0), 5)]),
        ("..\n..", [((0, 0), (1, 1), 1), ((1, 0), (0, 1), 1)]),
        ("..\n..", [((1, 0), (0, 1), 1), ((0, 0), (1, 0), 3)]),
        ("...\n...", [((0, 0), (1, 0), 1), ((1, 0), (1, 1), 9), ((1, 1), (0, 1), 2), ((0, 1), (0, 0), 5)]),
    ],
    ids=["one lane", "crossing diagonals", "a sharp turn", "a ring"],
)
def test_agents_of_any_speed_keep_apart(text, trips):
    _, finder, crowd = stage(text, moves=8)
    for start, goal, speed in trips:
        crowd.add(start, finder, speed=speed).go_to(goal)
    events, least = watch(crowd, 7)
    assert (len(cells(events, "arrived")), least >= GAP) == (len(trips), True)


def test_big_units_keep_apart_at_every_cell():
    grid, _, crowd = stage(["." * 8] * 8)
    big = Pathfinder(grid, size=2)
    for start, goal in ((0, 0), (6, 6)), ((6, 0), (0, 6)), ((6, 6), (0, 0)):
        crowd.add(start, big, speed=2 + start[0] / 3).go_to(goal)
    events, least = watch(crowd, 10)
    assert (len(cells(events, "arrived")), least >= GAP) == (3, True)


def convoy():
    _, finder, crowd = stage("." * 9)
    agents = [crowd.add((x, 0), finder, speed=1) for x in range(3)]
    for x, agent in enumerate(agents):
        agent.go_to((x + 6, 0))
    crowd.update(0.2)
    return crowd, *agents


@pytest.mark.parametrize("speed", [0, 0.05])
def test_those_behind_pause_for_one_that_slows_in_mid_step_and_those_ahead_go_on(speed):
    crowd, last, middle, first = convoy()
    middle.speed = speed
    assert watch(crowd, 6)[1] >= GAP
    assert first.position == (8.5, 0.5)
    middle.speed = 1
    assert cells(crowd.update(6), "arrived", last) == [(6, 0)]


def test_one_that_kept_pace_hurries_when_the_slow_one_is_removed():
    crowd, last, middle, _ = convoy()
    middle.speed = 0.001
    crowd.update(1)
    crowd.remove(middle)
    assert cells(crowd.update(6), "arrived", last) == [(6, 0)]


def test_others_go_round_one_that_is_frozen_between_two_cells():
    _, finder, crowd = stage(".....\n.....")
    statue, walker = crowd.add((2, 0), finder), crowd.add((0, 0), finder, speed=4)
    statue.go_to((3, 0))
    crowd.update(0.2)
    statue.speed = 0
    walker.go_to((4, 0))
    assert cells(run(crowd, 4), "arrived") == [(4, 0)]
