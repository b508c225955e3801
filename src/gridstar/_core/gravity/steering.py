"""How to steer a flight that a sweep has shown to be possible.

It goes back through the stages to find some way, and notes the *gate* between walls that this passes at each stage's
end. Then it pulls that way taut through the gates, so the unit changes its speed only where a corner makes it.

Invariant: a taut way is nowhere faster than the fastest part of any other through the same gates.
"""

from gridstar._core.arrays import doubles
from gridstar._core.gravity.sweep import Sweep, column_of
from gridstar._core.intrinsics import INF

ROUNDING_IN_CELLS = 1e-9
HAIR_IN_CELLS = 1e-6


class Steering:
    def __init__(self, sweep: Sweep) -> None:
        self.sweep = sweep
        self.lefts, self.rights = doubles(0, len(sweep.times)), doubles(0, len(sweep.times))

    def reaches(self, x: int) -> bool:
        landings = 0
        for span in self.sweep.spans():
            landings += self.sweep.first_landing(span) <= x <= self.sweep.last_landing(span)
        return landings > 0

    def course_to(self, x: int) -> tuple[tuple[float, ...], tuple[float, ...]]:
        """For a column that it `reaches`: some times, and how far across it is by each."""
        self._find_gates(x)
        times, across = [0.0], [0.0]
        self._pull_taut(0, self.sweep.stage, 0.0, self.sweep.x, self.sweep.crossing, x, times, across)
        return tuple(times), tuple(across)

    def _find_gates(self, x: float) -> None:
        sweep = self.sweep
        left = sweep.slide_left(sweep.stage, column_of(x), x - sweep.last_reach)
        right = sweep.slide_right(sweep.stage, column_of(x), x + sweep.last_reach)
        for stage in range(sweep.stage, -1, -1):
            span = self._nearest_span(stage, left, right)
            x = min(max(min(max(x, left), right), sweep.lows[span]), sweep.highs[span])
            later = min(stage + 1, sweep.stage)
            self.lefts[stage] = sweep.slide_left(later, column_of(x), sweep.x - self._range())
            self.rights[stage] = sweep.slide_right(later, column_of(x), sweep.x + self._range())
            if stage == 0:  # it takes off from the ground
                left, right = sweep.lows[span], sweep.highs[span]
            else:
                left = sweep.slide_left(stage, column_of(x), self.lefts[stage])
                right = sweep.slide_right(stage, column_of(x), self.rights[stage])
            self.lefts[stage], self.rights[stage] = max(self.lefts[stage], left), min(self.rights[stage], right)
            if stage:
                reach = (sweep.times[stage] - sweep.times[stage - 1]) * sweep.arcs.run
                left = sweep.slide_left(stage, column_of(x), x - reach)
                right = sweep.slide_right(stage, column_of(x), x + reach)

    def _range(self) -> float:
        return self.sweep.crossing * self.sweep.arcs.run + 1

    def _pull_taut(
        self,
        first: int,
        last: int,
        start: float,
        x: float,
        end: float,
        end_x: float,
        times: list[float],
        across: list[float],
    ) -> None:
        """Adds the corners at these stages' gates, between two points in time, and then the second point."""
        worst, corner, corner_x = ROUNDING_IN_CELLS, -1, x
        for stage in range(first, last + 1):
            straight = x + (end_x - x) * (self.sweep.times[stage] - start) / (end - start)
            allowed = min(max(straight, self.lefts[stage]), self.rights[stage])
            if max(allowed - straight, straight - allowed) > worst:
                worst, corner, corner_x = max(allowed - straight, straight - allowed), stage, allowed
        if corner < 0:
            times.append(end)
            across.append(end_x - self.sweep.x)
        else:
            self._pull_taut(first, corner - 1, start, x, self.sweep.times[corner], corner_x, times, across)
            self._pull_taut(corner + 1, last, self.sweep.times[corner], corner_x, end, end_x, times, across)

    def allows(self, times: tuple[float, ...], across: tuple[float, ...]) -> bool:
        """Whether a course that was found for this arc, on the map as it was, is still clear."""
        sweep, leg, before = self.sweep, 1, 0.0
        for stage in range(sweep.stage + 1):
            while times[leg] < sweep.times[stage]:
                leg += 1
            share = (sweep.times[stage] - times[leg - 1]) / (times[leg] - times[leg - 1])
            x = sweep.x + across[leg - 1] + share * (across[leg] - across[leg - 1])
            span = self._nearest_span(stage, x, x)
            if self._gap(span, x, x) > HAIR_IN_CELLS:
                return False
            x = min(max(x, sweep.lows[span]), sweep.highs[span])
            if stage and not self._is_clear(stage, x, before):
                return False
            before = x
        return self._is_clear(sweep.stage, before, sweep.x + across[len(across) - 1])

    def _is_clear(self, stage: int, x: float, other: float) -> bool:
        """`x` is in one of the stage's spans."""
        left = self.sweep.slide_left(stage, column_of(x), other)
        return (
            left <= other + HAIR_IN_CELLS
            and self.sweep.slide_right(stage, column_of(x), other) >= other - HAIR_IN_CELLS
        )

    def _nearest_span(self, stage: int, left: float, right: float) -> int:
        """To the stretch from `left` to `right`. Rounding may keep it from quite meeting that."""
        nearest, least = 0, INF
        for span in range(self.sweep.span_ends[stage], self.sweep.span_ends[stage + 1]):
            if self._gap(span, left, right) < least:
                nearest, least = span, self._gap(span, left, right)
        return nearest

    def _gap(self, span: int, left: float, right: float) -> float:
        return max(self.sweep.lows[span] - right, left - self.sweep.highs[span], 0.0)
