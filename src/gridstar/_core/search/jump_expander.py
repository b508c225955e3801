"""A node's successors under jump point search: the turning points and irregular cells that it sees.

After Harabor and Grastien, "Improving Jump Point Search", ICAPS 2014.

Invariant: over regular cells, among equally cheap paths one always *sweeps* before it *runs*, and turns only at a
turning point. With 8 moves a sweep is diagonal and a run straight; with 4 a sweep is vertical and a run horizontal.
Only where they end is queued, so a node lies one sweep and then one run from its parent:

    . . . . # . .
    . . / - - t .       a sweep from `n` starts two runs at each cell
    . / - - - - #
    n . . . . . .

Every scan stops at an irregular cell, which takes one step of A*. So mud, doors and options cost only where they lie.
A scan that grows long queues the cell where it broke off, so a short query never scans a huge empty map.

`special_cases` is a constant wherever these methods are inlined. Without it no cell is irregular and no corner is cut.
"""

from gridstar._core.arrays import doubles, integers
from gridstar._core.geometry.ways import BY_LINK, EVERY_WAY, HORIZONTAL, STRAIGHT, turned
from gridstar._core.intrinsics import BIT, prefetch, prefetch_past, trailing_zeros
from gridstar._core.search.marks import GOAL, IRREGULAR, Marks
from gridstar._core.search.pruning import worthwhile_ways
from gridstar._core.search.step_expander import StepExpander
from gridstar._core.search.workspace import ROUNDING, Workspace, arrival, parent_in, way_in
from gridstar._core.tables.graph import Graph
from gridstar._core.tables.jump_stops import ways_with_openings

LONGEST_SWEEP = 24
MOST_JUMP_SUCCESSORS = 200  # from four runs, and four sweeps with two at each cell and one at their end
CLEARLY = 100  # times the rounding


class JumpExpander:
    def __init__(self, graph: Graph, marks: Marks, work: Workspace, single_steps: StepExpander) -> None:
        self.lattice = graph.lattice
        self.steps = graph.steps
        self.stops = graph.stops
        self.marks = marks
        self.work = work
        self.single_steps = single_steps
        self.marked_words = integers("Q", 0, 0)  # the cells that this query makes irregular, laid out as in `stops`
        self.drawn_words, self.drawn = integers("i", 0, 0), 0
        self.spread = 1 if self.lattice.diagonals else 2  # the eighths between a sweep and its runs
        self.left_strides, self.right_strides = [0] * 8, [0] * 8
        for way in range(8):
            self.left_strides[way] = self.stops.stride((way - self.spread) & 7, way)
            self.right_strides[way] = self.stops.stride((way + self.spread) & 7, way)
        self.goal_positions = [0] * 8
        self.goal = 0
        self.step_cost = self.least_detour = self.cells_per_cost = self.longest_run = self.distance = 1.0
        # Where jumps land is listed first and queued afterwards, so that their cache misses overlap.
        self.landings = integers("I", 0, MOST_JUMP_SUCCESSORS + 1)
        self.landing_costs = doubles(0, MOST_JUMP_SUCCESSORS + 1)

    def aim(self, start: int) -> bool:
        """Call it once the marks and the estimate are set. Returns whether the search has `special_cases`."""
        self.goal = self.marks.nodes[0]
        x, y = self.lattice.x_of(self.goal), self.lattice.y_of(self.goal)
        for way in range(0, 8, 2):
            self.goal_positions[way] = self.stops.position(way, x, y) if self.goal else -1
        self.step_cost = self.work.estimate.scale
        self.least_detour = self.step_cost * (2 - self.lattice.length[1] if self.lattice.diagonals else 1.0)
        self.cells_per_cost = 1 / self.step_cost
        self.distance = self.work.estimate.at(start) * self.cells_per_cost
        if self.marks.used:
            if len(self.marked_words) == 0:
                self.marked_words = integers("Q", 0, self.stops.word_count)
            if len(self.drawn_words) <= self.stops.copies * self.marks.count:
                self.drawn_words = integers("i", 0, 2 * self.stops.copies * self.marks.count)
            self._draw_marks()
        return (
            self.marks.used != 0
            or self.stops.irregular_cells != 0
            or self.stops.cuts_corners
            or not self.work.estimate.even_cost
        )

    def erase_marks(self) -> None:
        for index in range(self.drawn):
            self.marked_words[self.drawn_words[index]] = 0
        self.drawn = 0

    def _draw_marks(self) -> None:
        drawn = 0
        for index in range(1, self.marks.count):
            node = self.marks.nodes[index]
            if self.marks.flags[node] & (IRREGULAR | GOAL):
                x, y = self.lattice.x_of(node), self.lattice.y_of(node)
                for copy in range(self.stops.copies):
                    position = self.stops.position(self.stops.way_of(copy), x, y)
                    self.drawn_words[drawn] = position >> 6
                    drawn += self.marked_words[position >> 6] == 0
                    self.marked_words[position >> 6] |= BIT << (position & 63)
        self.drawn = drawn

    def expand(self, node: int, special_cases: bool) -> None:
        cost, way = self.work.best[node], way_in(self.work.came_from[node])
        if special_cases:
            # Where rounding could pass a detour for the direct step, two cells might each leave a third to the other.
            if cost * CLEARLY * ROUNDING >= self.least_detour:
                way = BY_LINK
            if self.is_irregular(node, True):
                self._step(node, cost, way)
                return
            self.step_cost = self.work.estimate.even_cost or self.steps.costs[node]
        x, y = self.lattice.x_of(node), self.lattice.y_of(node)
        self.longest_run = self.distance + cost * self.cells_per_cost
        landed = 0
        ways = self.steps.masks[node] & self._ways_onward(node, way, special_cases)
        runs = ways & (STRAIGHT if self.lattice.diagonals else HORIZONTAL)
        sweeps = ways ^ runs
        while runs:
            way = trailing_zeros(runs)
            runs &= runs - 1
            position = self.stops.position(way, x, y)
            steps = self._run(way, position, special_cases)
            self._land(landed, node, cost, way, steps)
            landed += self._is_wall(position + steps, special_cases) ^ 1
        while sweeps:
            way = trailing_zeros(sweeps)
            sweeps &= sweeps - 1
            landed = self._sweep(landed, node, x, y, cost, way, special_cases)
        self._queue_landings(landed, node)

    def is_irregular(self, position: int, special_cases: bool) -> bool:
        word = self.stops.words[(position >> 6) * 2 + 1]
        return (word | self.marked_words[position >> 6] if special_cases and self.drawn else word) >> (
            position & 63
        ) & 1 != 0

    def _step(self, node: int, cost: float, way: int) -> None:
        ways = self.single_steps.promising_ways(node, True)
        if way < BY_LINK:
            ways = worthwhile_ways(self.marks, node, way, ways, cost * CLEARLY * ROUNDING)
        self.single_steps.forward(node, ways, True)

    def _ways_onward(self, node: int, way: int, special_cases: bool) -> int:
        """Straight on; from a sweep, into both runs; and from a turning point, into each opening."""
        if way >= BY_LINK:
            return EVERY_WAY
        ahead, legal = 1 << way, self.steps.masks[node]
        if not self.lattice.diagonals and way & 2:
            return ahead | HORIZONTAL
        if special_cases and self.stops.cuts_corners:
            past = 2 if way & 1 else 1  # a diagonal past a wall, which stands one eighth farther round
            right, left = turned(ahead, past) & ~turned(legal, 7), turned(ahead, 8 - past) & ~turned(legal, 1)
            return ahead | right | left | (turned(ahead, 1) | turned(ahead, 7) if way & 1 else 0)
        if way & 1:
            return ahead | turned(ahead, 1) | turned(ahead, 7)
        openings = legal & ~self.steps.masks[node - self.lattice.offset[way]]
        right, left = openings & turned(ahead, 2), openings & turned(ahead, 6)
        return ahead | right | turned(right, 7) | left | turned(left, 1)

    def _sweep(self, landed: int, node: int, x: int, y: int, cost: float, way: int, special_cases: bool) -> int:
        """Returns how many landings there now are."""
        left, right = (way - self.spread) & 7, (way + self.spread) & 7
        left_position, right_position = self.stops.position(left, x, y), self.stops.position(right, x, y)
        left_stride, right_stride = self.left_strides[way], self.right_strides[way]
        offset, step_cost = self.lattice.offset[way], self.step_cost * self.lattice.length[way]
        is_diagonal = way & 1
        for steps_left in range(LONGEST_SWEEP, -1, -1):
            node, cost = node + offset, cost + step_cost
            left_position += left_stride
            right_position += right_stride
            self._fetch_ahead(left_position, left_stride)
            self._fetch_ahead(right_position, right_stride)
            if self.is_irregular(left_position, special_cases):  # as a wall is too
                if self._is_wall(left_position, special_cases):
                    return landed
                break
            if node == self.goal or steps_left == 0 or (special_cases and self._must_turn(node, way)):
                break
            left_steps = self._run(left, left_position, special_cases)
            right_steps = self._run(right, right_position, special_cases)
            left_lands = self._is_wall(left_position + left_steps, special_cases) ^ 1
            right_lands = self._is_wall(right_position + right_steps, special_cases) ^ 1
            self._land(landed, node, cost, left, left_steps)
            self._land(landed + left_lands, node, cost, right, right_steps)
            landed += left_lands + right_lands
            # The runs tell of the walls beside a diagonal, which spares the cache miss of reading its mask.
            if special_cases and self.stops.cuts_corners:
                if not self.steps.masks[node] >> way & 1:
                    return landed
            elif min(left_steps + left_lands, right_steps + right_lands) <= is_diagonal:
                return landed
        self._land(landed, node, cost, way, 0)
        return landed + 1

    def _fetch_ahead(self, position: int, stride: int) -> None:
        prefetch_past(self.stops.words[(position >> 6) * 2], stride)  # in bytes, that is four steps on

    def _must_turn(self, node: int, way: int) -> bool:
        """Where corners may be cut, a sweep has turning points too."""
        return self.stops.cuts_corners and ways_with_openings(self.steps.masks[node]) >> way & 1 != 0

    def _run(self, way: int, position: int, special_cases: bool) -> int:
        """How many steps lead to where it stops, which may be in a wall."""
        stop = position + 1
        word = self._stops_in(stop >> 6, special_cases) >> (stop & 63)
        while word == 0:
            stop = (stop | 63) + 1
            if stop - position > self.longest_run:
                break
            word = self._stops_in(stop >> 6, special_cases)
        stop += trailing_zeros(word) if word else -1
        return min(
            stop - position, ((self.goal_positions[way] - position - 1) & 0x7FFF_FFFF) + 1
        )  # huge for one behind

    def _is_wall(self, position: int, special_cases: bool) -> int:
        word = self.stops.words[(position >> 6) * 2 + 1]
        return (word & self.stops.words[(position >> 6) * 2] if special_cases else word) >> (position & 63) & 1

    def _stops_in(self, index: int, special_cases: bool) -> int:
        if not special_cases:
            return self.stops.words[2 * index]
        word = self.stops.words[2 * index] | self.stops.words[2 * index + 1]
        return word | self.marked_words[index] if self.drawn else word

    def _land(self, landing: int, node: int, cost: float, way: int, steps: int) -> None:
        """A landing is written before it is known to count, because a branch on that would be mispredicted."""
        self.landings[landing] = arrival(node + steps * self.lattice.offset[way], way)
        self.landing_costs[landing] = cost + steps * self.step_cost

    def _queue_landings(self, landed: int, parent: int) -> None:
        for index in range(landed):
            node = parent_in(self.landings[index])
            self.work.fetch(node)
            prefetch(self.steps.masks[node])
        for index in range(landed):
            node, cost = parent_in(self.landings[index]), self.landing_costs[index]
            if self.work.improves(node, cost):
                came_from = arrival(parent, way_in(self.landings[index]))
                self.work.reach(node, self.lattice.half_x_of(node), self.lattice.y_of(node), cost, came_from)
