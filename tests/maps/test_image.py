import random

import pytest
from maps.builders import drawn, tiles_of
from PIL import Image

from gridstar import WALL, MapError, OptionError, load

BLACK, WHITE, BLUE = (0, 0, 0), (255, 255, 255), (0, 0, 255)


@pytest.fixture
def picture(tmp_path):
    def picture(mode, pixels, name="a.png", palette=None, **save_options):
        image = Image.new(mode, (len(pixels), 1))
        image.putdata(pixels)
        if palette:
            image.putpalette(palette)
        image.save(tmp_path / name, **save_options)
        return tmp_path / name

    return picture


@pytest.mark.parametrize("name", ["A.PNG", "a.bmp", "a.gif", "a.pgm", "a.tga", "a.tiff", "a.jpg", "a.webp"])
def test_dark_is_solid(picture, name):
    grid = load(picture("L", [0, 255, 60, 200], name))
    assert tiles_of(grid) == [[WALL, 1, WALL, 1]]


def test_threshold_and_invert(picture):
    path = picture("L", [0, 127, 128, 205, 254])
    assert drawn(load(path)) == "##..."
    assert drawn(load(path, threshold=250)) == "####."
    assert drawn(load(path, invert=True)) == "..###"


def test_colour_decides_and_not_the_palette_index(picture):
    assert drawn(load(picture("P", [0, 1], palette=[*WHITE, *BLACK]))) == ".#"
    assert drawn(load(picture("P", [0, 1], palette=[*BLACK, *WHITE]))) == "#."


def test_transparent_is_open(picture):
    path = picture("RGBA", [(*BLACK, 0), (*WHITE, 0), (*BLACK, 255), (*WHITE, 255)])
    assert drawn(load(path)) == "..#."
    assert drawn(load(path, invert=True)) == "...#"
    assert drawn(load(path, legend={WHITE: 1}, default=WALL)) == "..#."
    assert drawn(load(picture("P", [0, 1], palette=[*BLACK, *BLACK], transparency=0))) == ".#"


@pytest.mark.parametrize("name", ["a.png", "a.pgm"])
def test_sixteen_bit_greys_are_scaled(picture, name):
    assert drawn(load(picture("I;16", [0, 20000, 40000, 65535], name))) == "##.."


def test_small_numbers_in_sixteen_bits_are_not_all_black(picture):
    assert drawn(load(picture("I;16", [0, 255]))) == "#."
    with pytest.raises(MapError, match="threshold=1,"):
        load(picture("I;16", [0, 1]))


def test_a_picture_is_read_as_viewers_turn_it(picture):
    exif = Image.Exif()
    exif[0x0112] = 6  # a quarter turn clockwise
    assert drawn(load(picture("L", [0, 255], exif=exif))) == "# ."


@pytest.mark.parametrize("blue", [BLUE, "#0000ff", "0,0,255", "blue"])
def test_a_legend_of_colours(picture, blue):
    grid = load(picture("RGB", [BLACK, BLUE, WHITE]), legend={BLACK: WALL, blue: 5}, default=2)
    assert (tiles_of(grid), grid.to_costs()) == ([[BLACK, BLUE, WHITE]], [[WALL, 5, 2]])


def test_a_colour_without_a_cost_is_named(picture):
    with pytest.raises(MapError, match=r"a\.png: the colour \(0, 0, 255\) of pixel \(1, 0\)"):
        load(picture("RGB", [BLACK, BLUE]), legend={BLACK: WALL})


@pytest.mark.parametrize(
    "options",
    [
        {"threshold": 0.5},
        {"threshold": 300},
        {"threshold": "dark"},
        {"invert": "yes"},
        {"default": 1},
        {"legend": {0: WALL}},
        {"legend": {(0, 0, 300): WALL}},
        {"legend": {BLACK: WALL}, "invert": True},
    ],
)
def test_bad_options(picture, options):
    with pytest.raises(OptionError):
        load(picture("L", [0]), **options)


def test_a_cut_off_picture(picture, load_saved):
    content = picture("L", list(random.Random(0).randbytes(200))).read_bytes()
    with pytest.raises(MapError, match=r"cut\.png: the picture is damaged or cut off"):
        load_saved("cut.png", content[:150])
