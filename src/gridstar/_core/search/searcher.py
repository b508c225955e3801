"""The one search loop: A* behind paths, and Dijkstra's algorithm, its case without an estimate, behind floods.

Invariant: until the cheapest path is known, some node of it is queued with its true cost, under a key no higher than
that path's cost. So the search is over once the queue's floor passes the best end that it has *expanded*. It can stop
after any node and go on later, and it can change to a better estimate on the way.
"""

from gridstar._core.geometry.box import Box
from gridstar._core.geometry.lattice import NOWHERE
from gridstar._core.intrinsics import ENDLESS, INF, without_gil
from gridstar._core.search.cut_off import CutOff
from gridstar._core.search.estimate import Estimate
from gridstar._core.search.jump_expander import MOST_JUMP_SUCCESSORS, JumpExpander
from gridstar._core.search.marks import DEAR_GOAL, Marks
from gridstar._core.search.move_list import MoveList
from gridstar._core.search.step_expander import StepExpander
from gridstar._core.search.turn_expander import TurnExpander
from gridstar._core.search.workspace import QUEUED, ROUNDING, Workspace
from gridstar._core.tables.graph import Graph

FORWARD = 0
BACKWARD = 1
JUMPING = 2
TURNING = 3

TIE = 1e-11  # whole paths whose costs are this close, relatively, cost the same
ANY_COST = 1e300  # as a limit, it still leaves out a node whose estimate is infinite
FEW_LINKS = 32
FIRST_DOUBT = 64  # nodes: a search that gets this far asks whether its ends can be reached, and again at each doubling


class Searcher:
    """To use it: set marks, `begin_path` or `begin_flood`, `advance` until it is over, read it, and `clear`."""

    def __init__(self, graph: Graph) -> None:
        self.graph = graph
        self.marks = Marks(graph.steps)
        self.moves = MoveList(graph, self.marks)
        self.cut_off = CutOff(graph, self.marks)
        self.estimate = Estimate(graph)
        self.work = Workspace(self.estimate, graph.lattice.area)
        self.steps = StepExpander(graph, self.marks, self.work)
        self.jumps = JumpExpander(graph, self.marks, self.work, self.steps)
        self.turns = TurnExpander(graph, self.marks, self.work)
        self.start, self.expander = NOWHERE, FORWARD
        self.expanded = 0
        self._begin(FORWARD, INF, 1.0)

    def clear(self) -> None:
        self.forget()
        self.marks.clear()
        self.cut_off.begin(NOWHERE)
        self.expanded = 0

    def forget(self) -> None:
        """Clears all but the marks, for another attempt."""
        self.work.clear()
        self.jumps.erase_marks()
        if self.expander == TURNING:
            self.turns.clear()
        self.end = NOWHERE
        self.expander, self.active = FORWARD, self.work

    def _begin(self, expander: int, limit: float, bucket_width: float) -> None:
        self.expander = expander
        self.active = self.turns.work if expander == TURNING else self.work
        self.special_cases = self.keeps_ties = False
        self.end = self.end_entry = NOWHERE
        self.expanded_before = self.expanded
        self.cutoff = self.end_cost = INF
        self.sharpen_at = self.floors_at = self.doubt_at = ENDLESS
        self.limit = self.active.limit = min(limit, ANY_COST)
        self.bucket_width = bucket_width
        self.estimate.reset()
        self.active.frontier.reset(bucket_width)

    def begin_flood(self, backward: bool, limit: float) -> None:
        """A search with no goal, from the nodes given to `work.seed`. Its costs do not depend on the order of work."""
        cheapest_step = min(self.graph.cost_range.cheapest(), self.graph.link_cost.least)
        self._begin(BACKWARD if backward else FORWARD, limit, cheapest_step)
        self.work.margin = 1.0

    def begin_path(self, expander: int, limit: float, keeps_ties: bool) -> None:
        """Next give the estimate its goals, and then `leave` the start."""
        share = (0.5 if expander == JUMPING else 0.25) if self.graph.lattice.diagonals else 1.0
        self._begin(expander, limit, share * self.graph.cost_range.cheapest())
        self.keeps_ties = keeps_ties
        self.active.margin = 1.0 + ROUNDING

    def allow_for_links(self, start: int, by_floor: bool) -> None:
        """Each better estimate waits until the search has taken about as long as it will, so a short one never pays."""
        links, self.start = self.graph.links_out.count, start
        if links and self.estimate.is_aimed:
            if by_floor:
                self.floors_at = self.expanded + max(self.graph.lattice.area >> 6, 4 * links)
            if links > FEW_LINKS and self.graph.has_shortcuts():
                self.sharpen_at = self.expanded + 2 * links
            elif self.graph.has_shortcuts():
                self.estimate.sharpen(self.marks, start, False)

    def watch_for_cut_off(self) -> None:
        self.doubt_at = self.expanded + FIRST_DOUBT

    def leave(self, start: int, facing: int) -> None:
        if self.expander == TURNING:
            self.turns.seed(start, facing)
            return
        if self.expander == JUMPING:
            self.special_cases = self.jumps.aim(start)
        self.work.seed(start, 0.0)

    def count_turns(self, start: int, facing: int, at_once: bool) -> None:
        """Goes on from a finished search that kept ties, to the cheapest path with the fewest legs."""
        self.turns.begin_counting(self.cutoff, at_once)
        self._begin(TURNING, INF, 0.25)
        self.turns.seed(start, facing)

    def node_of(self, entry: int) -> int:
        """An entry of the `active` workspace is a node, or a state of one."""
        return self.turns.node_of(entry) if self.expander == TURNING else entry

    def has_examined(self, box: Box) -> bool:
        """Whether it has reached a node of the box, or a node with a link into the box."""
        for y in box.rows():
            for node in box.row(y):
                if self.work.best[node] < INF:
                    return True
                for link in self.graph.links_in.leaving(node):
                    if self.work.best[self.graph.links_in.targets[link]] < INF:
                        return True
        return False

    def finish(self) -> None:
        self.advance(ENDLESS)

    def advance(self, nodes: int) -> bool:
        """Expands at most this many nodes, and returns whether the search is over."""
        last, work = self.expanded + min(nodes, ENDLESS - self.expanded), self.active
        room = 8 + max(self.graph.links_out.most_at_a_node, self.graph.links_in.most_at_a_node)
        if self.expander == JUMPING:
            room += MOST_JUMP_SUCCESSORS
        else:
            self.special_cases = self.marks.used != 0 or self.graph.steps.has_tolls or self.graph.lattice.wraps
        while work.frontier.size and self.expanded < last:
            if self.expanded >= self.doubt_at and self._is_hopeless():
                work.frontier.size = 0
                break
            if self.expanded >= min(self.sharpen_at, self.floors_at):
                self._sharpen(work)
            elif self._is_misled(work, self.expanded):
                self.estimate.uses_landmarks = False
                self._queue_again(work)
            work.frontier.reserve(room + 1024)
            pause = min(last, self.sharpen_at, self.floors_at, self.doubt_at)
            if self.expander == TURNING:
                states = self.turns.make_room(room)
                pause = min(pause, self.expanded + states)
            with without_gil:
                self._dispatch(work, pause, work.frontier.capacity - room)
        return work.frontier.size == 0

    def _is_hopeless(self) -> bool:
        spent = self.expanded - self.expanded_before
        self.doubt_at += spent
        return self.end == NOWHERE and self.cut_off.rules_out_the_ends(spent, self.expander == JUMPING)

    def _sharpen(self, work: Workspace) -> None:
        """Changes to a better estimate."""
        by_floor = self.expanded >= self.floors_at
        self.sharpen_at, self.floors_at = ENDLESS, ENDLESS if by_floor else self.floors_at
        self.estimate.sharpen(self.marks, self.start, by_floor)
        self._queue_again(work)

    def _is_misled(self, work: Workspace, expanded: int) -> bool:
        """Landmarks are rounded. Where routes differ by less than that, they can reopen nodes without end."""
        return self.estimate.uses_landmarks and expanded - self.expanded_before > work.count + (work.count >> 3) + 64

    def _queue_again(self, work: Workspace) -> None:
        """Under a new estimate."""
        work.frontier.reset(self.bucket_width)
        for index in range(work.count):
            entry = work.touched[index]
            if work.came_from[entry] & QUEUED:
                key = work.best[entry] + self.estimate.at(self.node_of(entry))
                if key <= work.limit:
                    work.frontier.reserve(1)
                    work.frontier.push(entry, key)

    def _dispatch(self, work: Workspace, last: int, fullest: int) -> None:
        """Each call is inlined with constants, so the C compiler makes a loop that is lean for each case."""
        if self.expander == TURNING:
            self._run(work, TURNING, True, last, fullest)
        elif self.expander == JUMPING and self.special_cases:
            self._run(work, JUMPING, True, last, fullest)
        elif self.expander == JUMPING:
            self._run(work, JUMPING, False, last, fullest)
        elif self.expander == BACKWARD and self.special_cases:
            self._run(work, BACKWARD, True, last, fullest)
        elif self.expander == BACKWARD:
            self._run(work, BACKWARD, False, last, fullest)
        elif self.special_cases:
            self._run(work, FORWARD, True, last, fullest)
        else:
            self._run(work, FORWARD, False, last, fullest)

    def _run(self, work: Workspace, expander: int, special_cases: bool, last: int, fullest: int) -> None:
        expanded, goal = self.expanded, self.marks.nodes[0]
        while 0 < work.frontier.size <= fullest and expanded < last:
            entry = work.frontier.pop(expander != JUMPING)
            if not work.came_from[entry] & QUEUED:
                continue  # it was queued again with a better cost, and is done
            work.came_from[entry] ^= QUEUED
            node = self.turns.node_of(entry) if expander == TURNING else entry
            if expander != BACKWARD and self.end != NOWHERE:
                if work.frontier.floor > self.cutoff:
                    work.frontier.size = 0
                    break
                if work.best[entry] + self.estimate.at(node) > self.cutoff:
                    continue
            expanded += 1
            if expander == BACKWARD:
                self.steps.backward(node, special_cases)
                continue
            # A jump stops at each marked end, so its own bits, which are at hand, spare it a look at the marks.
            may_end = node == goal or (special_cases and (expander != JUMPING or self.jumps.is_irregular(node, True)))
            if may_end and (not special_cases or self.marks.is_end(node)):
                self._end_at(entry, node)
                if not self.marks.has(node, DEAR_GOAL):  # past a dear goal there may be a cheaper one
                    continue
            if expander == JUMPING:
                self.jumps.expand(node, special_cases)
            elif expander == TURNING:
                self.turns.expand(entry)
            else:
                self.steps.forward(node, self.steps.promising_ways(node, special_cases), special_cases)
            if expanded & 63 == 0 and self._is_misled(work, expanded):
                break
            # Costs that differ by less than a bucket can reopen nodes again and again. Exact order ends that.
            spent = expanded - self.expanded_before
            if spent & 63 == 0 and spent > 2 * work.count:
                work.frontier.become_exact()
        self.expanded = expanded

    def _end_at(self, entry: int, node: int) -> None:
        cost = self.active.best[entry]
        if not self.turns.is_counting:
            cost += self.marks.ending(node)
        elif self.turns.cheapest(entry) + self.marks.ending(node) > self.turns.dearest:
            return
        if cost <= min(self.end_cost, self.limit):
            self.end, self.end_entry, self.end_cost = node, entry, cost
            self.cutoff = cost * (1 + TIE if self.keeps_ties else 1 - TIE)
            self.active.limit = min(self.active.limit, self.cutoff)
