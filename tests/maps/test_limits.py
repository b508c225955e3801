"""Files past a limit are refused by a process that has 1 GiB of address space."""

import base64
import json
import struct
import subprocess
import sys
import zlib

import pytest
import zstandard
from maps.builders import cells, drawn, group, object_layer, points, tile, tile_layer, tiled_map, tileset

from gridstar import MapError, load
from gridstar.maps.files import MAX_FILE_BYTES, MAX_NESTING
from gridstar.maps.tiled import coverage

LOAD_EACH = """
import pathlib, resource, sys
resource.setrlimit(resource.RLIMIT_AS, (2**30, 2**30))
import gridstar
for path in pathlib.Path(sys.argv[1]).iterdir():
    try:
        print(path.name, gridstar.load(path, tile_shapes=path.stem == "shapes" or None))
    except gridstar.MapError as error:
        print(path.name, error)
"""
MEBIBYTE = bytes(2**20)
MAP_TAG = '<map width="1" height="1" tilewidth="8" tileheight="8">'


def zlib_bomb():
    """2 GiB of zeros. After a full flush, a block stands alone and can be repeated."""
    stream = zlib.compressobj()
    first, block = (stream.compress(MEBIBYTE) + stream.flush(zlib.Z_FULL_FLUSH) for _ in range(2))
    return first + block * 2047


def zstd_bomb():
    """2 GiB of zeros: a frame header, then blocks that each repeat one byte 128 Ki times."""
    return zstandard.FRAME_HEADER + b"\x00\x38" + ((2**17 << 3 | 2).to_bytes(3, "little") + b"\0") * 2**14


def bomb_map(side, compression, data):
    fields = {"encoding": "base64", "compression": compression, "data": base64.b64encode(data).decode()}
    return json.dumps(tiled_map(tile_layer("Walls", {"width": side, "height": side}, **fields)))


def png_header(width, height):
    def chunk(body):
        return struct.pack(">I", len(body) - 4) + body + struct.pack(">I", zlib.crc32(body))

    return b"\x89PNG\r\n\x1a\n" + chunk(b"IHDR" + struct.pack(">IIB4x", width, height, 8)) + chunk(b"IDAT")


def refused_files():
    """Each name, with the file's content and a part of its message."""
    far_apart = [{"x": at, "y": at, **cells("1")} for at in (0, 9000)]
    huge_layer = {"__identifier": "a", "__type": "IntGrid", "__cWid": 9000, "__cHei": 9000, "intGrid": []}
    laughs = "".join(f'<!ENTITY e{n + 1} "{f"&e{n};" * 10}">' for n in range(12))
    deep_property = '<properties><property type="class">' * 5000 + "</property></properties>" * 5000
    zigzag = {"polyline": points(*((n * 8, n % 2 * 16_384) for n in range(2000)))}
    discs = [{"ellipse": True, "width": 32_768, "height": 32_768}] * 200
    tower = tileset(tile(1, shapes=[{"width": 16, "height": 32_768}]))
    towers = tile_layer("a", " ".join("1" * 1000))
    return {
        "zigzag.tmj": (json.dumps(tiled_map(object_layer("Walls", zigzag), width=1024, height=1024)), "long edges"),
        "discs.tmj": (json.dumps(tiled_map(object_layer("Walls", *discs), width=2048, height=2048)), "long edges"),
        "shapes.tmj": (json.dumps(tiled_map(towers, tilesets=[tower])), "long edges"),
        "overhang.tmj": (json.dumps(json.loads(bomb_map(8192, "zlib", b"x")) | {"width": 4}), "lie off it"),
        "wide.map": ("type octile\nheight 1\nwidth 32769\nmap\n", "too big"),
        "wide.txt": ("." * 40_000, "too big"),
        "padded.txt": ("#" * 30_000 + "\n#" * 30_000, "too big"),
        "tall.txt": (".\n" * 10**6, "limit"),
        "wide.csv": ("1," * 40_000, "too big"),
        "big.tmj": (json.dumps(tiled_map(width=9000, height=9000)), "too big"),
        "big-layer.tmj": (json.dumps(tiled_map(tile_layer("a", "1", height=10**9), height=1)), "too big"),
        "short.tmj": (json.dumps(tiled_map(tile_layer("Walls", "1", width=8192, height=8192))), "holds 1 tiles"),
        "far.tmj": (json.dumps(tiled_map(tile_layer("a", {"chunks": far_apart}), infinite=True)), "too big"),
        "zlib.tmj": (bomb_map(4, "zlib", zlib_bomb()), "unpacks past"),
        "zstd.tmj": (bomb_map(4, "zstd", zstd_bomb()), "unpacks past"),
        "big-zlib.tmj": (bomb_map(8192, "zlib", zlib_bomb()), "unpacks past"),
        "big-zstd.tmj": (bomb_map(8192, "zstd", zstd_bomb()), "unpacks past"),
        "deep.tmx": (MAP_TAG + "<group>" * 10**5 + "</group>" * 10**5 + "</map>", "nesting"),
        "deep-property.tmx": (f"{MAP_TAG}<group>{deep_property}</group></map>", "nesting"),
        "deep.tmj": ('{"layers": [' * 10**5, "nesting"),
        "deep.ldtk": ("[" * 10**5, "nesting"),
        "laughs.tmx": (f'<!DOCTYPE map [<!ENTITY e0 "ha">{laughs}]><map>&e12;</map>', "entities"),
        "big.ldtk": (json.dumps({"identifier": "One", "layerInstances": [huge_layer]}), "too big"),
        "big.png": (png_header(10_000, 10_000), "too big"),
        "vast.png": (png_header(30_000, 30_000), "too big"),
    }


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux enforces a limit on address space")
def test_each_limit(tmp_path):
    files = refused_files()
    for name, (content, _) in files.items():
        (tmp_path / name).write_bytes(content.encode() if isinstance(content, str) else content)
    with (tmp_path / "long.txt").open("wb") as file:
        file.truncate(MAX_FILE_BYTES + 1)
    expected = {name: message for name, (_, message) in files.items()} | {"long.txt": "the limit is"}

    run = subprocess.run([sys.executable, "-c", LOAD_EACH, tmp_path], capture_output=True, text=True, check=True)
    results = dict(line.split(" ", 1) for line in run.stdout.splitlines())
    assert {name: results[name] for name, message in expected.items() if message not in results[name]} == {}


def test_upright_rectangles_and_small_shapes_are_not_limited(tiled, monkeypatch):
    monkeypatch.setattr(coverage, "MAX_CROSSINGS", 0)
    tall, small = {"width": 16, "height": 1600}, {"x": 16, "width": 16, "height": 16, "ellipse": True}
    assert drawn(load(tiled(object_layer("Walls", tall, small), width=2, height=100))) == "##" + " #." * 99


def test_groups_nest_up_to_the_limit(tiled):
    layer = tile_layer("Walls", "1.")
    for _ in range(MAX_NESTING):
        layer = group("g", layer)
    assert drawn(load(tiled(layer, width=2, height=1))) == "#."
    with pytest.raises(MapError, match=f"limit of {MAX_NESTING} levels"):
        load(tiled(group("g", layer), width=2, height=1))
