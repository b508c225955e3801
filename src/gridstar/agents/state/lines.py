"""Who waits for work that a frame has no room for.

A step to a free cell is never held up. All other work is paid from one of two allowances, so that no frame is long,
and so that a big search does not stop the traffic.
"""

from collections.abc import Callable
from typing import Final

from gridstar._core import kernels
from gridstar.agents.state.body import Body
from gridstar.agents.state.clock import PERIOD, SERVE
from gridstar.realtime.allowance import Allowance

TURN: Final = 300
"""The work of looking round once, apart from pushes and searches."""

Line = dict[Body, None]


class Lines:
    def __init__(self, agenda: kernels.Agenda, bodies: Line) -> None:
        self.searching = Allowance()  # for searches and floods
        self.traffic = Allowance()  # for looking round and pushing. It grows with the crowd.
        self.lost: Line = {}  # they cannot take a step before they have searched
        self.searchers: Line = {}
        self.thinkers: Line = {}
        self.in_order = self.lost, self.searchers, self.thinkers
        self.served: Line | None = None  # the one whose first is having its turn
        self.alarms = kernels.Alarms(agenda, self, -1)
        self._agenda, self._bodies = agenda, bodies

    def may_search(self) -> bool:
        """Nobody jumps the queue."""
        if self.served is self.lost or self.served is self.searchers:
            return self.searching.is_left(self._agenda.tick // PERIOD)
        return not (self.lost or self.searchers) and self._is_open(self.searchers)

    def may_think(self) -> bool:
        return self.traffic.is_left(self._agenda.tick // PERIOD, self._share())

    def join(self, line: Line, body: Body) -> None:
        """Has it think when there is allowance for that, and those before it have had their turn."""
        line[body] = None
        if self._is_open(line):
            self.alarms.queue(SERVE, 0)
        elif not self.alarms.pending():
            self.alarms.set_on_beat(SERVE, PERIOD)

    def leave(self, body: Body) -> None:
        for line in self.in_order:
            line.pop(body, None)

    def serve(self, take_turn: Callable[[Body], None]) -> None:
        """As many as the allowances allow. The rest wait for the next period."""
        try:
            while line := next((line for line in self.in_order if line and self._is_open(line)), None):
                self.served = line
                self.leave(body := next(iter(line)))
                take_turn(body)
                (self.traffic if line is self.thinkers else self.searching).spend(TURN)
        finally:
            self.served = None
            self.alarms.clear(SERVE)
            if any(self.in_order):
                self.alarms.set_on_beat(SERVE, PERIOD)

    def _is_open(self, line: Line) -> bool:
        """A job's size is known only when it is done, so most begin only in the first half of their allowance.

        The lost may use all of it, but not those who share fields: for one of them a search or a flood can be big.
        """
        if line is self.thinkers:
            return self.may_think() and self.traffic.has_most_left(self._share())
        is_urgent = line is self.lost and not ((pack := next(iter(line)).pack) and (pack.unpaid or pack.fields))
        return self.searching.is_left(self._agenda.tick // PERIOD) and (is_urgent or self.searching.has_most_left())

    def _share(self) -> float:
        return max(len(self._bodies), 1000) / 1400
