"""Where more than walls matters, chooses between the shortest line and the smoothed path over cells.

The *points* and the *box* here are those of the core's free_lines.py. A line's cost is its length in each cell times
that cell's cost, as `smooth` counts it.
"""

import math
from itertools import pairwise, product

from gridstar._core import kernels
from gridstar.model.errors import OptionError
from gridstar.model.grid import contents_of
from gridstar.model.numbers import Point
from gridstar.model.path import Path, Status
from gridstar.model.polyline import Polyline
from gridstar.queries.options import NO_OPTIONS, checked_request
from gridstar.queries.tables import Tables

_TIE = 1 + 1e-7  # points lie a hair off the true line
_INSIDE = 1e-6  # in cells: an end this far in from the side of its cell is plainly in that cell


class Trip:
    """One query, with the verdict on its shortest line. It is made while the tables are still."""

    def __init__(
        self,
        tables: Tables,
        search: kernels.Searcher,
        cones: kernels.ConeSearch,
        ends: tuple[Point, Point],
        body: Point,
        shortest: Polyline,
    ) -> None:
        self._tables, self._frame, self._ends, self._shortest = tables, tables.nodes.frame, ends, shortest
        (width, height), (columns, rows) = self._frame.tile_size, tables.rules.footprint
        self._body = body[0] / width, body[1] / height
        self._box = _near(self._body[0] - columns + 1, 0.5, 0.5), _near(self._body[1] - rows + 1, 0.5, 0.5)
        points = [(x - (columns - 1) / 2, y - (rows - 1) / 2) for x, y in kernels.centre_line(cones)]
        self._end_points = points[0], points[-1]
        self._start, self._goal = (self._node_for(search, point) for point in self._end_points)
        is_legal = shortest and all(kernels.may_walk(search.marks, a, b, self._box) for a, b in pairwise(points))
        self._cost = self._cost_along(search, points) if is_legal else math.inf
        self._length = sum(map(self._length_of, points, points[1:]))
        self._least_cost = search.graph.cost_range.cheapest() * self._length

    def _node_for(self, search: kernels.Searcher, point: Point) -> int:
        """The nearest open node whose footprint holds the body, or 0. A small body has several to choose from."""
        if search.marks.is_open(node := kernels.node_under(search.marks, *point)):
            return node
        spans = []
        for at, side, cells in zip(point, self._body, self._tables.rules.footprint, strict=True):
            play = max((cells - side) / 2, 0.5) + min(side / 2, _INSIDE)
            spans.append([cell + 0.5 for cell in range(math.ceil(at - 0.5 - play), math.floor(at - 0.5 + play) + 1)])
        centres = sorted(product(*spans), key=lambda centre: math.dist(centre, point))
        return next(filter(search.marks.is_open, (kernels.node_under(search.marks, *centre) for centre in centres)), 0)

    def best_line(self) -> Polyline:
        has_one_way_steps = contents_of(self._tables.grid).one_way_count > 0  # the mesh has walls for those
        if not has_one_way_steps and (not self._shortest or self._cost <= self._least_cost * _TIE):
            return self._shortest
        if not (self._start and self._goal):
            return Polyline((), Status.GOAL_BLOCKED if self._start else Status.START_BLOCKED)
        path, is_legal = self._path_to(self._goal, NO_OPTIONS), self._cost < math.inf
        if not path:
            return self._shortest if is_legal else Polyline((), path.status)
        line, cost, length = self._tables.for_straight_lines().lend(self._smoothed, path)
        if is_legal and self._cost <= cost * _TIE:
            return self._shortest
        (width, height), (columns, rows) = self._body, self._tables.rules.footprint
        needed = max(math.ceil(width - _INSIDE), columns), max(math.ceil(height - _INSIDE), rows)
        if needed == (columns, rows):
            return line
        if is_legal and self._cost * length <= cost * self._length * _TIE:
            return self._shortest  # the path has no cheaper ground: it is only shorter, as a smaller unit's may be
        raise OptionError(
            f"this route must go by cells, to obey costs or rules for steps, but the body is bigger than the "
            f"pathfinder's size of {self._tables.rules.public_size}: use a Pathfinder with "
            f"size={needed[0] if needed[0] == needed[1] else needed}"
        )

    def place_in_reach(self, wanted: Point) -> Point | None:
        """The nearest position to this one, in the nearest cell that the unit can get to from the start."""
        frame, nodes, footprint = self._frame, self._tables.nodes, self._tables.rules.footprint
        (x, y), (left, top) = frame.cell_at(wanted), frame.origin  # it may lie on the grid's far edge
        goal = nodes.node((min(max(x, left), left + frame.width - 1), min(max(y, top), top + frame.height - 1)))
        path = self._path_to(goal, checked_request(nodes, closest=True)) if self._start else None
        if not path:
            return None
        axes = zip(wanted, frame.footprint_center(path[-1], footprint), self._box, frame.tile_size, strict=True)
        across, down = (_near(at, centre, max((1 - box) / 2 - _INSIDE, 0) * tile) for at, centre, box, tile in axes)
        return across, down

    def _path_to(self, goal: int, request: kernels.Request) -> Path:
        path: Path = self._tables.for_straight_lines().ask(kernels.answer_query, self._start, [goal], request)
        return path

    def _smoothed(self, search: kernels.Searcher, path: Path) -> tuple[Polyline, float, float]:
        """The line, its cost and its length. It passes the centres of its end cells only where that helps."""
        frame, nodes = self._frame, self._tables.nodes
        kept = kernels.Straightener(nodes.plane, search, nodes.each(path, "path"), 0.0, *self._box).needed_nodes(())
        cells, (left, top), footprint = list(map(nodes.cell, kept)), frame.origin, self._tables.rules.footprint
        points = [self._end_points[0], *((x - left + 0.5, y - top + 0.5) for x, y in cells), self._end_points[1]]
        positions = [self._ends[0], *(frame.footprint_center(cell, footprint) for cell in cells), self._ends[1]]
        if positions[0] == positions[1] or self._may_skip(search, *points[:3]):
            del points[1], positions[1]
        if len(points) > 2 and (positions[-2] == positions[-1] or self._may_skip(search, *points[-3:])):
            del points[-2], positions[-2]
        return Polyline(positions), self._cost_along(search, points), sum(map(self._length_of, points, points[1:]))

    def _may_skip(self, search: kernels.Searcher, *points: Point) -> bool:
        """Whether the line from the first to the last is as good as the way by the one between."""
        direct = [points[0], points[-1]]
        is_legal = kernels.may_walk(search.marks, points[0], points[-1], self._box)
        return is_legal and self._cost_along(search, direct) <= self._cost_along(search, list(points)) * _TIE

    def _cost_along(self, search: kernels.Searcher, points: list[Point]) -> float:
        return sum(kernels.mean_cost(search.marks, a, b) * self._length_of(a, b) for a, b in pairwise(points) if a != b)

    def _length_of(self, a: Point, b: Point) -> float:
        across, down = (b[0] - a[0]) * self._frame.tile_size[0], (b[1] - a[1]) * self._frame.tile_size[1]
        return math.hypot(across, down)


def _near(value: float, middle: float, play: float) -> float:
    return min(max(value, middle - play), middle + play)
