"""`gridstar info`, and the flags that every command with a map shares."""

import pathlib
import re

import click
import pytest
from click.testing import CliRunner
from maps.builders import object_layer, tile, tile_layer, tileset

from gridstar import WALL
from gridstar.cli import main
from gridstar.cli.map_options import map_options

ROOT = pathlib.Path(__file__).parents[2]


@pytest.fixture
def info(monkeypatch):
    monkeypatch.chdir(ROOT / "tests/fixtures/docs")

    def info(*arguments, status=0):
        result = CliRunner().invoke(main, ["info", *map(str, arguments)], catch_exceptions=False)
        assert result.exit_code == status, result.output
        return re.sub(" +", " ", result.stderr if status else result.stdout)

    return info


def test_the_manual_shows_what_it_prints(info):
    manual = re.sub(" +", " ", (ROOT / "docs/map-files.md").read_text("utf-8"))
    assert f"$ gridstar info level1.tmx\n{info('level1.tmx')}```" in manual


def test_regions_are_parted_by_walls_corners_and_thin_walls(info, tmp_path):
    (tmp_path / "a.txt").write_text("..#.\n.#..\n#...")
    assert "Regions: 2\n 6 cells from (3, 0)\n 3 cells from (0, 0)\n" in info(tmp_path / "a.txt")
    (tmp_path / "a.txt").write_text("##")
    assert "Regions: 0" in info(tmp_path / "a.txt")
    assert "thin walls 2" in info("level1.tmx", "--walls", "Fences")


def test_objects_are_listed_by_name_and_class(info, tiled):
    box = {"width": 16, "height": 16}
    things = [box | {"name": "wall"}, box | {"name": "wall"}, box | {"name": "Bob", "class": "npc"}, box]
    output = info(tiled(object_layer("Things", *things)))
    assert "Objects\n Things name 'Bob', class 'npc' 1 object\n Things name 'wall' 2 objects solid\n" in output


def test_long_lists_are_cut_short(info, tmp_path):
    (tmp_path / "a.csv").write_text(",0,".join(map(str, range(1, 51))))
    output = info(tmp_path / "a.csv", "--wall", "0")
    assert "Tiles: 51" in output and "and 11 more" in output
    assert "Regions: 50" in output and "and 45 more" in output


def test_a_file_that_needs_an_option_shows_the_choices(info, tiled):
    assert "Levels\n Cave\n Summit\nLayers\n Collisions IntGrid\n" in info("world.ldtk")
    assert "2 'ladder' 2 cells solid" in info("world.ldtk", "--level", "Cave")
    assert "The values are -1, 3" in info("level1_Walls.csv")
    output = info(tiled(tile_layer("Ground", "11."), tile_layer("Rocks", "..1")))
    assert "3 by 1 cells" in output and "Rocks tiles, 1 filled" in output and "--walls" in output


@pytest.mark.parametrize(
    ("arguments", "line"),
    [
        ("level.txt --legend ~=wall --legend 3=9", "'3' 1 cell cost 9"),
        ("level1.tmx --legend water=WALL", "'water' 4 cells solid"),
        ("level1.tmx --tile-shapes", "WALL 5 cells solid"),
        ("world.ldtk --level Cave --legend 1=4", "1 'rock' 3 cells cost 4"),
        ("level1_Walls.csv --legend -1=1 --default WALL", "3 4 cells solid"),
        ("costs.csv --wall 0", "2.5 1 cell cost 2.5"),
        ("maze.png --legend 0,0,255=5 --default 1", "(0, 0, 255) 1 cell cost 5"),
        ("maze.png --threshold 10 --invert", "WALL 13 cells solid"),
    ],
)
def test_the_options_reach_each_reader(info, arguments, line):
    assert f"\n {line}\n" in info(*arguments.split())


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("gone.tmx", "gone.tmx: cannot read"),
        ("level1.tmx --walls Wals", "level1.tmx: walls names 'Wals'"),
        ("level.txt", "level.txt: line 1, column 7"),
        ("level.txt --level One", "level.txt: the option level"),
        ("level.txt --legend ~", "write TILE=COST"),
        ("level.txt --default dear", "a number or WALL"),
        ("level1.tmx --walls Walls --no-walls", "not both"),
        ("level.txt --offset 3", "two numbers"),
    ],
)
def test_bad_input_exits_with_2(info, arguments, message):
    assert message in info(*arguments.split(), status=2)


def test_names_from_a_file_stay_text(info, tiled):
    name = "[red]a\x9b2J"
    output = info(tiled(tile_layer(name, "1"), tilesets=[tileset(tile(1, name))]), "--legend", "0=1")
    assert "\x9b" not in output and output.count("[red]a\\x9b2J") == 2


@pytest.mark.parametrize(
    ("arguments", "expected"),
    [
        ("", {}),
        ("--header 0 --threshold 0 --y-up", {"header": 0, "threshold": 0, "y_up": True}),
        ("--walls a --walls b --legend ==WALL", {"walls": ("a", "b"), "legend": {"=": WALL}}),
        ("--no-walls --level A --margin 2", {"walls": [], "level": "A", "margin": 2}),
        ("--level A --level B", {"level": ("A", "B")}),
        ("--tile-size 8 --offset -1,2 --pad .", {"tile_size": 8, "offset": (-1, 2), "pad": "."}),
    ],
)
def test_a_command_gets_only_the_flags_that_were_given(arguments, expected):
    @click.command()
    @map_options
    @click.option("--own", default=3)
    def command(own, load_options):
        return own, load_options

    assert command(arguments.split(), standalone_mode=False) == (3, expected)


@pytest.mark.parametrize("letters", ["abc", "abcdefghijklmnopqrstuvwxyz"], ids=["few", "many"])
def test_tiles_of_one_cost_are_counted_apart(info, tmp_path, letters):
    rows = ["." * len(letters), letters, "#" * len(letters), "a" * (len(letters) - 1) + "#"]
    (tmp_path / "a.txt").write_text("\n".join(rows))
    output = info(tmp_path / "a.txt", "--default", 1, "--y-up")
    assert f"Tiles: {len(letters) + 2}\n" in output
    for letter, cells in {".": len(letters), "a": len(letters), "#": len(letters) + 1, "c": 1}.items():
        assert f"\n '{letter}' {cells} cell" in output
    assert f"Regions: 2\n {2 * len(letters)} cells from (0, 2)\n {len(letters) - 1} cells from (0, 0)\n" in output


def test_advice_names_the_flags(info):
    assert 'On the command line: --level NAME, --level "*"\n' in info("world.ldtk")
    assert "On the command line: --legend TILE=COST, --default COST" in info("level.txt", status=2)


def test_a_name_that_the_output_cannot_encode_is_no_error(tiled):
    result = CliRunner(charset="cp1252").invoke(main, ["info", str(tiled(tile_layer("壁", "1")))])
    assert result.exit_code == 0 and "?  tiles, 1 filled" in result.stdout
