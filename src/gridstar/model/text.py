"""Turns a map drawn in text into rows of equal length."""

import re
from collections.abc import Callable, Hashable, Iterable, Sequence, Set
from itertools import islice
from typing import Final

from gridstar.model.errors import MapError, shown
from gridstar.model.limits import MAX_SIDE, WALL, checked_size

TEXT_LEGEND: Final[dict[Hashable, float]] = {
    "#": WALL,
    **dict.fromkeys(". SG", 1.0),
    **{str(digit): float(digit) for digit in range(1, 10)},
}


def split_lines(text: str | Iterable[str]) -> list[str]:
    """The lines of a string, a triple-quoted block or a list, without their line breaks."""
    if isinstance(text, str):
        lines = re.split(r"\r\n|\r|\n", text.removeprefix("\ufeff").rstrip("\r\n"))
        return lines if lines[0] else _dedented(lines)
    lines = list(islice(text, MAX_SIDE + 1)) if isinstance(text, Iterable) and not isinstance(text, Set) else [text]
    if not all(isinstance(line, str) for line in lines):
        raise MapError(f"text is a string or a list of strings, not {shown(text)}: Grid.from_tiles reads other rows")
    return [line.removeprefix("\ufeff").rstrip("\r\n") for line in lines]


def even_rows(
    lines: list[str], pad: Hashable, space_is_tile: bool, is_solid: Callable[[str], bool]
) -> list[Sequence[Hashable]]:
    """Drops trailing blanks that are not tiles, then fills short rows."""
    trimmed = [line.rstrip(" \t") for line in lines]
    keeps_blanks = space_is_tile or any(" " in line for line in trimmed)
    if pad is None and any(trimmed):
        # Blank outer lines go, but not one that may be a row: dropping the first would shift every cell.
        widest = max(map(len, trimmed))
        rows = [number for number, line in enumerate(lines) if trimmed[number] or len(line) >= widest]
        last = rows[-1] if keeps_blanks else max(number for number in rows if trimmed[number])
        lines, trimmed = lines[rows[0] : last + 1], trimmed[rows[0] : last + 1]
    lines = lines if keeps_blanks else trimmed
    if not any(lines):
        raise MapError("the text is empty: a map needs at least one cell")
    width, _ = checked_size(max(map(len, lines)), len(lines))
    if pad is None:
        pad = WALL
        for number, line in enumerate(lines):
            if len(line) < width and not (line and is_solid(line[-1])):
                longest = [*map(len, lines)].index(width)
                raise MapError(
                    f"row {number} has {len(line)} cells but row {longest} has {width} (rows count from 0): "
                    'make them equally long, or fill short rows with pad="." or pad="#"'
                )
    return [line if len(line) == width else [*line, *[pad] * (width - len(line))] for line in lines]


def _dedented(lines: list[str]) -> list[str]:
    """Without blank outer lines too. textwrap.dedent would empty a row of spaces, and those may be tiles."""
    indents = {number: len(line) - len(line.lstrip(" \t")) for number, line in enumerate(lines) if line.strip()}
    indent = min(indents.values(), default=0)
    return [line[indent:] for line in lines[min(indents, default=0) : max(indents, default=-1) + 1]]
