"""The three things that a picture is made of. Pillow and pygame each supply them."""

from collections.abc import Sequence
from typing import Protocol

from gridstar.model.numbers import Point
from gridstar.render.colors import Color
from gridstar.render.sprites import Sprite

Size = tuple[int, int]


class Canvas(Protocol):
    @property
    def size(self) -> Size: ...

    def cells(self, codes: bytes, count: Size, corner: tuple[int, int], size: Size) -> None:
        """Stretches `count` columns and rows of `PALETTE` colours over a rectangle."""

    def line(self, points: Sequence[Point], color: Color, width: int) -> None:
        """Joins points that all lie on the canvas or near it. A wide line has round ends and joints."""

    def stamp(self, sprite: Sprite, at: Point, anchor: Point = (0.5, 0.5)) -> None:
        """`anchor` is the point of the sprite that lands on `at`, from (0, 0) at its top left to (1, 1)."""
