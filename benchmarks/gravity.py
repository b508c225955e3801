"""What gravity costs on a cave of 400 by 150, in flow fields over the same grid without it.

python benchmarks/gravity.py
"""

import random
import statistics
import time
from collections.abc import Callable
from functools import partial

from gridstar import Gravity, Grid, Pathfinder

WIDTH, HEIGHT = 400, 150


def cave(dice: random.Random) -> Grid:
    grid = Grid.from_text(["." * WIDTH] * (HEIGHT - 1) + ["#" * WIDTH], {"H": 1, "=": 1}, tile_size=32)
    for _ in range(WIDTH * HEIGHT // 28):
        grid.fill(dice.randrange(WIDTH - 6), dice.randrange(3, HEIGHT - 1), dice.randint(1, 6), 1, dice.choice("###="))
    for _ in range(WIDTH * HEIGHT // 120):
        grid.fill(dice.randrange(WIDTH), dice.randrange(3, HEIGHT - 6), 1, dice.randint(2, 6), dice.choice("#HH"))
    return grid


def seconds(call: Callable[[], object]) -> float:
    began = time.process_time()
    call()
    return time.process_time() - began


def measure(size: tuple[int, int], jump: int) -> None:
    dice = random.Random(0)
    grid = cave(dice)
    plain = Pathfinder(grid)
    field = min(seconds(partial(plain.flow_field, [(0, 0)])) for _ in range(9))
    gravity = Gravity(pull=1800, run=200, jump=jump, ladders=["H"], platforms=["="])
    finder = Pathfinder(grid, size=size, gravity=gravity)
    first, digs = seconds(partial(finder.neighbors, (0, 0))), []
    for _ in range(200):
        cell = dice.randrange(WIDTH), dice.randrange(HEIGHT - 1)
        grid[cell] = "." if grid[cell] == "#" else "#"
        digs.append(seconds(partial(finder.neighbors, (0, 0))))
    footholds = [cell for region in finder.regions() for cell in region]
    paths = [seconds(partial(finder.find_path, *dice.sample(footholds, 2))) for _ in range(200)]
    figures = first, statistics.fmean(digs), max(digs), statistics.fmean(paths), max(paths)
    print(f"{size!s:8}{jump:5}{1000 * field:11.2f}", *(f"{each / field:11.2f}" for each in figures))


if __name__ == "__main__":
    print(
        f"{'size':8}{'jump':>5}{'field, ms':>11}",
        *(f"{name:>11}" for name in ("first", "dig", "worst", "path", "worst")),
    )
    for size in (1, 1), (1, 2), (2, 2):
        for jump in 520, 700:
            measure(size, jump)
