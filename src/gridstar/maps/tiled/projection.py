"""Tiled's three planes: object coordinates, the screen, and cells."""

import cmath
import math
from dataclasses import dataclass


@dataclass(frozen=True)
class Projection:
    """Positions and sizes are in object coordinates; offsets, rotations and pictures are on the screen.

    The two differ only on an isometric map. The screen's origin is the corner of cell (0, 0).
    """

    tile_width: int
    tile_height: int
    isometric: bool

    @property
    def cell_size(self) -> tuple[int, int]:
        """In object coordinates."""
        return self.tile_height if self.isometric else self.tile_width, self.tile_height

    @property
    def picture_corner(self) -> complex:
        """Where on the screen the picture of cell (0, 0) has its bottom left corner."""
        return complex(-self.tile_width / 2 if self.isometric else 0, self.tile_height)

    def to_screen(self, point: complex) -> complex:
        if not self.isometric:
            return point
        x, y = point.real, point.imag
        return complex((x - y) * self.tile_width / self.tile_height, x + y) / 2

    def screen_to_cells(self, point: complex) -> complex:
        x, y = point.real / self.tile_width, point.imag / self.tile_height
        return complex(y + x, y - x) if self.isometric else complex(x, y)


def clockwise(degrees: float) -> complex:
    """The factor that turns a point about the origin; y grows downward."""
    return cmath.rect(1, math.radians(degrees % 360))
