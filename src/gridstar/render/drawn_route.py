"""A `Path`, a `Polyline` or a list of cells, in the one form that pictures draw."""

import math
from collections.abc import Iterator, Mapping, Sequence
from itertools import groupby, pairwise, product
from typing import NamedTuple, Self

from gridstar.model.actions import Flight
from gridstar.model.errors import CellError, shown
from gridstar.model.grid import Grid, frame_of
from gridstar.model.limits import Footprint
from gridstar.model.numbers import Cell, Point
from gridstar.model.path import Path, link_ends, unit_of
from gridstar.model.polyline import Polyline
from gridstar.render.clipping import between

_HAIR = 1e-6  # of a cell


class DrawnRoute(NamedTuple):
    cells: Sequence[Cell] = ()
    corners: Sequence[Cell] = ()
    """The cells to join with lines."""
    links: frozenset[tuple[Cell, Cell]] = frozenset()
    footprint: Footprint = (1, 1)
    positions: Sequence[Point] = ()
    """World positions to join, in place of corners."""
    flights: Mapping[tuple[Cell, Cell], Flight] = {}
    """Those of the links that are drawn as arcs."""

    @classmethod
    def of(cls, path: Path, grid: Grid) -> Self:
        if not path:
            return cls()
        links = frozenset((path[end - 1], path[end]) for end in link_ends(path))
        unit = unit_of(path)
        flights = {(a, b): flight for _, a, b, flight in (path.actions if unit.has_gravity else ()) if flight}
        # On a narrow grid the two ends of a straight run could be taken for a step across the seam.
        return cls(path.cells, path.cells if grid.wrap else path.waypoints, links, unit.footprint, (), flights)

    @classmethod
    def along(cls, line: Polyline, grid: Grid) -> Self:
        for position in line:
            _cell_beside(grid, position)  # a far one must be refused before the way to it is walked
        cells = [cell for cell, _ in groupby(_cell_beside(grid, position) for position in _each_cell_width(grid, line))]
        return cls(cells, positions=line)


def _each_cell_width(grid: Grid, line: Polyline) -> Iterator[Point]:
    """Positions from one end of the line to the other, each in the cell of the one before or next to it."""
    width, height = grid.tile_size
    yield from line[:1]
    for a, b in pairwise(line):
        count = math.ceil(max(abs(b[0] - a[0]) / width, abs(b[1] - a[1]) / height))
        yield from (between(a, b, number / count) for number in range(1, count + 1))


def _cell_beside(grid: Grid, position: Point) -> Cell:
    """A line may run along a wall's face or the grid's edge, and then belongs to the open cell there."""
    (x, y), (width, height), frame = position, grid.tile_size, frame_of(grid)
    for across, down in product((_HAIR, -_HAIR), repeat=2):
        cell = frame.cell_at((x + across * width, y + down * height))
        if frame.holds(cell) and not grid.is_wall(cell):
            return cell
    if not frame.holds(cell) and not frame.holds(cell := frame.cell_at(position)):
        raise CellError(f"the Polyline's point {shown(position)} is off the grid of {frame.bounds()}")
    return cell
