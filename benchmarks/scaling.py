"""How time and memory grow: with the map, with links, with threads, and over a long game.

pip install numpy
python benchmarks/scaling.py [locality] [regions] [fields] [links] [goals] [memory] [threads] [soak]
"""

import gc
import itertools
import random
import sys
import time
import timeit
import tracemalloc
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import partial

import numpy as np
from maps import rooms, with_terrain

from gridstar import WALL, Grid, Pathfinder


def microseconds(call: Callable[[], object], number: int = 200) -> float:
    call()
    return 1e6 * min(timeit.repeat(call, number=number, repeat=9)) / number


def local_queries(side: int, even: bool) -> dict[str, Callable[[], object]]:
    """Queries round a short wall in the middle of an empty map, which also has one sealed cell."""
    grid, mid = Grid(side, side), side // 2
    grid.fill(mid, mid - 2, 1, 5, WALL)
    grid.paste([[WALL] * 3, [WALL, 1, WALL], [WALL] * 3], (2, 2))
    grid[0, 0] = 1 if even else 2
    finder, start, goal = Pathfinder(grid), (mid - 5, mid), (mid + 5, mid)
    tiles = itertools.cycle([WALL, 1])

    def edit_and_query() -> None:
        grid[mid, mid + 3] = next(tiles)
        finder.find_path(start, goal)

    return {
        "ten steps": lambda: finder.find_path(start, goal),
        "edit, then ten steps": edit_and_query,
        "sealed goal again": lambda: finder.find_path(start, (3, 3)),
        "blocked": lambda: finder.find_path(start, goal, blocked=[(mid - 3, mid), (mid + 2, mid)]),
        "extra_cost": lambda: finder.find_path(start, goal, extra_cost={(mid - 3, mid): 4}),
        "reach 10": lambda: finder.reach(start, 10),
        "field to 10": lambda: finder.flow_field([goal], max_cost=10).next(start),
        "field to 25": lambda: finder.flow_field([goal], max_cost=25).next(start),
    }


def locality() -> None:
    print(f"{'microseconds':30}{'64 by 64':>10}{'2048 by 2048':>14}{'ratio':>7}")
    for even in True, False:
        small, big = local_queries(64, even), local_queries(2048, even)
        for name in small:
            one, other = microseconds(small[name]), microseconds(big[name])
            print(f"{'even' if even else 'uneven':8}{name:22}{one:10.1f}{other:14.1f}{other / one:7.1f}")


def regions() -> None:
    """Questions whose answer is no, on a map with a wall across it. Each follows an edit far away."""
    grid = Grid.from_walls(np.random.default_rng(1).random((1024, 1024)) < 0.1)
    grid.fill(500, 500, 24, 24, 1)
    grid.fill(512, 0, 1, 1024, WALL)
    finder, start, near, beyond = Pathfinder(grid), (502, 512), (506, 512), (516, 512)
    ring, tiles = list(finder.around([near], 1, min_steps=1)), itertools.cycle([WALL, 1])
    field = microseconds(lambda: finder.flow_field([start]), 1)
    labelling = 1e6 * timeit.timeit(lambda: finder.connected(start, beyond), number=1)
    print(f"microseconds on 1024 by 1024: a flow field {field:,.0f}, the first `connected` {labelling:,.0f}")

    def after_an_edit(call: Callable[[], object]) -> None:
        grid[50, 50] = next(tiles)
        call()

    for name, call in {
        "connected": lambda: finder.connected(start, beyond),
        "a path to the other side": lambda: finder.find_path(start, beyond),
        "the same, with closest": lambda: finder.find_path(start, beyond, closest=True),
        "a goal that blocked rings": lambda: finder.find_path(start, near, blocked=ring),
    }.items():
        print(f"{name:30}{microseconds(partial(after_an_edit, call), 20):10.1f}")


def fields() -> None:
    grid, rng = Grid.from_costs(with_terrain(rooms(512))), random.Random(1)
    finder = Pathfinder(grid, moves=4)
    whole = microseconds(lambda: finder.flow_field([(257, 257)]).cost((1, 1)), 5)
    field = finder.flow_field([(257, 257)])
    cells = rng.sample([cell for cell in finder.reach((257, 257), WALL) if cell != (257, 257)], 200)

    def close_and_reopen_each() -> None:
        for cell in cells:
            for tile in WALL, grid[cell]:
                grid[cell] = tile
                field.cost((1, 1))

    repair = microseconds(close_and_reopen_each, 1) / (2 * len(cells))
    print(f"a flow field on 512 by 512: {whole:,.0f} microseconds to make, {repair:,.0f} to repair after one edit")


def links() -> None:
    for count in 0, 10, 1000:
        grid, rng = Grid.from_costs(with_terrain(rooms(512))), random.Random(1)
        while len(grid.links) < count:
            grid.add_link(*((rng.randrange(512), rng.randrange(512)) for _ in range(2)), cost=50)
        query = lambda finder=Pathfinder(grid): finder.find_path((1, 1), (510, 510))  # noqa: B008, E731
        print(f"{count:5} links: {1000 * microseconds(query, 1) / query().expanded:.0f} ns a node")
    for count in 100, 30_000:
        print(f"{count:5} links: {one_more_link(count):.0f} microseconds to add one and find a short path")
    print(f"eight floors of 100 by 100, bottom to top: {share_of_floors_expanded():.0%} of the cells are expanded")


def one_more_link(count: int) -> float:
    grid, rng = Grid(512, 512), random.Random(1)
    finder = Pathfinder(grid)

    def add_link() -> None:
        grid.add_link((rng.randrange(512), rng.randrange(256)), (rng.randrange(512), rng.randrange(256, 512)), 50)

    for _ in range(count):
        add_link()
    return microseconds(lambda: (add_link(), finder.find_path((100, 100), (110, 104))), 10)


def share_of_floors_expanded() -> float:
    rng = np.random.default_rng(1)
    costs = 1 + rng.random((100, 8 * 101)) / 10
    costs[:, 100::101] = WALL
    grid = Grid.from_costs(costs)
    for floor in range(7):
        for x, y in rng.integers(100, size=(3, 2)).tolist():
            grid.add_link((101 * floor + x, y), (101 * (floor + 1) + x, y), 1, both_ways=True)
    finder, trips = Pathfinder(grid), rng.integers(100, size=(20, 4)).tolist()
    return float(np.mean([finder.find_path((a, b), (707 + c, d)).expanded for a, b, c, d in trips])) / 80_000


def goals() -> None:
    grid, rng = Grid(400, 300), random.Random(1)
    grid.fill(360, 0, 40, 300, WALL)
    finder, solid = Pathfinder(grid), np.array([(x, y) for x in range(380, 400) for y in range(50, 250)])
    closest = microseconds(lambda: finder.find_nearest((5, 150), solid, closest=True), 1)
    print(
        f"closest to 4,000 solid goals: {closest / microseconds(lambda: finder.flow_field([(5, 150)]), 1):.1f} floods"
    )
    field = finder.flow_field([(rng.randrange(360), rng.randrange(300)) for _ in range(500)])

    def come_and_go() -> None:
        cell = rng.randrange(360), rng.randrange(300)
        for change in field.add_goal, field.remove_goal:
            change(cell)
            field.next((3, 3))

    print(f"a field of 500 goals: {microseconds(come_and_go) / 2:.0f} microseconds to add or remove one, and read it")


def held_by(make: Callable[[], object]) -> int:
    tracemalloc.start()
    kept = make()
    size = tracemalloc.get_traced_memory()[0]
    tracemalloc.stop()
    del kept
    return size


def memory() -> None:
    def after_queries(costs: np.ndarray) -> Pathfinder:
        finder = Pathfinder(Grid.from_costs(costs))
        finder.find_path((1, 1), (2046, 2046))
        finder.grid.paste([[WALL] * 3, [WALL, 1, WALL], [WALL] * 3], (2, 2))
        finder.find_path((2046, 2046), (3, 3))
        return finder

    for name, costs in ("even", np.where(rooms(2048), 1, WALL)), ("terrain", with_terrain(rooms(2048))):
        size = held_by(lambda costs=costs: after_queries(costs))
        print(f"2048 by 2048, {name}, after a long query and a miss: {size / costs.size:.1f} bytes a cell")


def threads() -> None:
    finder = Pathfinder(Grid.from_costs(with_terrain(rooms(512))))
    queries = [((1, y), (510, 512 - y)) for y in range(1, 512, 8)]

    def seconds(workers: int) -> float:
        with ThreadPoolExecutor(workers) as pool:
            return microseconds(lambda: list(pool.map(finder.find_path, *zip(*queries, strict=True))), 1)

    print(f"two threads give {seconds(1) / seconds(2):.2f} times the throughput of one")


def soak(count: int = 1_000_000) -> None:
    grid, rng = Grid(48, 48), random.Random(1)
    finder, tank = Pathfinder(grid), Pathfinder(grid, moves=4, size=2)
    field = finder.flow_field([(24, 24)])
    actions = [
        lambda a, b: grid.__setitem__(a, rng.choice([1, 1, 1, 3, WALL])),
        lambda a, b: grid.fill(*a, 2, 2, 1),
        lambda a, b: rng.choice([grid.block_step, grid.unblock_step, grid.unblock_step])((5, a[1]), (6, a[1])),
        lambda a, b: grid.add_link((47, 47), (a[0], 0), 9) if b[0] % 2 else grid.remove_link((47, 47), (a[0], 0)),
        lambda a, b: finder.find_path(a, b).cells,
        lambda a, b: tank.find_path(a, b, blocked=[b], closest=True, extra_cost={a: 1}, fewest_turns=True, max_cost=12),
        lambda a, b: finder.start_search(a, b).advance(20),
        lambda a, b: tank.reach(a, 5),
        lambda a, b: field.next(a),
        lambda a, b: finder.flow_field([a], max_cost=4).away(b),
    ]
    tracemalloc.start()
    began = time.perf_counter()
    for done in range(1, count + 1):
        rng.choice(actions)(*((rng.randrange(47), rng.randrange(47)) for _ in range(2)))
        if done % (count // 5) == 0:
            gc.collect()  # it also empties Python's lists of spare objects, which fill slowly and look like a leak
            held = tracemalloc.get_traced_memory()[0]
            print(f"{done:9,} edits and queries, {time.perf_counter() - began:4.0f} s: {held / 1024:,.0f} KiB held")
    tracemalloc.stop()


if __name__ == "__main__":
    parts = {part.__name__: part for part in (locality, regions, fields, links, goals, memory, threads, soak)}
    if set(sys.argv[1:]) - set(parts):
        raise SystemExit(__doc__)
    for name in sys.argv[1:] or parts:
        parts[name]()
        print()
