"""The map as one kind of unit finds it."""

import math
from collections.abc import Mapping
from functools import cached_property
from typing import NamedTuple

from gridstar._core import kernels
from gridstar.agents.bodies.shortcut_watch import ShortcutWatch, has_step_callbacks
from gridstar.agents.bodies.strides import Strides, corners
from gridstar.model.edit_log import EditLog
from gridstar.model.frame import Frame
from gridstar.model.grid import Grid, contents_of, edits_since
from gridstar.model.limits import WALL
from gridstar.model.numbers import Cell
from gridstar.model.topology import footprint
from gridstar.queries.pathfinder import Pathfinder, surroundings_of

Rect = tuple[Cell, Cell]
"""Its lowest and highest cell."""

Moves = dict[Cell, float]
"""The cost of each step from one cell."""


class Changes(NamedTuple):
    rects: list[Rect]  # the cells whose steps may have changed; where the grid wraps, with their copies beyond it
    may_have_opened: bool  # whether any step may have become cheaper


class Ground:
    """A pathfinder's answers, and those that it does not give, as of solid cells."""

    def __init__(self, grid: Grid, frame: Frame, strides: Strides, finder: Pathfinder) -> None:
        self.grid = grid
        self.frame = frame
        self.strides = strides
        self.finder = finder
        self.shortcuts = ShortcutWatch(finder)
        self._changes: dict[int, Changes | None] = {}
        self._revision = -1

    # These are asked on every step. They are fetched late, since the grid may be half unpickled at first.

    @cached_property
    def log(self) -> EditLog:
        return contents_of(self.grid).log

    @cached_property
    def links(self) -> Mapping[tuple[Cell, Cell], float]:
        return self.grid.links

    @cached_property
    def _one_way_steps(self) -> object:
        return has_step_callbacks(self.finder) or self.grid.blocked_steps

    @cached_property
    def surroundings(self) -> kernels.Surroundings:
        return surroundings_of(self.finder)

    def moves(self, cell: Cell) -> Moves:
        moves: Moves = self.surroundings.moves(cell)
        return moves

    def cost_of(self, a: Cell, b: Cell, default: float = WALL) -> float:
        """Of one step or link, or the default if that is not legal. It is quicker than `moves`."""
        cost: float = self.surroundings.moves_toward(a, b).get(b, default)
        return cost

    def changes_since(self, revision: int) -> Changes | None:
        """None if that is too long ago. Most agents ask about the same few revisions."""
        if self._revision != self.log.revision:
            self._changes, self._revision = {}, self.log.revision
        if revision not in self._changes:
            edits = edits_since(self.grid, revision)
            opened = self.shortcuts.may_have_opened(revision)
            self._changes[revision] = None if edits is None else Changes(self._affected_by(edits), opened)
        return self._changes[revision]

    def fits(self, cell: Cell) -> bool:
        if self.finder.size == 1:
            return self._tile_cost(cell) != WALL
        return self.finder.find_path(cell, cell).found

    def entry_cost(self, cell: Cell) -> float:
        """The dearest cell under the unit. Where it is forced onto a tile that it shuns, the grid's cost counts."""
        parts = footprint(cell, self.finder.size)
        if not (self.frame.holds(parts[0]) and self.frame.holds(parts[-1])):
            return WALL
        return max(self.grid.cost(part) if (cost := self._tile_cost(part)) == WALL else cost for part in parts)

    def remoteness(self, cell: Cell, target: Cell, size: int) -> float:
        """The straight line from the unit's footprint at this cell to a target's. Equal ones compare equal."""
        # The two footprints overlap while the unit's cell is in this rectangle.
        own_size = self.finder.size
        x, y = (min(max(at, low - own_size + 1), low + size - 1) for at, low in zip(cell, target, strict=True))
        return round(math.hypot(*self.frame.vector((x, y), cell)), 7)

    def is_solid_by_grid(self, cell: Cell) -> bool:
        """Whether the unit could stand here only by its own legend, as a digger can in dirt."""
        return any(map(self.grid.is_wall, footprint(cell, self.finder.size)))

    def is_link(self, a: Cell, b: Cell) -> bool:
        """Whether the step is made by a link. Between adjacent cells it is only where that beats walking."""
        cost = self.links.get((a, b))
        return cost is not None and (not self.strides.between(a, b).adjacent or self.moves(a).get(b) == cost)

    def has_one_way_steps(self) -> bool:
        """False if each step, links aside, can surely be taken back."""
        return bool(self._one_way_steps)

    def is_barred(self, a: Cell, b: Cell) -> bool:
        """Whether thin walls leave no way from `a` to the adjacent cell `b`."""
        if self.strides.between(a, b).diagonal:
            return all(self.is_barred(a, middle) or self.is_barred(middle, b) for middle in corners(a, b))
        size = self.finder.size
        return not self.grid.blocked_steps.isdisjoint(zip(footprint(a, size), footprint(b, size), strict=True))

    def allows_forced(self, a: Cell, b: Cell) -> bool:
        """Whether the map itself allows a step that the pathfinder has no say in."""
        if self.entry_cost(b) == WALL:
            return False
        return (a, b) in self.links or (self.strides.between(a, b).adjacent and not self.is_barred(a, b))

    def _affected_by(self, edits: list[Rect]) -> list[Rect]:
        frame, margin = self.frame, self.finder.size + 1
        return [
            ((left + dx - margin, top + dy - margin), (right + dx + margin, bottom + dy + margin))
            for (left, top), (right, bottom) in dict.fromkeys(edits)
            for dx in ((0, -frame.width, frame.width) if frame.wraps_x else (0,))
            for dy in ((0, -frame.height, frame.height) if frame.wraps_y else (0,))
        ]

    def _tile_cost(self, cell: Cell) -> float:
        legend = self.finder.legend
        return legend[tile] if legend and (tile := self.grid[cell]) in legend else self.grid.cost(cell)
