"""How far a disc can move along a line before it touches a wall, a thin wall or the edge of the grid.

Invariant: it looks at the columns that the disc sweeps in the order in which it gets to them, and stops at the first
that lies past a hit. A disc touches a box when its centre enters the box grown by its radius, with rounded corners.
"""

from gridstar._core.intrinsics import INF, narrowed, square_root, truncated, without_gil
from gridstar._core.swarm.walls import EAST_SIDE, SOUTH_SIDE
from gridstar._core.tables.steps import Steps

ROUNDED = 1e-9  # in tiles: a disc that overlaps a wall by so little only rests against it


class DiscCast:
    """Positions are from the grid's corner, and the direction has length 1."""

    def __init__(
        self, tile_width: float, tile_height: float, x: float, y: float, dx: float, dy: float, radius: float
    ) -> None:
        self.tile_width, self.tile_height = tile_width, tile_height
        self.x, self.y, self.dx, self.dy, self.radius = x, y, dx, dy, radius
        self.slack = ROUNDED * min(tile_width, tile_height)

    def run(self, steps: Steps, length: float) -> float:
        """The distance to the first touch, or infinity. The disc must not be wider than the grid."""
        self.steps, self.hit = steps, INF
        with without_gil:
            way = -1 if self.dx < 0 else 1
            column = self._column_at(self.x - way * (self.radius + self.slack))
            while -1 <= column <= self.steps.lattice.width and self._sweep(column, min(length, self.hit)):
                column += way
        return self.hit if self.hit <= length else INF

    def _column_at(self, x: float) -> int:
        return narrowed(truncated(min(max(x / self.tile_width + 1, 0.0), self.steps.lattice.width + 1.0))) - 1

    def _row_at(self, y: float) -> int:
        return narrowed(truncated(min(max(y / self.tile_height + 1, 0.0), self.steps.lattice.height + 1.0))) - 1

    def _sweep(self, column: int, length: float) -> bool:
        """Returns whether the disc gets as far as this column."""
        left, right, reach = column * self.tile_width, (column + 1) * self.tile_width, self.radius + 2 * self.slack
        self.enters, self.leaves = 0.0, length
        self._clip(self.x, self.dx, left - reach, right + reach)
        if self.enters > self.leaves:
            return False
        way, leaves = -1 if self.dy < 0 else 1, self.leaves
        row = self._row_at(self.y + self.enters * self.dy - way * reach)
        while way * row <= way * self._row_at(self.y + min(leaves, self.hit) * self.dy + way * reach):
            top, bottom, node = (
                row * self.tile_height,
                (row + 1) * self.tile_height,
                self.steps.lattice.node(column, row),
            )
            is_on_grid = 0 <= column < self.steps.lattice.width and 0 <= row < self.steps.lattice.height
            if not is_on_grid or self.steps.cell_costs[node] == INF:
                self._meet(left, top, right, bottom)
            else:
                if self.steps.thin_wall(node, EAST_SIDE):
                    self._meet(right, top, right, bottom)
                if self.steps.thin_wall(node, SOUTH_SIDE):
                    self._meet(left, bottom, right, bottom)
            row += way
        return True

    def _meet(self, left: float, top: float, right: float, bottom: float) -> None:
        """A disc that only brushes the box passes. A point does not, or it would slip between two walls."""
        if self.radius <= self.slack:
            near = self._entry(left, top, right, bottom, 0.25 * self.slack, 0.25 * self.slack)
            exact = self._entry(left, top, right, bottom, 0.0, 0.0)
            self.hit = min(self.hit, exact if exact < INF else near)
        elif self._rounded_entry(left, top, right, bottom, self.radius - self.slack) < INF:
            self.hit = min(self.hit, self._rounded_entry(left, top, right, bottom, self.radius))

    def _rounded_entry(self, left: float, top: float, right: float, bottom: float, radius: float) -> float:
        faces = min(
            self._entry(left, top, right, bottom, radius, 0.0), self._entry(left, top, right, bottom, 0.0, radius)
        )
        upper = min(self._circle_entry(left, top, radius), self._circle_entry(right, top, radius))
        return min(faces, upper, self._circle_entry(left, bottom, radius), self._circle_entry(right, bottom, radius))

    def _entry(self, left: float, top: float, right: float, bottom: float, wider: float, higher: float) -> float:
        """Into the box, grown by so much. One that starts on its edge and leaves at once does not enter."""
        self.enters, self.leaves = 0.0, INF
        self._clip(self.x, self.dx, left - wider, right + wider)
        self._clip(self.y, self.dy, top - higher, bottom + higher)
        return self.enters if self.enters <= self.leaves and self.leaves > 4 * self.slack else INF

    def _clip(self, start: float, rate: float, low: float, high: float) -> None:
        if rate:
            self.enters = max(self.enters, ((low if rate > 0 else high) - start) / rate)
            self.leaves = min(self.leaves, ((high if rate > 0 else low) - start) / rate)
        elif not low <= start <= high:
            self.leaves = -INF

    def _circle_entry(self, x: float, y: float, radius: float) -> float:
        along, aside = (x - self.x) * self.dx + (y - self.y) * self.dy, (x - self.x) * self.dy - (y - self.y) * self.dx
        if aside * aside >= radius * radius:
            return INF
        half_chord = square_root(radius * radius - aside * aside)
        return max(along - half_chord, 0.0) if along + half_chord > 0 else INF
