"""Paints layers of tiles and of objects on a canvas."""

from collections.abc import Iterable, Sequence
from functools import cache
from itertools import compress, count

from gridstar.maps.files import naming
from gridstar.maps.tiled import placing
from gridstar.maps.tiled.canvas import Brush, Canvas
from gridstar.maps.tiled.gids import ID_BITS
from gridstar.maps.tiled.layers import Layer, marks_solid
from gridstar.maps.tiled.objects import MapObject
from gridstar.maps.tiled.shapes import Run, Shape, Window
from gridstar.maps.tiled.terrain import Terrain
from gridstar.maps.tiled.tiled_map import TiledMap
from gridstar.model.errors import shown
from gridstar.model.limits import WALL
from gridstar.model.numbers import Cell

Footprint = tuple[list[Run], list[tuple[Cell, Cell]]]

_OWN_CELL: Footprint = ([Run(0, 0, 1)], [])


class Painter:
    """With `obey_properties`, objects marked solid block cells on any layer."""

    def __init__(self, tiled_map: TiledMap, terrain: Terrain, *, obey_properties: bool, tile_shapes: bool) -> None:
        self.canvas = Canvas(tiled_map.window)
        self.met_solid_object = False
        self._map = tiled_map
        self._obey_properties = obey_properties
        self._tile_shapes = tile_shapes
        self._wall_brush = Brush(lambda below, gid: WALL if gid & ID_BITS else below)
        self._terrain_brush = Brush(terrain.cover)
        self._footprint = cache(self._tile_footprint)
        # Most collision shapes lie within their own cell, and those can be painted a row at a time.
        self._own_cell_brush = Brush(lambda below, gid: WALL if self._footprint(gid) == _OWN_CELL else below)
        self._wider_footprint = cache(lambda gid: None if self._footprint(gid) == _OWN_CELL else self._footprint(gid))

    def paint(self, layer: Layer) -> None:
        solid = layer in self._map.wall_layers
        for x, y, gids in layer.rows():
            self.canvas.paint(x, y, gids, self._wall_brush if solid else self._terrain_brush)
            if self._tile_shapes:
                self._stamp(x, y, gids)
        if solid or self._obey_properties or self._tile_shapes:
            for record in layer.objects:
                with naming(f"object {shown(record.fields['id'])}" if "id" in record else "an object"):
                    shapes = self._object_shapes(self._map.objects.resolve(record), solid)
                self.met_solid_object |= bool(shapes)
                self.canvas.block(*self._blocked_by(shapes, layer.offset, self.canvas.window))

    def _object_shapes(self, thing: MapObject, in_solid_layer: bool) -> list[Shape]:
        record, tile, projection = thing.record, thing.tile, self._map.projection
        solid = in_solid_layer or (self._obey_properties and marks_solid(thing.properties))
        if tile is None:
            return placing.drawn_object(record, projection) if solid else []
        shapes = placing.tile_object_base(record, tile, projection) if solid else []
        return shapes + (placing.tile_object_shapes(record, tile, projection) if self._tile_shapes else [])

    def _stamp(self, first_x: int, y: int, gids: Sequence[int]) -> None:
        """Blocks what the collision shapes of a row of tiles cover."""
        self.canvas.paint(first_x, y, gids, self._own_cell_brush)
        footprints = list(map(self._wider_footprint, gids))
        for x, (runs, steps) in zip(compress(count(first_x), footprints), filter(None, footprints), strict=True):
            self.canvas.block(
                (Run(y + run.y, x + run.start, x + run.stop) for run in runs),
                (((x + a[0], y + a[1]), (x + b[0], y + b[1])) for a, b in steps),
            )

    def _tile_footprint(self, gid: int) -> Footprint | None:
        """What a tile in cell (0, 0) blocks, as far as that could reach the map from any cell."""
        tile = self._map.tilesets.tile(gid)
        if not tile.shapes:
            return None
        reach = Window(*(range(-len(side), len(side)) for side in self.canvas.window))
        with naming(f"the collision shapes of gid {gid & ID_BITS}"):
            return self._blocked_by(placing.cell_shapes(gid, tile, self._map.projection), 0j, reach)

    def _blocked_by(self, shapes: Iterable[Shape], offset: complex, window: Window) -> Footprint:
        to_cells = self._map.projection.screen_to_cells
        placed = [shape.mapped(lambda point: to_cells(point + offset)) for shape in shapes]
        runs = dict.fromkeys(run for shape in placed for run in shape.runs(window))
        return list(runs), [step for shape in placed for step in shape.steps(window)]
