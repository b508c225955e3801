"""What shapes on the screen block, within a limit on the work that a small file can ask for.

A shape blocks the cells whose centres it covers or touches, and bars each other step whose line it crosses. One that
would do neither blocks the cell under its middle. A fence blocks no cell.
"""

import math
from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import NamedTuple, TypeVar, cast

from gridstar.maps.tiled.projection import Projection
from gridstar.maps.tiled.shapes import Ellipse, Polygon, Polyline, Shape, x_at
from gridstar.maps.tiled.tiling import NOISE, Axes, Tiling, whole_between
from gridstar.maps.window import Window, overlap
from gridstar.model.edit_log import Step
from gridstar.model.errors import MapError

MAX_CROSSINGS = 200_000
FREE_CROSSINGS = 16  # for each edge or tile, so that no number of small shapes is too many

# A fence is moved by this, in a direction that no drawn line has, so that it passes each centre on one side.
_NUDGE = -complex(NOISE, NOISE * math.pi)
_ONE_CELL = Window(range(1), range(1))

Piece = TypeVar("Piece", bound=Polygon | Ellipse | Polyline)


class Footprint(NamedTuple):
    """In the axes of the map's tiling."""

    blocks: list[Window]
    steps: list[Step]

    def moved(self, dx: int, dy: int) -> "Footprint":
        return Footprint(
            [block.moved(dx, dy) for block in self.blocks],
            [((ax + dx, ay + dy), (bx + dx, by + dy)) for (ax, ay), (bx, by) in self.steps],
        )

    def crossings(self) -> int:
        return sum(len(block.rows) for block in self.blocks) + len(self.steps)


class FootprintMaker:
    def __init__(self, projection: Projection, margin: float) -> None:
        self._projection = projection
        self._margin = projection.margin_in_tiling(margin)
        self._crossings = 0

    def make(self, shapes: Iterable[Shape], window: Window) -> Footprint:
        tiling, blocks, steps = self._projection.tiling(window), [], []
        areas: list[tuple[Shape, dict[Axes, list[Polygon | Ellipse]]]] = []
        fences: list[tuple[Axes, Polyline]] = []
        for shape in shapes:
            placed = shape.mapped(self._projection.screen_to_tiling)
            if box := self._box(placed, tiling):
                blocks.append(box)
            elif isinstance(placed, Polyline) or placed.is_flat():
                fence = Polyline(placed.points).mapped(_NUDGE.__add__)
                fences += [(axes, self._in_view(fence, axes)) for axes in tiling.along_steps]
            else:
                pieces, views = placed.pieces(self._margin), dict.fromkeys([tiling.along_rows, *tiling.along_steps])
                areas.append((shape, {axes: [self._in_view(piece, axes) for piece in pieces] for axes in views}))
        for shape, seen in areas:
            footprint = _area_footprint(seen, tiling)
            if not any(footprint):
                footprint.blocks.append(_ONE_CELL.moved(*self._projection.tiling_cell_at(shape.middle())))
            blocks += footprint.blocks
            steps += footprint.steps
        for axes, fence in fences:
            steps += _fence_steps(fence, axes, tiling)
        clipped = (Window(*map(overlap, block, tiling.window)) for block in blocks)
        return Footprint(_joined(clipped), list(dict.fromkeys(steps)))

    def charge(self, crossings: Iterable[int]) -> None:
        """Counts the work before it is done."""
        self._crossings += sum(count - FREE_CROSSINGS for count in crossings if count > FREE_CROSSINGS)
        if self._crossings > MAX_CROSSINGS:
            raise MapError(
                f"the long edges of the map's shapes cross more than the limit of {MAX_CROSSINGS:,} rows and columns "
                "of cells in all; paint such walls with tiles"
            )

    def _box(self, shape: Shape, tiling: Tiling) -> Window | None:
        """The cells of an upright box over squares, if it has some: then it crosses no other step."""
        if not (tiling.is_square and isinstance(shape, Polygon) and shape.is_upright_box()):
            return None
        low, high = shape.bounds()
        if min((high - low).real, (high - low).imag) <= NOISE:
            return None
        low, high = low - self._margin - 0.5 - 0.5j, high + self._margin - 0.5 - 0.5j
        box = Window(whole_between(low.real, high.real), whole_between(low.imag, high.imag))
        return box if all(box) else None

    def _in_view(self, piece: Piece, axes: Axes) -> Piece:
        seen = piece.mapped(axes.of)
        self.charge(len(overlap(whole_between(*sorted((a.imag, b.imag))), axes.lines)) for a, b in seen.edges())
        return cast(Piece, seen)


def _area_footprint(views: dict[Axes, list[Polygon | Ellipse]], tiling: Tiling) -> Footprint:
    """Not yet clipped, as a strip along the map's edge that bars the way out has done its job."""
    footprint = Footprint([], [])
    for axes, pieces in views.items():
        for line, spans in _merged_spans(pieces, axes.lines).items():
            centres = [whole_between(left, right) for left, right in spans]
            if axes == tiling.along_rows:
                shift = tiling.cell(axes, 0, line)[0]
                footprint.blocks.extend(Window(run, range(1)).moved(shift, line) for run in centres if run)
            if not all(centres) and axes in tiling.along_steps:
                blocked = {end for run in centres if run for end in (run[0], run[-1])}
                for after in (run.start for run in centres if not run):
                    if blocked.isdisjoint((after - 1, after)):
                        footprint.steps.append((tiling.cell(axes, after - 1, line), tiling.cell(axes, after, line)))
    return footprint


def _merged_spans(pieces: list[Polygon | Ellipse], lines: range) -> dict[int, list[tuple[float, float]]]:
    merged: dict[int, list[tuple[float, float]]] = defaultdict(list)
    for line, left, right in sorted(span for piece in pieces for span in piece.spans(lines)):
        spans = merged[line]
        if spans and left <= spans[-1][1] + NOISE:
            spans[-1] = spans[-1][0], max(spans[-1][1], right)
        else:
            spans.append((left, right))
    return merged


def _fence_steps(fence: Polyline, axes: Axes, tiling: Tiling) -> Iterator[Step]:
    for a, b in fence.edges():
        top, bottom = sorted((a.imag, b.imag))
        for line in overlap(range(math.ceil(top), math.ceil(bottom)), axes.lines):
            before = math.floor(x_at(a, b, line))
            yield tiling.cell(axes, before, line), tiling.cell(axes, before + 1, line)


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
