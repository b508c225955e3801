"""The two kinds of route: fields that a pack shares, and one mover's own path.

Invariant: each says for which goal and which edition of the map it was planned, so a mover can tell when it is stale.
"""

from array import array

from gridstar._core.arrays import integers
from gridstar._core.fields.distances import Distances
from gridstar._core.fields.escape import Escape
from gridstar._core.geometry.lattice import NOWHERE, Lattice
from gridstar._core.geometry.ways import way_toward
from gridstar._core.intrinsics import INF, narrowed, truncated
from gridstar._core.swarm.terrain import Terrain
from gridstar._core.tables.links import Links
from gridstar._core.tables.steps import Steps

BANDS = 256
SAME_COST = 1.000_000_001


class Basin:
    """A field to walk down, and how much floor lies below each height of it."""

    def __init__(self, costs: Distances, max_cost: float) -> None:
        self.costs, self.per_cost = costs, BANDS / max_cost
        self.below = integers("i", 0, BANDS + 3)
        self.known_ways = integers("B", 0, len(costs.costs))
        if self.per_cost:
            self._survey()

    def _survey(self) -> None:
        for entry in range(len(self.costs.costs)):
            self.below[self._band(self.costs.costs[entry]) + 1] += 1
        for band in range(BANDS + 1):
            self.below[band + 1] += self.below[band]

    def _band(self, cost: float) -> int:
        return narrowed(truncated(min(cost * self.per_cost, BANDS + 1.0)))

    def cells_below(self, node: int) -> int:
        return self.below[self._band(self.cost_at(node))]

    def cost_at(self, node: int) -> float:
        return self.costs.costs[self.costs.slot(node)]

    def ways_down(self, steps: Steps, node: int) -> int:
        """The steps that a cheapest route may take from a node of the field. They are worked out when first needed."""
        entry = self.costs.slot(node)
        if not self.known_ways[entry]:
            for way in range(8):
                ahead = node + steps.lattice.offset[way]
                if steps.masks[node] >> way & 1 and self._leads_down(node, ahead, steps.price(node, way)):
                    self.known_ways[entry] |= 1 << way
        return self.known_ways[entry]

    def link_down(self, links: Links, node: int) -> int:
        for link in links.leaving(node):
            if self._leads_down(node, links.targets[link], links.costs[link]):
                return links.targets[link]
        return NOWHERE

    def _leads_down(self, node: int, ahead: int, price: float) -> bool:
        cost, beyond = self.cost_at(node), self.cost_at(ahead)
        return beyond < cost and beyond + price <= cost * SAME_COST


def basin_of(escape: Escape) -> Basin:
    """It has many low points, so the floor below one mover says nothing of the room there."""
    return Basin(escape.values, INF)


class Guide:
    """What all movers on one terrain share who have one goal, or flee from it."""

    def __init__(self, terrain: Terrain) -> None:
        self.terrain = terrain
        self.basins: list[Basin] = []
        """Each reaches further than the one before, and leads into it."""
        self.goal, self.edition = NOWHERE, -1
        self.located_x = self.located_y = 0.0
        self.located, self.located_in = NOWHERE, -1

    def locate(self, x: float, y: float, edition: int) -> int:
        """The node for a goal. It is remembered, since one that lies deep in rock takes long to find."""
        if x != self.located_x or y != self.located_y or edition != self.located_in:
            self.located_x, self.located_y, self.located_in = x, y, edition
            self.located = self.terrain.nearest_node(x, y)
        return self.located


class Track:
    """A path. It is empty for a mover that has no route and waits."""

    def __init__(self, lattice: Lattice, nodes: list[int], goal: int, edition: int) -> None:
        self.nodes = array("i", nodes)
        self.ways = integers("B", 0, len(nodes))
        """Toward each node from the one before."""
        self._find_ways(lattice)
        self.goal, self.edition = goal, edition
        self.passed = self.aimed = 0
        """The mover is somewhere along this stretch of `nodes`."""

    def _find_ways(self, lattice: Lattice) -> None:
        for index in range(1, len(self.nodes)):
            a, b = self.nodes[index - 1], self.nodes[index]
            self.ways[index] = way_toward(lattice.x_of(b) - lattice.x_of(a), lattice.y_of(b) - lattice.y_of(a))
