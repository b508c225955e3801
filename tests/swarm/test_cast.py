import math
import random

import pytest
from hypothesis import given
from hypothesis import strategies as st
from swarm.arena import Arena, gap_to, wall_boxes

from gridstar import WALL, CellError, Grid, OptionError, Pathfinder

ROOM = """
    a..#..
    ..#..b
    ......
"""


@pytest.mark.parametrize(
    ("a", "b", "radius", "touch"),
    [
        ((5, 5), (55, 5), 0, (30, 5)),
        ((5, 5), (55, 5), 2, (28, 5)),
        ((5, 25), (54, 25), 5, None),  # it only brushes the wall and the edge
        ((5, 23), (55, 23), 5, (16, 23)),  # at a corner
        ((25, 5), (35, 15), 0, (30, 10)),  # not between two walls
        ((28, 5), (5, 5), 2, None),  # away from where it rests
        ((30, 5), (5, 5), 0, None),
        ((35, 5), (55, 5), 0, (35, 5)),  # from inside a wall
        ((45, 15), (1e300, 15), 1, (59, 15)),
        ((5, 5), (5, 5), 1, None),
        ((5, 5), (6, 5), 1e308, (5, 5)),
    ],
)
def test_where_it_touches(a, b, radius, touch):
    assert Arena(ROOM).finder.cast(a, b, radius=radius) == (touch and pytest.approx(touch))


def test_it_sees_edits_and_the_finders_legend():
    arena = Arena("a~.b", {"~": 2})
    assert arena.finder.cast((5, 5), (35, 5)) is None
    assert Pathfinder(arena.grid, legend={"~": WALL}).cast((5, 5), (35, 5)) == (10, 5)
    arena.grid.block_step((2, 0), (3, 0))
    assert arena.finder.cast((5, 5), (35, 5)) == (30, 5)


@given(st.integers(0, 2**32))
def test_it_agrees_with_creeping_along_the_line(seed):
    dice = random.Random(seed)
    walls = [[dice.random() < 0.08 for _ in range(7)] for _ in range(6)]
    grid = Grid.from_walls(walls, tile_size=(2, 3), origin=(-1, 2), offset=(0.5, 1))
    thin = [((x := dice.randrange(5), y := dice.randrange(2, 7)), dice.choice([(x + 1, y), (x, y + 1)])) for _ in "ab"]
    for step in thin:
        grid.block_step(*step)
    a, b = ((dice.uniform(-1.5, 12.5), dice.uniform(7, 25)) for _ in "ab")
    radius, boxes = dice.choice([0, 0.3, 1, 2.5]), wall_boxes(grid, thin)
    touch, length, done = Pathfinder(grid).cast(a, b, radius=radius), math.dist(a, b), 0
    while done <= length:
        point = [start + (end - start) * done / length for start, end in zip(a, b, strict=True)]
        if (gap := gap_to(boxes, point) - radius) < 1e-8:
            assert touch == pytest.approx(point, abs=1e-5)
            return
        done += gap
    assert touch is None


def test_bad_input():
    finder = Arena(ROOM).finder
    with pytest.raises(CellError, match="off the grid"):
        finder.cast((-1, 5), (5, 5))
    with pytest.raises(CellError, match="finite"):
        finder.cast((5, 5), (math.nan, 5))
    with pytest.raises(OptionError, match="radius"):
        finder.cast((5, 5), (6, 5), radius=-1)
    with pytest.raises(OptionError, match="cast needs a grid with layout"):
        Pathfinder(Grid(4, 4, layout="odd-r")).cast((1, 1), (2, 2))
