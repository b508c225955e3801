import json
import math
from pathlib import Path

import pytest
from click.testing import CliRunner
from PIL import Image

from gridstar.cli import main
from gridstar.render import colors

CORRIDOR = "S...\n###.\n.G..\n"


@pytest.fixture(autouse=True)
def corridor(run):
    Path("map.txt").write_text(CORRIDOR)


def test_the_ends_default_to_s_and_g(run):
    result = run("path", "map.txt")
    assert result.exit_code == 0
    assert result.stdout.startswith("S***\n###*\n.G**\n")
    assert result.stdout.endswith("From (0, 0) to (1, 2): cost 7.00, 7 steps\n")


def test_json(run):
    result = run("path", "map.txt", "--from", "(3, 0)", "--to", "3,2", "--json")
    assert json.loads(result.stdout) == {"status": "found", "cost": 2, "cells": [[3, 0], [3, 1], [3, 2]]}


@pytest.mark.parametrize(
    ("flags", "cost"),
    [([], 7), (["--cut-corners", "one"], 3 + 2 * math.sqrt(2)), (["--moves", "4", "--cut-corners", "ALWAYS"], 7)],
)
def test_rules(run, flags, cost):
    assert json.loads(run("path", "map.txt", "--json", *flags).stdout)["cost"] == pytest.approx(cost)


def test_the_options_of_load(run):
    Path("lake.txt").write_text("S~G\n")
    assert json.loads(run("path", "lake.txt", "--legend", "~=4", "--json").stdout)["cost"] == 5


def test_negative_cells(run):
    chunk = {"x": -4, "y": 0, "width": 4, "height": 4, "data": [0] * 16}
    layer = {"type": "tilelayer", "name": "walls", "chunks": [chunk]}
    document = {"orientation": "orthogonal", "infinite": True, "layers": [layer], "tilesets": []}
    Path("west.tmj").write_text(json.dumps(document | dict.fromkeys(["width", "height", "tilewidth", "tileheight"], 4)))
    result = run("path", "west.tmj", "--from", "-3,2", "--to", "-1,2", "--json")
    assert json.loads(result.stdout)["cells"] == [[-3, 2], [-2, 2], [-1, 2]]


def test_no_path_exits_with_1_and_says_why(run):
    result = run("path", "map.txt", "--to", "0,1")
    assert result.exit_code == 1
    assert "No path from (0, 0) to (0, 1): the goal is solid" in result.stdout
    result = run("path", "map.txt", "--to", "0,1", "--json")
    assert result.exit_code == 1
    assert json.loads(result.stdout) == {"status": "goal_blocked", "cost": None, "cells": []}


def test_each_kind_of_output(run):
    for name in "out.txt", "out.PNG", "out.gif":
        assert json.loads(run("path", "map.txt", "-o", name, "--json").stdout)["cost"] == 7
    assert Path("out.txt").read_text() == "S***\n###*\n.G**\n"
    with Image.open("out.PNG") as image:
        assert (image.format, image.getpixel((32, 32))) == ("PNG", colors.START)
    with Image.open("out.gif") as film:
        assert film.n_frames == 8


def test_a_picture_is_written_even_without_a_path(run):
    assert run("path", "map.txt", "--to", "0,1", "-o", "out.png").exit_code == 1
    with Image.open("out.png") as image:
        assert image.getpixel((32, 96)) == colors.GOAL


def test_a_gif_shows_progress_on_a_terminal_only(run):
    assert "Tracing" in run("path", "map.txt", "-o", "out.gif", terminal=True).stderr
    assert run("path", "map.txt", "-o", "out.gif").stderr == ""


def test_a_map_wider_than_the_terminal_is_not_printed(run):
    Path("wide.txt").write_text(f"S{'.' * 100}G")
    assert "-o path.png" in run("path", "wide.txt", terminal=True).stdout
    assert f"S{'*' * 100}G" in run("path", "wide.txt").stdout


def test_tiles_that_look_like_markup_stay_text(run):
    Path("odd.txt").write_text("SG[/b]:x:\x1b\n")
    assert run("path", "odd.txt", "--default", "2").stdout.startswith("SG[/b]:x:2\n")


def test_a_tile_that_the_pipe_cannot_encode_is_a_question_mark():
    Path("odd.txt").write_text("SG≈\n", encoding="utf-8")
    assert CliRunner(charset="cp1252").invoke(main, "path odd.txt --default 2").stdout.startswith("SG?\n")


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["nothing.txt"], "nothing.txt: cannot read"),
        (["map.txt", "--from", "9,0"], "map.txt: --from: cell (9, 0) is off the grid of 4 by 3"),
        (["map.txt", "--to", "1.5,2"], "map.txt: --to takes two whole numbers"),
        (["two.txt"], "two.txt: 2 cells are marked G: [(1, 0), (2, 0)]; give the goal with --to X,Y"),
        (["swamp.map"], "swamp.map: there is no start; give the start with --from X,Y"),
        (["map.txt", "-o", "out.jpg"], "out.jpg: the name must end in .png, .gif or .txt"),
        (["map.txt", "-o", "missing/out.png"], "out.png: its folder does not exist"),
        (["map.txt", "-o", "map.txt/out.gif"], "cannot write map.txt"),
        (["map.txt", "-o", "./map.txt"], "it is the map itself"),
    ],
)
def test_bad_input_exits_with_2_and_one_line(run, arguments, message):
    Path("two.txt").write_text("SGG")
    Path("swamp.map").write_text("type octile\nheight 1\nwidth 2\nmap\nSG\n")
    result = run("path", *arguments)
    assert (result.exit_code, result.stdout, result.stderr.count("\n")) == (2, "", 1)
    assert message in result.stderr
    assert Path("map.txt").read_text() == CORRIDOR
