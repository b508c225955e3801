"""Notes how far `can_step` and `step_cost` read, which is how far round an edit they must be asked again."""

import threading
from typing import Final

from gridstar.model.frame import Frame
from gridstar.model.limits import Footprint
from gridstar.model.numbers import Cell

# Both are counted from the footprint at a step's start, so they are one more than from that at its end.
LEAST_REACH: Final = 2
MOST_REACH: Final = 17


class CallbackReach:
    def __init__(self, frame: Frame, footprint: Footprint) -> None:
        self.cells = LEAST_REACH
        self.start: Cell = frame.origin
        """Of the step that is being asked about."""
        self.thread = threading.get_ident()
        """The one that is asking."""
        self._axes = (footprint[0], frame.width * frame.wraps_x), (footprint[1], frame.height * frame.wraps_y)

    def note(self, cell: Cell) -> None:
        reach, (x, y) = self.cells, self.start
        if reach < MOST_REACH and not (-reach <= cell[0] - x <= reach and -reach <= cell[1] - y <= reach):
            across, down = self._axes
            self._widen(max(_gap(cell[0] - x, *across), _gap(cell[1] - y, *down)))

    def note_all(self) -> None:
        self._widen(MOST_REACH)

    def _widen(self, cells: int) -> None:
        if self.thread == threading.get_ident():  # other threads may read the grid meanwhile
            self.cells = min(max(self.cells, cells), MOST_REACH)


def _gap(offset: int, length: int, period: int) -> int:
    """From a span that starts at 0, the short way round if the axis has a period."""
    return min(offset % period, -offset % period) if period else max(-offset, offset - length + 1)
