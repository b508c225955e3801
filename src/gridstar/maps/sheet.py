"""Finds the rectangle of values in a table as people save it: any separator, a header, blank rows and columns."""

import csv
import re
from collections.abc import Container, Hashable
from functools import cache
from pathlib import Path
from typing import NamedTuple

from gridstar.maps.files import naming, read_lines
from gridstar.maps.options import checked_header, unclear_header
from gridstar.model.errors import MapError
from gridstar.model.limits import WALL, checked_size

BLANK = ""

# A comma before three digits may part thousands, so that is not read as a decimal comma.
_DECIMAL = re.compile(r"[+-]?(?![1-9][0-9]{0,2},[0-9]{3}$)([0-9]+[.,]?[0-9]*|[.,][0-9]+)([eE][+-]?[0-9]{1,3})?")
_LONGEST_NUMBER = 40
_MOST_HEADER_ROWS = 10


class Row(NamedTuple):
    line: int
    fields: list[Hashable]


def read_sheet(path: Path, known: Container[Hashable], header: int | None, *, any_name_is_a_tile: bool) -> list[Row]:
    """Rows of equal length. `known` are the tiles that the caller has named, which are never taken for a header."""
    skipped = 0 if header is None else checked_header(header)
    lines = [(number, line) for number, line in enumerate(read_lines(path), 1) if number > skipped and line.strip()]
    rows = _split(lines) if lines else []
    if BLANK not in known:
        rows = [row for row in rows if row.fields.count(BLANK) < len(row.fields)]
    if not rows:
        raise MapError("the table holds no values")
    if header is None:
        rows = _without_header(rows, known, any_name_is_a_tile)
    return _rectangle(rows, keep_blank_edges=BLANK in known)


def parse_field(field: str) -> float | str:
    """A number if it spells one, and otherwise a name."""
    field = field.strip()
    digits = field.replace("\N{MINUS SIGN}", "-")
    if len(digits) <= _LONGEST_NUMBER and _DECIMAL.fullmatch(digits):
        number = float(digits.replace(",", "."))
        return int(number) if number.is_integer() and abs(number) < 2**53 else number
    return WALL if field.lower() in ("inf", "infinity") else field


def _split(lines: list[tuple[int, str]]) -> list[Row]:
    # The last line is never a title. Commas come after the others, since beside those they mark decimals.
    sample = lines[-1][1].strip(" ")
    separator = next((mark for mark in "\t;,| " if mark in sample.rstrip("\t")), "\t" if "\t" in sample else ",")
    with naming("it has at least this many columns and rows"):
        columns = len(sample.split()) if separator == " " else sample.strip(separator).count(separator) + 1
        checked_size(columns, max(1, len(lines) - _MOST_HEADER_ROWS))
    parse = cache(parse_field)
    rows = []
    for number, line in lines:
        try:
            fields = next(csv.reader([line.strip(" ")], delimiter=separator, skipinitialspace=True))
        except csv.Error as error:
            raise MapError(f"line {number} is not a row of a table ({error})") from None
        rows.append(Row(number, list(map(parse, fields))))
    return rows


def _without_header(rows: list[Row], known: Container[Hashable], any_name_is_a_tile: bool) -> list[Row]:
    """Skips the lines with words that cannot be rows, and asks about one that could be labels or a row."""
    width = len(rows[-1].fields if BLANK in known else _filled(rows[-1]))
    for index, top in enumerate(rows[: min(_MOST_HEADER_ROWS, len(rows) - 1)]):
        labels, body = top.fields if BLANK in known else _filled(top), rows[index + 1 :]
        words = {label for label in labels if isinstance(label, str) and label != BLANK}
        if any(word in known for word in words) or (words and any(words.intersection(row.fields) for row in body)):
            return rows[index:]
        fits = len(labels) == width
        names_columns = fits and bool(words) and len(set(labels)) == len(labels)
        counts_columns = _counts_up(_filled(top)) and labels != [1, 2, 3]  # as many a tiny table of costs begins
        if (names_columns or counts_columns or top.fields[0] == BLANK) and _counts_up([row.fields[0] for row in body]):
            raise MapError(
                "the first column may number the rows or be part of the map: "
                f"delete it, or pass header={top.line - 1} to keep all from line {top.line}"
            )
        if counts_columns or (names_columns and any_name_is_a_tile):
            raise unclear_header(top.line)
        if not words or (fits and len(words) < len(labels)):
            return rows[index:]
    return rows[min(_MOST_HEADER_ROWS, len(rows) - 1) :]


def _filled(row: Row) -> list[Hashable]:
    return [field for field in row.fields if field != BLANK]


def _counts_up(values: list[Hashable]) -> bool:
    return len(values) >= 3 and any(values == [*range(start, start + len(values))] for start in (0, 1))


def _rectangle(rows: list[Row], *, keep_blank_edges: bool) -> list[Row]:
    """Without the blank columns at either side, which trailing commas and spreadsheets add."""
    left, right = 0, max(len(row.fields) - _leading_blanks(row.fields[::-1]) for row in rows)
    if keep_blank_edges:
        right = max(right, min(len(row.fields) for row in rows))
    else:
        left = min(_leading_blanks(row.fields) for row in rows)
    for row in rows:
        if len(row.fields) < right:
            longest = next(other for other in rows if len(other.fields) >= right)
            raise MapError(
                f"line {row.line} has {len(row.fields) - left} cells, but line {longest.line} has {right - left}: "
                "make the rows equally long, or skip the lines above the map with header="
            )
        del row.fields[right:], row.fields[:left]
    return rows


def _leading_blanks(fields: list[Hashable]) -> int:
    return next((index for index, field in enumerate(fields) if field != BLANK), len(fields))
