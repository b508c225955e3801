"""A scene as text, a character a cell. Hexes and diamonds are spaced out, so that each lies among its neighbours."""

import math
import unicodedata
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import product
from typing import Final, Unpack

from gridstar.model.grid import Grid, frame_of
from gridstar.model.limits import WALL
from gridstar.model.numbers import Cell, Pair
from gridstar.model.path import Path, Status
from gridstar.model.text import TEXT_LEGEND
from gridstar.render.picture_contents import Overlays, Scene, checked_scene
from gridstar.render.projection import View

START: Final = "S"
GOAL: Final = "G"
PATH: Final = "*"
OPEN: Final = "o"
CLOSED: Final = "x"
AREA: Final = "+"
_FIELD_GOAL: Final = "◎"
_ARROWS: Final = ("↖↑↗", f"←{_FIELD_GOAL}→", "↙↓↘")


def to_text(grid: Grid, path: Iterable[Pair] | None = None, **overlays: Unpack[Overlays]) -> str:
    """The grid as lines of text, a character a cell: `S` is the start, `G` the goal, `*` the path and `#` a wall.

    The overlays are `start`, `goal`, `trace` (`o` is open and `x` closed), `field` (arrows) and `area` (`+`).
    """
    lines = ("".join([letter for letter, _ in row]) for row in page_rows(checked_scene(grid, path, overlays)))
    return "\n".join(lines) if grid.layout == "square" else "\n".join(map(str.rstrip, lines)).rstrip()


def page_size(grid: Grid) -> tuple[int, int]:
    """How many characters wide and high the grid's text is."""
    view = _page_view(grid)
    return round(view.width + 2 * view.left), round(view.height)


def page_rows(scene: Scene) -> Iterator[list[tuple[str, Cell | None]]]:
    """Each character, and the cell that it is part of. A cell that has several shows its letter in the first."""
    grid, view, signs = scene.grid, _page_view(scene.grid), signs_of(scene)
    taken = set(signs.values()) | (set() if grid.layout == "square" else {" "})
    letters = {
        tile: tile if _can_stand_for_itself(tile, cost) and tile not in taken else letter_for(cost)
        for tile, cost in (grid.legend or {}).items()
    }

    def lettered(cells: Iterable[Cell]) -> list[tuple[str, Cell | None]]:
        return [(signs.get(cell) or letters.get(tile := grid[cell]) or letter_for(tile), cell) for cell in cells]

    raster = view.raster
    if grid.layout == "square":
        yield from (lettered([raster.cell(column, row) for column in range(grid.width)]) for row in range(grid.height))
        return
    width, height = page_size(grid)
    page: list[list[tuple[str, Cell | None]]] = [[(" ", None)] * width for _ in range(height)]
    cells = list(raster.cells(raster.whole))
    for cell, first in zip(cells, lettered(cells), strict=True):
        column, row = (round(middle - 0.75) for middle in view.center(cell))
        for across, down in product(range(2), range(round(view.cell_height))):
            page[row + down][column + across] = (" ", cell) if across or down else first
    yield from page


def _page_view(grid: Grid) -> View:
    """A character is a pixel. Hexes become bricks, and a diamond's tips overlap its neighbours or are cut off."""
    frame = frame_of(grid)
    if frame.is_hex:
        return View(replace(frame, tile_size=(1, 1), hex_side=1), 2, 2 if frame.has_flat_tops else 1)
    return View(frame, 1, 1) if frame.layout == "square" else View(frame, 4, 2, left=-1)


def signs_of(scene: Scene) -> dict[Cell, str]:
    """What the path and the overlays write over the tiles."""
    signs: dict[Cell, str] = {}
    if scene.flow is not None:
        view = _page_view(scene.grid)
        for cell in view.raster.cells(view.raster.whole):
            if step := scene.flow_from(cell):
                (x, y), (next_x, next_y) = view.center(cell), view.center(view.beside(step, cell))
                signs[cell] = _ARROWS[1 + _sign(next_y - y)][1 + _sign(next_x - x)]
    signs |= dict.fromkeys(scene.area, AREA)
    if search := scene.search:
        signs |= {cell: OPEN if search.is_open(cell) else CLOSED for cell in search.nodes}
    signs |= dict.fromkeys(scene.route.cells, PATH)
    signs |= {cell: sign for cell, sign in [(scene.goal, GOAL), (scene.start, START)] if cell is not None}
    return signs


def letter_for(cost: float) -> str:
    """The character of a text map whose cost is nearest to this one."""
    if cost == WALL:
        return "#"
    return "." if cost < 1.5 else str(min(math.floor(cost + 0.5), 9))


def why_no_path(path: Path) -> str:
    reasons = {Status.START_BLOCKED: "the start is solid", Status.GOAL_BLOCKED: "the goal is solid"}
    return reasons.get(path.status, "no route joins the start and the goal")


def _can_stand_for_itself(tile: object, cost: float) -> bool:
    """Whether the tile is a character one column wide, which a reader would not take for something else."""
    return (
        isinstance(tile, str)
        and len(tile) == 1
        and tile.isprintable()
        and not unicodedata.category(tile).startswith("M")
        and unicodedata.east_asian_width(tile) not in ("W", "F")
        and (TEXT_LEGEND.get(tile, cost) == WALL) == (cost == WALL)
    )


def _sign(number: float) -> int:
    return (number > 0) - (number < 0)
