"""Tells the drawing in a text file from what only looks like one: a title above it, or a table of values."""

import re
from collections.abc import Container, Hashable

from gridstar.maps.options import unclear_header
from gridstar.model.errors import MapError
from gridstar.model.palette import Legend

_WORD = re.compile(r"[^\W\d_]{3,}")
_SIZE = re.compile(r"\s*([0-9]{1,5})[ ,x]+([0-9]{1,5})\s*")
_VALUE = re.compile(r"\S|-?[0-9][0-9.]*(?:e[-+][0-9]+)?")
MOST_TITLE_LINES = 10


def refuse_table(rows: list[str], legend: Legend) -> None:
    """Read as a drawing, a table would gain a column of cells between each two of its own."""
    for mark in " ,;\t" if len(rows) > 1 else "":
        if mark not in legend and _is_table(rows, mark):
            raise MapError(
                f"the values seem to be parted by {mark!r}, and a table is read as one when its name ends in .csv or "
                f".tsv; if each {mark!r} is a cell, pass legend={{{mark!r}: 1}}"
            )


def _is_table(rows: list[str], mark: str) -> bool:
    """Whether each row holds as many values. Runs of spaces are how mazes are drawn, so they part only numbers."""
    counts, uses_other_ground = set(), mark != " "
    for row in rows:
        is_numbers = mark == " " and not row.strip("0123456789.e+- ") and "." not in row.split()
        values = row.split() if is_numbers else [value.strip() for value in row.rstrip(f"{mark} ").split(mark)]
        counts.add(len(values))
        if len(counts) > 1 or len(values) < 3 or not all(map(_VALUE.fullmatch, values)):
            return False
        uses_other_ground |= is_numbers or "." in values
    return uses_other_ground


def title_lines(lines: list[str], known: set[Hashable], any_letter_is_a_tile: bool) -> int:
    """Skips the lines with words that cannot be rows, and asks about one that could be a title or a row."""
    filled = [(number, line.rstrip()) for number, line in enumerate(lines, 1) if line.strip()]
    if (size := _SIZE.fullmatch(filled[0][1])) and len(filled) > 1:
        width = max(len(line) for _, line in filled[1:])
        if sorted(map(int, size.groups())) == sorted([width, len(filled) - 1]):
            raise unclear_header(filled[0][0])
    worded = 0
    while worded < min(MOST_TITLE_LINES, len(filled) - 1) and _has_word(filled[worded][1], known):
        worded += 1
    if not worded:
        return 0
    rows = [line for _, line in filled[worded:]]
    tiles, widths = known.union(*rows), set(map(len, rows))
    last = 0
    for number, line in filled[:worded]:
        fits = len(line) in widths
        if not _has_word(line, tiles) or (fits and not any_letter_is_a_tile):
            break
        if any_letter_is_a_tile and (fits or len(widths) > 1):
            raise unclear_header(number)
        last = number
    return last


def _has_word(line: str, tiles: Container[Hashable]) -> bool:
    return any(sum(letter not in tiles for letter in set(word)) >= 2 for word in _WORD.findall(line))
