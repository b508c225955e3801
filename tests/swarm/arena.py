"""Small scenes, and plain checks of where a disc may be. They know only the grid's public face."""

import math
from itertools import combinations, product

from gridstar import WALL, Grid, Pathfinder, Swarm

TILE = 10
SPEED = 8 * TILE
TICK = 1 / 60


class Arena:
    def __init__(self, text, legend=None, **options):
        marks = {mark: 1 for mark in text if mark.isalpha()}
        self.grid = Grid.from_text(text, marks | (legend or {}), tile_size=TILE)
        self.finder, self.swarm = Pathfinder(self.grid, **options), Swarm(self.grid)

    def at(self, mark):
        return self.grid.center(self.grid.find(mark)[0])

    def add(self, mark, speed=SPEED, radius=4, **options):
        return self.swarm.add(self.at(mark), self.finder, speed, radius=radius, **options)

    def add_all(self, mark, radius=4):
        return [
            self.swarm.add(self.grid.center(cell), self.finder, SPEED, radius=radius) for cell in self.grid.find(mark)
        ]

    def play(self, seconds):
        """The kinds of event, in order."""
        return [event.kind for event in self.swarm.update(seconds)]

    def trail(self, mover, seconds=10):
        """Its position at each tick until it arrives."""
        points = [mover.position]
        for _ in range(round(seconds / TICK)):
            events = self.swarm.update(TICK)
            points.append(mover.position)
            if any(event.kind == "arrived" and event.agent is mover for event in events):
                return points
        raise AssertionError(f"it has only got to {mover.position}")

    def cells_on_the_way(self, mover):
        return set(map(self.grid.cell_at, self.trail(mover)))


def deepest_overlap(movers):
    """As a share of the two radii."""
    return max(1 - math.dist(a.position, b.position) / (a.radius + b.radius) for a, b in combinations(movers, 2))


def box_of(grid, cell):
    xs, ys = zip(*grid.outline(cell), strict=True)
    return min(xs), min(ys), max(xs), max(ys)


def wall_boxes(grid, thin_walls=()):
    """Each solid cell, the ring round the grid, and each thin wall as a box with no thickness."""
    (left, top), (width, height) = grid.origin, grid.tile_size
    x, y = box_of(grid, grid.origin)[:2]
    boxes = [
        (x + column * width, y + row * height, x + (column + 1) * width, y + (row + 1) * height)
        for column, row in product(range(-1, grid.width + 1), range(-1, grid.height + 1))
        if (cell := (left + column, top + row)) not in grid or grid.cost(cell) == WALL
    ]
    for a, b in thin_walls:
        one, other = box_of(grid, a), box_of(grid, b)
        boxes.append((*map(max, one[:2], other[:2]), *map(min, one[2:], other[2:])))
    return boxes


def gap_to(boxes, point):
    x, y = point
    return min(
        math.hypot(max(left - x, x - right, 0), max(top - y, y - bottom, 0)) for left, top, right, bottom in boxes
    )
