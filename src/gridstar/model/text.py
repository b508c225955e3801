"""Turns a map drawn in text into rows of equal length."""

import re
from collections.abc import Callable, Hashable, Iterable, Sequence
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
        return lines if lines[0] else _dedented(_without_outer(lines, str.strip))
    lines = list(islice(text, MAX_SIDE + 1)) if isinstance(text, Iterable) else [text]
    if not all(isinstance(line, str) for line in lines):
        raise MapError(f"text is a string or a list of strings, not {shown(text)}: Grid.from_tiles reads other rows")
    return [line.removeprefix("\ufeff").rstrip("\r\n") for line in lines]


def even_rows(
    lines: list[str], pad: Hashable, space_is_tile: bool, is_solid: Callable[[str], bool]
) -> list[Sequence[Hashable]]:
    """Drops trailing blanks that are not tiles, then fills short rows."""
    trimmed = [line.rstrip(" \t") for line in lines]
    if not space_is_tile and not any(" " in line for line in trimmed):
        lines = trimmed
    if pad is None:
        lines = _without_outer(lines, bool)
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


def _without_outer(lines: list[str], has_content: Callable[[str], object]) -> list[str]:
    kept = [number for number, line in enumerate(lines) if has_content(line)]
    return lines[kept[0] : kept[-1] + 1] if kept else []


def _dedented(lines: list[str]) -> list[str]:
    # textwrap.dedent would empty a row of spaces, and those beyond the indent are tiles.
    indent = min((len(line) - len(line.lstrip(" \t")) for line in lines if line.strip()), default=0)
    return [line[indent:] for line in lines]
