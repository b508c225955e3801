"""Remembers the latest edits, and which of them may have opened a cheaper way.

A wall or a dearer tile concerns only those whose path leads past it. The grid's log says where an edit was, but not
what was there before, so this keeps a copy of the tiles. Unlike that log, what it remembers is saved.
"""

from collections import deque
from collections.abc import Iterable
from itertools import takewhile
from typing import Final, NamedTuple

from gridstar.agents.ground.ground import Ground
from gridstar.model.grid import Grid, contents_of, edits_since
from gridstar.model.numbers import Cell

MOST_EDITS: Final = 128


class Edit(NamedTuple):
    revision: int  # of the grid, once it was made
    low: Cell
    high: Cell
    may_have_opened: bool


class EditWatch:
    def __init__(self, grid: Grid) -> None:
        self.grid = grid
        self.revision = -1
        self.edits: deque[Edit] = deque()
        self._affected: dict[tuple[int, int], tuple[list[Edit], list[tuple[Cell, Cell]]]] = {}
        if hasattr(grid, "_contents"):  # in a pickle with cycles it may still be empty, and then all of it is new
            self.revision = grid.revision
            self._copy_map()

    def catch_up(self, grounds: Iterable[Ground]) -> None:
        contents = contents_of(self.grid)
        if self.revision == contents.log.revision:
            return
        rects = None if self.revision < 0 else edits_since(self.grid, self.revision)
        self.revision, self._affected = contents.log.revision, {}
        if rects is None or len(rects) > MOST_EDITS:
            (x, y), frame = contents.frame.origin, contents.frame
            self.edits.append(Edit(self.revision, (x, y), (x + frame.width - 1, y + frame.height - 1), True))
            self._copy_map()
        else:
            freed = self._copy_steps_and_links()
            prices = [contents.palette.prices(ground.finder.legend or {}) for ground in grounds]
            cheaper = [self._got_cheaper(low, high, prices) for low, high in rects]
            for (low, high), is_cheaper in zip(rects, cheaper, strict=True):
                self.edits.append(Edit(self.revision, low, high, freed or is_cheaper))
                for span in self._rows(low, high):
                    self._codes[span] = contents.codes[span]
        while len(self.edits) > MOST_EDITS:
            self.edits.appendleft(_merged(self.edits.popleft(), self.edits.popleft()))

    def since(self, revision: int) -> list[Edit]:
        return list(takewhile(lambda edit: edit.revision > revision, reversed(self.edits)))

    def affected_since(self, revision: int, margin: int) -> tuple[list[Edit], list[tuple[Cell, Cell]]]:
        """The edits, and the rectangles round them, with their copies where the grid wraps. Most ask about the same."""
        if (revision, margin) not in self._affected:
            edits, frame = self.since(revision), contents_of(self.grid).frame
            self._affected[revision, margin] = (
                edits,
                [
                    ((left + dx - margin, top + dy - margin), (right + dx + margin, bottom + dy + margin))
                    for _, (left, top), (right, bottom), _ in edits
                    for dx in ((0, -frame.width, frame.width) if frame.wraps_x else (0,))
                    for dy in ((0, -frame.height, frame.height) if frame.wraps_y else (0,))
                ],
            )
        return self._affected[revision, margin]

    def _copy_map(self) -> None:
        contents = contents_of(self.grid)
        self._codes, self._links, self._barred = contents.codes[:], dict(contents.links), dict(contents.blocked_steps)

    def _copy_steps_and_links(self) -> bool:
        """Returns whether a link has come or a thin wall has gone."""
        contents = contents_of(self.grid)
        if contents.links == self._links and contents.blocked_steps == self._barred:
            return False
        freed = not (
            contents.links.items() <= self._links.items() and contents.blocked_steps.keys() >= self._barred.keys()
        )
        self._links, self._barred = dict(contents.links), dict(contents.blocked_steps)
        return freed

    def _got_cheaper(self, low: Cell, high: Cell, prices: list[dict[float, float]]) -> bool:
        codes = contents_of(self.grid).codes
        changes = {pair for span in self._rows(low, high) for pair in zip(self._codes[span], codes[span], strict=True)}
        return any(price.get(new, new) < price.get(old, old) for price in prices for old, new in changes)

    def _rows(self, low: Cell, high: Cell) -> list[slice]:
        frame, length = contents_of(self.grid).frame, high[0] - low[0] + 1
        firsts = range(frame.index_of(low), frame.index_of(high) + 1, frame.width)
        return [slice(first, first + length) for first in firsts]


def _merged(older: Edit, newer: Edit) -> Edit:
    """One edit that covers both."""
    low = min(older.low[0], newer.low[0]), min(older.low[1], newer.low[1])
    high = max(older.high[0], newer.high[0]), max(older.high[1], newer.high[1])
    return Edit(newer.revision, low, high, older.may_have_opened or newer.may_have_opened)
