"""A map file, checked and taken apart."""

from collections.abc import Sequence
from pathlib import Path

from gridstar.maps.options import layer_names
from gridstar.maps.tiled.documents import read_document
from gridstar.maps.tiled.layers import extent, marks_solid, read_layers, select
from gridstar.maps.tiled.objects import ObjectResolver
from gridstar.maps.tiled.projection import Projection
from gridstar.maps.tiled.tilesets import Tilesets
from gridstar.model.errors import MapError


class TiledMap:
    """Its layers, tilesets and geometry, and which layers are the walls."""

    def __init__(self, path: Path, walls: str | Sequence[str] | None) -> None:
        document = read_document(path)
        if (kind := document.text("type", "map")) != "map":
            raise MapError(f"this is not a Tiled map: it holds {kind!r}")
        if "layers" not in document:
            raise MapError("this is not a Tiled map or an LDtk project: it has neither 'layers' nor 'levels'")
        orientation = document.text("orientation", "orthogonal")
        if orientation not in ("orthogonal", "isometric"):
            raise MapError(f"{orientation} maps are not supported; only orthogonal and isometric ones are")
        tile_width, tile_height = (document.whole(side, least=1) for side in ("tilewidth", "tileheight"))
        self.projection = Projection(tile_width, tile_height, isometric=orientation == "isometric")
        self.layers = read_layers(document)
        self.window = extent(document, self.layers)
        self.tilesets = Tilesets(document.records("tilesets"), path.parent)
        self.objects = ObjectResolver(self.tilesets, path.parent)
        if walls is None:
            self.wall_layers = {layer for layer in self.layers if layer.looks_solid}
        else:
            self.wall_layers = {layer for name in layer_names(walls) for layer in select(self.layers, name)}

    def has_marks(self, tile_shapes: bool) -> bool:
        """Whether a layer or a tile is marked solid, even one that leaves this map open."""
        marked = (marks_solid(tile.properties) or (tile_shapes and tile.shapes) for _, tile in self.tilesets.defined())
        return bool(self.wall_layers) or any(marked)
