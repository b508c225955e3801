"""Turns a Tiled map, or a world of them, into a grid."""

from collections.abc import Hashable, Mapping, Sequence
from pathlib import Path

from gridstar.maps.files import naming
from gridstar.maps.joining import Rows, joined_rows
from gridstar.maps.options import layer_names, listed
from gridstar.maps.outline import LayerSummary, ObjectSummary, Outline
from gridstar.maps.tiled import doubts
from gridstar.maps.tiled.arrangement import arrangement_for, to_grid
from gridstar.maps.tiled.layers import Layer, named
from gridstar.maps.tiled.painter import Painter
from gridstar.maps.tiled.terrain import CostFunction
from gridstar.maps.tiled.tiled_map import TiledMap
from gridstar.maps.tiled.world import World
from gridstar.model.errors import MapError, OptionError, shown
from gridstar.model.grid import Grid, Placement
from gridstar.model.limits import WALL
from gridstar.model.numbers import as_real, checked_flag
from gridstar.model.palette import Legend

_WIDEST_MARGIN = 1e9


def read_tiled(
    path: Path,
    placement: Placement,
    *,
    walls: str | Sequence[str] | None = None,
    ground: str | Sequence[str] | None = None,
    legend: Legend | CostFunction | None = None,
    default: float | None = None,
    tile_shapes: bool = False,
    margin: float = 0,
) -> Grid:
    tile_shapes, pixels = checked_flag(tile_shapes, "tile_shapes"), as_real(margin)
    if pixels is None or not 0 <= pixels <= _WIDEST_MARGIN:
        raise OptionError(f"margin is a number of pixels, 0 or more, not {shown(margin)}")
    world = World(path)
    arrangement = arrangement_for(world, placement)
    painters, floors = _painters(world, walls, legend, default, tile_shapes, pixels), _ground_layers(world, ground)
    for painter in painters.values():
        with naming(painter.map.place):
            painter.solidity.refuse_mixed_layers()
            painter.paint(floors)
    painted = list(painters.values())
    if walls is None and ground is None and legend is None:
        doubts.refuse_unmarked(painted, tile_shapes)
    has_keys = isinstance(legend, Mapping) and bool(legend)
    doubts.refuse_nonsense(painted, has_keys=has_keys, may_be_open=bool(legend) or ground is not None)
    rows, costs = _tiles(world, painters)
    steps = [
        ((ax + dx, ay + dy), (bx + dx, by + dy))
        for tiled_map, (dx, dy) in world.maps
        for (ax, ay), (bx, by) in painters[tiled_map].canvas.thin_walls
    ]
    return to_grid(rows, steps, arrangement, costs, default, placement)


def _painters(
    world: World,
    walls: str | Sequence[str] | None,
    legend: Legend | CostFunction | None,
    default: float | None = None,
    tile_shapes: bool = False,
    margin: float = 0,
) -> dict[TiledMap, Painter]:
    names, painters = None if walls is None else layer_names(walls, "walls"), {}
    for tiled_map in dict(world.maps):
        with naming(tiled_map.place):
            painters[tiled_map] = Painter(tiled_map, names, legend, default, tile_shapes, margin)
    for name in names or ():
        if not any(name in painter.solidity.found_names for painter in painters.values()):
            raise MapError(f"walls names {name!r}, but the {doubts.choices(list(painters.values()))}")
    return painters


def _ground_layers(world: World, ground: str | Sequence[str] | None) -> set[Layer] | None:
    if ground is None:
        return None
    layers = [[layer for layer in each.layers if layer.has_tiles] for each in dict(world.maps)]
    found = [[layer for own in layers for layer in named(own, name)] for name in layer_names(ground, "ground")]
    if not (found and all(found)):
        choices = listed(dict.fromkeys(layer.path for own in layers for layer in own))
        raise MapError(f"ground is {shown(ground)}, but the layers of tiles are: {choices}")
    return set[Layer]().union(*found)


def _tiles(world: World, painters: dict[TiledMap, Painter]) -> tuple[Rows, Legend]:
    """The rows of all the maps, and one legend. A tile that costs otherwise in an earlier map becomes (file, tile)."""
    costs: dict[Hashable, float] = {}
    rows: dict[TiledMap, Rows] = {}
    for tiled_map, painter in painters.items():
        own, rows[tiled_map] = painter.terrain.legend, painter.canvas.rows
        renamed = {tile: (tiled_map.name, tile) for tile in own if costs.setdefault(tile, own[tile]) != own[tile]}
        if renamed:
            costs |= {new: own[old] for old, new in renamed.items()}
            rows[tiled_map] = [list(map(renamed.get, row, row)) for row in painter.canvas.rows]
    if len(world.maps) == 1:
        return rows[world.maps[0][0]], costs
    parts = ((each.window.moved(*shift), rows[each]) for each, shift in world.maps)
    return joined_rows(world.window, parts, costs, WALL), costs


def outline_tiled(
    path: Path,
    *,
    walls: str | Sequence[str] | None = None,
    ground: str | Sequence[str] | None = None,
    legend: Legend | None = None,
) -> Outline:
    world = World(path)
    floors = _ground_layers(world, ground) or set()
    outline = Outline(size=(len(world.window.columns), len(world.window.rows)))
    for tiled_map, painter in _painters(world, walls, legend).items():
        prefix, solid = f"{tiled_map.name}: " * bool(tiled_map.name), painter.solidity
        for layer in tiled_map.layers:
            with naming(layer.place):
                filled = sum(len(gids) - gids.count(0) for _, _, gids in layer.rows())
            contents = f"tiles, {filled:,} filled" if layer.has_tiles else f"objects, {len(layer.objects):,}"
            role = "walls" if layer in solid.stated or layer in solid.guessed else "ground" * (layer in floors)
            outline.layers.append(LayerSummary(prefix + layer.path, contents, role))
        outline.objects.update(
            ObjectSummary(layer.path, thing.name, thing.kind, is_solid)
            for layer, thing, is_solid in solid.judged(all_of_them=True)
            if thing.labels
        )
    return outline
