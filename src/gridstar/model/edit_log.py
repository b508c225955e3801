"""Remembers where a grid was edited, so that tables made from it can catch up, however far they lag.

The latest edits are kept as they were. Older ones are merged with those of about the same size and place, so the memory
is bounded by the map, and what a reader must redo still grows only with the edits.
"""

from collections import OrderedDict, deque
from collections.abc import Iterable
from typing import Final

from gridstar.model.numbers import Cell

CellPair = tuple[Cell, Cell]
"""Where a step or a link starts and ends."""
Rect = tuple[int, int, int, int]
"""Left, top, right and bottom, all included, counted from the grid's origin."""

KEPT_EXACTLY: Final = 4096
_CHUNK_BITS: Final = 3  # single edits are merged within 8 by 8 cells


class EditLog:
    def __init__(self, revision: int = 0) -> None:
        self.revision = self._first_revision = revision
        self._latest: deque[tuple[int, Rect]] = deque()
        self._older: OrderedDict[Rect, tuple[int, Rect]] = OrderedDict()
        """By chunk, in the order of their last edits."""

    def record(self, *rects: Rect) -> None:
        """One edit. No change is ever missing from both lists, wherever Ctrl-C strikes."""
        latest, older = self._latest, self._older
        for rect in rects:
            latest.append((self.revision + 1, rect))
            if len(latest) > KEPT_EXACTLY:
                revision, oldest = latest[0]
                chunk = _chunk_of(oldest)
                older[chunk] = revision, _union(oldest, older[chunk][1]) if chunk in older else oldest
                older.move_to_end(chunk)
                latest.popleft()
        self.revision += 1

    def since(self, revision: int) -> set[Rect] | None:
        """Rectangles that cover what changed after `revision`, or None if that is before the log began."""
        if revision < self._first_revision:
            return None
        rects: set[Rect] = set()
        for edits in self._latest, self._older.values():
            for edited_at, rect in reversed(edits):
                if edited_at <= revision:
                    return rects
                rects.add(rect)
        return rects


def merged(rects: Iterable[Rect]) -> list[Rect]:
    """One rectangle round each cluster of them."""
    by_chunk: dict[Rect, Rect] = {}
    for rect in rects:
        chunk = _chunk_of(rect)
        by_chunk[chunk] = _union(rect, by_chunk[chunk]) if chunk in by_chunk else rect
    return list(by_chunk.values())


def _chunk_of(rect: Rect) -> Rect:
    """A key that rectangles share when their union is not much bigger than one of them, or than a chunk."""
    left, top, right, bottom = rect
    x_bits = _CHUNK_BITS + (right - left >> _CHUNK_BITS).bit_length()
    y_bits = _CHUNK_BITS + (bottom - top >> _CHUNK_BITS).bit_length()
    return x_bits, y_bits, left >> x_bits, top >> y_bits


def _union(one: Rect, other: Rect) -> Rect:
    (a, b, c, d), (e, f, g, h) = one, other
    return a if a < e else e, b if b < f else f, c if c > g else g, d if d > h else h  # thrice as fast as min and max
