"""Paints layers of tiles and of objects on a canvas."""

from collections.abc import Hashable, Sequence
from functools import cache
from itertools import compress, count

from gridstar.maps.files import naming
from gridstar.maps.tiled import placing
from gridstar.maps.tiled.canvas import Brush, Canvas
from gridstar.maps.tiled.coverage import Coverage, CoverageMaker
from gridstar.maps.tiled.gids import ID_BITS
from gridstar.maps.tiled.layers import Layer
from gridstar.maps.tiled.objects import MapObject
from gridstar.maps.tiled.shapes import Shape
from gridstar.maps.tiled.solidity import Solidity, place_of
from gridstar.maps.tiled.terrain import EMPTY, CostFunction, Terrain
from gridstar.maps.tiled.tiled_map import TiledMap
from gridstar.maps.window import Window
from gridstar.model.limits import WALL
from gridstar.model.palette import Legend

_OWN_CELL = Coverage([Window(range(1), range(1))], [])


class Painter:
    def __init__(
        self,
        tiled_map: TiledMap,
        walls: list[str] | None,
        legend: Legend | CostFunction | None,
        default: float | None,
        tile_shapes: bool,
        margin: float = 0,
    ) -> None:
        self.map = tiled_map
        self.terrain = Terrain(tiled_map.tilesets, legend, default, obey_properties=walls is None)
        self.solidity = Solidity(tiled_map, walls, self.terrain.given, tile_shapes=tile_shapes)
        self.canvas = Canvas(tiled_map.window, tiled_map.projection)
        self.met_solid_object = False
        self._tile_shapes = tile_shapes
        self._coverages = CoverageMaker(tiled_map.projection, margin)
        self._coverage = cache(self._tile_coverage)
        # Most collision shapes lie within their own cell, and those can be painted a row at a time.
        self._own_cell_brush = Brush(lambda below, gid: WALL if self._coverage(gid, 0) == _OWN_CELL else below)
        self._reaches_out = cache(lambda gid: self._coverage(gid, 0) != _OWN_CELL and any(self._coverage(gid, 0)))

    def paint(self, ground: set[Layer] | None) -> None:
        """Walls go first: what lies under them needs no tileset and no cost."""
        layers, stated, guessed = self.map.layers, self.solidity.stated, self.solidity.guessed
        if ground is not None:
            ground_brush = Brush(lambda below, gid: below if gid & ID_BITS == EMPTY else "ground")
            self._paint_tiles([layer for layer in layers if layer in ground], ground_brush, stamp=False)
            self.canvas.wall_off_empty_cells()
        self._paint_objects()
        opened = set[int]()

        def wall_unless_opened(below: Hashable, gid: int) -> Hashable:
            if gid & ID_BITS and self.terrain.is_opened(gid & ID_BITS):
                opened.add(gid)
                return below
            return WALL if gid & ID_BITS else below

        wall_brush = Brush(lambda below, gid: WALL if gid & ID_BITS else below)
        self._paint_tiles([layer for layer in layers if layer in stated], wall_brush)
        self._paint_tiles([layer for layer in layers if layer in guessed], Brush(wall_unless_opened))
        rest = [layer for layer in layers if layer not in stated and (opened or layer not in guessed)]
        self._paint_tiles(rest, Brush(self.terrain.cover))

    def _paint_tiles(self, layers: list[Layer], brush: Brush, *, stamp: bool = True) -> None:
        for layer in layers:
            with naming(layer.place):
                for x, y, gids in layer.rows():
                    self.canvas.paint(x, y, gids, brush)
                    if stamp and self._tile_shapes:
                        self._stamp(x, y, gids)

    def _paint_objects(self) -> None:
        """All together, so that too many are refused before any is painted."""
        shapes: list[Shape] = []
        for layer, thing, solid in self.solidity.objects:
            if solid or (self._tile_shapes and thing.tile):
                with naming(place_of(layer, thing.record.fields)):
                    own = self._object_shapes(thing, solid)
                shapes += placing.shifted(own, layer.offset) if layer.offset else own
        self.met_solid_object = bool(shapes)
        if shapes:
            self.canvas.block(self._coverages.make(shapes, self.canvas.window))

    def _object_shapes(self, thing: MapObject, solid: bool) -> list[Shape]:
        record, tile, projection = thing.record, thing.tile, self.map.projection
        if tile is None:
            return placing.drawn_object(record, projection)
        shapes = placing.tile_object_base(record, tile, projection) if solid else []
        if self._tile_shapes:
            shapes += placing.tile_object_shapes(record, self.map.objects.with_whole_shapes(tile), projection)
        return shapes

    def _stamp(self, first_x: int, y: int, gids: Sequence[int]) -> None:
        """Blocks what the collision shapes of a row of tiles cover."""
        self.canvas.paint(first_x, y, gids, self._own_cell_brush)
        for x in compress(count(first_x), map(self._reaches_out, gids)):
            index, line = self.map.projection.along_lines((x, y))
            parity = line & self.map.projection.frame.is_hex
            coverage = self._coverage(gids[x - first_x], parity)
            self._coverages.charge([coverage.crossings()])
            self.canvas.block(coverage.moved(index, line - parity))

    def _tile_coverage(self, gid: int, line: int) -> Coverage:
        """What a tile in the first cell of line 0 or 1 blocks, as far as that could reach the map from any cell."""
        projection, tile = self.map.projection, self.map.tilesets.tile(gid)
        if not tile.shapes:
            return Coverage([], [])
        reach = Window(*(range(-len(side), len(side) + 1) for side in self.canvas.window))
        with naming(f"the collision shapes of gid {gid & ID_BITS}"):
            shapes = placing.cell_shapes(gid, self.map.objects.with_whole_shapes(tile), projection)
            corner = projection.picture_corner(projection.along_lines((0, line)))
            return self._coverages.make(placing.shifted(shapes, corner), reach)
