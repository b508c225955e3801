"""Movement ranges."""

import math
from collections.abc import Iterator, Mapping
from typing import NoReturn, Self

from gridstar._core import kernels
from gridstar.model.numbers import Cell, Pair, as_cell
from gridstar.model.path import Path, Status, path_of
from gridstar.queries.tables import Tables


class Area(Mapping[Cell, float]):
    """A snapshot of each cell that a unit can end on, with its cost, by y and then x. `reach` makes it."""

    def __init__(self, tables: Tables, start: int, request: kernels.Request) -> None:
        self._nodes = tables.nodes
        self._frame_and_size = tables.nodes.frame, tables.rules.size
        self._reached = tables.lend(kernels.Reached, start, request)

    def path(self, cell: Pair) -> Path:
        """The cheapest path to a cell of the area. For any other cell it is empty."""
        node = self._nodes.node(cell)
        if self._reached.cost(node) == math.inf:
            return path_of((), (), self._frame_and_size, status=self._status_of_miss(node))
        nodes, costs, by_link = zip(*self._reached.route(node), strict=True)
        links = [index for index, linked in enumerate(by_link) if linked]
        return path_of(map(self._nodes.cell, nodes), costs, self._frame_and_size, links=links)

    def _status_of_miss(self, node: int) -> Status:
        if not self:
            return Status.START_BLOCKED
        return Status.GOAL_BLOCKED if self._reached.is_refused(node) else Status.TOO_FAR

    def __getitem__(self, cell: Pair) -> float:
        if cell is None:  # such as no cell under the cursor
            raise KeyError(cell)
        cell = as_cell(cell)
        cost = self._reached.cost(self._nodes.node(cell)) if self._nodes.frame.holds(cell) else math.inf
        if cost == math.inf:
            raise KeyError(cell)
        return cost

    def __iter__(self) -> Iterator[Cell]:
        return iter(self._nodes.in_order(self._reached.stops()))

    def __len__(self) -> int:
        return self._reached.count

    def __copy__(self) -> Self:
        return self

    def __reduce__(self) -> NoReturn:
        raise TypeError("an Area cannot be pickled: save dict(area), or call reach again after loading")

    def __repr__(self) -> str:
        return f"<Area of {len(self)} cells>"
