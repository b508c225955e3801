"""Checks on the times, speeds and pathfinders that users hand in."""

import math

from gridstar.model.errors import OptionError, shown
from gridstar.model.frame import Frame
from gridstar.model.grid import Grid
from gridstar.model.numbers import as_real
from gridstar.queries.pathfinder import Pathfinder


def checked_dt(value: object, most: int) -> float:
    dt = as_real(value)
    if dt is None or not 0 <= dt <= most:
        raise OptionError(f"dt is a finite number of seconds, 0 or more and at most {most:,}, not {shown(value)}")
    return dt


def checked_speed(value: object) -> float:
    speed = as_real(value)
    if speed is None or not 0 <= speed < math.inf:
        raise OptionError(f"speed is a finite number of world units a second, 0 or more, not {shown(value)}")
    return speed


def default_speed(frame: Frame) -> float:
    """One cell a second, along x."""
    (x, y), (next_x, next_y) = frame.center((0, 0)), frame.center((1, 0))
    return math.sqrt((next_x - x) * (next_x - x) + (next_y - y) * (next_y - y))


def checked_finder(finder: object, grid: Grid) -> Pathfinder:
    if not isinstance(finder, Pathfinder):
        raise OptionError(f"finder is a Pathfinder, not {shown(finder)}")
    if finder.grid is not grid:
        raise OptionError("this finder works on another grid: make it with Pathfinder(grid), from the same grid")
    return finder
