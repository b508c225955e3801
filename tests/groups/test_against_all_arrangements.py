"""Random groups on random maps of every kind, judged by the plain rules in group_oracle.py."""

from itertools import pairwise

import pytest
from group_oracle import GroupOracle
from hypothesis import assume, given, settings
from oracle import Oracle
from randomly import add_doors, add_links, against_the_wind, needs_a_ladder, random_rules, random_shape, randoms

from gridstar import WALL, Grid, Pathfinder


def random_finder(rng, width, height, density):
    rows = [[WALL if rng.random() < density else rng.choice([1, 5]) for _ in range(width)] for _ in range(height)]
    grid = Grid.from_costs(rows, origin=(rng.randint(-3, 3), rng.randint(-3, 3)), **random_shape(rng, width, height))
    add_doors(rng, grid, rng.choice([0, 6]))
    add_links(rng, grid, rng.choice([0, 4]))
    rules = random_rules(rng, grid)
    if rules.get("cut_corners") == "never" and rng.random() < 0.1:
        rules["can_step"] = needs_a_ladder
    if rng.random() < 0.15:
        rules["step_cost"] = against_the_wind
    return Pathfinder(grid, **rules)


@settings(max_examples=100)
@given(randoms)
def test_a_plan_is_found_exactly_when_there_is_one(rng):
    width, height = rng.choice([(5, 1), (1, 4), (2, 2), (3, 2), (2, 3), (4, 2), (2, 4), (3, 3)])
    finder = random_finder(rng, width, height, rng.choice([0, 0.2, 0.35]))
    oracle = GroupOracle(finder)
    cells = list(oracle.choices)
    units = min(rng.randint(2, 4 if len(cells) <= 5 else 3 if len(cells) <= 8 else 2), len(cells))
    starts = rng.sample(cells, units)
    reachable = oracle.reachable(starts)
    for goals in rng.sample(cells, units), rng.sample(cells, units), rng.choice(sorted(reachable)):
        plan = finder.plan_group(starts, goals, improve=rng.choice([0, 10]))
        if tuple(goals) in reachable:
            oracle.check(plan, starts, goals)
        else:
            assert plan.status == "unreachable"


@settings(max_examples=60)
@given(randoms)
def test_a_throng_never_collides_and_more_rounds_never_cost_more(rng):
    finder = random_finder(rng, rng.randint(4, 9), rng.randint(4, 8), rng.choice([0, 0.1, 0.2]))
    oracle = GroupOracle(finder)
    starts = rng.sample(list(oracle.choices), len(oracle.choices) // rng.choice([2, 3, 5]))
    goals = list(starts)
    for unit in rng.choices(range(len(starts)), k=40 * len(starts)):  # they wander one by one, so there is a plan
        ahead = rng.choice(sorted(oracle.choices[goals[unit]]))
        if ahead not in goals:
            goals[unit] = ahead
    plans = [finder.plan_group(starts, goals, improve=rounds, limit=1500) for rounds in (0, 5, 25)]
    assume(plans[0].status != "gave_up")
    for plan in plans:
        oracle.check(plan, starts, goals)
    assert plans[0].cost >= plans[1].cost >= plans[2].cost


@settings(max_examples=60)
@given(randoms)
def test_a_lone_units_plan_is_a_cheapest_path(rng):
    finder = random_finder(rng, rng.randint(2, 12), rng.randint(2, 8), rng.choice([0, 0.2]))
    oracle = Oracle(finder)
    cells = [cell for cell in oracle.cells if oracle.fits(cell)]
    for _ in range(3 if cells else 0):
        start, goal = rng.choices(cells, k=2)
        plan, path = finder.plan_group([start], [goal], improve=rng.choice([0, 5])), finder.find_path(start, goal)
        assert plan.status == path.status
        if plan:
            assert sum(oracle.moves[a][b] for a, b in pairwise(plan.paths[0])) == pytest.approx(path.cost, rel=1e-9)
