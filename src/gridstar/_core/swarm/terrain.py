"""The map as one kind of mover sees it: where its disc fits, and which straight lines it can take.

Invariant: its table in `Walls` follows from the legal steps alone.
"""

from gridstar._core.geometry.box import Box
from gridstar._core.geometry.lattice import NOWHERE
from gridstar._core.intrinsics import INF, square_root
from gridstar._core.swarm.walls import BARRED, EAST_SIDE, NORTH_SIDE, SOUTH_SIDE, WEST_SIDE, Walls
from gridstar._core.tables.graph import Graph

GRAZE = 0.9  # a line may pass a corner at this share of the clearance, as the disc rolls round it


class Terrain:
    """The disc is the one that `walls` has selected, unless a radius is given."""

    def __init__(self, walls: Walls, number: int, graph: Graph, columns: int, rows: int) -> None:
        self.walls, self.number = walls, number
        self.graph, self.steps, self.lattice = graph, graph.steps, graph.lattice
        walls.make_room(number, columns, rows)

    def read(self, box: Box) -> None:
        """The box holds the neighbours of each node whose steps have changed."""
        self.walls.select(self.number, 0.0)
        for y in box.rows():
            for x in range(box.left, box.right + 1):
                self.walls.sides[self.walls.first + y * self.walls.width + x] = self._sides(self.lattice.node(x, y))

    def _sides(self, node: int) -> int:
        sides = 0
        for way in range(0, 8, 2):
            turn = (way + 2) & 7
            side = self._side(node, way)
            corner = side | self._side(node, turn)
            if not corner & 1:
                corner |= self._side(node + self.lattice.offset[way], turn)
                corner |= self._side(node + self.lattice.offset[turn], way)
            sides |= side << way | corner << (way + 1)
        return sides

    def _side(self, node: int, way: int) -> int:
        if self.steps.masks[node] >> way & 1:
            return 0
        return 1 << BARRED | (~self.steps.masks[node + self.lattice.offset[way]] >> (way ^ 4) & 1)

    def node_at(self, x: float, y: float) -> int:
        return self.lattice.node(self.walls.column_at(x), self.walls.row_at(y))

    def settle(self, radius: float, x: float, y: float) -> int:
        """Leaves the nearest place where the disc fits in `walls`. Returns its node, or 0 if there is none."""
        self.walls.select(self.number, radius)
        node = self.nearest_node(x, y)
        self.put_in(node or self.node_at(x, y), x, y)
        return node

    def put_in(self, node: int, x: float, y: float) -> None:
        self.walls.put_in(self.lattice.x_of(node), self.lattice.y_of(node), x, y)

    def nearest_node(self, x: float, y: float) -> int:
        """Of those where the unit fits, the one whose box is nearest. It looks outward, ring by ring."""
        column, row = self.walls.column_at(x), self.walls.row_at(y)
        if self.steps.fits(self.lattice.node(column, row)):
            return self.lattice.node(column, row)
        nearest, least, ring = NOWHERE, INF, 0
        rings = max(self.lattice.width, self.lattice.height) if self.graph.cost_range.dearest() else 0
        while ring < rings and ring * self.walls.tile < least:
            ring += 1
            for down in range(max(row - ring, 0), min(row + ring + 1, self.lattice.height)):
                across = column - ring
                while across <= column + ring:
                    if 0 <= across < self.lattice.width and self.steps.fits(self.lattice.node(across, down)):
                        gap = self._gap_to(across, down, x, y)
                        if gap < least:
                            nearest, least = self.lattice.node(across, down), gap
                    across += 1 if down == row - ring or down == row + ring else 2 * ring
        return nearest

    def _gap_to(self, column: int, row: int, x: float, y: float) -> float:
        left, top = self.walls.left + column * self.walls.tile_width, self.walls.top + row * self.walls.tile_height
        across = max(left - x, x - left - self.walls.tile_width, 0.0)
        down = max(top - y, y - top - self.walls.tile_height, 0.0)
        return square_root(across * across + down * down)

    def line_cost(self, node: int, x: float, y: float, dx: float, dy: float, dearest: float) -> float:
        """The cost of a line from a point in the node's box, in tiles from the first box's corner.

        It is infinite if the disc cannot pass, or enters ground dearer than `dearest`. Each wall ends in corners, so a
        line that crosses no side need only keep clear of those. The walk is Amanatides and Woo's, 1987.
        """
        column, row = self.lattice.x_of(node), self.lattice.y_of(node)
        across, down = EAST_SIDE if dx > 0 else WEST_SIDE, SOUTH_SIDE if dy > 0 else NORTH_SIDE
        per_column, per_row = 1 / abs(dx) if dx else INF, 1 / abs(dy) if dy else INF
        next_column = (column + 1 - x if dx > 0 else x - column) * per_column if dx else INF
        next_row = (row + 1 - y if dy > 0 else y - row) * per_row if dy else INF
        wide, high = dy * self.walls.clear_x * self.walls.per_width, dx * self.walls.clear_y * self.walls.per_height
        berth, length = GRAZE * square_root(wide * wide + high * high), square_root(dx * dx + dy * dy)
        cost = done = 0.0
        while True:
            sides = self.walls.sides_of(column, row)
            if self.steps.costs[node] > dearest or (sides and _grazes(sides, column - x, row - y, dx, dy, berth)):
                return INF
            leaves = min(next_column, next_row, 1.0)
            cost += (leaves - done) * length * self.steps.costs[node]
            if leaves >= 1:
                return cost
            way = across if next_column <= next_row else down
            if sides >> (BARRED + way) & 1:
                return INF
            cost += self.steps.toll(node, way)
            done, node = leaves, node + self.lattice.offset[way]
            if way == across:
                column, next_column = column + self.lattice.dx[way], next_column + per_column
            else:
                row, next_row = row + self.lattice.dy[way], next_row + per_row


def _grazes(sides: int, left: float, top: float, dx: float, dy: float, berth: float) -> bool:
    """Whether a line from the origin passes too near to a solid corner of a box."""
    for way in range(1, 8, 2):
        if sides >> way & 1:
            x, y = left + (1 if way == 1 or way == 7 else 0), top + (1 if way < 4 else 0)
            if -berth < x * dy - y * dx < berth and 0 < x * dx + y * dy < dx * dx + dy * dy:
                return True
    return False
