"""CSV and TSV files: tile ids with a legend, or costs."""

import re
from collections.abc import Hashable
from functools import cache
from itertools import chain
from pathlib import Path

from gridstar.maps.guesses import refuse_idle_legend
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
    given = {_as_tile(key): cost for key, cost in (legend or {}).items()}
    costs = dict(given)
    if wall is not None:
        if not isinstance(wall, str) and as_real(wall) is None:
            raise OptionError(f"wall is the one value that means solid, such as 0, not {shown(wall)}")
        wall = _as_tile(wall)
        costs[wall] = WALL
    rows = read_sheet(path, costs, header, any_name_is_a_tile=default is not None)
    tiles = _distinct(rows)
    holds_costs = legend is None and default is None
    _check_fields(rows, tiles, costs, holds_costs)
    if holds_costs:
        return _cost_grid(rows, tiles, wall, placement)

    plain = cache(lambda tile: tile if tile in costs else _without_flags(tile))
    if default is None and (unknown := [tile for tile in tiles if plain(tile) not in costs and tile != WALL]):
        raise MapError(
            f"{_place(rows, unknown[0])}: the tile {shown(plain(unknown[0]))} has no cost; give "
            f"{listed(dict.fromkeys(map(plain, unknown)))} a cost with legend= or default={_hint(rows, unknown[0])}"
        )
    if any(plain(tile) != tile for tile in tiles):
        rows = [Row(row.line, list(map(plain, row.fields))) for row in rows]
    refuse_idle_legend([list(map(plain, tiles))], given, costs, default)
    return Grid.from_tiles([row.fields for row in rows], costs, default, **placement)


def _cost_grid(rows: list[Row], tiles: list[Hashable], wall: float | str | None, placement: Placement) -> Grid:
    values = [row.fields for row in rows]
    zeros_and_ones = set(tiles) <= {0, 1}
    if zeros_and_ones and wall == 1:
        return Grid.from_walls(values, **placement)
    doubtful = [tile for tile in tiles if tile != wall and not (isinstance(tile, int | float) and tile > 0)]
    if not doubtful:
        return Grid.from_costs(values, wall=wall, **placement)  # type: ignore[arg-type]
    tile = -1 if -1 in doubtful else doubtful[0]
    as_tiles = f"if the values are tiles, and only {shown(tile)} is open, pass legend={{{tile!r}: 1}}, default=WALL"
    if zeros_and_ones:
        advice = "Pass wall=1 if the ones are solid, or wall=0 if the zeros are"
    elif len(doubtful) == 1 and wall is None:
        advice = f"If it is solid and the rest are costs, pass wall={tile!r}; {as_tiles}"
    else:
        advice = f"Give each value its cost with legend=; or, {as_tiles}"
    raise (MapError if isinstance(tile, str) else ChoiceNeeded)(
        f"{_place(rows, tile)}: {shown(tile)} is not a cost, and its meaning is not given. {advice}"
        f"{_hint(rows, tile)}. The values are {listed(dict.fromkeys(map(_without_flags, tiles)))}"
    )


def _check_fields(rows: list[Row], tiles: list[Hashable], costs: Legend, holds_costs: bool) -> None:
    """Refuses the slips that `default` would hide."""
    spellings = {key.casefold(): key for key in costs if isinstance(key, str) and len(key) > 1}
    for tile in tiles:
        if not isinstance(tile, str) or tile in costs:
            continue
        if tile == BLANK:
            fault = "the cell is blank; fill it in"
        elif _FAILED_NUMBER.fullmatch(tile):
            fault = f"{shown(tile)} is not a plain number; write it as in -1, 1000 or 2.5"
        elif twin := spellings.get(tile.casefold()):
            fault = f"{shown(tile)} differs from the legend's {shown(twin)} only in case; mend it"
        else:
            continue
        if not holds_costs:
            fault += f", or give it a cost, as in legend={{{tile!r}: 1}}"
        elif not costs:
            fault += f", or pass wall={tile!r} if it is solid"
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
    only_on_top = isinstance(tile, str) and not any(tile in row.fields for row in rows[1:])
    return f"; header={rows[0].line} skips a header row" if only_on_top and len(rows) > 1 else ""
