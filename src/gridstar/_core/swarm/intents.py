"""What each mover is about to do, while one tick is worked out.

Invariant: each tick fills it in anew, so none of it is saved.
"""

from gridstar._core.arrays import doubles, integers

# What the contacts tell of a mover.
IS_TOUCHED = 1
IS_HELD_UP = 2  # by one that has got as near to the same goal as it can
IS_SQUEEZING = 4
IS_QUEUEING = 8  # behind one with the same goal


class Intents:
    def __init__(self, capacity: int) -> None:
        self.x, self.y = doubles(0, capacity), doubles(0, capacity)
        """Where it will end the tick."""
        self.heading_x, self.heading_y = doubles(0, capacity), doubles(0, capacity)
        """Of length 1, or 0 if it does not walk."""
        self.stride = doubles(0, capacity)
        self.leash = doubles(0, capacity)
        """The furthest that it may be moved."""
        self.remaining = doubles(0, capacity)
        """About how long the rest of its route is."""
        self.gathered = doubles(0, capacity)
        """By gathering: the floor that those at rest take up."""
        self.is_there = integers("H", 0, capacity)
        self.is_near_wall = integers("H", 0, capacity)
        self.contact = integers("H", 0, capacity)
