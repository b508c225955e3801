"""The part of a path that is near the agent who follows it, and the way back onto that.

Invariant: `rests[i]` is what the path costs from `nodes[i]` on, and that is the path's cell `first + i`.
"""

from gridstar._core.geometry.numbering import Numbering
from gridstar._core.geometry.ways import EVERY_WAY
from gridstar._core.intrinsics import INF
from gridstar._core.search.move_list import MoveList
from gridstar._core.search.path_data import PathData

LOOK_BEHIND = 3
LOOK_AHEAD = 6  # with the agent's own cell, that makes ten


class Stretch:
    def __init__(self) -> None:
        self.nodes, self.rests = [0] * 10, [0.0] * 10
        self.first = self.count = self.joined_at = 0

    def read(self, numbering: Numbering, path: PathData, first: int, index: int) -> None:
        """Around the path's cell `index`, but none before `first`."""
        xy, totals = path._xy, path._costs
        self.first = max(index - LOOK_BEHIND, first, 0)
        self.count = max(min(index + LOOK_AHEAD + 1, len(totals), len(xy) // 2) - self.first, 0)
        for offset in range(self.count):
            self.nodes[offset] = numbering.node_at(xy[2 * (self.first + offset)], xy[2 * (self.first + offset) + 1])
            self.rests[offset] = totals[len(totals) - 1] - totals[self.first + offset]

    def cost_to_go(self, moves: MoveList, node: int) -> float:
        """By the path, after at most one move onto it. The index where that joins it is left in `joined_at`."""
        least = self._join(node, 0.0, INF)
        if least == INF:
            moves.read(node, EVERY_WAY)
            for index in range(moves.count):
                least = self._join(moves.ends[index], moves.costs[index], least)
        return least

    def _join(self, node: int, cost: float, least: float) -> float:
        for offset in range(self.count):
            if self.nodes[offset] == node and cost + self.rests[offset] < least:
                self.joined_at = self.first + offset
                return cost + self.rests[offset]
        return least
