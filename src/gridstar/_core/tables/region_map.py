"""Joins the chunks' parts into *regions*, in each of which a unit can get from anywhere to anywhere.

Invariant: it holds for as long as every chunk keeps its number of parts and its exits, and it never changes. Making
one takes time in proportion to the parts and exits, of which an ordinary map has a few for each thousand cells.
"""

from array import array

from gridstar._core.arrays import integers
from gridstar._core.tables.components import Components
from gridstar._core.tables.parts import CHUNK_AREA, Parts


class RegionMap:
    def __init__(self, parts: Parts) -> None:
        self.parts = parts
        self.first_part = integers("i", 0, parts.chunks + 1)
        """Here all the map's parts are numbered in one row, chunk after chunk."""
        for chunk in range(parts.chunks):
            self.first_part[chunk + 1] = self.first_part[chunk] + parts.counts[chunk]
        self.part_count = self.first_part[parts.chunks]
        self.floor_of_part = integers("i", 0, 0)
        """Parts that steps join, one way or both, are on one *floor*. It is filled in only on a map with links."""
        codes = array("Q", b"".join(parts.exits))
        self._find_regions(codes)
        if parts.links_out.count:
            self._find_floors(codes)

    def _find_regions(self, codes: "array[int]") -> None:
        first_exit, targets = integers("i", 0, self.part_count + 1), integers("i", 0, len(codes))
        for index in range(len(codes)):
            first_exit[self._source_in(codes[index]) + 1] += 1
            targets[index] = self._target_in(codes[index])
        for part in range(self.part_count):
            first_exit[part + 1] += first_exit[part]
        components = Components()
        components.find(first_exit, targets)
        self.count, self.region_of_part = components.count, components.component_of
        self.first_onward, self.onward = components.first_onward, components.onward

    def _find_floors(self, codes: "array[int]") -> None:
        """By union and find. A floor goes by the number of its first part."""
        self.floor_of_part = array("i", range(self.part_count))
        for index in range(len(codes)):
            if not codes[index] & 1:
                one, other = self._root(self._source_in(codes[index])), self._root(self._target_in(codes[index]))
                self.floor_of_part[max(one, other)] = min(one, other)
        for part in range(self.part_count):
            self.floor_of_part[part] = self.floor_of_part[self.floor_of_part[part]]

    def _root(self, part: int) -> int:
        while self.floor_of_part[part] != part:
            self.floor_of_part[part] = self.floor_of_part[self.floor_of_part[part]]
            part = self.floor_of_part[part]
        return part

    def _source_in(self, code: int) -> int:
        return self._part_named(code >> 32)

    def _target_in(self, code: int) -> int:
        return self._part_named(code >> 1 & 0x7FFF_FFFF)

    def _part_named(self, name: int) -> int:
        return self.first_part[name // CHUNK_AREA] + name % CHUNK_AREA

    def parts_in(self, chunk: int) -> range:
        return range(self.first_part[chunk], self.first_part[chunk + 1])

    def part_at(self, node: int, chunk: int) -> int:
        """The unit fits at the node, which is in this chunk."""
        return self.first_part[chunk] + self.parts.labels[node] - 1

    def region_at(self, node: int) -> int:
        return self.region_of_part[self.part_at(node, self.parts.chunk_of(node))]

    def floor_at(self, node: int) -> int:
        return self.floor_of_part[self.part_at(node, self.parts.chunk_of(node))]

    def is_dead_end(self, region: int) -> bool:
        return self.first_onward[region] == self.first_onward[region + 1]

    def downstream_of(self, region: int) -> "array[int]":
        """For each region with a lower number, whether this one leads to it. It leads to none with a higher one."""
        is_reached, stack = integers("B", 0, region), [region]
        while stack:
            behind = stack.pop()
            for edge in range(self.first_onward[behind], self.first_onward[behind + 1]):
                if not is_reached[self.onward[edge]]:
                    is_reached[self.onward[edge]] = 1
                    stack.append(self.onward[edge])
        return is_reached
