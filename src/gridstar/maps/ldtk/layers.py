"""A level's layers of values and of tiles."""

import math
from collections.abc import Hashable, Iterator
from functools import cached_property
from itertools import chain, product
from typing import Any

from gridstar.maps.files import naming
from gridstar.maps.record import Record
from gridstar.model.errors import MapError, shown
from gridstar.model.limits import checked_size
from gridstar.model.numbers import Cell, as_whole


class Layer:
    """An IntGrid layer, a layer of tiles that were painted or placed by rules, or a layer of entities."""

    def __init__(self, record: Record) -> None:
        self.record = record
        self.name, self.kind = record.text("__identifier"), record.text("__type")
        self.has_values, self.has_cells = self.kind == "IntGrid", self.kind != "Entities"
        self.place = f"layer {self.name!r}"

    @cached_property
    def size(self) -> tuple[int, int]:
        with naming(self.place):
            return checked_size(self.record.whole("__cWid"), self.record.whole("__cHei"))

    @cached_property
    def side(self) -> int:
        with naming(self.place):
            return self.record.whole("__gridSize", least=1)

    @cached_property
    def offset(self) -> complex:
        with naming(self.place):
            return complex(self.record.number("__pxTotalOffsetX", 0), self.record.number("__pxTotalOffsetY", 0))

    def rows(self) -> list[list[Hashable]]:
        width, height = self.size
        with naming(self.place):
            values = _values(self.record, width, height)
        return [values[start : start + width] for start in range(0, len(values), width)]

    def tiles(self) -> list[Record]:
        """From the bottom up."""
        return self.record.records("autoLayerTiles") + self.record.records("gridTiles")

    def cells_under(self, tile: Record, grid: "Layer") -> Iterator[Cell]:
        """The cells of another layer whose centres lie under one of this layer's tiles, or the one under its middle."""
        if len(position := tile.wholes("px")) != 2:
            raise MapError(f"'px' should be two numbers, not {shown(position)}")
        corner, length = (complex(*position) + self.offset - grid.offset) / grid.side, self.side / grid.side
        width, height = grid.size
        return product(_centres_within(corner.real, length, width), _centres_within(corner.imag, length, height))

    def count(self) -> int:
        """Of its filled cells, tiles or entities."""
        if self.has_values:
            return sum(len(row) - row.count(0) for row in self.rows())
        return len(self.tiles()) + len(self.record.values("entityInstances"))

    def things(self) -> list[Hashable]:
        """Its different values, tiles or entities."""
        if self.has_values:
            return [value for value in dict.fromkeys(chain(*self.rows())) if value]
        entities = [each.text("__identifier") for each in self.record.records("entityInstances")]
        return list(dict.fromkeys([*entities, *(tile.whole("t", 0) for tile in self.tiles())]))


def _centres_within(start: float, length: float, cells: int) -> range:
    first, stop = math.ceil(start - 0.5), math.ceil(start + length - 0.5)
    if first == stop:
        first = math.floor(start + length / 2)
    return range(max(first, 0), min(max(stop, first + 1), cells))


def _values(layer: Record, width: int, height: int) -> list[Any]:
    if "intGridCsv" in layer:
        values = layer.values("intGridCsv")
    elif "intGrid" in layer:
        values = _from_sparse(layer.records("intGrid"), width * height)
    else:
        raise MapError("'intGridCsv' is missing")
    if len(values) != width * height:
        raise MapError(f"it holds {len(values):,} values, but {width} by {height} cells need {width * height:,}")
    if set(map(type, values)) != {int} or min(values) < 0:
        given, values = values, list(map(as_whole, values))  # Some scripts write 7.0 for 7.
        for index, value in enumerate(values):
            if value is None or value < 0:
                cell = divmod(index, width)[::-1]
                raise MapError(f"cell {cell} holds {shown(given[index])}, which is no IntGrid value")
    return values


def _from_sparse(entries: list[Record], count: int) -> list[int]:
    """Before 0.8 only the filled cells were saved, and their values counted from 0."""
    values = [0] * count
    for entry in entries:
        index = entry.whole("coordId", least=0)
        if index >= count:
            raise MapError(f"'coordId' {index} lies past its {count:,} cells")
        values[index] = entry.whole("v") + 1
    return values
