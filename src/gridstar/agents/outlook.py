"""How much of the map a fleeing agent takes in, so that fleeing costs what the flight covers and not the whole map.

The horizon never shrinks while the threat stays put. If it did, a short view and a long one might each send the agent
back to where the other holds.
"""

import math
from typing import Final

from gridstar.agents.guides import PACK, Guide, Spot
from gridstar.agents.terrain import entry_cost
from gridstar.model.numbers import Cell
from gridstar.queries.field import FlowField

Outlook = tuple[Spot, float]
"""Where the agent takes its target to be, and up to what cost from there it looks."""

FORESIGHT: Final = 40
"""It sees at least this many steps further than where it stands."""

NEAR: Final = 24
SLACK: Final = 1 / 8
"""A target more than NEAR cells off must move by this share of the distance before the agent takes notice."""


def look_out(guide: Guide, cell: Cell, last: Outlook | None) -> tuple[Outlook, FlowField]:
    """The outlook from the open `cell`, and its field."""
    spot, in_pack = guide.locate(), guide.users >= PACK
    step = entry_cost(guide.finder, cell)
    # A pack shares its fields, so it keeps up to date, and guesses its first horizon to save a search each.
    seen, horizon = last or (spot, _horizon(guide, step * math.dist(cell, spot[0]), step) if in_pack else 0.0)
    if not in_pack and _is_as_good(seen, spot, cell):
        spot = seen
    field = guide.around(spot, horizon)
    cost = field.cost(cell)
    if cost == math.inf:
        path = guide.finder.find_nearest(cell, guide.goals(), within=0)
        if not path:
            return (spot, horizon), field
        spot, cost = guide.locate(), path.cost
    needed = _horizon(guide, cost, step)
    if needed > horizon or (spot != seen and _horizon(guide, 1.5 * cost, step) < horizon):
        horizon = needed
    return (spot, horizon), guide.around(spot, horizon)


def _horizon(guide: Guide, cost: float, step: float) -> float:
    """A power of two, so that agents share it, or `inf` where it would take in most of the map anyway."""
    grid, horizon = guide.finder.grid, 2.0 ** math.ceil(math.log2(1.25 * cost + FORESIGHT * step))
    return horizon if 2 * horizon < step * max(grid.width, grid.height) else math.inf


def _is_as_good(seen: Spot, spot: Spot, cell: Cell) -> bool:
    distance = math.dist(cell, spot[0])
    return distance > NEAR and math.dist(seen[0], spot[0]) <= SLACK * distance
