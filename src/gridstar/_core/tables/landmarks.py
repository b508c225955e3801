"""Lower bounds from exact costs to and from a few landmarks, by the triangle inequality.

After Goldberg and Harrelson, "Computing the Shortest Path: A* Search Meets Graph Theory", SODA 2005.

Invariant: along any step, no column grows by more than the step's cost. So `column[goal] - column[node]` never
overestimates, and that stays so under every edit that makes no step cheaper and adds none. A column holds costs from
a landmark, or negated costs to one, in whole `unit`s. They are clamped to a window that 16 bits can hold, which keeps
the invariant, and lets a node's columns fill one cache line. On a *reversible* map the cost to a landmark follows from
the cost from it, so there is room for twice the landmarks.
"""

from typing import Any

from gridstar._core.arrays import doubles, integers
from gridstar._core.intrinsics import truncated

COLUMNS = 32
FAR = 0x7FF0  # the top of the window: any cost from here up, and no route at all


class Landmarks:
    def __init__(self, costs: Any, unit: float, reversible: bool) -> None:
        """`costs` are those of the nodes, and never change."""
        self.columns = COLUMNS
        self.costs = costs
        self.unit = unit
        self.reversible = reversible
        self.rounding = 0
        self.is_valid = len(costs) > 0
        table = integers("h", 0, COLUMNS * (len(costs) + 1))
        self.table = memoryview(table)[-table.buffer_info()[0] % 64 // 2 :]  # starting on a cache line

    def clear(self) -> None:
        """Frees the table, which idle searches may still refer to."""
        self.is_valid = False
        self.table = memoryview(integers("h", 0, 0))
        self.costs = doubles(0, 0)

    def write(self, node: int, column: int, cost: float, toward_landmark: bool) -> None:
        """The cost counts from the window's bottom. It is stored from `FAR`, so an unwritten node has no route."""
        clamped = min(max(cost / self.unit, 0.0), FAR)
        units = truncated(clamped)
        if units != clamped:
            self.rounding = 1
        self.table[COLUMNS * node + column] = FAR - units if toward_landmark else units - FAR

    def between(self, source: int, target: int) -> float:
        """A lower bound on the cost, for two open nodes."""
        ahead = behind = 0
        for column in range(self.columns):
            gain = self.table[COLUMNS * target + column] - self.table[COLUMNS * source + column]
            loss = -gain  # named to stay 16-bit
            ahead, behind = max(ahead, gain), max(behind, loss)
        bound = (ahead - self.rounding) * self.unit
        if self.reversible:  # a route walked backward pays for its first cell and not its last
            return max(bound, (behind - self.rounding) * self.unit + self.costs[target] - self.costs[source])
        return bound
