"""A search spread over frames."""

import sys
import threading
from typing import NoReturn

from gridstar._core import kernels
from gridstar.model.numbers import checked_count
from gridstar.model.path import Path
from gridstar.queries.tables import Tables

_MOST_STARTS = 4  # the last runs to its end at once, or edits on every frame could keep a search from ever ending


class Search:
    """A search that runs a little at a time, and stays right when the grid is edited. `start_search` makes it."""

    _query: kernels.Query | None = None

    def __init__(self, tables: Tables, start: int, goal: int, request: kernels.Request) -> None:
        self._tables = tables
        self._start = start
        self._goals = [goal]
        self._request = request
        self._lock = threading.Lock()
        self._result: Path | None = None
        self._revision = -1
        self._is_under_way = False
        self._starts = 0
        self._heuristic: object = None

    def advance(self, nodes: int) -> Path | None:
        """Expands at most `nodes` nodes. Returns the `Path` once the search is over, and None until then."""
        budget = checked_count(nodes, "nodes", "nodes", least=1)
        with self._lock:
            if self._result is None or self._revision != self._tables.log.revision:
                self._result = None
                self._result = self._advance(min(budget, sys.maxsize))
                if self._result is not None:
                    self._give_back()
                    self._starts = 0
            return self._result

    def _advance(self, nodes: int) -> Path | None:
        """Whatever cuts it short takes its query along, so the next call starts again."""
        tables, query, self._query = self._tables, self._query, None
        if query is None:
            query, self._is_under_way = tables.pool.take(), False
        try:
            while True:
                with tables.lock:
                    tables.open()
                    self._is_under_way = self._is_under_way and not self._was_disturbed(query)
                    self._revision = tables.revision
                has_run, path = tables.pool.hold(query, self._run, (nodes,))
                if has_run:
                    self._query = query
                    return path  # type: ignore[no-any-return]
        except BaseException:
            tables.pool.discard(query)
            raise

    def _run(self, query: kernels.Query, nodes: int) -> tuple[bool, Path | None]:
        if self._revision != self._tables.revision:  # another thread has edited the grid since we looked
            return False, None
        heuristic = self._heuristic_inputs(query.search.graph)
        if not self._is_under_way or heuristic != self._heuristic:
            query.search.clear()
            query.begin(self._start, self._goals, self._request, True)
            self._is_under_way, self._heuristic = True, heuristic
            self._starts += 1
        return True, query.advance(nodes if self._starts < _MOST_STARTS else sys.maxsize)

    def _heuristic_inputs(self, graph: kernels.Graph) -> object:
        shortcuts = graph.has_shortcuts() and (self._tables.builder.links_revision,)
        return graph.cost_range.cheapest(), shortcuts

    def _was_disturbed(self, query: kernels.Query) -> bool:
        if self._revision == self._tables.revision:
            return False
        builder, search = self._tables.builder, query.search
        if query.uses_stand_ins or self._tables.rules.gravity or query.had_open_end != search.marks.has_open_end():
            return True  # an edit anywhere may change which cell is closest, or what the best flight gains
        boxes = builder.affected_by(builder.edits_since(self._revision))
        return any(
            search.has_examined(box) or kernels.goals_that_see_into(box, self._goals, self._request) for box in boxes
        )

    def _give_back(self) -> None:
        query, self._query = self._query, None
        if query is not None:
            self._tables.pool.take_back(query)

    def __reduce__(self) -> NoReturn:
        raise TypeError("a Search cannot be saved or copied: keep its start and goal, and call start_search again")

    def __del__(self) -> None:
        self._give_back()
