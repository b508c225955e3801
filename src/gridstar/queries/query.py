"""One path query, from its options to its `Path`. It chooses how to search, from the map and the options alone."""

import math
import sys
from array import array

from gridstar._core import kernels
from gridstar.model.path import Path, Status
from gridstar.queries.nodes import NOWHERE
from gridstar.queries.request import Request
from gridstar.queries.tables import Scratch, Tables

_FEW_GOALS = 8  # more are aimed at as one rectangle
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
        self._searching = self._straightening = False

        request.mark(search.marks, start)
        boxes = [request.goal_box(goal, tables.rules.size) for goal in goals]
        for box in boxes:
            search.marks.end_near(box, request.within or 0)
        self.had_open_end = kernels.has_open_end(search, NOWHERE)
        if not search.marks.is_open(start):
            return
        # `closest` searches whatever the regions say, so they must not sway how: they depend on earlier queries.
        if self.had_open_end and (request.closest or kernels.has_open_end(search, start)):
            self._begin(boxes, request.within or 0)
        elif request.closest and goals:
            self._begin(self._mark_stand_ins(), 0)

    def _mark_stand_ins(self) -> list[kernels.Box]:
        """For a solid goal, the nearest open nodes. If one can be reached, there is no need to flood the map."""
        if self._resumable or len(self._goals) > 1:
            return []
        nodes, marks = self._tables.nodes, self._search.marks
        nearest = kernels.nearest_stops(marks, nodes.covering(self._goals[0], self._tables.rules.size), 0, 0)
        marks.stand_in(nearest)
        return [nodes.covering(node, 1) for node in nearest]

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
        if search.end:
            return self._tables.path(self._scratch, search.end, self._status())
        return self._tables.no_path(self._status(), search.expanded)

    def _choose_end(self) -> None:
        search, request = self._search, self._request
        if request.closest and not search.end:
            ties = kernels.closest_reached(search, array("i", self._goals))
            search.marks.stand_in(ties)
            search.settle_for(ties[0])
        if search.end and request.fewest_turns:
            self._scratch.turns.begin(self._start)
            self._straightening = True
        elif search.end and request.is_plain:
            kernels.take_beeline(search, self._start, search.end)

    def _status(self) -> Status:
        if self._search.marks.is_goal(self._search.end):
            return _FOUND
        if not self._search.marks.is_open(self._start):
            return Status.START_BLOCKED
        if not self.had_open_end:
            return Status.GOAL_BLOCKED
        return Status.TOO_FAR if self._request.has_max_cost else Status.UNREACHABLE


def run(tables: Tables, start: int, goals: list[int], request: Request) -> Path:
    with tables.scratch() as scratch:
        query, path = Query(tables, scratch, start, goals, request), None
        while path is None:
            path = query.advance()
    if shows_sealed_goal(tables, path, request):
        tables.learn_regions(start, goals)
    return path


def shows_sealed_goal(tables: Tables, path: Path, request: Request) -> bool:
    """Whether a miss is worth labelling regions for. A short one that options hemmed in tells nothing of the map."""
    if path.status not in (Status.UNREACHABLE, Status.TOO_FAR):
        return False
    hemmed_in = request.blocked or request.must_stop or request.limit < math.inf
    return _was_long(tables, path) if hemmed_in else path.expanded > 0


def _was_long(tables: Tables, path: Path) -> bool:
    """Then labelling the whole map costs no more than a few such searches."""
    return 16 * path.expanded > tables.nodes.lattice.area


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
        status = Status.UNREACHABLE if search.marks.is_open(goal) else Status.GOAL_BLOCKED
        path = tables.no_path(status, search.expanded)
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
        two_way = graph.is_two_way()
        if two_way and graph.regions.label_of(start):
            return not graph.regions.known_apart(start, goal)
    path = run_plain(tables, start, goal)
    if two_way and _was_long(tables, path):
        tables.learn_regions(start, [])
    return path.found
