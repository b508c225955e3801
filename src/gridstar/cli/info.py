"""`gridstar info`: what a map file holds, so that a user can see which options to pass."""

from collections import Counter
from collections.abc import Hashable, Iterable, Iterator, Sequence
from itertools import product
from pathlib import Path
from typing import Any

import click

from gridstar.cli.map_options import map_options
from gridstar.maps.files import naming
from gridstar.maps.loading import load
from gridstar.maps.options import ChoiceNeeded
from gridstar.maps.outline import Outline
from gridstar.model.grid import Grid
from gridstar.model.limits import WALL
from gridstar.model.numbers import Cell
from gridstar.queries.pathfinder import Pathfinder

_MOST_TILES = 40
_MOST_REGIONS = 5
_AS_FLAGS = "Here options are flags: --walls LAYER, --level NAME, --legend TILE=COST. See --help."


@click.command()
@click.argument("map_file", metavar="MAP", type=click.Path(path_type=Path))
@map_options
def info(map_file: Path, load_options: dict[str, Any]) -> None:
    """Show a map's size, layers, tiles and regions."""
    from gridstar.maps.formats import format_of

    grid, advice = None, ""
    try:
        grid = load(map_file, **load_options)
    except ChoiceNeeded as choice:
        advice = str(choice).removeprefix(f"{map_file}: ")
    with naming(map_file):
        kind = format_of(map_file)
        outline = kind.outline_with(map_file, load_options)

    _section(f"{_plain(map_file)} is {kind.name}", _facts(grid, outline))
    _section("Levels", [[_plain(level)] for level in outline.levels])
    _section("Layers", [[_plain(name), contents, "walls" * solid] for name, contents, solid in outline.layers])
    if grid is None:
        _section("To see tiles and regions, add an option", [[_plain(advice)], [_AS_FLAGS]])
        return
    tiles = Counter(map(grid.__getitem__, _cells(grid)))
    _section(f"Tiles: {len(tiles):,}", _tile_rows(grid, tiles, outline))
    regions = sorted(_regions(grid), key=lambda region: -region[0])
    rows = [[_count(size, "cell"), f"from {start}"] for size, start in regions[:_MOST_REGIONS]]
    _section(f"Regions: {len(regions):,}", rows + _rest(len(regions) - _MOST_REGIONS) or [["no cell is open"]])


def _facts(grid: Grid | None, outline: Outline) -> list[list[str]]:
    if grid is None:
        return [["size", "{} by {} cells".format(*outline.size) if outline.size else "depends on the options"]]
    facts = [
        ["size", f"{grid.width} by {grid.height} cells"],
        ["origin", str(grid.origin)],
        ["tile size", "{:g} by {:g}".format(*grid.tile_size)],
    ]
    if grid.blocked_steps:
        facts.append(["thin walls", f"{len(grid.blocked_steps) // 2:,}"])
    return facts


def _tile_rows(grid: Grid, tiles: Counter[Hashable], outline: Outline) -> list[list[str]]:
    rows = []
    for tile, cells in tiles.most_common(_MOST_TILES):
        cost = tile if grid.legend is None else grid.legend.get(tile, WALL)
        label = "WALL" if tile == WALL else f"{tile:g}" if isinstance(tile, float) else repr(tile)
        if tile in outline.tile_names:
            label += f" {outline.tile_names[tile]!r}"
        rows.append([label, _count(cells, "cell"), "solid" if cost == WALL else f"cost {cost:g}"])
    return rows + _rest(len(tiles) - _MOST_TILES)


def _regions(grid: Grid) -> Iterator[tuple[int, Cell]]:
    """The size and first cell of each part that a unit cannot leave, unless it cuts corners."""
    finder = Pathfinder(grid, moves=4)
    left, top = grid.origin
    width = grid.width
    seen = bytearray(width * grid.height)
    for index, cell in enumerate(_cells(grid)):
        if not seen[index] and not grid.is_wall(cell):
            area = finder.reach(cell, WALL)
            for x, y in area:
                seen[(y - top) * width + x - left] = True
            yield len(area), cell


def _cells(grid: Grid) -> Iterable[Cell]:
    left, top = grid.origin
    return ((x, y) for y, x in product(range(top, top + grid.height), range(left, left + grid.width)))


def _section(title: str, rows: Sequence[Sequence[str]]) -> None:
    """A heading, and rows in columns; nothing when there are no rows."""
    if not rows:
        return
    widths = [max(len(row[column]) for row in rows if column < len(row)) for column in range(len(rows[0]))]
    click.secho(title, bold=True)
    for row in rows:
        click.echo("  " + "  ".join(map(str.ljust, row, widths)).rstrip())


def _rest(hidden: int) -> list[list[str]]:
    return [[f"and {hidden:,} more"]] if hidden > 0 else []


def _count(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'s' * (number != 1)}"


def _plain(name: object) -> str:
    """With control codes spelled out, so that a name from a file cannot steer the terminal."""
    return "".join(letter if letter.isprintable() else ascii(letter)[1:-1] for letter in str(name))
