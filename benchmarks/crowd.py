"""Times `Crowd.update`: agents chase one moving target on 256 by 256 cells, with an edit each second.

Run it with: python benchmarks/crowd.py [--seconds 30]
"""

import argparse
import random
import statistics
import time
from collections import Counter

from gridstar import COMPILED, WALL, Agent, Crowd, Grid, Pathfinder

SIDE = 256
FPS = 60
SPEED = 4  # cells a second; the target is half as fast again


def run(count, seconds, *, solid=True, order=Agent.chase, moves=8, target_speed=1.5 * SPEED):
    """The milliseconds that each frame's update took, and how many events of each kind there were."""
    rng = random.Random(1)
    grid = Grid.from_walls([[rng.random() < 0.15 for _ in range(SIDE)] for _ in range(SIDE)])
    finder, crowd = Pathfinder(grid, moves=moves), Crowd(grid)
    cells = list(finder.reach(finder.nearest_open((SIDE // 2, SIDE // 2)), WALL))
    cells.sort()
    rng.shuffle(cells)
    target = crowd.add(cells.pop(), finder, speed=target_speed, solid=False)
    target.patrol([cells.pop() for _ in range(20)])
    for _ in range(count):
        agent = crowd.add(cells.pop(), finder, speed=SPEED * rng.uniform(0.8, 1.2), solid=solid)
        if order:
            order(agent, target)
    times, events = [], Counter()
    for frame in range(seconds * FPS):
        if frame % FPS == FPS - 1:
            grid[cells.pop()] = WALL
        start = time.perf_counter()
        happened = crowd.update(1 / FPS)
        times.append((time.perf_counter() - start) * 1000)
        events.update(event.kind for event in happened)
    return times, events


def report(name, count, seconds, **options):
    times, events = run(count, seconds, **options)
    mean, p99 = statistics.mean(times), statistics.quantiles(times, n=100)[-1]
    print(f"{name:34}{count:>7,}{mean:9.3f}{p99:9.2f}{max(times):9.1f}{events['entered']:>11,}{events['blocked']:>9,}")
    return mean


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seconds", type=int, default=30, help="of game time, for each row")
    seconds = parser.parse_args().seconds
    print(f"{'Compiled' if COMPILED else 'Plain'} core. Milliseconds a frame; a quarter of a 60 Hz frame is 4.17.")
    print(f"{'':34}{'agents':>7}{'mean':>9}{'99th':>9}{'worst':>9}{'steps':>11}{'jams':>9}")
    few, some, many = (report("chase", count, seconds) for count in (100, 1000, 10_000))
    report("chase, 4 moves", 1000, seconds, moves=4)
    report("chase, solid=False", 1000, seconds, solid=False)
    report("chase a slow target, in a jam", 1000, 2 * seconds, target_speed=0.5)
    report("flee", 1000, seconds, order=Agent.flee)
    report("idle", 1000, seconds, order=None)
    report("idle", 10_000, seconds, order=None)
    print(f"Ten times the agents take {some / few:.1f} times as long from 100, and {many / some:.1f} from 1,000.")


if __name__ == "__main__":
    main()
