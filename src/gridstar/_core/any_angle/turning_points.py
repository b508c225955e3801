"""Writes the route that a search has found as world positions.

Invariant: every point between the ends is a turn. The search also passes corners that only its hair's breadths part
from the straight line, or from each other.
"""

from gridstar._core.any_angle.cone_search import ConeSearch


def turning_points(
    search: ConeSearch, start: tuple[float, float], goal: tuple[float, float]
) -> list[tuple[float, float]]:
    points = [goal]
    x, y = goal
    visit = search.last_visit
    while visit:
        corner = search.visits.corners[visit]
        here_x, here_y = _corner_position(search, 0, corner), _corner_position(search, 1, corner)
        visit = search.visits.parents[visit]
        next_x, next_y = start
        if visit:
            corner = search.visits.corners[visit]
            next_x, next_y = _corner_position(search, 0, corner), _corner_position(search, 1, corner)
        if _is_off_segment(search, here_x - x, here_y - y, next_x - x, next_y - y):
            x, y = here_x, here_y
            points.append((x, y))
    if start != goal:
        points.append(start)
    points.reverse()
    return points


def centre_line(search: ConeSearch) -> list[tuple[float, float]]:
    """The same route in cells from the grid's lowest corner, a hair clear of each wall. Without one, just its ends."""
    hitbox = search.hitbox
    half_x, half_y = hitbox.size[0] / hitbox.tile[0] / 2, hitbox.size[1] / hitbox.tile[1] / 2
    points = [(search.goal[0] + half_x, search.goal[1] + half_y)]
    visit = search.last_visit
    while visit:
        corner = search.visits.corners[visit]
        points.append(
            (hitbox.centre(0, search.mesh.records[corner]), hitbox.centre(1, search.mesh.records[corner + 1]))
        )
        visit = search.visits.parents[visit]
    points.append((search.start[0] + half_x, search.start[1] + half_y))
    points.reverse()
    return points


def _corner_position(search: ConeSearch, axis: int, corner: int) -> float:
    return search.hitbox.position(axis, search.mesh.records[corner + axis])


def _is_off_segment(search: ConeSearch, x: float, y: float, end_x: float, end_y: float) -> bool:
    """Whether a point is farther than rounding explains from the segment between (0, 0) and the end."""
    x, end_x = x / search.hitbox.tile[0], end_x / search.hitbox.tile[0]
    y, end_y = y / search.hitbox.tile[1], end_y / search.hitbox.tile[1]
    square = end_x * end_x + end_y * end_y
    share = min(max((x * end_x + y * end_y) / square, 0.0), 1.0) if square else 0.0
    x, y = x - share * end_x, y - share * end_y
    return x * x + y * y > search.hitbox.slack * search.hitbox.slack
