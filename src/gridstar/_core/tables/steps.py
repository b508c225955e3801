"""One unit's view of the map: what it pays to enter each node, and which steps it may take from there.

Invariant: bit `way` of `masks[node]` is set exactly when that step is legal, with size, thin walls, vetoes and the
corner rule all folded in. `price` is all that the step costs. A search reads nothing else.
"""

from array import array

from gridstar._core.arrays import doubles, integers
from gridstar._core.geometry.box import Box
from gridstar._core.geometry.lattice import Lattice
from gridstar._core.geometry.ways import STRAIGHT, turned
from gridstar._core.intrinsics import INF
from gridstar._core.tables.footprints import price_cells, price_footprints


class Steps:
    def __init__(self, lattice: Lattice, footprint: tuple[int, int], cut_corners: str, has_tolls: bool) -> None:
        self.lattice = lattice
        self.unit_width, self.unit_height = footprint
        self.is_big = self.unit_width > 1 or self.unit_height > 1
        self.needs_both_detours = cut_corners == "never"
        self.ignores_middles = cut_corners == "always"
        self.cell_costs = doubles(INF, lattice.area)
        self.costs = doubles(INF, lattice.area) if self.is_big else self.cell_costs
        self.masks = integers("B", 0, lattice.area)
        # Ways across a side: those that the grid blocks for this one cell, and those that the unit may not take.
        self.blocked, self.bars = integers("B", 0, 0), integers("B", 0, 0)
        self.has_bars = False
        # A toll is what `step_cost` adds to a step. `tolled` holds the ways that have one.
        self.has_tolls = has_tolls
        self.tolls = doubles(0, 8 * lattice.area if has_tolls else 0)
        self.tolled = integers("B", 0, lattice.area if has_tolls else 0)
        # With gravity, `down` leads to the node below, and only footholds have a cost. The rest are walls or `in_air`.
        self.down = 0
        self.in_air = integers("B", 0, 0)
        self.link_gain_cost = 0.0
        """With gravity, no link costs less for each cell that it gains across, or for each that it gains upward."""

    def expect_gravity(self, down: int) -> None:
        self.down = down
        self.costs, self.in_air = doubles(INF, self.lattice.area), integers("B", 0, self.lattice.area)

    def expect_bars(self, has_bars: bool) -> None:
        if has_bars and len(self.bars) == 0:
            self.blocked, self.bars = integers("B", 0, self.lattice.area), integers("B", 0, self.lattice.area)
        self.has_bars = has_bars

    def read_tiles(self, box: Box, codes: "array[float]", priced: "array[float]", prices: "array[float]") -> None:
        """The first stage of an update. It forgets the box's blocked steps, so `block` must give them again."""
        price_cells(self.cell_costs, box, codes, priced, prices)
        _erase_ways(self.blocked, box)

    def block(self, node: int, neighbor: int) -> None:
        self.blocked[node] |= 1 << self.lattice.way_between(node, neighbor)

    def fit_footprints(self, box: Box) -> None:
        """The second stage. It forgets the box's vetoes, so `veto` must give them again."""
        if self.is_big or self.down:
            price_footprints(self.costs, box, self.cell_costs, self.unit_width, self.unit_height)
        _erase_ways(self.bars, box)
        if self.has_bars:
            under = box.covered(self.unit_width, self.unit_height)
            for y in under.rows():
                for x in range(under.left, under.right + 1):
                    if self.blocked[self.lattice.node(x, y)]:
                        self._bar_footprints_over(x, y, box)

    def _bar_footprints_over(self, x: int, y: int, box: Box) -> None:
        ways = self.blocked[self.lattice.node(x, y)]
        for top in range(max(y - self.unit_height + 1, box.top), min(y, box.bottom) + 1):
            for left in range(max(x - self.unit_width + 1, box.left), min(x, box.right) + 1):
                self.bars[self.lattice.node(left, top)] |= ways
                for way in range(0, 8, 2):
                    across, down = x + self.lattice.dx[way] - left, y + self.lattice.dy[way] - top
                    if ways >> way & 1 and 0 <= across < self.unit_width and 0 <= down < self.unit_height:
                        self.costs[self.lattice.node(left, top)] = INF  # the thin wall is inside this footprint

    def open_sides(self, node: int) -> list[int]:
        """The neighbours that `can_step` is asked about."""
        return self._neighbors(node, self.open_around(node) & self.lattice.sides)

    def veto(self, node: int, neighbor: int) -> None:
        self.bars[node] |= 1 << self.lattice.way_between(node, neighbor)

    def forget_tolls(self, node: int) -> list[int]:
        """The third stage. Returns the neighbours that `step_cost` is asked about, to give to `charge`."""
        self.tolled[node] = 0
        return self._neighbors(node, self.ways_among(node, self.open_around(node)))

    def charge(self, node: int, neighbor: int, toll: float) -> None:
        """An infinite toll forbids the step."""
        way = self.lattice.way_between(node, neighbor)
        self.tolls[8 * node + way] = toll
        self.tolled[node] |= (toll > 0) << way

    def _neighbors(self, node: int, ways: int) -> list[int]:
        neighbors = []
        for way in range(8):
            if ways >> way & 1 and self.fits(node):
                neighbors.append(self.lattice.ahead(node, way))
        return neighbors

    def connect(self, box: Box) -> None:
        """The last stage: works out the masks."""
        for y in box.rows():
            for node in box.row(y):
                self.masks[node] = self.ways_among(node, self.open_around(node)) if self.costs[node] < INF else 0

    def fits(self, node: int) -> bool:
        return self.costs[node] < INF

    def foothold(self, node: int) -> int:
        """What a start or goal stands for: the foothold below it if it is in the air over one, and otherwise itself."""
        below = node
        while self.down and self.in_air[below]:
            below += self.down
        return below if below == node or self.fits(below) else node

    def footholds(self, nodes: list[int]) -> list[int]:
        if not self.down:
            return nodes
        footholds = []
        for node in nodes:
            footholds.append(self.foothold(node))
        return footholds

    def price(self, node: int, way: int) -> float:
        return self.lattice.length[way] * self.costs[self.lattice.ahead(node, way)] + self.toll(node, way)

    def toll(self, node: int, way: int) -> float:
        return self.tolls[8 * node + way] if self.has_tolls and self.tolled[node] >> way & 1 else 0.0

    def hindered_ways(self, node: int) -> int:
        """Those with a bar or a toll."""
        return (self.bars[node] if self.has_bars else 0) | (self.tolled[node] if self.has_tolls else 0)

    def open_around(self, node: int) -> int:
        ways = 0
        for way in range(8):
            ways |= (1 if self.costs[node + self.lattice.offset[way]] < INF else 0) << way
        if self.lattice.wraps and self.lattice.seams[node]:  # those ways led into the border
            for way in range(8):
                ways |= (1 if self.costs[self.lattice.ahead(node, way)] < INF else 0) << way
        return ways

    def ways_among(self, node: int, open_ways: int) -> int:
        """The legal steps from an open node, given which of its neighbours are open."""
        unbarred = self.lattice.sides & ~self.bars[node] if self.has_bars else self.lattice.sides
        ways = unbarred & open_ways
        if self.lattice.diagonals:
            ways |= open_ways & self._diagonals(node, unbarred if self.ignores_middles else ways)
        if self.has_tolls and self.tolled[node]:
            for way in range(8):
                ways &= ~((self.toll(node, way) == INF) << way)
        return ways

    def _diagonals(self, node: int, first_steps: int) -> int:
        """A diagonal has two detours: a straight step and a right turn, or another and a left turn."""
        rightward, leftward = turned(first_steps, 1), turned(first_steps, 7)
        if self.has_bars:
            for way in range(0, 8, 2):
                barred = self.bars[self.lattice.ahead(node, way)] & STRAIGHT
                rightward &= ~turned(turned(barred, 6) & 1 << way, 1)
                leftward &= ~turned(turned(barred, 2) & 1 << way, 7)
        return rightward & leftward if self.needs_both_detours else rightward | leftward

    def are_two_way(self) -> bool:
        return not self.has_bars and not self.has_tolls

    def ways_in(self, node: int) -> int:
        """The ways to the neighbours that may step to this node."""
        if self.are_two_way():
            return self.masks[node]
        ways = 0
        for way in range(8):
            ways |= (self.masks[self.lattice.ahead(node, way)] >> (way ^ 4) & 1) << way
        return ways

    def thin_wall(self, node: int, way: int) -> bool:
        """Whether the grid blocks the step between two side-by-side cells, in either direction."""
        if not self.has_bars:
            return False
        return (self.blocked[node] >> way | self.blocked[self.lattice.ahead(node, way)] >> (way ^ 4)) & 1 != 0


def _erase_ways(ways: "array[int]", box: Box) -> None:
    if len(ways):
        for y in box.rows():
            for node in box.row(y):
                ways[node] = 0
