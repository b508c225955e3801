"""The map as one kind of unit finds it."""

import math
from collections.abc import Collection, Mapping
from functools import cached_property, lru_cache

from gridstar._core import kernels
from gridstar.agents.ground.strides import SMALL, Strides, corners, covered
from gridstar.model.actions import Passage, Unit
from gridstar.model.contents import PLAIN_LINK
from gridstar.model.edit_log import EditLog
from gridstar.model.frame import Frame
from gridstar.model.grid import Grid, contents_of
from gridstar.model.limits import WALL, Footprint, checked_footprint
from gridstar.model.numbers import Cell
from gridstar.queries.actions import foothold_below
from gridstar.queries.pathfinder import Pathfinder, surroundings_of
from gridstar.realtime.allowance import least_cost
from gridstar.realtime.shared_fields import CostField, Goal


class Ground:
    """A pathfinder's answers, and those that it does not give, as of solid cells."""

    def __init__(self, grid: Grid, frame: Frame, strides: Strides, finder: Pathfinder) -> None:
        self.grid, self.frame, self.strides, self.finder = grid, frame, strides, finder
        # Answers are remembered by the grid's revision. To drop them all at an edit would make a long frame.
        self._moves = lru_cache(1024)(lambda cell, _revision: self.surroundings.moves(cell))
        self._field_to = lru_cache(512)(self._flood)
        self._least_cost = lru_cache(1)(lambda _revision: least_cost(finder))
        self._is_warm = False

    # These are fetched late, since the grid and the pathfinder may be half unpickled at first.

    @cached_property
    def log(self) -> EditLog:
        return contents_of(self.grid).log

    @cached_property
    def links(self) -> Mapping[tuple[Cell, Cell], float]:
        return contents_of(self.grid).links

    @cached_property
    def footprint(self) -> Footprint:
        return checked_footprint(self.finder.size)

    @cached_property
    def is_plain(self) -> bool:
        """Whether a step depends only on the tiles at and beside its ends. Otherwise any edit may change it."""
        return self.finder.can_step is None and self.finder.step_cost is None and not self.has_gravity

    @cached_property
    def has_gravity(self) -> bool:
        return self.finder.gravity is not None

    @cached_property
    def unit(self) -> Unit:
        return Unit(self.frame, self.footprint, self.has_gravity)

    @cached_property
    def surroundings(self) -> kernels.Surroundings:
        return surroundings_of(self.finder)

    @cached_property
    def _oddities(self) -> tuple[object, ...]:
        """The first two are the grid's own tables, so they follow its edits."""
        return self.links, contents_of(self.grid).blocked_steps, not self.is_plain

    def warm_up(self) -> None:
        """Builds the pathfinder's tables and regions. They take several floods' time, which no frame has room for.

        Callbacks are not called this early, since the game may not have set up what they read.
        """
        if not self._is_warm and self.finder.can_step is None and self.finder.step_cost is None:
            self.finder._tables.lend(lambda search: search.graph.regions.current())
            self._is_warm = True

    def moves(self, cell: Cell) -> Mapping[Cell, float]:
        """The cost of each step or link from this cell."""
        return self._moves(cell, self.log.revision)  # type: ignore[no-any-return]

    def field_to(self, goal: Cell | Goal, max_cost: float) -> kernels.Field:
        """It is for fields so small that only the latest are kept, and the others are flooded again."""
        return self._field_to(goal, max_cost, self.log.revision)

    def least_cost(self) -> float:
        """No step costs less than this, links aside."""
        return self._least_cost(self.log.revision)

    def _flood(self, goal: Cell | Goal, max_cost: float, _revision: int) -> kernels.Field:
        if isinstance(goal, Goal):
            return CostField(self.finder, goal, max_cost).table()
        return self.surroundings.field_to(goal, max_cost)  # type: ignore[no-any-return]

    def two_way_moves(self, cell: Cell) -> Collection[Cell]:
        """Those that can be taken back."""
        if not self.has_one_way_steps():
            return self.moves(cell)
        return [end for end in self.moves(cell) if cell in self.moves(end)]

    def has_one_way_steps(self) -> bool:
        """False if each move can surely be taken back."""
        return any(self._oddities)

    def floor_beside(self, cell: Cell) -> list[Cell]:
        """The cells that this unit, or a smaller one, might get to next."""
        if self.footprint == SMALL and not self.has_one_way_steps():
            return list(self.moves(cell))
        return [*self.moves(cell), *(side for side in self.frame.neighbors(cell) if self._tile_cost(side) != WALL)]

    def fits(self, cell: Cell) -> bool:
        if self.footprint == SMALL:
            return self._tile_cost(cell) != WALL
        tables = self.finder._tables
        return tables.lend(lambda search, node: bool(search.marks.is_open(node)), tables.nodes.node(cell))

    def entry_cost(self, cell: Cell) -> float:
        """The dearest cell under the unit. Where it is forced onto a tile that it shuns, the grid's cost counts."""
        if self.footprint == SMALL and self.frame.holds(cell) and (cost := self._tile_cost(cell)) != WALL:
            return cost
        parts = covered(cell, self.footprint)
        if not (self.frame.holds(parts[0]) and self.frame.holds(parts[-1])):
            return WALL
        return max(self.grid.cost(part) if (cost := self._tile_cost(part)) == WALL else cost for part in parts)

    def link_cost(self, a: Cell, b: Cell) -> float:
        """As this unit pays it. Where it is forced along a link that it shuns, the grid's cost counts."""
        return self.moves(a).get(b) or self.links[a, b]

    def is_solid_by_grid(self, cell: Cell) -> bool:
        """Whether the unit could stand here only by its own legend, as a digger can in dirt."""
        return any(map(self.grid.is_wall, covered(cell, self.footprint)))

    def passage(self, a: Cell, b: Cell) -> Passage | None:
        """The link's kind or the flight's course, unless the move is a plain step. It is one where that is cheaper."""
        if not (self.has_gravity or (a, b) in self.links):
            return None
        if (cost := self.moves(a).get(b)) is None:  # it is forced
            return None if self.strides.between(a, b).adjacent else PLAIN_LINK
        tables = self.finder._tables
        return tables.lend(_passage_at, tables.nodes.node(a), tables.nodes.node(b), cost)

    def foothold(self, cell: Cell) -> Cell:
        """The cell itself, unless the unit would fall from it."""
        return foothold_below(self.finder._tables, cell) if self.has_gravity else cell

    def fall(self, a: Cell, b: Cell) -> Passage:
        """Straight down."""
        assert self.finder.gravity is not None
        pull = self.finder.gravity.pull
        return 0.0, 0.0, pull, (0.0, math.sqrt(2 * abs(b[1] - a[1]) * self.frame.tile_size[1] / pull)), (0.0, 0.0)

    def is_barred(self, a: Cell, b: Cell) -> bool:
        """Whether thin walls leave no way from `a` to the adjacent cell `b`."""
        if self.strides.between(a, b).diagonal:
            return all(self.is_barred(a, middle) or self.is_barred(middle, b) for middle in corners(a, b))
        steps = zip(covered(a, self.footprint), covered(b, self.footprint), strict=True)
        return not self.grid.blocked_steps.isdisjoint(steps)

    def allows_forced(self, a: Cell, b: Cell) -> bool:
        """Whether the map itself allows a step that the pathfinder has no say in."""
        if self.entry_cost(b) == WALL:
            return False
        return (a, b) in self.links or (self.strides.between(a, b).adjacent and not self.is_barred(a, b))

    def _tile_cost(self, cell: Cell) -> float:
        legend = self.finder.legend
        return legend[tile] if legend and (tile := self.grid[cell]) in legend else self.grid.cost(cell)


def _passage_at(search: kernels.Searcher, source: int, target: int, cost: float) -> Passage | None:
    links = search.graph.links_out
    return links.kinds.describe(source, target) if links.cost_between(source, target) == cost else None
