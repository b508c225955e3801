import json
import math
from pathlib import Path

import pytest
from PIL import Image


@pytest.fixture(autouse=True)
def corner(run):
    Path("map.txt").write_text("S...\n###.\n.G..\n")


def test_it_prints_the_line(run):
    result = run("path", "map.txt", "--any-angle", "--tile-size", "10", "--body", "10")
    assert result.exit_code == 0
    assert result.stdout.startswith("S***\n###*\n.G**\n")
    assert result.stdout.endswith(
        "World positions: (5, 5), (35, 5), (35, 25), (15, 25)\nFrom (0, 0) to (1, 2): length 70.00, 3 straight lines\n"
    )


@pytest.mark.parametrize(
    ("flags", "turns"), [([], [[3, 1], [3, 2]]), (["--body", "0.5,0.25"], [[3.25, 0.875], [3.25, 2.125]])]
)
def test_json(run, flags, turns):
    points = [[0.5, 0.5], *turns, [1.5, 2.5]]
    length = pytest.approx(sum(map(math.dist, points, points[1:])))
    result = json.loads(run("path", "map.txt", "--any-angle", "--json", *flags).stdout)
    assert result == {"status": "found", "length": length, "points": points}


@pytest.mark.parametrize("body", ["0", "1.5"])
def test_it_keeps_off_dear_ground(run, body):
    Path("map.txt").write_text("...999...\n.S.999.G.\n...999...\n.........\n.........\n")
    result = json.loads(run("path", "map.txt", "--any-angle", "--json", "--body", body).stdout)
    assert result["status"] == "found" and max(y for _, y in result["points"]) >= 3


def test_a_body_that_does_not_fit(run):
    result = run("path", "map.txt", "--any-angle", "--body", "2")
    assert (result.exit_code, "does not fit at the start" in result.stdout) == (1, True)
    result = run("path", "map.txt", "--any-angle", "--body", "2", "--json")
    assert json.loads(result.stdout) == {"status": "start_blocked", "length": None, "points": []}


def test_the_picture_shows_the_line_and_not_the_steps(run):
    assert run("path", "map.txt", "--any-angle", "-o", "line.png").exit_code == 0
    assert run("path", "map.txt", "-o", "steps.png").exit_code == 0
    with Image.open("line.png") as line, Image.open("steps.png") as steps:
        assert line.tobytes() != steps.tobytes()


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        ("--body 1", "add --any-angle"),
        ("--any-angle --body -1", "body"),
        ("--any-angle --body nan", "body"),
        ("--any-angle --body big", "--body"),
        ("--any-angle --moves 4", "--moves"),
        ("--any-angle -o a.gif", ".png"),
        ("--any-angle --layout odd-r", "square"),
        ("--any-angle --wrap x", "wrap"),
    ],
)
def test_flags_that_do_not_fit(run, flags, message):
    result = run("path", "map.txt", *flags.split())
    assert (result.exit_code, message in result.stderr) == (2, True)
