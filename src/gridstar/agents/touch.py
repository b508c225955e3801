"""When two agents touch: their footprints overlap or meet, and no wall corner or thin wall parts them."""

import math
from collections import defaultdict
from collections.abc import Iterable
from itertools import product
from typing import Final

from gridstar.agents.terrain import footprint
from gridstar.agents.walker import Walker
from gridstar.model.grid import Grid
from gridstar.model.numbers import Cell, Point

SLACK: Final = 1e-7
"""A gap of this many cells is rounding."""


def contact(grid: Grid, a: Walker, b: Walker, now: float) -> tuple[float, float] | None:
    """The first and last time that the two touch, from now until either ends its step."""
    (ax, ay), (bx, by) = a.anchor, b.anchor
    if not (-b.size - 2 <= bx - ax <= a.size + 2 and -b.size - 2 <= by - ay <= a.size + 2):
        return None
    first, last = 0.0, max(min(_ends_at(a), _ends_at(b)) - now, 0.0)
    for at_a, at_b, pace_a, pace_b in zip(a.corner(now), b.corner(now), _velocity(a), _velocity(b), strict=True):
        # On this axis they meet while b has moved between `low` and `high`, as seen from a.
        low, high, pace = at_a - at_b - b.size - SLACK, at_a - at_b + a.size + SLACK, pace_b - pace_a
        if pace:
            enters, leaves = (low / pace, high / pace) if pace > 0 else (high / pace, low / pace)
            first, last = max(first, enters), min(last, leaves)
        elif not low <= 0 <= high:
            return None
    return (now + first, now + last) if first <= last and not _parted(grid, a, b) else None


def sides(grid: Grid, cells: list[Cell]) -> list[Cell]:
    """The cells beside a footprint from which it can be touched."""
    pairs = (((x, y), (x + dx, y + dy)) for x, y in cells for dx, dy in ((1, 0), (-1, 0), (0, 1), (0, -1)))
    return [side for cell, side in pairs if side in grid and side not in cells and _joined(grid, cell, side)]


class Neighborhoods:
    """The agents, sorted into squares so large that any two that touch are in the same or in adjacent ones."""

    def __init__(self, walkers: Iterable[Walker]) -> None:
        self._side = 2 + max(walker.size for walker in walkers)
        self._squares: defaultdict[Cell, list[Walker]] = defaultdict(list)
        for walker in walkers:
            x, y = walker.anchor
            self._squares[x // self._side, y // self._side].append(walker)

    def touching(self, grid: Grid, walker: Walker, now: float) -> list[Walker]:
        x, y = (value // self._side for value in walker.anchor)
        found = [
            other
            for square in product((x - 1, x, x + 1), (y - 1, y, y + 1))
            for other in self._squares.get(square, ())
            if other is not walker and (span := contact(grid, walker, other, now)) and span[0] <= now
        ]
        return sorted(found, key=lambda other: other.serial)


def _ends_at(walker: Walker) -> float:
    return math.inf if walker.step is None else walker.step.ends_at()


def _velocity(walker: Walker) -> Point:
    step = walker.step
    if step is None or step.link:
        return 0.0, 0.0
    return (step.end[0] - step.start[0]) * step.rate, (step.end[1] - step.start[1]) * step.rate


def _cells_under(walker: Walker) -> set[Cell]:
    """These stay the same for a whole step, and so does whether two agents are parted."""
    cells = set(footprint(walker.anchor, walker.size))
    if walker.step is not None and not walker.step.link:
        cells.update(footprint(walker.cell, walker.size))
    return cells


def _parted(grid: Grid, a: Walker, b: Walker) -> bool:
    ours, theirs = _cells_under(a), _cells_under(b)
    return ours.isdisjoint(theirs) and not any(
        (x + dx, y + dy) in theirs and _joined(grid, (x, y), (x + dx, y + dy))
        for x, y in ours
        for dx, dy in product((-1, 0, 1), repeat=2)
    )


def _joined(grid: Grid, a: Cell, b: Cell) -> bool:
    """Whether nothing stands on the side or the corner that two adjacent cells share."""
    if a[0] == b[0] or a[1] == b[1]:
        return (a, b) not in grid.blocked_steps and (b, a) not in grid.blocked_steps
    return all(
        not grid.is_wall(middle) and _joined(grid, a, middle) and _joined(grid, middle, b)
        for middle in ((a[0], b[1]), (b[0], a[1]))
    )
