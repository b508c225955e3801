"""Files that come out wrong when a reader trusts its guesses, and the advice that settles each."""

import ast
import pathlib
import re
import shlex

import pytest
from click.testing import CliRunner
from maps.builders import drawn, object_layer, tile, tile_layer, tileset
from PIL import Image

from gridstar import WALL, MapError, load
from gridstar.cli import main

MISREAD = pathlib.Path(__file__).parents[1] / "fixtures" / "misread"


@pytest.mark.parametrize(
    ("name", "options", "expected"),
    [
        ("spawn_in_obstacles.tmx", {"walls": "wall"}, "..#.."),
        ("hand_drawn_door.tmx", {}, "..... ##.## ....."),
        ("hand_drawn_door.tmx", {"margin": 31.9}, "..... ##### ....."),
        ("void_filler.tmx", {"legend": {"void": 1}}, ".#.."),
        ("project/class_default.tmx", {}, "#.#."),
        ("iso_tileoffset.tmx", {}, "... .#. ..."),
        ("terrain.ldtk", {"legend": {"water": WALL}}, "...#"),
        ("gridvania.ldtk", {"level": ["A", "B"]}, "#......#"),
        ("gridvania.ldtk", {"level": "*"}, "#......#"),
        ("enum_tags.ldtk", {}, ".#.."),
        ("zero_open.csv", {"wall": 1}, "### #.# ###"),
    ],
)
def test_each_file_that_loads(name, options, expected):
    assert drawn(load(MISREAD / name, **options)) == expected


def test_a_class_gives_its_cost():
    assert load(MISREAD / "project/class_default.tmx").cost((3, 0)) == 3


@pytest.mark.parametrize(
    ("name", "options", "message"),
    [
        ("spawn_in_obstacles.tmx", {}, "'Obstacles' holds walls, and also 'player', 'zombie'.*walls="),
        ("void_filler.tmx", {}, "would be solid.*legend=.*holds 'void', 2 on layer 'obstacles'"),
        ("empty_collisions.tmx", {}, "would be open.*walls=.*none on layer 'Collisions'; 1 on layer 'Objects'"),
        ("legend_typo_only.tmx", {"legend": {"watter": WALL}}, "no key of the legend.*'water'"),
        ("excel_bool.csv", {"legend": {True: WALL}, "default": 1}, "no key of the legend.*'FALSE', 'TRUE'"),
        ("terrain.ldtk", {}, "would be solid.*legend=.*'grass', 'dirt', 'water'"),
        ("ones_are_walls.txt", {"legend": {"P": 1}}, "would be open.*legend="),
        ("named_top_row.csv", {"legend": {-1: 1}, "default": WALL}, "line 1 may be a header or a row"),
        ("mask01.png", {}, "would be solid.*threshold=1.*brightness 0, 1"),
        ("ogmo.json", {}, "Ogmo.*can be read are Tiled, LDtk"),
        ("level.tscn", {}, "Godot.*can be read are Tiled, LDtk"),
    ],
)
def test_each_file_that_is_refused(name, options, message):
    with pytest.raises(MapError, match=message):
        load(MISREAD / name, **options)


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.xp", b"\x1f\x8b\x08\0"),
        ("a.YAML", b"map:\n- [0, 1]\n"),
        ("a.npy", b"\x93NUMPY\1\0"),
        ("a.dat", b"\x93NUMPY\1\0"),
        ("a.tres", b"[gd_resource type='TileSet']"),
        ("a.oel", b"<level/>"),
        ("a.xml", b"<level/>"),
        ("a.json", b'{"layers": [{"grid": []}]}'),
    ],
)
def test_a_foreign_format_is_refused_as_such(load_saved, name, content):
    with pytest.raises(MapError, match="formats that can be read") as error:
        load_saved(name, content)
    assert "UTF-8" not in str(error.value)


@pytest.mark.parametrize(
    ("name", "flags", "results"),
    [
        ("spawn_in_obstacles.tmx", "", ["..#..", "..#..", "#.#.#"]),
        ("empty_collisions.tmx", "", ["...."]),
        ("legend_typo_only.tmx", "", ["...."]),
        ("gridvania.ldtk", "", ["#......#"]),
        ("zero_open.csv", "", ["### #.# ###", "... .#. ..."]),
        ("ones_are_walls.txt", "--legend P=1", ["##### #.#.# #####", "..... ..... ....."]),
        ("named_top_row.csv", "--legend -1=1 --default WALL", ["... .#.", "### ... .#."]),
    ],
)
def test_advice_works_in_python_and_on_the_command_line(name, flags, results):
    def info(*more):
        return CliRunner().invoke(main, ["info", str(MISREAD / name), *shlex.split(flags), *more]).output

    message, _, advice = info().partition(". On the command line: ")
    keywords = re.findall(r" (\w+)=(\[.*?]|{.*?}|'.*?'|\d+)", message)
    commands = [each for each in advice.strip().split(", ") if not re.search("NAME|LAYER|COST", each)]
    given = {"P": 1} if "P=1" in flags else {}
    for (keyword, value), command, expected in zip(keywords, commands, results, strict=True):
        value = ast.literal_eval(value.replace("WALL", "1e999"))
        options = {"legend": {-1: 1}, "default": WALL} if "-1=1" in flags else {}
        assert drawn(load(MISREAD / name, **options, **{keyword: given | value if given else value})) == expected
        output = info(*shlex.split(command))
        assert sum(map(int, re.findall(r"(\d+) cells? +solid", output))) == expected.count("#")
        assert "Regions" in output


@pytest.mark.parametrize(
    ("name", "content", "options"),
    [
        ("a.txt", "S.~\n..G", {"legend": {"#": WALL, "x": WALL}, "default": 1}),
        ("a.txt", "ab\nba", {"legend": {"c": 1}, "default": WALL}),
        ("a.txt", "111\n101", {"default": 1}),
        ("a.txt", "111\n1 1", {}),
        ("a.csv", "7,8\n8,8", {"legend": {-1: 1}, "default": WALL}),
        ("a.map", "type octile\nheight 1\nwidth 2\nmap\nTW", {"legend": {"w": 2}}),
        ("a.ppm", "P3 2 1 255 0 0 254 9 9 9", {"legend": {"blue": WALL}, "default": 1}),
        ("a.pgm", "P2 2 1 255 200 255", {}),
    ],
)
def test_nonsense_is_refused_in_every_format(load_saved, name, content, options):
    with pytest.raises(MapError, match=r"every cell would be .* The file holds"):
        load_saved(name, content, **options)


@pytest.mark.parametrize(
    ("name", "content", "options"),
    [
        ("a.txt", "S.3\n..G", {}),
        ("a.txt", "##\n##", {"legend": {"~": 2}}),
        ("a.txt", "S.~\n..G", {"legend": {"~": 2, "x": WALL}}),
        ("a.txt", "S..\n..G", {"legend": {"~": 2}}),
        ("a.txt", "12\n31", {}),
        ("a.csv", "inf,inf", {}),
        ("a.csv", "1,2", {"wall": 0}),
        ("a.csv", "0,0", {"wall": 1}),
        ("a.pgm", "P2 2 1 255 200 255", {"threshold": 128}),
        ("a.pgm", "P2 2 1 255 0 0", {}),
    ],
)
def test_a_uniform_map_loads_where_nothing_was_guessed_or_it_holds_one_thing(load_saved, name, content, options):
    assert len(set(drawn(load_saved(name, content, **options))) - {" "}) == 1


@pytest.mark.parametrize(
    ("pixels", "invert", "expected"),
    [
        ([(0, 255), (1, 255)], False, "#."),
        ([(200, 255), (255, 255)], True, ".#"),
        ([(255, 255), (0, 0)], False, "#."),
        ([(0, 255), (255, 0)], True, "#."),
    ],
)
def test_the_threshold_that_is_advised_parts_the_pixels(tmp_path, pixels, invert, expected):
    picture = Image.new("LA", (2, 1))
    picture.putdata(pixels)
    picture.save(tmp_path / "a.png")
    with pytest.raises(MapError) as error:
        load(tmp_path / "a.png", invert=invert)
    threshold = int(re.search(r"threshold=(\d+)", str(error.value))[1])
    assert drawn(load(tmp_path / "a.png", invert=invert, threshold=threshold)) == expected


def test_a_key_of_the_legend_beats_only_a_layers_name(tiled):
    tiles = tileset(tile(1, "void"), tile(3, "gate", collides=True))
    path = tiled(tile_layer("Ground", "4444"), tile_layer("Walls", "1234"), tilesets=[tiles])
    assert load(path, legend={"void": 2, "gate": 1, 4: 3}).to_costs() == [[2, WALL, WALL, 3]]
    assert drawn(load(path, legend={"void": 2}, walls="Walls")) == "####"
    for options in ({"default": 1}, {"legend": lambda properties: 1}):
        with pytest.raises(MapError, match="would be solid"):
            load(path, **options)


def test_a_legend_for_all_levels_may_name_a_class_that_this_one_lacks(tiled):
    path = tiled(tile_layer("Ground", "12"), object_layer("Walls"), tilesets=[tileset(tile(3, "water"))])
    assert drawn(load(path, legend={"water": WALL})) == ".."
    with pytest.raises(MapError, match="no key of the legend"):
        load(path, legend={"lava": WALL, 9: WALL}, walls=[])
