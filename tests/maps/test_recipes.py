"""The manual's recipes for levels in memory, against the libraries that they are for."""

import pathlib
import re

import pytest
from maps.builders import drawn

from gridstar import Grid, MapError, load

ROOT = pathlib.Path(__file__).parents[2]


@pytest.fixture(scope="module")
def recipes():
    pytest.importorskip("numpy")
    names = {}
    for example in re.findall(r"```python\n(.*?)```", (ROOT / "docs/coming-from.md").read_text("utf-8"), re.DOTALL)[:2]:
        exec(example, names)
    return names


def test_a_pytmx_map(recipes):
    path = ROOT / "tests/fixtures/docs/level1.tmx"
    tmx = pytest.importorskip("pytmx").TiledMap(str(path))
    grid = recipes["from_pytmx"](tmx)
    assert (drawn(grid), grid.tile_size) == (drawn(load(path)), (16, 16))
    with pytest.raises(MapError, match=r"layer\.data"):
        Grid.from_walls(tmx.get_layer_by_name("Walls"))


def test_a_mask(recipes):
    pygame = pytest.importorskip("pygame")
    mask = pygame.Mask((48, 32))
    mask.draw(pygame.Mask((17, 16), fill=True), (16, 16))
    assert drawn(recipes["from_mask"](mask, 16)) == "... .#."


def test_rects(recipes):
    pygame = pytest.importorskip("pygame")
    grid, rects = Grid(3, 2, tile_size=16), [pygame.Rect(0, 0, 32, 16), pygame.Rect(32, 16, 16, 16)]
    recipes["add_rects"](grid, rects)
    assert drawn(grid) == "##. ..#"
    with pytest.raises(MapError, match="row 0 is a Rect"):
        Grid.from_walls(rects)


def test_an_arcade_sprite_list(recipes):
    arcade = pytest.importorskip("arcade")
    grid, sprites = Grid(3, 2, tile_size=32, y_up=True), arcade.SpriteList(lazy=True)
    sprites.append(arcade.SpriteSolidColor(32, 32, 48, 16))
    recipes["add_sprites"](grid, sprites)
    assert drawn(grid) == "... .#."
