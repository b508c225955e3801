"""Who waits for whom, and whose turn it is to look for a way round."""

from typing import Final

from gridstar.agents.agenda import JAM, SEARCH, Agenda
from gridstar.agents.walker import Walker

PATIENCE: Final = 0.9
"""The seconds after which a wait is a jam. Each agent adds up to 0.2, or two would dodge in step with each other."""


class Queues:
    """A waiting agent sleeps until its blocker moves. Meanwhile it goes round this cycle:

    JAM alarm  ->  in `line`  ->  SEARCH alarm  ->  `stuck`, until anything changes  ->  JAM alarm
    """

    def __init__(self, agenda: Agenda) -> None:
        self.agenda = agenda
        self.line: dict[Walker, None] = {}  # only the first in line has a SEARCH alarm
        self.next_search = 0.0
        self.stuck: dict[Walker, None] = {}

    def wait(self, walker: Walker, blocker: Walker) -> None:
        """Starts the clock of a jam, or lets it run on if only the blocker is new."""
        if walker.blocker is None:
            self._set_jam_alarm(walker)
        if walker.blocker is not blocker:
            if walker.blocker is not None:
                del walker.blocker.waiters[walker]
            walker.blocker = blocker
            blocker.waiters[walker] = None

    def leave(self, walker: Walker) -> None:
        """Ends the walker's wait, if it has one."""
        if walker.blocker is not None:
            del walker.blocker.waiters[walker]
            walker.blocker = None
            walker.hopeless = False
            walker.alarms[JAM] = 0
            self.stuck.pop(walker, None)
            self._leave_line(walker)

    def join_line(self, walker: Walker) -> None:
        self.line[walker] = None
        if len(self.line) == 1:
            self._call_next()

    def give_up(self, walker: Walker) -> None:
        self._leave_line(walker)
        walker.hopeless = True
        self.stuck[walker] = None

    def stir(self) -> None:
        """Something changed, so those who found no way round will look again."""
        if self.stuck:
            for walker in self.stuck:
                self._set_jam_alarm(walker)
            self.stuck.clear()

    def _set_jam_alarm(self, walker: Walker) -> None:
        self.agenda.set(walker, JAM, self.agenda.now + PATIENCE + walker.serial * 0.618 % 1 * 0.2)

    def _leave_line(self, walker: Walker) -> None:
        if walker in self.line:
            was_first = walker is next(iter(self.line))
            del self.line[walker]
            walker.alarms[SEARCH] = 0
            if was_first and self.line:
                self._call_next()

    def _call_next(self) -> None:
        self.agenda.set(next(iter(self.line)), SEARCH, max(self.agenda.now, self.next_search))
