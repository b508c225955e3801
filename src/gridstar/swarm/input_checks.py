"""Checks on the input that both `Swarm` and `Mover` take."""

import math

from gridstar.model.errors import OptionError, shown
from gridstar.model.grid import Grid
from gridstar.model.numbers import as_real
from gridstar.queries.pathfinder import Pathfinder
from gridstar.realtime.input_checks import checked_finder
from gridstar.swarm.terrains import footprint_of


def checked_mover_radius(value: object) -> float:
    radius = as_real(value)
    if radius is None or not 1e-100 < radius < math.inf:
        raise OptionError(f"a mover's radius is a finite number of world units above 0, not {shown(value)}")
    return radius


def checked_fit(finder: object, grid: Grid, radius: float) -> Pathfinder:
    """The pathfinder, if it can lead a disc of this radius."""
    finder = checked_finder(finder, grid)
    finder._tables.rules.refuse_gravity("a Swarm")
    (columns, rows), (width, height) = footprint_of(finder), grid.tile_size
    if 2 * radius > (room := min(columns * width, rows * height)):
        raise OptionError(
            f"radius={radius:g} does not fit a finder with size={finder.size}, which has room for {room / 2:g}: "
            f"give the finder size={math.ceil(min(2 * radius / min(width, height), 1e9))}"
        )
    return finder
