"""What a grid holds. `Grid` checks input and then writes here; pathfinders read from here."""

import threading
from array import array
from collections.abc import Iterable, Sequence
from contextlib import AbstractContextManager
from typing import Final, Self

from gridstar.model.callback_reach import CallbackReach
from gridstar.model.edit_log import CellPair, EditLog, Rect
from gridstar.model.errors import GridstarError, MapError
from gridstar.model.frame import Frame
from gridstar.model.numbers import Cell
from gridstar.model.palette import CostPalette, Legend, Palette, TilePalette
from gridstar.model.saved import State, packed, saved, unpacked

PLAIN_LINK: Final = "link"
_CODES_AT_ONCE = 2**16  # keeps the set of distinct codes small


class Contents:
    """Edit under `editing()`. Hold `lock` to read more than one cell."""

    def __init__(self, frame: Frame, palette: Palette, codes: "array[float]", revision: int = 0) -> None:
        self.frame = frame
        self.palette = palette
        self.codes = codes
        self.blocked_steps: dict[CellPair, None] = {}  # a dict, to keep their order
        self.one_way_count = 0  # the blocked steps whose way back is open
        self.links: dict[CellPair, float] = {}
        self.link_kinds: dict[Cell, dict[Cell, str]] = {}
        """By where each link starts, and then where it ends."""
        self.log = EditLog(revision)
        self.link_log = EditLog()
        """Where the links start that were added, changed or removed."""
        self.lock = threading.RLock()
        self.callback: CallbackReach | None = None
        """It is set while a pathfinder asks its `can_step` or `step_cost`."""

    def editing(self) -> AbstractContextManager[object]:
        if (callback := self.callback) is not None and callback.thread == threading.get_ident():
            raise GridstarError("can_step and step_cost must not edit the grid: they may only read tiles")
        return self.lock

    def note_all_read(self) -> None:
        if (reach := self.callback) is not None:
            reach.note_all()

    def mark_changed(self, cells: Iterable[Cell]) -> None:
        if rects := set(map(self._rect, cells)):
            self.log.record(*rects)

    # Each write logs its edit first, so that not even Ctrl-C leaves a change that pathfinders do not know of.

    def write_cell(self, cell: Cell, code: float) -> None:
        index = self.frame.index_of(cell)
        if self.codes[index] != code:
            self.log.record(self._rect(cell))
            self.codes[index] = code

    def write_rows(self, at: Cell, rows: Sequence["array[float]"]) -> None:
        first, width = self.frame.index_of(at), len(rows[0])
        spans = [slice(start, start + width) for start in range(first, len(self.codes), self.frame.width)[: len(rows)]]
        changed = [number for number, span in enumerate(spans) if self.codes[span] != rows[number]]
        if changed:
            x, y, _, _ = self._rect(at)
            self.log.record((x, y + changed[0], x + width - 1, y + changed[-1]))
        for number in changed:
            self.codes[spans[number]] = rows[number]

    def write_steps(self, steps: list[CellPair], blocked: bool) -> None:
        changed = [step for step in steps if (step in self.blocked_steps) != blocked]
        if changed:
            self.log.record(*map(self._rect, changed[0]))
        for step in changed:
            if blocked:
                self.blocked_steps[step] = None
            else:
                del self.blocked_steps[step]
            self.one_way_count += 1 if (step[::-1] in self.blocked_steps) != blocked else -1

    def write_links(self, links: list[CellPair], cost: float, kind: str) -> None:
        changed = [(a, b) for a, b in links if self.links.get((a, b)) != cost or self.link_kinds[a][b] != kind]
        self._log_links(changed)
        for a, b in changed:
            self.link_kinds.setdefault(a, {})[b] = kind
            self.links[a, b] = cost

    def erase_links(self, links: list[CellPair]) -> None:
        changed = [link for link in links if link in self.links]
        self._log_links(changed)
        for a, b in changed:
            del self.links[a, b], self.link_kinds[a][b]
            if not self.link_kinds[a]:
                del self.link_kinds[a]

    def _log_links(self, links: list[CellPair]) -> None:
        """All of them join the same two cells."""
        if links:
            self.log.record(*map(self._rect, links[0]))
            self.link_log.record(*(self._rect(start) for start, _ in links))

    def _rect(self, cell: Cell) -> Rect:
        x, y = cell[0] - self.frame.origin[0], cell[1] - self.frame.origin[1]
        return x, y, x, y

    def save(self) -> State:
        self.note_all_read()
        with self.lock:
            legend = self.palette.legend
            return saved(
                frame=self.frame.plain(),
                legend=None if legend is None else list(legend.items()),
                default=self.palette.default,
                codes=packed(self.codes),
                blocked_steps=sorted(self.blocked_steps),
                links=sorted(self.links.items()),
                link_kinds=[self.link_kinds[a][b] for a, b in sorted(self.links)],
                revision=self.log.revision,
            )

    @classmethod
    def open_cells(cls, state: State) -> Self:
        """The saved tiles, checked. `Grid` puts back the blocked steps and links, as it is what checks those."""
        frame, legend = Frame.checked(*state["frame"]), state["legend"]
        codes = unpacked(state["codes"], frame.width * frame.height)
        palette = _palette(None if legend is None else dict(legend), state["default"])
        if len(palette.legend or ()) != len(legend or ()):
            raise MapError("its legend names a tile twice")
        for start in range(0, len(codes), _CODES_AT_ONCE):
            if not palette.knows(set(codes[start : start + _CODES_AT_ONCE])):
                raise MapError("one of its cells holds neither a tile nor a cost")
        return cls(frame, palette, codes)

    def copy(self) -> "Contents":
        self.note_all_read()
        with self.lock:
            palette = _palette(self.palette.legend, self.palette.default)
            twin = Contents(self.frame, palette, self.codes[:], self.log.revision)
            twin.blocked_steps.update(self.blocked_steps)
            twin.one_way_count = self.one_way_count
            twin.links.update(self.links)
            twin.link_kinds.update((start, kinds.copy()) for start, kinds in self.link_kinds.items())
        return twin


def _palette(legend: Legend | None, default: float | None) -> Palette:
    return CostPalette() if legend is None else TilePalette(legend, default)
