"""The game, which knows nothing of the browser. A thousand movers chase the pointer round the walls that you draw."""

import random
from array import array
from itertools import chain

from gridstar import Grid, Pathfinder, Swarm

COLUMNS, ROWS, TILE = 64, 40, 15
MOVERS, RADIUS = 1000, 3.5

grid = Grid.from_text(["." * COLUMNS] * ROWS, tile_size=TILE)
grid.fill(20, 0, 1, 26, "#")
grid.fill(43, 14, 1, 26, "#")
finder = Pathfinder(grid)
swarm = Swarm(grid)

pointer = swarm.add((COLUMNS * TILE / 2, ROWS * TILE / 2), finder, speed=0, radius=RADIUS)
for _ in range(MOVERS):
    position = random.uniform(1, 19) * TILE, random.uniform(1, ROWS - 1) * TILE
    swarm.add(position, finder, speed=random.uniform(90, 150), radius=RADIUS).chase(pointer)


def point_at(x: float, y: float) -> None:
    pointer.place((x, y))


def paint(from_x: float, from_y: float, x: float, y: float, tile: str) -> None:
    """Along the whole line, as a quick pointer jumps over cells."""
    steps = int(max(abs(x - from_x), abs(y - from_y))) + 1
    for step in range(steps + 1):
        cell = grid.cell_at((from_x + (x - from_x) * step / steps, from_y + (y - from_y) * step / steps))
        if cell in grid:
            grid[cell] = tile


def walls() -> "array[int]":
    """Their x and y in turn. JavaScript reads an array far quicker than a list of tuples."""
    return array("i", chain.from_iterable(grid.find("#")))


def advance(seconds: float) -> "array[float]":
    """Gives the movers' x and y in turn."""
    swarm.update(seconds)
    return array("d", chain.from_iterable(swarm.positions()))
