"""Keeps one pathfinder's tables current. They change only under the grid's lock, while the core's `Pool` is closed."""

from collections.abc import Callable
from typing import Any, TypeVar, TypeVarTuple

from gridstar._core import kernels
from gridstar.model.errors import GridstarError
from gridstar.model.grid import Grid, contents_of
from gridstar.model.path import Path, Status, path_of
from gridstar.queries.builder import Builder
from gridstar.queries.nodes import Nodes
from gridstar.queries.rules import Rules

Arguments = TypeVarTuple("Arguments")
Result = TypeVar("Result")

_STATUSES = Status.START_BLOCKED, Status.FOUND, Status.GOAL_BLOCKED, Status.TOO_FAR, Status.UNREACHABLE


class Tables:
    builder: Builder
    """Made at first use."""

    def __init__(self, grid: Grid, rules: Rules) -> None:
        contents = contents_of(grid)
        self.grid = grid
        self.rules = rules
        self.lock = contents.lock
        self.log = contents.log
        self.nodes = Nodes(contents.frame, rules.moves, rules.diagonal_cost)
        self.unit = rules.unit_on(contents.frame)
        self.revision = -1
        self.idle_casters: list[kernels.Shadowcaster] = []
        self.idle_choke_finders: list[kernels.Chokepoints] = []
        self.pool = kernels.Pool(self.log, self.nodes.numbering, self.open, self._add_query)
        self._building = False
        self._twin: Tables | None = None

    def for_straight_lines(self) -> "Tables":
        """Tables for the same unit, but with no links and no corners cut, which a straight line cannot follow."""
        if self.rules.cut_corners == "never" and not contents_of(self.grid).links:
            return self
        self._twin = self._twin or Tables(self.grid, self.rules.without_links()._replace(cut_corners="never"))
        return self._twin

    def lend(self, job: Callable[[kernels.Searcher, *Arguments], Result], *arguments: *Arguments) -> Result:
        """Calls `job` with a clear search, while the tables are current and still. It must not take the grid's lock."""
        return self.pool.ask(_with_its_search, (job, arguments))  # type: ignore[no-any-return]

    def ask(self, job: Callable[..., Any], *arguments: Any) -> Any:
        """As `lend`, but `job` gets the whole `Query`."""
        return self.pool.ask(job, arguments)

    def new_query(self, graph: kernels.Graph) -> kernels.Query:
        search = kernels.Searcher(graph)
        return kernels.Query(search, kernels.PathWriter(search, self.nodes.numbering, Path, self.unit), _STATUSES)

    def _add_query(self) -> None:
        with self.lock:
            self.open()
            self.pool.add(self.new_query(self.builder.graph))

    def open(self) -> None:
        """Makes the tables current. They stay so for as long as the caller holds the lock."""
        with self.lock:
            if self.revision != self.log.revision:
                self._catch_up()
            self.pool.open_at = self.revision

    def _catch_up(self) -> None:
        if self._building:
            raise GridstarError("can_step and step_cost must not query their own pathfinder: they may only read tiles")
        self.pool.close()
        try:
            self._building = True
            if not hasattr(self, "builder"):
                self.builder = Builder(self.grid, self.rules, self.nodes)
            self.builder.catch_up(self.revision)
        finally:
            self._building = False
        self.revision = self.log.revision

    def alone(self, job: Callable[[kernels.Searcher], object]) -> None:
        """As `lend`, for a job that changes the tables: no other runs meanwhile."""

        def closed(search: kernels.Searcher) -> None:
            self.pool.close()
            job(search)

        with self.lock:
            self.lend(closed)

    def no_path(self, status: Status, expanded: int = 0) -> Path:
        return path_of((), (), self.unit, status=status, expanded=expanded)


def _with_its_search(query: kernels.Query, job: Callable[..., Any], arguments: tuple[Any, ...]) -> Any:
    return job(query.search, *arguments)
