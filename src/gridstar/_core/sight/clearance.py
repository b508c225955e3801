"""Whether the line that a unit's centre walks stays a given distance from every wall and thin wall.

Points are true ones here, in cells, and are counted from where the unit's centre starts.

Invariant: the segment crosses no side of a wall, so it is nearest to one at an end of its own or at an end of the side.
"""

from gridstar._core.geometry.lattice import NOWHERE
from gridstar._core.geometry.plane import Plane
from gridstar._core.intrinsics import narrowed, truncated
from gridstar._core.search.marks import Marks
from gridstar._core.sight.free_lines import clamped_share
from gridstar._core.sight.line_of_sight import is_wall


class Clearance:
    def __init__(self, plane: Plane, marks: Marks, radius: float) -> None:
        self.plane = plane
        self.marks = marks
        self.radius = radius
        self.row_pitch = plane.length(0, 1)
        # From the centre of the unit's cell to its own.
        self.inset_x, self.inset_y = 0.5 * (marks.steps.unit_width - 1), 0.5 * (marks.steps.unit_height - 1)
        self.dx = self.dy = 0.0

    def is_kept(self, node: int, end: int) -> bool:
        """The two nodes differ."""
        dx, dy = self.plane.lattice.half_dx_between(node, end), self.plane.lattice.dy_between(node, end)
        self.dx, self.dy = 0.5 * dx, self.row_pitch * dy
        x, y = self.plane.lattice.half_x_of(node), self.plane.lattice.y_of(node)
        reach = self.radius + max(self.inset_x, self.inset_y) + 0.6  # no part of a cell is farther out along an axis
        columns = narrowed(truncated(2 * min(reach, self.plane.lattice.width + 1.0))) + 1
        spread = min(reach / self.row_pitch, self.plane.lattice.height + 1.0)
        rows = narrowed(truncated(spread))
        for down in range(min(dy, 0) - rows, max(dy, 0) + rows + 1):
            one, other = 0.0, 1.0 * dx
            if dy:  # only the part of the segment that is near this row matters
                one, other = dx * clamped_share((down - spread) / dy), dx * clamped_share((down + spread) / dy)
            first = self.plane.centre_from(x + narrowed(truncated(min(one, other))) - columns, y + down)
            for across in range(first - x, truncated(max(one, other)) + columns + 1, 2):
                cell = self.plane.node_at(x + across, y + down)
                if cell != NOWHERE and self._is_crowded_by(cell, across, down):
                    return False
        return True

    def _is_crowded_by(self, cell: int, across: int, down: int) -> bool:
        is_solid = is_wall(self.marks, cell)
        if is_solid or self.marks.steps.has_bars:
            for side in range(1, self.plane.side_count + 1):
                is_barrier = is_solid or self.marks.steps.thin_wall(cell, self.plane.way[side])
                if is_barrier and self._is_near_side(across, down, side):
                    return True
        return False

    def _is_near_side(self, across: int, down: int, side: int) -> bool:
        scale = 1.0 * self.plane.corner_scale
        x = 0.5 * (across + self.plane.corner_x[side] / scale) - self.inset_x
        y = self.row_pitch * (down + self.plane.corner_y[side] / scale) - self.inset_y
        back_x = 0.5 * (self.plane.corner_x[side - 1] - self.plane.corner_x[side]) / scale
        back_y = self.row_pitch * (self.plane.corner_y[side - 1] - self.plane.corner_y[side]) / scale
        return (
            self._passes_near(self.dx, self.dy, x, y)
            or self._passes_near(self.dx, self.dy, x + back_x, y + back_y)
            or self._passes_near(back_x, back_y, -x, -y)
            or self._passes_near(back_x, back_y, self.dx - x, self.dy - y)
        )

    def _passes_near(self, dx: float, dy: float, x: float, y: float) -> bool:
        """For the segment from (0, 0) to `(dx, dy)`, and the point `(x, y)`."""
        along = clamped_share((x * dx + y * dy) / (dx * dx + dy * dy))
        x, y = x - along * dx, y - along * dy
        return x * x + y * y < self.radius * self.radius * (1 - 1e-9)
