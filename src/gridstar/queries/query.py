"""One path query, from its options to its `Path`. It chooses how to search, from the map and the options alone."""

import sys
from array import array
from itertools import chain

from gridstar._core import kernels
from gridstar.model.path import Path, Status
from gridstar.queries.nodes import NOWHERE
from gridstar.queries.request import Request
from gridstar.queries.tables import Scratch, Tables

_FEW_GOALS = 8  # more are aimed at as one rectangle
_LONG_SEARCH = 1024  # nodes
_FOUND = Status.FOUND  # looking up a member of an enum is slow


class Query:
    """The scratch must be checked out during each call.

    A `resumable` query may outlive edits. It never jumps, so that each node takes about the same time, and it knows
    exactly which cells it has examined.
    """

    def __init__(
        self, tables: Tables, scratch: Scratch, start: int, goals: list[int], request: Request, resumable: bool = False
    ) -> None:
        self._tables = tables
        self._scratch = scratch
        self._search = search = scratch.search
        self._start = start
        self._goals = goals
        self._request = request
        self._resumable = resumable
        self._status: Status | None = None
        self._searching = self._straightening = False

        request.mark(search.marks, start)
        boxes = [request.goal_box(goal, tables.rules.size) for goal in goals]
        for box in boxes:
            search.marks.end_near(box, request.within or 0)
        if not search.marks.is_open(start):
            return
        # `closest` searches whatever the regions say, so they must not sway how: they depend on earlier queries.
        if kernels.has_open_end(search, NOWHERE if request.closest else start):
            self._begin(boxes, request.within or 0)
        elif request.closest and goals:
            self._begin(self._mark_stand_ins(), 0)

    def _mark_stand_ins(self) -> list[kernels.Box]:
        """For a solid goal, the nearest open nodes. If one can be reached, there is no need to flood the map."""
        if self._resumable or len(self._goals) > 1:
            return []
        self._status = Status.GOAL_BLOCKED
        nodes, marks = self._tables.nodes, self._search.marks
        nearest = kernels.nearest_stops(marks, nodes.covering(self._goals[0], self._tables.rules.size), 0, 0)
        boxes = [nodes.covering(node, 1) for node in nearest]
        for box in boxes:
            marks.end_near(box, 0)
        return boxes

    def _begin(self, boxes: list[kernels.Box], within: int) -> None:
        search, request = self._search, self._request
        jumping = self._tables.can_jump and request.is_plain and len(boxes) == 1 and not self._resumable
        search.begin_path(request.limit, jumping, request.fewest_turns)
        if jumping:
            search.aim(self._goals[0])
        elif boxes and not (request.closest and request.has_max_cost):  # it would prune cells that may be closest
            self._aim_at(boxes, within)
        search.leave(self._start)
        self._searching = True

    def _aim_at(self, boxes: list[kernels.Box], within: int) -> None:
        rects = [(box.left, box.top, box.right, box.bottom) for box in boxes]
        if len(rects) > _FEW_GOALS:
            lefts, tops, rights, bottoms = zip(*rects, strict=True)
            rects = [(min(lefts), min(tops), max(rights), max(bottoms))]
        for rect in rects:
            self._search.work.estimate.add_goal(*rect, within)
        kernels.aim_landmarks_at_ends(self._search)

    def advance(self, nodes: int = sys.maxsize) -> Path | None:
        search, turns = self._search, self._scratch.turns
        if self._searching:
            before = search.expanded
            if not search.advance(nodes):
                return None
            nodes -= search.expanded - before
            self._searching = False
            self._choose_end()
        if self._straightening and not turns.advance(nodes):
            return None
        status = self._status or self._status_of_miss()
        if search.end:
            return self._tables.path(self._scratch, search.end, status)
        return self._tables.no_path(status, search.expanded)

    def _choose_end(self) -> None:
        search, request = self._search, self._request
        if search.end:
            self._status = self._status or Status.FOUND
        elif request.closest:
            self._status = self._status or self._status_of_miss()
            goals = array("i", chain.from_iterable(map(self._tables.nodes.position, self._goals)))
            search.settle_for(kernels.closest_reached(search, goals))
        if search.end and request.fewest_turns:
            self._scratch.turns.begin(self._start)
            self._straightening = True
        elif search.end and request.is_plain:
            kernels.take_beeline(search, self._start, search.end)

    def _status_of_miss(self) -> Status:
        if not self._search.marks.is_open(self._start):
            return Status.START_BLOCKED
        if not kernels.has_open_end(self._search, NOWHERE):
            return Status.GOAL_BLOCKED
        return Status.TOO_FAR if self._request.has_max_cost else Status.UNREACHABLE


def run(tables: Tables, start: int, goals: list[int], request: Request) -> Path:
    with tables.scratch() as scratch:
        query, path = Query(tables, scratch, start, goals, request), None
        while path is None:
            path = query.advance()
    if shows_sealed_goal(path, request):
        tables.learn_regions(start, goals)
    return path


def shows_sealed_goal(path: Path, request: Request) -> bool:
    """A short search that other units hemmed in tells nothing about the map."""
    fewest = _LONG_SEARCH if request.blocked or request.must_stop else 1
    return path.status is Status.UNREACHABLE and path.expanded >= fewest


def run_plain(tables: Tables, start: int, goal: int) -> Path:
    """`run` for one goal and no options, with as few calls as can be."""
    scratch = tables.check_out()
    try:
        search = scratch.search
        if kernels.find_route(search, start, goal, tables.can_jump):
            xy, costs, links = scratch.writer.write(goal)
            return Path(xy, costs, links, _FOUND, search.expanded, tables.stance)
        if not search.marks.is_open(start):
            return tables.no_path(Status.START_BLOCKED)
        path = tables.no_path(
            Status.UNREACHABLE if search.marks.is_open(goal) else Status.GOAL_BLOCKED, search.expanded
        )
    finally:
        tables.check_in(scratch)
    if path.expanded:
        tables.learn_regions(start, [goal])
    return path


def connected(tables: Tables, start: int, goal: int, request: Request) -> bool:
    """A search, unless labels can tell. A long search earns labels, where every step can be taken both ways."""
    if request.blocked:
        return run(tables, start, [goal], request).found
    with tables.scratch() as scratch:
        graph = scratch.search.graph
        reversible = not graph.steps.has_bars and not graph.links_out.count
        if reversible and graph.regions.label_of(start):
            return not graph.regions.known_apart(start, goal)
    path = run_plain(tables, start, goal)
    if reversible and path.expanded * 16 > tables.nodes.lattice.area:
        tables.learn_regions(start, [])
    return path.found
