"""Random maps, units and options."""

import math
import random

from hypothesis import strategies as st

from gridstar import WALL, Grid, Pathfinder

# Hypothesis draws a seed and not each cell: it favours simple values, and faults hide in cluttered maps.
randoms = st.integers(0, 2**32).map(random.Random)

PALETTES = [[1], [1], [2.5], [1, 2, 3, 5], [0.1, 0.3, 1], [0.001, 1, 1e6], [1, 1.0001, 1.0002], [1, 1, 1, 1, 1, 9]]


def random_grid(rng, width, height, palette):
    density = rng.choice([0, 0.03, 0.1, 0.25, 0.4])
    rows = [[WALL if rng.random() < density else rng.choice(palette) for _ in range(width)] for _ in range(height)]
    return Grid.from_costs(rows, origin=(rng.randint(-5, 5), rng.randint(-5, 5)), y_up=rng.random() < 0.3)


def random_cell(rng, grid):
    return grid.origin[0] + rng.randrange(grid.width), grid.origin[1] + rng.randrange(grid.height)


def random_cells(rng, grid, most):
    return [random_cell(rng, grid) for _ in range(rng.randint(0, most))]


def random_rules(rng):
    return {
        "moves": rng.choice([4, 8, 8]),
        "cut_corners": rng.choice(["never", "never", "one", "always"]),
        "diagonal_cost": rng.choice([math.sqrt(2), math.sqrt(2), 1, 1.5, 2]),
    }


def needs_a_ladder(grid, a, b):
    """Going up takes a wall on the left of either end, or just above the far one."""
    return b[1] >= a[1] or WALL in (grid.get((a[0] - 1, a[1])), grid.get((b[0] - 1, b[1])), grid.get((b[0], b[1] - 1)))


def random_unit(rng, grid, palette):
    options = random_rules(rng) | {"size": rng.choice([1, 1, 1, 2, 3])}
    if rng.random() < 0.3:
        options["legend"] = {rng.choice(palette): rng.choice([WALL, 0.5, 7])}
    if rng.random() < 0.25 and options["cut_corners"] != "always":
        options["can_step"] = needs_a_ladder
    return Pathfinder(grid, **options)


def random_marks(rng, grid):
    marks = {name: random_cells(rng, grid, 6) for name in ("blocked", "no_stop", "must_stop")}
    marks["extra_cost"] = {cell: rng.choice([0, 0.5, 3, 5000]) for cell in random_cells(rng, grid, 10)}
    return {name: value for name, value in marks.items() if rng.random() < 0.3}


def random_options(rng, grid):
    options = {"within": rng.randint(0, 3), "closest": True, "max_cost": rng.choice([0, 3, 8]), "fewest_turns": True}
    return {name: value for name, value in options.items() if rng.random() < 0.3} | random_marks(rng, grid)


def rebuilt(finder):
    """The same unit on a new grid with the same contents, which were put in in another order."""
    old = finder.grid
    grid = Grid.from_costs(old.to_costs(), origin=old.origin, y_up=old.y_up)
    for a, b in reversed(list(old.blocked_steps)):
        grid.block_step(a, b, both_ways=False)
    for (a, b), cost in reversed(list(old.links.items())):
        grid.add_link(a, b, cost)
    names = ["moves", "cut_corners", "diagonal_cost", "legend", "size", "can_step"]
    return Pathfinder(grid, **{name: getattr(finder, name) for name in names})
