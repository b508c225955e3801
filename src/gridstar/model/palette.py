"""What a grid's tiles are and cost.

A grid stores one float a cell, the tile's *code*. `WALL` is always its own code. Without a legend a code is the cost
itself; with one, it numbers the tile.
"""

import math
import re
from array import array
from collections.abc import Callable, Hashable, Mapping, Sized
from itertools import chain
from operator import itemgetter
from struct import Struct
from typing import Any

from gridstar.model.errors import GridstarError, MapError, shown
from gridstar.model.limits import MAX_COST, MIN_COST, WALL, checked_cost
from gridstar.model.numbers import Cell, as_real, is_bool

Legend = Mapping[Any, float]
Locate = Callable[[int], Cell]
"""Gives the cell of a value's index, for messages."""

_WHOLE_NUMBER = re.compile(r" *[+-]?[0-9]{1,18} *")


def checked_legend(legend: object, error: type[GridstarError] = MapError) -> dict[Hashable, float]:
    if not isinstance(legend, Mapping):
        raise error(f"legend is a mapping from tiles to costs, not {shown(legend)}")
    costs = {tile: checked_cost(cost, f"the legend's cost for {shown(tile)}", error) for tile, cost in legend.items()}
    if costs.pop(WALL, WALL) != WALL:
        raise error("WALL is always solid, so a legend cannot give it a cost: give breakable walls a tile of their own")
    return costs


def refuse_digits_as_numbers(legend: Legend, tiles: Legend, error: type[GridstarError]) -> None:
    """`{2: WALL}` for a text map would do nothing, and nobody would know."""
    for tile in legend:
        if type(tile) is int and 0 < tile < 10 and tile not in tiles and str(tile) in tiles.keys() - legend.keys():
            raise error(f"the legend has the number {tile}, but this grid's tiles are characters: write '{tile}'")


class CostPalette:
    """The tile is the cost itself."""

    legend = None
    default = None

    def tile(self, code: float) -> Any:
        return code

    def cost(self, code: float) -> float:
        return code

    def code_of(self, tile: object) -> float | None:
        return as_real(tile)

    def knows(self, codes: set[float]) -> bool:
        costs = codes - {WALL}
        return not costs or (not math.isnan(sum(costs)) and min(costs) >= MIN_COST and max(costs) <= MAX_COST)

    def prices(self, overrides: Legend) -> dict[float, float]:
        """The cost of each code that is not its own cost."""
        return {code: cost for tile, cost in overrides.items() if (code := as_real(tile)) is not None and code > 0}

    def admit(self, tile: object, cell: Cell) -> float:
        if type(tile) is float and (MIN_COST <= tile <= MAX_COST or tile == WALL):
            return tile
        if is_bool(tile):
            raise MapError(
                f"cell {cell} is {tile}, but a bool could mean solid or open: use WALL and 1, "
                "or read bools with Grid.from_walls or Grid.from_walkable"
            )
        number = as_real(tile)
        if number is not None and not number > 0:
            raise MapError(
                f"cell {cell} is {number:g}, which is no cost: write WALL for a solid cell, or name the solid value, "
                "as in Grid.from_costs(rows, wall=0) or wall=-1. If 0 is open and 1 is solid, use Grid.from_walls(rows)"
            )
        return checked_cost(tile, f"the cost of cell {cell}")

    def encode(self, values: Any, locate: Locate, wall: object = None) -> "array[float]":
        if not isinstance(values, list):
            return self._encode_array(values, locate, wall)
        wall_is_nan = wall != wall

        def code(value: Any, cell: Cell) -> float:
            if value is None or value == wall or (wall_is_nan and value != value):
                return WALL
            return self.admit(float(value) if wall == 0 and is_bool(value) else value, cell)

        if wall != 0 and bool in set(map(type, chain(*values))):  # among distinct values, True would hide behind 1
            index, value = next(each for each in enumerate(chain(*values)) if type(each[1]) is bool)
            self.admit(value, locate(index))
        return _encode_distinct(values, code, locate)

    def _encode_array(self, values: Any, locate: Locate, wall: object) -> "array[float]":
        if values.dtype.kind == "U" or (values.dtype.kind == "b" and wall != 0):
            return self.encode([values.tolist()], locate, wall)
        costs = values.astype(float)
        if wall is not None:
            costs[values != values if wall != wall else values == wall] = WALL
        allowed = (costs >= MIN_COST) & ((costs <= MAX_COST) | (costs == WALL))
        index = int(allowed.argmin())
        self.admit(costs.item(index), locate(index))
        return _codes_from(costs)


class TilePalette:
    """A legend gives each tile its cost. Tiles that cost `default` join the legend when they are first used."""

    def __init__(self, legend: Legend, default: float | None) -> None:
        self.legend = checked_legend(legend)
        self.default = None if default is None else checked_cost(default, "default")
        self._tiles = list(self.legend)
        self._codes = {WALL: WALL, **{tile: float(code) for code, tile in enumerate(self._tiles)}}

    def tile(self, code: float) -> Any:
        return WALL if code == WALL else self._tiles[int(code)]

    def cost(self, code: float) -> float:
        return WALL if code == WALL else self.legend[self._tiles[int(code)]]

    def code_of(self, tile: object) -> float | None:
        try:
            return self._codes.get(tile)
        except TypeError:
            return None

    def knows(self, codes: set[float]) -> bool:
        return all(code == WALL or (code.is_integer() and 0 <= code < len(self._tiles)) for code in codes)

    def prices(self, overrides: Legend) -> dict[float, float]:
        return {self._codes[tile]: overrides.get(tile, cost) for tile, cost in self.legend.items()}

    def admit(self, tile: object, cell: Cell) -> float:
        code = self.code_of(tile)
        return self.encode([[tile]], lambda _: cell)[0] if code is None else code

    def encode(self, values: Any, locate: Locate) -> "array[float]":
        newcomers: dict[Hashable, float] = {}

        def code(tile: Hashable, cell: Cell) -> float:
            if tile in self._codes:
                return self._codes[tile]
            twin = _other_spelling(tile)
            if twin is not None and self.legend.get(twin, self.default) != self.default:
                raise MapError(
                    f"cell {cell} holds {shown(tile)}, but the legend has {shown(twin)}, and text is never the same "
                    f"tile as a number: make both text or both numbers, or add {shown(tile)} to the legend"
                )
            if self.default is None or tile != tile:
                raise MapError(
                    f"cell {cell} holds the tile {shown(tile)}, which has no cost: add it to the legend or give a "
                    f"default (the legend has {shown(self._tiles)})"
                )
            return newcomers.setdefault(tile, float(len(self._tiles) + len(newcomers)))

        codes = _encode_distinct(values, code, locate)
        if self.default is not None:
            self.legend.update(dict.fromkeys(newcomers, self.default))
            self._tiles.extend(newcomers)
            self._codes.update(newcomers)
        return codes


Palette = CostPalette | TilePalette


def encode_truth(values: Any, locate: Locate, if_true: float, if_false: float) -> "array[float]":
    """Codes for rows that only tell solid from open."""
    if not isinstance(values, list) and values.dtype.kind != "U":
        import numpy

        return _codes_from(numpy.where(values.astype(bool), if_true, if_false))
    values = list(chain(*values)) if isinstance(values, list) else values
    suspect = any(issubclass(kind, Sized) for kind in set(map(type, values)))
    for index, value in enumerate(values if suspect else ()):
        if isinstance(value, Sized) and len(value):  # "0" and (0, 0, 0) are true
            raise MapError(
                f"cell {locate(index)} is {shown(value)}, which is no truth value: "
                "Grid.from_text reads characters, and Grid.from_tiles other tiles"
            )
    return array("d", [if_true if value else if_false for value in values])


def _other_spelling(tile: Hashable) -> Hashable:
    """A whole number as text, such text as its number, and otherwise None."""
    if isinstance(tile, str):
        return int(tile) if _WHOLE_NUMBER.fullmatch(tile) else None
    return str(tile) if type(tile) is int and abs(tile) < 2**63 else None


def _encode_distinct(values: Any, code: Callable[[Any, Cell], float], locate: Locate) -> "array[float]":
    """Asks `code` once for each distinct value, so that no Python runs for each cell."""
    if not isinstance(values, list):
        import numpy

        distinct, firsts = numpy.unique(values, return_index=True)
        table = [code(value, locate(first)) for value, first in zip(distinct.tolist(), firsts.tolist(), strict=True)]
        return _codes_from(numpy.array(table)[distinct.searchsorted(values)])
    width = len(values[0])
    codes, row_format = array("d", [0.0]) * (width * len(values)), Struct(f"{width}d")
    known: dict[Any, float] = {}
    with memoryview(codes).cast("B") as content:
        for y, row in enumerate(values):
            try:
                found = _look_up(row, known)
            except (KeyError, TypeError):
                for index, value in enumerate(row, y * width):
                    if _is_new(value, known, locate, index):
                        known[value] = code(value, locate(index))
                found = _look_up(row, known)
            content[y * row_format.size : (y + 1) * row_format.size] = row_format.pack(*found)
    return codes


def _look_up(row: Any, known: dict[Any, float]) -> Any:
    """Three times as fast as `map`. Of a single key, itemgetter would not make a tuple."""
    return itemgetter(*row)(known) if len(row) > 1 else (known[row[0]],)


def _is_new(value: Any, known: dict[Any, float], locate: Locate, index: int) -> bool:
    try:
        return value not in known
    except TypeError:
        raise MapError(f"cell {locate(index)} holds {shown(value)}, but a tile must be hashable") from None


def _codes_from(doubles: Any) -> "array[float]":
    codes = array("d", [0.0]) * len(doubles)
    memoryview(codes)[:] = doubles.data
    return codes
