"""Tilesets, and the tile and cost that a cell ends up with."""

import json

import pytest
from maps.builders import drawn, tile, tile_layer, tiled_map, tiles_of, tileset, write

from gridstar import WALL, MapError, load

TERRAIN = tileset(tile(1, "grass"), tile(2, "mud", cost=3), tile(3, "mud", cost=3), tile(4, cost=7), tile(5, "water"))


def test_a_cell_takes_the_wall_else_the_topmost_class_else_the_topmost_gid(tiled):
    layers = tile_layer("Walls", "9....."), tile_layer("low", "111.8."), tile_layer("high", "228.9.")
    grid = load(tiled(*layers, tile_layer("top", "...3.."), tilesets=[TERRAIN]))
    assert tiles_of(grid) == [[WALL, "mud", "grass", "mud", 9, 0]]
    assert grid.to_costs() == [[WALL, 3, 1, 3, 1, 1]]


def test_the_legend_beats_the_cost_property_which_beats_the_default(tiled):
    path = tiled(tile_layer("a", "12458."), tilesets=[TERRAIN])
    assert load(path, legend={}).to_costs() == [[1, 3, 7, 1, 1, 1]]
    grid = load(path, legend={"mud": 2, "water": WALL, 8: 6}, default=9)
    assert grid.to_costs() == [[9, 2, 7, WALL, 6, 9]]
    assert grid[3, 0] == "water"
    assert load(path, legend={"4": 2, 0: WALL}).to_costs() == [[1, 3, 2, 1, 1, WALL]]


def test_tiles_of_one_class_that_differ_in_cost_keep_their_gids(tiled):
    roads = tileset(tile(1, "road", cost=0.5), tile(2, "road"), tile(3, "road", collides=True))
    path = tiled(tile_layer("a", "123"), tile_layer("litter", "99."), tilesets=[roads])
    grid = load(path)
    assert (tiles_of(grid), grid.to_costs()) == ([[1, 2, WALL]], [[0.5, 1, WALL]])
    assert tiles_of(load(path, legend={"road": 2})) == [["road", "road", WALL]]
    assert load(path, legend={"road": 2, 1: 4}).to_costs() == [[4, 2, WALL]]


def test_the_legend_may_be_a_function_of_the_properties(tiled):
    values = {"speed": 0.25, "tags": ["wet", 2, [True]], "stats": {"depth": 3}, "name": "bog"}
    path = tiled(tile_layer("a", "123."), tilesets=[tileset(tile(1, **values), tile(2, cost=5))])
    seen = []

    def cost(properties):
        seen.append(properties)
        return 1 / properties["speed"] if "speed" in properties else None

    assert load(path, legend=cost).to_costs() == [[4, 5, 1, 1]]
    assert values in seen
    with pytest.raises(MapError, match="cost for gid 1 is 0"):
        load(path, legend=lambda properties: 0)


def test_a_cost_typed_as_text(tiled):
    assert load(tiled(tile_layer("a", "1"), tilesets=[tileset(tile(1, Cost="2.5"))]), walls=[]).cost((0, 0)) == 2.5


@pytest.mark.parametrize("cost", [0, -1, "dear", True, 1e9])
def test_a_bad_cost_matters_only_on_a_tile_in_use(tiled, cost):
    shop = tileset(tile(1, "item", cost=cost), tile(2, "item"))
    assert tiles_of(load(tiled(tile_layer("a", "2"), tilesets=[shop]), walls=[])) == [["item"]]
    with pytest.raises(MapError, match="layer 'a': the property 'cost' of gid 1"):
        load(tiled(tile_layer("a", "1"), tilesets=[shop]), walls=[])


def test_a_legend_that_misses_a_class_by_case_is_refused(tiled):
    with pytest.raises(MapError, match="'Water', but the class is spelled 'water'"):
        load(tiled(tile_layer("a", "5"), tilesets=[TERRAIN]), legend={"Water": WALL})


def test_a_loaded_grid_takes_the_empty_tile_and_the_legends(tiled):
    grid = load(tiled(tile_layer("Walls", "11")), legend={"rubble": 4})
    grid[0, 0], grid[1, 0] = 0, "rubble"
    assert grid.to_costs() == [[1, 4]]


def test_a_gid_belongs_to_the_tileset_with_the_largest_first_gid_below_it(tiled):
    late, early = tileset({"id": 1, "class": "late"}, firstgid=4), tileset(tile(2, "early"), tile(5, "shadowed"))
    assert tiles_of(load(tiled(tile_layer("a", "245"), tilesets=[late, early]), walls=[])) == [["early", 4, "late"]]


@pytest.mark.parametrize("source", ["sets/land.tsx", "sets/land.tsj", "sets\\land.json"])
def test_an_external_tileset_in_either_syntax(tiled, tmp_path, source):
    write(tmp_path / source.replace("\\", "/"), tileset(tile(1, collides=True), tile(2, "sand")))
    grid = load(tiled(tile_layer("a", "34"), tilesets=[{"firstgid": 3, "source": source}]))
    assert tiles_of(grid) == [[WALL, "sand"]]


def test_json_from_before_tiled_1_2(load_saved):
    old = {"firstgid": 1, "tiles": {"1": {"type": "ice"}}, "tileproperties": {"0": {"solid": "true"}, "1": {"cost": 2}}}
    layers = tile_layer("a", "12."), tile_layer("b", "..3", properties={"collides": "true"})
    document = tiled_map(*layers, tilesets=[old])
    del document["type"]
    grid = load_saved("old.json", json.dumps(document))
    assert (tiles_of(grid), grid.cost((1, 0))) == ([[WALL, "ice", WALL]], 2)


def test_a_missing_tileset_matters_when_one_of_its_tiles_could_be_open(tiled):
    tilesets = [tileset(), {"firstgid": 5, "source": "gone.tsx"}]
    assert drawn(load(tiled(tile_layer("a", "15"), tile_layer("Walls", ".6"), tilesets=tilesets))) == ".#"
    with pytest.raises(MapError, match=r"level\.tm.: layer 'a': tileset 'gone\.tsx': cannot read.*gid 5"):
        load(tiled(tile_layer("a", "51"), tile_layer("Walls", ".6"), tilesets=tilesets))


def test_a_tileset_is_not_a_map_nor_a_map_a_tileset(tiled, tmp_path):
    with pytest.raises(MapError, match="not a Tiled map: it holds 'tileset'"):
        load(write(tmp_path / "land.tsx", TERRAIN))
    write(tmp_path / "other.tmx", tiled_map())
    with pytest.raises(MapError, match="expected a Tiled tileset, but the file holds 'map'"):
        load(tiled(tile_layer("a", "1"), tilesets=[{"firstgid": 1, "source": "other.tmx"}]))
