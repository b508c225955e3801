"""The same calls give the same results, to the last bit, on each platform and on both cores.

Each kind of scenario has one line in fixtures/digest.txt. After a change that is meant to alter results, record them
again with `python tests/test_digest.py`, and see that only the lines you expect have changed.
"""

import hashlib
import pathlib
import random
from contextlib import suppress

import pytest
from randomly import PALETTES, random_cell, random_grid, random_level, random_options, random_shape, random_unit

from gridstar import CellError, Crowd, Gravity, Grid, Pathfinder, Swarm

RECORD = pathlib.Path(__file__).parent / "fixtures" / "digest.txt"


def random_finder(rng):
    palette, size = rng.choice(PALETTES), (rng.choice([9, 70]), 12)
    shape = random_shape(rng, *size)
    grid = random_level(rng, *size, **shape) if rng.random() < 0.7 else random_grid(rng, *size, palette, **shape)
    return random_unit(rng, grid, palette)


def random_room(rng, units, **shape):
    """A grid, and so many open cells of it."""
    grid = Grid.from_text(["".join(rng.choices(".#3", [16, 3, 1], k=14)) for _ in range(10)], **shape)
    return grid, rng.sample(grid.find("."), units)


def paths(rng):
    finder = random_finder(rng)
    for options in {}, {}, random_options(rng, finder.grid):
        path = finder.find_path(random_cell(rng, finder.grid), random_cell(rng, finder.grid), **options)
        yield path.cells, path.costs, path.status, path.expanded, finder.smooth(path, radius=0.3)


def fields(rng):
    finder = random_finder(rng)
    field, cell = finder.flow_field([random_cell(rng, finder.grid)]), random_cell(rng, finder.grid)
    yield field.path(cell).cells, field.cost(cell), field.away(cell), list(dict(finder.reach(cell, 5)).items())


def regions(rng):
    yield [list(region) for region in random_finder(rng).regions()]


def sight(rng):
    finder = random_finder(rng)
    a, b = random_cell(rng, finder.grid), random_cell(rng, finder.grid)
    yield list(finder.visible(a, 7.5)), finder.line(a, b), list(finder.around([b], 3, sight=True))


def any_angle(rng):
    grid, cells = random_room(rng, 2, tile_size=(16, 12))
    line = Pathfinder(grid).find_any_angle(*map(grid.center, cells), body=rng.choice([0, 5, (9, 4)]))
    yield list(line), line.length


def plans(rng):
    grid, cells = random_room(rng, 16)
    plan = Pathfinder(grid, moves=4).plan_group(cells[:8], cells[8:], improve=3, limit=300)
    yield plan.paths, plan.cost


def crowds(rng):
    shape = rng.choice([{}, {}, {"layout": "odd-r"}, {"wrap": "xy"}])
    grid, cells = random_room(rng, 20, **shape)
    crowd, finder = Crowd(grid, swaps=rng.random() < 0.5), Pathfinder(grid)
    agents = [crowd.add(cell, finder, rng.uniform(2, 6), slowed_by_cost=rng.random() < 0.3) for cell in cells]
    crowd.send(agents[:8], cells[-1])
    for agent in agents[8:14]:
        agent.go_to(rng.choice(cells))
    agents[14].chase(agents[0])
    agents[15].flee(agents[1])
    agents[16].patrol(cells[:3])
    agents[17].follow(agents[8])
    if not shape:
        for agent in agents[8:14]:
            with suppress(CellError):  # most have no room to grow
                agent.finder = Pathfinder(grid, size=2)
    for frame in range(40):
        if frame % 10 == 9:
            grid[random_cell(rng, grid)] = rng.choice(".#")
        yield [(event.kind, agents.index(event.agent)) for event in crowd.update(0.1)]
        yield [agent.position for agent in agents]


def swarms(rng):
    grid, cells = random_room(rng, 20, tile_size=16)
    swarm, finder = Swarm(grid), Pathfinder(grid)
    movers = [swarm.add(grid.center(cell), finder, rng.uniform(30, 90), radius=rng.uniform(3, 7)) for cell in cells]
    swarm.send(movers[:8], grid.center(cells[-1]))
    for mover in movers[8:16]:
        mover.chase(movers[-1])
    movers[16].flee(movers[0])
    movers[17].steer(0.3, -1)
    for frame in range(20):
        if frame % 5 == 4:
            grid[random_cell(rng, grid)] = rng.choice(".#")
            rng.choice(movers).push((rng.uniform(-200, 200), rng.uniform(-200, 200)))
        yield [event.kind for event in swarm.update(0.07)], list(swarm.positions())
    yield finder.cast(movers[0].position, movers[-1].position, radius=2)


def flights(rng):
    rows = ["".join(rng.choices(".#H=", [30, 5, 1, 2], k=16)) for _ in range(9)]
    grid = Grid.from_text([*rows, "#" * 16], {"H": 1, "=": 1}, tile_size=16)
    gravity = Gravity(pull=900, run=rng.uniform(70, 120), jump=rng.uniform(200, 330), ladders=["H"], platforms=["="])
    finder = Pathfinder(grid, gravity=gravity)
    for _ in range(4):
        path = finder.find_path(*rng.sample(grid.find("."), 2))
        yield path.costs, [(action.kind, action.start, action.end) for action in path.actions]
        for flight in filter(None, (action.flight for action in path.actions)):
            yield flight.takeoff, flight.launch, flight.seconds, flight.at(flight.seconds / 3)


SCENARIOS = {paths: 100, fields: 40, regions: 20, sight: 30, any_angle: 30, plans: 8, crowds: 8, swarms: 4, flights: 8}


def digest(scenario):
    results = [list(scenario(random.Random(seed))) for seed in range(SCENARIOS[scenario])]
    return f"{scenario.__name__} {hashlib.sha256(repr(results).encode()).hexdigest()[:16]}"


@pytest.mark.parametrize("scenario", SCENARIOS)
def test_results_are_those_recorded(scenario):
    assert digest(scenario) in RECORD.read_text(encoding="utf-8").splitlines()


if __name__ == "__main__":
    RECORD.write_text("".join(f"{digest(scenario)}\n" for scenario in SCENARIOS), encoding="utf-8")
