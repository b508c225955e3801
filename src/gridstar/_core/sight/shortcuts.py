"""Whether a unit may walk straight from one node to another, and what that costs.

Invariant: each side that the segment crosses is a legal step, and at a corner the ways round both sides of it are. No
node that it touches has a toll.
"""

from gridstar._core.geometry.plane import Plane
from gridstar._core.intrinsics import INF
from gridstar._core.search.marks import Marks
from gridstar._core.sight.segment import Segment


def shortcut_cost(segment: Segment, marks: Marks, node: int, end: int) -> float:
    """The sum of the length in each cell times its cost. It is infinite when the shortcut is not legal.

    A segment that runs between two hexes pays for the dearer of its two walks.
    """
    dx, dy = marks.lattice.half_dx_between(node, end), marks.lattice.dy_between(node, end)
    if crosses_seam_between(segment.plane, node, end) or not _is_free_of_tolls(marks, node):
        return INF
    segment.aim(node, dx, dy)
    dearest = 0.0
    while segment.begin_walk():
        total, done = 0.0, 0.0  # `done` is the share of the segment that is behind
        while segment.advance():
            if not may_cross(marks, segment.behind, segment.way) or segment.runs_into_thin_wall(marks.steps):
                return INF
            share = segment.share_done()
            total, done = total + (share - done) * marks.steps.costs[segment.behind], share
        dearest = max(dearest, total + (1 - done) * marks.steps.costs[end])
    return dearest * segment.plane.length(dx, dy)


def step_as_shortcut_cost(plane: Plane, marks: Marks, node: int, ahead: int) -> float:
    """One step of a path, measured as a shortcut is: half of it lies in each cell."""
    length = plane.length(plane.lattice.half_dx_between(node, ahead), plane.lattice.dy_between(node, ahead))
    return (marks.steps.costs[node] + marks.steps.costs[ahead]) / 2 * length


def crosses_seam_between(plane: Plane, node: int, end: int) -> bool:
    """Whether the short way from one to the other does."""
    dx, dy = (
        plane.lattice.half_x_of(end) - plane.lattice.half_x_of(node),
        plane.lattice.y_of(end) - plane.lattice.y_of(node),
    )
    return abs(dx) > plane.farthest_x or abs(dy) > plane.farthest_y


def may_cross(marks: Marks, node: int, way: int) -> bool:
    is_legal = marks.ways_from(node) >> way & 1 != 0
    return is_legal and (not marks.steps.has_tolls or _is_free_of_tolls(marks, marks.lattice.ahead(node, way)))


def _is_free_of_tolls(marks: Marks, node: int) -> bool:
    """Whether no step into or out of the node has one."""
    if marks.steps.has_tolls:
        for way in range(8):
            if marks.steps.toll(node, way) or marks.steps.toll(marks.lattice.ahead(node, way), way ^ 4):
                return False
    return True
