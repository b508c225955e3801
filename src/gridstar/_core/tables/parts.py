"""Cuts the map into chunks, and each chunk into *parts*: the pieces in which a unit can walk to and fro.

    1 1 # 2 | 1 1 1 1        Two chunks, with their parts. An *exit* is a step or a link from one part to another:
    1 1 # 2 | 1 # # #        here from the left chunk's part 2 to the right one's parts 1 and 2, and back.
    # # # 2 | # 2 2 2
    2 2 2 2 | 2 2 2 2

Invariant: after `mend`, a chunk's labels and exits depend only on what the map holds. An edit costs the work of its own
chunk, and of those with an exit into a node whose label it changed.
"""

from array import array

from gridstar._core.arrays import integers
from gridstar._core.geometry.box import Box
from gridstar._core.intrinsics import BIT, trailing_zeros
from gridstar._core.tables.links import Links
from gridstar._core.tables.steps import Steps

CHUNK_BITS = 5
CHUNK_SIDE = 32
CHUNK_AREA = 1024
UNLABELLED = 0xFFFF


def exit_code(source: int, target: int, is_link: bool) -> int:
    """A part's *name* is `CHUNK_AREA * chunk + label - 1`. Codes sort by the name of their source."""
    return BIT * source << 32 | BIT * target << 1 | is_link


class Parts:
    def __init__(self, steps: Steps, links_out: Links, links_in: Links) -> None:
        self.steps, self.lattice = steps, steps.lattice
        self.links_out, self.links_in = links_out, links_in
        self.columns = (self.lattice.width + CHUNK_SIDE - 1) >> CHUNK_BITS
        self.chunks = self.chunk_at(self.lattice.width - 1, self.lattice.height - 1) + 1
        self.labels = integers("H", 0, self.lattice.area)
        """Each node's part, counted from 1 within its chunk, or 0 where the unit does not fit."""
        self.counts = integers("i", 0, self.chunks)
        self.exits = [b""] * self.chunks
        """For each chunk, the sorted `exit_code` of each exit from it, as 64-bit numbers."""
        self.edited = set(range(self.chunks))
        self.old_labels, self.queue = integers("H", 0, CHUNK_AREA), integers("i", 0, CHUNK_AREA)

    def chunk_at(self, x: int, y: int) -> int:
        return (y >> CHUNK_BITS) * self.columns + (x >> CHUNK_BITS)

    def chunk_of(self, node: int) -> int:
        return self.chunk_at(self.lattice.x_of(node), self.lattice.y_of(node))

    def box_of(self, chunk: int) -> Box:
        left, top = chunk % self.columns << CHUNK_BITS, chunk // self.columns << CHUNK_BITS
        return Box(self.lattice, left, top, left + CHUNK_SIDE - 1, top + CHUNK_SIDE - 1)

    def touch(self, box: Box) -> None:
        for row in range(box.top >> CHUNK_BITS, (box.bottom >> CHUNK_BITS) + 1):
            for column in range(box.left >> CHUNK_BITS, (box.right >> CHUNK_BITS) + 1):
                self.edited.add(row * self.columns + column)

    def mend(self) -> bool:
        """Redoes the edited chunks. Returns whether the number of some chunk's parts, or its exits, have changed."""
        has_changed, affected = False, self.edited.copy()
        for chunk in self.edited:
            box = self.box_of(chunk)
            count = self._label(box)
            has_changed = has_changed or count != self.counts[chunk]
            self.counts[chunk] = count
            if len(affected) < self.chunks:
                self._add_chunks_that_lead_to_new_labels(box, affected)
        for chunk in affected:
            exits = self._exits_of(chunk)
            has_changed = has_changed or exits != self.exits[chunk]
            self.exits[chunk] = exits
        self.edited = set()
        return has_changed

    def _label(self, box: Box) -> int:
        count = place = 0
        for y in box.rows():
            for node in box.row(y):
                self.old_labels[place] = self.labels[node]
                self.labels[node] = UNLABELLED if self.steps.fits(node) else 0
                place += 1
        for y in box.rows():
            for node in box.row(y):
                if self.labels[node] == UNLABELLED:
                    count += 1
                    self._flood(node, count)
        return count

    def _flood(self, seed: int, label: int) -> None:
        """Only one chunk has unlabelled nodes, so the flood stays in it."""
        self.labels[seed], self.queue[0] = label, seed
        done, count = 0, 1
        while done < count:
            node = self.queue[done]
            done += 1
            ways = self.steps.masks[node] & self.steps.ways_in(node)
            while ways:
                ahead = self.lattice.ahead(node, trailing_zeros(ways))
                ways &= ways - 1
                if self.labels[ahead] == UNLABELLED:
                    self.labels[ahead], self.queue[count] = label, ahead
                    count += 1

    def _add_chunks_that_lead_to_new_labels(self, box: Box, chunks: set[int]) -> None:
        place = 0
        for y in box.rows():
            for node in box.row(y):
                if self.labels[node] != self.old_labels[place]:
                    ways = self.steps.ways_in(node) if _is_on_rim(box, node, y) else 0
                    for way in range(8):
                        if ways >> way & 1:
                            chunks.add(self.chunk_of(self.lattice.ahead(node, way)))
                    for link in self.links_in.leaving(node):
                        chunks.add(self.chunk_of(self.links_in.targets[link]))
                place += 1

    def _exits_of(self, chunk: int) -> bytes:
        box, latest = self.box_of(chunk), 0 * BIT
        codes: set[int] = set()
        for y in box.rows():
            for node in box.row(y):
                source, ways = CHUNK_AREA * chunk + self.labels[node] - 1, self.steps.masks[node]
                if not _is_on_rim(box, node, y):  # here a step that can be taken back stays in its part
                    ways &= ~self.steps.ways_in(node)
                while ways:
                    target = self._name_at(self.lattice.ahead(node, trailing_zeros(ways)))
                    ways &= ways - 1
                    if target != source and exit_code(source, target, False) != latest:
                        latest = exit_code(source, target, False)
                        codes.add(latest)
                if self.labels[node] and self.links_out.any_leave(node):
                    self._add_links(node, source, codes)
        return array("Q", sorted(codes)).tobytes()

    def _add_links(self, node: int, source: int, codes: set[int]) -> None:
        for link in self.links_out.leaving(node):
            ahead = self.links_out.targets[link]
            if self.labels[ahead] and self._name_at(ahead) != source:
                codes.add(exit_code(source, self._name_at(ahead), True))

    def _name_at(self, node: int) -> int:
        return CHUNK_AREA * self.chunk_of(node) + self.labels[node] - 1


def _is_on_rim(box: Box, node: int, y: int) -> bool:
    return y == box.top or y == box.bottom or node == box.row_start(y) or node == box.row_end(y) - 1
