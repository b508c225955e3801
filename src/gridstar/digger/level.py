"""Levels are text files, a character a cell:

# rock    : dirt    . tunnel    $ gold, in dirt    * a gem, which scares the enemies
M the miner    C a crawler    D a mole, which digs    W a watcher    + where the nearest watcher turns round
"""

from dataclasses import dataclass
from importlib.resources import files
from typing import Final

from gridstar import WALL, Grid

Cell = tuple[int, int]

ROCK, DIRT, TUNNEL = "#", ":", "."
CRAWLER, MOLE, WATCHER = "C", "D", "W"
LEGEND: Final = {DIRT: WALL, **dict.fromkeys("$*+MCDW", 1)}


@dataclass
class Level:
    grid: Grid
    start: Cell
    gold: list[Cell]
    gems: list[Cell]
    posts: list[Cell]
    dens: dict[Cell, str]  # where each enemy starts, and its kind


def read_level(text: str) -> Level:
    """Lifts the markers off the map, which leaves only rock, dirt and tunnel."""
    grid = Grid.from_text(text, LEGEND)

    def lift(marker: str, ground: str = TUNNEL) -> list[Cell]:
        cells = grid.find(marker)
        for cell in cells:
            grid[cell] = ground
        return cells

    dens = {cell: kind for kind in (CRAWLER, MOLE, WATCHER) for cell in lift(kind)}
    return Level(grid, lift("M")[0], lift("$", DIRT), lift("*"), lift("+"), dens)


def level_texts() -> list[str]:
    folder = files("gridstar.digger") / "levels"
    return [file.read_text("utf-8") for file in sorted(folder.iterdir(), key=lambda file: file.name)]
