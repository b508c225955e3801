"""A search spread over frames."""

import sys
import threading

from gridstar._core import kernels
from gridstar.model.errors import OptionError, shown
from gridstar.model.numbers import as_whole
from gridstar.model.path import Path
from gridstar.queries.nodes import NOWHERE
from gridstar.queries.query import Query, shows_sealed_goal
from gridstar.queries.request import Request
from gridstar.queries.tables import Scratch, Tables


class Search:
    """A search that runs a little at a time, and stays right when the grid is edited. `start_search` makes it."""

    _scratch: Scratch | None = None

    def __init__(self, tables: Tables, start: int, goal: int, request: Request) -> None:
        self._tables = tables
        self._start = start
        self._goals = [goal]
        self._request = request
        self._lock = threading.Lock()
        self._query: Query | None = None
        self._result: Path | None = None
        self._revision = -1
        self._heuristic: object = None

    def advance(self, nodes: int) -> Path | None:
        """Expands at most `nodes` nodes. Returns the `Path` once the search is over, and None until then."""
        budget = as_whole(nodes)
        if budget is None or budget < 1:
            raise OptionError(f"nodes is a whole number, 1 or more, not {shown(nodes)}")
        with self._lock:
            if self._result is None or self._revision != self._tables.log.revision:
                self._result = self._advance(min(budget, sys.maxsize))
                if self._result is not None:
                    self._give_back()
                    if shows_sealed_goal(self._tables, self._result, self._request):
                        self._tables.learn_regions(self._start, self._goals)
            return self._result

    def _advance(self, nodes: int) -> Path | None:
        tables = self._tables
        with tables.lock:
            scratch = self._scratch = tables.resume(self._scratch)
            heuristic = self._heuristic_inputs(scratch.search.graph)
            if heuristic != self._heuristic or self._was_disturbed(scratch.search):
                self._query = None
            self._revision, self._heuristic = tables.revision, heuristic
        try:
            if self._query is None:
                scratch.search.clear()
                self._query = Query(tables, scratch, self._start, self._goals, self._request, resumable=True)
            return self._query.advance(nodes)
        finally:
            scratch.busy.release()

    def _heuristic_inputs(self, graph: kernels.Graph) -> object:
        cheapest, tables = graph.cost_range.cheapest(), self._tables
        shortcuts = graph.links_out.cheapest_per_cell < cheapest and (tables.log.links_revision,)
        return cheapest, shortcuts, graph.landmarks.ready and tables.preparations

    def _was_disturbed(self, search: kernels.Search) -> bool:
        if self._query is None or self._revision == self._tables.revision:
            return False
        builder = self._tables.builder
        boxes = map(builder.affected_by, builder.edits_since(self._revision))
        return any(map(search.has_examined, boxes)) or self._query.had_open_end != kernels.has_open_end(search, NOWHERE)

    def _give_back(self) -> None:
        scratch, self._scratch, self._query = self._scratch, None, None
        if scratch is not None:
            self._tables.take_back(scratch)

    def __del__(self) -> None:
        self._give_back()
