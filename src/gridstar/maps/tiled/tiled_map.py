"""A map file, checked and taken apart."""

from pathlib import Path

from gridstar.maps.files import FORMATS_READ
from gridstar.maps.tiled.classes import Classes
from gridstar.maps.tiled.documents import read_document
from gridstar.maps.tiled.layers import extent, read_layers, solid_mark
from gridstar.maps.tiled.objects import ObjectResolver
from gridstar.maps.tiled.projection import Projection
from gridstar.maps.tiled.tilesets import Tilesets
from gridstar.model.errors import MapError


class TiledMap:
    """Its layers, tilesets and geometry. `name` is what its world calls it, if it is in one."""

    def __init__(self, path: Path, classes: Classes, name: str = "") -> None:
        document = read_document(path)
        if (kind := document.text("type", "map")) != "map":
            raise MapError(f"this is not a Tiled map: it holds {kind!r}. {FORMATS_READ}")
        if missing := [key for key in ("layers", "tilewidth") if key not in document]:
            raise MapError(f"this is not a Tiled map or an LDtk project: it has no {missing[0]!r}. {FORMATS_READ}")
        self.name = name
        self.place = f"map {name!r}" if name else ""
        self.projection = Projection.of(document)
        # Tiled moves an isometric map to the right, so that all of it lies on the screen.
        width = int(self.projection.tile_size.real)
        self.screen_left = document.whole("height", 0) * width // 2 if self.projection.isometric else 0
        self.layers = read_layers(document, classes)
        self.window = extent(document, self.layers)
        self.tilesets = Tilesets(document.records("tilesets"), path.parent, classes)
        self.objects = ObjectResolver(self.tilesets, path.parent, classes)

    def has_solid_tiles(self) -> bool:
        """In its tilesets, even if it uses none of them."""
        return any(solid_mark(tile.properties) for _, tile in self.tilesets.defined())

    def has_tile_shapes(self) -> bool:
        return any(tile.shapes for _, tile in self.tilesets.defined())
