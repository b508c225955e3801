"""Questions about the nodes where a path may end.

Invariant: none of them looks at more of the map than the search or its marks already have.
"""

from collections.abc import Iterable

from gridstar._core.geometry.box import Box
from gridstar._core.geometry.lattice import gap_to
from gridstar._core.geometry.nearness import Nearness
from gridstar._core.intrinsics import INF
from gridstar._core.search.request import Request
from gridstar._core.search.searcher import Searcher


def is_connected(search: Searcher, start: int, goal: int, request: Request) -> bool:
    """By the regions alone, so the request has no options but those that choose the ends."""
    start = search.marks.steps.foothold(start)
    request.mark_ends(search.marks, [goal])
    if not search.marks.is_open(start) or not search.marks.has_open_end():
        return False
    search.cut_off.begin(start)
    search.cut_off.consult(search.graph.regions.current())
    return search.cut_off.may_reach_an_end()


def goals_that_see_into(box: Box, goals: Iterable[int], request: Request) -> list[int]:
    """The goals whose ends an edit of the box may change, because the way to them must be in sight."""
    near: list[int] = []
    if request.sight and request.within > 0:
        for goal in goals:
            across = gap_to(box.lattice.x_of(goal), box.left, box.right, box.lattice.half_period >> 1)
            if (
                max(across, gap_to(box.lattice.y_of(goal), box.top, box.bottom, box.lattice.row_period))
                <= request.within
            ):
                near.append(goal)
    return near


def nearest_reached(search: Searcher, goals: list[int]) -> list[int]:
    """Of the nodes that a flood has reached, those whose footprint is nearest to a goal in a straight line."""
    nearness = Nearness(search.graph.lattice, goals, search.graph.steps.unit_width, search.graph.steps.unit_height)
    nearest: list[int] = []
    least = INF
    for index in range(search.work.count - 1, -1, -1):  # the rim comes first, and rules out most of the rest
        node = search.work.touched[index]
        square = nearness.square_from(node, least) if search.marks.may_stop(node) else INF
        if square < least:
            nearest, least = [], square
        if square == least < INF:
            nearest.append(node)
    return nearest
