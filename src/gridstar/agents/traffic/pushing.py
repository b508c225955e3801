"""Clears the cells for one step, on a sketch of the board. Both walking and untangling push this way.

Small agents shift along a chain to a hole. A big one steps clear, and so pushes in turn:

    A b c .    ->    . A b c
"""

import math
from collections.abc import Callable, Iterable, Set
from dataclasses import dataclass, field
from heapq import heappop, heappush

from gridstar.agents.ground.strides import SMALL, covered
from gridstar.agents.state.body import Body
from gridstar.agents.traffic.precedence import pushed_moves
from gridstar.model.numbers import Cell

Move = tuple[Body, Cell, Cell]
"""Who steps from where to where."""


@dataclass(slots=True)
class Sketch:
    """An arrangement of agents that can be changed, and changed back."""

    holders: dict[Cell, Body]
    spots: dict[Body, Cell] = field(default_factory=dict)  # the others are at their own `spot`
    moves: list[Move] = field(default_factory=list)

    def spot(self, body: Body) -> Cell:
        return self.spots.get(body) or body.spot

    def copy(self) -> "Sketch":
        return Sketch(dict(self.holders), dict(self.spots))

    def move(self, body: Body, end: Cell) -> None:
        self.moves.append((body, self.spot(body), end))
        self.put(body, end)

    def undo(self, kept: int = 0) -> list[Move]:
        """Takes back all but the first moves, and returns them."""
        undone, self.moves = self.moves[kept:], self.moves[:kept]
        for body, start, _ in reversed(undone):
            self.put(body, start)
        return undone

    def put(self, body: Body, cell: Cell) -> None:
        for part in covered(self.spot(body), body.footprint):
            del self.holders[part]
        for part in covered(cell, body.footprint):
            self.holders[part] = body
        self.spots[body] = cell


@dataclass(slots=True)
class Pusher:
    may_push: Callable[[Body], bool]
    may_enter: Callable[[Cell], bool]
    harm: Callable[[Body, Cell, Cell], float]  # to the one who is pushed: 1 for a step to the side
    hinders: Callable[[Cell, Cell], bool]  # whether that step leaves it in the pusher's way
    singled_out: Set[Body]  # small ones that are no part of any chain
    looks: int = 0  # how many more cells and big units it may look at
    stuck: set[Body] = field(default_factory=set)

    def moves_alone(self, body: Body) -> bool:
        return body.footprint != SMALL or body in self.singled_out

    def step(self, sketch: Sketch, body: Body, end: Cell, keep_clear: Set[Cell] = frozenset()) -> bool:
        """Makes the step, after those that clear its cells. If it cannot, the sketch stays as it was."""
        cells, kept = covered(end, body.footprint), len(sketch.moves)
        if not all(map(self.may_enter, cells)):
            return False
        if not keep_clear:
            self.stuck = {body}
        keep_clear = {*keep_clear, *cells}
        for cell in cells:
            other = sketch.holders.get(cell, body)
            if other is not body and not self._clear(sketch, other, keep_clear):
                sketch.undo(kept)
                return False
        sketch.move(body, end)
        return True

    def _clear(self, sketch: Sketch, other: Body, keep_clear: Set[Cell]) -> bool:
        if other in self.stuck or self.looks <= 0 or not self.may_push(other):
            return False
        spot = sketch.spot(other)
        if not self.moves_alone(other):
            return self.shift(sketch, [spot], lambda cell: cell not in keep_clear)
        ways, self.looks = [], self.looks - 1
        for end in pushed_moves(other, spot):
            cells = covered(end, other.footprint)
            if keep_clear.isdisjoint(cells) and (harm := self.harm(other, spot, end)) < math.inf:
                in_way = sum(sketch.holders.get(cell, other) is not other for cell in cells)
                ways.append((harm + self.hinders(spot, end) + in_way, end))
        self.stuck.add(other)  # for as long as it is trying, and for good if it fails
        if any(self.step(sketch, other, end, keep_clear) for _, end in sorted(ways)):
            self.stuck.remove(other)
        return other not in self.stuck

    def shift(self, sketch: Sketch, sources: Iterable[Cell], is_wanted: Callable[[Cell], bool]) -> bool:
        """Empties one of the held `sources` and fills a wanted hole, along the chain that does the least harm."""
        holders = sketch.holders
        # The last two of each entry are the cell before it, and who would come from there.
        frontier: list[tuple[float, Cell, Cell, Body]] = [(0, cell, cell, holders[cell]) for cell in sorted(sources)]
        came_from: dict[Cell, Cell] = {}
        while frontier and self.looks > 0:
            total, cell, before, mover = heappop(frontier)
            if cell in came_from:
                continue
            came_from[cell], holder = before, holders.get(cell)
            self.looks -= 1
            if holder is None and is_wanted(cell):
                _shift_along(sketch, came_from, cell)
                return True
            for end in pushed_moves(holder or mover, cell):
                other = holders.get(end)
                if end in came_from or not self.may_enter(end):
                    continue
                if other is None or (not self.moves_alone(other) and self.may_push(other)):
                    harm = self.harm(holder, cell, end) if holder else 1
                    harm += other is None and self.hinders(cell, end)
                    if harm < math.inf:
                        heappush(frontier, (total + harm, end, cell, holder or mover))
        return False


def _shift_along(sketch: Sketch, came_from: dict[Cell, Cell], hole: Cell) -> None:
    """The one nearest to the hole goes first, and the next takes its place."""
    way, cell = [hole], hole
    while came_from[cell] != cell:
        cell = came_from[cell]
        if (body := sketch.holders.get(cell)) is not None:
            for end in reversed(way):
                sketch.move(body, end)
            way = []
        way.append(cell)
