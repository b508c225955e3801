"""A path that an agent follows, finds again when it is pushed off it, and checks against edits."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass

from gridstar._core import kernels
from gridstar.agents.bodies.ground import Ground, Moves, Rect
from gridstar.model.numbers import Cell
from gridstar.model.path import Path, Status, cost_from, link_ends, path_of, remainder


@dataclass(slots=True)
class Route:
    """The agent is at the path's cell `index`, or one step from it."""

    path: Path
    revision: int  # of the grid, when its edits were last looked through
    spot: Cell | None = None  # where the agent's target was
    is_swerve: bool = False  # a short way round, which no shortcut elsewhere makes needless
    index: int = 0
    first: int = 0  # the cells before this one were behind the agent then
    crossed: bool = False  # an edit lies on or beside it
    doubted: bool = False  # an edit may have opened a cheaper way

    def __post_init__(self) -> None:
        if not isinstance(self.path, Path):  # a damaged save must not reach the core
            raise TypeError("a route has no path")

    def locate(self, ground: Ground, cell: Cell) -> bool:
        """Moves `index` to an agent at this cell. False if it has lost the path."""
        path, index = self.path, self.index
        if kernels.is_at(path, index + 1, cell):
            self.index += 1
        elif path and not kernels.is_at(path, index, cell):
            if (index := ground.surroundings.rejoin(path, self.first, index, cell)) < 0:
                return False
            self.index = index
        return True

    def lane(self, cell: Cell, count: int) -> list[Cell]:
        """The next cells for an agent that has been located."""
        return kernels.cells_ahead(self.path, self.index, cell, count)

    def gains(self, ground: Ground, cell: Cell, moves: Moves) -> dict[Cell, float]:
        gains: dict[Cell, float] = ground.surroundings.gains(self.path, self.first, self.index, cell, moves)
        return gains

    def ahead(self, ground: Ground, cell: Cell) -> Path:
        rest = remainder(self.path, self.index)
        if not rest or rest[0] == cell:
            return rest
        first = ground.cost_of(cell, rest[0])
        links = [1] * ground.is_link(cell, rest[0]) + [end + 1 for end in link_ends(rest)]
        costs = [0.0, *(first + cost for cost in rest.costs)]
        return path_of((cell, *rest), costs, (ground.frame, ground.finder.size), links=links, status=rest.status)

    def take_in_edits(self, ground: Ground, within: int = 0) -> None:
        """Sets `crossed` and `doubted`. The path may end this many steps from its goal."""
        changes = ground.changes_since(self.revision)
        if changes is None or kernels.passes_through(self.path, self.index, changes.rects):
            self.crossed = True
        elif changes.may_have_opened and not self.doubted:
            self.doubted = any(self._might_cut_through(ground, rect, within) for rect in changes.rects)
        self.revision, self.first = ground.log.revision, self.index

    def _might_cut_through(self, ground: Ground, rect: Rect, within: int) -> bool:
        """False if even a straight way through the edit, over the cheapest tiles, would cost more than the path."""
        path, frame, diagonals = self.path, ground.frame, ground.finder.moves == 8
        if not path.found or ground.grid.links:
            return True
        (left, top), (right, bottom) = rect
        middle = (left + right) // 2, (top + bottom) // 2
        steps = sum(frame.steps_between(path[index], middle, diagonals) for index in (self.index, -1))
        spare = right - left + bottom - top + 2 * (within + ground.finder.size + 2)
        return (steps - spare) * ground.shortcuts.least_cost() < cost_from(path, self.index)


def no_path(ground: Ground) -> Path:
    return path_of((), (), (ground.frame, ground.finder.size), status=Status.UNREACHABLE)


def walk(start: Cell, onward: Callable[[Cell], Cell | None]) -> Iterator[Cell]:
    """The cells after `start` that `onward` leads to, until it stops or would repeat itself."""
    seen, cell = {start}, onward(start)
    while cell is not None and cell not in seen:
        yield cell
        seen.add(cell)
        cell = onward(cell)


def path_along(ground: Ground, start: Cell, onward: Callable[[Cell], Cell | None], status: Status) -> Path:
    cells, costs, links = [start], [0.0], []
    for cell in walk(start, onward):
        if ground.is_link(cells[-1], cell):
            links.append(len(cells))
        costs.append(costs[-1] + ground.cost_of(cells[-1], cell))
        cells.append(cell)
    return path_of(cells, costs, (ground.frame, ground.finder.size), links=links, status=status)
