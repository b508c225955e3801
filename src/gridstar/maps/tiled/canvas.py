"""The cells of a map while its layers are painted on them."""

from collections.abc import Callable, Hashable, Iterable, Sequence
from operator import itemgetter
from typing import cast

from gridstar.maps.tiled.shapes import Run, Window
from gridstar.maps.tiled.terrain import EMPTY
from gridstar.model.grid import Grid, Placement
from gridstar.model.limits import WALL
from gridstar.model.numbers import Cell
from gridstar.model.palette import Legend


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

    def __init__(self, window: Window) -> None:
        self.window = window
        # Rows share one tuple until they are painted, so a damaged file is refused before its size is paid for.
        self._rows: list[Sequence[Hashable]] = [(EMPTY,) * len(window.columns)] * len(window.rows)
        self._thin_walls: dict[tuple[Cell, Cell], None] = {}

    def paint(self, x: int, y: int, gids: Sequence[int], brush: Brush) -> None:
        columns, rows = self.window
        if not any(gids) or y not in rows:
            return
        if (x, len(gids)) == (columns.start, len(columns)):  # A whole row, which needs no copying.
            self._rows[y - rows.start] = brush(self._rows[y - rows.start], gids)
        elif place := self._locate(Run(y, x, x + len(gids))):
            row, start, stop = place
            first = max(0, columns.start - x)
            row[start:stop] = brush(row[start:stop], gids[first : first + stop - start])

    def block(self, runs: Iterable[Run], steps: Iterable[tuple[Cell, Cell]]) -> None:
        for row, start, stop in filter(None, map(self._locate, runs)):
            row[start:stop] = [WALL] * (stop - start)
        columns, rows = self.window
        self._thin_walls.update((step, None) for step in steps if all(x in columns and y in rows for x, y in step))

    def to_grid(self, legend: Legend, default: float | None, placement: Placement) -> Grid:
        columns, rows = self.window
        grid = Grid.from_tiles(self._rows, legend, default, **(placement | {"origin": (columns.start, rows.start)}))
        for step in self._thin_walls:
            a, b = ((x, rows[0] + rows[-1] - y if grid.y_up else y) for x, y in step)
            grid.block_step(a, b)
        return grid

    def _locate(self, run: Run) -> tuple[list[Hashable], int, int] | None:
        """The row to write in, and the indices of the run's part in it."""
        columns, rows = self.window
        start, stop = max(run.start, columns.start), min(run.stop, columns.stop)
        if run.y not in rows or start >= stop:
            return None
        index = run.y - rows.start
        if not isinstance(row := self._rows[index], list):
            row = self._rows[index] = list(row)
        return row, start - columns.start, stop - columns.start
