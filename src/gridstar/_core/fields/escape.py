"""Which way to flee from a field's goals.

Invariant: a node's value is the least, over all refuges, of the cost to get there less 1.2 times the refuge's cost
to a goal. Distance gained is worth a little more than distance walked, so far open ground beats a near dead end. The
idea comes from the roguelike Brogue. No route leads through the threat itself.
"""

from gridstar._core.fields.distances import keep_flood
from gridstar._core.fields.field import Field
from gridstar._core.geometry.lattice import NOWHERE
from gridstar._core.geometry.ways import EVERY_WAY
from gridstar._core.intrinsics import INF
from gridstar._core.search.marks import MUST_STOP
from gridstar._core.search.searcher import Searcher

CAUTION = 1.2


class Escape:
    def __init__(self, search: Searcher, field: Field, threats: list[int], depth: int) -> None:
        """The goals reach at most `depth` steps from the threats. They are no refuge, but have a way out."""
        self.danger = field.distances
        self.threats: set[int] = set()
        farthest = 0.0
        for slot in range(len(self.danger.costs)):
            if self.danger.costs[slot] < INF:
                farthest = max(farthest, self.danger.costs[slot])
        # Values count from the farthest node, because a search needs costs of 0 or more.
        search.begin_flood(True, CAUTION * farthest + 2 * depth * search.graph.cost_range.dearest())
        for node in threats:
            search.marks.force_stop(node)
        for slot in range(len(self.danger.costs)):
            if 0 < self.danger.costs[slot] < INF:
                search.work.seed(self.danger.node_in(slot), CAUTION * (farthest - self.danger.costs[slot]))
            if self.danger.costs[slot] < INF and search.marks.has(self.danger.node_in(slot), MUST_STOP):
                self.threats.add(self.danger.node_in(slot))
        search.finish()
        self.values = keep_flood(search)

    def step(self, search: Searcher, node: int) -> int:
        """The node itself when it is cornered, and 0 when it has no route to a goal."""
        danger = self.danger.at(node)
        if danger == INF:
            return NOWHERE
        choice, least = node, INF
        search.moves.read(node, EVERY_WAY)
        for index in range(search.moves.count):
            ahead, cost = search.moves.ends[index], search.moves.costs[index]
            if self.danger.at(ahead) == INF:  # past the field's limit, or over a ledge
                return ahead
            total = self.values.at(ahead) + cost
            worthwhile = total <= self.values.at(node) or self.danger.at(ahead) > danger
            if worthwhile and total < least and ahead not in self.threats:
                choice, least = ahead, total
        return choice
