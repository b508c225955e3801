"""Movement ranges."""

import math
from collections.abc import Iterator, Mapping
from typing import Self

from gridstar._core import kernels
from gridstar.model.actions import Unit
from gridstar.model.frame import Frame
from gridstar.model.limits import checked_footprint
from gridstar.model.numbers import Cell, Pair, as_cell
from gridstar.model.path import Path, Status, path_of
from gridstar.model.saved import State, opened, refusing_damage, saved
from gridstar.queries.nodes import Nodes
from gridstar.queries.saved_flood import NO_ENTRY, SavedFlood, plain_flood
from gridstar.queries.tables import Tables


class Area(Mapping[Cell, float]):
    """A snapshot of each cell that a unit can end on, with its cost, by y and then x. `reach` makes it."""

    def __init__(self, tables: Tables, start: int, request: kernels.Request) -> None:
        self._nodes = tables.nodes
        self._unit = tables.unit
        self._reached: kernels.Reached | SavedFlood = tables.lend(kernels.Reached, start, request)

    def path(self, cell: Pair) -> Path:
        """The cheapest path to a cell of the area. For any other cell it is empty."""
        node = self._nodes.node(cell)
        if self._reached.cost(node) == math.inf:
            return path_of((), (), self._unit, status=self._status_of_miss(node))
        route = [self._reached.read_entry(self._reached.last_entry(node))]
        while (parent := route[-1][-1]) != NO_ENTRY:
            route.append(self._reached.read_entry(parent))
        nodes, costs, passages, _ = zip(*reversed(route), strict=True)
        links = {index: passage for index, passage in enumerate(passages) if passage is not None}
        return path_of(map(self._nodes.cell, nodes), costs, self._unit, links=links)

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

    def __getstate__(self) -> State:
        frame, size, has_gravity = self._unit
        return saved(frame=frame.plain(), size=size, gravity=has_gravity, flood=plain_flood(self._reached, self._nodes))

    def __setstate__(self, state: State) -> None:
        state = opened(state, "Area")
        with refusing_damage("Area"):
            frame = Frame.checked(*state["frame"])
            self._unit = Unit(frame, checked_footprint(state["size"]), bool(state["gravity"]))
            self._nodes = Nodes(frame, 6 if frame.is_hex else 4, 1.0)  # it takes no more steps, so any moves will do
            self._reached = SavedFlood(self._nodes, **state["flood"])

    def __repr__(self) -> str:
        return f"<Area of {len(self)} cells>"
