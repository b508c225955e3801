"""Whether two steps keep their distance.

The gap is just under that of a diagonal step which passes an agent at rest, or of one that follows another round a
right angle. So a step to a free cell is always safe once the steps near it are over.
"""

from itertools import product
from typing import Final

from gridstar._core import kernels
from gridstar.agents.bodies.body import Body, Step
from gridstar.model.topology import footprint

GAP: Final = 0.7


def too_close(a: Body, ours: Step, b: Body, theirs: Step, now: float) -> bool:
    """Whether any cells of the two come within GAP from now on, and nearer than they are. Two that swap may."""
    if ours.start == theirs.end and ours.end == theirs.start:
        return False
    if ours.link or theirs.link:
        return _enters_early(a, ours, b, theirs) or _enters_early(b, theirs, a, ours)
    between = a.ground.strides.between
    apart = between(ours.start, theirs.start).vector
    our_way, their_way = between(ours.start, ours.end).vector, between(theirs.start, theirs.end).vector
    if a.size == b.size == 1:
        return kernels.come_near(apart, our_way, ours, their_way, theirs, now, GAP)
    spans = (range(max(1 - a.size, -round(at) - 3), min(b.size, -round(at) + 4)) for at in (apart.real, apart.imag))
    offsets = (complex(*offset) for offset in product(*spans))
    return any(kernels.come_near(apart + offset, our_way, ours, their_way, theirs, now, GAP) for offset in offsets)


def _enters_early(a: Body, ours: Step, b: Body, theirs: Step) -> bool:
    """An agent on a link fills the near end until it appears at the far one."""
    follows = not set(footprint(ours.end, a.size)).isdisjoint(footprint(theirs.start, b.size))
    return follows and (ours.until if ours.link else ours.since) < theirs.until
