"""The clock, and what is due when.

Time is counted in whole ticks, so that sixty frames of 1/60 end at the very moment that seven of 1/7 do, and so that
steps which end together, but for rounding, end together.
"""

from heapq import heapify, heappop, heappush
from typing import Any, Final, Protocol

from gridstar.realtime.allowance import PERIODS

TICKS: Final = 9 * 7 * 11 * 13 * 10**5
"""In a second. The usual frames and steps take a whole number of them."""

PERIOD: Final = TICKS // PERIODS
NEVER: Final = 1e200

# The kinds of alarm. Those due at one tick ring in this order: everyone lands before anyone chooses a new step.
CATCH: Final = 0  # it may touch the agent that it chases
LAND: Final = 1
RETRY: Final = 2  # it has waited or slept for long enough
PLAN: Final = 3  # there is allowance for those in the line
ASK: Final = 4  # it asks `forced`
THINK: Final = 5


class Owner(Protocol):
    serial: int
    alarms: list[Any]


Alarm = tuple[int, int, float, int, Any]
"""Tick, kind, key, serial and owner. The key is the exact time, but for THINK the agent's rank."""


class Agenda:
    """An owner has at most one alarm of each kind: the one in `owner.alarms[kind]`. Others are void."""

    def __init__(self) -> None:
        self.now = 0.0
        self.tick = 0
        self.spare = 0.0  # the part of a tick that the last frame left over
        self._later: list[Alarm] = []
        self._due: list[Alarm] = []  # a heap of their own, which stays small
        self._limit = 0

    def set(self, owner: Owner, kind: int, time: float) -> None:
        owner.alarms[kind] = None
        if time < NEVER:
            tick = round(time * TICKS)
            owner.alarms[kind] = alarm = tick, kind, time if kind <= LAND else tick / TICKS, owner.serial, owner
            heappush(self._later, alarm)

    def queue(self, owner: Owner, kind: int, key: float = 0.0) -> None:
        """For ASK and THINK, which are always due at once."""
        if owner.alarms[kind] is None:
            owner.alarms[kind] = alarm = 0, kind, key, owner.serial, owner
            heappush(self._due, alarm)

    def is_quiet(self) -> bool:
        """Whether a THINK alarm would be the very next to ring."""
        return not self._due and self.tick < self._limit and not (self._later and self._later[0][0] <= self.tick)

    def end_of_frame(self, dt: float) -> int:
        seconds, rest = divmod(dt, 1)
        ticks = round(exact := rest * TICKS + self.spare)
        self.spare = exact - ticks
        return self.tick + int(seconds) * TICKS + ticks

    def pop(self, limit: int) -> Alarm | None:
        """Moves the clock to the next alarm, and takes it off the agenda. With none left, it moves it to `limit`.

        No step begins at the limit itself, so an order that is given before the next frame still counts.
        """
        later, due, self._limit = self._later, self._due, limit
        while later or due:
            heap: list[Alarm] = later if not due or (later and later[0][0] <= self.tick) else due
            alarm = heap[0]
            tick, kind, key, _, owner = alarm
            if (tick >= limit or self.tick >= limit) and (tick > limit or kind > LAND):
                break
            heappop(heap)
            if alarm is owner.alarms[kind]:
                owner.alarms[kind] = None
                if tick > self.tick:
                    self.tick, self.now = tick, key
                return alarm  # type: ignore[no-any-return]
        if limit > self.tick:
            self.tick, self.now = limit, limit / TICKS
        return None

    def prune(self, owners: int) -> None:
        """Keeps void alarms that lie far ahead from piling up."""
        if len(self._later) > 8 * owners + 8:
            self._later = [alarm for alarm in self._later if alarm[4].alarms[alarm[1]] is alarm]
            heapify(self._later)
