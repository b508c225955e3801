"""Who goes first: the agent that has been on its way for longest, unless it is getting nowhere."""

from dataclasses import dataclass
from typing import Final

STALL: Final = 30
"""After this many steps' time without getting any nearer, an agent goes to the back. Otherwise dead ends would lock."""

TRIES: Final = 6
"""One that has gone to the back this often, and never got further than before, stops pushing."""

ROUNDING: Final = 1e-9


@dataclass(slots=True)
class Priority:
    since: float = 0.0
    advanced_at: float = 0.0
    lost: float = 0.0  # how far it has been pushed back from the nearest that it has been, in costs
    least_lost: float = 0.0  # and the least that this has been since it last went to the back
    tries: int = 0
    shut_in: bool = False  # those who will not move leave it no way

    @property
    def is_hopeful(self) -> bool:
        return not self.shut_in and self.tries < TRIES

    def restart(self, now: float) -> None:
        self.since = now
        self.reach_new_ground(now)

    def reach_new_ground(self, now: float) -> None:
        self.advanced_at, self.lost, self.least_lost, self.tries, self.shut_in = now, 0.0, 0.0, 0, False

    def record(self, gain: float, now: float) -> None:
        """Takes note of a step. Gains are estimates, so one that makes up a loss earns nothing beyond that."""
        was_behind, self.lost = self.lost > ROUNDING, max(self.lost - gain, 0.0)
        if gain > ROUNDING and not was_behind:
            self.reach_new_ground(now)
        elif self.lost < self.least_lost - ROUNDING:
            self.advanced_at, self.least_lost = now, self.lost

    def check_stall(self, now: float, step_time: float, serial: int) -> None:
        """Each agent is patient for a little longer than the next, or two would go to the back together."""
        patience = STALL * (1 + (serial + self.tries) * 0.618 % 1 / 2)
        if self.tries < TRIES and now - self.advanced_at > patience * step_time:
            self.since = self.advanced_at = now
            self.least_lost = self.lost
            self.tries += 1
