"""Follows one arc through the air, with every way of steering it at once.

The arc fixes the height at each moment, so only x is free. The flight is cut into *stages*, in each of which the hitbox
lies in one band, or is crossing between two. The x that it can have by a stage's end are some *spans*: those of the
stage before, cut to where the bands are open, and widened by what it can run in that time, up to the walls.

     ..........[=====]....      a stage later:     ........[=========]..
     .............##......                         .......[=====]##[==].

Invariant: the spans of a stage are in order and apart, and each x in them can really be reached. They are all kept
until the next take-off, so that `Steering` can go back through them.
"""

from gridstar._core.arrays import doubles, integers, lengthened
from gridstar._core.gravity.airspace import JOINED, MAY_FALL, MAY_FALL_INTO, MAY_RISE, Airspace
from gridstar._core.gravity.arcs import Arcs
from gridstar._core.gravity.footholds import ON_LADDER_TOP
from gridstar._core.intrinsics import narrowed, truncated

OVERHANG = 0.6  # how far past its cell a unit runs before it jumps from an edge
EITHER_WAY = 3  # MAY_RISE or MAY_FALL


class Sweep:
    """To use it: `take_off`, read the spans at `depth`, and `fall` to the next depth for as long as that succeeds."""

    def __init__(self, airspace: Airspace, arcs: Arcs) -> None:
        self.footholds, self.arcs = airspace.footholds, arcs
        self.bands, self.down = airspace.bands, airspace.down
        most = 2 * (arcs.deepest + 2 * arcs.rise(arcs.count - 1)) + 8
        # For each stage: its end, the first node of each band's row, what each must allow, and where its spans end.
        self.times = doubles(0, most)
        self.uppers, self.lowers = integers("i", 0, most), integers("i", 0, most)
        self.upper_needs, self.lower_needs = integers("B", 0, most), integers("B", 0, most)
        self.span_ends = integers("i", 0, most + 1)
        self.lows, self.highs = doubles(0, 64), doubles(0, 64)
        self.leftmost = self.rightmost = 0.0
        """They bound every span since they were last set."""

    def takeoff_time(self, arc: int, running: bool) -> float:
        return ((OVERHANG if arc else 1.0) if running else 0.0) / self.arcs.run

    def take_off(self, node: int, arc: int, running: bool) -> bool:
        """Flies up to the first moment at which it could land. Returns whether it gets that far.

        With `running` it first runs to an edge of its foothold. Without, a fall is a drop through a platform.
        """
        self.x = self.footholds.lattice.x_of(node)
        self.row, self.arc, self.takeoff = node - self.x, arc, self.takeoff_time(arc, running)
        self.launch = self.arcs.speed(arc, 0)
        self.stage = self.count = self.depth = 0
        self.times[0] = self.takeoff
        self._leave_the_ground(node, running)
        self.span_ends[1] = self.count
        if arc:
            return self._rise()
        need = MAY_FALL_INTO if running else MAY_FALL
        crossed = self.takeoff + self.arcs.margin(0.0, 0.0)
        return self.arcs.deepest > 0 and self._pass(crossed, 0, need, 0, need) and self._fall_to(1)

    def _leave_the_ground(self, node: int, running: bool) -> None:
        left = 1.0 if running and self.footholds.has_edge(node, -1) else 0.0
        right = 1.0 if running and self.footholds.has_edge(node, 1) else 0.0
        if self.arc:
            self._add_span(self.x - left * OVERHANG, self.x + right * OVERHANG, 0)
        elif not running and not self.footholds.ground[node] & ON_LADDER_TOP:
            self._add_span(self.x, self.x, 0)
        else:
            if left:
                self._add_span(self.x - left, self.x - left, 0)
            if right:
                self._add_span(self.x + right, self.x + right, 0)

    def _rise(self) -> bool:
        top = -self.arcs.rise(self.arc)
        for depth in range(-1, top - 1, -1):
            self._time_crossing(depth, -1.0)
            if not self._pass(self.crossing_begins, depth, MAY_RISE, depth, MAY_RISE):
                return False
            if not self._pass(self.crossing_ends, depth - 1, MAY_RISE, depth, MAY_RISE):
                return False
        self.depth = top
        self._time_crossing(top, 1.0)
        return self._pass(self.crossing_begins, top - 1, MAY_RISE, top - 1, MAY_RISE)

    def fall(self) -> bool:
        """Goes on past `depth`, wherever no floor is in the way, to just before the next."""
        depth = self.depth
        if depth == self.arcs.deepest:
            return False
        return self._pass(self.crossing_ends, depth - 1, EITHER_WAY, depth, MAY_FALL_INTO) and self._fall_to(depth + 1)

    def _fall_to(self, depth: int) -> bool:
        self.depth = depth
        self._time_crossing(depth, 1.0)
        return self._pass(self.crossing_begins, depth - 1, MAY_FALL, depth - 1, MAY_FALL)

    def _time_crossing(self, depth: int, direction: float) -> None:
        speed = self.arcs.speed(self.arc, depth)
        in_air = (self.launch + direction * speed) / self.arcs.pull
        self.crossing, margin = self.takeoff + in_air, self.arcs.margin(speed, in_air)
        self.crossing_begins = self.crossing - (
            self.arcs.margin_before_floor(speed, in_air) if direction > 0 else margin
        )
        self.crossing_ends = self.crossing + margin
        self.last_reach = (
            max(self.crossing - self.arcs.error(speed, in_air) - self.crossing_begins, 0.0) * self.arcs.run
        )

    def spans(self) -> range:
        """Those of the latest stage, as indices into `lows` and `highs`."""
        return range(self.span_ends[self.stage], self.span_ends[self.stage + 1])

    def first_landing(self, span: int) -> int:
        """The leftmost column where it could land from a span. A landing needs less margin, so it runs on a little."""
        low = self.slide_left(self.stage, column_of(self.lows[span]), self.lows[span] - self.last_reach)
        self.leftmost = min(self.leftmost, low)
        return column_of(low) + (1 if column_of(low) < low else 0)

    def last_landing(self, span: int) -> int:
        high = self.slide_right(self.stage, column_of(self.highs[span]), self.highs[span] + self.last_reach)
        self.rightmost = max(self.rightmost, high)
        return column_of(high)

    def _pass(self, time: float, upper: int, upper_need: int, lower: int, lower_need: int) -> bool:
        """Adds a stage that lasts until `time`, in the bands below two depths. Returns whether it has any spans."""
        self._begin_stage(time, upper, upper_need, lower, lower_need)
        stage, first = self.stage, self.count
        reach = (time - self.times[stage - 1]) * self.arcs.run
        for span in range(self.span_ends[stage - 1], first):
            low, high = self.lows[span], self.highs[span]
            x = column_of(low)
            while x < high + 1:
                if self._is_open(stage, x):
                    end = self.slide_right(stage, x, high + reach)
                    if end >= low and x <= high:
                        self._add_span(self.slide_left(stage, x, low - reach), end, first)
                    x = max(x, column_of(end))
                x += 1
        self.span_ends[stage + 1] = self.count
        return self.count > first

    def _begin_stage(self, time: float, upper: int, upper_need: int, lower: int, lower_need: int) -> None:
        self.stage += 1
        self.times[self.stage] = time
        self.uppers[self.stage], self.upper_needs[self.stage] = self.row + upper * self.down, upper_need
        self.lowers[self.stage], self.lower_needs[self.stage] = self.row + lower * self.down, lower_need

    def _is_open(self, stage: int, x: int) -> bool:
        upper, lower = self.bands[self.uppers[stage] + x], self.bands[self.lowers[stage] + x]
        return upper & self.upper_needs[stage] != 0 and lower & self.lower_needs[stage] != 0

    def _is_joined(self, stage: int, x: int) -> bool:
        return self.bands[self.uppers[stage] + x] & self.bands[self.lowers[stage] + x] & JOINED != 0

    def slide_right(self, stage: int, x: int, limit: float) -> float:
        """How far the hitbox can go from an open column, up to `limit`."""
        while x < limit and self._is_joined(stage, x) and self._is_open(stage, x + 1):
            x += 1
        return min(limit, x)

    def slide_left(self, stage: int, x: int, limit: float) -> float:
        while x > limit and self._is_joined(stage, x - 1) and self._is_open(stage, x - 1):
            x -= 1
        return max(limit, x)

    def _add_span(self, low: float, high: float, first: int) -> None:
        """`first` is the first span of its stage."""
        self.leftmost, self.rightmost = min(self.leftmost, low), max(self.rightmost, high)
        if self.count > first and low <= self.highs[self.count - 1]:
            self.highs[self.count - 1] = high
        else:
            if self.count == len(self.lows):
                self._make_room()
            self.lows[self.count], self.highs[self.count] = low, high
            self.count += 1

    def _make_room(self) -> None:
        self.lows, self.highs = lengthened(self.lows, 2 * self.count), lengthened(self.highs, 2 * self.count)


def column_of(x: float) -> int:
    return narrowed(truncated(x))
