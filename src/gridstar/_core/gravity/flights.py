"""Keeps a unit's jumps and falls in its graph as links, beside those that the grid gives.

Invariant: between two nodes the graph has the cheaper of the flight and the `given` link. Each foothold remembers how
far its flights looked, so only those that could have seen an edit are worked out again.
"""

from threading import Lock
from typing import Any

from gridstar._core.arrays import integers
from gridstar._core.geometry.box import Box
from gridstar._core.gravity.airspace import Airspace
from gridstar._core.gravity.arcs import Arcs
from gridstar._core.gravity.landings import Landings
from gridstar._core.gravity.steering import Steering
from gridstar._core.gravity.sweep import Sweep, column_of
from gridstar._core.intrinsics import INF
from gridstar._core.tables.graph import Graph
from gridstar._core.tables.links import LinkKinds, Links
from gridstar._core.tables.running_minimum import RunningMinimum


class Flights(LinkKinds):
    def __init__(self, graph: Graph, airspace: Airspace, arcs: Arcs) -> None:
        LinkKinds.__init__(self)
        self.graph, self.lattice, self.arcs = graph, graph.lattice, arcs
        self.down_y = airspace.footholds.down_y
        self.sweep = Sweep(airspace, arcs)
        self.sweep_lock = Lock()  # queries in several threads may ask for courses at once
        self.landings = Landings(self.sweep)
        self.steering = Steering(self.sweep)
        self.given, self.given_cost_per_cell = Links(), RunningMinimum()
        # How many cells from each foothold its flights looked, and the most that any ever did.
        area = self.lattice.area
        self.lefts, self.rights, self.depths = integers("H", 0, area), integers("H", 0, area), integers("H", 0, area)
        self.widest = self.deepest = 1
        self.highest = arcs.rise(arcs.count - 1) + 1
        self.is_stale = integers("B", 0, area)
        self.stale: list[int] = []
        graph.links_out.kinds = self

    def clear_links(self) -> None:
        """It stands in for the graph's own, as does `put_link`. `mend` must follow."""
        self.given.clear()
        self.given_cost_per_cell = RunningMinimum()
        self.graph.clear_links()
        self.is_stale, self.stale = integers("B", 0, self.lattice.area), []
        self.touch(Box(self.lattice, 0, 0, self.lattice.width, self.lattice.height))

    def put_link(self, source: int, target: int, cost: float) -> None:
        span = self.lattice.distance_between(source, target)
        self.given_cost_per_cell.replace(self.given.cost_between(source, target) / span, cost / span)
        self.given.put(source, target, cost)
        self._make_stale(source)

    def within_flight_of(self, box: Box) -> Box:
        """It holds each node whose flights depend on the box."""
        before, after = (self.deepest, self.highest) if self.down_y > 0 else (self.highest, self.deepest)
        return Box(self.lattice, box.left - self.widest, box.top - before, box.right + self.widest, box.bottom + after)

    def touch(self, box: Box) -> None:
        """The box holds the nodes that have been surveyed again."""
        near = self.within_flight_of(box)
        for y in near.rows():
            depth = box.top - y if self.down_y > 0 else y - box.bottom
            for x in range(near.left, near.right + 1):
                node = self.lattice.node(x, y)
                sees = depth <= self.depths[node] and box.left - self.rights[node] <= x <= box.right + self.lefts[node]
                if sees and (self.depths[node] or self.graph.steps.fits(node)):
                    self._make_stale(node)

    def _make_stale(self, node: int) -> None:
        if not self.is_stale[node]:
            self.is_stale[node] = 1
            self.stale.append(node)

    def mend(self) -> None:
        self.graph.steps.link_gain_cost = min(self.given_cost_per_cell.least, 1.0)
        self.stale.sort()
        for node in self.stale:
            self.landings.find(node)
            self._note_extent(node)
            self._put_links(node)
            self.is_stale[node] = 0
        self.stale = []

    def _note_extent(self, node: int) -> None:
        if not self.graph.steps.fits(node):
            self.lefts[node] = self.rights[node] = self.depths[node] = 0
            return
        x = self.lattice.x_of(node)
        left, right = x - column_of(self.sweep.leftmost) + 1, column_of(self.sweep.rightmost) - x + 1
        depth = self.landings.deepest + 1
        self.lefts[node], self.rights[node], self.depths[node] = left, right, depth
        self.widest, self.deepest = max(self.widest, left, right), max(self.deepest, depth)

    def _put_links(self, source: int) -> None:
        graph, links, landings = self.graph, self.graph.links_out, self.landings
        for link in self.given.leaving(source):
            landings.offer(self.given.targets[link], self.given.costs[link])
        had_links, lost = links.any_leave(source), []
        for link in links.leaving(source):
            if landings.cost_to(links.targets[link]) == INF:
                lost.append(links.targets[link])
        for target in lost:
            graph.put_link(source, target, INF)
        for index in range(landings.count):
            if links.cost_between(source, landings.targets[index]) != landings.costs[index]:
                graph.put_link(source, landings.targets[index], landings.costs[index])
        if had_links != links.any_leave(source):
            x, y = self.lattice.x_of(source), self.lattice.y_of(source)
            graph.connect(Box(self.lattice, x, y, x, y))

    def describe(self, source: int, target: int) -> Any:
        """A given link's kind, or a flight's take-off, launch and pull, followed by its course."""
        cost = self.graph.links_out.cost_between(source, target)
        if cost == self.given.cost_between(source, target):
            return LinkKinds.describe(self, source, target)
        x, depth = self.lattice.x_of(target), self.lattice.dy_between(source, target) * self.down_y
        with self.sweep_lock:
            for running in range(2):
                for arc in range(self.arcs.count):
                    has_cost = self._cost_by(arc, running != 0, target, depth) == cost
                    if has_cost and self._flies(source, arc, running != 0, depth) and self.steering.reaches(x):
                        times, across = self.steering.course_to(x)
                        return self.sweep.takeoff, self.arcs.launch(arc), self.arcs.world_pull, times, across
        raise AssertionError("a flight is out of date")

    def still_allows(self, source: int, target: int, passage: Any) -> bool:
        if isinstance(passage, str):
            return self.given.cost_between(source, target) < INF
        takeoff, launch, pull, times, across = passage
        running, depth = takeoff > 0, self.lattice.dy_between(source, target) * self.down_y
        with self.sweep_lock:
            for arc in range(self.arcs.count):
                is_its_arc = launch == self.arcs.launch(arc) and pull == self.arcs.world_pull
                if is_its_arc and self._flies(source, arc, running, depth):
                    return self.sweep.crossing == times[len(times) - 1] and self.steering.allows(times, across)
        return False

    def _cost_by(self, arc: int, running: bool, target: int, depth: int) -> float:
        if depth < -self.arcs.rise(arc):
            return INF
        seconds = self.sweep.takeoff_time(arc, running) + self.arcs.landing_time(arc, depth)
        return self.landings.price(target, seconds, depth)

    def _flies(self, source: int, arc: int, running: bool, depth: int) -> bool:
        in_air = self.sweep.take_off(source, arc, running)
        while in_air and self.sweep.depth < depth:
            in_air = self.sweep.fall()
        return in_air and self.sweep.depth == depth
