"""Random levels that are seen from the side, and their physics written out plainly.

Here a *place* is the top left corner of a hitbox, in cells from the top left of the level as it is drawn.
"""

import math
from itertools import product

from gridstar import Gravity, Grid, Pathfinder

TOUCH = 1e-6


def random_rows(rng, width, height):
    rows = [["."] * width for _ in range(height - 1)] + [rng.choices("#.", [9, 1], k=width)]
    for _ in range(width * height // 24):
        x, y, tile = rng.randrange(width), rng.randrange(2, height), rng.choice("###=")
        for column in range(x, min(x + rng.randint(1, 5), width)):
            rows[y][column] = tile
    for _ in range(width * height // 70):
        x, y, tile = rng.randrange(width), rng.randrange(2, height), rng.choice("#HH")
        for row in range(y, min(y + rng.randint(2, 5), height)):
            rows[row][x] = tile
    return ["".join(row) for row in rows]


def random_level(rng, width=16, height=12):
    tile = rng.choice([(32, 32), (32, 32), (24, 36), (40, 25)])
    placement = {"y_up": rng.random() < 0.5, "origin": (rng.randint(-5, 5), rng.randint(-5, 5)), "offset": (7, -3)}
    grid = Grid.from_text(random_rows(rng, width, height), {"H": 1, "=": 1}, tile_size=tile, **placement)
    gravity = Gravity(
        pull=rng.choice([900, 1800, 2400]),
        run=rng.choice([120, 200, 300]),
        jump=rng.choice([0, 1, 1, 1]) * rng.uniform(250, 650),
        max_fall=rng.choice([None, None, 0, 100]),
        ladders=["H"],
        platforms=["="],
    )
    level = Level(grid, gravity, rng.choice([(1, 1), (1, 1), (1, 2), (2, 1), (2, 3)]))
    for _ in range(rng.choice([0, 0, 8])):
        level.add_thin_wall(rng)
    return level


class Level:
    def __init__(self, grid, gravity, size):
        self.grid, self.gravity, self.size = grid, gravity, size
        self.finder = self.new_finder()
        self.pull, self.run = gravity.pull / grid.tile_size[1], gravity.run / grid.tile_size[0]
        self._revision = None

    def new_finder(self):
        return Pathfinder(self.grid, size=self.size, gravity=self.gravity)

    def add_thin_wall(self, rng):
        x, y = rng.randrange(self.grid.width - 1), rng.randrange(self.grid.height - 1)
        self.grid.block_step(self.cell_of(x, y, 1), self.cell_of(*rng.choice([(x + 1, y), (x, y + 1)]), 1))

    def cell_of(self, x, y, height=None):
        grid = self.grid
        return grid.origin[0] + x, grid.origin[1] + (grid.height - y - (height or self.size[1]) if grid.y_up else y)

    def place_of(self, cell):
        x, y = cell[0] - self.grid.origin[0], cell[1] - self.grid.origin[1]
        return x, self.grid.height - y - self.size[1] if self.grid.y_up else y

    def place_at(self, position):
        (x, y), (width, height) = self.grid.offset, self.grid.tile_size
        return self.place_of(
            ((position[0] - x) / width - self.size[0] / 2, (position[1] - y) / height - self.size[1] / 2)
        )

    def tile(self, x, y):
        if self._revision != self.grid.revision:
            places = product(range(self.grid.width), range(self.grid.height))
            self._tiles = {place: self.grid[self.cell_of(*place, 1)] for place in places}
            self._revision, self._thin_walls = self.grid.revision, set(self.grid.blocked_steps)
        return self._tiles.get((x, y), "." if y >= self.grid.height else "#")

    def is_parted(self, a, b):
        return bool(self._thin_walls) and (self.cell_of(*a, 1), self.cell_of(*b, 1)) in self._thin_walls

    def columns(self, x):
        return range(math.floor(x + TOUCH), math.ceil(x + self.size[0] - TOUCH))

    def fits(self, x, y):
        under = set(product(self.columns(x), range(math.floor(y + TOUCH), math.ceil(y + self.size[1] - TOUCH))))
        if any(self.tile(*each) == "#" or each[1] >= self.grid.height for each in under):
            return False
        return not any(self.is_parted((x, y), b) for x, y in under for b in {(x + 1, y), (x, y + 1)} & under)

    def on_floor(self, x, y):
        row = y + self.size[1]
        tiles = [(self.tile(column, row - 1), self.tile(column, row), column) for column in self.columns(x)]
        return any(
            (below in "#=H" and (feet, below) != ("H", "H")) or self.is_parted((column, row - 1), (column, row))
            for feet, below, column in tiles
        )

    def on_ladder(self, x, y):
        return any(self.tile(column, y + self.size[1] - 1) == "H" for column in self.columns(x))

    def holds(self, x, y):
        return self.fits(x, y) and (self.on_floor(x, y) or self.on_ladder(x, y))

    def footholds(self):
        places = product(range(self.grid.width), range(self.grid.height))
        return [self.cell_of(*place) for place in places if self.holds(*place)]

    def check(self, action):
        """Fails unless the action can be done just as it says."""
        (x, y), (end_x, end_y), flight = self.place_of(action.start), self.place_of(action.end), action.flight
        assert self.holds(x, y) and self.holds(end_x, end_y)
        if flight is None:
            assert (action.kind, abs(end_x - x), abs(end_y - y)) in (("walk", 1, 0), ("climb", 0, 1))
            assert self.fits((x + end_x) / 2, (y + end_y) / 2)
            assert action.kind == "walk" or self.on_ladder(x, max(y, end_y))
            return
        assert action.kind == ("jump" if flight.launch else "fall") and 0 <= flight.launch <= self.gravity.jump
        assert flight.seconds - flight.takeoff > flight.launch / self.gravity.pull, "it lands on its way up"
        assert self.gravity.max_fall is None or (end_y - y) * self.grid.tile_size[1] <= self.gravity.max_fall
        ticks, before, launch = math.ceil(flight.seconds * 200), (x, y), flight.launch / self.grid.tile_size[1]
        for t in (flight.seconds * tick / ticks for tick in range(ticks + 1)):
            here, air = self.place_at(flight.at(t)), max(t - flight.takeoff, 0)
            assert abs(here[1] - y - (self.pull * air / 2 - launch) * air) < TOUCH, "it does not fall freely"
            assert abs(here[0] - before[0]) <= self.run * flight.seconds / ticks + TOUCH, "it runs too fast"
            assert self.fits(*here), "it hits a wall"
            assert t >= flight.takeoff - TOUCH or self.holds(here[0], y), "it runs on air"
            row = math.floor(here[1] - TOUCH)
            if before[1] - TOUCH < row and (row > y or flight.launch or flight.takeoff):
                assert not self.on_floor(here[0], row), "it falls through a floor"
            before = here
        assert math.dist(before, (end_x, end_y)) < TOUCH

    def sprite_lands(self, action, exact=False, looks_ahead=True):
        """Whether a sprite with its own physics, at 60 steps a second, gets there if it steers by the flight."""
        (x, y), (end_x, end_y), flight = self.place_of(action.start), self.place_of(action.end), action.flight
        start_y, frame, speed = y, 1 / 60, None
        for t in (tick * frame for tick in range(round(60 * flight.seconds) + 30)):
            step = min(
                max(self.place_at(flight.at(t + looks_ahead * frame))[0] - x, -self.run * frame), self.run * frame
            )
            x = x + step if self.fits(x + step, y) else round(x)
            if speed is None and t < flight.takeoff:
                continue
            speed = (-flight.launch / self.grid.tile_size[1] if speed is None else speed) + self.pull * frame
            next_y = y + (speed - exact * self.pull * frame / 2) * frame
            for row in range(math.ceil(y - TOUCH), math.floor(next_y) + 1) if next_y > y else ():
                leaves = row == start_y and not flight.launch
                if (self.on_floor(x, row) and not leaves) or (row == end_y and self.on_ladder(x, row)):
                    return row == end_y and abs(x - end_x) < 0.5
            y, speed = (next_y, speed) if self.fits(x, next_y) else (round(y), 0)
        return False

    def simple_jumps(self, start, launch, spare=0.85):
        """Where it lands, and when, if it jumps and at once runs some whole cells to one side."""
        x, y = self.place_of(start)
        launch, run = launch / self.grid.tile_size[1], spare * self.run
        for across in range(-4, 5):
            before = y
            for t in (tick / 200 for tick in range(1, 600)):
                here = x + math.copysign(min(run * t, abs(across)), across), y + (self.pull * t / 2 - launch) * t
                row = math.floor(here[1])
                if before < row and self.on_floor(here[0], row):
                    if abs(across) <= run * (t - 0.05) and self.fits(x + across, row):
                        yield self.cell_of(x + across, row), t
                    break
                if not all(self.fits(here[0], height) for height in (here[1] - 0.15, here[1], before)):
                    break
                before = here[1]
