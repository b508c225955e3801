"""Tilesets: what a gid stands for."""

from bisect import bisect_right
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from gridstar.maps.files import linked_file, naming
from gridstar.maps.record import Record
from gridstar.maps.tiled.classes import Classes, class_of
from gridstar.maps.tiled.documents import properties_of, read_part
from gridstar.maps.tiled.gids import ID_BITS
from gridstar.model.errors import MapError


@dataclass(frozen=True)
class Tile:
    """One tile's definition. Most tiles have none of their own, and are blank."""

    tileset: Record
    kind: str = ""  # Tiled's "class"
    own_properties: dict[str, Any] = field(default_factory=dict)
    properties: dict[str, Any] = field(default_factory=dict)  # with the defaults of its class
    size: complex = 0j  # of its picture, in pixels; 0 when unknown
    shapes: list[Record] = field(default_factory=list)
    folder: Path = Path()  # where the templates of its shapes are looked for


class Tileset:
    """A map's or a template's use of a tileset, which may lie in a file of its own."""

    def __init__(self, entry: Record, folder: Path, classes: Classes) -> None:
        self._classes = classes
        self.first_gid = entry.whole("firstgid", 1, least=0)
        self.defined: dict[int, Tile] = {}
        self._blank = Tile(entry)
        self._fault = ""
        source = entry.text("source", "")
        try:
            with naming(f"tileset {source or entry.text('name', '')!r}"):
                path = linked_file(folder, source)
                self._read(read_part(path, "tileset") if source else entry, path.parent if source else folder)
        except MapError as error:
            # Maps often list tilesets that they do not use, or use only on layers that are solid anyway.
            self._fault = str(error)

    def tile(self, gid: int) -> Tile:
        if self._fault:
            raise MapError(f"{self._fault}; it is needed for the class, cost and solidity of gid {gid}")
        return self.defined.get(gid, self._blank)

    def _read(self, tileset: Record, folder: Path) -> None:
        width, height = tileset.whole("tilewidth", 0), tileset.whole("tileheight", 0)
        self._blank = Tile(tileset, size=complex(width, height))
        for entry in _tile_entries(tileset):
            # In a collection of images each tile has a size of its own, or that of a part of its image.
            own_width = entry.whole("width", entry.whole("imagewidth", width))
            own_height = entry.whole("height", entry.whole("imageheight", height))
            group = entry.record("objectgroup")
            kind, own = class_of(entry), properties_of(group) | properties_of(entry)  # The group's are from before 1.1.
            self.defined[self.first_gid + entry.whole("id")] = Tile(
                tileset,
                kind=kind,
                own_properties=own,
                properties=self._classes.defaults(kind, "tile") | own if kind else own,
                size=complex(own_width, own_height),
                shapes=group.records("objects"),
                folder=folder,
            )


class Tilesets:
    """All the tilesets of a map or a template."""

    def __init__(self, entries: list[Record], folder: Path, classes: Classes) -> None:
        self._tilesets = sorted((Tileset(entry, folder, classes) for entry in entries), key=lambda each: each.first_gid)
        self._first_gids = [tileset.first_gid for tileset in self._tilesets]

    def tile(self, gid: int) -> Tile:
        """The tile of a gid, whose flag bits are ignored. One that no tileset covers is blank."""
        gid &= ID_BITS
        index = bisect_right(self._first_gids, gid)
        return self._tilesets[index - 1].tile(gid) if index and gid else Tile(Record({}, "tileset"))

    def defined(self) -> Iterator[tuple[int, Tile]]:
        """Each gid that has a definition, whether the map uses it or not."""
        for index, tileset in enumerate(self._tilesets, 1):
            for gid, tile in tileset.defined.items():
                if bisect_right(self._first_gids, gid) == index:
                    yield gid, tile


def _tile_entries(tileset: Record) -> list[Record]:
    if not isinstance(tileset.fields.get("tiles"), dict) and "tileproperties" not in tileset:
        return tileset.records("tiles")
    # Before Tiled 1.2, JSON kept tiles and their properties in two objects, by id.
    tiles, properties = tileset.record("tiles"), tileset.record("tileproperties")
    return [
        Record(tiles.record(key).fields | {"id": key, "properties": properties.record(key).fields}, "a tile")
        for key in tiles.fields | properties.fields
    ]
