"""When two agents touch: their footprints overlap or meet, and no wall corner or thin wall parts them."""

import math
from collections import defaultdict
from collections.abc import Iterable, Sequence
from itertools import chain, product
from typing import Final

from gridstar.agents.ground.ground import Ground
from gridstar.agents.ground.strides import corners, covered
from gridstar.agents.state.body import Body
from gridstar.model.numbers import Cell

SLACK: Final = 1e-7
"""A gap of this many cells is rounding."""

INSTANT: Final = 3e-9
"""So is a difference of this many seconds."""


def within_reach(a: Body, b: Body) -> bool:
    """False if the two are too far apart to touch during their present steps."""
    frame = a.ground.frame
    ours, theirs = a.cell if a.step is None else a.step.start, b.cell if b.step is None else b.step.start
    if (a.ground.has_gravity or b.ground.has_gravity) and (a.is_flying or b.is_flying):
        return True
    if frame.wrap is not None:
        theirs = frame.unwrapped(theirs, ours)
    (our_width, our_height), (width, height) = a.footprint, b.footprint
    return -width - 2 <= theirs[0] - ours[0] <= our_width + 2 and -height - 2 <= theirs[1] - ours[1] <= our_height + 2


def contact(a: Body, b: Body, now: float) -> tuple[float, float] | None:
    """The first and last time that the two touch, from now until either changes its pace. In flight it always does."""
    if not within_reach(a, b):
        return None
    if a.is_flying or b.is_flying:
        return (now, now) if _meet_in_air(a, b, now) else None
    frame, ours, theirs = a.ground.frame, a.anchor, b.anchor
    between = a.ground.strides.between
    (our_lead, our_pace, our_time), (their_lead, their_pace, their_time) = _course(a, now), _course(b, now)
    apart = between(ours, theirs).vector + their_lead - our_lead + (complex(*b.footprint) - complex(*a.footprint)) / 2
    first, last = 0.0, max(min(our_time, their_time) - now, 0.0)
    # Two squares, or two hexes, meet while they do so along the direction of each side.
    sides = frame.unwrapped_neighbors(ours)
    for number, side in enumerate(sides[: len(sides) // 2]):
        axis, reach = between(ours, side).vector, (a.footprint[number % 2] + b.footprint[number % 2]) / 2 + SLACK
        at, pace = (apart / axis).real, ((their_pace - our_pace) / axis).real
        if abs(pace) > SLACK**2:
            enters, leaves = sorted(((-reach - at) / pace, (reach - at) / pace))
            first, last = max(first, enters), min(last, leaves)
        elif abs(at) > reach:
            return None
    return (now + first, now + last) if first <= last and not _parted(a, b) else None


def touching_cells(ground: Ground, cells: Sequence[Cell]) -> list[Cell]:
    """The cells beside a footprint from which it can be touched."""
    pairs = ((cell, side) for cell in cells for side in ground.frame.neighbors(cell))
    return [side for cell, side in pairs if side not in cells and _joined(ground, cell, side)]


class Neighborhoods:
    """The agents, sorted into squares so large that any two that touch are in the same or in adjacent ones."""

    def __init__(self, bodies: Iterable[Body]) -> None:
        self._side = 2 + max(max(body.footprint) for body in bodies)
        self._squares: defaultdict[Cell, list[Body]] = defaultdict(list)
        self._flying: list[Body] = []  # they may be anywhere
        for body in bodies:
            (self._flying if body.is_flying else self._squares[self._square(body.anchor)]).append(body)

    def touching(self, body: Body, now: float) -> list[Body]:
        frame, side = body.ground.frame, self._side
        x, y = frame.cell_at(body.position(now)) if body.is_flying else body.anchor
        stride = side if frame.wrap is None else 1  # the squares at a seam may be narrow
        around = product(range(x - side, x + side + 1, stride), range(y - side, y + side + 1, stride))
        squares = {self._square(frame.wrapped(cell)) for cell in around}
        near = chain(self._flying, *(self._squares.get(square, ()) for square in squares))
        found = [
            other for other in near if other is not body and (span := contact(body, other, now)) and span[0] <= now
        ]
        return sorted(found, key=lambda other: other.serial)

    def _square(self, cell: Cell) -> Cell:
        return cell[0] // self._side, cell[1] // self._side


def _meet_in_air(a: Body, b: Body, now: float) -> bool:
    axes = zip(a.position(now), b.position(now), a.footprint, b.footprint, a.ground.frame.tile_size, strict=True)
    return all(abs(ours - theirs) / tile <= (own + other) / 2 + SLACK for ours, theirs, own, other, tile in axes)


def _course(body: Body, now: float) -> tuple[complex, complex, float]:
    """How far it is from its anchor, its velocity, and until when it keeps that."""
    step = body.step
    if step is None or step.passage is not None:
        return 0j, 0j, math.inf if step is None else step.until
    way = step.stride.vector
    if step.until <= step.since:
        return way * step.done, 0j, step.since
    return way * step.progress(now), way * (1 - step.done) / (step.until - step.since), step.until


def _cells_under(body: Body) -> set[Cell]:
    """These stay the same for a whole step, and so does whether two agents are parted."""
    cells = set(covered(body.anchor, body.footprint))
    if body.step is not None and body.step.passage is None:
        cells.update(covered(body.cell, body.footprint))
    return cells


def _parted(a: Body, b: Body) -> bool:
    ground, ours, theirs = a.ground, _cells_under(a), _cells_under(b)
    return ours.isdisjoint(theirs) and not any(
        other in theirs and _joined(ground, cell, other)
        for cell in ours
        for other in ground.frame.neighbors(cell, diagonals=True)
    )


def _joined(ground: Ground, a: Cell, b: Cell) -> bool:
    """Whether nothing stands on the side or the corner that two adjacent cells share."""
    grid = ground.grid
    if not ground.strides.between(a, b).diagonal:
        return (a, b) not in grid.blocked_steps and (b, a) not in grid.blocked_steps
    return all(
        not grid.is_wall(middle) and _joined(ground, a, middle) and _joined(ground, middle, b)
        for middle in corners(a, b)
    )
