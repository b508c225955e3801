"""The cells of a map while its layers are painted on them."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Sequence
from operator import itemgetter
from typing import cast

from gridstar.maps.tiled.coverage import Coverage
from gridstar.maps.tiled.projection import Projection
from gridstar.maps.tiled.terrain import EMPTY
from gridstar.maps.window import Window
from gridstar.model.edit_log import CellPair
from gridstar.model.limits import WALL


class Brush:
    """Lays a row of gids over a row of tiles. `rule(below, gid)` runs once for each distinct pair."""

    def __init__(self, rule: Callable[[Hashable, int], Hashable]) -> None:
        self._rule = rule
        # Plain dicts, filled after a miss: functools.cache and __missing__ both make each hit three times as slow.
        self._over: dict[Hashable, dict[int, Hashable]] = {}

    def __call__(self, below: Sequence[Hashable], gids: Sequence[int]) -> Sequence[Hashable]:
        try:
            return self._look_up(below, gids)
        except KeyError:
            pass
        for tile, gid in zip(below, gids, strict=True):
            if gid not in (results := self._over.setdefault(tile, {})):
                results[gid] = self._rule(tile, gid)
        return self._look_up(below, gids)

    def _look_up(self, below: Sequence[Hashable], gids: Sequence[int]) -> Sequence[Hashable]:
        over = self._over
        if below.count(EMPTY) == len(below) > 1:  # Of a single gid, itemgetter would not make a tuple.
            return cast(tuple[Hashable, ...], itemgetter(*gids)(over[EMPTY]))
        return [over[tile][gid] if gid else tile for tile, gid in zip(below, gids, strict=True)]


class Canvas:
    """Takes Tiled's coordinates, and ignores what falls outside its window."""

    def __init__(self, window: Window, projection: Projection) -> None:
        self.window = window
        # Rows share one tuple until they are painted, so a damaged file is refused before its size is paid for.
        self.rows: list[Sequence[Hashable]] = [(EMPTY,) * len(window.columns)] * len(window.rows)
        self.thin_walls: dict[CellPair, None] = {}
        self._projection = projection
        self._lines = Window(*projection.along_lines(window))
        # For each line of the tiling, the cells that shapes have blocked. However many overlap, a cell is written once.
        self._blocked: dict[int, bytearray] = defaultdict(lambda: bytearray(len(self._lines.columns)))

    def paint(self, x: int, y: int, gids: Sequence[int], brush: Brush) -> None:
        columns, rows = self.window
        if not any(gids) or y not in rows:
            return
        if (x, len(gids)) == (columns.start, len(columns)):  # A whole row, which needs no copying.
            self.rows[y - rows.start] = brush(self.rows[y - rows.start], gids)
        elif part := _indices(range(x, x + len(gids)), columns):
            row, first = self._writable(y - rows.start), max(0, columns.start - x)
            row[part.start : part.stop] = brush(row[part.start : part.stop], gids[first : first + len(part)])

    def wall_off_empty_cells(self) -> None:
        """And empties the others."""
        self.rows = [[WALL if tile == EMPTY else EMPTY for tile in row] for row in self.rows]

    def block(self, coverage: Coverage) -> None:
        for block in coverage.blocks:
            part = _indices(block.columns, self._lines.columns)
            for line in _indices(block.rows, self._lines.rows) if part else ():
                blocked, start = self._blocked[line], part.start
                while (start := blocked.find(0, start, part.stop)) >= 0:
                    stop = found if (found := blocked.find(1, start, part.stop)) >= 0 else part.stop
                    blocked[start:stop] = b"\1" * (stop - start)
                    self._write_walls(line, start, stop)
        along_lines, holds = self._projection.along_lines, self._lines.holds
        for a, b in coverage.steps:
            if holds(a) or holds(b):
                self.thin_walls[along_lines(a), along_lines(b)] = None

    def _write_walls(self, line: int, start: int, stop: int) -> None:
        if self._projection.frame.has_flat_tops:
            for index in range(start, stop):
                self._writable(index)[line] = WALL
        else:
            self._writable(line)[start:stop] = [WALL] * (stop - start)

    def _writable(self, index: int) -> list[Hashable]:
        if not isinstance(row := self.rows[index], list):
            row = self.rows[index] = list(row)
        return row


def _indices(part: range, whole: range) -> range:
    """Where in `whole` the part of it is."""
    return range(max(part.start - whole.start, 0), min(part.stop, whole.stop) - whole.start)
