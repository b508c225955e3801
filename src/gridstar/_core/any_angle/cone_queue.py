"""The cones that wait to be followed, each from one visit and about to cross one room.

Invariant: a place in `cones` is in the frontier, among the spare, or `first`. A cone's visit stands as its distance.
"""

from gridstar._core.any_angle.sights import Sights
from gridstar._core.intrinsics import narrowed, truncated
from gridstar._core.search.frontier import Frontier

CONE_BUCKET = 0.25  # in cells


class ConeQueue:
    def __init__(self) -> None:
        self.frontier = Frontier()
        self.cones = Sights()
        self.clear()

    def clear(self) -> None:
        self.frontier.reset(CONE_BUCKET)
        self.cones.count = 1  # 0 is no cone
        self.first = self.spare = 0

    def make_space(self, more: int) -> None:
        self.cones.make_space(more)
        if self.frontier.capacity < self.cones.capacity:
            self.frontier.reserve(self.cones.capacity)

    def add(self, room: int, visit: int, heading: int, flat: float, steep: float, key: float) -> None:
        cone = self.spare
        if cone:
            self.spare = self.cones.thing(cone)
        else:
            cone = self.cones.count
            self.cones.count += 1
        self.cones.put(cone, room, heading, flat, steep, visit)
        self.frontier.push(cone, key)

    def has_first(self, limit: float) -> bool:
        """Whether any key may be below the limit. The same cone stays first until it is dropped."""
        if not self.first and self.frontier.size:
            self.first = self.frontier.pop(False)
        return self.first != 0 and self.frontier.floor < limit

    def first_visit(self) -> int:
        return narrowed(truncated(self.cones.distance(self.first)))

    def drop_first(self) -> None:
        self.cones.put(self.first, self.spare, 0, 0.0, 0.0, 0.0)
        self.spare, self.first = self.first, 0
