import math

import pytest

from gridstar import WALL, Grid, OptionError, Pathfinder


def test_the_classic_example():
    grid = Grid(15, 15)
    grid.fill(4, 2, 1, 3, WALL)
    first, second, *middle, last = Pathfinder(grid).trace((2, 3), (6, 3))
    assert first.node == ((2, 3), None, 0, 4, 4)
    assert len(first.opened) == 8
    assert second.node == ((3, 3), (2, 3), 1, 3, 4)
    assert all(step.path is None for step in (first, second, *middle))
    assert (last.node.cell, last.path.expanded) == ((6, 3), len(middle) + 3)
    assert last.path.cost == pytest.approx(4 + 2 * math.sqrt(2))


def test_ties_go_to_the_lower_h():
    steps = list(Pathfinder(Grid(30, 30, cost=0.1)).trace((0, 0), (29, 11)))
    assert len(steps) == 30


@pytest.mark.parametrize(
    ("name", "h"), [("octile", 1 + 3 * math.sqrt(2)), ("manhattan", 7), ("euclidean", 5), ("zero", 0)]
)
def test_h_is_scaled_by_the_cheapest_tile(name, h):
    first = next(Pathfinder(Grid(5, 5, cost=2)).trace((0, 0), (3, 4), heuristic=name))
    assert first.node.h == pytest.approx(2 * h)


def test_a_bad_heuristic_is_refused_at_once():
    with pytest.raises(OptionError, match="octile"):
        Pathfinder(Grid(2, 2)).trace((0, 0), (1, 1), heuristic="chebyshev")
