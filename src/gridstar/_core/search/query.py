"""One path query, from its request to its `Path`.

With `closest`, a goal that cannot be reached gives way to *stand-ins*: the nodes nearest to it that can. For a solid
goal the first guess is the nearest open ones. After a miss, a short flood finds them if the unit is shut in a small
place. Otherwise it looks outward from the goal for nodes that the regions allow, and it floods the map only if the
query's options still keep the unit from those.

Invariant: it chooses how to search from the map's contents and the request alone, which keeps paths reproducible.
"""

from threading import RLock
from typing import Any

from gridstar._core.intrinsics import ENDLESS, INF
from gridstar._core.search.beeline import Beeline
from gridstar._core.search.ends import nearest_reached
from gridstar._core.search.nearest_stops import NearestStops
from gridstar._core.search.path_writer import PathWriter
from gridstar._core.search.request import ON_THE_GOAL, Request
from gridstar._core.search.searcher import FORWARD, JUMPING, TURNING, Searcher

# What a query is doing.
OVER = 0
SEEKING = 1  # its goals, or the first guess at stand-ins
FLOODING = 2
SEEKING_AGAIN = 3
STRAIGHTENING = 4

SHORT_FLOOD = 128  # nodes
LOOKS_PER_EXPANSION = 8  # looking at a node takes about an eighth of the time of expanding one


class Query:
    def __init__(self, search: Searcher, writer: PathWriter, statuses: tuple[Any, ...]) -> None:
        self.busy = RLock()  # re-entrant, because its own thread may close the tables
        self.search = search
        self.marks = search.marks
        self.cut_off = search.cut_off
        self.writer = writer
        self.beeline = Beeline(search)
        self.start_blocked, self.found, self.goal_blocked, self.too_far, self.unreachable = statuses

    def begin(self, start: int, goals: list[int], request: Request, resumable: bool) -> None:
        """A `resumable` query may outlive edits. It steps from cell to cell, so it knows which ones it has examined."""
        start = self.marks.steps.foothold(start)
        self.start, self.goals, self.request, self.resumable = start, goals, request, resumable
        self.stage, self.stage_ends_at, self.uses_stand_ins = OVER, ENDLESS, False
        request.mark(self.marks, start)
        request.mark_ends(self.marks, goals)
        self.had_open_end = self.marks.has_open_end()
        if not self.marks.is_open(start) or not goals:
            return
        self.cut_off.begin(start)
        self.looks_left = LOOKS_PER_EXPANSION * self.search.graph.lattice.area // 2
        if self.had_open_end and not self.cut_off.knows_the_ends_are_cut_off(0):
            self._seek_goals()
        elif self.had_open_end:
            self._follow_a_miss()
        elif request.closest:
            self._look_outward(SEEKING)

    def _seek_goals(self) -> None:
        self._begin_path(self.request.limit)
        for goal in self.goals:
            foothold = self.marks.steps.foothold(goal)
            self.search.estimate.add_goal(foothold, self.request.within, self.request.price_of(goal), len(self.goals))
        self._set_out(SEEKING)

    def _begin_path(self, limit: float) -> None:
        expander = TURNING if self.request.turn_cost else FORWARD
        if self._may_skip_cells() and self.search.graph.stops.pay_off(self.marks.count - 1):
            expander = JUMPING
        self.search.begin_path(expander, limit, self.request.fewest_turns)
        self.search.turns.turn_cost = self.request.turn_cost

    def _set_out(self, stage: int) -> None:
        search = self.search
        search.allow_for_links(self.start, not self.resumable)
        if self._may_skip_cells():
            bound = min(search.estimate.at(self.start), search.limit)
            if self.beeline.take_to_goal(self.start, bound):
                search.expanded += 1
                return
        self.stage = stage
        search.watch_for_cut_off()
        search.leave(self.start, self.request.facing)
        if not self.resumable:
            search.graph.accelerator.speed_up(search, self.start)

    def _may_skip_cells(self) -> bool:
        return self._ignores_turns() and not self.resumable

    def _ignores_turns(self) -> bool:
        return not self.request.turn_cost and not self.request.fewest_turns

    def advance(self, nodes: int) -> Any:
        """Expands at most this many nodes. Returns the path once the query is over, and None until then."""
        while self.stage != OVER:
            before = self.search.expanded
            is_over = self.search.advance(min(nodes, self.stage_ends_at - before))
            if not is_over and self.search.expanded < self.stage_ends_at:
                return None
            nodes -= self.search.expanded - before
            self._take_next_stage(is_over)
        end = self.search.end
        return self.writer.write(self.search.end_entry if end else 0, self.marks.ending(end), self._status())

    def _take_next_stage(self, is_over: bool) -> None:
        search, stage = self.search, self.stage
        self.stage, self.stage_ends_at = OVER, ENDLESS
        if stage == STRAIGHTENING:
            return
        if stage == FLOODING and is_over:  # it has kept to the limit
            self._seek_stand_ins(nearest_reached(search, self.marks.steps.footholds(self.goals)), INF, SEEKING_AGAIN)
        elif stage == FLOODING:
            self.cut_off.consult(search.graph.regions.current())
            self._look_outward(SEEKING_AGAIN)
        elif search.end:
            self._straighten()
        elif stage == SEEKING:
            self.cut_off.learn_from_miss(search.expanded, self.request.limit < INF)
            self._follow_a_miss()
        elif self.cut_off.may_reach_an_end():  # so there is nothing new to look by
            self._flood(ENDLESS)
        else:
            self.looks_left -= LOOKS_PER_EXPANSION * (search.expanded - search.expanded_before) + self.marks.count
            self._look_outward(SEEKING_AGAIN)

    def _straighten(self) -> None:
        search = self.search
        is_bare = search.expander == JUMPING and not search.special_cases  # then the beeline was tried, and is shut
        if self.request.fewest_turns:
            search.count_turns(self.start, self.request.facing, not self.resumable)
            self.stage = STRAIGHTENING
        elif self._ignores_turns() and not is_bare and not self.beeline.take_to_goal(self.start, search.end_cost):
            self.beeline.take_to_end(self.start)

    def _follow_a_miss(self) -> None:
        if self.request.closest:
            self.cut_off.begin(self.start)  # from here on, what it knows must not depend on earlier queries
            self._flood(self.search.expanded + SHORT_FLOOD)

    def _start_afresh(self) -> None:
        self.uses_stand_ins = True
        self.search.forget()
        self.marks.clear()
        self.request.mark(self.marks, self.start)

    def _flood(self, stage_ends_at: int) -> None:
        self._start_afresh()
        minds_turns = self.request.turn_cost and self.request.limit < INF
        self.search.begin_path(TURNING if minds_turns else FORWARD, self.request.limit, False)
        self.search.turns.turn_cost = self.request.turn_cost
        self.search.leave(self.start, self.request.facing)
        self.stage, self.stage_ends_at = FLOODING, stage_ends_at

    def _look_outward(self, stage: int) -> None:
        lattice, steps = self.marks.lattice, self.marks.steps
        nearest = NearestStops(self.search, steps.unit_width, steps.unit_height, 0.0, 0.0)
        points = []
        for goal in steps.footholds(self.goals):
            points.append((lattice.half_x_of(goal), lattice.y_of(goal)))
        stand_ins = nearest.to(points, self.looks_left)
        self.looks_left -= nearest.looks
        if stand_ins:
            self._seek_stand_ins(stand_ins, self.request.limit, stage)
        else:
            self._flood(ENDLESS)

    def _seek_stand_ins(self, nodes: list[int], limit: float, stage: int) -> None:
        self._start_afresh()
        self.marks.end_at_any_of(nodes)
        self._begin_path(limit)
        for node in nodes:
            self.search.estimate.add_goal(node, ON_THE_GOAL, 0.0, len(nodes))
        self._set_out(stage)

    def _status(self) -> Any:
        if self.search.end and not self.uses_stand_ins:
            return self.found
        if not self.marks.is_open(self.start):
            return self.start_blocked
        if not self.had_open_end:
            return self.goal_blocked
        return self.too_far if self.request.has_max_cost else self.unreachable
