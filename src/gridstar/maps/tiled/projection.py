"""Tiled's three planes: object coordinates, the screen, and cells."""

import cmath
import math
from dataclasses import dataclass
from typing import Self, TypeVar, cast

from gridstar.maps.options import listed
from gridstar.maps.record import Record
from gridstar.maps.tiled.tiling import Tiling
from gridstar.maps.window import Window
from gridstar.model.errors import MapError
from gridstar.model.frame import Frame
from gridstar.model.numbers import Cell
from gridstar.model.topology import Layout

Item = TypeVar("Item")

_ORIENTATIONS = ("orthogonal", "isometric", "hexagonal", "staggered")


@dataclass(frozen=True)
class Projection:
    """Positions and sizes are in object coordinates; offsets, rotations and pictures are on the screen.

    The two differ only on an isometric map, where the screen's origin is the top corner of cell (0, 0).
    """

    orientation: str
    tile_size: complex
    frame: Frame
    """Places the file's cells on the screen. Those of a staggered map are hexes whose sides have no length."""

    @classmethod
    def plain(cls, width: int, height: int, *, isometric: bool) -> Self:
        frame = Frame.checked(1, 1, tile_size=(width, height), layout="isometric" if isometric else "square")
        return cls("isometric" if isometric else "orthogonal", complex(width, height), frame)

    @classmethod
    def of(cls, tiled_map: Record) -> Self:
        orientation = tiled_map.text("orientation", "orthogonal")
        if orientation not in _ORIENTATIONS:
            raise MapError(f"{orientation} maps are not supported; the orientations read are {listed(_ORIENTATIONS)}")
        width, height = (tiled_map.whole(side, least=1) for side in ("tilewidth", "tileheight"))
        if orientation in ("orthogonal", "isometric"):
            return cls.plain(width, height, isometric=orientation == "isometric")
        side = tiled_map.whole("hexsidelength", 0, least=0) if orientation == "hexagonal" else 0
        return cls(orientation, complex(width, height), _staggered_frame(tiled_map, width, height, side))

    @property
    def isometric(self) -> bool:
        return self.orientation == "isometric"

    @property
    def has_diamonds(self) -> bool:
        return self.orientation in ("isometric", "staggered")

    def picture_corner(self, cell: Cell = (0, 0)) -> complex:
        """Where on the screen the picture of a cell has its bottom left corner."""
        return complex(*self.frame.center(cell)) - complex(*self.frame.tile_size).conjugate() / 2

    def to_screen(self, point: complex) -> complex:
        if not self.isometric:
            return point
        x, y = point.real, point.imag
        return complex((x - y) * self.tile_size.real / self.tile_size.imag, x + y) / 2

    def along_lines(self, pair: tuple[Item, Item]) -> tuple[Item, Item]:
        """A tiling has only shifted rows, so on a map of shifted columns its x is the file's y."""
        return (pair[1], pair[0]) if self.frame.has_flat_tops else pair

    def tiling(self, window: Window) -> Tiling:
        frame, window = self.frame, Window(*self.along_lines(window))
        if frame.hex_side is None:
            return Tiling(window)
        steps = (0.5 + 1j, -0.5 + 1j) if self.has_diamonds else (1, 0.5 + 1j, -0.5 + 1j)
        return Tiling(window, (frame.shift_of(0) / 2, frame.shift_of(1) / 2), steps)

    def tiling_cell_at(self, point: complex) -> Cell:
        return self.along_lines(self.frame.cell_at((point.real, point.imag)))

    def margin_in_tiling(self, pixels: float) -> complex:
        """The cells, along each axis of the tiling, that a length in object coordinates comes to."""
        return self.screen_to_tiling(self.to_screen(complex(pixels, pixels))) - self.screen_to_tiling(0j)

    def screen_to_tiling(self, point: complex) -> complex:
        (x, y), (width, height) = map(self.along_lines, [(point.real, point.imag), self.frame.tile_size])
        if (side := self.frame.hex_side) is not None:
            return complex(x / width, (2 * y - height) / (height + side) + 0.5)
        x, y = x / width, y / height
        return complex(y + x, y - x) if self.isometric else complex(x, y)


def clockwise(degrees: float) -> complex:
    """The factor that turns a point about the origin; y grows downward."""
    return cmath.rect(1, math.radians(degrees % 360))


def _staggered_frame(tiled_map: Record, width: int, height: int, side: int) -> Frame:
    flat = _choice(tiled_map, "staggeraxis", "y", "x") == "x"
    layout = cast(Layout, f"{_choice(tiled_map, 'staggerindex', 'odd', 'even')}-{'q' if flat else 'r'}")
    breadth, length = (height, width) if flat else (width, height)
    if side > length:
        raise MapError(f"'hexsidelength' is {side}, which is longer than a tile of {width} by {height} allows")
    # Tiled halves in whole pixels, so an odd size loses one.
    breadth, length = breadth - breadth % 2, length - (length - side) % 2
    if not (breadth and length):
        raise MapError(f"tiles of {width} by {height} pixels are too small to be staggered")
    return Frame.checked(1, 1, tile_size=(length, breadth) if flat else (breadth, length), layout=layout, hex_side=side)


def _choice(record: Record, key: str, *choices: str) -> str:
    value = record.text(key, "") or choices[0]
    if value not in choices:
        raise MapError(f"{key!r} should be one of {listed(choices)}, not {value!r}")
    return value
