"""Flow fields: one flood that serves every unit with the same goals."""

import math
from collections.abc import Iterable, Mapping
from types import MappingProxyType
from typing import Any
from weakref import WeakSet

from gridstar._core import kernels
from gridstar.model.grid import Grid
from gridstar.model.numbers import Cell, Pair
from gridstar.model.path import Path, Status
from gridstar.model.saved import State, opened, refusing_damage, saved
from gridstar.queries.options import checked_goals, checked_price, checked_request
from gridstar.queries.rules import Rules
from gridstar.queries.tables import Tables

_RESTORED_TABLES: WeakSet[Tables] = WeakSet()


class FlowField:
    """The cost from each cell to its cheapest goal, and the way there. It repairs itself after edits."""

    def __init__(self, tables: Tables, goals: list[int], request: kernels.Request) -> None:
        self._set_up(tables, goals, request)
        tables.lend(self._flood)

    def _set_up(self, tables: Tables, goals: list[int], request: kernels.Request) -> None:
        self._tables = tables
        self._nodes = tables.nodes
        self._request = request
        self._goals = dict.fromkeys(goals, 0.0) | (request.goal_costs or {})
        self._goal_costs: dict[Cell, float] | None = None
        self._changed_goals: set[int] = set()
        self._escape: kernels.Escape | None = None
        self._revision: int | None = None
        """None while the field is not fit to be repaired."""

    def cost(self, cell: Pair) -> float:
        """The cost from this cell to the cheapest goal, or `inf` if there is no route."""
        node = self._nodes.node(cell)
        with self._tables.lock:
            return self._current().distances.at(self._foothold(node))

    def next(self, cell: Pair) -> Cell | None:
        """The next cell toward the cheapest goal: the cell itself at that goal, and None with no route."""
        node = self._nodes.node(cell)
        with self._tables.lock:
            ahead = self._current().next(self._foothold(node))
        return self._nodes.cell(ahead) if ahead else None

    def path(self, cell: Pair) -> Path:
        """The path that following `next` gives."""
        node = self._nodes.node(cell)
        with self._tables.lock:
            path: Path = self._tables.ask(self._follow, self._current(), self._foothold(node))
        return path

    def away(self, cell: Pair) -> Cell | None:
        """A step that flees from the goals, toward open ground rather than a dead end.

        It is the cell itself when nowhere is better, and None when the cell has no route to a goal.
        """
        node, tables = self._nodes.node(cell), self._tables
        with tables.lock:
            field = self._current()
            if self._escape is None:
                threats = sorted(map(self._foothold, self._goals))
                self._escape = tables.lend(kernels.Escape, field, threats, self._reach_of_a_goal())
            ahead = tables.lend(self._escape.step, self._foothold(node))
        return self._nodes.cell(ahead) if ahead else None

    @property
    def goal_costs(self) -> Mapping[Cell, float]:
        """A read-only view of each goal, with what it costs to end there."""
        with self._tables.lock:
            if self._goal_costs is None:
                self._goal_costs = {self._nodes.cell(goal): cost for goal, cost in self._goals.items()}
            return MappingProxyType(self._goal_costs)

    def add_goal(self, cell: Pair, cost: float = 0) -> None:
        """Makes the cell a goal, with a price for ending there. If it is one already, this replaces its price."""
        self._change_goal(self._nodes.node(cell), checked_price(cost, "a goal's cost"))

    def remove_goal(self, cell: Pair) -> None:
        """Takes the goal away, if it is one."""
        self._change_goal(self._nodes.node(cell), None)

    def __array__(self, dtype: Any = None, copy: bool | None = None) -> Any:
        import numpy

        if copy is False:
            raise ValueError("a FlowField changes with its grid, so its array is always a copy")
        frame = self._nodes.frame
        costs: Any = numpy.empty(frame.height * frame.width)
        with self._tables.lock:
            self._current().copy_rows(costs, frame.y_up)
        return costs.reshape(frame.height, frame.width)

    def __getstate__(self) -> State:
        tables, request = self._tables, self._request
        with tables.lock:
            goals = {self._nodes.cell(goal): cost for goal, cost in self._goals.items()}
        return saved(
            grid=tables.grid,
            options=tables.rules.options(),
            goals=goals,
            within=request.within if request.within >= 0 else None,
            sight=request.sight,
            limit=request.limit if request.has_max_cost else None,
        )

    def __setstate__(self, state: State) -> None:
        """It floods at its first use, as a callback may need parts of the game that are not restored yet."""
        state = opened(state, "FlowField")
        with refusing_damage("FlowField"):
            tables = _restored_tables(state["grid"], state["options"])
            request = checked_request(
                tables.nodes, within=state["within"], sight=state["sight"], max_cost=state["limit"]
            )
            if request.has_max_cost:
                request.limit = state["limit"]  # it has its allowance for rounding already
            self._set_up(tables, checked_goals(tables.nodes, state["goals"], state["goals"], request), request)

    def _change_goal(self, goal: int, cost: float | None) -> None:
        with self._tables.lock:
            if self._goals.get(goal) == cost:
                return
            self._changed_goals.add(goal)
            _put(self._goals, goal, cost)
            if self._goal_costs is not None:
                _put(self._goal_costs, self._nodes.cell(goal), cost)

    def _current(self) -> kernels.Field:
        """The caller holds the lock."""
        if self._revision != self._tables.log.revision or self._changed_goals:
            self._escape = None
            self._tables.lend(self._catch_up)
        return self._field

    def _catch_up(self, search: kernels.Searcher) -> None:
        revision, self._revision = self._revision, None
        if revision is None or (self._tables.rules.gravity and self._ends_may_have_moved()):
            self._flood(search)
            return
        builder, field = self._tables.builder, self._field
        boxes = builder.affected_by(builder.boxes_to_redo(revision))
        for box in boxes:
            self._changed_goals.update(kernels.goals_that_see_into(box, self._goals, self._request))
        if field.distances.dense:
            for goal in self._changed_goals:
                boxes += self._read_ends_near(search, goal)
            if not kernels.repair(field, search, boxes):
                search.clear()
                self._flood(search)
        elif self._changed_goals or any(map(field.is_touched_by, boxes)):
            self._flood(search)
        self._changed_goals.clear()
        self._revision = self._tables.revision

    def _ends_may_have_moved(self) -> bool:
        """With gravity, a goal stands for the foothold below it, which an edit far from the goal may move."""
        moved = self._footholds != list(map(self._foothold, self._goals))
        return moved or bool(self._changed_goals) or self._request.within > 0

    def _flood(self, search: kernels.Searcher) -> None:
        self._foothold = search.graph.steps.foothold
        self._footholds = search.graph.steps.footholds(list(self._goals))
        self._mark(search, self._goals)
        self._field = kernels.Field(search, self._request.limit)
        self._changed_goals.clear()
        self._revision = self._tables.revision

    def _read_ends_near(self, search: kernels.Searcher, changed: int) -> list[kernels.Box]:
        """With `within`, other goals may share the cells that end a route to this one."""
        reach, lattice = self._reach_of_a_goal() - 1, self._nodes.lattice
        if self._request.within < 0 or not reach:
            reach, near = 0, self._goals.keys() & {changed}
        else:
            near = {goal for goal in self._goals if lattice.steps_between(goal, changed) <= 4 * reach}
        self._mark(search, near)
        boxes = self._nodes.box(changed).around(reach, reach)
        for box in boxes:
            self._field.read_ends(search.marks, box)
        search.clear()
        return boxes

    def _reach_of_a_goal(self) -> int:
        return max(self._request.within, 0) + max(self._tables.rules.footprint)

    def _mark(self, search: kernels.Searcher, goals: Iterable[int]) -> None:
        for goal in goals:
            search.marks.end_near(self._foothold(goal), self._request.within, self._request.sight, self._goals[goal])

    def _follow(self, query: kernels.Query, field: kernels.Field, node: int) -> Any:
        search = query.search
        if field.distances.at(node) < math.inf:
            end = field.lay_path(search, node)
            return query.writer.write(end, field.distances.at(end), Status.FOUND)
        if not search.marks.is_open(node):
            return self._tables.no_path(Status.START_BLOCKED)
        self._mark(search, self._goals)
        if not search.marks.has_open_end():
            return self._tables.no_path(Status.GOAL_BLOCKED)
        return self._tables.no_path(Status.TOO_FAR if self._request.has_max_cost else Status.UNREACHABLE)


def _restored_tables(grid: object, options: State) -> Tables:
    """Fields that shared a pathfinder share their tables again."""
    if not isinstance(grid, Grid):
        raise TypeError("it has no grid")
    rules = Rules.checked(grid, **options)
    for tables in _RESTORED_TABLES.copy():
        if tables.grid is grid and tables.rules == rules:
            return tables
    _RESTORED_TABLES.add(tables := Tables(grid, rules))
    return tables


def _put(costs: dict[Any, float], key: object, cost: float | None) -> None:
    if cost is None:
        del costs[key]
    else:
        costs[key] = cost
