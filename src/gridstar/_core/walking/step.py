"""A move from one centre to the next.

Invariant: `done` of the step is behind the agent until `since`, which is infinite while it is paused. From then on it
goes at an even pace, and lands at `until`. On a link the agent stays at `start` until the time is up.
"""

from typing import Any

from gridstar._core.intrinsics import INF


class Step:
    def __init__(self, start: Any, end: Any, length: float, link: Any) -> None:
        self.start: tuple[int, int] = start
        self.end: tuple[int, int] = end
        self.length = length  # in world units, times the cell's cost if that slows the agent
        self.link: bool = link
        self.forced, self.reversible = False, True
        self.done, self.since, self.until = 0.0, INF, INF

    @property
    def paused(self) -> bool:
        return self.since == INF

    def progress(self, now: float) -> float:
        if now <= self.since:
            return self.done
        if now >= self.until:
            return 1.0
        return self.done + (1 - self.done) * (now - self.since) / (self.until - self.since)

    def next_change(self, now: float) -> float:
        """When it next starts or lands."""
        return self.since if now < self.since else self.until if now < self.until else INF

    def pause(self, now: float) -> None:
        self.done, self.since, self.until = self.progress(now), INF, INF

    def timed(self, since: float, until: float) -> "Step":
        """The rest of the same way, at other times."""
        trial = Step(self.start, self.end, self.length, self.link)
        trial.done, trial.since, trial.until = self.done, since, until
        return trial
