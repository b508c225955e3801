"""Where a hitbox can be while it is between cells.

A hitbox between two rows and two columns covers just what it would at the four nodes round it. So the air is cut into
*bands*, each between a node and the one below it, and the hitbox can be at any x between two open bands of a row.

Invariant: `bands` follows from the `ground` of a node, of the one below, and of the two to their right.
"""

from gridstar._core.arrays import integers
from gridstar._core.geometry.box import Box
from gridstar._core.gravity.footholds import FITS, ON_FLOOR, WALLED_LEFT, WALLED_RIGHT, Footholds

MAY_RISE = 1
MAY_FALL = 2
MAY_FALL_INTO = 4  # no floor stops a fall at the band's top
JOINED = 8  # no thin wall parts it from the band to its right


class Airspace:
    def __init__(self, footholds: Footholds) -> None:
        self.footholds = footholds
        self.down = footholds.steps.down
        self.bands = integers("B", 0, footholds.lattice.area)

    def update(self, box: Box) -> None:
        for y in box.rows():
            for node in box.row(y):
                self.bands[node] = self._band_below(node)

    def _band_below(self, node: int) -> int:
        upper, lower = self.footholds.ground[node], self.footholds.ground[node + self.down]
        if not upper & lower & FITS:
            return 0
        beside = self.footholds.ground[node + 1] | self.footholds.ground[node + self.down + 1]
        band = 0 if (upper | lower) & WALLED_RIGHT or beside & WALLED_LEFT else JOINED
        band |= 0 if lower & self.footholds.walled_up else MAY_RISE
        band |= 0 if upper & self.footholds.walled_down else MAY_FALL
        return band if upper & ON_FLOOR else band | MAY_FALL_INTO
