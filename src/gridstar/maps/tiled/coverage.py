"""What shapes on the screen block, within a limit on the work that a small file can ask for.

A shape blocks the cells whose centres it covers or touches, and bars each other step whose line it crosses. One that
would do neither blocks the cell under its middle. A fence blocks no cell.
"""

import math
from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import NamedTuple, TypeVar, cast

from gridstar.maps.tiled.projection import Projection
from gridstar.maps.tiled.shapes import Ellipse, Fence, Polygon, Shape, x_at
from gridstar.maps.tiled.tiling import NOISE, Axes, Tiling, whole_between
from gridstar.maps.window import Window, overlap
from gridstar.model.edit_log import CellPair
from gridstar.model.errors import MapError

MAX_CROSSINGS = 200_000
FREE_CROSSINGS = 16  # for each edge or tile, so that no number of small shapes is too many

# A fence is moved by this, in a direction that no drawn line has, so that it passes each centre on one side.
_NUDGE = -complex(NOISE, NOISE * math.pi)
_ONE_CELL = Window(range(1), range(1))

Piece = TypeVar("Piece", bound=Polygon | Ellipse | Fence)


class Coverage(NamedTuple):
    """In the axes of the map's tiling."""

    blocks: list[Window]
    steps: list[CellPair]

    def moved(self, dx: int, dy: int) -> "Coverage":
        return Coverage(
            [block.moved(dx, dy) for block in self.blocks],
            [((ax + dx, ay + dy), (bx + dx, by + dy)) for (ax, ay), (bx, by) in self.steps],
        )

    def crossings(self) -> int:
        return sum(len(block.rows) for block in self.blocks) + len(self.steps)


class CoverageMaker:
    def __init__(self, projection: Projection, margin: float) -> None:
        self._projection = projection
        self._margin = projection.margin_in_tiling(margin)
        self._crossings = 0

    def make(self, shapes: Iterable[Shape], window: Window) -> Coverage:
        tiling, blocks, steps = self._projection.tiling(window), list[Window](), list[CellPair]()
        for shape in shapes:
            placed = shape.mapped(self._projection.screen_to_tiling)
            if tiling.is_square and isinstance(placed, Polygon) and placed.is_upright_box():
                own = self._of_box(placed, window)
            elif isinstance(placed, Fence) or placed.is_flat():
                steps += self._of_fence(Fence(placed.points).mapped(_NUDGE.__add__), tiling)
                continue
            else:
                own = self._of_area(placed.pieces(self._margin), tiling)
            blocks += own.blocks if own else [_ONE_CELL.moved(*self._projection.tiling_cell_at(shape.middle()))]
            steps += own.steps if own else []
        clipped = (Window(*map(overlap, block, tiling.window)) for block in blocks)
        return Coverage(_joined(clipped), list(dict.fromkeys(steps)))

    def charge(self, crossings: Iterable[int]) -> None:
        """Counts the work before it is done."""
        self._crossings += sum(count - FREE_CROSSINGS for count in crossings if count > FREE_CROSSINGS)
        if self._crossings > MAX_CROSSINGS:
            raise MapError(
                f"the long edges of the map's shapes cross more than the limit of {MAX_CROSSINGS:,} rows and columns "
                "of cells in all; paint such walls with tiles"
            )

    def _of_box(self, box: Polygon, window: Window) -> Coverage | None:
        """What `_of_area` would give for an upright box over squares, which most shapes are."""
        low, high = box.bounds()
        low, high = low - self._margin - 0.5 - 0.5j, high + self._margin - 0.5 - 0.5j
        columns, rows = whole_between(low.real, high.real), whole_between(low.imag, high.imag)
        if columns and rows:
            return Coverage([Window(columns, rows)], [])
        if not (columns or rows):
            return None
        x, y, columns, rows = columns.start, rows.start, overlap(columns, window.columns), overlap(rows, window.rows)
        self.charge([len(columns), len(rows)])
        return Coverage([], [((x - 1, n), (x, n)) for n in rows] + [((n, y - 1), (n, y)) for n in columns])

    def _of_area(self, pieces: list[Polygon | Ellipse], tiling: Tiling) -> Coverage | None:
        """None if it meets no centre and no step. A strip along the map's edge meets the steps that lead off it."""
        blocks, steps = list[Window](), list[CellPair]()
        for axes in dict.fromkeys([tiling.along_rows, *tiling.along_steps]):
            is_rows = axes == tiling.along_rows
            for line, spans in _merged_spans([self._in_view(piece, axes) for piece in pieces], axes.lines).items():
                centres = [whole_between(left, right) for left, right in spans]
                if is_rows:
                    shift, rows = tiling.cell(axes, 0, line)[0], range(line, line + 1)
                    blocks += [Window(range(run.start + shift, run.stop + shift), rows) for run in centres if run]
                if not all(centres) and axes in tiling.along_steps:
                    blocked = {end for run in centres if run for end in (run[0], run[-1])}
                    for after in (run.start for run in centres if not run):
                        if blocked.isdisjoint((after - 1, after)):
                            steps.append((tiling.cell(axes, after - 1, line), tiling.cell(axes, after, line)))
        return Coverage(blocks, steps) if blocks or steps else None

    def _of_fence(self, fence: Fence, tiling: Tiling) -> Iterator[CellPair]:
        for axes in tiling.along_steps:
            for a, b in self._in_view(fence, axes).edges():
                top, bottom = sorted((a.imag, b.imag))
                for line in overlap(range(math.ceil(top), math.ceil(bottom)), axes.lines):
                    before = math.floor(x_at(a, b, line))
                    yield tiling.cell(axes, before, line), tiling.cell(axes, before + 1, line)

    def _in_view(self, piece: Piece, axes: Axes) -> Piece:
        seen = cast(Piece, piece.mapped(axes.of))
        long_edges = (sorted((a.imag, b.imag)) for a, b in seen.edges() if abs((a - b).imag) >= FREE_CROSSINGS)
        self.charge(len(overlap(whole_between(*heights), axes.lines)) for heights in long_edges)
        return seen


def _merged_spans(pieces: list[Polygon | Ellipse], lines: range) -> dict[int, list[tuple[float, float]]]:
    merged: dict[int, list[tuple[float, float]]] = defaultdict(list)
    for line, left, right in sorted(span for piece in pieces for span in piece.spans(lines)):
        spans = merged[line]
        if spans and left <= spans[-1][1] + NOISE:
            spans[-1] = spans[-1][0], max(spans[-1][1], right)
        else:
            spans.append((left, right))
    return merged


def _joined(blocks: Iterable[Window]) -> list[Window]:
    """Blocks in the same rows that touch become one."""
    joined: list[Window] = []
    filled = (block for block in blocks if all(block))
    for columns, rows in sorted(filled, key=lambda block: (block.rows.start, block.rows.stop, block.columns.start)):
        if joined and joined[-1].rows == rows and columns.start <= (last := joined[-1].columns).stop:
            joined[-1] = Window(range(last.start, max(last.stop, columns.stop)), rows)
        else:
            joined.append(Window(columns, rows))
    return joined
