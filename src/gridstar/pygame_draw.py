"""Draws a grid, a path and the overlays of `gridstar.render` over a running game."""

import math
from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import pairwise
from typing import Unpack
from weakref import WeakKeyDictionary

import pygame

from gridstar.model.errors import OptionError, shown
from gridstar.model.grid import Grid
from gridstar.model.numbers import Pair, Point, as_point, as_real
from gridstar.render.canvas import Size
from gridstar.render.colors import PALETTE, Color
from gridstar.render.image import LARGEST_CELL
from gridstar.render.layout import Layout, View
from gridstar.render.painter import Painter
from gridstar.render.scene import Overlays, checked_scene
from gridstar.render.sprites import Sprite
from gridstar.render.terrain import Terrain

__all__ = ["draw"]

_terrains: WeakKeyDictionary[Grid, Terrain] = WeakKeyDictionary()


def draw(
    surface: pygame.Surface,
    grid: Grid,
    path: Iterable[Pair] | None = None,
    *,
    camera: Pair = (0, 0),
    zoom: float = 1,
    opacity: float = 0.5,
    **overlays: Unpack[Overlays],
) -> None:
    """Draws what `to_image` would over the surface, in the grid's world units. Plain ground stays clear.

    `camera` is the world position at the surface's top left corner, or its bottom left when the grid is `y_up`.
    `zoom` is pixels to a world unit. `opacity`, from 0 to 1, is that of walls, terrain and tinted cells.
    The overlays are `start`, `goal`, `trace`, `field` and `area`.
    """
    if not isinstance(surface, pygame.Surface):
        raise OptionError(f"draw takes a pygame surface first, not {shown(surface)}")
    scene, share = checked_scene(grid, path, overlays), as_real(opacity)
    if share is None or not 0 <= share <= 1:
        raise OptionError(f"opacity is a number from 0 to 1, not {shown(opacity)}")
    view = _checked_view(grid, camera, zoom, surface.get_height())
    if grid not in _terrains:
        _terrains[grid] = Terrain(grid)
    Painter(SurfaceCanvas(surface, share), view).paint(scene, _terrains[grid], ruled=False)


def _checked_view(grid: Grid, camera: Pair, zoom: float, surface_height: int) -> View:
    corner, scale = as_point(camera), as_real(zoom) or 0.0
    if corner is None:
        raise OptionError(f"camera is a world position, a pair of finite numbers, not {shown(camera)}")
    width, height = (side * scale for side in grid.tile_size)
    if not (min(width, height) > 0 and max(width, height) <= LARGEST_CELL):
        raise OptionError(f"zoom is a number above 0 that keeps a cell within {LARGEST_CELL} pixels, not {shown(zoom)}")
    left = (grid.offset[0] - corner[0]) * scale + grid.origin[0] * width
    lowest = (grid.offset[1] - corner[1]) * scale + grid.origin[1] * height
    top = surface_height - lowest - grid.height * height if grid.y_up else lowest
    return View(Layout.of(grid), left, top, width, height)


class SurfaceCanvas:
    """A canvas that is a pygame surface. With an `opacity`, what the surface held shows through the cells."""

    def __init__(self, surface: pygame.Surface, opacity: float | None = None) -> None:
        self.size = surface.get_size()
        self._surface = surface
        self._opacity = opacity

    def cells(self, codes: bytes, count: Size, corner: tuple[int, int], size: Size) -> None:
        cells = pygame.transform.scale(pygame.image.frombuffer(codes, count, "P"), size)
        cells.set_palette(PALETTE)
        if self._opacity is not None:
            cells.set_colorkey(0)
            cells.set_alpha(round(255 * self._opacity))
        self._surface.blit(cells, corner)

    def line(self, points: Sequence[Point], color: Color, width: int) -> None:
        if width <= 3:
            pygame.draw.lines(self._surface, color, False, points, width)
            return
        # pygame measures a line's width along an axis, which makes a diagonal one thin and its ends slanted.
        pixels = [pygame.Vector2(math.floor(x), math.floor(y)) for x, y in points]
        for pixel in pixels:
            pygame.draw.ellipse(self._surface, color, (pixel.x - width // 2, pixel.y - width // 2, width, width))
        for a, b in pairwise(pixels):
            side = (b - a).rotate(90) * (width - 1) / 2 / (math.dist(a, b) or 1)
            corners = a + side, b + side, b - side, a - side
            pygame.draw.polygon(self._surface, color, [(round(x), round(y)) for x, y in corners])

    def stamp(self, sprite: Sprite, at: Point, anchor: Point = (0.5, 0.5)) -> None:
        image = surface_of(sprite)
        width, height = image.get_size()
        self._surface.blit(image, (round(at[0] - anchor[0] * width), round(at[1] - anchor[1] * height)))


@lru_cache(maxsize=2048)
def surface_of(sprite: Sprite) -> pygame.Surface:
    image = sprite.draw()
    # In the byte order of most screens, which SDL blends fastest.
    return pygame.image.frombytes(image.tobytes("raw", "BGRA"), image.size, "BGRA")
