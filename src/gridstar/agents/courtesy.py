"""Big units cannot swap. Where that locks a ring, one agent makes way, and waits until the other has gone by.

The agent that was added later makes way if it can. While it does, it has the other's rank, so those behind it back out
too, and the first of all is never turned round by a crowd that merely came later.
"""

import math
from collections.abc import Iterable, Set
from typing import Final

from gridstar.agents.orders import path_ahead
from gridstar.agents.scene import Scene
from gridstar.agents.terrain import entry_cost, fits, footprint
from gridstar.agents.walker import Courtesy, Walker
from gridstar.model.numbers import Cell
from gridstar.model.path import Path

WIDENINGS: Final = 1, 8, 64, math.inf
"""Room is mostly close by, so the search for it starts small."""


def make_way(scene: Scene, ring: list[Walker]) -> tuple[Walker, Path, Courtesy] | None:
    """Who should leave the ring, by which path, and what it should then wait for."""
    may_trade = all(member.size == 1 and not member.stands_aside for member in ring)
    if may_trade or not all(fits(member.finder, member.cell) for member in ring):
        return None
    pairs = [(member, ring[index - 1]) for index, member in enumerate(ring)]
    for walker, waiter in sorted(pairs, key=lambda pair: _rank(pair[1])):
        guest = waiter if waiter.guest is walker else waiter.guest or waiter
        if not can_make_way(walker) or waiter.stands_aside or waiter.target is walker or walker.target is guest:
            continue
        if walker.backs_out and walker.guest is guest:  # it is doing what it can
            continue
        lane = _lane(path_ahead(waiter), waiter.size) | _lane(path_ahead(guest), guest.size)
        if path := _to_refuge(scene, walker, waiter, lane):
            return walker, path, Courtesy(guest, _mark(guest, _lane(path, walker.size)))
    return None


def can_make_way(walker: Walker) -> bool:
    return walker.gives_way and not walker.pushed and walker.speed > 0


def awaited(walker: Walker) -> Walker | None:
    """The agent that this one has made way for, until it has gone by or no longer means to."""
    if walker.courtesy is not None:
        guest, mark = walker.courtesy
        if guest.guest is None and guest.speed and len(path := path_ahead(guest)) > 1 and mark in path:
            return guest
        walker.courtesy = None
    return None


def _mark(guest: Walker, way_back: Set[Cell]) -> Cell:
    """The last cell on the guest's path that lies across the way back, or else where it is now."""
    across = [cell for cell in path_ahead(guest) if not way_back.isdisjoint(footprint(cell, guest.size))]
    return across[-1] if across else guest.cell


def _rank(walker: Walker) -> int:
    return (walker.guest or walker).serial


def _lane(cells: Iterable[Cell], size: int) -> set[Cell]:
    return {part for cell in cells for part in footprint(cell, size)}


def _to_refuge(scene: Scene, walker: Walker, waiter: Walker, lane: Set[Cell]) -> Path | None:
    """The way to the nearest free spot off the lane. If need be it leads through agents who can make way in turn."""
    standing = scene.holds.standing({walker})
    firm = {cell for cell in standing if (holder := scene.holds[cell]) is waiter or not can_make_way(holder)}
    no_stop = standing | lane
    close_by = (walker.size + waiter.size) * entry_cost(walker.finder, walker.cell)
    # One that is backing out already tries only a free way, or two that cannot move would send it to and fro for ever.
    for blocked in [standing] if walker.backs_out else [standing, firm]:
        for widening in WIDENINGS:
            area = walker.finder.reach(walker.cell, close_by * widening, blocked=blocked, no_stop=no_stop)
            if spots := [(cost, cell) for cell, cost in area.items() if cell != walker.cell]:
                return area.path(min(spots)[1])
    return None
