"""One path query, from its request to its `Path`.

Invariant: it chooses how to search from the map's contents and the request alone, which keeps paths reproducible.
"""

from threading import RLock
from typing import Any

from gridstar._core.geometry.lattice import NOWHERE
from gridstar._core.intrinsics import INF
from gridstar._core.search.beeline import Beeline
from gridstar._core.search.ends import closest_reached, has_open_end, nearest_stops
from gridstar._core.search.path_writer import PathWriter
from gridstar._core.search.request import ON_THE_GOAL, Request
from gridstar._core.search.search import FORWARD, JUMPING, TURNING, Search

# What a query is doing.
OVER = 0
SEEKING = 1  # by whatever is quickest, which may skip cells
FLOODING = 2  # so that a miss has reached every cell that it could, for `closest`
STRAIGHTENING = 3


class Query:
    def __init__(self, search: Search, writer: PathWriter, statuses: tuple[Any, ...]) -> None:
        self.busy = RLock()  # re-entrant, because its own thread may close the tables
        self.search = search
        self.marks = search.marks
        self.writer = writer
        self.beeline = Beeline(search)
        self.start_blocked, self.found, self.goal_blocked, self.too_far, self.unreachable = statuses

    def begin(self, start: int, goals: list[int], request: Request, resumable: bool) -> None:
        """A `resumable` query may outlive edits. It steps from cell to cell, so it knows which ones it has examined."""
        self.start, self.goals, self.request, self.resumable = start, goals, request, resumable
        self.stage, self.has_settled = OVER, False
        self.stand_ins: list[int] | None = None
        self._mark()
        self.had_open_end = has_open_end(self.search, NOWHERE)
        if not self.marks.is_open(start) or not goals:
            return
        if not request.closest:
            if has_open_end(self.search, start):
                self._set_out(SEEKING)
            return
        # `closest` does not ask the regions, which depend on earlier queries and must not sway how it searches.
        if not self.had_open_end and len(goals) == 1 and not resumable:
            self._mark_stand_ins(goals[0])
        self._set_out(SEEKING if (self.had_open_end or self.stand_ins) and not resumable else FLOODING)

    def _mark(self) -> None:
        self.request.mark(self.marks, self.start)
        if len(self.goals) == 1 and self.request.within == ON_THE_GOAL and not self.request.goal_costs:
            self.marks.end_only_at(self.goals[0])
        else:
            for goal in self.goals:
                self.marks.end_near(goal, self.request.within, self.request.price_of(goal))

    def _mark_stand_ins(self, goal: int) -> None:
        """For a solid goal, the nearest open nodes. If one can be reached, there is no need to flood the map."""
        half_x, y = self.marks.lattice.half_x_of(goal), self.marks.lattice.y_of(goal)
        self.stand_ins = nearest_stops(self.marks, half_x, y, self.marks.steps.size, 0.0, 0.0)
        self.marks.stand_in(self.stand_ins)

    def _set_out(self, stage: int) -> None:
        search, request = self.search, self.request
        may_skip = stage == SEEKING and not self.resumable
        expander = TURNING if request.turn_cost else FORWARD
        if may_skip and self._ignores_turns() and search.graph.stops.pay_off(self.marks.count - 1):
            expander = JUMPING
        search.begin_path(expander, request.limit, request.fewest_turns)
        search.turns.turn_cost = request.turn_cost
        if stage == SEEKING or request.limit == INF:  # under a limit, an estimate would prune cells that may be closest
            self._aim()
        search.allow_for_links(self.start, may_skip)
        self.stage = stage
        if may_skip and self._ignores_turns():
            bound = min(search.estimate.at(self.start), request.limit)
            if self.beeline.take_to_goal(self.start, bound):
                search.expanded += 1
                self.stage = OVER
                return
        search.leave(self.start, request.facing)
        if may_skip:
            search.graph.accelerator.speed_up(search, self.start, not request.closest)

    def _ignores_turns(self) -> bool:
        return not self.request.turn_cost and not self.request.fewest_turns

    def _aim(self) -> None:
        if self.had_open_end:
            for goal in self.goals:
                self.search.estimate.add_goal(goal, self.request.within, self.request.price_of(goal), len(self.goals))
        elif self.stand_ins:
            for goal in self.stand_ins:
                self.search.estimate.add_goal(goal, ON_THE_GOAL, 0.0, len(self.stand_ins))

    def advance(self, nodes: int) -> Any:
        """Expands at most this many nodes. Returns the path once the query is over, and None until then."""
        while self.stage != OVER:
            before = self.search.expanded
            if not self.search.advance(nodes):
                return None
            nodes -= self.search.expanded - before
            self._take_next_stage()
        end = self.search.end
        return self.writer.write(self.search.end_entry if end else 0, self.marks.ending(end), self._status())

    def _take_next_stage(self) -> None:
        search, stage, self.stage = self.search, self.stage, OVER
        if stage == STRAIGHTENING:
            return
        if self.request.closest and not search.end:
            if stage == SEEKING and self._has_skipped_cells():
                search.forget()
                self._set_out(FLOODING)
                return
            ties = closest_reached(search, self.goals)
            self.marks.stand_in(ties)
            search.settle_for(ties[0])
            self.has_settled = True
        is_bare = (
            search.expander == JUMPING and not search.special_cases
        )  # then the beeline has been tried, and is shut
        if search.end and self.request.fewest_turns:
            search.count_turns(self.start, self.request.facing, not self.resumable)
            self.stage = STRAIGHTENING
        elif search.end and self._ignores_turns() and not is_bare:
            self._straighten()

    def _has_skipped_cells(self) -> bool:
        return self.search.expander == JUMPING or self.request.limit < INF or self.search.estimate.uses_links

    def _straighten(self) -> None:
        if self.has_settled or not self.beeline.take_to_goal(self.start, self.search.end_cost):
            self.beeline.take_to_end(self.start)

    def _status(self) -> Any:
        if self.search.end and self.had_open_end and not self.has_settled:
            return self.found
        if not self.marks.is_open(self.start):
            return self.start_blocked
        if not self.had_open_end:
            return self.goal_blocked
        return self.too_far if self.request.has_max_cost else self.unreachable
