"""Objects, templates and tiles' collision shapes, on maps of 4 by 4 cells of 16 pixels."""

from contextlib import nullcontext

import pytest
from maps.builders import (
    FLIP_DIAGONAL,
    FLIP_X,
    FLIP_Y,
    cells,
    drawn,
    group,
    object_layer,
    points,
    properties,
    thin_walls,
    tile,
    tile_layer,
    tileset,
    write,
)

from gridstar import WALL, MapError, load

OPEN = ".... .... .... ...."
ISOMETRIC = {"orientation": "isometric", "tilewidth": 32}


def box(x, y, width, height, **fields):
    return {"x": x, "y": y, "width": width, "height": height, **fields}


@pytest.mark.parametrize(
    ("shape", "expected"),
    [
        (box(16, 16, 32, 16), ".... .##. .... ...."),
        (box(15, 15, 18, 18), ".... .#.. .... ...."),
        (box(8, 16, 16, 8), ".... ##.. .... ...."),
        (box(17, 17, 3, 3), ".... .#.. .... ...."),
        (box(32, 16, 32, 16, rotation=90), ".... .#.. .#.. ...."),
        (box(32, 16, 32, 16, rotation=-180), "##.. .... .... ...."),
        (box(32, 0, 22, 22, rotation=45), ".##. .... .... ...."),
        (box(-1e12, 48, 2e12, 1e12), ".... .... .... ####"),
        (box(0, 0, 64, 64, ellipse=True), ".##. #### #### .##."),
        (box(12, 12, 40, 40, ellipse=True), ".... .##. .##. ...."),
        (box(16, 16, 16, 16, ellipse=True), ".... .#.. .... ...."),
        (box(4, 4, 90, 56, capsule=True), ".### #### #### .###"),
        (box(4, 4, 56, 90, capsule=True), ".##. #### #### ####"),
        ({"x": 16, "y": 0, "polygon": points((0, 0), (48, 48), (0, 48))}, ".#.. .##. .### ...."),
        (
            {"polygon": points((0, 0), (16, 0), (16, 32), (32, 32), (32, 0), (48, 0), (48, 48), (0, 48))},
            "#.#. #.#. ###. ....",
        ),
        ({"polygon": points((0, 0), (20, 20), (40, 40))}, OPEN),
        (box(20, 20, 0, 20), OPEN),
        (box(20, 20, 20, 0, ellipse=True), OPEN),
        (box(20, 20, 0, 0, point=True), OPEN),
        (box(20, 20, 30, 10, text={"wrap": True}), OPEN),
        (box(16, 32, 32, 16, gid=1), ".... .##. .... ...."),
        (box(16, 32, 32, 16, gid=1 | FLIP_X, rotation=90), ".... .... .#.. .#.."),
        ({"x": 16, "y": 32, "gid": 1}, ".... .#.. .... ...."),
    ],
)
def test_a_shape_blocks_the_cells_whose_centres_it_touches(tiled, shape, expected):
    assert drawn(load(tiled(object_layer("Collision", shape), tilesets=[tileset()]))) == expected


def test_group_offsets_add_up(tiled):
    layer = object_layer("rocks", box(0, 0, 16, 16), offsetx=8, offsety=16)
    path = tiled(group("a", group("b", layer, offsetx=8), offsetx=16, offsety=32))
    assert drawn(load(path, walls="rocks")) == ".... .... .... ..#."


def test_a_polyline_along_cell_borders_is_a_thin_wall(tiled):
    fence = {"x": 16, "y": 0, "polyline": points((-16, 0), (0, 0), (0, 32), (16, 32))}
    grid = load(tiled(object_layer("Walls", fence)))
    assert drawn(grid) == OPEN
    assert thin_walls(grid) == [((0, 0), (1, 0)), ((0, 1), (1, 1)), ((1, 1), (1, 2))]


@pytest.mark.parametrize(
    ("fields", "expected"),
    [
        ({"objectalignment": "topleft"}, ".... .... ..## ..##"),
        ({"objectalignment": "center"}, ".... .##. .##. ...."),
        ({"objectalignment": "right"}, ".... ##.. ##.. ...."),
        ({"objectalignment": "unspecified"}, "..## ..## .... ...."),
        ({"tileoffset": {"x": -8, "y": 16}}, ".... .... .##. .##."),
    ],
)
def test_a_tile_object_follows_its_tileset(tiled, fields, expected):
    path = tiled(object_layer("Walls", box(32, 32, 32, 32, gid=1)), tilesets=[tileset(**fields)])
    assert drawn(load(path)) == expected


def test_objects_on_any_layer_are_solid_by_their_own_or_their_tiles_property(tiled):
    things = object_layer(
        "Things",
        box(0, 0, 16, 16, properties=properties(solid=True)),
        box(16, 16, 16, 16, gid=1),
        box(32, 16, 16, 16, gid=1, properties=properties(collides=False)),
        box(48, 0, 16, 16),
    )
    path = tiled(things, tilesets=[tileset(tile(1, collides=True))])
    assert drawn(load(path)) == "##.. .... .... ...."
    assert drawn(load(path, walls=[])) == OPEN


@pytest.mark.parametrize("name", ["parts/crate.tx", "parts/crate.tj"])
def test_objects_inherit_from_templates(tiled, tmp_path, name):
    write(tmp_path / name, {"type": "template", "object": box(0, 0, 32, 16, properties=properties(solid=True))})
    things = object_layer(
        "Things",
        {"template": name, "x": 0, "y": 0},
        {"template": name, "x": 0, "y": 16, "width": 48},
        {"template": name, "x": 0, "y": 32, "properties": properties(solid=False)},
        {"template": name, "x": 48, "y": 48, "polygon": points((0, 0), (16, 0), (0, 16))},
    )
    assert drawn(load(tiled(things))) == "##.. ###. .... ...#"


def test_a_template_counts_gids_from_its_own_tileset(tiled, tmp_path):
    write(tmp_path / "parts/rocks.tsx", tileset(tile(1, collides=True)))
    template = {"type": "template", "tileset": {"firstgid": 1, "source": "rocks.tsx"}, "object": {"gid": 1}}
    write(tmp_path / "parts/rock.tx", template)
    things = [{"template": "parts/rock.tx", "x": 0, "y": 16}, {"template": "parts/rock.tx", "x": 32, "y": 16, "gid": 1}]
    assert drawn(load(tiled(object_layer("Things", *things), tilesets=[tileset()]))) == "#... .... .... ...."


def test_a_missing_template_matters_unless_its_layer_is_left_out(tiled):
    path = tiled(tile_layer("Walls", "1."), object_layer("Things", {"id": 7, "template": "gone.tx"}))
    assert drawn(load(path, walls="Walls")) == "#."
    with pytest.raises(MapError, match=r"layer 'Things': object '?7'?: template 'gone\.tx'"):
        load(path)


@pytest.mark.parametrize(
    ("flags", "expected"),
    [
        (0, ".... .#.. .... .... ...."),
        (FLIP_X, ".... ..#. .... .... ...."),
        (FLIP_Y, ".... .... .... .#.. ...."),
        (FLIP_DIAGONAL, ".... .... .#.. .... ...."),
        (FLIP_DIAGONAL | FLIP_X, ".... .... ...# .... ...."),
        (FLIP_DIAGONAL | FLIP_Y, ".... .... .... .#.. ...."),
    ],
)
def test_the_shapes_of_a_big_tile_flip_with_it(tiled, flags, expected):
    """The tile is 2 cells wide and 3 high, and its shape is in its top left cell."""
    tree = tileset(tile(1, shapes=[box(2, 2, 8, 8)]), tilewidth=32, tileheight=48)
    path = tiled(tile_layer("a", cells(".... .... .... .t.. ....", t=1 | flags)), tilesets=[tree])
    assert drawn(load(path, tile_shapes=True)) == expected
    assert "#" not in drawn(load(path, walls=[]))


def test_tile_shapes_add_to_the_walls_and_may_be_thin(tiled):
    ledge = tile(2, shapes=[{"polyline": points((16, 0), (16, 16))}])
    layers = tile_layer("a", cells("1.2.f.", f=2 | FLIP_X)), tile_layer("b", ".....3")
    path = tiled(*layers, tilesets=[tileset(tile(1, shapes=[box(4, 4, 2, 2)]), ledge)])
    grid = load(path, walls="b", tile_shapes=True)
    assert drawn(grid) == "#....#"
    assert thin_walls(grid) == [((2, 0), (3, 0)), ((3, 0), (4, 0))]


def test_tile_shapes_scale_with_a_tile_object_or_to_the_grid(tiled):
    trunk = tile(1, shapes=[box(0, 32, 32, 32)]) | {"imagewidth": 64, "imageheight": 64}
    things = object_layer("a", box(32, 32, 32, 32, gid=1 | FLIP_X))
    assert drawn(load(tiled(things, tilesets=[tileset(trunk)]), tile_shapes=True)) == ".... ...# .... ...."
    path = tiled(tile_layer("a", "... 1.."), tilesets=[tileset(trunk, tilerendersize="grid")])
    assert drawn(load(path, tile_shapes=True)) == "... #.."


def test_a_tile_that_keeps_its_aspect_is_centred_in_its_object(tiled):
    rock = tileset(tile(1, shapes=[box(0, 0, 16, 16)]), fillmode="preserve-aspect-fit")
    path = tiled(object_layer("a", box(0, 16, 48, 16, gid=1)), tilesets=[rock])
    assert drawn(load(path, tile_shapes=True)) == ".#.. .... .... ...."


@pytest.mark.parametrize(
    ("layer", "expected"),
    [
        (object_layer("Walls", box(16, 32, 32, 16)), ".... .... .##. ...."),
        (object_layer("Walls", box(0, 0, 16, 16), offsetx=32, offsety=16), "..#. .... .... ...."),
        (object_layer("Walls", box(32, 48, 32, 60, gid=1)), ".... .... .#.. ...."),
    ],
)
def test_isometric_objects_use_the_tile_height_on_both_axes(tiled, layer, expected):
    grid = load(tiled(layer, tilesets=[tileset()], **ISOMETRIC))
    assert (drawn(grid), grid.tile_size) == (expected, (16, 16))


@pytest.mark.parametrize(
    ("shape", "fields"),
    [
        ({"polygon": points((16, 24), (32, 32), (16, 40), (0, 32))}, {}),
        (box(0, 0, 16, 16), {"grid": {"orientation": "isometric", "width": 32, "height": 16}}),
    ],
)
def test_an_isometric_tile_whose_shape_is_its_diamond_blocks_its_cell(tiled, shape, fields):
    pillar = tileset(tile(1, shapes=[shape]), tilewidth=32, tileheight=40, **fields)
    path = tiled(tile_layer("a", "... .1. ..."), tilesets=[pillar], **ISOMETRIC)
    assert drawn(load(path, tile_shapes=True)) == "... .#. ..."


def test_a_shape_bars_the_other_steps_that_it_crosses(tiled):
    strip, line = box(14, 0, 4, 32), box(48, 48, 0, 16)
    grid = load(tiled(object_layer("Walls", strip, line)))
    assert (drawn(grid), thin_walls(grid)) == (OPEN, [((0, 0), (1, 0)), ((0, 1), (1, 1)), ((2, 3), (3, 3))])


@pytest.mark.parametrize("fields", [{}, ISOMETRIC])
def test_a_margin_of_just_under_half_a_tile_blocks_each_cell_that_a_box_overlaps(tiled, fields):
    path = tiled(object_layer("Walls", box(15.5, 16, 17, 1), box(48, 48, 16, 16)), **fields)
    assert drawn(load(path, margin=7.99)) == ".... ###. .... ...#"


def in_column(x, name="", **fields):
    return box(16 * x, 0, 16, 16, name=name, **fields)


def test_an_object_that_is_named_like_a_wall_is_solid_on_any_layer(tiled, tmp_path):
    write(tmp_path / "wall.tx", {"type": "template", "object": box(0, 0, 16, 16, **{"class": "Wall"})})
    things = [
        in_column(0, "BLOCKER"),
        in_column(1, "oak", **{"class": "obstacle"}),
        {"template": "wall.tx", "x": 32, "y": 0},
        box(48, 16, 16, 16, gid=1),
        in_column(4, "wall torch"),
        in_column(5, "wall", properties=properties(collides=False)),
    ]
    path = tiled(group("a", object_layer("b", *things)), tilesets=[tileset(tile(1, "wall"))], width=6, height=1)
    assert drawn(load(path)) == "####.."
    assert drawn(load(path, walls=["oak", "wall torch"])) == ".#..#."
    assert drawn(load(path, walls="wall")) == "..##.#"
    assert drawn(load(path, legend={"oak": 1, "wall torch": WALL})) == "#.###."
    path = tiled(
        object_layer("wall"), object_layer("b", *things), tilesets=[tileset(tile(1, "wall"))], width=6, height=1
    )
    assert drawn(load(path, walls="wall")) == "..##.#"
    with pytest.raises(MapError, match=r"walls names 'elm'.*objects: 'BLOCKER', 'oak'"):
        load(path, walls="elm")


@pytest.mark.parametrize(
    ("other", "asks"),
    [
        (in_column(1, "player"), True),
        (in_column(1, "wallet"), True),
        (in_column(1, **{"class": "Tree"}), True),
        (in_column(1), False),
        (in_column(1, "northWall_2"), False),
        (in_column(1, "tree", properties=properties(solid=True)), False),
        ({"name": "spawn", "point": True}, False),
        ({"name": "spawn", "x": 20}, False),
        ({"name": "fence", "polyline": points((32, 0), (32, 16))}, False),
    ],
)
def test_a_solid_layer_that_mixes_walls_with_other_names_asks(tiled, other, asks):
    path = tiled(object_layer("Obstacles", in_column(0, "Wall"), other))
    assert load(path, walls="Obstacles").is_wall((0, 0))
    with pytest.raises(MapError, match="may not be solid") if asks else nullcontext():
        assert load(path).is_wall((0, 0))


def test_named_objects_alone_on_a_solid_layer_are_solid(tiled):
    path = tiled(object_layer("Obstacles", in_column(0, "oak"), in_column(2, "well")), height=1)
    assert drawn(load(path)) == "#.#."


def test_a_tilesets_offset_does_not_move_a_tile_object_off_its_diamond(tiled):
    tall = tileset(tileheight=32, tileoffset={"x": 0, "y": 8})
    grid = load(tiled(object_layer("Walls", box(16, 32, 16, 32, gid=1)), tilesets=[tall], orientation="staggered"))
    assert grid.is_wall(grid.cell_at((24, 24))) and not grid.is_wall(grid.cell_at((32, 32)))
