import math
import pickle

import numpy as np
import pytest

from gridstar import MapError, OptionError, Status
from gridstar.model.polyline import Polyline

BENT = Polyline([(0.0, 0.0), (3.0, 4.0), (3.0, 6.0)])
NONE = Polyline([], Status.UNREACHABLE)


def test_it_is_a_sequence_of_points():
    assert (len(BENT), BENT[-1], BENT[:2], BENT.length) == (3, (3, 6), ((0, 0), (3, 4)), 7)
    assert BENT.found and (3, 4) in BENT
    assert np.asarray(BENT).tolist() == [[0, 0], [3, 4], [3, 6]]
    assert repr(BENT) == "<Polyline found, 3 points from (0.0, 0.0) to (3.0, 6.0), length 7>"


@pytest.mark.parametrize(
    ("distance", "point"),
    [(-1, (0, 0)), (0, (0, 0)), (2.5, (1.5, 2)), (5, (3, 4)), (6, (3, 5)), (7, (3, 6)), (math.inf, (3, 6))],
)
def test_at_is_held_at_the_ends(distance, point):
    assert BENT.at(distance) == point


@pytest.mark.parametrize("distance", [math.nan, "1", None, (1, 2)])
def test_at_takes_only_a_number(distance):
    with pytest.raises(OptionError, match="distance is a number"):
        BENT.at(distance)


def test_an_empty_line_is_false_and_says_why():
    assert (bool(NONE), NONE.found, NONE.length) == (False, False, math.inf)
    with pytest.raises(OptionError, match="unreachable"):
        NONE.at(0)
    with pytest.raises(IndexError, match="unreachable"):
        NONE[0]


@pytest.mark.parametrize("line", [BENT, NONE])
def test_it_pickles(line):
    copy = pickle.loads(pickle.dumps(line))
    assert (copy, copy.length, hash(copy)) == (line, line.length, hash(line))


def test_a_later_format_is_refused():
    with pytest.raises(MapError, match="later gridstar"):
        Polyline([]).__setstate__(BENT.__getstate__() | {"format": 99})


@pytest.mark.parametrize(
    "damage",
    [
        {"points": []},
        {"points": None},
        {"points": [(1, math.nan)]},
        {"points": [(1, 2, 3)]},
        {"status": "start_blocked"},
    ],
)
def test_a_damaged_pickle_is_refused(damage):
    with pytest.raises(MapError, match="this saved Polyline is damaged"):
        Polyline.__new__(Polyline).__setstate__(BENT.__getstate__() | damage)


@pytest.mark.parametrize("kind", [tuple, list, np.array])
def test_any_pair_is_looked_up(kind):
    assert kind([3, 4]) in BENT and kind([4, 3]) not in BENT
    assert BENT.index(kind([3, 4])) == BENT.count(kind([3, 4])) == 1


def test_no_route_still_has_two_columns():
    assert np.asarray(NONE).shape == (0, 2)
