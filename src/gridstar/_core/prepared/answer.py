"""Ends a search as if it had found the hierarchy's path by itself.

Invariant: the hierarchy knows nothing of a query's marks. But marks only make moves dearer, so a cheapest path that
pays for none of them is still one, and where there is no path without them there is none with them.
"""

from gridstar._core.geometry.ways import BY_LINK, FROM_NOWHERE
from gridstar._core.intrinsics import INF, prefetch
from gridstar._core.prepared.query import HierarchyQuery
from gridstar._core.search.marks import DEARER, MUST_STOP, SHUT, Marks
from gridstar._core.search.searcher import Searcher
from gridstar._core.search.workspace import arrival


def answer_by_hierarchy(query: HierarchyQuery, search: Searcher, start: int, ends: list[int]) -> bool:
    """Returns False, and leaves the search as it was, if that must go on."""
    end = ends[0] if len(ends) == 1 else _cheapest_end(query, search.marks, start, ends)
    cost = query.measure(start, end) + search.marks.ending(end)
    if cost <= search.limit:
        query.unpack(start, end)
        if search.marks.used and _meets_a_mark(query, search.marks):
            return False
        _lay_unpacked_path(query, search)
        search.end = search.end_entry = end
        search.end_cost = cost
    search.work.frontier.size = 0
    search.expanded += query.parts_swept
    return True


def _cheapest_end(query: HierarchyQuery, marks: Marks, start: int, ends: list[int]) -> int:
    cheapest, least = ends[0], INF
    for end in ends:
        cost = query.measure(start, end) + marks.ending(end)
        if cost < least:
            cheapest, least = end, cost
    return cheapest


def _meets_a_mark(query: HierarchyQuery, marks: Marks) -> bool:
    for index in range(query.length):
        if marks.has(query.nodes[index], MUST_STOP) or marks.has(query.nodes[index + 1], SHUT | DEARER):
            return True
        if query.ways[index] != BY_LINK and not marks.ways_from(query.nodes[index]) >> query.ways[index] & 1:
            return True
    return False


def _lay_unpacked_path(query: HierarchyQuery, search: Searcher) -> None:
    """From the end, so that a loop whose cost was lost in rounding drops out."""
    for index in range(query.length - 1, -1, -1):
        prefetch(search.graph.steps.costs[query.nodes[index + 1]])  # for the path's running costs
        search.work.came_from[query.nodes[index + 1]] = arrival(query.nodes[index], query.ways[index])
    search.work.came_from[query.nodes[0]] = arrival(query.nodes[0], FROM_NOWHERE)
