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


def look_out(guide: Guide, cell: Cell, last: Outlook | None) -> tuple[Outlook | None, FlowField | None]:
    """The outlook from the open `cell` and its field, or neither if there is no route to the target."""
    spot, cost, horizon, moved = guide.locate(), math.inf, 0.0, True
    if last is not None:
        # A pack keeps up to date, because then it shares its fields.
        if guide.users < PACK and _is_as_good(last[0], spot, cell):
            spot = last[0]
        horizon, moved = last[1], spot != last[0]
        field = guide.around(spot, horizon)
        cost = field.cost(cell)
    if cost == math.inf:
        path = guide.finder.find_nearest(cell, guide.goals(), within=0)
        if not path:
            return None, None
        spot, cost = guide.locate(), path.cost
    grid, step = guide.finder.grid, entry_cost(guide.finder, cell)
    needed = 1.25 * cost + FORESIGHT * step
    if horizon < needed or (moved and horizon > 3 * needed):
        horizon = 2.0 ** math.ceil(math.log2(needed))  # few sizes, so that agents share them
        if 2 * horizon >= step * max(grid.width, grid.height):  # it would take in most of the map anyway
            horizon = math.inf
    return (spot, horizon), guide.around(spot, horizon)


def _is_as_good(seen: Spot, spot: Spot, cell: Cell) -> bool:
    distance = math.dist(cell, spot[0])
    return distance > NEAR and math.dist(seen[0], spot[0]) <= SLACK * distance
