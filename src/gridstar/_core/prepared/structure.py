"""The hierarchy's shape: a tree of *parts*, each a few nodes that cut the map below them into pieces.

After Dibbelt, Strasser and Wagner, "Customizable Contraction Hierarchies", JEA 2016.

A node in the tree is a *vertex*: its part's number, then its place among the part's *members*. A lower number ranks
higher, so a parent comes before its children. A part's *boundary* is the higher vertices that it or anything below it
touches. Boundary and members, in order, are its *front*. Each member has a row of *arcs*, one to each column before it:

    front      3  7  9 | 20 21 22
    member 20  .  .  .
    member 21  .  .  .    .
    member 22  .  .  .    .  .

Invariant: a part's boundary lies within its parent's front, and of two nodes that a move joins, the lower has the
higher in its row.
"""

from array import array

from gridstar._core.arrays import integers, lengthened
from gridstar._core.intrinsics import narrowed

NO_VERTEX = -1
NO_PART = -1
ROOT_PART = 0
MEMBER_BITS = 10
MOST_MEMBERS = 1024  # a wider cut makes queries slower than searching
MOST_PARTS = 0x20_0000  # so that a vertex fits in 31 bits
LEAF_MEMBERS = 8  # so few nodes are not worth cutting

# A part's record. Its fields stand together because a query reads most of them, for parts all over the map.
PART_FIELDS = 8
PART_PARENT = 0
PART_CHILD = 1
PART_SIBLING = 2
PART_FRONT = 3  # where its columns begin
PART_BOUNDARY = 4
PART_MEMBERS = 5
PART_ARCS = 6  # where its rows begin
PART_SPARE = 7  # how many more arcs it has room for, with the columns that they need


def part_of(vertex: int) -> int:
    return vertex >> MEMBER_BITS


def member_of(vertex: int) -> int:
    return vertex & (MOST_MEMBERS - 1)


def vertex_in(part: int, member: int) -> int:
    return part << MEMBER_BITS | member


class PartTree:
    def __init__(self, area: int) -> None:
        self.vertex_of = integers("i", NO_VERTEX, area)
        self.records = integers("i", 0, 0)
        # For each column of each front. Only a member's `stale` is used: how much of its row to weigh again.
        self.vertices, self.nodes, self.stale = integers("i", 0, 0), integers("i", 0, 0), integers("B", 0, 0)
        self.part_count = self.column_count = self.arc_count = 0

    def room_for_parts(self) -> int:
        return len(self.records) // PART_FIELDS

    def has_room(self, columns: int) -> bool:
        return self.part_count < self.room_for_parts() and self.column_count + columns <= len(self.stale)

    def bytes_held(self) -> int:
        return 4 * (len(self.vertex_of) + len(self.records)) + 9 * len(self.stale)

    def reserve(self, columns: int) -> None:
        """Makes sure of room for one more part, and this many more columns."""
        if self.part_count == self.room_for_parts():
            self.records = lengthened(self.records, PART_FIELDS * (self.part_count * 5 // 4 + 16))
        if self.column_count + columns > len(self.stale):
            length = (self.column_count + columns) * 5 // 4
            self.vertices, self.nodes = lengthened(self.vertices, length), lengthened(self.nodes, length)
            self.stale = lengthened(self.stale, length)

    def get(self, part: int, field: int) -> int:
        return self.records[PART_FIELDS * part + field]

    def put(self, part: int, field: int, value: int) -> None:
        self.records[PART_FIELDS * part + field] = value

    def width(self, part: int) -> int:
        return self.get(part, PART_BOUNDARY) + self.get(part, PART_MEMBERS)

    def row_start(self, part: int, member: int) -> int:
        return self.get(part, PART_ARCS) + member * self.get(part, PART_BOUNDARY) + (member * (member - 1) >> 1)

    def arcs_in(self, part: int) -> int:
        return self.row_start(part, self.get(part, PART_MEMBERS)) - self.get(part, PART_ARCS)

    def row_length(self, vertex: int) -> int:
        """It is also the vertex's column in its own part."""
        return self.get(part_of(vertex), PART_BOUNDARY) + member_of(vertex)

    def home(self, vertex: int) -> int:
        """Its index in `vertices`, `nodes` and `stale`, as a member."""
        return self.get(part_of(vertex), PART_FRONT) + self.row_length(vertex)

    def vertex_at(self, part: int, column: int) -> int:
        return self.vertices[self.get(part, PART_FRONT) + column]

    def column_of(self, part: int, vertex: int) -> int:
        """Where a vertex is in a part's front, or would go."""
        if part_of(vertex) == part:
            return self.row_length(vertex)
        front = low = self.get(part, PART_FRONT)
        span = self.get(part, PART_BOUNDARY)
        while span:
            half = span >> 1
            low += span - half if self.vertices[low + half] < vertex else 0
            span = half
        return low - front

    def borders_on(self, part: int, vertex: int, column: int) -> bool:
        """Whether the vertex is in the part's boundary, given its `column_of`."""
        return column < self.get(part, PART_BOUNDARY) and self.vertex_at(part, column) == vertex

    def align(self, part: int, count: int, ancestor: int, columns: "array[int]") -> None:
        """Finds a part's first `count` vertices in the front of an ancestor that has them all. Most come in runs."""
        front, other_front = self.get(part, PART_FRONT), self.get(ancestor, PART_FRONT)
        column = 0
        for index in range(count):
            if self.vertices[other_front + column] != self.vertices[front + index]:
                column = self.column_of(ancestor, self.vertices[front + index])
            columns[index] = column
            column += 1

    def common_ancestor(self, part: int, other: int) -> int:
        while part != other:
            part, other = min(part, other), self.get(max(part, other), PART_PARENT)
        return part

    def add_part(self, parent: int) -> int:
        """An empty part. Its columns may be written straight away, at the end of the pool, until `claim_room`."""
        part = self.part_count
        self.part_count += 1
        self.put(part, PART_PARENT, parent)
        self.put(part, PART_CHILD, NO_PART)
        self.put(part, PART_SIBLING, NO_PART if parent == NO_PART else self.get(parent, PART_CHILD))
        self.put(part, PART_FRONT, narrowed(self.column_count))
        if parent != NO_PART:
            self.put(parent, PART_CHILD, part)
        return part

    def column_price(self, part: int) -> int:
        """The least of its spare arcs that a new column takes."""
        return max(self.get(part, PART_MEMBERS), 1)

    def columns_with(self, part: int, spare: int) -> int:
        return self.width(part) + spare // self.column_price(part)

    def claim_room(self, part: int, spare: int) -> None:
        """Gives the part the ends of the pools. Whatever it had before is left unused."""
        arcs, columns = self.arcs_in(part) + spare, self.columns_with(part, spare)
        self.put(part, PART_FRONT, narrowed(self.column_count))
        self.put(part, PART_ARCS, narrowed(self.arc_count))
        self.put(part, PART_SPARE, spare)
        self.column_count += columns
        self.arc_count += arcs

    def add_boundary(self, part: int, column: int, vertex: int, node: int) -> None:
        front = self.get(part, PART_FRONT)
        for index in range(front + self.width(part), front + column, -1):
            self.copy_column(index - 1, index)
        self.vertices[front + column], self.nodes[front + column] = vertex, node
        self.put(part, PART_BOUNDARY, self.get(part, PART_BOUNDARY) + 1)

    def add_member(self, part: int, node: int) -> int:
        """Returns the node's new vertex, the lowest of the part."""
        vertex = self.vertex_of[node] = vertex_in(part, self.get(part, PART_MEMBERS))
        home = self.home(vertex)
        self.vertices[home], self.nodes[home], self.stale[home] = vertex, node, 0
        self.put(part, PART_MEMBERS, member_of(vertex) + 1)
        return vertex

    def copy_column(self, source: int, target: int) -> None:
        self.vertices[target], self.nodes[target] = self.vertices[source], self.nodes[source]
        self.stale[target] = self.stale[source]
