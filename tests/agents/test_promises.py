"""Nobody is left waiting who could get through, all come to rest, and no frame does much planning."""

import random
from collections import deque
from contextlib import suppress
from itertools import product

from agents.stage import cells, is_still, news, stage
from agents.town import SHAPES
from hypothesis import given, settings
from hypothesis import strategies as st

from gridstar import WALL, CellError, Crowd, Grid, Pathfinder
from gridstar.realtime import allowance


def covered(agent, cell):
    size = agent.finder.size
    width, height = (size, size) if isinstance(size, int) else size
    return set(product(range(cell[0], cell[0] + width), range(cell[1], cell[1] + height)))


def could_arrive(agent, goal, movable, fixed):
    """Tries every arrangement that single steps lead to, up to a limit."""
    agents = [agent, *(other for other in movable if other is not agent)]
    walls = set().union(*(covered(other, other.cell) for other in fixed))
    first = tuple(each.cell for each in agents)
    seen, frontier = {first}, deque([first])
    while frontier and len(seen) < 3000:
        places = frontier.popleft()
        if places[0] == goal:
            return True
        feet = [covered(each, place) for each, place in zip(agents, places, strict=True)]
        for index, each in enumerate(agents):
            taken = walls.union(*feet[:index], *feet[index + 1 :])
            for cell in each.finder.neighbors(places[index]):
                after = (*places[:index], cell, *places[index + 1 :])
                if after not in seen and not covered(each, cell) & taken:
                    seen.add(after)
                    frontier.append(after)
    return False


def check_room(seed):
    """A few agents in a cramped room, which is edited while they walk."""
    dice = random.Random(seed)
    shape = dice.choice([{}, {}, *SHAPES])
    grid = Grid.from_costs([dice.choices([1, 3, WALL], [6, 1, 2], k=6) for _ in range(4)], **shape)
    moves = 6 if grid.hex_side is not None else dice.choice([4, 8])
    sizes = [1] if moves == 6 or grid.wrap else [1, 1, 1, 2, (1, 2), (2, 1)]
    finders = {size: Pathfinder(grid, moves=moves, size=size) for size in sizes}
    crowd, goals, floor = Crowd(grid, swaps=dice.random() < 0.3), {}, grid.find(1) or [(0, 0)]
    for _ in range(dice.randint(2, 5)):
        with suppress(CellError):
            yields, finder = dice.random() < 0.6, finders[dice.choice(sizes)]
            agent = crowd.add(dice.choice(floor), finder, speed=dice.uniform(3, 5), yields=yields)
            agent.is_yielding = yields
    for seconds in 0.4, 1.1, 100:
        for agent in dice.sample(list(crowd), (len(crowd) + 1) // 2):
            goals[agent], choice = dice.choice(floor), dice.random()
            if choice < 0.7:
                agent.go_to(goals[agent])
            else:
                other, _ = dice.choice([*crowd, *floor]), goals.pop(agent)
                order = dice.choice([agent.chase, agent.follow, agent.flee, None])
                crowd.send([agent], dice.choice(floor)) if order is None else order(
                    floor[0] if other in crowd else other
                )
        grid[dice.randrange(6), dice.randrange(4)] = dice.choice([1, WALL])
        crowd.update(seconds)
    assert is_still(crowd), "they do not come to rest"
    busy = [agent for agent in crowd if crowd.inspect(agent).order or agent.is_yielding]
    movable = [agent for agent in busy if agent.finder.connected(agent.cell, agent.cell)]
    fixed = [agent for agent in crowd if agent not in movable]
    for agent, goal in goals.items():
        if crowd.inspect(agent).order and agent in movable and could_arrive(agent, goal, [], fixed):
            assert not could_arrive(agent, goal, movable, fixed), f"{agent} is stuck"


@settings(max_examples=60)
@given(st.integers(0, 2**32))
def test_nobody_is_left_waiting_who_could_get_through_and_all_come_to_rest(seed):
    check_room(seed)


def test_a_small_unit_goes_round_a_big_one_that_has_no_room_to_move():
    grid, finder, crowd = stage(
        """
        ........
        .######.
        .##..##.
        ........
        """
    )
    crowd.add((3, 2), Pathfinder(grid, size=2), yields=True)
    crowd.add((1, 3), finder, speed=4).go_to((6, 3))
    assert cells(crowd.update(10), "arrived") == [(6, 3)]


def test_a_walker_gets_to_the_end_of_a_dead_end_that_is_full_of_idlers():
    grid, finder, _ = stage("....####\n........\n....####")
    crowd = Crowd(grid, swaps=False)
    for x in range(3, 8):
        crowd.add((x, 1), finder, speed=3, yields=True)
    crowd.add((0, 1), finder, speed=3).go_to((7, 1))
    assert cells(crowd.update(40), "arrived") == [(7, 1)]
    assert crowd.update(100) == []


def test_those_who_are_sent_one_by_one_all_gather():
    _, finder, crowd = stage(["." * 14] * 9, moves=8)
    for number in range(18):
        crowd.send([crowd.add((13 * (number % 2), number // 2), finder, speed=5)], (7, 4))
    assert news(crowd.update(20)).count("arrived") == 18
    assert max(abs(agent.cell[0] - 7) + abs(agent.cell[1] - 4) for agent in crowd) <= 4


def test_planning_is_spread_over_frames_whatever_their_rate(monkeypatch):
    monkeypatch.setattr(allowance, "WORK_PER_PERIOD", 5000)

    def under_way(fps):
        _, finder, crowd = stage(["." * 9] * 60)
        for y in range(60):
            crowd.add((0, y), finder).go_to((8, y))
        for _ in range(fps // 2):
            crowd.update(1 / fps)
            yield sum(agent.cell[0] for agent in crowd)

    counts = list(under_way(60))
    assert (counts[0], counts[-1]) == (6, 60)
    assert list(under_way(20)) == counts[2::3]


def test_one_that_waits_for_a_new_path_keeps_to_its_old_one(monkeypatch):
    grid, finder, crowd = stage(["." * 12] * 2)
    agent = crowd.add((0, 0), finder, speed=4)
    agent.go_to((11, 0))
    crowd.update(0.1)
    monkeypatch.setattr(allowance.Allowance, "is_left", lambda *_: False)
    grid[8, 0] = WALL
    crowd.update(3)
    assert agent.cell == (7, 0)
    monkeypatch.undo()
    assert cells(crowd.update(3), "arrived") == [(11, 0)]


def test_one_beyond_its_packs_field_sets_out_although_the_map_changes_on_every_frame(monkeypatch):
    monkeypatch.setattr(allowance, "WORK_PER_PERIOD", 200)
    grid, finder, crowd = stage(["." * 80] * 20)
    for y in range(20):
        crowd.add((6, y), finder, speed=0.01).go_to((0, 10))
    crowd.update(5)
    straggler = crowd.add((79, 0), finder)
    straggler.go_to((0, 10))
    for frame in range(120):
        grid[79, 19] = "#."[frame % 2]
        crowd.update(1 / 60)
    assert straggler.cell != (79, 0)
