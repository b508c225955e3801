"""Where a unit with gravity can stand and climb.

Invariant: after `survey`, a node has a cost in `steps` only if it is a foothold, and its steps up and down are barred
unless the lower end is on a ladder. `ground` keeps what `steps` said before that, which is what flights need.
"""

from array import array

from gridstar._core.arrays import doubles, integers
from gridstar._core.geometry.box import Box
from gridstar._core.intrinsics import INF
from gridstar._core.tables.steps import Steps

# The low byte of `ground` is the ways that thin walls bar.
WALLED_RIGHT = 1
WALLED_LEFT = 16
FITS = 0x100
ON_FLOOR = 0x200  # a wall, a thin wall, a platform or a ladder's top lies under it
ON_LADDER = 0x400
OVER_LADDER = 0x800
ON_LADDER_TOP = 0x1000


class Footholds:
    def __init__(self, steps: Steps, y_up: bool) -> None:
        self.steps, self.lattice = steps, steps.lattice
        self.down_y = -1 if y_up else 1
        self.feet_y = 0 if y_up else steps.unit_height - 1
        self.walled_down, self.walled_up = (64, 4) if y_up else (4, 64)
        self.ground = integers("H", 0, self.lattice.area)
        self.codes = self.ladders = self.platforms = doubles(0, 0)
        steps.expect_gravity(self.down_y * self.lattice.stride)

    def name_tiles(self, codes: "array[float]", ladders: "array[float]", platforms: "array[float]") -> None:
        """Gives it the grid's own array of codes, and the codes of these tiles."""
        self.codes, self.ladders, self.platforms = codes, ladders, platforms

    def resting_on(self, box: Box) -> Box:
        """With the row above it."""
        top, bottom = min(box.top, box.top - self.down_y), max(box.bottom, box.bottom - self.down_y)
        return Box(self.lattice, box.left, top, box.right, bottom)

    def survey(self, box: Box) -> None:
        """It stands in for `Steps.fit_footprints`. A node depends on its footprint, and on the row under that."""
        steps = self.steps
        steps.fit_footprints(box)
        for y in box.rows():
            for x in range(box.left, box.right + 1):
                node = self.lattice.node(x, y)
                ground = FITS | steps.bars[node] | self._support(x, y + self.feet_y) if steps.fits(node) else 0
                if ground & self.walled_down:
                    ground |= ON_FLOOR
                self.ground[node] = ground
                steps.in_air[node] = ground & (FITS | ON_FLOOR | ON_LADDER) == FITS
                if steps.in_air[node]:
                    steps.costs[node] = INF
                if not ground & ON_LADDER:
                    steps.bars[node] |= self.walled_up
                if not ground & OVER_LADDER:
                    steps.bars[node] |= self.walled_down

    def _support(self, left: int, feet: int) -> int:
        support, under = 0, feet + self.down_y
        for x in range(left, left + self.steps.unit_width):
            ladder = ON_LADDER if self._holds(self.ladders, x, feet) else 0
            support |= ladder
            if not 0 <= under < self.lattice.height:  # the grid's lower edge holds nobody
                continue
            if self.steps.cell_costs[self.lattice.node(x, under)] == INF or self._holds(self.platforms, x, under):
                support |= ON_FLOOR
            if self._holds(self.ladders, x, under):
                support |= OVER_LADDER if ladder else OVER_LADDER | ON_LADDER_TOP | ON_FLOOR
        return support

    def _holds(self, tiles: "array[float]", x: int, y: int) -> bool:
        index = 0
        while index < len(tiles) and tiles[index] != self.codes[y * self.lattice.width + x]:
            index += 1
        return index < len(tiles)

    def has_edge(self, node: int, side: int) -> bool:
        """Whether the unit can run off its foothold into the air, to the left (-1) or the right (1)."""
        walled = self.ground[node] & (WALLED_LEFT if side < 0 else WALLED_RIGHT)
        return self.steps.in_air[node + side] != 0 and walled == 0
