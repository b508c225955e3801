"""Levels that lie side by side in a world, as one rectangle of tiles."""

from collections.abc import Hashable, Iterable, Sequence

from gridstar.maps.files import naming
from gridstar.maps.window import Window, hull
from gridstar.model.errors import MapError
from gridstar.model.limits import MAX_CELLS, WALL, checked_size
from gridstar.model.palette import Legend

Rows = Sequence[Sequence[Hashable]]


def joined_window(parts: Sequence[Window]) -> Window:
    """Call it before any tiles are read, so that a world past the limits takes no memory."""
    window = hull(parts)
    with naming("joined as one grid"):
        checked_size(window.columns.stop - window.columns.start, window.rows.stop - window.rows.start)
        if (cells := sum(len(part.columns) * len(part.rows) for part in parts)) > MAX_CELLS:
            raise MapError(f"its parts overlap, and have {cells:,} cells; the limit is {MAX_CELLS:,} in all")
    return window


def joined_rows(window: Window, parts: Iterable[tuple[Window, Rows]], costs: Legend, default: float) -> Rows:
    """What no part covers is wall. Where parts overlap, a solid tile beats an open one, and any beats the empty 0."""

    def stronger(old: Hashable, new: Hashable) -> Hashable:
        if old is None:
            return new
        return max(new, old, key=lambda tile: (tile == WALL or costs.get(tile, default) == WALL, tile != 0))

    rows: list[list[Hashable]] = [[None] * len(window.columns) for _ in window.rows]
    for part, tiles in parts:
        span = slice(part.columns.start - window.columns.start, part.columns.stop - window.columns.start)
        for y, new in enumerate(tiles, part.rows.start - window.rows.start):
            old = rows[y][span]
            rows[y][span] = new if old.count(None) == len(old) else map(stronger, old, new)
    for row in rows:
        row[:] = [WALL if tile is None else tile for tile in row]
    return rows
