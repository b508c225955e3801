import copy
import io
import math
import pathlib
import pickle
import random
from itertools import product

import pytest
from agents.stage import cells, news, stage
from agents.town import SHAPES, Town
from pytest import approx

from gridstar import WALL, Agent, Crowd, Grid, GridstarError, MapError, Pathfinder

VERSION_1 = pathlib.Path(__file__).parents[1] / "fixtures" / "saved" / "crowd_v1.pickle"
MORE_OF_VERSION_1 = pickle.loads(VERSION_1.with_name("crowds_v1.pickle").read_bytes())
VERSION_2 = pickle.loads(VERSION_1.with_name("crowds_v2.pickle").read_bytes())


def busy_crowd():
    """The crowd in the fixture: every order, a step half done, a detour and a queue."""
    grid, finder, crowd = stage(
        """
        .........
        .#######.
        .........
        #########
        .........
        #########
        .........
        """
    )
    crowd.add((3, 0), finder).name = "idler"
    crowd.add((2, 0), finder, speed=2).go_to((5, 0))
    guard = crowd.add((4, 4), finder, speed=1)
    guard.patrol([(8, 4), (4, 4)])
    for x in 0, 1:
        crowd.add((x, 4), finder, speed=3).chase(guard)
    player = crowd.add((0, 6), finder, speed=1)
    player.steer(1, 0)
    crowd.add((4, 6), Pathfinder(grid), speed=2, solid=False).flee(player)
    crowd.update(1.25)
    return crowd


def test_a_crowd_saved_in_format_1_opens_and_goes_on():
    crowd = pickle.loads(VERSION_1.read_bytes())
    idler, rounder, guard, second, first, player, coward = crowd
    assert (idler.name, guard.position, player.cell) == ("idler", (5.75, 4.5), (2, 6))
    events = crowd.update(12)
    assert [agent.cell for agent in (idler, rounder, player)] == [(3, 0), (5, 0), (8, 6)]
    assert [news(events, agent) for agent in (rounder, guard)] == [["blocked", "arrived"], ["arrived", "blocked"]]
    assert (first.cell, second.cell) == ((7, 4), (6, 4))
    assert coward.cell != (4, 6)


@pytest.mark.parametrize(("version", "name"), [*product([1], MORE_OF_VERSION_1), *product([2], VERSION_2)])
def test_crowds_saved_by_earlier_releases_end_as_they_did_then(version, name):
    saved = pickle.loads((MORE_OF_VERSION_1 if version == 1 else VERSION_2)[name])
    agents = [*saved["crowd"], *saved["others"]]
    assert [(agent.cell, approx(agent.position), agent.direction) for agent in agents] == saved["places"]
    for crowd in copy.deepcopy(saved["crowd"]), saved["crowd"]:
        events = [(event.kind, list(crowd).index(event.agent)) for event in crowd.update(12)]
        told = sorted(event for event in events if event[0] not in ("entered", "blocked"))
        if name in ("queue", "detour"):  # then the first to arrive shut the others out
            assert (told, [agent.cell[0] for agent in crowd]) == ([("arrived", n) for n in (1, 2, 3)], [4, 5, 6, 7])
        else:
            assert (told, [agent.cell for agent in crowd]) == saved["outcome"]


def test_a_convoy_that_was_paused_in_format_2_goes_on_when_its_head_does():
    crowd = pickle.loads(VERSION_2["convoy"])["crowd"]
    list(crowd)[-1].speed = 2
    assert cells(crowd.update(7), "arrived") == [(6, 0), (7, 0), (8, 0)]


@pytest.mark.parametrize("saves", [MORE_OF_VERSION_1, VERSION_2], ids=["1", "2"])
def test_orders_saved_by_earlier_releases_can_be_inspected(saves):
    crowd = pickle.loads(saves["orders"])["crowd"]
    assert [crowd.inspect(agent)[:2] for agent in crowd] == [
        *[("go_to", (11, 0)), ("go_to", (9, 3)), ("patrol", (9, 4)), ("chase", (10, 6))],
        *[("flee", (0, 8)), ("steer", None), (None, None), ("go_to", (0, 0))],
    ]


class Army(Crowd):
    __slots__ = ("banner",)


class Soldier(Agent):
    __slots__ = ("rank",)


def test_the_slots_of_subclasses_are_kept():
    grid = Grid(3, 1)
    army, soldier = Army(grid), Soldier.__new__(Soldier)
    recruit = army.add((0, 0), Pathfinder(grid))
    army.remove(recruit)
    soldier.__setstate__(recruit.__getstate__())
    army.banner, soldier.rank, soldier.name = "red", 3, "Ada"
    army, soldier = copy.deepcopy((army, soldier))
    assert (army.banner, soldier.rank, soldier.name, soldier.cell) == ("red", 3, "Ada", (0, 0))


def test_a_damaged_crowd_gets_a_clear_error():
    state = busy_crowd().__getstate__()
    del state["clock"]
    with pytest.raises(MapError, match="Crowd is damaged"):
        Crowd.__new__(Crowd).__setstate__(state)


def damaged(value, dice):
    """With one thing somewhere in it changed or left out."""
    if isinstance(value, dict | list | tuple) and value and dice.random() < 0.95:
        items = dict(value if isinstance(value, dict) else enumerate(value))
        key = "agents" if "agents" in items and dice.random() < 0.7 else dice.choice(list(items))
        items[key] = damaged(items[key], dice)
        if dice.random() < 0.02:
            del items[key]
        return items if isinstance(value, dict) else tuple(items.values())
    near = [value + 1, value - 1] * 4 if type(value) in (int, float) else [not value] * 4 if type(value) is bool else []
    return dice.choice([None, -1, 0, 10**30, 2.5, math.nan, math.inf, "x", (), (3, 4), *near])


def check_damage(seed, count):
    dice, town = random.Random(seed), Town(seed, wild=True, swaps=seed % 2 == 0)
    town.story(9, 0.17)
    data = pickle.dumps(town.crowd)
    for _ in range(count):
        state, crowd = damaged(pickle.loads(data).__getstate__(), dice), Crowd.__new__(Crowd)
        try:
            crowd.__setstate__(state)
        except MapError:
            continue
        crowd.update(0.7)
        for agent in crowd:
            _ = agent.position, agent.path, agent.touching(), crowd.inspect(agent), crowd.action(agent)


@pytest.mark.parametrize(("seed", "count"), [(1, 25), (155, 40)])
def test_damage_is_refused_on_opening_or_is_harmless(seed, count):
    check_damage(seed, count)


@pytest.mark.parametrize("twin_of", [copy.deepcopy, lambda town: pickle.loads(pickle.dumps(town))])
@pytest.mark.parametrize("seed", range(4))
def test_a_copy_goes_on_exactly_as_the_original(seed, twin_of):
    original, twin = (Town(seed, wild=True, swaps=seed < 2, **SHAPES[seed % 3]) for _ in range(2))
    for _ in range(4):
        assert twin.story(17, 0.09) == original.story(17, 0.09)
        twin.meddle()
        original.meddle()
        twin = twin_of(twin)


def test_a_pickle_names_only_public_classes():
    names = set()

    class Spy(pickle.Unpickler):
        def find_class(self, module, name):
            names.add(f"{module}.{name}")
            return super().find_class(module, name)

    Spy(io.BytesIO(pickle.dumps(busy_crowd()))).load()
    assert names == {f"gridstar.{name}" for name in ("Crowd", "Agent", "Grid", "Pathfinder", "Path")}


def test_a_later_format_gets_a_clear_error():
    state = busy_crowd().__getstate__()
    with pytest.raises(GridstarError, match=r"Crowd was saved in format version \d+ by a later gridstar"):
        Crowd.__new__(Crowd).__setstate__({"format": state["format"] + 1})


def test_agents_and_events_may_be_saved_first():
    crowd = busy_crowd()
    event = crowd.update(1)[0]
    event_twin, twin = pickle.loads(pickle.dumps((event, crowd)))
    assert event_twin.agent in twin
    assert (event_twin.kind, event_twin.agent.position) == (event.kind, event.agent.position)


class CrowdsFinder(Pathfinder):
    crowd = None


@pytest.mark.parametrize("twin_of", [copy.deepcopy, lambda saved: pickle.loads(pickle.dumps(saved))])
def test_a_pathfinder_that_holds_its_crowd_may_be_saved_first(twin_of):
    grid = Grid.from_text("..#..\n..#..")
    grid.add_link((1, 0), (3, 1), 1)
    finder = CrowdsFinder(grid)
    finder.crowd = Crowd(grid)
    finder.crowd.add((0, 0), finder, speed=4).go_to((4, 0))
    finder.crowd.update(0.3)
    assert twin_of(finder).crowd.update(9)[-1][::2] == ("arrived", (4, 0))


def test_a_removed_agent_is_saved_where_it_was():
    crowd = busy_crowd()
    guard = list(crowd)[2]
    crowd.remove(guard)
    twin = pickle.loads(pickle.dumps(guard))
    twin.go_to((0, 4))
    assert (twin.position, len(twin.path)) == ((5.75, 4.5), 0)


def test_an_edit_just_before_saving_is_heeded():
    grid, finder, crowd = stage("...")
    crowd.add((0, 0), finder).go_to((2, 0))
    crowd.update(0.5)
    grid[1, 0] = WALL
    assert news(copy.deepcopy(crowd).update(2)) == ["no_route"]


def test_a_long_chain_of_chasers_pickles():
    _, finder, crowd = stage("." * 1500)
    ahead = crowd.add((0, 0), finder)
    for x in range(1, 1500):
        behind = crowd.add((x, 0), finder)
        behind.chase(ahead)
        ahead = behind
    crowd.update(0.1)
    assert pickle.loads(pickle.dumps(ahead)).cell == (1499, 0)


def test_a_shallow_copy_is_refused():
    crowd = busy_crowd()
    for shared in crowd, next(iter(crowd)):
        with pytest.raises(TypeError, match="crowd"):
            copy.copy(shared)


@pytest.mark.parametrize("x", range(5))
@pytest.mark.parametrize("seconds", [0.3, 0.45, 0.6])
def test_a_copy_overtakes_as_the_original_does_after_an_edit_just_behind(x, seconds):
    grid, finder, crowd = stage(["." * 16] * 5, moves=8)
    crowd.add((2, 2), finder, speed=3).go_to((15, 2))
    crowd.add((1, 2), finder, speed=6).go_to((14, 2))
    crowd.update(seconds)
    grid[x, 2] = "2"
    twin = copy.deepcopy(crowd)
    assert cells(twin.update(3), "entered") == cells(crowd.update(3), "entered")


def test_a_copy_keeps_to_the_same_of_two_cells_that_miss_the_goal_alike():
    grid, finder, crowd = stage([".......", "......#", ".......", ".......", "....#.."])
    agent = crowd.add((6, 0), finder)
    agent.go_to((4, 4), closest=True)
    crowd.update(0.5)
    twin = copy.deepcopy(crowd)
    for each in grid, next(iter(twin)).finder.grid:
        each[0, 0] = "#"
    assert cells(twin.update(9), "arrived") == cells(crowd.update(9), "arrived") == [(5, 4)]
