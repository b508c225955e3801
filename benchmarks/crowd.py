"""Times `Crowd.update`: agents walk on 256 by 256 cells, with an edit each second.

Run it with: python benchmarks/crowd.py [--seconds 30] [--all] [--beside PYTHON]

PYTHON is an interpreter that has another release of gridstar installed. It is timed too.

Each row has a process of its own. They take turns, a second of game time each, so that a slow moment of the machine
falls on all alike.
"""

import argparse
import json
import os
import random
import resource
import statistics
import subprocess
import sys
import time
from collections import Counter

from gridstar import COMPILED, WALL, Crowd, Grid, Pathfinder

SIDE = 256
FPS = 60
SPEED = 4  # cells a second; the target is half as fast again
COUNTS = 100, 1000, 10_000

CHASE, OWN_GOALS, GHOSTS = "chase", "goals of their own", "the same, solid=False"
ROWS = {
    CHASE: {},
    OWN_GOALS: {"order": "patrol"},
    GHOSTS: {"order": "patrol", "solid": False},
    "chase, 4 moves": {"moves": 4},
    "chase, solid=False": {"solid": False},
    "chase a slow target, in a jam": {"target_speed": 0.5},
    "flee": {"order": "flee"},
    "idle": {"order": None},
}


def play(count, *, solid=True, order="chase", moves=8, target_speed=1.5 * SPEED):
    """For each second: the milliseconds that each frame's update took, and the events of each kind."""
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
            getattr(agent, order)(rng.sample(cells, 3) if order == "patrol" else target)
    while True:
        times, events = [], Counter()
        for frame in range(FPS):
            if frame == FPS - 1:
                grid[cells.pop()] = WALL
            start = time.process_time()
            happened = crowd.update(1 / FPS)
            times.append((time.process_time() - start) * 1000)
            events.update(event.kind for event in happened)
        yield times, events


def serve(name, count):
    """Plays a second for each line of input."""
    for _, second in zip(sys.stdin, play(count, **ROWS[name]), strict=False):
        peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)
        print(json.dumps([*second, peak]), flush=True)


class Row:
    def __init__(self, name, count, python=None):
        self.label = f"{name + ', other release' * bool(python):34}{count:>7,}"
        self.times, self.events, self.megabytes = [], Counter(), 0
        environment = {key: value for key, value in os.environ.items() if key != "PYTHONPATH" or not python}
        command = [python or sys.executable, __file__, "--serve", name, str(count)]
        self.process = subprocess.Popen(command, env=environment, stdin=subprocess.PIPE, stdout=subprocess.PIPE)

    def play_a_second(self):
        self.process.stdin.write(b"\n")
        self.process.stdin.flush()
        times, events, self.megabytes = json.loads(self.process.stdout.readline())
        self.times += times
        self.events.update(events)

    @property
    def mean(self):
        return statistics.mean(self.times)

    def __str__(self):
        p99, worst, events = statistics.quantiles(self.times, n=100)[-1], max(self.times), self.events
        counts = f"{events['entered']:>11,}{events['blocked']:>9,}{self.megabytes:6.0f}"
        return f"{self.label}{self.mean:9.3f}{p99:9.2f}{worst:9.1f}{counts}"


def time_rows(rows, seconds):
    for _ in range(seconds):
        for row in rows:
            row.play_a_second()
    for row in rows:
        row.process.communicate()
        print(row)


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--seconds", type=int, default=30, help="of game time, for each row")
    parser.add_argument("--all", action="store_true", help="also time jams, fleeing and idle agents")
    parser.add_argument("--beside", metavar="PYTHON")
    parser.add_argument("--serve", nargs=2, help=argparse.SUPPRESS)
    options = parser.parse_args()
    if options.serve:
        serve(options.serve[0], int(options.serve[1]))
        return
    print(f"{'Compiled' if COMPILED else 'Plain'} core. Milliseconds a frame; a quarter of a 60 Hz frame is 4.17.")
    print(f"{'':34}{'agents':>7}{'mean':>9}{'99th':>9}{'worst':>9}{'steps':>11}{'jams':>9}{'MB':>6}")
    rows = {(name, count): Row(name, count) for name in (CHASE, OWN_GOALS, GHOSTS) for count in COUNTS}
    others = {key: Row(*key, options.beside) for key in rows} if options.beside else {}
    time_rows([row for key in rows for row in (rows[key], others.get(key)) if row], options.seconds)
    for (name, count), other in others.items():
        print(f"{name:34}{count:>7,}{rows[name, count].mean / other.mean:9.2f} times as long as in the other release")
    chasers = rows[CHASE, 1000].mean
    print(f"1,000 with goals of their own take {rows[OWN_GOALS, 1000].mean / chasers:.2f} times as long as chasers.")
    print("Ten times the agents, on the same map, take this many times as long from 100, and from 1,000:")
    for name in CHASE, OWN_GOALS, GHOSTS:
        few, some, many = (rows[name, count].mean for count in COUNTS)
        print(f"{name:34}{some / few:7.1f}{many / some:9.1f}")
    if options.all:
        time_rows([Row(name, 10_000 if name == "idle" else 1000) for name in list(ROWS)[3:]], options.seconds)


if __name__ == "__main__":
    main()
