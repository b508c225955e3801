"""Maps drawn in text, a character a cell."""

from collections.abc import Hashable
from pathlib import Path

from gridstar.maps.files import read_lines
from gridstar.maps.guesses import nonsense, refuse_idle_legend, uniform_outcome
from gridstar.maps.lookalikes import MOST_TITLE_LINES, refuse_table, title_lines
from gridstar.maps.options import checked_header, listed
from gridstar.model.errors import MapError
from gridstar.model.grid import Grid, Placement
from gridstar.model.limits import checked_size
from gridstar.model.palette import Legend
from gridstar.model.text import TEXT_LEGEND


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
    legend = _with_digits_as_text(legend or {})
    known = {*TEXT_LEGEND, *legend}
    first = title_lines(lines, known, default is not None) if header is None else checked_header(header)
    refuse_table([line for line in lines[first:] if line.strip()], legend)
    if default is None:
        _check_tiles(lines, first, known)
    rows = _rows(lines[first:], padded=pad is not None)
    try:
        grid = Grid.from_text(rows, legend, default, pad=pad, **placement)
    except MapError as error:
        if len(rows) > 1 and len(rows[0]) != len(rows[1]):
            number = lines.index(rows[0], first) + 1
            raise MapError(f"{error}; if line {number} is a title, skip it with header={number}") from None
        raise
    drawn = [row.rstrip(" \t") for row in rows]
    _refuse_ones_as_ground(drawn, legend, default)
    if any(row.strip(". SG") for row in drawn):  # Plain ground is one thing, however it is marked.
        refuse_idle_legend(drawn, legend, TEXT_LEGEND, default)
    return grid


def _refuse_ones_as_ground(rows: list[str], legend: Legend, default: float | None) -> None:
    """A 1 costs what plain ground does, so beside plain ground it most likely stands for a wall."""
    ground = ".0" if " " in legend else ".0 "
    if "1" in legend or not all(any(mark in row for row in rows for mark in marks) for marks in ("1", ground)):
        return
    if uniform_outcome(rows, lambda tile: legend.get(tile, TEXT_LEGEND.get(tile, default))) == "open":
        cause = "a digit is its own cost: add legend={'1': WALL} if 1 is a wall, or legend={'1': 1} if it is not"
        raise nonsense("open", cause, listed(sorted(set[str]().union(*rows))))


def _with_digits_as_text(legend: Legend) -> Legend:
    """A map of 0s and 1s holds characters, whichever way its legend spells them."""
    return {str(tile): cost for tile, cost in legend.items() if type(tile) is int and 0 <= tile <= 9} | dict(legend)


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
    elif number <= MOST_TITLE_LINES:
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
