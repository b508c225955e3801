"""The answer to a query."""

import copyreg
import math
import operator
import sys
from array import array
from collections.abc import Iterable, Iterator, Mapping, Sequence
from enum import StrEnum
from itertools import chain, pairwise, starmap
from typing import Any, overload

from gridstar._core import kernels
from gridstar.model.actions import Action, Passage, Unit, action_of, checked_passage
from gridstar.model.contents import PLAIN_LINK
from gridstar.model.errors import MapError
from gridstar.model.frame import Frame
from gridstar.model.limits import checked_footprint
from gridstar.model.numbers import Cell, Point, as_pair
from gridstar.model.saved import State, opened, refusing_damage, saved


class Status(StrEnum):
    """How a query ended. The first of these that applies is given."""

    START_BLOCKED = "start_blocked"
    FOUND = "found"
    GOAL_BLOCKED = "goal_blocked"
    TOO_FAR = "too_far"
    UNREACHABLE = "unreachable"
    GAVE_UP = "gave_up"


_FOUND = Status.FOUND  # looking up a member of an enum is slow


class Path(kernels.PathData, Sequence[Cell]):
    """An immutable sequence of cells, start and end included. It is true when it has any. Queries make it."""

    __slots__ = ()
    _xy: "array[int]"
    _costs: "array[float]"
    _links: Mapping[int, Passage] | None
    _status: Status
    _expanded: int
    _unit: Unit

    @property
    def cost(self) -> float:
        """The cost of the whole path, or `inf` when it is empty."""
        return self._costs[-1] if self._costs else math.inf

    @property
    def costs(self) -> tuple[float, ...]:
        """The running total at each cell."""
        return tuple(self._costs)

    @property
    def status(self) -> Status:
        return self._status

    @property
    def found(self) -> bool:
        """Whether the path ends at the goal. With `closest=True` a miss has cells too."""
        return self._status is _FOUND

    @property
    def expanded(self) -> int:
        """How many nodes the search expanded."""
        return self._expanded

    @property
    def waypoints(self) -> tuple[Cell, ...]:
        """The ends, the turns, and both ends of each link and of each step across a seam."""
        cells, frame = self.cells, self._unit.frame
        leaps = set(self._links or ())
        if frame.wrap:
            leaps.update(index for index, step in enumerate(pairwise(cells), 1) if frame.crosses_seam(*step))
        kept = {0, len(cells) - 1, *leaps, *(index - 1 for index in leaps)}
        steps = starmap(frame.vector if frame.is_hex else _difference, pairwise(cells))
        kept.update(index for index, (before, after) in enumerate(pairwise(steps), 1) if before != after)
        return tuple(cell for index, cell in enumerate(cells) if index in kept)

    def points(self) -> list[Point]:
        """The world position of the unit's centre at each cell."""
        frame, footprint, _ = self._unit
        return [frame.footprint_center(cell, footprint) for cell in self.cells]

    @property
    def actions(self) -> tuple[Action, ...]:
        """What the unit does to get from each cell to the next."""
        unit, links = self._unit, self._links or {}
        return tuple(action_of(a, b, links.get(index), unit) for index, (a, b) in enumerate(pairwise(self.cells), 1))

    def __iter__(self) -> Iterator[Cell]:
        return iter(self.cells)

    @overload
    def __getitem__(self, index: int) -> Cell: ...

    @overload
    def __getitem__(self, index: slice) -> tuple[Cell, ...]: ...

    def __getitem__(self, index: int | slice) -> Cell | tuple[Cell, ...]:
        if isinstance(index, slice):
            return self.cells[index]
        index = operator.index(index)
        if not -len(self) <= index < len(self):
            raise IndexError(f"no cell {index} in a path of {len(self)} cells, whose status is {self._status}")
        return self._xy[2 * index], self._xy[2 * index + 1]

    def __contains__(self, cell: object) -> bool:
        return as_pair(cell) in self.cells

    def index(self, value: Any, start: int = 0, stop: int = sys.maxsize) -> int:
        return self.cells.index(as_pair(value), start, stop)

    def count(self, value: Any) -> int:
        return self.cells.count(as_pair(value))

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Path):
            return NotImplemented
        return (self._xy, self._costs, self._status) == (other._xy, other._costs, other._status)

    def __hash__(self) -> int:
        return hash(self._xy.tobytes())

    def __reduce__(self) -> tuple[Any, ...]:
        """The oldest pickle protocols would name the compiled base class."""
        return copyreg.__newobj__, (type(self),), self.__getstate__()  # type: ignore[attr-defined]

    def __getstate__(self) -> State:
        (frame, footprint, has_gravity), links = self._unit, passages(self)
        return saved(
            xy=self._xy.tolist(),
            costs=self._costs.tolist(),
            links=tuple(links),
            passages=list(links.values()),
            status=self._status.value,
            expanded=self._expanded,
            frame=frame.plain(),
            size=footprint,
            gravity=has_gravity,
        )

    def __setstate__(self, state: State) -> None:
        state = opened(state, "Path")
        with refusing_damage("Path"):
            xy, costs, ends = array("q", state["xy"]), array("d", state["costs"]), tuple(state["links"])
            if state["format"] < 3:
                state = state | {"passages": [PLAIN_LINK] * len(ends), "gravity": False}
            links = dict(zip(ends, map(checked_passage, state["passages"]), strict=True))
            unit = Unit(Frame.checked(*state["frame"]), checked_footprint(state["size"]), bool(state["gravity"]))
            Path.__init__(self, xy, costs, links, Status(state["status"]), operator.index(state["expanded"]), unit)
            _check_restored(self)

    def __repr__(self) -> str:
        route = f", {len(self)} cells from {self[0]} to {self[-1]}, cost {self.cost:g}" if self else ""
        return f"<Path {self._status}{route}>"


def _check_restored(path: Path) -> None:
    frame, costs, links = path._unit.frame, path._costs, set(map(operator.index, path._links or ()))
    if len(path._xy) != 2 * len(costs):
        raise MapError("it does not have a cost for each cell")
    if not all(0 <= before <= after < math.inf for before, after in pairwise(chain([0.0], costs))):
        raise MapError("its costs are not running totals")
    if not all(0 < index < len(costs) for index in links):
        raise MapError("one of its links is impossible")
    for cell in path.cells:
        frame.checked_cell(cell)
    for index, (a, b) in enumerate(pairwise(path.cells), 1):
        if index not in links and frame.steps_between(a, b, diagonals=True) != 1:
            raise MapError(f"no step leads from {a} to {b}")


def _difference(a: Cell, b: Cell) -> Point:
    return b[0] - a[0], b[1] - a[1]


def path_of(
    cells: Iterable[Cell],
    costs: Iterable[float],
    unit: Unit,
    *,
    links: Mapping[int, Passage] | None = None,
    status: Status = Status.FOUND,
    expanded: int = 0,
) -> Path:
    """A path from its cells and its running totals. `links` is as `passages` gives it."""
    return Path(array("q", chain.from_iterable(cells)), array("d", costs), links, status, expanded, unit)


def unit_of(path: Path) -> Unit:
    return path._unit


def passages(path: Path) -> dict[int, Passage]:
    """How the path takes each link, by the index of the cell that it leads to, in order."""
    return dict(sorted(path._links.items())) if path._links else {}


def link_ends(path: Path) -> tuple[int, ...]:
    """The indices of the cells that the path reaches by a link."""
    return tuple(passages(path))


def cost_from(path: Path, index: int) -> float:
    """Of the part after its cell `index`."""
    return path._costs[-1] - path._costs[index]


def remainder(path: Path, index: int) -> Path:
    """The path from its cell `index` on, with costs counted from there. It is empty if `index` is past the end."""
    costs = path._costs[index:]
    links = {end - index: passage for end, passage in passages(path).items() if end > index}
    totals = array("d", [total - costs[0] for total in costs])
    return Path(path._xy[2 * index :], totals, links, path._status, path._expanded, path._unit)
