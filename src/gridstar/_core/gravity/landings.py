"""The footholds that a unit can fly to from one, each at the least cost.

Invariant: `places` is a sparse set's index (Briggs and Torczon, 1993), so it needs no clearing between footholds.
"""

from gridstar._core.arrays import doubles, integers, lengthened
from gridstar._core.gravity.footholds import ON_FLOOR
from gridstar._core.gravity.sweep import Sweep
from gridstar._core.intrinsics import INF


class Landings:
    def __init__(self, sweep: Sweep) -> None:
        self.sweep, self.arcs, self.footholds, self.steps = sweep, sweep.arcs, sweep.footholds, sweep.footholds.steps
        self.targets, self.costs = integers("i", 0, 64), doubles(0, 64)
        self.places = integers("i", 0, self.steps.lattice.area)
        self.count = self.deepest = 0

    def find(self, source: int) -> None:
        """It looks no lower than `deepest`, and no further across than the sweep's own bounds."""
        sweep = self.sweep
        self.count = self.deepest = 0
        sweep.leftmost = sweep.rightmost = self.steps.lattice.x_of(source)
        if not self.steps.fits(source):
            return
        for running in range(2 if self.footholds.has_edge(source, -1) or self.footholds.has_edge(source, 1) else 1):
            for arc in range(self.arcs.count):
                if sweep.take_off(source, arc, running != 0):
                    self._land(source)
                    while sweep.fall():
                        self._land(source)
                    self.deepest = max(self.deepest, sweep.depth)
                elif arc:
                    break  # a higher one would meet the same ceiling sooner

    def _land(self, source: int) -> None:
        sweep = self.sweep
        row = sweep.row + sweep.depth * sweep.down
        for span in sweep.spans():
            for x in range(sweep.first_landing(span), sweep.last_landing(span) + 1):
                if self.steps.fits(row + x):
                    cost = self.price(row + x, sweep.crossing, sweep.depth)
                    if cost < self.cost_to(row + x) and cost < self._cost_on_foot(source, row + x, x - sweep.x):
                        self.offer(row + x, cost)

    def price(self, target: int, seconds: float, depth: int) -> float:
        """Dear ground costs as much more to land on as to walk onto."""
        return self.arcs.cost(seconds, depth) + max(self.steps.costs[target] - 1, 0.0)

    def _cost_on_foot(self, node: int, target: int, across: int) -> float:
        """Of walking or climbing straight there. It is 0 along a ladder, as nobody lets go only to catch hold again."""
        if across and self.sweep.depth:
            return INF
        way = (0 if across > 0 else 4) if across else 2 if target > node else 6
        cost = 0.0
        while node != target:
            if self.steps.bars[node] >> way & 1 or not self.steps.fits(self.steps.lattice.ahead(node, way)):
                return INF
            cost += self.steps.price(node, way)
            node = self.steps.lattice.ahead(node, way)
        return cost if across or self.footholds.ground[target] & ON_FLOOR else 0.0

    def cost_to(self, target: int) -> float:
        place = self.places[target]
        return self.costs[place] if place < self.count and self.targets[place] == target else INF

    def offer(self, target: int, cost: float) -> None:
        if self.cost_to(target) == INF:
            if self.count == len(self.targets):
                self.targets = lengthened(self.targets, 2 * self.count)
                self.costs = lengthened(self.costs, 2 * self.count)
            self.places[target], self.targets[self.count], self.costs[self.count] = self.count, target, cost
            self.count += 1
        self.costs[self.places[target]] = min(self.costs[self.places[target]], cost)
