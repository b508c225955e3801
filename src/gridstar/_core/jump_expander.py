"""A node's successors under jump point search: the turning points that it sees. It needs even costs.

After Harabor and Grastien, "Improving Jump Point Search", ICAPS 2014.

Invariant: among equally cheap paths one always *sweeps* before it *runs*, and turns only at a turning point. With 8
moves a sweep is diagonal and a run straight; with 4 a sweep is vertical and a run horizontal. Only the ends of runs
are queued, so a node lies one sweep and then one run from its parent:

    . . . . # . .
    . . / - - t .       a sweep from `n` starts two runs at each cell
    . / - - - - #
    n . . . . . .

A sweep or a run that grows long queues the cell where it broke off, so a short query never scans a huge empty map.
"""

from gridstar._core.graph import Graph
from gridstar._core.intrinsics import BIT, trailing_zeros, truncated
from gridstar._core.lattice import FROM_NOWHERE
from gridstar._core.workspace import Workspace, arrival, way_in

LONGEST_SWEEP = 256
MOST_JUMP_SUCCESSORS = 2056  # from four runs, and four sweeps with two at each cell and one at their end


class JumpExpander:
    def __init__(self, graph: Graph, work: Workspace) -> None:
        self.lattice = graph.lattice
        self.steps = graph.steps
        self.stops = graph.stops
        self.work = work
        self.goal_positions = [0] * 8
        self.goal = self.parent = self.longest_jump = self.distance = 0
        self.step_cost = 1.0

    def aim(self, start: int, goal: int) -> None:
        x, y = self.lattice.x_of(goal), self.lattice.y_of(goal)
        for way in range(0, 8, 2):
            self.goal_positions[way] = self.stops.position(way, x, y)
        self.goal = goal
        self.step_cost = self.steps.costs[goal]
        self.distance = self.lattice.step_count(x - self.lattice.x_of(start), y - self.lattice.y_of(start))

    def expand(self, node: int) -> None:
        x, y = self.lattice.x_of(node), self.lattice.y_of(node)
        cost, way = self.work.best[node], way_in(self.work.came_from[node])
        self.parent = node
        self.longest_jump = 4 + self.distance + truncated(cost / self.step_cost)
        if way == FROM_NOWHERE:
            for way in range(8):
                self._go(node, x, y, cost, way)
            return
        self._go(node, x, y, cost, way)
        if not self._sweeps(way):
            openings = self.steps.masks[node] & ~self.steps.masks[node - self.lattice.offset[way]]
            for turn in range(1, 8, 6):  # an eighth to the right, and to the left
                if openings >> ((way + 2 * turn) & 7) & 1:
                    self._go(node, x, y, cost, (way + 2 * turn) & 7)
                    self._go(node, x, y, cost, (way + turn) & 7)

    def _sweeps(self, way: int) -> bool:
        return way & (1 if self.lattice.diagonals else 2) != 0

    def _go(self, node: int, x: int, y: int, cost: float, way: int) -> None:
        if self.steps.masks[node] >> way & 1:
            if self._sweeps(way):
                self._sweep(node, x, y, cost, way)
            else:
                self._run(node, x, y, cost, way, self.stops.position(way, x, y))

    def _sweep(self, node: int, x: int, y: int, cost: float, way: int) -> None:
        spread = 1 if self.lattice.diagonals else 2
        left, right = (way - spread) & 7, (way + spread) & 7
        dx, dy = self.lattice.dx[way], self.lattice.dy[way]
        left_position, right_position = self.stops.position(left, x, y), self.stops.position(right, x, y)
        left_stride = self.stops.position(left, x + dx, y + dy) - left_position
        right_stride = self.stops.position(right, x + dx, y + dy) - right_position
        step_cost = self.step_cost * self.lattice.length[way]
        for _ in range(min(self.longest_jump, LONGEST_SWEEP)):
            node, x, y, cost = node + self.lattice.offset[way], x + dx, y + dy, cost + step_cost
            if node == self.goal:
                break
            left_position += left_stride
            right_position += right_stride
            self._run(node, x, y, cost, left, left_position)
            self._run(node, x, y, cost, right, right_position)
            if not self.steps.masks[node] >> way & 1:
                return
        self._land(node, x, y, cost, way, 0)

    def _run(self, node: int, x: int, y: int, cost: float, way: int, position: int) -> None:
        stop = position + 1
        word = self.stops.words[(stop >> 6) * 2] >> (stop & 63)
        while word == 0:
            stop = (stop | 63) + 1
            if stop - position > self.longest_jump:
                self._land(node, x, y, cost, way, self._before_goal(way, position, stop - 1) - position)
                return
            word = self.stops.words[(stop >> 6) * 2]
        stop += trailing_zeros(word)
        end = self._before_goal(way, position, stop)
        if end == self.goal_positions[way] or self.stops.words[(stop >> 6) * 2 + 1] & BIT << (stop & 63):
            self._land(node, x, y, cost, way, end - position)

    def _before_goal(self, way: int, position: int, stop: int) -> int:
        """Where a run ends: at the goal if it meets that first."""
        return self.goal_positions[way] if position < self.goal_positions[way] < stop else stop

    def _land(self, node: int, x: int, y: int, cost: float, way: int, count: int) -> None:
        node, cost = node + count * self.lattice.offset[way], cost + count * self.step_cost
        if self.work.improves(node, cost):
            x, y = x + count * self.lattice.dx[way], y + count * self.lattice.dy[way]
            self.work.reach(node, x, y, cost, arrival(self.parent, way))
