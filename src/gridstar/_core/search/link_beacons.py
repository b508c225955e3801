"""Beacons at the entrances of links, by Dijkstra's algorithm run backward over the links alone.

Invariant: a link's `rest` is its cost, plus the least that the beacons so far say of its far end. Links are taken in
the order of that, so it is final by then, and one that tells no more than the beacons before it is dropped.

With `by_floor`, each part of the map that steps alone connect has a group of its own. Then the estimate knows that
floors which lie side by side are only joined by their stairs.
"""

from gridstar._core.arrays import doubles, integers
from gridstar._core.intrinsics import INF
from gridstar._core.search.beacons import GROUP, Beacons
from gridstar._core.search.heap import Heap
from gridstar._core.search.marks import Marks
from gridstar._core.tables.graph import Graph
from gridstar._core.tables.region_map import RegionMap

MOST_FLOORS = 30_000  # each takes the memory of a whole group


class LinkBeacons:
    def __init__(self, graph: Graph) -> None:
        self.graph = graph
        self.lattice = graph.lattice
        self.links = graph.links_out
        self.beacons = Beacons(graph.lattice)
        self.by_floor = False
        self.group_of_floor = integers("i", 0, 0)
        """Floors with no goal and no entrance share group 0, which stays empty."""
        self.listed: object = None
        self.heap = Heap()
        self.rests = doubles(0, 0)
        # For each group, a linked list of the links that lead into it. Links count from 1, and 0 ends a list.
        self.first_into, self.next_into = integers("i", 0, 1), integers("i", 0, 0)

    def group_of(self, node: int) -> int:
        return self.group_of_floor[self.regions.floor_at(node)] if self.by_floor else 0

    def at(self, node: int, half_x: int, y: int) -> float:
        return self.beacons.lowest(self.group_of(node), half_x, y)

    def place(self, goals: Beacons, marks: Marks, by_floor: bool) -> None:
        if self.links.in_order() is not self.listed:  # a typed view is slow to make
            self.order = self.listed = self.links.in_order()
        self.by_floor = by_floor and len(self.order) + marks.count <= MOST_FLOORS
        groups = self._number_floors(marks) if self.by_floor else 1
        self.beacons.reset(groups, goals.scale)
        if groups > len(self.first_into):
            self.first_into = integers("i", 0, groups)
        if len(self.links.costs) > len(self.rests):
            self.rests, self.next_into = doubles(0, len(self.links.costs)), integers("i", 0, len(self.links.costs))
        for group in range(groups):
            self.first_into[group] = 0
        self._place_goals(goals, marks)
        self.heap.clear()
        for index in range(len(self.order)):
            self._enter(self.order[index])
        while self.heap.size:
            self._take(self.heap.pop())

    def _number_floors(self, marks: Marks) -> int:
        """Returns how many groups there are."""
        self.regions: RegionMap = self.graph.regions.current()
        self.group_of_floor, groups = integers("i", 0, self.regions.part_count), 1
        for index in range(len(self.order)):
            groups = self._give_a_group(self.links.sources[self.order[index]], groups)
        for index in range(marks.count):
            if marks.is_end(marks.nodes[index]):
                groups = self._give_a_group(marks.nodes[index], groups)
        return groups

    def _give_a_group(self, node: int, groups: int) -> int:
        if not self.graph.steps.fits(node) or self.group_of(node):
            return groups
        self.group_of_floor[self.regions.floor_at(node)] = groups
        return groups + 1

    def _place_goals(self, goals: Beacons, marks: Marks) -> None:
        if not self.by_floor:
            goals.copy_into(self.beacons, 0)
            return
        for index in range(marks.count):
            node = marks.nodes[index]
            if marks.is_open_end(node) and not self.beacons.counts[self.group_of(node)]:
                goals.copy_into(self.beacons, self.group_of(node))

    def _enter(self, link: int) -> None:
        target = self.links.targets[link]
        if self.by_floor and not (self.graph.steps.fits(target) and self.graph.steps.fits(self.links.sources[link])):
            return
        group = self.group_of(target)
        self.next_into[link], self.first_into[group] = self.first_into[group], link + 1
        self.rests[link] = INF
        self._offer(link, self.beacons.lowest(group, self.lattice.half_x_of(target), self.lattice.y_of(target)))

    def _offer(self, link: int, onward: float) -> None:
        if self.links.costs[link] + onward < self.rests[link]:
            self.rests[link] = self.links.costs[link] + onward
            if self.heap.size + 1 >= len(self.heap.keys):
                self.heap.grow(2 * self.heap.size + 64)
            self.heap.push(link, self.rests[link])

    def _take(self, link: int) -> None:
        source, rest = self.links.sources[link], self.rests[link]
        group, half_x, y = self.group_of(source), self.lattice.half_x_of(source), self.lattice.y_of(source)
        if self.beacons.counts[group] == GROUP or rest >= self.beacons.lowest(group, half_x, y):
            return
        if self.beacons.counts[group] < GROUP - 1:
            self.beacons.add(group, half_x, y, half_x, y, rest)
        else:  # the last covers the map, and so stands for all the dearer ones
            self.beacons.add(group, 0, 0, 2 * self.lattice.width, self.lattice.height, rest)
        beacon, into = GROUP * group + self.beacons.counts[group] - 1, self.first_into[group]
        while into:
            target = self.links.targets[into - 1]
            onward = self.beacons.through(beacon, self.lattice.half_x_of(target), self.lattice.y_of(target), True)
            self._offer(into - 1, onward)
            into = self.next_into[into - 1]
