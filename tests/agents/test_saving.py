import copy
import io
import pathlib
import pickle

import pytest
from agents.stage import news, stage
from agents.town import Town

from gridstar import WALL, Crowd, GridstarError, Pathfinder

VERSION_1 = pathlib.Path(__file__).parents[1] / "fixtures" / "saved" / "crowd_v1.pickle"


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
    assert [news(events, agent) for agent in (rounder, guard)] == [["arrived"], ["arrived", "blocked"]]
    assert (first.cell, second.cell) == ((7, 4), (6, 4))
    assert coward.cell != (4, 6)


@pytest.mark.parametrize("twin_of", [copy.deepcopy, lambda town: pickle.loads(pickle.dumps(town))])
@pytest.mark.parametrize("seed", range(4))
def test_a_copy_goes_on_exactly_as_the_original(seed, twin_of):
    original, twin = Town(seed, wild=True), Town(seed, wild=True)
    for _ in range(6):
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
