"""However a file is damaged, the result is a grid or a MapError."""

import base64
import json
import pathlib
import re
import shutil
import zlib
from contextlib import suppress

import pytest
import zstandard
from hypothesis import given, settings
from hypothesis import strategies as st
from maps import builders as b

from gridstar import WALL, Grid, MapError, load
from gridstar.maps.scenarios import read_scenarios

SAMPLES = pathlib.Path(__file__).parents[1] / "fixtures/docs"

# The file to damage, then the file to load and its options.
CASES = {
    "level.txt": ("level.txt", {"legend": {"~": 2}}),
    "yard.map": ("yard.map", {}),
    "costs.csv": ("costs.csv", {"wall": 0}),
    "level1_Walls.csv": ("level1_Walls.csv", {"legend": {-1: 1}, "default": WALL}),
    "maze.png": ("maze.png", {}),
    "world.ldtk": ("world.ldtk", {"level": "Cave", "legend": {"ladder": 1}}),
    "enum_tags.ldtk": ("enum_tags.ldtk", {}),
    "gridvania.ldtk": ("gridvania.ldtk", {"level": "*"}),
    "project/game.tiled-project": ("project/class_default.tmx", {}),
    "all.world": ("all.world", {}),
    "level1.tmx": ("level1.tmx", {"walls": ["Walls", "Fences"]}),
    **{
        f"{part}.{kind}{syntax}": (f"all.tm{syntax}", {"tile_shapes": True})
        for part, kind in (("all", "tm"), ("set", "ts"), ("part", "t"))
        for syntax in "xj"
    },
}
# No size here makes a map that is legal but takes long to fill.
ODD_VALUES = [None, True, -1, 0, 0.5, 3, 1e-320, 40_000, 2**32, 1e14, 1e300, 10**400, float("nan"), "", "x", ".", "\0"]
ODD_VALUES += [[], [[]], [None], {}, {"x": {}}]

briefly = settings(max_examples=settings().max_examples // 3)


def write_map_with_everything(folder, syntax):
    def in_base64(compression, pack):
        data = base64.b64encode(pack(b.packed([1, 0, 2 | b.FLIP_DIAGONAL, 3]))).decode()
        chunk = {"x": -2, "y": 0, "width": 2, "height": 2, "data": data}
        return {"encoding": "base64", "compression": compression, "chunks": [chunk]}

    box = {"id": 1, "x": 3, "y": 4, "width": 20, "height": 9, "rotation": 30}
    corners = b.points((0, 0), (16, 0), (16, 30))
    shapes = [box, box | {"ellipse": True}, box | {"capsule": True}, box | {"polygon": corners}, {"polyline": corners}]
    tiles = b.tile(1, "mud", cost=2, tags=[1], stats={"a": 1}), b.tile(2, shapes=shapes[:2]), b.tile(3, solid=True)
    diamond = {"orientation": "isometric", "width": 16, "height": 8}
    b.write(folder / f"set.ts{syntax}", b.tileset(*tiles, tileoffset={"x": 1, "y": 2}, grid=diamond))
    link = {"firstgid": 1, "source": f"set.ts{syntax}"}
    b.write(folder / f"part.t{syntax}", {"type": "template", "tileset": link, "object": box | {"gid": 2}})
    layers = [
        b.tile_layer("a", {"chunks": [{"x": 0, "y": 0, **b.cells("12 3.")}]}),
        b.group("g", b.tile_layer("b", in_base64("zlib", zlib.compress)), offsetx=2),
        b.tile_layer("Solid", in_base64("zstd", zstandard.compress)),
        b.object_layer("Walls", *shapes, {"template": f"part.t{syntax}", "x": 5}),
    ]
    b.write(folder / f"all.tm{syntax}", b.tiled_map(*layers, tilesets=[link], infinite=True))


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = shutil.copytree(SAMPLES, tmp_path_factory.mktemp("damage"), dirs_exist_ok=True)
    shutil.copytree(SAMPLES.parent / "misread", folder, dirs_exist_ok=True)
    maps = [{"fileName": "all.tmx", "x": 160, "y": 16}, {"fileName": "all.tmj", "x": 0, "y": 0}]
    (folder / "all.world").write_text(json.dumps({"maps": maps, "patterns": [{"regexp": r"(\d)-(\d)"}]}))
    for syntax in "xj":
        write_map_with_everything(folder, syntax)
    return folder


def load_damaged(folder, name, content):
    loaded, options = CASES[name]
    original = (folder / name).read_bytes()
    (folder / name).write_bytes(content)
    try:
        assert isinstance(load(folder / loaded, **options), Grid)
    except MapError as error:
        assert pathlib.Path(loaded).name in str(error)
    finally:
        (folder / name).write_bytes(original)


@st.composite
def with_damaged_bytes(draw, content):
    start = draw(st.integers(0, len(content)))
    stop = draw(st.integers(start, start + 8) | st.just(len(content)))
    patch = draw(st.binary(max_size=3) | st.text('0123456789-.,;"<>[]{} \n\te#', max_size=2).map(str.encode))
    return content[:start] + patch + content[stop:]


@pytest.mark.parametrize("name", CASES)
def test_the_undamaged_files_load(folder, name):
    loaded, options = CASES[name]
    assert "#" in b.drawn(load(folder / loaded, **options))


@pytest.mark.parametrize("name", CASES)
@briefly
@given(data=st.data())
def test_damaged_bytes(folder, name, data):
    load_damaged(folder, name, data.draw(with_damaged_bytes((folder / name).read_bytes())))


def places(value):
    """Each container in a JSON document, with each of its keys."""
    for key in value if isinstance(value, dict) else range(len(value)) if isinstance(value, list) else ():
        yield value, key
        yield from places(value[key])


@pytest.mark.parametrize("name", [name for name in CASES if name.endswith(("j", "ldtk", "project", "world"))])
@briefly
@given(data=st.data())
def test_an_odd_value_anywhere_in_json(folder, name, data):
    document = json.loads((folder / name).read_bytes())
    container, key = data.draw(st.sampled_from(list(places(document))))
    container[key] = data.draw(st.sampled_from(ODD_VALUES))
    load_damaged(folder, name, json.dumps(document).encode())


@pytest.mark.parametrize("name", ["all.tmx", "set.tsx", "part.tx", "level1.tmx"])
@briefly
@given(data=st.data())
def test_an_odd_value_in_any_xml_attribute(folder, name, data):
    text = (folder / name).read_text()
    start, stop = data.draw(st.sampled_from([match.span(1) for match in re.finditer('="([^"]*)"', text)]))
    load_damaged(folder, name, f"{text[:start]}{data.draw(st.sampled_from(ODD_VALUES))}{text[stop:]}".encode())


@given(content=with_damaged_bytes((SAMPLES / "yard.map.scen").read_bytes()))
def test_damaged_scenarios(folder, content):
    (folder / "damaged.scen").write_bytes(content)
    with suppress(MapError):
        assert all(scenario.map_file.is_file() for scenario in read_scenarios(folder / "damaged.scen"))
