"""Finishes a search by whichever is quicker, the search or the hierarchy, and mends the hierarchy where that pays.

The hierarchy takes about as long for any two cells, while a search grows with the square of their distance. So near
ones are searched for, but only until that has cost what the hierarchy would.

After an edit, queries take turns at searching and mending, but only while the `outlook` is good. That is the searching
of late, less a forecast of mending the edits of late. So a map that changes faster than it is worth mending is merely
searched, and one that has come to rest is soon mended.

Invariant: `debt` is the mending that has not been repaid, by searches spared or by a small share of those done. It
stays below `MOST_DEBT` however wrong the forecast is. The more there is, the longer mending waits after a big edit.
"""

from typing import Any

from gridstar._core.geometry.box import Box
from gridstar._core.intrinsics import ENDLESS, truncated
from gridstar._core.prepared.answer import answer_by_hierarchy
from gridstar._core.prepared.effort import node_effort, unpacking_effort
from gridstar._core.prepared.hierarchy import Hierarchy
from gridstar._core.search.marks import Marks
from gridstar._core.search.searcher import TURNING, Searcher
from gridstar._core.tables.accelerator import Accelerator

MOST_ENDS = 9  # the hierarchy is asked about each in turn
MENDING_RATE = 4  # times a query's own search
FORECAST = 4  # climbs for each edited node: about twice what mending takes, so that it clearly pays
MOST_DEBT = 256  # typical searches
USUAL_WAIT = 6  # typical searches, after a burst of edits
FEW_EDITS = 36  # nodes: the wait is never shorter than the forecast for these, or single edits could slip through


class Race(Accelerator):
    def __init__(self, hierarchy: Hierarchy, search_effort: float, climb_effort: float, square_steps: float) -> None:
        """Takes the means of typical queries: of searching, of climbing from both ends, and of the distance squared."""
        self.hierarchy = hierarchy
        self.search_effort, self.climb_effort = search_effort, climb_effort
        self.effort_per_square_step = search_effort / max(square_steps, 1.0)
        self.outlook = -FEW_EDITS * FORECAST * climb_effort
        self.usual_wait = max(USUAL_WAIT * search_effort, -self.outlook)
        self.debt = 0.0
        self.is_mending = False

    def touch(self, box: Box) -> None:
        for y in box.rows():
            for node in box.row(y):
                self.touch_node(node)

    def touch_node(self, node: int) -> None:
        self.hierarchy.touch(node)
        # However dear the forecast, edits cause only so long a wait: longer where they have covered much of the map.
        wait = max(self.usual_wait, self.hierarchy.edited_share() * MOST_DEBT * self.search_effort) + self.debt
        self.outlook = max(self.outlook - FORECAST * self.climb_effort, min(self.outlook, -wait))

    def _count_searching(self, effort: float, repaid_share: float) -> None:
        self.outlook = min(self.outlook + effort, self.usual_wait)
        self.debt = max(self.debt - repaid_share * effort, 0.0)

    def speed_up(self, search: Any, start: int) -> None:
        self._race(search, start)

    def _race(self, search: Searcher, start: int) -> None:
        if search.expander == TURNING or search.keeps_ties or self.hierarchy.is_abandoned():
            return
        ends = _ends_of(search.marks)
        if not 0 < len(ends) <= MOST_ENDS:
            return
        steps = search.graph.lattice.steps_between(start, ends[0])
        for end in ends[1:]:
            steps = min(steps, search.graph.lattice.steps_between(start, end))
        by_hierarchy = len(ends) * self.climb_effort + unpacking_effort(steps)
        by_search = self.effort_per_square_step * steps * steps
        is_stale = self.is_mending or not self.hierarchy.is_ready()
        if (is_stale or by_search < by_hierarchy) and search.advance(1 + truncated(by_hierarchy / node_effort(search))):
            return
        if is_stale and self._search_while_mending(search):
            return
        query = self.hierarchy.lend_query()
        if answer_by_hierarchy(query, search, start, ends) and by_search > by_hierarchy:
            self._count_searching(by_search - by_hierarchy, 0.5)  # what was spared is only a guess
        self.hierarchy.idle_queries.append(query)

    def _search_while_mending(self, search: Searcher) -> bool:
        """Takes turns at both. Returns whether the search was the first to finish."""
        effort, is_over = self.climb_effort, False
        # The less there is to gain, the less one query may be held up: with no walls, for about a typical search.
        left = self.search_effort * self.search_effort / (3 * self.climb_effort)
        while not is_over:
            if self.outlook > 0 and not self.is_mending:
                left -= self._mend(min(MENDING_RATE * effort, left, MOST_DEBT * self.search_effort - self.debt))
                if self.hierarchy.is_ready():
                    return False
            before, effort = search.expanded, 1.25 * effort  # each turn gives up the GIL, which may be slow to get back
            nodes = 1 + truncated(max(effort, -self.outlook) / node_effort(search))
            is_over = search.advance(nodes if left > 0 else ENDLESS)
            self._count_searching((search.expanded - before) * node_effort(search), 0.0625)
        return True

    def _mend(self, effort: float) -> int:
        """Other threads search on meanwhile. The GIL guards `is_mending`, and nobody reads a stale hierarchy."""
        self.is_mending, spent = True, 0
        try:
            spent = self.hierarchy.advance(truncated(effort))
        except MemoryError:
            self.hierarchy.abandon()
        except BaseException:  # Ctrl-C may have left it half changed
            self.hierarchy.start_afresh()
            raise
        finally:
            self.is_mending = False
        self.debt += spent
        return spent


def _ends_of(marks: Marks) -> list[int]:
    """It stops once there are too many."""
    ends: list[int] = []
    for index in range(marks.count):
        if marks.is_open_end(marks.nodes[index]):
            ends.append(marks.nodes[index])
            if len(ends) > MOST_ENDS:
                break
    return ends
