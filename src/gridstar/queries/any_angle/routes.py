"""Checks an any-angle query, and moves its ends if it may."""

import math
from collections.abc import Iterator

from gridstar._core import kernels
from gridstar.model.errors import OptionError, shown
from gridstar.model.numbers import Pair, Point, as_point, as_real, checked_flag
from gridstar.model.path import Status
from gridstar.model.polyline import Polyline
from gridstar.queries.any_angle.meshes import Mesh, Meshes, meshes_of
from gridstar.queries.any_angle.uneven_ground import Trip
from gridstar.queries.tables import Tables

_START_BLOCKED = Polyline((), Status.START_BLOCKED)


def find_line(tables: Tables, start: Pair, goal: Pair, body: float | Pair | None, closest: bool) -> Polyline:
    meshes = meshes_of(tables)
    start, goal, body = meshes.checked(start, "start"), meshes.checked(goal, "goal"), _checked_body(tables, body)
    may_move_ends = closest is not False and checked_flag(closest, "closest")
    line = _line(tables, meshes, start, goal, body)
    return _closest_line(tables, meshes, start, goal, body) if may_move_ends and not line else line


def _line(tables: Tables, meshes: Meshes, start: Point, goal: Point, body: Point) -> Polyline:
    found = meshes.lend(tables, body, _round_walls, tables, start, goal, body)
    if isinstance(found, Trip):
        return found.best_line()
    return _START_BLOCKED if found is None else found


def _round_walls(
    search: kernels.Searcher, mesh: Mesh, tables: Tables, start: Point, goal: Point, body: Point
) -> Polyline | Trip:
    """The shortest line, if walls are all that matters."""
    cones = mesh.cones
    cones.place(start, goal, body)
    if not cones.start_room:
        return _START_BLOCKED
    if not cones.goal_room:
        return Polyline((), Status.GOAL_BLOCKED)
    line = Polyline(kernels.turning_points(cones, start, goal)) if cones.run() else Polyline((), Status.UNREACHABLE)
    return line if mesh.is_even else Trip(tables, search, cones, (start, goal), body, line)


def _closest_line(tables: Tables, meshes: Meshes, start: Point, goal: Point, body: Point) -> Polyline:
    moved_start = meshes.lend(tables, body, _place_that_fits, start, body)
    if moved_start is None:
        return _START_BLOCKED
    goal_fits = meshes.lend(tables, body, _place_that_fits, goal, body) == goal
    for end in _ends_to_try(tables, meshes, moved_start, goal, body):
        if end and (line := _line(tables, meshes, moved_start, end, body)):
            return line if end == goal else Polyline(line, Status.UNREACHABLE if goal_fits else Status.GOAL_BLOCKED)
    return Polyline([moved_start], Status.UNREACHABLE if goal_fits else Status.GOAL_BLOCKED)


def _ends_to_try(tables: Tables, meshes: Meshes, start: Point, goal: Point, body: Point) -> Iterator[Point | None]:
    """The nearest to the goal come first. Walls tell where the unit can get to, unless its steps have other rules."""
    yield meshes.lend(tables, body, _place_that_fits, goal, body)
    ends = [meshes.lend(tables, body, _place_in_reach, start, goal, body)]
    trip = meshes.lend(tables, body, _round_walls, tables, start, start, body)
    if isinstance(trip, Trip) and (end := trip.place_in_reach(goal)):
        ends.append(meshes.lend(tables, body, _place_that_fits, end, body))
    yield from sorted(filter(None, ends), key=lambda end: math.dist(end, goal))


def _place_that_fits(_: kernels.Searcher, mesh: Mesh, position: Point, body: Point) -> Point | None:
    mesh.cones.place(position, position, body)
    return position if mesh.cones.start_room else kernels.NearestPlace(mesh.cones, *position).that_fits()


def _place_in_reach(_: kernels.Searcher, mesh: Mesh, start: Point, goal: Point, body: Point) -> Point | None:
    mesh.cones.place(start, start, body)
    return kernels.NearestPlace(mesh.cones, *goal).from_start(start) if mesh.cones.start_room else None


def _checked_body(tables: Tables, body: float | Pair | None) -> Point:
    if body is None:
        (columns, rows), (width, height) = tables.rules.footprint, tables.nodes.frame.tile_size
        return (columns * width, rows * height) if columns * rows > 1 else (0.0, 0.0)
    side = as_real(body)
    size = as_point(body) if side is None else (side, side)
    if size is None or not (0 <= size[0] < math.inf and 0 <= size[1] < math.inf):
        raise OptionError(f"body is a finite number, 0 or more, or a pair (w, h) of them, not {shown(body)}")
    return size
