"""The kernels that agents follow their paths by, against the same rules written out plainly."""

import math
import random
from itertools import pairwise

import pytest
from pytest import approx
from randomly import PALETTES, random_cell, random_grid, random_shape, random_unit

from gridstar import Crowd
from gridstar.agents.orders.route import Route


def journey(seed):
    """A unit's ground and a path, on any shape of grid, perhaps with links."""
    rng = random.Random(seed)
    while True:
        palette, size = rng.choice(PALETTES), (24, 14)
        grid = random_grid(rng, *size, palette, **random_shape(rng, *size))
        finder = random_unit(rng, grid, palette)
        for _ in range(seed % 3):
            if (start := random_cell(rng, grid)) != (end := random_cell(rng, grid)):
                grid.add_link(start, end, 0.5)
        if len(path := finder.find_path(random_cell(rng, grid), random_cell(rng, grid))) > 4:
            return rng, Crowd(grid)._world.ground_for(finder), path


@pytest.mark.parametrize("seed", range(40))
def test_an_edit_crosses_a_route_just_if_it_is_beside_the_cells_ahead(seed):
    rng, ground, path = journey(seed)
    grid, margin = ground.grid, ground.finder.size + 1
    for _ in range(20):
        route, edited = Route(path, grid.revision, index=rng.randrange(len(path))), random_cell(rng, grid)
        grid[edited] = 7 if grid[edited] != 7 else 8
        route.take_in_edits(ground)
        across = (0, -grid.width, grid.width) if "x" in (grid.wrap or "") else (0,)
        down = (0, -grid.height, grid.height) if "y" in (grid.wrap or "") else (0,)
        copies = [(edited[0] + dx, edited[1] + dy) for dx in across for dy in down]
        nearest = min(max(abs(x - a), abs(y - b)) for x, y in path[route.index :] for a, b in copies)
        assert route.crossed == (nearest <= margin)


@pytest.mark.parametrize("seed", range(40))
def test_a_move_gains_what_it_saves_by_the_best_way_back_onto_the_path(seed):
    rng, ground, path = journey(seed)
    route, moves = Route(path, ground.grid.revision, index=rng.randrange(len(path))), ground.finder.neighbors
    near = range(max(route.index - 3, 0), min(route.index + 7, len(path)))
    rests = {path[index]: path.cost - path.costs[index] for index in near}

    def cost_to_go(cell):
        ways = (cost + rests.get(each, math.inf) for each, cost in moves(cell).items())
        return rests[cell] if cell in rests else min(ways, default=math.inf)

    for cell in (path[route.index], *moves(path[route.index])):
        here = cost_to_go(cell)
        wanted = {
            to: max(here - cost_to_go(to), -cost) if here < math.inf else -cost for to, cost in moves(cell).items()
        }
        assert route.gains(ground, cell, moves(cell)) == approx(wanted)


@pytest.mark.parametrize("seed", range(0, 60, 3))
def test_the_moves_toward_a_cell_are_that_step_and_the_two_beside_it(seed):
    _, ground, path = journey(seed)
    notch = 2 * math.pi / ground.finder.moves
    for cell, ahead in pairwise(path):
        wish = ground.strides.between(cell, ahead).vector
        assert ground.surroundings.moves_toward(cell, ahead) == {
            each: cost
            for each, cost in ground.finder.neighbors(cell).items()
            if (way := ground.strides.between(cell, each).vector / wish).real / abs(way) > math.cos(notch) - 1e-9
        }
