"""Seeded random crowds, checked against what must hold whatever happens."""

import math
import random
from collections import Counter
from contextlib import suppress
from itertools import combinations, product

import pytest
from agents.stage import FRAME_RATES, cells, stage
from agents.town import SHAPES, Town
from pytest import approx

from gridstar import Crowd, Pathfinder


def footprint(agent):
    (x, y), size = agent.cell, agent.finder.size
    return list(product(range(x, x + size), range(y, y + size)))


def check_no_cell_is_shared(crowd):
    held = Counter(cell for agent in crowd if agent.is_solid for cell in footprint(agent))
    assert max(held.values()) == 1


@pytest.mark.parametrize("fps", FRAME_RATES)
@pytest.mark.parametrize("seed", range(3))
def test_no_agent_leaves_its_lanes_jumps_shares_a_cell_or_enters_a_wall(seed, fps):
    town = Town(seed, wild=False)
    grid, crowd, steps = town.grid, town.crowd, 0
    for _ in range(5 * fps):
        if town.dice.random() < 6 / fps:
            town.meddle()
        before = {agent: (agent.position, agent.cell) for agent in crowd}
        events = crowd.update(1 / fps)
        steps += len(cells(events, "entered"))
        check_no_cell_is_shared(crowd)
        for agent, ((old_x, old_y), old_cell) in before.items():
            x, y = agent.position
            assert x % 1 == 0.5 or y % 1 == 0.5
            assert abs(x - old_x) + abs(y - old_y) <= agent.speed / fps + 1e-7
            assert agent.cell == old_cell or not grid.is_wall(agent.cell)
    assert steps > 50


@pytest.mark.parametrize("seed", range(5))
def test_every_step_is_legal_and_every_episode_is_reported_once(seed):
    town = Town(seed, wild=True)
    crowd, trapped, blocked = town.crowd, set(), set()
    for frame in range(200):
        if town.dice.random() < 0.3:
            town.meddle()
            blocked.clear()
        before = {agent: (agent.cell, agent.position) for agent in crowd}
        trapped = {a for a in trapped if not a.teleported and not a.finder.connected(a.cell, a.cell)}
        for event in crowd.update(1 / 30):
            if event.kind == "entered":
                blocked.discard(event.agent)
                trapped.discard(event.agent)
            elif event.kind in ("trapped", "blocked"):
                reported = trapped if event.kind == "trapped" else blocked
                assert event.agent not in reported
                reported.add(event.agent)
        check_no_cell_is_shared(crowd)
        for agent, (cell, position) in before.items():
            agent.teleported, finder = False, agent.finder
            was_at_rest = position == tuple(value + finder.size / 2 for value in cell)
            if was_at_rest and agent.cell != cell and cell[1] != 4:  # row 4 is the conveyor
                assert agent.cell in finder.neighbors(cell)
            if frame % 5 == 0 and (path := agent.path):
                assert path[0] == agent.cell
                assert finder.is_valid(path)


@pytest.mark.parametrize("seed", range(4))
def test_the_frame_rate_changes_nothing(seed):
    def story(fps):
        town, events = Town(seed, wild=False), []
        for _ in range(6):
            events += [(e.kind, e.agent.number, e.cell) for _ in range(fps) for e in town.crowd.update(1 / fps)]
            for _ in range(4):
                town.meddle()
        return Counter(events), [value for agent in town.agents for value in agent.position]

    events, positions = story(1)
    for fps in FRAME_RATES:
        assert story(fps) == (events, approx(positions))


@pytest.mark.parametrize("seed", range(6))
def test_the_frame_rate_changes_nothing_when_much_happens_at_one_instant(seed):
    def story(fps):
        town, events = Town(seed, wild=True, swaps=seed % 2 == 0, **SHAPES[seed % 3]), []
        for agent in town.agents:
            agent.speed = town.dice.randint(1, 5)
        for _ in range(4):
            events += [(e.kind, e.agent.number, e.cell) for _ in range(fps) for e in town.crowd.update(1 / fps)]
            for _ in range(4):
                town.meddle()
        return events, [agent.position for agent in town.agents]

    assert story(1) == story(7) == story(30)


@pytest.mark.parametrize("seed", range(2))
def test_looking_changes_nothing(seed):
    watched, alone = Town(seed, wild=True), Town(seed, wild=True)
    for _ in range(40):
        assert watched.story(1, 0.1) == alone.story(1, 0.1)
        for agent in watched.crowd:
            _ = agent.path, agent.touching()


@pytest.mark.parametrize("seed", range(4))
def test_catches_and_touches_agree_with_the_positions(seed):
    dice = random.Random(seed)
    grid, _, crowd = stage(["." * 9] * 9)
    finders = [Pathfinder(grid, moves=moves, size=size) for moves in (4, 8) for size in (1, 2)]
    spots = list(product(range(0, 8, 3), repeat=2))
    target, *chasers = (
        crowd.add(cell, dice.choice(finders), speed=dice.uniform(0.5, 3), solid=dice.random() < 0.3)
        for cell in dice.sample(spots, 5)
    )
    target.speed = 5
    target.patrol(dice.sample(spots, 6))
    for chaser in chasers:
        chaser.chase(target)

    def gap(a, b):
        apart = max(abs(one - other) for one, other in zip(a.position, b.position, strict=True))
        return apart - (a.finder.size + b.finder.size) / 2

    before, catches = set(), 0
    for _ in range(400):
        caught = {event.agent for event in crowd.update(1 / 97) if event.kind == "caught"}
        assert all((b in a.touching()) == (gap(a, b) <= 1e-7) for a, b in combinations(crowd, 2))
        after = set(target.touching())
        assert after - before <= caught
        assert all(gap(chaser, target) < 8 / 97 for chaser in caught)  # it may have grazed it between two frames
        assert all(gap(chaser, target) > -8 / 97 for chaser in caught & before)  # or lost it for a moment
        before, catches = after, catches + len(caught)
    assert catches


class UnrulyTown(Town):
    """Its callbacks meddle in the middle of a frame, and now and then fail."""

    def conveyor(self, agent):
        self.meddle()
        if self.dice.random() < 0.05:
            raise InterruptedError
        return super().conveyor(agent)

    def dig(self, agent, cell):
        super().dig(agent, cell)
        self.meddle()


@pytest.mark.parametrize("seed", range(4))
def test_callbacks_that_meddle_or_fail_leave_the_crowd_sound(seed):
    town = UnrulyTown(seed, wild=True)
    for _ in range(60):
        with suppress(InterruptedError):
            town.crowd.update(0.2)
        check_no_cell_is_shared(town.crowd)


@pytest.mark.parametrize("seed", range(12))
def test_a_pack_with_no_route_gets_as_near_as_each_could_alone(seed):
    town = Town(seed, wild=True)
    grid, crowd, finder = town.grid, Crowd(town.grid), Pathfinder(town.grid, size=1 + seed % 2)
    grid.fill(5, 3, 3, 3, "#")
    goal = 6, 4
    starts = [cell for cell in grid.find(".")[::4] if finder.connected(cell, cell)]
    for cell in starts:
        crowd.add(cell, finder, speed=9, solid=False).chase(goal)
    crowd.update(20)

    def distance(cell):
        return min(math.dist(part, goal) for part in product(*(range(at, at + finder.size) for at in cell)))

    assert [distance(agent.cell) for agent in crowd] == approx(
        [min(map(distance, finder.reach(cell, math.inf))) for cell in starts]
    )


def test_a_horde_follows_its_target_there_and_back():
    grid, finder, crowd = stage(["." * 45] * 4)
    target = crowd.add((22, 3), finder, speed=30, solid=False)
    for cell in grid.find(".")[::2][:60]:
        crowd.add(cell, finder, speed=10).chase(target)
    for end, half in (44, range(22, 45)), (0, range(22)):
        target.go_to((end, 3))
        crowd.update(6)
        assert sum(agent.cell[0] in half for agent in crowd) > 45


@pytest.mark.parametrize("moves", [4, 8])
@pytest.mark.parametrize("seed", range(5))
def test_a_dense_crowd_never_locks_up(seed, moves):
    """Each is removed when it arrives, since an idle agent may rightly block a door for good."""
    dice = random.Random(seed)
    text = """
        ....#....#....
        ..............
        ....#....#....
        ##.####.####.#
        ....#....#....
        ....#.........
    """
    grid, finder, crowd = stage(text, moves=moves)
    floor = grid.find(".")
    for cell in dice.sample(floor, 50):
        crowd.add(cell, finder, speed=dice.uniform(2, 6)).go_to(dice.choice(floor))
    for _ in range(900):
        for event in crowd.update(0.1):
            if event.kind == "arrived":
                crowd.remove(event.agent)
    assert not list(crowd)
