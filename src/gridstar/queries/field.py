"""Flow fields: one flood that serves every unit with the same goals."""

import math
from typing import Any

from gridstar._core import kernels
from gridstar.model.numbers import Cell, Pair
from gridstar.model.path import Path, Status
from gridstar.queries.nodes import NOWHERE
from gridstar.queries.request import Request
from gridstar.queries.tables import Tables


class FlowField:
    """The cost from each cell to its nearest goal, and the way there. It repairs itself after edits."""

    def __init__(self, tables: Tables, goals: list[int], request: Request) -> None:
        self._tables = tables
        self._nodes = tables.nodes
        self._goals = goals
        self._request = request
        self._escape: kernels.Escape | None = None
        self._flood()

    def cost(self, cell: Pair) -> float:
        """The cost from this cell to the nearest goal, or `inf` if there is no route."""
        node = self._nodes.node(cell)
        with self._tables.lock:
            return self._current().distances.at(node)

    def next(self, cell: Pair) -> Cell | None:
        """The next cell toward the nearest goal: the cell itself at a goal, and None with no route."""
        node = self._nodes.node(cell)
        with self._tables.lock:
            ahead = self._current().next(node)
        return self._nodes.cell(ahead) if ahead else None

    def path(self, cell: Pair) -> Path:
        """The path that following `next` gives."""
        node, tables = self._nodes.node(cell), self._tables
        with tables.lock:
            field = self._current()
            with tables.scratch() as scratch:
                if field.distances.at(node) < math.inf:
                    return tables.path(scratch, field.lay_path(scratch.search, node), Status.FOUND)
                if not scratch.search.marks.is_open(node):
                    return tables.no_path(Status.START_BLOCKED)
                self._mark_goals(scratch.search)
                if not kernels.has_open_end(scratch.search, NOWHERE):
                    return tables.no_path(Status.GOAL_BLOCKED)
        return tables.no_path(Status.TOO_FAR if self._request.has_max_cost else Status.UNREACHABLE)

    def away(self, cell: Pair) -> Cell | None:
        """A step that flees from the goals, toward open ground rather than a dead end.

        It is the cell itself when nowhere is better, and None when the cell has no route to a goal.
        """
        node = self._nodes.node(cell)
        with self._tables.lock:
            field = self._current()
            if self._escape is None:
                depth = (self._request.within or 0) + self._tables.rules.size
                with self._tables.scratch() as scratch:
                    self._escape = kernels.Escape(field, scratch.search, self._goals, depth)
            with self._tables.scratch() as scratch:
                ahead = self._escape.step(scratch.search, node)
        return self._nodes.cell(ahead) if ahead else None

    def __array__(self, dtype: Any = None, copy: bool | None = None) -> Any:
        import numpy

        if copy is False:
            raise ValueError("a FlowField changes with its grid, so its array is always a copy")
        lattice = self._nodes.lattice
        with self._tables.lock:
            distances = self._current().distances
            nodes, costs = map(numpy.asarray, distances.tables())
            if not distances.dense:
                costs, listed = numpy.full(lattice.area, math.inf), costs
                costs[nodes] = listed
            rows = costs.reshape(-1, lattice.stride)[1:-1, 1:-1]
            return (rows[::-1] if self._nodes.frame.y_up else rows).copy()

    def _current(self) -> kernels.Field:
        """The caller holds the lock."""
        tables = self._tables
        if self._revision != tables.log.revision:
            self._escape = None
            if self._field.distances.dense:
                self._repair()
            else:
                self._flood()
        return self._field

    def _mark_goals(self, search: kernels.Search) -> None:
        for goal in self._goals:
            search.marks.end_near(self._request.goal_box(goal, self._tables.rules.size), self._request.within or 0)

    def _flood(self) -> None:
        with self._tables.scratch() as scratch:
            self._mark_goals(scratch.search)
            self._field = kernels.Field(scratch.search, self._request.limit)
            self._revision = self._tables.revision

    def _repair(self) -> None:
        with self._tables.scratch() as scratch:
            builder = self._tables.builder
            boxes = [builder.affected_by(box) for box in builder.boxes_to_redo(self._revision)]
            self._revision = -1  # if this is interrupted, the next repair covers the whole map
            kernels.repair(self._field, scratch.search, boxes)
            self._revision = self._tables.revision
