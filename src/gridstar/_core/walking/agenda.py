"""The clock of a discrete-event simulation, and what is due when.

Time is counted in whole ticks, so that sixty frames of 1/60 end at the very moment that seven of 1/7 do, and so that
steps which end together, but for rounding, end together. Alarms ring by tick, kind, key and serial, the lowest first.

Invariant: the heap holds each owner that has an alarm just once, under the one that rings first.
"""

from typing import Any

from gridstar._core.intrinsics import ENDLESS, truncated

KINDS_OF_ALARM = 6
LAST_TICK = 4e18  # whatever is due later never rings


class Alarms:
    """One owner's. It has at most one of each kind."""

    def __init__(self, agenda: Any, owner: Any, serial: int) -> None:
        self.agenda, self.owner, self.serial = agenda, owner, serial
        self.ticks = [ENDLESS, ENDLESS, ENDLESS, ENDLESS, ENDLESS, ENDLESS]
        self.keys = [0.0, 0.0, 0.0, 0.0, 0.0, 0.0]
        self.tick, self.kind, self.key = ENDLESS, 0, 0.0  # of the first to ring
        self.place = -1  # in the heap

    def set(self, kind: int, time: float) -> None:
        """The key is the exact time. One that is past is due at once."""
        exact = time * self.agenda.ticks_per_second
        if exact <= self.agenda.tick:
            self._change(kind, self.agenda.tick, time)
        else:
            self._change(kind, truncated(exact + 0.5) if exact < LAST_TICK else ENDLESS, time)

    def set_on_beat(self, kind: int, beat: int) -> float:
        """For the next tick that is a multiple of `beat`. Returns the time of that."""
        tick = self.agenda.tick - self.agenda.tick % beat + beat
        self._change(kind, tick, tick / self.agenda.ticks_per_second)
        return self.keys[kind]

    def queue(self, kind: int, key: float) -> None:
        """It is due at once. If it was already, it keeps its key."""
        if self.ticks[kind] > self.agenda.tick:
            self._change(kind, self.agenda.tick, key)

    def clear(self, kind: int) -> None:
        if self.ticks[kind] != ENDLESS:
            self._change(kind, ENDLESS, 0.0)

    def pending(self) -> dict[int, float]:
        """The key of each kind that is set."""
        keys = {}
        for kind in range(KINDS_OF_ALARM):
            if self.ticks[kind] != ENDLESS:
                keys[kind] = self.keys[kind]
        return keys

    def _change(self, kind: int, tick: int, key: float) -> None:
        self.ticks[kind], self.keys[kind] = tick, key
        self.kind = 0
        for each in range(1, KINDS_OF_ALARM):
            if self.ticks[each] < self.ticks[self.kind]:
                self.kind = each
        self.tick, self.key = self.ticks[self.kind], self.keys[self.kind]
        self.agenda.file(self)

    def rings_before(self, other: "Alarms") -> bool:
        if self.tick != other.tick:
            return self.tick < other.tick
        if self.kind != other.kind:
            return self.kind < other.kind
        return self.key < other.key if self.key != other.key else self.serial < other.serial


class Agenda:
    def __init__(self, ticks_per_second: float) -> None:
        self.ticks_per_second = ticks_per_second
        self.now, self.tick = 0.0, 0
        self.kind = 0  # of the alarm that rang last
        self.limit = 0
        self.heap: list[Alarms] = []

    def pop(self, limit: int, last_kind: int) -> Any:
        """Moves the clock to the next alarm, clears that, and returns its owner. With none, it moves it to `limit`.

        Of those that are due at the limit itself, only the kinds up to `last_kind` ring.
        """
        self.limit = limit
        if self.heap:
            first = self.heap[0]
            if first.tick < limit or (first.tick == limit and first.kind <= last_kind):
                if first.tick > self.tick:
                    self.tick, self.now = first.tick, first.key
                self.kind = first.kind
                first.clear(first.kind)
                return first.owner
        if limit > self.tick:
            self.tick, self.now = limit, limit / self.ticks_per_second
        return None

    def is_quiet(self) -> bool:
        """Whether an alarm that was queued now would be the very next to ring."""
        if self.heap:
            first = self.heap[0]
            if first.tick <= self.tick:
                return False
        return self.tick < self.limit

    def file(self, alarms: Alarms) -> None:
        """Puts an owner where it belongs, after its first alarm has changed."""
        place = alarms.place
        if alarms.tick == ENDLESS:
            if place >= 0:
                alarms.place, last = -1, self.heap.pop()
                if last is not alarms:
                    self._sift(last, place)
        elif place < 0:
            self.heap.append(alarms)
            self._sift(alarms, len(self.heap) - 1)
        else:
            self._sift(alarms, place)

    def _sift(self, alarms: Alarms, place: int) -> None:
        while place > 0:
            other = self.heap[(place - 1) >> 1]
            if not alarms.rings_before(other):
                break
            place = self._move(other, place)
        while 2 * place + 1 < len(self.heap):
            other = self.heap[2 * place + 1]
            if 2 * place + 2 < len(self.heap):
                sibling = self.heap[2 * place + 2]
                if sibling.rings_before(other):
                    other = sibling
            if not other.rings_before(alarms):
                break
            place = self._move(other, place)
        self._move(alarms, place)

    def _move(self, alarms: Alarms, place: int) -> int:
        """Returns the place that it has left."""
        left, alarms.place = alarms.place, place
        self.heap[place] = alarms
        return left
