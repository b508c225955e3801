"""CSV and TSV files: tile ids with a legend, or costs."""

import re
from collections.abc import Hashable
from functools import cache
from itertools import chain
from pathlib import Path

from gridstar.maps.options import ChoiceNeeded, listed
from gridstar.maps.sheet import BLANK, Row, parse_field, read_sheet
from gridstar.maps.tiled.gids import ID_BITS
from gridstar.model.errors import MapError, OptionError, shown
from gridstar.model.grid import Grid, Placement
from gridstar.model.limits import WALL
from gridstar.model.numbers import as_real
from gridstar.model.palette import Legend

# Digits with no letter, such as (1) or 1,000, and what spreadsheets write for a failed number.
_FAILED_NUMBER = re.compile(r"[\W_]*\d[\W\d_]*|nan|#?n/a|#[\w/]+[!?]", re.IGNORECASE)
_LARGEST_TILED_ID = 2**24


def read_table(
    path: Path,
    placement: Placement,
    *,
    legend: Legend | None = None,
    default: float | None = None,
    wall: float | str | None = None,
    header: int | None = None,
) -> Grid:
    costs = {_as_tile(key): cost for key, cost in (legend or {}).items()}
    if wall is not None:
        if not isinstance(wall, str) and as_real(wall) is None:
            raise OptionError(f"wall is the one value that means solid, such as 0, not {shown(wall)}")
        wall = _as_tile(wall)
        costs[wall] = WALL
    rows = read_sheet(path, costs, header, any_name_is_a_tile=default is not None)
    tiles = _distinct(rows)
    _check_fields(rows, tiles, costs)
    if legend is None and default is None:
        return _cost_grid(rows, tiles, wall, placement)

    plain = cache(lambda tile: tile if tile in costs else _without_flags(tile))
    if default is None and (unknown := [tile for tile in tiles if plain(tile) not in costs and tile != WALL]):
        raise MapError(
            f"{_place(rows, unknown[0])}: the tile {shown(plain(unknown[0]))} has no cost; give "
            f"{listed(dict.fromkeys(map(plain, unknown)))} a cost with legend= or default={_hint(rows, unknown[0])}"
        )
    if any(plain(tile) != tile for tile in tiles):
        rows = [Row(row.line, list(map(plain, row.fields))) for row in rows]
    return Grid.from_tiles([row.fields for row in rows], costs, default, **placement)


def _cost_grid(rows: list[Row], tiles: list[Hashable], wall: float | str | None, placement: Placement) -> Grid:
    doubtful = [tile for tile in tiles if tile != wall and not (isinstance(tile, int | float) and tile > 0)]
    if doubtful:
        tile = doubtful[0]
        usage = "legend={-1: 1}, default=WALL for a Tiled layer of walls" if tile == -1 else f"legend={{{tile!r}: 1}}"
        error = MapError if isinstance(tile, str) else ChoiceNeeded
        raise error(
            f"{_place(rows, tile)}: {shown(tile)} is not a cost, and its meaning is not given. If it is solid and the "
            f"rest are costs, pass wall={shown(tile)}; if the values are tiles, pass legend= and default=, such as "
            f"{usage}{_hint(rows, tile)}. The values are {listed(dict.fromkeys(map(_without_flags, tiles)))}"
        )
    return Grid.from_costs([row.fields for row in rows], wall=wall, **placement)  # type: ignore[arg-type]


def _check_fields(rows: list[Row], tiles: list[Hashable], costs: Legend) -> None:
    """Refuses the slips that `default` would hide."""
    spellings = {key.casefold(): key for key in costs if isinstance(key, str) and len(key) > 1}
    for tile in tiles:
        if not isinstance(tile, str) or tile in costs:
            continue
        if tile == BLANK:
            fault = "the cell is blank; fill it in, or give blanks a cost with legend={'': 1}"
        elif _FAILED_NUMBER.fullmatch(tile):
            fault = f"{shown(tile)} is not a plain number; write it as in -1, 1000 or 2.5, or add it to the legend"
        elif twin := spellings.get(tile.casefold()):
            fault = f"{shown(tile)} differs from the legend's {shown(twin)} only in case; mend it, or add it there"
        else:
            continue
        raise MapError(f"{_place(rows, tile)}: {fault}{_hint(rows, tile)}")


def _as_tile(key: object) -> float | str:
    """A legend's key as the file's fields are read, so that "3" and 3 are one tile."""
    return parse_field(key) if isinstance(key, str) else key  # type: ignore[return-value]


def _without_flags(tile: Hashable) -> Hashable:
    """Tiled exports a flipped tile as its id with the flag bits set, printed as a signed or unsigned 32-bit number."""
    if isinstance(tile, int) and -(2**31) <= tile < 2**32 and tile & ID_BITS < _LARGEST_TILED_ID:
        return tile & ID_BITS
    return tile


def _distinct(rows: list[Row]) -> list[Hashable]:
    """In the order of first appearance."""
    return list(dict.fromkeys(chain.from_iterable(row.fields for row in rows)))


def _place(rows: list[Row], tile: Hashable) -> str:
    row = next(row for row in rows if tile in row.fields)
    return f"line {row.line}, cell {row.fields.index(tile) + 1}"


def _hint(rows: list[Row], tile: Hashable) -> str:
    return f"; header={rows[0].line} skips a header row" if tile in rows[0].fields and tile != -1 else ""
