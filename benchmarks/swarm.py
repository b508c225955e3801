"""Times `Swarm.update` and `positions()` among pillars, beside RVO2's step if `pyrvo` is installed.

Run it with: python benchmarks/swarm.py

RVO2 only keeps discs apart here: it finds no routes, and is not told of the walls. The worst frame is also given in
flow fields, which is the time to flood the same map once.
"""

import random
import statistics
import time
import tracemalloc

from gridstar import COMPILED, WALL, Grid, Pathfinder, Swarm

FRAMES, DT = 420, 1 / 60
SPEED, RADIUS = 4, 0.4
SIDES = {1000: 96, 10_000: 304}  # the same density


class Scene:
    def __init__(self, count, side):
        self.dice, self.side = random.Random(1), side
        self.grid = Grid.from_walls([[x % 8 == y % 8 == 0 for x in range(side)] for y in range(side)])
        self.finder, self.swarm = Pathfinder(self.grid), Swarm(self.grid)
        self.floor = [self.grid.center(cell) for cell in self.grid.find(1)]
        self.player = self.swarm.add((side / 2 - 20, side // 16 * 8 + 4.5), self.finder, 0, radius=RADIUS)
        points = self.dice.sample(self.floor, count)
        self.movers = [self.swarm.add(point, self.finder, SPEED, radius=RADIUS) for point in points]

    def play(self, each_frame=lambda frame: None):
        """The seconds that each frame took."""
        return [timed(self.frame, each_frame, frame) for frame in range(FRAMES)]

    def frame(self, each_frame, frame):
        each_frame(frame)
        self.swarm.update(DT)
        self.swarm.positions()

    def move_player(self, frame):
        x, y = self.player.position
        self.player.place((x + SPEED * DT, y))

    def scatter(self):
        for mover in self.movers:
            mover.go_to(self.dice.choice(self.floor))


def timed(job, *arguments):
    began = time.process_time()
    job(*arguments)
    return time.process_time() - began


def chase(scene):
    for mover in scene.movers:
        mover.chase(scene.player)
    return scene.play(scene.move_player)


def flee(scene):
    for mover in scene.movers:
        mover.flee(scene.player)
    return scene.play(scene.move_player)


def goals_of_their_own(scene):
    scene.scatter()
    return scene.play()


def a_wall_across_the_map(scene):
    scene.scatter()
    scene.swarm.update(4)
    scene.grid.fill(scene.side // 2, 4, 1, scene.side - 4, WALL)
    return scene.play()


def at_rest(scene):
    scene.swarm.update(10)
    return scene.play()


def rvo2(scene):
    import pyrvo

    peer = pyrvo.RVOSimulator(DT, 3, 10, 1, 0.2, RADIUS, SPEED)
    for index, (x, y) in enumerate(mover.position for mover in scene.movers):
        toward = complex(scene.side / 2 - x, scene.side / 2 - y)
        peer.add_agent((x, y))
        peer.set_agent_pref_velocity(index, [SPEED * toward.real / abs(toward), SPEED * toward.imag / abs(toward)])
    return [timed(peer.do_step) for _ in range(FRAMES)]


def megabytes(count, side):
    tracemalloc.start()
    scene = Scene(count, side)
    scene.scatter()
    scene.swarm.update(3)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak / 1e6


def main():
    print(f"compiled: {COMPILED}\n{'':32}{'mean ms':>9}{'worst ms':>10}{'in fields':>11}")
    for count, side in SIDES.items():
        finder = Scene(0, side).finder
        field = statistics.median(timed(finder.flow_field, [(1, 1)]) for _ in range(9))
        for case in chase, flee, goals_of_their_own, a_wall_across_the_map, at_rest, rvo2:
            try:
                seconds = case(Scene(count, side))
            except ModuleNotFoundError:
                continue
            name, mean, worst = case.__name__.replace("_", " "), statistics.fmean(seconds), max(seconds)
            print(f"{count:>6,}  {name:24}{1000 * mean:9.3f}{1000 * worst:10.2f}{worst / field:11.1f}", flush=True)
        print(f"{count:>6,}  with goals of their own take {megabytes(count, side):.0f} MB")


if __name__ == "__main__":
    main()
