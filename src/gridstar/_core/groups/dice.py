"""Breaks ties without a pattern, and in the same way on every run: the generator of Park and Miller (CACM 1988).

Invariant: `state` is from 1 to 2**31 - 2, so each product fits in 64 bits and both cores roll alike.
"""

from gridstar._core.intrinsics import narrowed


class Dice:
    def __init__(self) -> None:
        self.state = 1

    def roll(self, sides: int) -> int:
        """A number from 0 to `sides - 1`."""
        self.state = self.state * 16807 % 0x7FFFFFFF
        return narrowed(self.state * sides >> 31)
