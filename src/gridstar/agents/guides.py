"""The flow fields that the pursuers of one target share.

A guide is only a cache: each answer depends on the map and the target's cell, never on what was asked before. That is
why a saved crowd can leave its guides out.
"""

import math
from collections import deque
from collections.abc import Iterator
from itertools import product
from typing import Final
from weakref import WeakValueDictionary

from gridstar.agents.route import trail
from gridstar.agents.terrain import footprint
from gridstar.agents.walker import Walker
from gridstar.model.numbers import Cell
from gridstar.model.path import Path
from gridstar.queries.field import FlowField
from gridstar.queries.pathfinder import Pathfinder

Target = Walker | Cell
Spot = tuple[Cell, int]
"""A target's cell and size."""

PACK: Final = 4
"""For fewer pursuers than this, a search each is cheaper than a field."""


class Guide:
    """Leads units of one kind to one target, or away from it."""

    def __init__(self, finder: Pathfinder, target: Target) -> None:
        self.finder = finder
        self.target = target
        self.users = 0
        self._spot: Spot | None = None  # where the target was when the fields were made
        self._range = 0.0  # the field that leads to the target reaches no further than its users need
        self._toward: FlowField | None = None
        self._around: WeakValueDictionary[tuple[Spot, float], FlowField] = WeakValueDictionary()
        self._near_misses: deque[tuple[Cell, FlowField]] = deque(maxlen=8)
        self._near_misses_revision = -1

    def goals(self) -> list[Cell]:
        return footprint(*self.locate())

    def search(self, cell: Cell) -> Path:
        """One unit's own path to the target, or as near as it can get."""
        return self.finder.find_nearest(cell, self.goals(), within=0, closest=True)

    def toward(self, cell: Cell) -> tuple[Cell | None, bool]:
        """The next cell from the open `cell`, and whether that way leads all the way to the target."""
        self._follow_target()
        if self._toward is None and self._range:
            self._toward = self._field_in_range()
        if self._toward is not None and (ahead := self._toward.next(cell)):
            return ahead, True
        if ahead := self._known_near_miss(cell):
            return ahead, False
        path = self.search(cell)
        if path.found:
            self._range = 2 * path.cost + 1
            field = self._toward = self._field_in_range()
        else:
            field = self.finder.flow_field(list(self._cells_as_near_as(path[-1])), max_cost=2 * path.cost + 1)
            self._near_misses.appendleft((cell, field))
        return field.next(cell), path.found

    def path(self, cell: Cell) -> Path:
        """The path that following `toward` gives."""
        _, found = self.toward(cell)
        if found and self._toward is not None:
            return self._toward.path(cell)
        return trail(self.finder, cell, lambda each: self.toward(each)[0], self.search(cell).status)

    def around(self, spot: Spot, horizon: float) -> FlowField:
        """The field to flee by. It is shared for as long as someone holds on to it."""
        field = self._around.get((spot, horizon))
        if field is None:
            field = self._around[spot, horizon] = self.finder.flow_field(footprint(*spot), within=0, max_cost=horizon)
        return field

    def locate(self) -> Spot:
        target = self.target
        return (target.cell, target.size) if isinstance(target, Walker) else (target, 1)

    def _follow_target(self) -> None:
        spot = self.locate()
        if spot != self._spot:
            self._spot = spot
            self._toward = None
            self._near_misses.clear()
            self._range *= 0.95  # the pack closes in

    def _field_in_range(self) -> FlowField:
        return self.finder.flow_field(self.goals(), within=0, max_cost=self._range)

    def _known_near_miss(self, cell: Cell) -> Cell | None:
        """A unit can get no nearer than one that could walk to where it stands."""
        if self._near_misses_revision != self.finder.grid.revision:
            self._near_misses_revision = self.finder.grid.revision
            self._near_misses.clear()
        for scout, field in self._near_misses:
            if (ahead := field.next(cell)) and self.finder.connected(scout, cell):
                return ahead
        return None

    def _cells_as_near_as(self, cell: Cell) -> Iterator[Cell]:
        """Each cell at which the unit's footprint is as far from the target's, in a straight line, as at this one."""
        (x, y), size = self.locate()
        # Along each axis, the two footprints overlap while the unit's cell is in this range.
        xs, ys = (range(at - self.finder.size + 1, at + size) for at in (x, y))
        squared = sum(max(span[0] - at, at - span[-1], 0) ** 2 for at, span in zip(cell, (xs, ys), strict=True))
        for dx in range(math.isqrt(squared) + 1):
            dy = math.isqrt(squared - dx * dx)
            if dx * dx + dy * dy == squared:
                columns, rows = (xs[0] - dx, xs[-1] + dx) if dx else xs, (ys[0] - dy, ys[-1] + dy) if dy else ys
                yield from (each for each in product(columns, rows) if each in self.finder.grid)


class Guides(dict[tuple[Pathfinder, Target], Guide]):
    """A guide lasts as long as it has users."""

    def hire(self, walker: Walker, target: Target) -> None:
        key = walker.finder, target
        if key not in self:
            self[key] = Guide(*key)
        walker.guide = self[key]
        walker.guide.users += 1

    def dismiss(self, walker: Walker) -> None:
        guide, walker.guide = walker.guide, None
        if guide is not None:
            guide.users -= 1
            if not guide.users:
                del self[guide.finder, guide.target]
