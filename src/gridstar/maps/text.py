"""Maps drawn in text, a character a cell."""

import re
from collections.abc import Container, Hashable
from pathlib import Path

from gridstar.maps.files import read_lines
from gridstar.maps.options import checked_header, listed, unclear_header
from gridstar.model.errors import MapError
from gridstar.model.grid import Grid, Placement
from gridstar.model.limits import checked_size
from gridstar.model.palette import Legend
from gridstar.model.text import TEXT_LEGEND

_WORD = re.compile(r"[^\W\d_]{3,}")
_MOST_TITLE_LINES = 10


def read_text_map(
    path: Path,
    placement: Placement,
    *,
    legend: Legend | None = None,
    default: float | None = None,
    pad: Hashable = None,
    header: int | None = None,
) -> Grid:
    lines = read_lines(path)
    checked_size(max(len(line.rstrip()) for line in lines), 1)
    known = {*TEXT_LEGEND, *(legend or ())}
    first = _title_lines(lines, known, default is not None) if header is None else checked_header(header)
    if default is None:
        _check_tiles(lines, first, known)
    rows = _rows(lines[first:], padded=pad is not None)
    try:
        return Grid.from_text(rows, legend, default, pad=pad, **placement)
    except MapError as error:
        if len(rows) > 1 and len(rows[0]) != len(rows[1]):
            number = lines.index(rows[0], first) + 1
            raise MapError(f"{error}; if line {number} is a title, skip it with header={number}") from None
        raise


def _title_lines(lines: list[str], known: set[Hashable], any_letter_is_a_tile: bool) -> int:
    """How many lines are a title: each is not as wide as the map, and has a word whose letters are not tiles."""
    filled = [(number, line.rstrip()) for number, line in enumerate(lines, 1) if line.strip()]
    worded = 0
    while worded < min(_MOST_TITLE_LINES, len(filled) - 1) and _has_word(filled[worded][1], known):
        worded += 1
    if not worded:
        return 0
    rows = [line for _, line in filled[worded:]]
    tiles, widths = known.union(*rows), set(map(len, rows))
    last = 0
    for number, line in filled[:worded]:
        if len(line) in widths or not _has_word(line, tiles):
            break
        if any_letter_is_a_tile and len(widths) > 1:
            raise unclear_header(number)
        last = number
    return last


def _has_word(line: str, tiles: Container[Hashable]) -> bool:
    return any(sum(letter not in tiles for letter in set(word)) >= 2 for word in _WORD.findall(line))


def _check_tiles(lines: list[str], first: int, known: set[Hashable]) -> None:
    """Unlike the grid's own check, this gives the line in the file, and all the characters that need a cost."""
    unknown = set[str]().union(*(line.rstrip(" \t") for line in lines[first:])) - known
    if not unknown:
        return
    number, line = next((n, line) for n, line in enumerate(lines[first:], first + 1) if unknown & {*line.rstrip(" \t")})
    column = min(line.index(character) for character in unknown & {*line})
    advice = f"give {listed(sorted(unknown))} a cost with legend= or default="
    if line[column] in ",;\t":
        advice += "; a table is read as one when its name ends in .csv or .tsv"
    elif number <= _MOST_TITLE_LINES:
        advice += f", or skip a title with header={number}"
    raise MapError(f"line {number}, column {column + 1}: the tile {line[column]!r} has no cost; {advice}")


def _rows(lines: list[str], *, padded: bool) -> list[str]:
    """Without the blank lines that cannot be rows of spaces."""
    drawn = [line.rstrip() for line in lines if line.strip()]
    if not drawn:
        raise MapError("there is no map below the header")
    width = max(map(len, drawn))
    kept = [number for number, line in enumerate(lines) if line.strip() or line.startswith(" " * width)]
    if padded or any(len(line) < width or line.startswith(" ") for line in drawn):
        # An editor that trims lines turns a row of spaces into an empty line, and this map may have had one.
        return lines[kept[0] : kept[-1] + 1]
    return [lines[number] for number in kept]
