"""What lies outside a map's own file: the classes of its project, and its place in a world."""

import json

import pytest
from maps.builders import (
    cells,
    drawn,
    group,
    object_layer,
    points,
    properties,
    thin_walls,
    tile,
    tile_layer,
    tiled_center,
    tiled_map,
    tileset,
    write,
)

from gridstar import WALL, MapError, load


def save_project(path, **classes):
    """Each class is its members, with "useAs" among them if it is not for everything."""
    types = [{"type": "enum", "name": "Rock", "values": []}]
    for name, members in classes.items():
        uses = {"useAs": members.pop("useAs")} if "useAs" in members else {}
        types.append({"type": "class", "name": name, "members": properties(**members), **uses})
    path.parent.mkdir(exist_ok=True)
    path.write_text(json.dumps({"propertyTypes": types}))


def square(x, **fields):
    return {"x": 16 * x, "y": 16 * ("gid" in fields), "width": 16, "height": 16, **fields}


def test_tiles_layers_and_objects_take_the_defaults_of_their_class(tiled, tmp_path):
    save_project(tmp_path / "game.tiled-project", Rock={"solid": True}, Sign={"solid": True, "useAs": ["property"]})
    tiles = tileset(tile(1, "Rock"), tile(2, "Rock", solid=False), tile(3, "Sign"))
    things = object_layer(
        "Things",
        square(4, **{"class": "Rock"}),
        square(5, **{"class": "Rock"}, properties=properties(solid=False)),
        square(6, gid=1),
        square(7, gid=1, **{"class": "Ghost"}),
    )
    hills = group("Hills", tile_layer("b", "...4...."), **{"class": "Rock"})
    assert drawn(load(tiled(tile_layer("a", "123....."), hills, things, tilesets=[tiles]))) == "#..##.#."


def test_the_nearest_project_counts(tmp_path, monkeypatch):
    level = tiled_map(tile_layer("a", "1."), tilesets=[tileset(tile(1, "Mud"))])
    monkeypatch.chdir(write(tmp_path / "maps/caves/a.tmx", level).parent)
    save_project(tmp_path / "game.tiled-project", Mud={"cost": 3})
    assert load("a.tmx", walls=[]).cost((0, 0)) == 3
    save_project(tmp_path / "maps/Near.TILED-PROJECT", Mud={"cost": 5})
    assert load("a.tmx", walls=[]).cost((0, 0)) == 5
    save_project(tmp_path / "maps/other.tiled-project", Mud={"cost": 7})
    with pytest.raises(MapError, match="a different class 'Mud'"):
        load("a.tmx", walls=[])
    (tmp_path / "maps/other.tiled-project").write_text("{")
    with pytest.raises(MapError, match=r"other\.tiled-project.*JSON is damaged"):
        load("a.tmx", walls=[])


@pytest.fixture
def world(tmp_path):
    def world(*placed, **fields):
        """Each map comes with its x and y."""
        entries = []
        for number, (document, x, y) in enumerate(placed):
            write(tmp_path / (name := f"maps/{number}.tm{'xj'[number % 2]}"), document)
            entries.append({"fileName": name, "x": x, "y": y})
        (tmp_path / "game.world").write_text(json.dumps({"maps": entries, "type": "world", **fields}))
        return tmp_path / "game.world"

    return world


def walled(art, **fields):
    return tiled_map(tile_layer("Walls", art), **fields)


def test_maps_lie_where_the_world_puts_them_and_the_rest_is_wall(world):
    meadow = tiled_map(tile_layer("Ground", "12"))
    path = world((walled("1. .."), -28, 2), (meadow, 4, 18))
    grid = load(path)
    assert (drawn(grid), grid.origin, grid.center((0, 1)), grid[0, 1]) == ("#.## ....", (-2, 0), (12, 26), 1)
    assert drawn(load(path, walls="Ground")) == "..## ..##"
    assert drawn(load(path, ground="Ground")) == "#### ##.."
    assert load(path, y_up=True).is_wall((-2, 1))


def test_a_fence_bars_the_way_into_the_next_map(world):
    fenced = tiled_map(object_layer("Walls", {"polyline": points((0, 0), (0, 16))}), width=1, height=1)
    assert thin_walls(load(world((walled("1."), 0, 0), (fenced, 32, 0)))) == [((1, 0), (2, 0))]


def test_where_maps_overlap_a_wall_wins(world):
    assert drawn(load(world((walled("..1."), 0, 0), (walled("1..."), 16, 0)))) == ".##.."


def test_a_gid_keeps_the_cost_that_its_own_map_gives_it(world):
    first, second = (tiled_map(tile_layer("a", "12"), tilesets=[tileset(tile(1, cost=cost))]) for cost in (2, 5))
    assert load(world((first, 0, 0), (second, 32, 0)), walls=[]).to_costs() == [[2, 1, 5, 1]]


def test_an_infinite_map_lies_by_its_cell_zero(world):
    endless = tiled_map(tile_layer("Walls", {"chunks": [{"x": -2, "y": 0, **cells(".1")}]}), infinite=True)
    assert drawn(load(world((walled("1."), 0, 0), (endless, 64, 0)))) == "#..#"


def test_patterns_find_maps_by_their_names(world, tmp_path):
    for name, art in {"ow-0-0.tmx": "1.", "ow-1-0.tmx": "..", "ow-1-1.tmx": ".1", "cave.tmx": "11"}.items():
        write(tmp_path / name, walled(art))
    (tmp_path / "ow-0-1.png").write_text("a preview")
    pattern = {"regexp": r"ow-(\d+)-(\d+)", "multiplierX": 32, "multiplierY": 16, "offsetX": -32}
    grid = load(world(patterns=[pattern]))
    assert (drawn(grid), grid.origin) == ("#... ##.#", (-2, 0))
    for regexp in ("ow-(", r"ow-(\d)", r"(ow)-(\d)"):
        with pytest.raises(MapError, match="does not find two numbers"):
            load(world(patterns=[{"regexp": regexp}]))


@pytest.mark.parametrize(
    ("fields", "x", "y"),
    [
        ({"orientation": "hexagonal", "hexsidelength": 8}, 32, 24),
        ({"orientation": "hexagonal", "hexsidelength": 8, "staggeraxis": "x"}, 24, 0),
        ({"orientation": "staggered"}, 0, 16),
        ({"orientation": "isometric"}, 16, 16),
    ],
)
def test_each_tile_lies_at_its_pixel_on_hexes_and_diamonds(world, fields, x, y):
    maps = [
        (tiled_map(tile_layer("a", art), **fields), 101 + dx, dy - 50)
        for art, dx, dy in (("12 34", 0, 0), ("56 78", x, y))
    ]
    grid = load(world(*maps), walls=[], layout="isometric" if fields["orientation"] == "isometric" else None)
    for document, left, top in maps:
        for index, gid in enumerate(document["layers"][0]["data"]):
            across, down = tiled_center((index % 2, index // 2), document)
            assert list(map(grid.center, grid.find(gid))) == [(left + across, top + down)]
    assert len(grid.find(WALL)) == grid.width * grid.height - 8


@pytest.mark.parametrize(
    ("second", "x", "message"),
    [
        (walled("1."), 33, "'maps/1.tmj' do not line up"),
        (walled("1.", tilewidth=8), 32, "do not line up"),
        (walled("1."), 16 * 10**9, "joined as one grid: 1000000002 by 1 is too big"),
        (tiled_map(tile_layer("Walls", "1.", data=[1])), 32, "map 'maps/1.tmj': layer 'Walls'"),
    ],
)
def test_a_world_that_makes_no_grid(world, second, x, message):
    with pytest.raises(MapError, match=message):
        load(world((walled("1."), 0, 0), (second, x, 0)))


def test_an_empty_world_and_one_that_piles_up_maps(world):
    with pytest.raises(MapError, match="has no maps"):
        load(world())
    with pytest.raises(MapError, match="its parts overlap"):
        load(world(*[(tiled_map(width=8000, height=8000), 0, 0)] * 2))
