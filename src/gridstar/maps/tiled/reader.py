"""Turns a Tiled map into a grid."""

from collections.abc import Sequence
from pathlib import Path

from gridstar.maps.files import naming
from gridstar.maps.options import ChoiceNeeded, listed
from gridstar.maps.outline import LayerSummary, Outline
from gridstar.maps.tiled.layers import paths
from gridstar.maps.tiled.painter import Painter
from gridstar.maps.tiled.terrain import CostFunction, Terrain
from gridstar.maps.tiled.tiled_map import TiledMap
from gridstar.model.grid import Grid, Placement
from gridstar.model.numbers import checked_flag
from gridstar.model.palette import Legend


def read_tiled(
    path: Path,
    placement: Placement,
    *,
    walls: str | Sequence[str] | None = None,
    legend: Legend | CostFunction | None = None,
    default: float | None = None,
    tile_shapes: bool = False,
) -> Grid:
    tile_shapes = checked_flag(tile_shapes, "tile_shapes")
    tiled_map = TiledMap(path, walls)
    terrain = Terrain(tiled_map.tilesets, legend, default, obey_properties=walls is None)
    painter = Painter(tiled_map, terrain, obey_properties=walls is None, tile_shapes=tile_shapes)
    # Walls go first: what lies under them needs no tileset and no cost.
    for layer in sorted(tiled_map.layers, key=lambda layer: layer not in tiled_map.wall_layers):
        with naming(layer.place):
            painter.paint(layer)
    if walls is None and legend is None and not (tiled_map.has_marks(tile_shapes) or painter.met_solid_object):
        raise ChoiceNeeded(
            "nothing says what is solid: name a layer with walls=, give tiles their costs with legend=, use their "
            "collision shapes with tile_shapes=True, or pass walls=[]. "
            f"The layers are: {listed(paths(tiled_map.layers))}"
        )
    from_file: Placement = {"tile_size": tiled_map.projection.cell_size}
    return painter.canvas.to_grid(terrain.legend, default, from_file | placement)


def outline_tiled(path: Path, *, walls: str | Sequence[str] | None = None) -> Outline:
    tiled_map = TiledMap(path, walls)
    outline = Outline(size=(len(tiled_map.window.columns), len(tiled_map.window.rows)))
    for layer in tiled_map.layers:
        with naming(layer.place):
            filled = sum(len(gids) - gids.count(0) for _, _, gids in layer.rows())
        contents = f"tiles, {filled:,} filled" if layer.has_tiles else f"objects, {len(layer.objects):,}"
        outline.layers.append(LayerSummary(layer.path, contents, layer in tiled_map.wall_layers))
    return outline
