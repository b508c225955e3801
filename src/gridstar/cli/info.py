"""`gridstar info`: what a map file holds, so that a user can see which options to pass."""

from collections import Counter
from collections.abc import Hashable, Sequence
from pathlib import Path
from typing import Any

import click

from gridstar.cli.census import count_tiles
from gridstar.cli.map_options import file_name, map_options, with_flags
from gridstar.cli.terminal import counted, printable
from gridstar.maps.files import naming
from gridstar.maps.formats import format_of
from gridstar.maps.loading import load
from gridstar.maps.options import ChoiceNeeded
from gridstar.maps.outline import Outline
from gridstar.model.grid import Grid
from gridstar.model.limits import WALL
from gridstar.queries.pathfinder import Pathfinder

_MOST_TILES = 40
_MOST_OBJECTS = 100
_MOST_REGIONS = 5


@click.command()
@click.argument("map_file", metavar="MAP", type=file_name)
@map_options
def info(map_file: Path, load_options: dict[str, Any]) -> None:
    """Show a map's size, layers, objects, tiles and regions."""
    grid, advice = None, ""
    try:
        grid = load(map_file, **load_options)
    except ChoiceNeeded as choice:
        advice = str(choice).removeprefix(f"{map_file}: ")
    with naming(map_file):
        kind = format_of(map_file)
        outline = kind.outline_with(map_file, load_options)

    _section(f"{printable(map_file)} is {kind.name}", _facts(grid, outline))
    _section("Levels", [[printable(level)] for level in outline.levels])
    _section("Layers", [[printable(name), contents, role] for name, contents, role in outline.layers])
    _section("Objects", _object_rows(outline))
    _section("Tags", [[printable(tag)] for tag in outline.tags])
    if grid is None:
        _section("To see tiles and regions, add an option", [[printable(with_flags(advice))]])
        return
    tiles = count_tiles(grid)
    _section(f"Tiles: {len(tiles):,}", _tile_rows(grid, tiles, outline))
    regions = Pathfinder(grid).regions()
    rows = [[counted(len(region), "cell"), f"from {next(iter(region))}"] for region in regions[:_MOST_REGIONS]]
    _section(f"Regions: {len(regions):,}", rows + _rest(len(regions) - _MOST_REGIONS) or [["no cell is open"]])


def _facts(grid: Grid | None, outline: Outline) -> list[list[str]]:
    if grid is None:
        return [["size", "{} by {} cells".format(*outline.size) if outline.size else "depends on the options"]]
    facts = [
        ["size", f"{grid.width} by {grid.height} cells"],
        ["origin", str(grid.origin)],
        ["tile size", "{:g} by {:g}".format(*grid.tile_size)],
    ]
    if grid.layout != "square":
        facts.append(["layout", grid.layout + ("" if grid.hex_side is None else f", hex side {grid.hex_side:g}")])
    if grid.wrap:
        facts.append(["wrap", grid.wrap])
    if grid.blocked_steps:
        facts.append(["thin walls", f"{len(grid.blocked_steps) // 2:,}"])
    return facts


def _object_rows(outline: Outline) -> list[list[str]]:
    rows = []
    for (layer, name, kind, solid), count in outline.objects.most_common(_MOST_OBJECTS):
        labels = [f"name {name!r}" * bool(name), f"class {kind!r}" * bool(kind)]
        rows.append([printable(layer), ", ".join(filter(None, labels)), counted(count, "object"), "solid" * solid])
    return sorted(rows) + _rest(len(outline.objects) - _MOST_OBJECTS)


def _tile_rows(grid: Grid, tiles: Counter[Hashable], outline: Outline) -> list[list[str]]:
    rows = []
    for tile, cells in tiles.most_common(_MOST_TILES):
        cost = tile if grid.legend is None else grid.legend.get(tile, WALL)
        label = "WALL" if tile == WALL else f"{tile:g}" if isinstance(tile, float) else repr(tile)
        if tile in outline.tile_names:
            label += f" {outline.tile_names[tile]!r}"
        rows.append([label, counted(cells, "cell"), "solid" if cost == WALL else f"cost {cost:g}"])
    return rows + _rest(len(tiles) - _MOST_TILES)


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
