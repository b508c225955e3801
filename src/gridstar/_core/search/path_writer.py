"""Turns the chain of parents that a search leaves into a `Path`: cells and running costs, as flat numbers.

Invariant: a node is one link or one step from its parent, or at the end of the path with one turn from it, which then
crosses no seam. That covers jumps and beelines.
"""

from collections.abc import Callable
from typing import Any

from gridstar._core.arrays import doubles, integers
from gridstar._core.geometry.numbering import Numbering
from gridstar._core.geometry.ways import BY_LINK, FROM_NOWHERE
from gridstar._core.search.marks import DEARER
from gridstar._core.search.searcher import JUMPING, TURNING, Searcher
from gridstar._core.search.workspace import parent_in, way_in


class PathWriter:
    def __init__(self, search: Searcher, numbering: Numbering, make_path: Callable[..., Any], unit: object) -> None:
        self.search = search
        self.lattice = search.graph.lattice
        self.swap = 1 if self.lattice.transposed else 0
        self.origin_x, self.origin_y = (numbering.top, numbering.left) if self.swap else (numbering.left, numbering.top)
        self.make_path, self.unit = make_path, unit
        self._make_room(64)

    def _make_room(self, length: int) -> None:
        self.xy_array, self.costs_array = integers("q", 0, 2 * length), doubles(0, length)
        self.xy, self.costs = self.xy_array, self.costs_array

    def write(self, end: int, ending: float, status: object) -> Any:
        """Up to an entry of the search's `active` workspace, or with 0 an empty path. `ending` is the goal's price."""
        length = self._count_cells(end) if end else 0
        if length > len(self.costs):
            self._make_room(2 * length)
        links: Any = None
        index, entry = length - 1, end
        while index > 0:
            if way_in(self.search.active.came_from[entry]) == BY_LINK:
                links = links or {}
                links[index] = self._describe_link_to(entry)
            index, entry = self._put_move(index, entry), parent_in(self.search.active.came_from[entry])
        if length:
            self._put_node(0, self.search.node_of(entry), 0.0)
            self._add_up(length, ending)
        xy, costs = self.xy_array[: 2 * length], self.costs_array[:length]
        return self.make_path(xy, costs, links, status, self.search.expanded, self.unit)

    def _describe_link_to(self, entry: int) -> Any:
        source = self.search.node_of(parent_in(self.search.active.came_from[entry]))
        return self.search.graph.links_out.kinds.describe(source, self.search.node_of(entry))

    def _count_cells(self, entry: int) -> int:
        length = 1
        while way_in(self.search.active.came_from[entry]) != FROM_NOWHERE:
            came_from = self.search.active.came_from[entry]
            length += self._steps_from(
                self.search.node_of(parent_in(came_from)), way_in(came_from), self.search.node_of(entry)
            )
            entry = parent_in(came_from)
        return length

    def _steps_from(self, parent: int, way: int, node: int) -> int:
        if way == BY_LINK or self.lattice.ahead(parent, way) == node:
            return 1
        half_dx = self.lattice.half_x_of(node) - self.lattice.half_x_of(parent)
        return self.lattice.step_count(half_dx, self.lattice.y_of(node) - self.lattice.y_of(parent))

    def _put_move(self, last: int, entry: int) -> int:
        """Writes the cells after an entry's parent, up to its own at `last`. Returns where the parent goes."""
        came_from = self.search.active.came_from[entry]
        parent, way, node = self.search.node_of(parent_in(came_from)), way_in(came_from), self.search.node_of(entry)
        count = self._steps_from(parent, way, node)
        if way == BY_LINK:
            self._put_node(last, node, self.search.graph.links_out.cost_between(parent, node))
        elif self.search.expander == TURNING:
            turn = self.search.turns.price_of_turn(parent_in(came_from) & 7, way)
            self._put_node(last, node, self.search.marks.price(parent, way) + turn)
        elif count == 1:
            self._put_node(last, node, self.search.marks.price(parent, way))
        else:
            self._put_legs(last - count, parent, node)
        return last - count

    def _put_legs(self, index: int, node: int, end: int) -> None:
        half_x, y = self.lattice.half_x_of(node), self.lattice.y_of(node)
        end_half_x, end_y = self.lattice.half_x_of(end), self.lattice.y_of(end)
        even_cost, origin_x, origin_y = self._even_cost_up_to(end), self.origin_x, self.origin_y
        while node != end:
            way = self.lattice.first_way(end_half_x - half_x, end_y - y)
            offset, half_dx, dy = self.lattice.offset[way], self.lattice.half_dx[way], self.lattice.dy[way]
            count, price = self.lattice.first_leg(end_half_x - half_x, end_y - y), even_cost * self.lattice.length[way]
            for step in range(1, count + 1):
                self._put(index + step, origin_x + ((half_x + step * half_dx) >> 1), origin_y + y + step * dy, price)
            for step in range(0 if even_cost else count):
                self.costs[index + step + 1] = self.search.marks.price(node + step * offset, way)
            index, node, half_x, y = index + count, node + count * offset, half_x + count * half_dx, y + count * dy

    def _even_cost_up_to(self, end: int) -> float:
        """What each cell of the legs costs, if that is known without fetching them all. Otherwise it is 0."""
        if self.search.expander == JUMPING:
            return self.search.estimate.even_cost or self.search.graph.steps.costs[end]
        is_even = self.search.graph.cost_range.is_even() and not self.search.graph.steps.has_tolls
        return self.search.graph.cost_range.cheapest() if is_even and not self.search.marks.used & DEARER else 0.0

    def _put_node(self, index: int, node: int, price: float) -> None:
        self._put(index, self.origin_x + self.lattice.x_of(node), self.origin_y + self.lattice.y_of(node), price)

    def _put(self, index: int, x: int, y: int, price: float) -> None:
        self.xy[2 * index + self.swap] = x
        self.xy[2 * index + 1 - self.swap] = y
        self.costs[index] = price

    def _add_up(self, length: int, ending: float) -> None:
        total = 0.0
        for index in range(length):
            total += self.costs[index]
            self.costs[index] = total
        self.costs[length - 1] = total + ending
