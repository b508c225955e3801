"""Finds out that a search's goals are cut off from its start, long before the search has been everywhere.

The regions know what the map cuts off. A small flood back from the goals finds what a query's own marks do, as when
other units ring a goal, and it spares a small pocket the making of regions.

Invariant: it rules out only nodes that cannot be reached. How much it knows depends on earlier queries, so it may end
a search, but must never steer one.
"""

from gridstar._core.arrays import integers, lengthened
from gridstar._core.geometry.lattice import NOWHERE
from gridstar._core.intrinsics import BIT, narrowed, trailing_zeros
from gridstar._core.search.marks import MUST_STOP, SHUT, Marks
from gridstar._core.tables.graph import Graph
from gridstar._core.tables.region_map import RegionMap

SHORT_MISS = 256  # nodes: a search that fails this soon is no reason to make the regions of a big map


class CutOff:
    def __init__(self, graph: Graph, marks: Marks) -> None:
        self.graph, self.marks = graph, marks
        self.start = self.home = NOWHERE
        self.regions: RegionMap | None = None
        # The regions that `downstream_from` leads to on this map. The next query often starts in the same one.
        self.downstream_on: RegionMap | None = None
        self.downstream_from, self.downstream = 0, integers("B", 0, 0)
        # The nodes that floods have ruled out, as a list and as a bit for each node.
        self.flooded, self.flooded_bits = integers("i", 0, 0), integers("Q", 0, 0)
        self.flooded_count = 0

    def begin(self, start: int) -> None:
        """Forgets all that it knew. The start is open, or `NOWHERE`."""
        self._unflood(0)
        self.start, self.regions = start, None

    def consult(self, regions: RegionMap | None) -> None:
        self.regions = regions
        if regions is not None:
            self.home = regions.region_at(self.start)

    def may_reach(self, node: int) -> bool:
        """The unit fits at the node."""
        if self.flooded_count and self._is_flooded(node):
            return False
        return self.regions is None or self._leads_to(self.regions, self.regions.region_at(node))

    def may_reach_chunk(self, x: int, y: int) -> bool:
        """Whether it may reach any node of the chunk that holds this cell."""
        if self.regions is None:
            return True
        chunk = self.regions.parts.chunk_at(x, y)
        for part in self.regions.parts_in(chunk):
            if self._leads_to(self.regions, self.regions.region_of_part[part]):
                return True
        return False

    def _leads_to(self, regions: RegionMap, region: int) -> bool:
        if region >= self.home or regions.is_dead_end(self.home):
            return region == self.home
        if self.downstream_on is not regions or self.downstream_from != self.home:
            self.downstream = regions.downstream_of(self.home)
            self.downstream_on, self.downstream_from = regions, self.home
        return self.downstream[region] != 0

    def may_reach_an_end(self) -> bool:
        for index in range(self.marks.count):
            if self.marks.is_open_end(self.marks.nodes[index]) and self.may_reach(self.marks.nodes[index]):
                return True
        return False

    def knows_the_ends_are_cut_off(self, expanded: int) -> bool:
        """By the regions, if they are worth asking after a search of this many nodes."""
        self.consult(self.graph.regions.if_worth(expanded))
        return self.regions is not None and not self.may_reach_an_end()

    def rules_out_the_ends(self, expanded: int, jumps: bool) -> bool:
        """Spends on a flood a few hundredths of the time that the search has taken."""
        if self.knows_the_ends_are_cut_off(expanded):
            return True
        most = narrowed(min(expanded >> (1 if jumps else 3), self.graph.lattice.area))
        if self.marks.used & (SHUT | MUST_STOP):
            return self._flood_back(most)
        return self.regions is None and self._flood_back(most >> 2)

    def learn_from_miss(self, expanded: int, has_limit: bool) -> None:
        """Makes the regions if they would have saved time. A small search that its options stopped tells nothing."""
        is_hemmed_in = has_limit or self.marks.used & (SHUT | MUST_STOP) != 0
        if expanded > self.graph.lattice.area >> 4 or (expanded > SHORT_MISS and not is_hemmed_in):
            self.graph.regions.current()

    def _flood_back(self, most: int) -> bool:
        """Whether at most this many more nodes lead to the goals, and not the start. They are then ruled out."""
        first = done = self.flooded_count
        self._make_room(first + most + self.graph.links_in.most_at_a_node + 8)
        for index in range(self.marks.count):
            node = self.marks.nodes[index]
            if self.flooded_count <= first + most and self.marks.is_open_end(node) and self.may_reach(node):
                self._add(node)
        while done < self.flooded_count <= first + most and not self._is_flooded(self.start):
            self._add_nodes_behind(self.flooded[done])
            done += 1
        if done < self.flooded_count:
            self._unflood(first)
            return False
        return True

    def _make_room(self, nodes: int) -> None:
        if len(self.flooded_bits) == 0:
            self.flooded_bits = integers("Q", 0, (self.graph.lattice.area >> 6) + 1)
        if nodes > len(self.flooded):
            self.flooded = lengthened(self.flooded, nodes)

    def _add_nodes_behind(self, node: int) -> None:
        ways = self.graph.steps.ways_in(node)
        while ways:
            way = trailing_zeros(ways)
            ways &= ways - 1
            behind = self.graph.lattice.ahead(node, way)
            if not self.marks.has(behind, SHUT) and self.marks.ways_from(behind) >> (way ^ 4) & 1:
                self._add(behind)
        if self.graph.links_in.count:
            for link in self.graph.links_in.leaving(node):
                behind = self.graph.links_in.targets[link]
                if self.marks.is_open(behind) and not self.marks.has(behind, MUST_STOP):
                    self._add(behind)

    def _add(self, node: int) -> None:
        if not self._is_flooded(node):
            self.flooded[self.flooded_count] = node
            self.flooded_count += 1
            self.flooded_bits[node >> 6] |= BIT << (node & 63)

    def _is_flooded(self, node: int) -> bool:
        return self.flooded_bits[node >> 6] >> (node & 63) & 1 != 0

    def _unflood(self, kept: int) -> None:
        for index in range(kept, self.flooded_count):
            self.flooded_bits[self.flooded[index] >> 6] ^= BIT << (self.flooded[index] & 63)
        self.flooded_count = kept
