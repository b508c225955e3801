"""Whether a step keeps its distance from one that was booked earlier.

Say that the earlier one is `q` of the way along, and the later one `p`. They are free of each other if no `p` and `q`
bring them within the gap. The later may *trail* the earlier if none with `p <= q` does. Otherwise it has to wait for
the end of it. After Hönig and others, "Persistent and Robust Execution of MAPF Schedules in Warehouses", 2019.

The gap is just under that of a diagonal step which passes an agent at rest, so those who stand need no test.
"""

from enum import Enum
from functools import lru_cache
from itertools import pairwise, product
from typing import Final

from gridstar.agents.ground.strides import length_of
from gridstar.model.limits import Footprint

GAP: Final = 0.7


class Spacing(Enum):
    FREE = "free"
    TRAIL = "trail"
    WAIT = "wait"


@lru_cache(4096)
def spacing(apart: complex, ours: complex, theirs: complex, our_size: Footprint, their_size: Footprint) -> Spacing:
    """Their step begins `apart` from ours. All three are in cells."""
    # Only the pairs of cells that begin within three of each other can meet.
    spans = (
        range(max(1 - own, -round(at) - 3), min(other, -round(at) + 4))
        for at, own, other in zip((apart.real, apart.imag), our_size, their_size, strict=True)
    )
    starts = [apart + complex(*offset) for offset in product(*spans)]
    if any(_comes_near(start, start + theirs, start + theirs - ours) for start in starts):
        return Spacing.WAIT
    if any(_comes_near(start, start - ours, start + theirs - ours) for start in starts):
        return Spacing.TRAIL
    return Spacing.FREE


def _comes_near(a: complex, b: complex, c: complex) -> bool:
    """Whether the triangle comes within the gap of the origin. None is wide enough to hold that circle."""
    return any(_distance(start, end - start) < GAP for start, end in pairwise((a, b, c, a)))


def _distance(start: complex, way: complex) -> float:
    share = min(max(-(start / way).real, 0), 1) if way else 0
    return length_of(start + share * way)
