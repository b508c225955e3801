"""The clock, and what is due when."""

from collections import deque
from heapq import heappop, heappush
from typing import Final

from gridstar.agents.walker import Walker

# The kinds of alarm. Those due at the same time ring in this order: everyone lands before anyone chooses a new step.
CATCH: Final = 0
LAND: Final = 1
DECIDE: Final = 2
JAM: Final = 3
SEARCH: Final = 4

INSTANT: Final = 1e-9
"""Times closer than this differ only by rounding: sixty frames of 1/60 make one second."""

Alarm = tuple[float, int, int, Walker]
"""Time, kind, ticket and walker. Tickets count up, so ties go to the alarm that was set first."""


class Agenda:
    """A walker has at most one alarm of each kind: the one whose ticket is `walker.alarms[kind]`. Others are void."""

    def __init__(self) -> None:
        self.now = 0.0
        self._heap: list[Alarm] = []
        self._awake: deque[Alarm] = deque()  # DECIDE alarms are always due at once, so they need no sorting
        self._tickets = 0

    def set(self, walker: Walker, kind: int, time: float) -> None:
        walker.alarms[kind] = ticket = self._tickets = self._tickets + 1
        if kind == DECIDE:
            self._awake.append((time, kind, ticket, walker))
        else:
            heappush(self._heap, (time, kind, ticket, walker))

    def wake(self, walker: Walker) -> None:
        """Has a walker that stands at a centre think again. One that is under way will when it lands."""
        if walker.step is None and not walker.alarms[DECIDE] and not walker.removed:
            self.set(walker, DECIDE, self.now)

    def pop(self, limit: float) -> tuple[int, Walker] | None:
        """Moves the clock to the next alarm, and takes it off the agenda, unless it is due after `limit`."""
        heap, awake = self._heap, self._awake
        while heap or awake:
            from_heap = not awake or (heap and heap[0] < awake[0])
            if (heap[0] if from_heap else awake[0])[0] > limit:
                break
            time, kind, ticket, walker = heappop(heap) if from_heap else awake.popleft()
            if walker.alarms[kind] == ticket:
                self.now, walker.alarms[kind] = time, 0
                return kind, walker
        return None

    def pending(self) -> list[Alarm]:
        """Setting these anew, in order, makes an agenda that runs the same."""
        return list(filter(_is_set, [*sorted(self._heap), *self._awake]))

    def prune(self, walkers: int) -> None:
        """Keeps void alarms that lie far ahead from piling up."""
        if len(self._heap) > 8 * walkers:
            self._heap = sorted(filter(_is_set, self._heap))


def _is_set(alarm: Alarm) -> bool:
    _, kind, ticket, walker = alarm
    return walker.alarms[kind] == ticket
