"""How near two moving points come.

Invariant: seen from one, the other moves in a straight line from each change of pace to the next. So the least distance
is that of a few segments from the origin.
"""

from gridstar._core.intrinsics import INF, square_root
from gridstar._core.walking.step import Step

GAP_ROUNDING = 1e-8


def come_near(
    apart: complex, our_way: complex, ours: Step, their_way: complex, theirs: Step, now: float, gap: float
) -> bool:
    """Whether they come within `gap` from now on, and nearer than they are. Their steps begin `apart`."""
    x = apart.real + their_way.real * theirs.progress(now) - our_way.real * ours.progress(now)
    y = apart.imag + their_way.imag * theirs.progress(now) - our_way.imag * ours.progress(now)
    least = min(gap, square_root(x * x + y * y) - GAP_ROUNDING)
    time = min(ours.next_change(now), theirs.next_change(now))
    while time < INF:
        to_x = apart.real + their_way.real * theirs.progress(time) - our_way.real * ours.progress(time)
        to_y = apart.imag + their_way.imag * theirs.progress(time) - our_way.imag * ours.progress(time)
        if _closest_approach(x, y, to_x - x, to_y - y) < least:
            return True
        x, y, time = to_x, to_y, min(ours.next_change(time), theirs.next_change(time))
    return False


def _closest_approach(x: float, y: float, dx: float, dy: float) -> float:
    """Of a segment to the origin. It is infinite if the segment leads no nearer."""
    inward = -(x * dx + y * dy)
    if inward <= 0:
        return INF
    share = 1.0 if inward >= dx * dx + dy * dy else inward / (dx * dx + dy * dy)
    return square_root((x + share * dx) * (x + share * dx) + (y + share * dy) * (y + share * dy))
