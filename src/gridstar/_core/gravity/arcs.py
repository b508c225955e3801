"""The launches that a unit chooses from, and when each crosses each row.

A game moves its sprites a frame at a time, so they stray a little from the true arc. Every arc therefore peaks well
clear of a row's edge, and counts as crossing a row for a margin before and after it really does.

Invariant: arc 0 is the fall, and the rest rise ever higher. A *depth* is in rows below the take-off.
"""

from array import array

from gridstar._core.intrinsics import narrowed, square_root, truncated

FRAME = 0.0167  # seconds
PEAK = 0.6  # how far into a row an arc peaks, where the unit could jump higher
EFFORT = 0.5  # what a flight costs beyond its time


class Arcs:
    def __init__(self, pull: float, run: float, jump: float, row_height: float, deepest: int) -> None:
        """`run` is in cells a second, and `deepest` is a depth. The others are in world units."""
        self.world_pull, self.world_jump, self.row_height = pull, jump, row_height
        self.pull, self.run, self.deepest = pull / row_height, run, deepest
        self.heights = array("d", _heights(jump / row_height, self.pull))
        self.count = len(self.heights)
        self.speed_gain = square_root(self.pull / 2)
        """A fall's mean speed through a row is at most this much above its speed at the top."""

    def rise(self, arc: int) -> int:
        """The whole rows that it clears."""
        return narrowed(truncated(self.heights[arc]))

    def speed(self, arc: int, depth: int) -> float:
        return square_root(2 * self.pull * (self.heights[arc] + depth))

    def landing_time(self, arc: int, depth: int) -> float:
        """From the take-off."""
        return (self.speed(arc, 0) + self.speed(arc, depth)) / self.pull

    def margin(self, speed: float, time: float) -> float:
        """For a crossing at this speed and time. It takes under a third of the time in the band on either side."""
        longest = 0.32 / (speed + self.speed_gain)
        if speed == 0:
            return min(longest, FRAME)
        return min(longest, 0.9 * speed / self.pull, self.error(speed, time) + 0.75 * FRAME)

    def margin_before_floor(self, speed: float, time: float) -> float:
        """It is longer: a sprite that is late at a wall slides along it, but one that is late at a hole misses it."""
        return min(0.67 / speed, 0.9 * speed / self.pull, self.error(speed, time) + 1.25 * FRAME)

    def error(self, speed: float, time: float) -> float:
        """How much sooner or later Euler's method gets to a height, in seconds."""
        return 0.5 * FRAME * self.pull * time / speed

    def cost(self, seconds: float, depth: int) -> float:
        return max(seconds * self.run, -1.0 * depth) + EFFORT

    def launch(self, arc: int) -> float:
        """In world units a second."""
        return min(self.speed(arc, 0) * self.row_height, self.world_jump)


def _heights(jump: float, pull: float) -> list[float]:
    """In rows: 0, one for each row that it can jump into, and as high as is safe."""
    highest = jump * jump / (2 * pull)
    spare = min(max(0.6 * jump * FRAME, 0.01), 1 - PEAK)  # a sprite's own physics may peak this much higher or lower
    rows = float(truncated(highest))
    if rows and highest < rows + spare:
        highest = rows - spare
    elif highest > rows + 1 - spare:
        highest = rows + 1 - spare
    heights, height = [0.0], PEAK
    while height < highest - 0.1:
        heights.append(height)
        height += 1
    return [*heights, highest] if highest > 0 else heights
