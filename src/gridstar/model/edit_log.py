"""Remembers where the latest edits were, so that tables made from a grid can catch up."""

from collections import deque
from itertools import chain, islice
from typing import Final

Rect = tuple[int, int, int, int]
"""Left, top, right and bottom, all included, counted from the grid's origin."""

CAPACITY: Final = 4096


class EditLog:
    def __init__(self, revision: int = 0) -> None:
        self.revision = revision
        self.links_revision = revision
        """The revision that last changed a link."""
        self._edits: deque[tuple[Rect, ...]] = deque(maxlen=CAPACITY)

    def record(self, *rects: Rect, links: bool = False) -> None:
        if links:
            self.links_revision = self.revision + 1
        self._edits.append(rects)
        self.revision += 1

    def since(self, revision: int) -> set[Rect] | None:
        """What changed after `revision`, or None if the log does not reach back that far."""
        count = self.revision - revision
        if count > len(self._edits):
            return None
        return set(chain.from_iterable(islice(reversed(self._edits), count)))
