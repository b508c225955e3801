import math

import pytest
from agents.stage import news, stage

from gridstar import CellError, Crowd, Grid, OptionError, Pathfinder

STRANGER = Pathfinder(Grid(4, 2))


@pytest.mark.parametrize(
    ("misuse", "error", "words"),
    [
        *(
            (misuse, OptionError, "0 or more")
            for bad in (-1, math.nan, math.inf, "1", None)
            for misuse in (
                lambda crowd, agent, bad=bad: crowd.update(bad),
                lambda crowd, agent, bad=bad: setattr(agent, "speed", bad),
                lambda crowd, agent, bad=bad: crowd.add((0, 1), agent.finder, speed="1" if bad is None else bad),
            )
        ),
        (lambda crowd, agent: Crowd([[1]]), OptionError, "Grid"),
        (lambda crowd, agent: crowd.add((1, 0), agent.finder), CellError, "held"),
        (lambda crowd, agent: crowd.add((0, 0), Pathfinder(agent.finder.grid, size=2)), CellError, "held"),
        (lambda crowd, agent: crowd.add((3, 0), Pathfinder(agent.finder.grid, size=2)), CellError, "overhangs"),
        (lambda crowd, agent: crowd.add((0, 1), STRANGER), OptionError, "another grid"),
        (lambda crowd, agent: crowd.update(10**400), OptionError, "at most 86,400"),
        (lambda crowd, agent: crowd.update(86_401), OptionError, "at most 86,400"),
        (lambda crowd, agent: agent.follow((0, 0), within=-1), OptionError, "0 or more"),
        (lambda crowd, agent: agent.go_to((0, 0), within=1, sight="yes"), OptionError, "True or False"),
        (lambda crowd, agent: crowd.add((0, 1), None), OptionError, "Pathfinder"),
        (lambda crowd, agent: crowd.add((0, 1), agent.finder, forced=(0, 1)), OptionError, "function"),
        (lambda crowd, agent: crowd.add((0, 1), agent.finder, solid="no"), OptionError, "True or False"),
        (lambda crowd, agent: crowd.add((0, 1), agent.finder, yields="no"), OptionError, "True or False"),
        (lambda crowd, agent: Crowd(agent.finder.grid, swaps=None), OptionError, "True or False"),
        (lambda crowd, agent: crowd.send(agent, (0, 0)), OptionError, "in a list"),
        (lambda crowd, agent: crowd.send([agent, (1, 0)], (0, 0)), OptionError, "not an agent"),
        (lambda crowd, agent: crowd.send([agent], (9, 9)), CellError, "off the grid"),
        (lambda crowd, agent: Crowd(agent.finder.grid).inspect(agent), OptionError, "not an agent"),
        (lambda crowd, agent: crowd.remove((1, 0)), OptionError, "not an agent"),
        (lambda crowd, agent: Crowd(agent.finder.grid).remove(agent), OptionError, "not an agent"),
        (lambda crowd, agent: agent.place((2, 1)), CellError, "held"),
        (lambda crowd, agent: agent.place((-1, 0)), CellError, "off the grid"),
        (lambda crowd, agent: setattr(agent, "finder", STRANGER), OptionError, "another grid"),
        (lambda crowd, agent: setattr(agent, "finder", Pathfinder(agent.finder.grid, size=2)), CellError, "held"),
        (lambda crowd, agent: agent.go_to((0.5, 0)), CellError, "cell_at"),
        (lambda crowd, agent: agent.go_to((0, 0), within=-1), OptionError, "within"),
        (lambda crowd, agent: agent.chase(agent), OptionError, "another agent"),
        (lambda crowd, agent: agent.chase((9, 9)), CellError, "off the grid"),
        (lambda crowd, agent: agent.flee(Crowd(STRANGER.grid).add((0, 0), STRANGER)), OptionError, "same crowd"),
        (lambda crowd, agent: agent.patrol([]), OptionError, "at least one"),
        (lambda crowd, agent: agent.patrol((0, 1)), CellError, "collection"),
        (lambda crowd, agent: agent.patrol([(0, 0), (9, 9)]), CellError, "off the grid"),
        (lambda crowd, agent: agent.steer(2, 0), OptionError, "-1, 0 or 1"),
        (lambda crowd, agent: agent.steer(0.5, 0), OptionError, "-1, 0 or 1"),
    ],
)
def test_misuse_raises_and_changes_nothing(misuse, error, words):
    _, finder, crowd = stage("....\n....")
    agent, other = crowd.add((0, 0), finder, speed=1), crowd.add((2, 1), finder)
    agent.go_to((3, 0))
    crowd.update(0.5)
    with pytest.raises(error, match=words):
        misuse(crowd, agent)
    assert (list(crowd), agent.position, agent.speed, agent.finder) == ([agent, other], (1, 0.5), 1, finder)
    assert (news(crowd.update(2.5)), agent.position) == (["arrived"], (3.5, 0.5))


def test_the_clock_stops_short_of_its_limit_with_a_clear_error():
    crowd = Crowd(Grid(2, 2))
    for _ in range(2**32 // 86_400):
        crowd.update(86_400)
    with pytest.raises(OptionError, match="clock runs for at most"):
        crowd.update(86_400)
    assert crowd.update(1) == []


def test_any_pair_of_whole_numbers_is_a_cell():
    numpy = pytest.importorskip("numpy")
    _, finder, crowd = stage("...")
    agent = crowd.add([0.0, 0], finder, speed=numpy.float32(2))
    agent.patrol(numpy.array([[2, 0]]))
    assert repr(crowd.update(numpy.float64(1))[-1].cell) == "(2, 0)"


def test_a_removed_agent_stays_where_it_was_and_ignores_everything():
    _, finder, crowd = stage("....")
    agent, other = crowd.add((0, 0), finder), crowd.add((2, 0), finder)
    agent.go_to((1, 0))
    crowd.update(0.5)
    for each in crowd:
        crowd.remove(agent)
        assert each not in crowd or each is other
    agent.go_to((3, 0))
    agent.place((2, 0))
    agent.speed = 9
    other.chase(agent)
    assert (crowd.update(9), len(crowd), agent.position, agent.touching()) == ([], 1, (1, 0.5), [])
    other.place((1, 0))
