"""All the tables that searches for one unit share.

Invariant: searches only read them, and between updates each depends on the map's contents alone.
"""

from gridstar._core.geometry.box import Box
from gridstar._core.geometry.lattice import Lattice
from gridstar._core.tables.accelerator import Accelerator
from gridstar._core.tables.cost_range import CostRange
from gridstar._core.tables.jump_stops import JumpStops
from gridstar._core.tables.links import Links
from gridstar._core.tables.regions import Regions
from gridstar._core.tables.running_minimum import RunningMinimum
from gridstar._core.tables.steps import Steps


class Graph:
    def __init__(self, lattice: Lattice, footprint: tuple[int, int], cut_corners: str, has_tolls: bool) -> None:
        self.lattice = lattice
        self.steps = Steps(lattice, footprint, cut_corners, has_tolls)
        self.cost_range = CostRange(lattice.area)
        self.links_out, self.links_in = Links(), Links()
        self.stops = JumpStops(self.steps, self.links_out)
        self.regions = Regions(self.steps, self.links_out, self.links_in)
        self.accelerator = Accelerator()
        self.clear_links()

    def clear_links(self) -> None:
        for link in self.links_out.in_order():
            self._touch_link(self.links_out.sources[link], self.links_out.targets[link])
        self.links_out.clear()
        self.links_in.clear()
        self.link_cost, self.link_cost_per_cell = RunningMinimum(), RunningMinimum()

    def put_link(self, source: int, target: int, cost: float) -> None:
        """An infinite cost removes the link. `connect` must follow, for a box round its source."""
        before, span = self.links_out.cost_between(source, target), self.lattice.distance_between(source, target)
        self.links_out.put(source, target, cost)
        self.links_in.put(target, source, cost)
        self.link_cost.replace(before, cost)
        self.link_cost_per_cell.replace(before / span, cost / span)
        if cost != before:
            self._touch_link(source, target)

    def _touch_link(self, source: int, target: int) -> None:
        self.regions.touch_node(source)
        self.accelerator.touch_node(source)
        self.accelerator.touch_node(target)

    def connect(self, box: Box) -> None:
        """Brings all that follows from the costs and bars in line with them. The box includes their neighbours."""
        self.regions.touch(box)
        self.steps.connect(box)
        self.cost_range.update(box, self.steps.costs)
        if not self.lattice.is_hex:
            self.stops.update(box)
        self.accelerator.touch(box)

    def is_two_way(self) -> bool:
        """Whether there are only steps, and each can be taken back."""
        return self.steps.are_two_way() and not self.links_out.count

    def is_reversible(self) -> bool:
        """Whether every route costs the same backward, but for its two end cells."""
        return self.is_two_way() and (self.cost_range.is_even() or not self.lattice.diagonals)

    def has_shortcuts(self) -> bool:
        """Whether some link beats walking over the cheapest tile."""
        return self.link_cost_per_cell.least < self.cost_range.cheapest()
