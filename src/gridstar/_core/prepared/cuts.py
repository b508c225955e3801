"""Finds few nodes that cut a piece of the map in two.

A cheapest line is drawn across the middle half of the piece, on which walls are all but free. Then one side is flooded
up to that line, and the cut is whatever the flood touches: by steps, links and seams alike.

    . . . # o . .
    . . . # # . .       o   the cut
    . . . o . . .

Invariant: no move joins the flooded side to the rest, but through the cut, and each holds a node. The line only makes
the cut small.
"""

from gridstar._core.arrays import integers
from gridstar._core.intrinsics import INF, narrowed, square_root, truncated
from gridstar._core.prepared.neighbors import Neighbors
from gridstar._core.search.frontier import Frontier

# What the line pays for a cell. The extra, at the band's edge, keeps it central where nothing else decides.
LINE_WALL = 1
LINE_FLOOR = 128
LINE_OFF_CENTER = 48
LINE_BEGINS = 8  # in the place of a way
SMALL_PIECE = 512  # nodes: trying both axes on fewer costs more than it saves
SPARSEST_PIECE = 64  # cells of its bounds for each node: links can scatter a piece too thinly to draw on

SIDE_FLOODED = 1
SIDE_BARRED = 2
SIDE_TOUCHED = 4


class Cutter:
    def __init__(self, neighbors: Neighbors) -> None:
        self.neighbors = neighbors
        self.lattice = neighbors.graph.lattice
        area = self.lattice.area
        self.order = integers("i", 0, area)
        """The open nodes. Each piece is a run of them."""
        self.piece_of = integers("i", -1, area)
        """For each node of a piece, where its run begins."""
        self.queue, self.cut = integers("i", 0, area), integers("i", 0, area)
        self.prices, self.came_by, self.sides = integers("B", 0, area), integers("B", 0, area), integers("B", 0, area)
        self.frontier = Frontier()
        self.frontier.reserve(area // 2 + 1)  # which makes room for twice that
        self.low, self.high = [0, 0], [0, 0]
        self.first = self.last = self.cut_size = 0
        self.score = INF

    def take_whole(self, first: int, last: int) -> None:
        self.cut_size = last - first
        for index in range(first, last):
            self.cut[index - first] = self.order[index]

    def cut_piece(self, first: int, last: int) -> None:
        """Leaves the better of the two axes' cuts in `cut`. The piece is more than 2 by 2."""
        self.first, self.last, self.score = first, last, INF
        for axis in range(2):
            self.low[axis], self.high[axis] = self.lattice.area, 0
            for index in range(first, last):
                position = self._position(self.order[index], axis)
                self.low[axis], self.high[axis] = min(self.low[axis], position), max(self.high[axis], position)
        longer = 1 if self._extent(1) > self._extent(0) else 0
        self._try_axis(longer)
        if last - first > SMALL_PIECE and 2 * self._extent(1 - longer) > self._extent(longer):
            self._try_axis(1 - longer)

    def _position(self, node: int, axis: int) -> int:
        return self.lattice.y_of(node) if axis else self.lattice.x_of(node)

    def _node_at(self, axis: int, position: int, along: int) -> int:
        return self.lattice.node(along, position) if axis else self.lattice.node(position, along)

    def _extent(self, axis: int) -> int:
        return self.high[axis] - self.low[axis] + 1

    def _try_axis(self, axis: int) -> None:
        margin = narrowed(max(self._extent(axis) >> 2, 1))
        near, far, end = self.low[axis] + margin, self.high[axis] - margin, 0
        cells = self._extent(0) * self._extent(1)
        if cells == self.last - self.first:  # with no walls, straight down the middle is best
            near = far = (near + far) >> 1
        if cells < SPARSEST_PIECE * (self.last - self.first):
            end = self._draw_line(axis, near, far)
        node = end
        while node:
            self.sides[node] = SIDE_BARRED if self.piece_of[node] == self.first else 0
            node = self._before(node)
        flooded = self._flood(axis, near, far)
        # In the line's order, so that the vertices that a smaller piece borders on come in runs.
        size, node = 0, end
        while node:
            size = self._collect(node, size)
            node = self._before(node)
        for index in range(self.first, self.last):
            size = self._collect(self.order[index], size)
        score = (size + 1) / square_root(flooded * (self.last - self.first - flooded - size + 1.0))
        if score < self.score:
            self.score, self.cut_size = score, size
            for index in range(size):
                self.cut[index] = self.queue[index]

    def _draw_line(self, axis: int, near: int, far: int) -> int:
        """Dijkstra's algorithm, from one edge of the piece to the other. Returns the line's last cell."""
        begin, finish = self.low[1 - axis], self.high[1 - axis]
        for position in range(near, far + 1):
            off_center = (2 * position - near - far) / (far - near + 1.0)
            floor = LINE_FLOOR + truncated(LINE_OFF_CENTER * off_center * off_center)
            for along in range(begin, finish + 1):
                node = self._node_at(axis, position, along)
                self.prices[node] = floor if self.piece_of[node] == self.first else LINE_WALL
        self.frontier.reset(1.0)  # prices are whole, so its `floor` is the cost of the cell just taken
        for position in range(near, far + 1):
            self._extend_line(self._node_at(axis, position, begin), LINE_BEGINS)
        while True:
            end = self.frontier.pop(False)
            if self._position(end, 1 - axis) == finish:
                break
            for way in range(8):
                if self.prices[end + self.lattice.offset[way]] and not (way & 1 and self._is_crossed(end, way)):
                    self._extend_line(end + self.lattice.offset[way], way)
        for position in range(near, far + 1):
            for along in range(begin, finish + 1):
                self.prices[self._node_at(axis, position, along)] = 0
        return end

    def _extend_line(self, node: int, way: int) -> None:
        """A cell costs the same from every side, so the first way there is the best. Its price is then wiped."""
        self.frontier.push(node, self.frontier.floor + self.prices[node] + 0.5)
        self.prices[node], self.came_by[node] = 0, way

    def _is_crossed(self, node: int, way: int) -> bool:
        """Whether a unit could slip through a diagonal stretch of the line."""
        one, other = node + self.lattice.offset[way - 1], node + self.lattice.offset[(way + 1) & 7]
        forth = self.neighbors.graph.steps.masks[one] >> ((way + 2) & 7)
        back = self.neighbors.graph.steps.masks[other] >> ((way + 6) & 7)
        return (forth | back) & 1 != 0 and self.piece_of[one] == self.first and self.piece_of[other] == self.first

    def _before(self, node: int) -> int:
        return 0 if self.came_by[node] == LINE_BEGINS else node - self.lattice.offset[self.came_by[node]]

    def _flood(self, axis: int, near: int, far: int) -> int:
        """Returns how many nodes it flooded."""
        count = done = 0
        for index in range(self.first, self.last):
            node = self.order[index]
            position = self._position(node, axis)
            if position < near:
                self.sides[node], self.queue[count] = SIDE_FLOODED, node
                count += 1
            elif position > far:
                self.sides[node] = SIDE_BARRED
        while done < count:
            for index in range(self.neighbors.gather(self.queue[done])):
                node = self.neighbors.nodes[index]
                if self.sides[node] == SIDE_FLOODED or self.piece_of[node] != self.first:
                    continue
                if self.sides[node] & SIDE_BARRED or index >= self.neighbors.adjoining:
                    self.sides[node] |= SIDE_TOUCHED
                else:
                    self.sides[node], self.queue[count] = SIDE_FLOODED, node
                    count += 1
            done += 1
        return count

    def _collect(self, node: int, size: int) -> int:
        """Adds a node to `queue` if it belongs to the cut, and wipes its side."""
        if self.sides[node] & SIDE_TOUCHED:
            self.queue[size] = node
            size += 1
        self.sides[node] = 0
        return size
