import copy
import math
import pickle

import pytest
from swarm.arena import Arena

from gridstar import CellError, Gravity, Grid, MapError, OptionError, Pathfinder, Swarm

NAN = math.nan
FALLING = Gravity(pull=100, run=10)


@pytest.fixture
def arena():
    arena = Arena("a...\n.#.b")
    arena.mover = arena.add("a")
    arena.mover.go_to(arena.at("b"))
    arena.play(0.1)
    return arena


@pytest.mark.parametrize(
    ("misuse", "error", "words"),
    [
        (lambda a: a.swarm.add((NAN, 5), a.finder, radius=1), CellError, "finite"),
        (lambda a: a.swarm.add((41, 5), a.finder, radius=1), CellError, "off the grid"),
        (lambda a: a.add("a", radius=0), OptionError, "above 0"),
        (lambda a: a.add("a", radius=NAN), OptionError, "above 0"),
        (lambda a: a.add("a", radius=5.1), OptionError, "size=2"),
        (lambda a: a.add("a", speed=-1), OptionError, "speed"),
        (lambda a: a.swarm.add((5, 5), Pathfinder(Grid(4, 2)), radius=1), OptionError, "another grid"),
        (lambda a: a.swarm.add((5, 5), Pathfinder(a.grid, size=(3, 1)), radius=6), OptionError, "does not fit"),
        (lambda a: a.swarm.add((5, 5), Pathfinder(a.grid, gravity=FALLING), radius=1), OptionError, "gravity"),
        (lambda a: a.swarm.update(61), OptionError, "at most 60"),
        (lambda a: a.swarm.update(NAN), OptionError, "dt"),
        (lambda a: a.swarm.send([a.mover, "x"], (5, 5)), OptionError, "not a mover"),
        (lambda a: a.swarm.send(a.mover, (5, 5)), OptionError, "list"),
        (lambda a: a.swarm.near((5, 5), -1), OptionError, "radius"),
        (lambda a: a.swarm.remove(Arena("a").add("a")), OptionError, "not a mover"),
        (lambda a: a.mover.go_to((5, -1)), CellError, "off the grid"),
        (lambda a: a.mover.place((5, math.inf)), CellError, "finite"),
        (lambda a: a.mover.patrol([(5, 5), (99, 5)]), CellError, "off the grid"),
        (lambda a: a.mover.patrol([]), OptionError, "at least one"),
        (lambda a: a.mover.chase(a.mover), OptionError, "another mover"),
        (lambda a: a.mover.flee(Arena("a").add("a")), OptionError, "same swarm"),
        (lambda a: a.mover.steer(NAN, 0), OptionError, "finite"),
        (lambda a: a.mover.push((0, NAN)), OptionError, "finite"),
        (lambda a: setattr(a.mover, "speed", math.inf), OptionError, "speed"),
    ],
)
def test_misuse_is_named_and_changes_nothing(arena, misuse, error, words):
    before = pickle.dumps(arena.swarm)
    with pytest.raises(error, match=words):
        misuse(arena)
    assert pickle.dumps(arena.swarm) == before


@pytest.mark.parametrize(
    "options", [{"layout": "odd-r"}, {"layout": "isometric"}, {"wrap": "x"}, {"origin": (2**50, 0)}]
)
def test_grids_that_it_cannot_move_over(options):
    with pytest.raises(OptionError, match=next(iter(options))):
        Swarm(Grid(4, 4, **options))


def test_extreme_numbers_neither_hang_nor_leak(arena):
    speck = arena.add("b", speed=1e308, radius=1e-50)
    speck.steer(1e308, -1e308)
    speck.push((1.7e308, 1.7e308))
    arena.play(0.5)
    assert speck.cell == (3, 0)


def test_the_default_speed_is_a_cell_a_second(arena):
    assert arena.swarm.add((5, 5), arena.finder, radius=1).speed == 10


def test_positions_are_a_snapshot_in_the_order_of_iteration(arena):
    numpy = pytest.importorskip("numpy")
    second = arena.add("b")
    arena.swarm.remove(arena.mover)
    third = arena.add("a")
    positions = arena.swarm.positions()
    third.place((25, 5))
    assert list(arena.swarm) == [second, third]
    assert numpy.asarray(positions).tolist() == [[35, 15], [5, 5]]
    assert (len(positions), positions[-1], positions[:1]) == (2, (5, 5), [(35, 15)])
    assert numpy.asarray(Swarm(arena.grid).positions()).shape == (0, 2)


def test_a_removed_mover_stays_put_and_can_be_saved(arena):
    mover, position = arena.mover, arena.mover.position
    mover.health = 3
    for _ in range(2):
        arena.swarm.remove(mover)
    arena.add("b")
    mover.go_to((5, 5))
    mover.push((50, 0))
    assert arena.play(1) == [] and mover not in arena.swarm
    for each in mover, copy.deepcopy(mover):
        assert (each.position, each.health, each.touching()) == (position, 3, [])


@pytest.mark.parametrize("first", ["grid", "finder", "swarm", "mover"])
def test_it_is_saved_from_wherever_the_pickle_starts(arena, first):
    getattr(arena, first).game = arena
    again = pickle.loads(pickle.dumps(getattr(arena, first))).game
    assert list(again.swarm) == [again.mover] and again.mover.finder is again.finder
    assert again.trail(again.mover) == arena.trail(arena.mover)


@pytest.mark.parametrize(
    "damage",
    [
        lambda state: state["columns"].update(x=[NAN]),
        lambda state: state["columns"].update(blow_x=[1e30]),
        lambda state: state["columns"].update(stall=[]),
        lambda state: state["members"][0].update(slot=7),
        lambda state: state["members"][0].update(track=([(0, 0)], (3, 1), True, 0, 5)),
        lambda state: state.pop("clock"),
    ],
)
def test_a_damaged_save_is_refused(arena, damage):
    damage(state := arena.swarm.__getstate__())
    with pytest.raises(MapError, match="damaged"):
        Swarm.__new__(Swarm).__setstate__(state)
