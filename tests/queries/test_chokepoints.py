"""Chokepoints, against walling each cell in turn."""

import pytest
from hypothesis import given, settings
from oracle import Oracle
from randomly import needs_a_ladder, randoms
from shapes import Shapes, random_world

from gridstar import WALL, Grid, Pathfinder


def random_walker(rng, grid):
    rules = {}
    if "-" not in grid.layout:
        rules = {"moves": rng.choice([4, 8, 8]), "cut_corners": rng.choice(["never", "one", "always"])}
        rules["size"] = 1 if grid.wrap else rng.choice([1, 2, 3, (1, 2), (3, 2)])
    if rng.random() < 0.2 and rules.get("cut_corners", "always") != "always":
        rules["can_step"] = needs_a_ladder
    if rng.random() < 0.4:
        salt = rng.random()
        rules["step_cost"] = lambda grid, a, b: WALL if hash((a, b, salt)) % 3 == 0 else 0
    return Pathfinder(grid, **rules)


def by_walling_each_cell(finder, a, b, blocked, is_joined):
    width, height = finder.size if isinstance(finder.size, tuple) else (finder.size, finder.size)
    ends = {(x + i, y + j) for x, y in (a, b) for i in range(width) for j in range(height)}
    cells = set(Shapes(finder.grid).cells) - ends if is_joined(blocked) else ()
    return {cell for cell in cells if not is_joined([*blocked, cell])}


@given(randoms)
def test_each_cell_that_would_cut_the_route(rng):
    grid = random_world(rng, 9, doors=14)
    finder, cells = random_walker(rng, grid), Shapes(grid).cells
    for _ in range(3):
        a, b = (finder.nearest_open(cell) or cell for cell in rng.choices(cells, k=2))
        blocked = rng.choices(cells, k=rng.choice([0, 0, 3]))

        def is_joined(walls, a=a, b=b):
            return finder.connected(a, b, blocked=walls)

        assert finder.chokepoints(a, b, blocked=blocked) == by_walling_each_cell(finder, a, b, blocked, is_joined)
        grid[rng.choice(cells)] = WALL
        if len(cells) > 1 and rng.random() < 0.4:
            grid.add_link(*rng.sample(cells, 2), 1)


@given(randoms)
@settings(max_examples=settings().max_examples // 3)
def test_the_oracle_agrees(rng):
    grid = random_world(rng, 5)
    finder, (a, b) = random_walker(rng, grid), rng.choices(Shapes(grid).cells, k=2)
    expected = by_walling_each_cell(finder, a, b, [], lambda walls: b in Oracle(finder, a, walls).costs_from(a))
    assert finder.chokepoints(a, b) == expected


@pytest.mark.parametrize(
    ("rules", "level"),
    [
        ({"moves": 4}, ["S.#..", ".xxx.", "###.G"]),
        ({"cut_corners": "always"}, ["S.#..", "..x..", "###.G"]),
        ({"size": 2}, ["S..##...", "..xxxxx.", ".xxxxxG.", "...##..."]),
        ({"step_cost": lambda grid, a, b: WALL if a[0] == b[0] or a[1] == b[1] else 0}, ["Sx.", "xxx", ".xG"]),
    ],
)
def test_drawn_cases(rules, level):
    grid = Grid.from_text(level, legend={"x": 1})
    assert list(Pathfinder(grid, **rules).chokepoints(*grid.find("S"), *grid.find("G"))) == grid.find("x")
