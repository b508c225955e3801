"""Makes room in a finished tree for dug cells and new moves.

A node may stand in any part that is above or below each of its neighbours' parts. A dug cell at the end of a tunnel
goes in a leaf, and one that breaks through goes where the branches of its neighbours meet. When a new move joins two
branches, one end is given a new vertex in the same way, and its old one stays behind with no moves.

Invariant: new columns and rows hold no routes, so every row stays right until the new moves spoil it.
"""

from gridstar._core.intrinsics import as_index
from gridstar._core.prepared.arcs import ArcTable
from gridstar._core.prepared.neighbors import Neighbors
from gridstar._core.prepared.repair import Repair
from gridstar._core.prepared.structure import (
    LEAF_MEMBERS,
    MOST_MEMBERS,
    MOST_PARTS,
    NO_PART,
    NO_VERTEX,
    PART_ARCS,
    PART_BOUNDARY,
    PART_CHILD,
    PART_FRONT,
    PART_MEMBERS,
    PART_PARENT,
    PART_SPARE,
    ROOT_PART,
    member_of,
    part_of,
)
from gridstar._core.tables.links import Links

PLACING_EFFORT = 300  # for each node, apart from the arcs that it moves
JOINING_EFFORT = 20  # for each of its neighbours, of which links may give it hundreds
SMALL_BLOCK = 512  # arcs: up to here a part that moves takes twice its room, so that it leaves little behind in all


class Growth:
    def __init__(self, repair: Repair, neighbors: Neighbors) -> None:
        self.repair = repair
        self.tree, self.up, self.down = repair.tree, repair.up, repair.down
        self.neighbors = neighbors
        self.most_arcs = self.effort = 0

    def take_in(self, node: int) -> bool:
        """Brings the tree in line with an edited node's moves. If it is full, returns False and leaves it useless."""
        count, vertex = self.neighbors.gather(node), self.tree.vertex_of[node]
        self.effort += PLACING_EFFORT + JOINING_EFFORT * count
        if vertex != NO_VERTEX:
            self.repair.spoil(vertex)
        self._spoil_linked(self.neighbors.graph.links_out, node)
        self._spoil_linked(self.neighbors.graph.links_in, node)
        if not self.neighbors.graph.steps.fits(node):
            return True
        if vertex == NO_VERTEX or not self._may_stay(vertex, count):
            if vertex != NO_VERTEX:
                self.tree.nodes[self.tree.home(vertex)] = 0
            if not self._place(node, count):
                return False
            for index in range(count):
                if self._neighbor(index) != NO_VERTEX:
                    self.repair.spoil(self._neighbor(index))
        for index in range(count):
            one, other = self.tree.vertex_of[node], self._neighbor(index)
            if other != NO_VERTEX and not self._join(max(one, other), min(one, other)):
                return False
        return True

    def _spoil_linked(self, links: Links, node: int) -> None:
        """A link sleeps and wakes with the cell at either end."""
        for link in links.leaving(node):
            if self.tree.vertex_of[links.targets[link]] != NO_VERTEX:
                self.repair.spoil(self.tree.vertex_of[links.targets[link]])

    def _neighbor(self, index: int) -> int:
        return self.tree.vertex_of[self.neighbors.nodes[index]]

    def _may_stay(self, vertex: int, count: int) -> bool:
        for index in range(count):
            if self._neighbor(index) != NO_VERTEX:
                part, other = part_of(vertex), part_of(self._neighbor(index))
                if self.tree.common_ancestor(part, other) != min(part, other):
                    return False
        return True

    def _place(self, node: int, count: int) -> bool:
        """Gives the node a new vertex, as low as its neighbours allow."""
        part, is_fork = ROOT_PART, False
        for index in range(count):
            if self._neighbor(index) != NO_VERTEX:
                other = part_of(self._neighbor(index))
                ancestor = self.tree.common_ancestor(part, other)
                if ancestor != part and ancestor != other:
                    part, is_fork = ancestor, True
                elif not is_fork:
                    part = max(part, other)
        is_open_leaf = self.tree.get(part, PART_CHILD) == NO_PART and self.tree.get(part, PART_MEMBERS) < LEAF_MEMBERS
        if not is_fork and not is_open_leaf:
            if self.tree.part_count == MOST_PARTS:
                return False
            self.tree.reserve(0)
            part = self.tree.add_part(part)
        is_full = self.tree.get(part, PART_MEMBERS) == MOST_MEMBERS
        if is_full or not self._make_room(part, max(self.tree.width(part), 1)):
            return False
        vertex = self.tree.add_member(part, node)
        self.up.erase(self.tree.row_start(part, member_of(vertex)), self.tree.row_length(vertex))
        self.down.erase(self.tree.row_start(part, member_of(vertex)), self.tree.row_length(vertex))
        self.repair.spoil(vertex)
        return True

    def _join(self, lower: int, higher: int) -> bool:
        """Adds the higher vertex to each boundary from the lower one's up."""
        part = part_of(lower)
        while part != part_of(higher):
            column = self.tree.column_of(part, higher)
            if self.tree.borders_on(part, higher, column):
                break
            if not self._make_room(part, self.tree.column_price(part)):
                return False
            self._open_column(self.up, part, column)
            self._open_column(self.down, part, column)
            self.tree.add_boundary(part, column, higher, self.tree.nodes[self.tree.home(higher)])
            self.effort += PLACING_EFFORT + 3 * self.tree.arcs_in(part)
            part = self.tree.get(part, PART_PARENT)
        return True

    def _open_column(self, arcs: ArcTable, part: int, column: int) -> None:
        for member in range(self.tree.get(part, PART_MEMBERS) - 1, -1, -1):
            row, length = self.tree.row_start(part, member), self.tree.get(part, PART_BOUNDARY) + member
            arcs.move(row + column, row + member + column + 1, length - column)
            arcs.move(row, row + member, column)
            arcs.erase(row + member + column, 1)

    def _make_room(self, part: int, more_arcs: int) -> bool:
        """For one more column. A part with too little to spare moves to the ends of the pools."""
        if self.tree.get(part, PART_SPARE) < more_arcs:
            front, arcs = self.tree.get(part, PART_FRONT), self.tree.get(part, PART_ARCS)
            size = self.tree.arcs_in(part)
            spare = more_arcs + min(size + 16, SMALL_BLOCK) + (size >> 3)
            self.tree.reserve(self.tree.columns_with(part, spare))
            self.tree.claim_room(part, spare)
            if self.tree.arc_count > self.most_arcs:
                return False
            for column in range(self.tree.width(part)):
                self.tree.copy_column(front + column, self.tree.get(part, PART_FRONT) + column)
            for table in (self.up, self.down):
                self._move_arcs(table, part, arcs)
            self.effort += PLACING_EFFORT + 16 * size
        self.tree.put(part, PART_SPARE, self.tree.get(part, PART_SPARE) - more_arcs)
        self.repair.allow_for(part)
        return True

    def _move_arcs(self, arcs: ArcTable, part: int, source: int) -> None:
        if self.tree.arc_count > len(arcs.costs):
            arcs.lengthen(as_index(min(self.tree.arc_count + 4096, self.most_arcs)) - len(arcs.costs))
        arcs.move(source, self.tree.get(part, PART_ARCS), self.tree.arcs_in(part))
