import math
import pickle

import pytest
from hypothesis import given, settings
from randomly import random_cell, random_grid, random_shape, randoms

from gridstar import WALL, Grid, OptionError, Pathfinder


def house():
    grid = Grid.from_text("..#..")
    grid.add_link((1, 0), (3, 0), 2, kind="ladder")
    grid.add_link((0, 0), (4, 0), 9)
    return grid


@pytest.mark.parametrize(
    ("links", "cost", "kinds"),
    [
        (None, 4, ["step", "ladder", "step"]),
        ({"ladder": 0.5, "rope": 2}, 3, ["step", "ladder", "step"]),
        ({"ladder": WALL}, 9, ["link"]),
        ({"ladder": WALL, "link": WALL}, math.inf, []),
    ],
)
def test_each_unit_prices_each_kind(links, cost, kinds):
    finder = pickle.loads(pickle.dumps(Pathfinder(house().copy(), links=links)))
    paths = [
        finder.find_path((0, 0), (4, 0)),
        finder.flow_field([(4, 0)]).path((0, 0)),
        finder.reach((0, 0), 99).path((4, 0)),
        list(finder.trace((0, 0), (4, 0)))[-1].path,
    ]
    for path in pickle.loads(pickle.dumps(paths)):
        assert (path.cost, [action.kind for action in path.actions]) == (cost, kinds)
    assert (finder.links, finder.connected((0, 0), (4, 0))) == (links, bool(kinds))


def test_a_new_kind_is_an_edit_and_an_old_path_keeps_the_old_one():
    grid = house()
    finder = Pathfinder(grid)
    path = finder.find_path((1, 0), (3, 0))
    grid.add_link((1, 0), (3, 0), 2)
    assert (path.actions, finder.find_path((1, 0), (3, 0)).actions[0].kind) == (
        (("ladder", (1, 0), (3, 0), None),),
        "link",
    )


@settings(max_examples=40)
@given(randoms)
def test_factors_are_as_good_as_repriced_links(rng):
    grid = random_grid(rng, 8, 6, [1, 3], **random_shape(rng, 8, 6))
    twin, factors = grid.copy(), {kind: rng.choice([0.5, 2, WALL]) for kind in ("link", "a")}
    finder, plain = Pathfinder(grid, links=factors), Pathfinder(twin)
    ends, kinds = list({random_cell(rng, grid) for _ in range(5)}), {}
    for a, b in (rng.sample(ends, 2) for _ in range(12 if len(ends) > 1 else 0)):
        cost, kinds[a, b] = rng.choice([1, 2]), rng.choice(["link", "a", "b"])
        grid.add_link(a, b, cost, kind=kinds[a, b])
        cost *= factors.get(kinds[a, b], 1)
        twin.remove_link(a, b) if cost == WALL else twin.add_link(a, b, cost)
        start, goal = rng.sample(ends, 2)
        path = finder.find_path(start, goal)
        assert path.cost == pytest.approx(plain.find_path(start, goal).cost)
        assert all(kind in ("step", kinds.get((a, b))) for kind, a, b, _ in path.actions)


@pytest.mark.parametrize("links", [["a"], {1: 2}, {"a": 0}, {"a": -1}, {"a": math.nan}, {"a": "2"}, {"a": False}])
def test_bad_factors_are_refused(links):
    with pytest.raises(OptionError, match="links"):
        Pathfinder(house(), links=links)


def test_a_kind_is_a_string():
    with pytest.raises(OptionError, match="kind"):
        house().add_link((0, 0), (1, 0), 1, kind=3)
