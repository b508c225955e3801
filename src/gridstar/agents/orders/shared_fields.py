"""The flow fields that all who are after one target, or flee from it, share.

They are only a cache: each answer depends on the map and the target's cell, never on what was asked before. That is why
a saved crowd can leave them out.
"""

import math
from bisect import bisect_left
from collections import deque
from collections.abc import Iterator
from typing import Final
from weakref import WeakValueDictionary

from gridstar.agents.bodies.body import Body
from gridstar.agents.bodies.ground import Ground
from gridstar.agents.orders.route import path_along
from gridstar.model.numbers import Cell
from gridstar.model.path import Path
from gridstar.model.topology import footprint
from gridstar.queries.field import FlowField

Target = Body | Cell
Spot = tuple[Cell, int]
"""A target's cell and size."""

PACK: Final = 4
"""For fewer agents than this, a search each is cheaper than a field."""


class SharedFields:
    """Leads units of one kind to one target, or away from it."""

    def __init__(self, ground: Ground, target: Target) -> None:
        self.ground = ground
        self.finder = ground.finder
        self.target = target
        self.users = 0
        self._spot: Spot | None = None  # where the target was when the fields were made
        self._range = 0.0  # the field that leads to the target reaches no further than its users need
        self._toward: FlowField | None = None
        self._around: WeakValueDictionary[tuple[Spot, float], FlowField] = WeakValueDictionary()
        self._near_misses: deque[tuple[Cell, FlowField]] = deque(maxlen=8)
        self._near_misses_revision = -1

    def locate(self) -> Spot:
        target = self.target
        return (target.cell, target.size) if isinstance(target, Body) else (target, 1)

    def goals(self) -> list[Cell]:
        return footprint(*self.locate())

    def search(self, cell: Cell) -> Path:
        """One unit's own path to the target, or as near as it can get."""
        return self.finder.find_nearest(cell, self.goals(), within=0, closest=True)

    def toward(self, cell: Cell) -> tuple[Cell | None, FlowField]:
        """The next cell from the open `cell`, and the field that says so."""
        if (spot := self.locate()) != self._spot:
            self._follow_target(spot)
        if self._toward is None and self._range:
            self._toward = self._field_in_range()
        if self._toward is not None and (ahead := self._toward.next(cell)):
            return ahead, self._toward
        field = self._known_near_miss(cell) or self._new_field(cell)
        return field.next(cell), field

    def leads_all_the_way(self, field: FlowField) -> bool:
        return field is self._toward

    def path(self, cell: Cell) -> Path:
        """The path that following `toward` gives."""
        _, field = self.toward(cell)
        if self.leads_all_the_way(field):
            return field.path(cell)
        return path_along(self.ground, cell, lambda each: self.toward(each)[0], self.search(cell).status)

    def around(self, spot: Spot, horizon: float) -> FlowField:
        """The field to flee by. It is shared for as long as someone holds on to it."""
        field = self._around.get((spot, horizon))
        if field is None:
            field = self._around[spot, horizon] = self.finder.flow_field(footprint(*spot), within=0, max_cost=horizon)
        return field

    def _follow_target(self, spot: Spot) -> None:
        self._spot, self._toward = spot, None
        self._near_misses.clear()
        self._range *= 0.95  # the pack closes in

    def _field_in_range(self) -> FlowField:
        return self.finder.flow_field(self.goals(), within=0, max_cost=self._range)

    def _new_field(self, cell: Cell) -> FlowField:
        path = self.search(cell)
        if path.found:
            self._range = 2 * path.cost + 1
            field = self._toward = self._field_in_range()
        else:
            ends = list(self._cells_as_near_as(path[-1])) if path else []
            field = self.finder.flow_field(ends, max_cost=2 * path.cost + 1)
            self._near_misses.appendleft((cell, field))
        return field

    def _known_near_miss(self, cell: Cell) -> FlowField | None:
        """A unit can get no nearer than one that could walk to where it stands."""
        if self._near_misses_revision != self.ground.grid.revision:
            self._near_misses_revision = self.ground.grid.revision
            self._near_misses.clear()
        for scout, field in self._near_misses:
            if field.next(cell) and self.finder.connected(scout, cell):
                return field
        return None

    def _cells_as_near_as(self, cell: Cell) -> Iterator[Cell]:
        """Each cell at which the unit's footprint is as far from the target's, in a straight line, as at this one."""
        frame, ((x, y), size), own_size = self.ground.frame, self.locate(), self.finder.size

        def remoteness(each: Cell) -> float:
            return self.ground.remoteness(each, (x, y), size)

        wanted = remoteness(cell)
        reach = math.ceil(1.2 * wanted) + size + own_size
        across = min(reach, frame.width // 2) if frame.wraps_x else reach
        for row in range(y - reach, y + reach + 1):
            for columns in range(x, x + across + 1), range(x, x - across - 1, -1):
                for column in columns[bisect_left(columns, wanted, key=lambda at: remoteness((at, row))) :]:
                    if remoteness((column, row)) != wanted:
                        break
                    if frame.holds(each := frame.wrapped((column, row))):
                        yield each


class FieldPool(dict[tuple[Ground, Target], SharedFields]):
    """Fields last as long as they have users."""

    def lend(self, ground: Ground, target: Target) -> SharedFields:
        if (ground, target) not in self:
            self[ground, target] = SharedFields(ground, target)
        fields = self[ground, target]
        fields.users += 1
        return fields

    def take_back(self, fields: SharedFields) -> None:
        fields.users -= 1
        if not fields.users:
            del self[fields.ground, fields.target]
