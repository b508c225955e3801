"""A guide tells an agent how far its goal is from the cells round it, as if it were alone on the map.

Invariant: each step that a guide offers lowers that cost, so whoever takes only those gets to the end.
"""

import math
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from itertools import islice, pairwise
from typing import Final

from gridstar.agents.ground.edit_watch import EditWatch
from gridstar.agents.ground.ground import Ground
from gridstar.model.numbers import Cell
from gridstar.model.path import Path, Status, path_of
from gridstar.realtime.shared_fields import CostField, Goal

NEARER: Final = 1 - 1e-9
"""Costs that are closer than this differ only by rounding."""

STEPS_NOTED: Final = 4

Way = tuple[float, Cell, float]
"""A step: the whole cost by way of it, its end, and its own cost."""


@dataclass(slots=True, eq=False)
class Guide(ABC):
    """Ask it about a cell only after `locate` has found the agent there."""

    ground: Ground
    aim: Cell  # the order's, when this was made
    revision: int  # of the grid, when edits were last looked through
    found: bool  # false if it leads only as near as it can, or nowhere
    is_stale: bool = field(default=False, kw_only=True)  # an edit may have spoilt it

    @abstractmethod
    def cost(self, cell: Cell) -> float: ...

    @abstractmethod
    def onward(self, cell: Cell) -> Cell | None:
        """The best step. It is the cell itself at the end, and None with no route."""

    @abstractmethod
    def end(self) -> Goal: ...

    def locate(self, cell: Cell) -> bool:
        """Takes in that the agent has come to this cell. False if it is of no use there."""
        return self.cost(cell) < math.inf

    def after_edits(self, watch: EditWatch) -> "Guide":
        """What is left of it, now that the map has changed."""
        self.is_stale, self.revision = True, watch.revision
        return self

    def lane(self, cell: Cell, count: int) -> list[Cell]:
        """The next few cells."""
        return list(islice(walk(cell, self.onward), count))

    def path_from(self, cell: Cell) -> Path | None:
        """The rest of the way, if that is at hand. The agent need not have been located."""
        return None

    @abstractmethod
    def nearer(self, cell: Cell) -> list[Way]:
        """The steps that lead nearer, best first."""


@dataclass(slots=True, eq=False)
class Trail(Guide):
    """A short list of cells that no field would give: a flight from a threat, or a way round other agents."""

    cells: list[Cell]
    step_cost: float  # what it counts for each step
    _indices: dict[Cell, int] = field(init=False)

    def __post_init__(self) -> None:
        self._indices = {cell: index for index, cell in enumerate(self.cells)}

    def cost(self, cell: Cell) -> float:
        if (index := self._indices.get(cell)) is not None:
            return (len(self.cells) - 1 - index) * self.step_cost
        index = self._joined_at(cell)
        return math.inf if index < 0 else (len(self.cells) - index + 0.1) * self.step_cost

    def onward(self, cell: Cell) -> Cell | None:
        index = self._indices.get(cell)
        return self.cells[self._joined_at(cell) if index is None else min(index + 1, len(self.cells) - 1)]

    def nearer(self, cell: Cell) -> list[Way]:
        limit, moves = self.cost(cell) * NEARER, self.ground.moves(cell).items()
        return sorted((step + rest, end, step) for end, step in moves if (rest := self.cost(end)) < limit)

    def end(self) -> Goal:
        return Goal((self.cells[-1],))

    def _joined_at(self, cell: Cell) -> int:
        """The index of the last of its cells that is one step away, or else -1."""
        return max((self._indices.get(end, -1) for end in self.ground.moves(cell)), default=-1)


@dataclass(slots=True, eq=False)
class Downhill(Guide):
    """The flow field of a pack of pursuers. It is of no use after an edit, so each notes a few steps to go on by."""

    flood: CostField
    cells: list[Cell] = field(default_factory=list)  # from where it was located

    def locate(self, cell: Cell) -> bool:
        if self.revision != self.ground.log.revision:
            return False
        if self.cells and self.cells[0] == cell:
            return True
        if not (lane := self.lane(cell, STEPS_NOTED)) and self.cost(cell) == math.inf:
            return False
        self.cells = [cell, *lane]
        return True

    def cost(self, cell: Cell) -> float:
        return self.ground.surroundings.cost(self.flood.table(), cell)

    def onward(self, cell: Cell) -> Cell | None:
        return self.cells[1] if len(self.cells) > 1 else cell

    def lane(self, cell: Cell, count: int) -> list[Cell]:
        return self.ground.surroundings.lane(self.flood.table(), cell, count)

    def nearer(self, cell: Cell) -> list[Way]:
        return self.ground.surroundings.nearer(self.flood.table(), cell)  # type: ignore[no-any-return]

    def end(self) -> Goal:
        return self.flood.goal

    def after_edits(self, watch: EditWatch) -> Guide:
        step_cost = self.ground.least_cost()
        return Trail(self.ground, self.aim, watch.revision, self.found, self.cells, step_cost, is_stale=True)

    def path_from(self, cell: Cell) -> Path | None:
        return self.flood.flow.path(cell) if self.found else None


def walk(start: Cell, onward: Callable[[Cell], Cell | None]) -> Iterator[Cell]:
    """The cells after `start` that `onward` leads to, until it stops or would repeat itself."""
    seen, cell = {start}, onward(start)
    while cell is not None and cell not in seen:
        yield cell
        seen.add(cell)
        cell = onward(cell)


def path_through(ground: Ground, cells: Iterable[Cell], status: Status = Status.FOUND) -> Path:
    """Each of the cells must be one move from the last."""
    cells, costs, links = list(cells), [0.0], {}
    for index, (a, b) in enumerate(pairwise(cells), 1):
        costs.append(costs[-1] + ground.moves(a)[b])
        if (passage := ground.passage(a, b)) is not None:
            links[index] = passage
    return path_of(cells, costs[: len(cells)], ground.unit, links=links, status=status)
