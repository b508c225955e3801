"""What `load` does alike for every format."""

import pathlib
import subprocess
import sys

import pytest

from gridstar import MapError, OptionError, load

SAMPLES = pathlib.Path(__file__).parents[1] / "fixtures/docs"
OPTIONS = {
    "level.txt": {"default": 2},
    "yard.map": {},
    "costs.csv": {"wall": 0},
    "level1.tmx": {},
    "world.ldtk": {"level": "Cave"},
    "maze.png": {},
}


@pytest.mark.parametrize("name", OPTIONS)
def test_every_format_takes_the_placement(name):
    plain = load(str(SAMPLES / name), **OPTIONS[name])
    placed = load(SAMPLES / name, tile_size=(4, 2), offset=(10, 20), y_up=True, **OPTIONS[name])
    assert placed.center((0, 0)) == (12, 21)
    assert all(placed[x, plain.height - 1 - y] == plain[x, y] for x in range(plain.width) for y in range(plain.height))


@pytest.mark.parametrize("name", [*OPTIONS, "a.json"])
@pytest.mark.parametrize(
    ("content", "message"),
    [(None, "cannot read the file"), (b"", "empty"), (b" \r\n", "empty"), (b"\x89\xff\x00 not a map", "")],
)
def test_a_missing_empty_or_wrong_file_is_named(tmp_path, name, content, message):
    if content is not None:
        (tmp_path / name).write_bytes(content)
    with pytest.raises(MapError, match=f"{name}: .*{message}"):
        load(tmp_path / name)


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("a.tmx", "<map>\n<layer>", "cut off .*line 2"),
        ("a.tmx", "<html></html>", "it holds 'html'"),
        ("a.tmx", '<?xml version="1.0" encoding="martian"?><map/>', "declares an encoding"),
        ("a.tmj", '{"layers": [\n', "line 2, column 1"),
        ("a.json", '{"name": "my-game"}', "not a Tiled map or an LDtk project"),
        ("a.json", "[[0, 1]]", "should be an object"),
        ("a.ldtk", "{}", "not an LDtk project"),
        ("a.scen", "version 1", "gridstar bench"),
        ("a.csv", "1,1".encode("utf-16"), "line 1 is not UTF-8"),
        ("a.txt", "..".encode("utf-16-le"), "not UTF-8"),
    ],
)
def test_a_wrong_file_says_what_it_is(load_saved, name, content, message):
    with pytest.raises(MapError, match=f"{name}: .*{message}"):
        load_saved(name, content)


def test_what_is_not_a_file(tmp_path):
    for path, message in ((tmp_path, "folder"), ("a\0.txt", "cannot read"), (None, "path of a file")):
        with pytest.raises(MapError, match=message):
            load(path)


@pytest.mark.parametrize(
    ("name", "options", "message"),
    [
        ("level.txt", {"walls": "Walls"}, "walls does not apply to a text map; the options are legend"),
        ("level1.tmx", {"level": "One"}, "level does not apply to a Tiled map"),
        ("level1.tmx", {"tileshapes": True}, "the options are .*tile_shapes"),
        ("level1.tmx", {"walls": [3]}, "walls is a layer's name"),
        ("level1.tmx", {"margin": -1}, "margin is a number of pixels"),
        ("world.ldtk", {"level": []}, "level is a level's name"),
        ("level1.tmx", {"tile_size": 0}, "tile_size"),
        ("costs.csv", {"header": -1}, "header is the number of lines"),
        ("costs.csv", {"wall": [0]}, "wall is the one value"),
    ],
)
def test_an_option_that_does_not_fit(name, options, message):
    with pytest.raises(OptionError, match=message):
        load(SAMPLES / name, **options)


@pytest.mark.parametrize("name", ["level.txt", "level1.tmx"])
@pytest.mark.parametrize("options", [{"legend": ["#"]}, {"legend": {"~": 0}}, {"default": -1}])
def test_bad_costs(name, options):
    with pytest.raises(MapError, match=r"legend|default"):
        load(SAMPLES / name, **options)


def test_only_an_image_needs_another_library():
    script = f"""if True:
        import sys, gridstar
        for name, options in {OPTIONS}.items():
            if name != "maze.png":
                gridstar.load({str(SAMPLES)!r} + "/" + name, **options)
        print(*sorted({{"PIL", "numpy", "click", "rich", "zstandard"}} & set(sys.modules)))
    """
    assert subprocess.run([sys.executable, "-c", script], capture_output=True, check=True).stdout.strip() == b""


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.txt", "....\n" * 4),
        ("a.csv", "1,1,1,1\n" * 4),
        ("a.map", "type octile\nheight 4\nwidth 4\nmap\n" + "....\n" * 4),
        ("a.pbm", "P1 4 4 " + "0 " * 16),
        (
            "a.ldtkl",
            '{"identifier": "L", "layerInstances": [{"__identifier": "a", "__type": "IntGrid", "__cWid": 4, '
            '"__cHei": 4, "__gridSize": 8, "intGrid": []}]}',
        ),
    ],
)
def test_a_file_that_does_not_say_takes_any_layout_and_wrap(load_saved, name, content):
    grid = load_saved(name, content, layout="even-q", hex_side=0.5, wrap="xy")
    assert (grid.layout, grid.hex_side, grid.wrap) == ("even-q", 0.5, "xy")
