"""A scene as text, a character a cell."""

import math
import unicodedata
from collections.abc import Iterable, Iterator
from typing import Final, Unpack

from gridstar.model.grid import Grid
from gridstar.model.limits import WALL
from gridstar.model.numbers import Cell, Pair
from gridstar.model.path import Path, Status
from gridstar.model.text import TEXT_LEGEND
from gridstar.render.layout import Layout
from gridstar.render.scene import Overlays, Scene, checked_scene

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
    return "\n".join(map("".join, text_rows(checked_scene(grid, path, overlays))))


def text_rows(scene: Scene) -> Iterator[list[str]]:
    grid, layout, signs = scene.grid, Layout.of(scene.grid), signs_of(scene)
    taken = set(signs.values())
    letters = {
        tile: tile if _can_stand_for_itself(tile, cost) and tile not in taken else letter_for(cost)
        for tile, cost in (grid.legend or {}).items()
    }
    for row in range(grid.height):
        cells = (layout.cell(column, row) for column in range(grid.width))
        yield [signs.get(cell) or letters.get(tile := grid[cell]) or letter_for(tile) for cell in cells]


def signs_of(scene: Scene) -> dict[Cell, str]:
    """What the path and the overlays write over the tiles."""
    signs: dict[Cell, str] = {}
    if scene.flow is not None:
        layout = Layout.of(scene.grid)
        for x, y in layout.cells(layout.whole):
            if step := scene.flow.next((x, y)):
                signs[x, y] = _ARROWS[1 + _sign(step[1] - y) * layout.down][1 + _sign(step[0] - x)]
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


def _sign(number: int) -> int:
    return (number > 0) - (number < 0)
