"""The group order: many agents are sent to one cell, and fill the cells nearest to it."""

import math
from collections.abc import Set
from dataclasses import dataclass, field
from typing import Any

from gridstar.agents.bodies.body import Body
from gridstar.agents.bodies.occupancy import Occupancy, parts_of
from gridstar.agents.orders.order import Hindrances
from gridstar.agents.orders.pursuit import Approach
from gridstar.model.numbers import Cell
from gridstar.model.path import Path


@dataclass(eq=False)
class Gathering:
    """What the members of one group share."""

    cell: Cell  # as it was given; it may be solid
    members: dict[Body, None] = field(default_factory=dict)
    site: dict[Cell, None] = field(default_factory=dict)  # the cells to fill, nearest first
    laid_out_at: int = -1  # the revision of the grid that `site` was made for
    radius: float = math.inf  # the cost from the middle of the site to its edge

    def lay_out(self, center: Cell, occupancy: Occupancy[Any]) -> None:
        """Takes as many cells as the members cover, and any that are as near as the last. Strangers' do not count."""
        ground = min(self.members, key=lambda member: member.size).ground
        if self.laid_out_at == ground.grid.revision:
            return
        self.laid_out_at = ground.grid.revision
        wanted = max(sum(member.size**2 for member in self.members if member.solid), 1)
        radius, size = 2 * ground.entry_cost(center), ground.finder.size
        while True:
            area = ground.finder.reach(center, radius)
            costs: dict[Cell, float] = {}
            for cell, cost in sorted(area.items(), key=lambda item: item[1]):
                for part in parts_of(cell, size):
                    holder = occupancy.holders.get(part)
                    if holder is None or holder in self.members or holder.step is not None:
                        costs.setdefault(part, cost)
            if len(costs) >= wanted or all(each in area for cell in area for each in ground.moves(cell)):
                break
            radius *= 2
        self.radius = max(list(costs.values())[:wanted], default=0) * (1 + 1e-9)
        self.site = {cell: None for cell, cost in costs.items() if cost <= self.radius}

    def contains(self, cell: Cell, size: int) -> bool:
        """A big unit needs most of its footprint inside."""
        return cell in self.site if size == 1 else 2 * len(self.site.keys() & parts_of(cell, size)) > size**2

    def gaps(self, occupancy: Occupancy[Any]) -> Set[Cell]:
        return {cell for cell in self.site if cell not in occupancy.holders}


@dataclass
class Gather(Approach):
    """One member's order. Its target is the open cell at the middle of the site."""

    name = "send"
    target: Cell
    gathering: Gathering
    finished: bool = field(default=False, compare=False)
    has_reported: bool = field(default=False, compare=False)
    rebuffs: int = field(default=0, compare=False)  # how often its own group has kept it waiting for a second

    def next_cell(self, body: Body, occupancy: Occupancy[Any]) -> Cell | None:
        """The way of a big unit may lead off the site and on again. It does not give up a place for that."""
        cell, contains = super().next_cell(body, occupancy), self.gathering.contains
        if cell is not None and body.size > 1 and contains(body.cell, body.size) and not contains(cell, body.size):
            self.stop_here(body)
            return None
        return cell

    def stop_here(self, body: Body) -> None:
        self.finished, self.route = True, None
        if not self.has_reported:  # it may be set going again, to make room
            body.note("arrived")
        self.has_reported = True

    def way_round(self, body: Body, others: Hindrances) -> Path:
        size, site = body.size, self.gathering.site
        covering = {
            cell for x, y in site.keys() - others.walls for cell in parts_of((x - size + 1, y - size + 1), size)
        }
        goals = [cell for cell in covering if body.ground.frame.holds(cell) and self.gathering.contains(cell, size)]
        return body.finder.find_nearest(body.cell, goals, blocked=others.walls, extra_cost=others.delays)

    @property
    def lingers(self) -> bool:
        return False
