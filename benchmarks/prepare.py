"""What `prepare()` costs and gains over terrain with 8 moves, with no memory for a hierarchy and with enough.

pip install numpy
python benchmarks/prepare.py [rooms-512] [caves-512] [open-512] [serpentine] [rooms-1024] [rooms-2048]

Without names it runs all but the last, which takes two minutes and 2 GB. The last two columns are for a map that is
then edited before every tenth query, half of the time by digging, so they include the edits and the mending.
"""

import gc
import sys
import time
import tracemalloc
from collections.abc import Callable

import numpy as np
from maps import Cell, blobs, rooms, with_terrain

from gridstar import WALL, Grid, Pathfinder

QUERIES = 100  # and fewer on bigger maps
AMPLE = 4 * 2**30


def serpentine() -> np.ndarray:
    """One corridor, 6 wide, whose costs differ by less than landmarks can tell."""
    costs = 1 + np.random.default_rng(1).random((201, 201)) / 10_000
    costs[6::14, :-6] = costs[13::14, 6:] = WALL
    return costs


MAPS: dict[str, Callable[[], np.ndarray]] = {
    "rooms-512": lambda: with_terrain(rooms(512)),
    "caves-512": lambda: with_terrain(blobs((512, 512), 4) > 0.3),
    "open-512": lambda: with_terrain(np.ones((512, 512), bool)),
    "serpentine": serpentine,
    "rooms-1024": lambda: with_terrain(rooms(1024)),
    "rooms-2048": lambda: with_terrain(rooms(2048)),
}


def random_cells(among: np.ndarray, count: int, seed: int) -> list[Cell]:
    return [(x, y) for y, x in np.random.default_rng(seed).choice(np.argwhere(among), count).tolist()]


def milliseconds_each(finder: Pathfinder, queries: list[tuple[Cell, Cell]], edits: list[Cell]) -> list[float]:
    times = []
    for index, query in enumerate(queries):
        began = time.process_time()
        if edits and index % 10 == 0:
            finder.grid[edits[index // 10]] = 2
        finder.find_path(*query)
        times.append(1000 * (time.process_time() - began))
    return times


def measure(name: str, costs: np.ndarray, memory: int | None) -> None:
    finder, count = Pathfinder(Grid.from_costs(costs)), QUERIES * 512 // max(len(costs), 512)
    joined = np.isfinite(np.asarray(finder.flow_field([finder.nearest_open((len(costs) // 2,) * 2)])))
    queries = list(zip(random_cells(joined, count, 1), random_cells(joined, count, 2), strict=True))
    walls = ~joined & np.roll(joined, 1, 0) if not joined.all() else joined
    edits = [cell for pair in zip(random_cells(walls, 5, 3), random_cells(joined, 5, 4), strict=True) for cell in pair]
    tracemalloc.start()
    began = time.process_time()
    helped = memory is not None and finder.prepare(memory=memory)
    seconds, held = time.process_time() - began, tracemalloc.get_traced_memory()[0]
    tracemalloc.stop()
    still, edited = milliseconds_each(finder, queries, []), milliseconds_each(finder, queries, edits)
    kind = {None: "unprepared", 0: "memory=0", AMPLE: "ample memory"}[memory]
    print(f"{name:12}{kind:14}{helped!s:7}{seconds:6.1f}{held / 2**20:7.0f}{np.mean(still):9.2f}", end="")
    print(f"{np.mean(edited):9.2f}{max(edited):9.1f}", flush=True)


def main() -> None:
    gc.disable()
    print(f"{'':26}{'helped':7}{'s':>6}{'MiB':>7}{'query ms':>9}{'edited':>9}{'slowest':>9}")
    for name in sys.argv[1:] or list(MAPS)[:-1]:
        costs = MAPS[name]()
        for memory in None, 0, AMPLE:
            measure(name, costs, memory)
            gc.collect()


if __name__ == "__main__":
    main()
