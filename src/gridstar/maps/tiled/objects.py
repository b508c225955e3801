"""Objects, with what they inherit from templates and tiles."""

from dataclasses import replace
from pathlib import Path
from typing import Any, NamedTuple

from gridstar.maps.files import linked_file, naming
from gridstar.maps.record import Record
from gridstar.maps.tiled.classes import Classes, class_of
from gridstar.maps.tiled.documents import properties_of, read_part
from gridstar.maps.tiled.gids import ID_BITS
from gridstar.maps.tiled.tilesets import Tile, Tilesets

_SHAPE_FIELDS = ("ellipse", "capsule", "point", "polygon", "polyline", "text")


class MapObject(NamedTuple):
    record: Record
    tile: Tile | None
    properties: dict[str, Any]
    name: str
    kind: str  # its class, or else that of its tile
    gid: int  # in the map's own numbering, or 0

    @property
    def labels(self) -> list[str]:
        return [label for label in (self.name, self.kind) if label]

    @property
    def has_area(self) -> bool:
        """Points, text and polylines have none."""
        record = self.record
        if record.flag("point") or "text" in record or "polyline" in record:
            return False
        return bool(self.tile or "polygon" in record or (record.number("width", 0) and record.number("height", 0)))


class ObjectResolver:
    """Completes the objects of one map. Each template is read once."""

    def __init__(self, tilesets: Tilesets, folder: Path, classes: Classes) -> None:
        self._classes = classes
        self._tilesets = tilesets
        self._folder = folder
        self._templates: dict[tuple[Path, str], tuple[Record, Tilesets]] = {}

    def resolve(self, own: Record, folder: Path | None = None) -> MapObject:
        record, properties, kind, tilesets = own, properties_of(own), class_of(own), self._tilesets
        if source := own.text("template", ""):
            template, template_tilesets = self._template(folder or self._folder, source)
            inherited = template.fields
            if any(key in own for key in _SHAPE_FIELDS):
                inherited = {key: value for key, value in inherited.items() if key not in _SHAPE_FIELDS}
            record = Record(inherited | own.fields, "the object")
            properties = properties_of(template) | properties
            kind = kind or class_of(template)
            if "gid" not in own:
                tilesets = template_tilesets  # A template counts gids from a tileset of its own.
        gid, tile = record.whole("gid") if "gid" in record else 0, None
        inherited = self._classes.defaults(kind, "object")
        if gid:
            tile = tilesets.tile(gid)
            if kind in ("", tile.kind):
                kind, inherited = tile.kind, self._classes.defaults(tile.kind, "object") | tile.properties
            else:
                inherited = inherited | tile.own_properties
        own_gid = gid & ID_BITS if tilesets is self._tilesets else 0
        return MapObject(record, tile, inherited | properties, record.text("name", ""), kind, own_gid)

    def with_whole_shapes(self, tile: Tile) -> Tile:
        """Collision shapes are objects too, and may come from templates."""
        return replace(tile, shapes=[self.resolve(shape, tile.folder).record for shape in tile.shapes])

    def _template(self, folder: Path, source: str) -> tuple[Record, Tilesets]:
        if (folder, source) not in self._templates:
            path = linked_file(folder, source)
            with naming(f"template {source!r}"):
                template = read_part(path, "template")
                tilesets = Tilesets([template.record("tileset")], path.parent, self._classes)
                self._templates[folder, source] = Record(template.fields.get("object"), "its object"), tilesets
        return self._templates[folder, source]
