"""How fast Tiled maps load, beside pytiled-parser, and how time and memory grow with a map's size.

    python benchmarks/loading.py        # needs pytiled-parser

pytiled-parser stops at nested lists of gids; gridstar goes on to a Grid.
"""

import base64
import gc
import gzip
import itertools
import json
import random
import struct
import tempfile
import time
import tracemalloc
import zlib
from functools import partial
from pathlib import Path

import pytiled_parser
from PIL import Image

import gridstar

SIDE = 1024
SMALL_SIDE = 324  # a tenth of the cells
CHUNK = 16
ROUNDS = 5
TILE_COUNT = 64
COMPRESSORS = {"base64": bytes, "zlib": zlib.compress, "gzip": gzip.compress}
TILESET = {"name": "tiles", "tilewidth": 16, "tileheight": 16, "tilecount": TILE_COUNT, "columns": 8}


def random_gids(side):
    """A third of the cells hold a tile."""
    choices = [0] * (2 * TILE_COUNT) + list(range(1, TILE_COUNT + 1))
    return random.Random(side).choices(choices, k=side * side)


def rows_of(cells, side):
    return [cells[start : start + side] for start in range(0, len(cells), side)]


def encoded(gids, encoding):
    """A layer's attributes, and its data."""
    if encoding == "csv":
        return {"encoding": "csv"}, gids
    packed = COMPRESSORS[encoding](struct.pack(f"<{len(gids)}I", *gids))
    compression = {} if encoding == "base64" else {"compression": encoding}
    return {"encoding": "base64", **compression}, base64.b64encode(packed).decode()


def map_fields(side):
    return {
        "version": "1.10",
        "tiledversion": "1.10.2",
        "orientation": "orthogonal",
        "renderorder": "right-down",
        "width": side,
        "height": side,
        "tilewidth": 16,
        "tileheight": 16,
        "infinite": 0,
        "nextlayerid": 2,
        "nextobjectid": 1,
    }


def write_tmx(path, side, encoding):
    def attributes(fields):
        return " ".join(f'{name}="{value}"' for name, value in fields.items())

    fields, data = encoded(random_gids(side), encoding)
    if encoding == "csv":
        data = ",\n".join(",".join(map(str, row)) for row in rows_of(data, side))
    path.write_text(
        f'<?xml version="1.0" encoding="UTF-8"?>\n<map {attributes(map_fields(side))}>\n'
        f'<tileset firstgid="1" {attributes(TILESET)}><image source="tiles.png" width="128" height="128"/></tileset>\n'
        f'<layer id="1" name="Ground" width="{side}" height="{side}"><data {attributes(fields)}>{data}</data></layer>\n'
        "</map>\n"
    )


def write_tmj(path, side, encoding):
    fields, data = encoded(random_gids(side), encoding)
    layer = {"id": 1, "type": "tilelayer", "name": "Ground", "width": side, "height": side, "x": 0, "y": 0}
    layer |= {"opacity": 1, "visible": True, "data": data}
    if encoding != "csv":
        layer |= {"compression": "", **fields}
    image = {"image": "tiles.png", "imagewidth": 128, "imageheight": 128, "margin": 0, "spacing": 0}
    tileset = {"firstgid": 1, **TILESET, **image}
    path.write_text(json.dumps({**map_fields(side), "type": "map", "tilesets": [tileset], "layers": [layer]}))


def write_infinite_tmj(path, side, encoding):
    write_tmj(path, side, encoding)
    document, rows = json.loads(path.read_text()), rows_of(random_gids(side), side)
    layer = document["layers"][0]
    del layer["data"]
    layer["chunks"] = []
    for y, x in itertools.product(range(0, side, CHUNK), repeat=2):
        _, data = encoded([gid for row in rows[y : y + CHUNK] for gid in row[x : x + CHUNK]], encoding)
        layer["chunks"].append({"x": x, "y": y, "width": CHUNK, "height": CHUNK, "data": data})
    path.write_text(json.dumps(document | {"infinite": True}))


def write_ldtk(path, side):
    layer = {"__identifier": "Ground", "__type": "IntGrid", "__cWid": side, "__cHei": side, "__gridSize": 16}
    layer["intGridCsv"] = random_gids(side)
    path.write_text(json.dumps({"levels": [{"identifier": "Level", "layerInstances": [layer]}]}))


def write_csv(path, side):
    path.write_text("\n".join(",".join(str(gid + 1) for gid in row) for row in rows_of(random_gids(side), side)))


def write_text(path, side):
    path.write_text("\n".join(rows_of("".join("#" if gid else "." for gid in random_gids(side)), side)))


def write_image(path, side):
    Image.frombytes("L", (side, side), bytes(0 if gid else 255 for gid in random_gids(side))).save(path)


def best_times(*jobs):
    """In ms of this thread's processor time. The jobs take turns, so that a busy moment slows them all alike."""
    times = [[] for _ in jobs]
    for _ in range(ROUNDS):
        for job, samples in zip(jobs, times, strict=True):
            gc.collect()
            started = time.thread_time()
            job()
            samples.append(time.thread_time() - started)
    return [1000 * min(samples) for samples in times]


def peak_megabytes(job):
    """What Python allocates; Pillow's own buffers are not counted."""
    tracemalloc.start()
    job()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak / 1e6


def compare_with_pytiled_parser(folder):
    print(f"One tile layer of {SIDE} by {SIDE}, best of {ROUNDS}, in ms\n")
    print("| File | Encoding | gridstar, as walls | gridstar, as terrain | pytiled-parser |\n|---|---|--:|--:|--:|")
    for name, write in {"map.tmx": write_tmx, "map.tmj": write_tmj, "infinite.tmj": write_infinite_tmj}.items():
        for encoding in ("csv", *COMPRESSORS):
            path = folder / name
            write(path, SIDE, encoding)
            times = best_times(
                partial(gridstar.load, path, walls="Ground"),
                partial(gridstar.load, path, legend={1: gridstar.WALL}),
                partial(pytiled_parser.parse_map, path),
            )
            print(f"| {name} | {encoding} | " + " | ".join(f"{each:.0f}" for each in times) + " |")


def measure_growth(folder):
    print(f"\nFrom {SMALL_SIDE} to {SIDE} a side: {(SIDE / SMALL_SIDE) ** 2:.1f} times the cells\n")
    print("| File | ms | times | peak MB | times |\n|---|--:|--:|--:|--:|")
    writers = {
        "csv.tmx": partial(write_tmx, encoding="csv"),
        "zlib.tmx": partial(write_tmx, encoding="zlib"),
        "csv.tmj": partial(write_tmj, encoding="csv"),
        "map.ldtk": write_ldtk,
        "map.csv": write_csv,
        "map.txt": write_text,
        "map.png": write_image,
    }
    for name, write in writers.items():
        options = {"walls": "Ground"} if ".tm" in name else {}
        jobs = []
        for side in (SMALL_SIDE, SIDE):
            path = folder / f"{side}-{name}"
            write(path, side)
            jobs.append(partial(gridstar.load, path, **options))
        small_time, large_time = best_times(*jobs)
        small_peak, large_peak = map(peak_megabytes, jobs)
        print(
            f"| {name} | {large_time:.0f} | {large_time / small_time:.1f} "
            f"| {large_peak:.0f} | {large_peak / small_peak:.1f} |"
        )


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as temporary:
        compare_with_pytiled_parser(Path(temporary))
        measure_growth(Path(temporary))
