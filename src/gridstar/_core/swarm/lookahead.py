"""The next stretch of a route, and the furthest point of it that a mover can head straight for.

Invariant: the line to that point costs no more than the route does, and enters no dearer ground.
"""

from gridstar._core.arrays import doubles, integers
from gridstar._core.geometry.lattice import NOWHERE
from gridstar._core.geometry.ways import way_toward
from gridstar._core.intrinsics import INF, square_root, trailing_zeros
from gridstar._core.swarm.routes import SAME_COST, Basin, Track
from gridstar._core.swarm.terrain import Terrain

FIELD_AHEAD = 16
TRACK_AHEAD = 32  # a path turns as seldom as it can, so it strays further from the straight line
SWING = 0.7  # aside, for each tile ahead
OUT_OF_SIGHT = -1


class Lookahead:
    """Its points are in tiles, from the first box's corner."""

    def __init__(self) -> None:
        self.nodes = integers("i", 0, TRACK_AHEAD + 1)
        self.xs, self.ys = doubles(0, TRACK_AHEAD + 1), doubles(0, TRACK_AHEAD + 1)
        self.spent, self.dearest = doubles(0, TRACK_AHEAD + 1), doubles(0, TRACK_AHEAD + 1)

    def begin(self, terrain: Terrain, x: float, y: float) -> None:
        self.terrain, self.node = terrain, terrain.node_at(x, y)
        self.x, self.y = self.across(x), self.down(y)
        self.count, self.link_end, self.is_whole, self.detour = 0, NOWHERE, False, 0.0

    def across(self, x: float) -> float:
        return (x - self.terrain.walls.left) * self.terrain.walls.per_width

    def down(self, y: float) -> float:
        return (y - self.terrain.walls.top) * self.terrain.walls.per_height

    def descend(self, basin: Basin, goal: int) -> None:
        """Of steps that are as good, it takes the one nearest to the line to the goal, or movers would form files."""
        node = self.node
        self._start_at(node)
        line_x = self.terrain.lattice.x_of(goal) + 0.5 - self.x
        line_y = self.terrain.lattice.y_of(goal) + 0.5 - self.y
        stray = (self.xs[0] - self.x) * line_y - (self.ys[0] - self.y) * line_x
        while self.count <= FIELD_AHEAD:
            ways = basin.ways_down(self.terrain.steps, node)
            if not ways:
                self.link_end = basin.link_down(self.terrain.graph.links_out, node)
                self.is_whole = self.link_end == NOWHERE
                return
            best, least = 0, INF
            while ways:
                way = trailing_zeros(ways)
                ways &= ways - 1
                off = stray + self.terrain.lattice.dx[way] * line_y - self.terrain.lattice.dy[way] * line_x
                if off * off < least * least:
                    best, least = way, off
            stray, node = least, self._step(node, best)

    def follow(self, track: Track) -> None:
        """Goes on from the nearest node of the stretch that the mover is on, as far as the path still holds."""
        least = INF
        for index in range(track.passed, track.aimed + 1):
            if self._distance_to(track.nodes[index]) < least:
                track.passed, least = index, self._distance_to(track.nodes[index])
        node = track.nodes[track.passed]
        self._start_at(node)
        for index in range(track.passed + 1, min(track.passed + TRACK_AHEAD + 1, len(track.nodes))):
            ahead, way = track.nodes[index], track.ways[index]
            is_step = node + self.terrain.lattice.offset[way] == ahead
            is_step = is_step and self.terrain.steps.masks[node] >> way & 1 != 0
            price = self.terrain.steps.price(node, way) if is_step else INF
            if self.terrain.graph.links_out.count and self.terrain.graph.links_out.cost_between(node, ahead) < price:
                self.link_end = ahead if self.terrain.steps.fits(ahead) else NOWHERE
                return
            if not is_step:
                return
            node = self._step(node, way)
        self.is_whole = track.passed + self.count == len(track.nodes)

    def _distance_to(self, node: int) -> float:
        dx, dy = self.terrain.lattice.x_of(node) + 0.5 - self.x, self.terrain.lattice.y_of(node) + 0.5 - self.y
        return square_root(dx * dx + dy * dy)

    def _start_at(self, node: int) -> None:
        self.nodes[0], self.count = node, 1
        self.xs[0], self.ys[0] = self.terrain.lattice.x_of(node) + 0.5, self.terrain.lattice.y_of(node) + 0.5
        self.dearest[0] = self.terrain.steps.costs[self.node]
        if self.terrain.steps.fits(node):
            self.dearest[0] = max(self.dearest[0], self.terrain.steps.costs[node])
        self.spent[0] = self._distance_to(node) * self.dearest[0]

    def _step(self, node: int, way: int) -> int:
        last, ahead = self.count - 1, node + self.terrain.lattice.offset[way]
        mean_cost = 0.5 * (self.terrain.steps.costs[node] + self.terrain.steps.costs[ahead])
        price = mean_cost * (1.414_213_562_4 if way & 1 else 1.0) + self.terrain.steps.toll(node, way)
        self.nodes[self.count] = ahead
        self.xs[self.count] = self.xs[last] + self.terrain.lattice.dx[way]
        self.ys[self.count] = self.ys[last] + self.terrain.lattice.dy[way]
        self.spent[self.count] = self.spent[last] + price
        self.dearest[self.count] = max(self.dearest[last], self.terrain.steps.costs[ahead])
        self.count += 1
        return ahead

    def end_at(self, x: float, y: float) -> None:
        """Moves the last point to this world position in its box."""
        last = self.count - 1
        dx, dy = self.across(x) - self.xs[last], self.down(y) - self.ys[last]
        self.xs[last], self.ys[last] = self.across(x), self.down(y)
        self.spent[last] += square_root(dx * dx + dy * dy) * self.terrain.steps.costs[self.nodes[last]]

    def furthest_in_sight(self) -> int:
        """By bisection, so it may miss a further one. On the route itself, the next node always counts."""
        low, high = OUT_OF_SIGHT if self.nodes[0] != self.node else 0, self.count
        index = high - 1
        while index > low:
            dx, dy = self.xs[index] - self.x, self.ys[index] - self.y
            cost = self.terrain.line_cost(self.node, self.x, self.y, dx, dy, self.dearest[index])
            if cost <= self.spent[index] * SAME_COST and cost < INF:
                low = index
            else:
                high = index
            index = ((low + high + 2) >> 1) - 1
        if low == 0 and self.count > 1 and self.nodes[0] == self.node:
            self._skirt_dear_ground()
            return 1
        return low

    def swing_wide(self, index: int) -> None:
        """Moves a point to the outside of the bend that follows it, if there is room.

        Or else a throng would round the end of a wall in single file.
        """
        dx, dy, past = self.xs[index] - self.x, self.ys[index] - self.y, min(index + 3, self.count - 1)
        bend = dx * (self.ys[past] - self.y) - dy * (self.xs[past] - self.x)
        swing = SWING if bend > 0 else -SWING
        wide_x, wide_y = dx + swing * dy, dy - swing * dx
        if bend and self.terrain.line_cost(self.node, self.x, self.y, wide_x, wide_y, self.dearest[index]) < INF:
            self.xs[index], self.ys[index] = self.x + wide_x, self.y + wide_y
            self.detour = square_root(wide_x * wide_x + wide_y * wide_y) - square_root(dx * dx + dy * dy)

    def _skirt_dear_ground(self) -> None:
        """A first step that slants past dear ground is made by way of the cheaper cell beside it."""
        dx = self.terrain.lattice.x_of(self.nodes[1]) - self.terrain.lattice.x_of(self.node)
        dy = self.terrain.lattice.y_of(self.nodes[1]) - self.terrain.lattice.y_of(self.node)
        if dx and dy:
            across, down = way_toward(dx, 0), way_toward(0, dy)
            across_first, down_first = self._detour_price(across, down), self._detour_price(down, across)
            if min(across_first, down_first) <= self.terrain.steps.costs[self.nodes[1]] < max(across_first, down_first):
                self.xs[1] = self.xs[0] + (dx if across_first < down_first else 0)
                self.ys[1] = self.ys[0] + (0 if across_first < down_first else dy)
                self.is_whole = False

    def _detour_price(self, first: int, second: int) -> float:
        beside = self.node + self.terrain.lattice.offset[first]
        return self.terrain.steps.price(self.node, first) + self.terrain.steps.toll(beside, second)
