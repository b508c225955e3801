"""The heuristic: a lower bound on the cost from a node to the end of the path.

After Hart, Nilsson and Raphael, "A Formal Basis for the Heuristic Determination of Minimum Cost Paths", 1968.

Invariant: it never overestimates. It is the distance to the goals' beacons, at the least that any step or link
costs for its length, until `sharpen` finds that the links' own beacons tell more. With no goal it is 0.
Landmarks may raise it further.
"""

from gridstar._core.arrays import doubles
from gridstar._core.intrinsics import INF, prefetch
from gridstar._core.search.beacons import Beacons
from gridstar._core.search.link_beacons import LinkBeacons
from gridstar._core.search.marks import Marks
from gridstar._core.tables.graph import Graph
from gridstar._core.tables.landmarks import COLUMNS, FAR, Landmarks

FEW_GOALS = 8  # more are aimed at as one rectangle


class Estimate:
    def __init__(self, graph: Graph) -> None:
        self.graph = graph
        self.lattice = graph.lattice
        self.steps = graph.steps
        self.landmarks = Landmarks(doubles(0, 0), 1.0, False)
        self.goals = Beacons(graph.lattice)
        self.by_links = LinkBeacons(graph)
        self.goal_half_x = self.goal_y = self.leftmost = self.rightmost = self.deepest = 0
        self.goal_price = 0.0
        self.lowest_goal, self.highest_goal = [0] * COLUMNS, [0] * COLUMNS
        self.reset()

    def reset(self) -> None:
        self.scale = self.graph.cost_range.cheapest()
        self.goals.reset(1, self.scale)
        self.shrink = min(self.graph.link_cost_per_cell.least / self.scale, 1.0)
        self.gain_cost = min(self.scale, self.steps.link_gain_cost)
        self.even_cost = self.scale if self.graph.cost_range.is_even() else 0.0
        self.is_aimed = self.is_one_cell = self.uses_links = self.uses_landmarks = False

    def add_goal(self, goal: int, within: int, price: float, goal_count: int) -> None:
        """Takes what `Marks.end_near` does."""
        right, bottom = self.lattice.half_x_of(goal), self.lattice.y_of(goal)
        left, top = right, bottom
        if within >= 0:
            left, top = left - 2 * (self.steps.unit_width - 1), top - (self.steps.unit_height - 1)
            if self.lattice.diagonals:
                left, top, right, bottom = left - 2 * within, top - within, right + 2 * within, bottom + within
            else:
                price -= within * self.scale
        if self.gain_cost:
            self._widen_bounds(left, top, right, bottom, max(within, 0))
        if self.is_aimed and goal_count > FEW_GOALS:
            self.goals.widen_first(left, top, right, bottom, price)
        else:
            self.goals.add(0, left, top, right, bottom, price)
        self.is_aimed = True
        self.is_one_cell = (
            goal_count == 1 and left == right and price == 0 and self.shrink == 1 and not self.lattice.wraps
        )
        self.goal_half_x, self.goal_y = left, top

    def _widen_bounds(self, left: int, top: int, right: int, bottom: int, within: int) -> None:
        """Of all the ends, for `_gain_to_come`."""
        left, right = (left >> 1) - within, (right >> 1) + within
        depth = (bottom if self.steps.down > 0 else -top) + within
        self.leftmost = min(self.leftmost, left) if self.is_aimed else left
        self.rightmost = max(self.rightmost, right) if self.is_aimed else right
        self.deepest = max(self.deepest, depth) if self.is_aimed else depth

    def _gain_to_come(self, x: int, y: int) -> int:
        """With gravity, falling is cheap, but each cell that is gained across or upward must be paid for."""
        return max(self.leftmost - x, x - self.rightmost, (y if self.steps.down > 0 else -y) - self.deepest)

    def sharpen(self, marks: Marks, start: int, by_floor: bool) -> None:
        """Uses the links' beacons from now on, unless they tell less of the start."""
        half_x, y = self.lattice.half_x_of(start), self.lattice.y_of(start)
        self.by_links.place(self.goals, marks, by_floor)
        self.uses_links = self.by_links.at(start, half_x, y) > self.shrink * self.goals.lowest(0, half_x, y)
        self.is_one_cell = self.is_one_cell and not self.uses_links

    def use_landmarks(self, landmarks: Landmarks, marks: Marks) -> None:
        """From now until `reset`. The marks have all their ends."""
        self.landmarks = landmarks
        for index in range(marks.count):
            if marks.is_open_end(marks.nodes[index]):
                self._add_landmark_goal(marks.nodes[index])

    def _add_landmark_goal(self, node: int) -> None:
        for column in range(COLUMNS):
            value = self.landmarks.table[COLUMNS * node + column]
            if not self.uses_landmarks:
                self.lowest_goal[column] = self.highest_goal[column] = value
            self.lowest_goal[column] = min(self.lowest_goal[column], value - self.landmarks.rounding)
            self.highest_goal[column] = max(self.highest_goal[column], value + self.landmarks.rounding)
        price = self.landmarks.costs[node] if self.landmarks.reversible else -INF
        self.goal_price = min(price, self.goal_price) if self.uses_landmarks else price
        self.uses_landmarks = True

    def at(self, node: int) -> float:
        return self.at_xy(node, self.lattice.half_x_of(node), self.lattice.y_of(node))

    def at_xy(self, node: int, half_x: int, y: int) -> float:
        if self.is_one_cell:
            lowest = self.scale * self.lattice.distance(abs(half_x - self.goal_half_x), abs(y - self.goal_y))
        elif self.uses_links:
            lowest = self.by_links.at(node, half_x, y)
        else:
            lowest = self.shrink * self.goals.lowest(0, half_x, y) if self.is_aimed else 0.0
            if self.gain_cost and self.is_aimed:
                lowest = max(lowest, self.gain_cost * self._gain_to_come(half_x >> 1, y))
        return max(lowest, self._by_landmarks(node)) if self.uses_landmarks else lowest

    def fetch(self, node: int) -> None:
        """Starts loading what `at` will read."""
        if self.uses_landmarks:
            prefetch(self.landmarks.table[COLUMNS * node])

    def fetch_around(self, node: int) -> None:
        if self.uses_landmarks:
            for way in range(0, 8, 2):
                self.fetch(node + self.lattice.offset[way])

    def _by_landmarks(self, node: int) -> float:
        ahead, behind = 0, -FAR
        for column in range(self.landmarks.columns):  # with a constant, the C compiler would unroll and not vectorize
            value = self.landmarks.table[COLUMNS * node + column]
            below, above = self.lowest_goal[column] - value, value - self.highest_goal[column]  # named to stay 16-bit
            ahead, behind = max(ahead, below), max(behind, above)
        # A route walked backward pays for its first cell and not its last.
        price = self.even_cost or self.steps.costs[node]  # the first spares a jump a cache miss
        by_reversal = behind * self.landmarks.unit + self.goal_price - price
        return max(ahead * self.landmarks.unit, by_reversal)
