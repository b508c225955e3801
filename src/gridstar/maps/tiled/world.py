"""The maps that make up a grid: a single one, or those that a .world file places side by side."""

import re
from collections.abc import Iterator
from functools import cache
from pathlib import Path

from gridstar.maps.files import linked_file, naming, parse_json, read_bytes
from gridstar.maps.joining import joined_window
from gridstar.maps.record import Record
from gridstar.maps.tiled.classes import Classes
from gridstar.maps.tiled.tiled_map import TiledMap
from gridstar.model.errors import MapError
from gridstar.model.numbers import Cell

_MAP_SUFFIXES = (".tmx", ".tmj", ".json", ".xml")


class World:
    def __init__(self, path: Path) -> None:
        self.path = path
        is_world = path.suffix.lower() == ".world"
        placed = list(_read_maps(path)) if is_world else [(TiledMap(path, Classes(path.parent)), 0j)]
        if not placed:
            raise MapError("the world has no maps")
        first, position = placed[0]
        self.projection, frame = first.projection, first.projection.frame
        self.offset = position + first.screen_left
        """Where on the screen the projection has its origin."""
        if not self.projection.has_diamonds:  # Cells count from the world's origin, in steps that keep hexes shifted.
            periods = 2 if frame.is_hex else 1
            period = complex(*frame.center((periods, periods))) - complex(*frame.center((0, 0)))
            self.offset = complex(self.offset.real % period.real, self.offset.imag % period.imag)
        self.maps = [(each, self._shift(each, position, first)) for each, position in placed]
        """Each map, and the cell of the world that is its (0, 0)."""
        self.window = joined_window([each.window.moved(*shift) for each, shift in self.maps])

    def _shift(self, tiled_map: TiledMap, position: complex, first: TiledMap) -> Cell:
        own, frame = tiled_map.projection, self.projection.frame
        origin = position + tiled_map.screen_left - self.offset
        pixels = [origin + complex(*own.frame.center((n, n))) for n in (0, 1)]
        x, y = frame.cell_at((pixels[0].real, pixels[0].imag))
        same_cells = (own.orientation, own.frame.tile_size) == (self.projection.orientation, frame.tile_size)
        if not same_cells or pixels != [complex(*frame.center((x + n, y + n))) for n in (0, 1)]:
            raise MapError(
                f"the cells of {tiled_map.name!r} do not line up with those of {first.name!r}: give them "
                "one shape and size, and move the maps onto one grid in Tiled, or load each map by itself"
            )
        return x, y


def _read_maps(path: Path) -> Iterator[tuple[TiledMap, complex]]:
    """Each map of a world, with its position in pixels."""
    world, classes_in = Record(parse_json(read_bytes(path)), "the file"), cache(Classes)

    @cache
    def read(name: str) -> TiledMap:
        file = linked_file(path.parent, name)
        with naming(f"map {name!r}"):
            return TiledMap(file, classes_in(file.parent), name)

    for entry in world.records("maps"):
        yield read(entry.text("fileName")), complex(entry.whole("x", 0), entry.whole("y", 0))
    for pattern in world.records("patterns"):
        for name, x, y in _matches(pattern.text("regexp"), path.parent):
            x = x * pattern.whole("multiplierX", 1) + pattern.whole("offsetX", 0)
            yield read(name), complex(x, y * pattern.whole("multiplierY", 1) + pattern.whole("offsetY", 0))


def _matches(regexp: str, folder: Path) -> Iterator[tuple[str, int, int]]:
    """The maps in the folder whose names match, with the two numbers that the pattern finds in each."""
    try:
        pattern = re.compile(regexp)
        for name in sorted(file.name for file in folder.iterdir() if file.suffix.lower() in _MAP_SUFFIXES):
            if match := pattern.search(name):
                x, y = map(int, match.groups(""))
                yield name, x, y
    except (re.error, ValueError, OSError, OverflowError, RecursionError) as error:
        raise MapError(f"the pattern {regexp!r} does not find two numbers in the names of maps ({error})") from None
