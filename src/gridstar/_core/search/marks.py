"""One query's options, as flags on the nodes that they concern. This is how an option stays data.

Invariant: only the ends that must see their goal depend on the map, so all other marks stay right when it is edited.
`nodes` lists the marked ones, so setting, reading and clearing them takes time in proportion to their number.
"""

from gridstar._core.arrays import doubles, integers, lengthened
from gridstar._core.geometry.lattice import NOWHERE, gap_to
from gridstar._core.geometry.plane import Plane
from gridstar._core.geometry.ways import STRAIGHT, turned
from gridstar._core.intrinsics import INF
from gridstar._core.tables.steps import Steps
from gridstar._core.vision.shadowcaster import Shadowcaster

# A node has room for sixteen flags.
GOAL = 1
NO_STOP = 2
MUST_STOP = 4
SHUT = 8  # the footprint covers a blocked cell
NEAR_SHUT = 16  # so the shared mask may be wrong
BLOCKED_CELL = 32
DEARER = 64  # the footprint covers a cell with an extra cost
IRREGULAR = 256  # a step in its 3 by 3 is not as the tables have it, so a jump must stop here
DEAR_GOAL = 512  # ending here has a price


class Marks:
    def __init__(self, steps: Steps) -> None:
        self.steps = steps
        self.lattice = steps.lattice
        self.flags = integers("H", 0, 0)
        self.extras, self.endings = doubles(0, 0), doubles(0, 0)
        self.nodes = integers("i", NOWHERE, 1)
        """The first is the lone goal, which needs no flag, or `NOWHERE`."""
        self.count = 1
        self.used = 0
        """Every flag that is set on some node."""
        self.caster: Shadowcaster | None = None

    def clear(self) -> None:
        for index in range(1, self.count):
            if self.flags[self.nodes[index]] & DEARER:
                self.extras[self.nodes[index]] = 0.0
            self.flags[self.nodes[index]] = 0
        self.nodes[0], self.count, self.used = NOWHERE, 1, 0

    def _reserve(self, margin: int) -> None:
        """Makes room for the nodes whose footprint comes within this margin of one cell."""
        if len(self.flags) == 0:
            self.flags = integers("H", 0, self.lattice.area)
        across, down = self.steps.unit_width + 2 * margin, self.steps.unit_height + 2 * margin
        needed = self.count + min(across, self.lattice.width) * min(down, self.lattice.height) + 1
        if needed > len(self.nodes) < self.lattice.area:
            self.nodes = lengthened(self.nodes, min(2 * needed, self.lattice.area))

    def _set(self, node: int, flags: int) -> None:
        self.nodes[self.count] = node
        self.count += self.flags[node] == 0
        self.flags[node] |= flags
        self.used |= flags

    def _cover(self, cell: int, flags: int, halo: int) -> None:
        """Marks the nodes whose footprint covers a cell. Those and their neighbours get the flags of `halo` too."""
        margin, width, height = 1 if halo else 0, self.steps.unit_width, self.steps.unit_height
        self._reserve(margin)
        x, y = self.lattice.x_of(cell), self.lattice.y_of(cell)
        for row in self.lattice.rows_near(y - height + 1 - margin, y + margin):
            for column in self.lattice.columns_near(x - width + 1 - margin, x + margin):
                covers = 0 <= x - column < width and 0 <= y - row < height
                self._set(self.lattice.wrapped_node(column, row), halo | flags if covers else halo)

    def block(self, cells: list[int], start: int) -> None:
        """Makes cells walls, except those under the unit at its start, if it has one."""
        x, y = self.lattice.x_of(start), self.lattice.y_of(start)
        width, height = self.steps.unit_width if start else 0, self.steps.unit_height
        for cell in cells:
            if not (0 <= self.lattice.x_of(cell) - x < width and 0 <= self.lattice.y_of(cell) - y < height):
                self._cover(cell, SHUT, NEAR_SHUT | IRREGULAR)
                self._set(cell, BLOCKED_CELL)

    def add_cost(self, cell: int, amount: float) -> None:
        if len(self.extras) == 0:
            self.extras = doubles(0, self.lattice.area)
        self._cover(cell, DEARER, IRREGULAR)
        self.extras[cell] = amount

    def forbid_stop(self, cell: int) -> None:
        self._cover(cell, NO_STOP, 0)

    def force_stop(self, cell: int) -> None:
        self._cover(cell, MUST_STOP, IRREGULAR)

    def exempt(self, start: int) -> None:
        if self.has(start, NO_STOP | MUST_STOP):
            self.flags[start] = self.flags[start] & ~(NO_STOP | MUST_STOP) | IRREGULAR  # a listed node keeps a flag

    def end_at_any_of(self, nodes: list[int]) -> None:
        if len(nodes) == 1:
            self.nodes[0] = nodes[0]
        else:
            for node in nodes:
                self.end_near(node, -1, False, 0.0)

    def end_near(self, goal: int, within: int, sight: bool, price: float) -> None:
        """Marks the nodes whose footprint is at most `within` steps from the goal. If negative: just the goal.

        With `sight`, only the cells that the goal sees count, unless it is solid.
        """
        if price and len(self.endings) == 0:
            self.endings = doubles(0, self.lattice.area)
        self._reserve(max(within, 0))
        if within < 0:
            self._end_at(goal, price)
        elif sight and within and self.steps.cell_costs[goal] < INF:
            if self.caster is None:
                self.caster = Shadowcaster(Plane(self.lattice))
            for index in range(self.caster.list_nodes_seen(self.steps, goal, within)):
                self._end_on(self.caster.seen.numbers[index], price)
        else:
            self._end_round(goal, within, price)

    def _end_on(self, cell: int, price: float) -> None:
        """Marks the nodes whose footprint covers the cell."""
        if self.steps.is_big:
            self._end_round(cell, 0, price)
        else:
            self._end_at(cell, price)

    def _end_round(self, goal: int, steps: int, price: float) -> None:
        half_x, y = self.lattice.half_x_of(goal), self.lattice.y_of(goal)
        leftmost, top = half_x - 2 * (self.steps.unit_width - 1), y - (self.steps.unit_height - 1)
        for row in self.lattice.rows_near(top - steps, y + steps):
            spare = self.lattice.half_width_of_ring(steps, gap_to(row, top, y, self.lattice.row_period))
            left, right = leftmost - spare - self.lattice.shift_of(row), half_x + spare - self.lattice.shift_of(row)
            for column in self.lattice.columns_near((left + 1) >> 1, right >> 1):
                self._end_at(self.lattice.wrapped_node(column, row), price)

    def _end_at(self, node: int, price: float) -> None:
        """Where the cells near two goals overlap, the cheaper goal counts."""
        if self.flags[node] & GOAL and self.ending(node) <= price:
            return
        self._set(node, GOAL | DEAR_GOAL if price else GOAL)
        if self.flags[node] & DEAR_GOAL:
            self.endings[node] = price

    def has(self, node: int, flags: int) -> bool:
        return self.used & flags != 0 and self.flags[node] & flags != 0

    def is_open(self, node: int) -> bool:
        return self.steps.fits(node) and not self.has(node, SHUT)

    def may_stop(self, node: int) -> bool:
        return self.is_open(node) and not self.has(node, NO_STOP)

    def is_end(self, node: int) -> bool:
        return (node == self.nodes[0] or self.has(node, GOAL)) and not self.has(node, NO_STOP)

    def is_open_end(self, node: int) -> bool:
        return self.is_end(node) and self.is_open(node)

    def has_open_end(self) -> bool:
        for index in range(self.count):  # noqa: SIM110 (`any` would need Python objects)
            if self.is_open_end(self.nodes[index]):
                return True
        return False

    def ending(self, node: int) -> float:
        """What it costs to end the path at an end."""
        return self.endings[node] if self.has(node, DEAR_GOAL) else 0.0

    def ways_from(self, node: int) -> int:
        """The legal steps from an open node."""
        if not self.has(node, NEAR_SHUT | MUST_STOP):
            return self.steps.masks[node]
        return 0 if self.flags[node] & MUST_STOP else self._ways_between_blocked_cells(node)

    def _ways_between_blocked_cells(self, node: int) -> int:
        ways = self.steps.masks[node]
        shut = 0
        for way in range(8):
            shut |= (self.flags[self.lattice.ahead(node, way)] & SHUT != 0) << way
        if self.lattice.diagonals and not self.steps.needs_both_detours:
            return self.steps.ways_among(node, self.steps.open_around(node) & ~shut)
        beside = shut & STRAIGHT if self.lattice.diagonals else 0
        return ways & ~(shut | turned(beside, 1) | turned(beside, 7))

    def price(self, node: int, way: int) -> float:
        """All that a legal step costs."""
        return self.lattice.length[way] * self.entry_cost(self.lattice.ahead(node, way)) + self.steps.toll(node, way)

    def entry_cost(self, node: int) -> float:
        return self._entry_cost_with_extras(node) if self.has(node, DEARER) else self.steps.costs[node]

    def _entry_cost_with_extras(self, node: int) -> float:
        cost = self.steps.costs[node]
        for row in range(self.steps.unit_height):
            first = node + row * self.lattice.stride
            for cell in range(first, first + self.steps.unit_width):
                cost = max(cost, self.steps.cell_costs[cell] + self.extras[cell])
        return cost
