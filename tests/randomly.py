"""Random maps, units and options."""

import math
import random

from hypothesis import strategies as st
from oracle import Plane

from gridstar import WALL, Grid, Pathfinder

# Hypothesis draws a seed and not each cell: it favours simple values, and faults hide in cluttered maps.
randoms = st.integers(0, 2**32).map(random.Random)

PALETTES = [[1], [1], [2.5], [1, 2, 3, 5], [0.1, 0.3, 1], [0.001, 1, 1e6], [1, 1.0001, 1.0002], [1, 1, 1, 1, 1, 9]]


HEXES = ["odd-r", "even-r", "odd-q", "even-q"]


def random_shape(rng, width, height):
    """A layout, and a wrap that it allows at this size."""
    layout = rng.choice(["square", "square", "square", "isometric", *rng.sample(HEXES, 2)])
    along_x = width >= 3 and not (layout.endswith("-q") and width % 2) and rng.random() < 0.3
    along_y = height >= 3 and not (layout.endswith("-r") and height % 2) and rng.random() < 0.3
    return {"layout": layout, "wrap": "x" * along_x + "y" * along_y or None}


def random_grid(rng, width, height, palette, **shape):
    density = rng.choice([0, 0.03, 0.1, 0.25, 0.4])
    rows = [[WALL if rng.random() < density else rng.choice(palette) for _ in range(width)] for _ in range(height)]
    return Grid.from_costs(rows, origin=(rng.randint(-5, 5), rng.randint(-5, 5)), y_up=rng.random() < 0.3, **shape)


def random_level(rng, width, height, **shape):
    """Wide and even, with a few walls, patches, doors and links. On cluttered maps nothing would jump."""
    grid = Grid(width, height, rng.choice([1, 1, 0.3]), origin=(rng.randint(-5, 5), rng.randint(-5, 5)), **shape)
    for tile in [WALL] * rng.randint(0, 14) + rng.choices([0.5, 1.0001, 3, 1e6], k=rng.randint(0, 3)):
        x, y = random_cell(rng, grid)
        across, down = rng.choice([(1, 1), (1, 9), (9, 1), (2, 3), (4, 4)])
        grid.fill(x, y, min(across, grid.origin[0] + width - x), min(down, grid.origin[1] + height - y), tile)
    add_doors(rng, grid, rng.choice([0, 5]))
    add_links(rng, grid, rng.choice([0, 0, 3]))
    return grid


def add_doors(rng, grid, most):
    for cell in random_cells(rng, grid, most):
        if beside := [each for each in Plane(grid).sides(cell) if each in grid]:
            grid.block_step(cell, rng.choice(beside), both_ways=rng.random() < 0.5)


def add_links(rng, grid, most):
    for a in random_cells(rng, grid, most):
        if (b := random_cell(rng, grid)) != a:
            grid.add_link(a, b, rng.choice([0.01, 1, 2, 4, 30]), both_ways=rng.random() < 0.3)


def random_cell(rng, grid):
    return grid.origin[0] + rng.randrange(grid.width), grid.origin[1] + rng.randrange(grid.height)


def random_cells(rng, grid, most):
    return [random_cell(rng, grid) for _ in range(rng.randint(0, most))]


def random_rules(rng, grid=None):
    if grid is not None and grid.layout in HEXES:
        return {}
    return {
        "moves": rng.choice([4, 8, 8]),
        "cut_corners": rng.choice(["never", "never", "one", "always"]),
        "diagonal_cost": rng.choice([math.sqrt(2), math.sqrt(2), 1, 1.5, 2]),
    }


def needs_a_ladder(grid, a, b):
    """Going up takes a wall on the left of either end, or just above the far one."""
    beside = (a[0] - 1, a[1]), (b[0] - 1, b[1]), (b[0], b[1] - 1)
    return b[1] >= a[1] or WALL in map(grid.get, map(grid.wrapped, beside))


def against_the_wind(grid, a, b):
    """Going left is dear in the lee of a wall, and some steps onto a dearer tile are forbidden."""
    if grid[b] > grid[a] and (a[0] + b[1]) % 3 == 0:
        return WALL
    return 0.7 * (b[0] < a[0] and grid.get(grid.wrapped((b[0] - 1, b[1])), 1) == WALL)


def random_unit(rng, grid, palette):
    options = random_rules(rng, grid)
    if options and not grid.wrap:
        options["size"] = rng.choice([1, 1, 1, 1, 1, 2, 3, (1, 2), (3, 2)])
    if rng.random() < 0.2:
        options["step_cost"] = against_the_wind
    if rng.random() < 0.3:
        options["legend"] = {rng.choice(palette): rng.choice([WALL, 0.5, 7])}
    if rng.random() < 0.25 and options.get("cut_corners") != "always":
        options["can_step"] = needs_a_ladder
    return Pathfinder(grid, **options)


def random_marks(rng, grid):
    marks = {name: random_cells(rng, grid, 6) for name in ("blocked", "no_stop", "must_stop")}
    marks["extra_cost"] = {cell: rng.choice([0, 0.5, 3, 5000]) for cell in random_cells(rng, grid, 10)}
    return {name: value for name, value in marks.items() if rng.random() < 0.3}


def random_options(rng, grid):
    options = {"within": rng.randint(0, 3), "closest": True, "max_cost": rng.choice([0, 3, 8]), "fewest_turns": True}
    options |= {
        "sight": False,
        "turn_cost": rng.choice([0.01, 1, 7]),
        "facing": (rng.uniform(-1, 1), rng.uniform(-1, 1)),
    }
    return {name: value for name, value in options.items() if rng.random() < 0.3} | random_marks(rng, grid)


def random_goal_costs(rng, goals):
    return {goal: rng.choice([0, 0.5, 3, 40]) for goal in goals if rng.random() < 0.6} if rng.random() < 0.4 else None


def rebuilt(finder):
    """The same unit on a new grid with the same contents, which were put in in another order."""
    old = finder.grid
    grid = Grid.from_costs(old.to_costs(), origin=old.origin, y_up=old.y_up, layout=old.layout, wrap=old.wrap)
    for a, b in reversed(list(old.blocked_steps)):
        grid.block_step(a, b, both_ways=False)
    for (a, b), cost in reversed(list(old.links.items())):
        grid.add_link(a, b, cost)
    names = ["moves", "cut_corners", "diagonal_cost", "legend", "size", "can_step", "step_cost"]
    return Pathfinder(grid, **{name: getattr(finder, name) for name in names})
