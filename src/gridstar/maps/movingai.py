"""Maps of the Moving AI benchmarks: https://movingai.com/benchmarks/formats.html"""

import re
from pathlib import Path

from gridstar.maps.files import read_lines
from gridstar.maps.guesses import refuse_idle_legend
from gridstar.maps.record import Record
from gridstar.model.errors import MapError
from gridstar.model.grid import Grid, Placement
from gridstar.model.limits import WALL, checked_size
from gridstar.model.palette import Legend

HEADER = re.compile(rb"(?:^|[\r\n]|\xef\xbb\xbf)[ \t]*(?:type[ \t]+octile|height\s+\d+\s+width)", re.IGNORECASE)
"""Tells these files from plain text maps, whatever their names."""

_OPEN_TILES = dict.fromkeys(".GS", 1.0)


def read_moving_ai(
    path: Path, placement: Placement, *, legend: Legend | None = None, default: float | None = None
) -> Grid:
    lines = ((number, text) for number, line in enumerate(read_lines(path), 1) if (text := line.rstrip()))
    header = {}
    for _, line in lines:
        key, *values = line.lower().split()
        if key == "map" and not values:
            break
        header[key] = " ".join(values)
    else:
        raise MapError("the header does not end with the line 'map'; the file may be cut off")
    fields = Record(header, "the header")
    width, height = checked_size(fields.whole("width"), fields.whole("height"))

    rows = []
    for number, line in lines:
        if len(line) != width:
            raise MapError(f"line {number} has {len(line):,} cells, but the header says width {width}")
        rows.append(line)
    if len(rows) != height:
        raise MapError(f"the map has {len(rows):,} rows, but the header says height {height}")
    default = WALL if default is None else default
    refuse_idle_legend(rows, legend or {}, _OPEN_TILES, default)
    return Grid.from_tiles(rows, {**_OPEN_TILES, **(legend or {})}, default, **placement)
