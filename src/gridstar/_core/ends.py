"""Questions about the nodes where a path may end."""

from array import array

from gridstar._core.intrinsics import INF
from gridstar._core.lattice import Box
from gridstar._core.marks import Marks
from gridstar._core.search import NOWHERE, Search


def has_open_end(search: Search, joined_to: int) -> bool:
    """Whether a marked end is open, and not known to be cut off from `joined_to` unless that is 0."""
    for box in search.marks.boxes:
        for y in range(box.top, box.bottom + 1):
            for node in range(box.row_start(y), box.row_end(y)):
                cut_off = joined_to != NOWHERE and search.graph.regions.known_apart(joined_to, node)
                if search.marks.is_end(node) and search.marks.is_open(node) and not cut_off:
                    return True
    return False


def aim_landmarks_at_ends(search: Search) -> None:
    if not search.graph.landmarks.ready:
        return
    for box in search.marks.boxes:
        for y in range(box.top, box.bottom + 1):
            for node in range(box.row_start(y), box.row_end(y)):
                if search.marks.is_end(node):
                    search.work.estimate.add_landmark_goal(node)


def closest_reached(search: Search, goals_xy: "array[int]") -> int:
    """The reached node whose footprint is nearest to a goal in a straight line. Ties go to the cheaper."""
    closest, least = NOWHERE, INF
    lattice, size = search.graph.lattice, search.graph.steps.size
    for index in range(search.work.count):
        node = search.work.touched[index]
        if not search.marks.may_stop(node):
            continue
        x, y = lattice.x_of(node), lattice.y_of(node)
        for goal in range(0, len(goals_xy), 2):
            across, down = _gap(goals_xy[goal], x, x + size - 1), _gap(goals_xy[goal + 1], y, y + size - 1)
            square = across * across + down * down
            if square < least or (square == least and search.work.best[node] < search.work.best[closest]):
                closest, least = node, square
    return closest


def nearest_stops(marks: Marks, box: Box, beyond_x: float, beyond_y: float) -> list[int]:
    """Of the nodes where the unit may stop, all that are nearest to a box in a straight line, by y and then x.

    For a point off the grid, the box is the nearest cell, and the point lies `beyond` it.
    """
    lattice = marks.lattice
    found: list[int] = []
    least = 1.0
    while not found and least < 8 * (_excess(lattice.width, beyond_x) + _excess(lattice.height, beyond_y)):
        window = box.grown(0, 0)
        while window.right - box.right < lattice.width and _excess(window.right - box.right + 1, beyond_x) <= least:
            window.left, window.right = window.left - 1, window.right + 1
        while (
            window.bottom - box.bottom < lattice.height and _excess(window.bottom - box.bottom + 1, beyond_y) <= least
        ):
            window.top, window.bottom = window.top - 1, window.bottom + 1
        window = window.grown(0, 0)
        for y in range(window.top, window.bottom + 1):
            for x in range(window.left, window.right + 1):
                if marks.may_stop(lattice.node(x, y)):
                    excess = _excess(_gap(x, box.left, box.right), beyond_x)
                    excess += _excess(_gap(y, box.top, box.bottom), beyond_y)
                    if excess < least:
                        found, least = [], excess
                    if excess == least:
                        found.append(lattice.node(x, y))
        least *= 4
    return found


def _gap(position: int, low: int, high: int) -> float:
    return max(low - position, position - high, 0)


def _excess(gap: float, beyond: float) -> float:
    """(gap + beyond) squared, less the part that is the same for every node and would drown the rest."""
    return gap * (gap + 2 * beyond)
