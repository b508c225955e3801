"""Random maps with thin walls, one-way steps, links and edits, and movers of all sizes under hard blows."""

import math
import pickle
import random

from hypothesis import given, settings
from hypothesis import strategies as st
from swarm.arena import TICK, gap_to, wall_boxes

from gridstar import WALL, Grid, Pathfinder, Swarm


def examples(share):
    return settings(max_examples=math.ceil(share * settings.default.max_examples))


def footprint(finder):
    return finder.size if isinstance(finder.size, tuple) else (finder.size, finder.size)


class RandomWorld:
    def __init__(self, seed, *, links=True, side=8, count=7):
        self.dice = dice = random.Random(seed)
        width, height = dice.randint(4, side), dice.randint(4, side)
        costs = [[dice.choices([1, 3, WALL], [15, 2, 3])[0] for _ in range(width)] for _ in range(height)]
        placement = dice.choice([{}, {"origin": (-3, 5), "offset": (0.3, -70), "y_up": True}])
        self.grid = grid = Grid.from_costs(costs, tile_size=dice.choice([1, 32, (16, 10)]), **placement)
        self.tile = min(grid.tile_size)
        self.cells = [(grid.origin[0] + x, grid.origin[1] + y) for x in range(width) for y in range(height)]
        self.clearing = [(grid.origin[0] + x, grid.origin[1] + y) for x in range(2) for y in range(2)]
        for cell in self.clearing:  # so that each mover fits somewhere
            grid[cell] = 1
        self.blocked = set()
        for _ in range(dice.randrange(side)):
            self.block_a_step()
        for _ in range(dice.randrange(3) * links):
            grid.add_link(*dice.sample(self.cells, 2), dice.choice([0.5, 4]))
        self.swarm = Swarm(grid)
        finders = [self.finder() for _ in range(2)]
        for _ in range(dice.randint(1, count)):
            finder = dice.choice(finders)
            radius = self.tile * dice.choice([0.05, 0.3, 0.4, 0.5]) * min(footprint(finder))
            self.swarm.add(self.point(), finder, self.tile * dice.uniform(6, 12), radius=radius)

    def finder(self):
        size = self.dice.choice([(1, 1), (1, 1), (1, 1), (2, 2), (1, 2)])
        options = self.dice.choice([{}, {}, {"moves": 4}, {"cut_corners": "always"}])
        return Pathfinder(self.grid, size=size, **options)

    def point(self):
        x, y = self.grid.center(self.dice.choice(self.cells))
        return x + self.tile * self.dice.choice([-0.49, 0, 0.2]), y + self.tile * self.dice.choice([-0.3, 0, 0.49])

    def block_a_step(self):
        a = self.dice.choice(self.cells)
        dx, dy = self.dice.choice([(1, 0), (0, 1), (-1, 0), (0, -1)])
        b, both_ways = (a[0] + dx, a[1] + dy), self.dice.random() < 0.6
        if b in self.grid and not {a, b} <= set(self.clearing):
            self.grid.block_step(a, b, both_ways=both_ways)
            self.blocked |= {(a, b), (b, a)} if both_ways else {(a, b)}

    def edit(self):
        if self.dice.random() < 0.3:
            self.block_a_step()
        elif (cell := self.dice.choice(self.cells)) not in self.clearing:
            self.grid[cell] = self.dice.choice([1, WALL])

    def give_orders(self):
        dice, movers = self.dice, list(self.swarm)
        chosen, other = dice.sample(movers, dice.randint(1, len(movers))), dice.choice(movers)
        kind, point, turn = dice.randrange(7), self.point(), dice.random() * math.tau
        if kind == 0:
            self.swarm.send(chosen, point)
        for mover in chosen:
            target = point if other is mover else other
            if kind == 1:
                mover.go_to(self.point())
            elif kind in (2, 3):
                (mover.chase if kind == 2 else mover.flee)(target)
            elif kind == 4:
                mover.patrol([point, self.point()])
            elif kind == 5:
                mover.steer(math.cos(turn), math.sin(turn))
            elif kind == 6:
                mover.push([self.tile * dice.choice([-300, -20, 0, 50, 1e9]) for _ in "xy"])

    def churn(self):
        """Something of all that a game may do between two frames."""
        dice, mover = self.dice, self.dice.choice(list(self.swarm))
        self.give_orders()
        if dice.random() < 0.4:
            self.edit()
        if dice.random() < 0.2:
            mover.place(self.point())
        if dice.random() < 0.2:
            self.swarm.remove(mover)
            self.swarm.add(self.point(), mover.finder, dice.choice([0, 9 * self.tile]), radius=mover.radius)

    def walls(self):
        return wall_boxes(self.grid, [(a, b) for a, b in self.blocked if (b, a) in self.blocked])


def unit_cell(mover):
    """The footprint that it is nearest to the middle of."""
    grid, (x, y) = mover.finder.grid, mover.position
    columns, rows = footprint(mover.finder)
    return grid.cell_at((x - (columns - 1) / 2 * grid.tile_size[0], y - (rows - 1) / 2 * grid.tile_size[1]))


def strict_twin(finder):
    return Pathfinder(finder.grid, moves=4, size=finder.size)


@examples(0.2)
@given(st.integers(0, 2**32))
def test_nobody_is_ever_in_a_wall_or_on_the_wrong_side_of_one(seed):
    world = RandomWorld(seed, links=False)
    for _ in range(6):
        world.churn()
        world.swarm.update(0)
        walls, twins = world.walls(), {mover: strict_twin(mover.finder) for mover in world.swarm}
        for _ in range(8):
            before = {mover: unit_cell(mover) for mover in world.swarm}
            world.swarm.update(TICK)
            for mover, cell in before.items():
                assert gap_to(walls, mover.position) > 0.999 * mover.radius
                if (now := unit_cell(mover)) != cell:
                    path = twins[mover].find_path(cell, now)
                    assert path.found
                    assert len(path) <= 3 or math.hypot(*mover.velocity) * TICK > 0.4 * world.tile
    for _ in range(8):
        world.swarm.update(0.37 * TICK)
        assert all(gap_to(walls, mover.position) > 0.999 * mover.radius for mover in world.swarm)


@examples(0.2)
@given(st.integers(0, 2**32))
def test_each_that_has_a_route_arrives(seed):
    world = RandomWorld(seed)
    goals, arrived = {}, []
    for mover in world.swarm:
        goals[mover] = world.dice.choice(world.cells)
        (x, y), (columns, rows) = world.grid.center(goals[mover]), footprint(mover.finder)
        mover.go_to(
            (x + 0.49 * (columns - 1) * world.grid.tile_size[0], y + 0.49 * (rows - 1) * world.grid.tile_size[1])
        )
        mover.push((world.dice.uniform(-40, 40) * world.tile, 0))
    for _ in range(3):
        arrived += [event.agent for event in world.swarm.update(0.1) if event.kind == "arrived"]
        world.edit()
    arrived += [event.agent for event in world.swarm.update(40) if event.kind == "arrived"]
    assert len(set(arrived)) == len(arrived)
    for mover in set(goals) - set(arrived):
        assert not strict_twin(mover.finder).connected(unit_cell(mover), goals[mover])
    assert all(mover.velocity == (0, 0) for mover in set(goals) - set(arrived))


def outcome(world, rate):
    events = []
    for _ in range(4):
        world.churn()
        for _ in range(rate):
            events += [(event.kind, event.cell) for event in world.swarm.update(0.25 / rate)]
    return events, list(world.swarm.positions())


@examples(0.12)
@given(st.integers(0, 2**32))
def test_a_saved_swarm_plays_on_exactly_at_any_frame_rate(seed):
    world = RandomWorld(seed)
    outcome(world, 1)
    world.churn()
    copy = pickle.loads(pickle.dumps(world))
    assert outcome(copy, 36) == outcome(world, 2)
