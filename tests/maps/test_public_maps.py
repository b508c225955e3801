"""Other people's maps, from the folder that GRIDSTAR_DATA names."""

import csv
import json
from collections import defaultdict
from itertools import product
from xml.etree import ElementTree

import pytest
from maps.builders import tiled_center

from gridstar import WALL, MapError, Pathfinder, load
from gridstar.maps.scenarios import read_scenarios


def wall_count(grid):
    return sum(row.count(WALL) for row in grid.to_costs())


def layers_by_file(data, folder):
    files = defaultdict(list)
    with (data / "layers.tsv").open(newline="") as table:
        for row in csv.DictReader(table, delimiter="\t"):
            if row["file"].startswith(folder):
                numbers = {key: int(value) for key, value in row.items() if key not in ("file", "layer")}
                files[data / row["file"]].append(row | numbers)
    assert files
    return files


def map_fields(path):
    if path.suffix == ".tmx":
        return ElementTree.parse(path).getroot().attrib
    return json.loads(path.read_bytes())


@pytest.mark.parametrize(("folder", "prefix"), [(".", "tiled/"), ("hex", "")])
def test_each_tiled_layer(data, folder, prefix):
    for path, rows in layers_by_file(data / folder, prefix).items():
        fields = map_fields(path)
        if fields["orientation"] == "oblique":
            with pytest.raises(MapError, match="oblique maps"):
                load(path)
            continue
        left, top = min(row["origin_x"] for row in rows), min(row["origin_y"] for row in rows)
        width = max(row["origin_x"] + row["width"] for row in rows) - left
        height = max(row["origin_y"] + row["height"] for row in rows) - top
        for row in rows:
            grid = load(path, walls=row["layer"])
            assert grid.width * grid.height - wall_count(grid) == width * height - row["non_empty"], row
            if fields["orientation"] != "staggered":
                assert (grid.origin, grid.width, grid.height) == ((left, top), width, height), row
        if fields["orientation"] in ("hexagonal", "staggered"):
            for cell in product(range(left, left + width), range(top, top + height)):
                pixel = tiled_center(cell, fields)
                assert grid.center(cell if grid.hex_side is not None else grid.cell_at(pixel)) == pixel, path


def test_each_ldtk_layer(data):
    for path, rows in layers_by_file(data, "ldtk/").items():
        for row in rows:
            level, _, layer = row["layer"].rpartition("/")
            grid = load(path, level=level, walls=layer)
            assert (grid.width, grid.height, wall_count(grid)) == (row["width"], row["height"], row["non_empty"]), row


@pytest.mark.parametrize(
    "name", ["post-1/assets/tilemaps/tuxemon-town", "post-4/assets/tilemaps/simple-map-collision-mapped"]
)
def test_the_xml_and_json_of_one_map_agree(data, name):
    path = data / "tiled/phaser-tutorial/examples" / name
    xml, json = (load(path.with_suffix(suffix), tile_shapes=True) for suffix in (".tmx", ".json"))
    assert xml.to_costs() == json.to_costs()
    assert 0 < wall_count(xml) < xml.width * xml.height


@pytest.mark.parametrize(
    ("name", "black"),
    [
        ("mazesolving/examples/tiny.png", 57),
        ("mazesolving/examples/logo.png", 44_599),
        ("mazesolving/examples/normal.png", 880),
        ("pyastar2d/mazes/maze_small.png", 1_087_184),
        ("turtlebot3/map.pgm", 795),
    ],
)
def test_black_pixels_are_the_walls(data, name, black):
    assert wall_count(load(data / "images" / name)) == black


def test_a_tiled_export(data):
    grid = load(data / "tables/Zelda/map/map_FloorBlocks.csv", legend={-1: 1}, default=WALL)
    assert len(grid.find(395)) == wall_count(grid) == 325


def test_scenarios_start_and_end_on_open_cells_of_their_map(data):
    for path in data.glob("movingai/*.scen"):
        scenarios = read_scenarios(path)
        grid = load(scenarios[0].map_file)
        assert not any(grid.is_wall(each.start) or grid.is_wall(each.goal) for each in scenarios), path


def test_a_path_crosses_from_one_ldtk_level_into_the_next(data):
    grid = load(data / "ldtk/ldtk/app/extraFiles/samples/Typical_TopDown_example.ldtk", level="*")
    west, east = ([cell for cell in grid.find(0) if low <= grid.center(cell)[0] < low + 256] for low in (0, 768))
    assert Pathfinder(grid).find_path(west[len(west) // 2], east[len(east) // 2]).found


def test_ldtk_projects_of_one_world_and_depth_are_joined(data):
    for path, rows in layers_by_file(data, "ldtk/").items():
        layer = rows[0]["layer"].rpartition("/")[2]
        if path.stem in ("WorldMap_Free_layout", "multiWorldsTest"):
            with pytest.raises(MapError, match="several worlds or depths"):
                load(path, level="*")
            continue
        grid = load(path, level="*", walls=layer)
        levels = [row for row in rows if row["layer"].rpartition("/")[2] == layer]
        assert len(grid.find(0)) == sum(row["width"] * row["height"] - row["non_empty"] for row in levels), path
