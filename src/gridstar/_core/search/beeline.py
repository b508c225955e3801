"""The path with at most one turn. On open ground it is often the answer, and it looks better than an equally cheap one.

Invariant: it is taken only if it reaches an end for no more than a `bound`, which is the estimate before a search and
the cost found after one. Until then it leaves the search's own path alone.
"""

from gridstar._core.geometry.lattice import NOWHERE, short_way
from gridstar._core.geometry.ways import FROM_NOWHERE
from gridstar._core.intrinsics import INF
from gridstar._core.search.searcher import FORWARD, Searcher
from gridstar._core.search.workspace import ROUNDING, arrival

MOST_CORNERS = 16  # the start, the turn, the end, and both ends of each step across a seam


class Beeline:
    def __init__(self, search: Searcher) -> None:
        self.search = search
        self.lattice = search.graph.lattice
        self.steps = search.graph.steps
        self.marks = search.marks
        self.corners, self.ways = [0] * MOST_CORNERS, [0] * MOST_CORNERS
        self.count = 0

    def take_to_goal(self, start: int, bound: float) -> bool:
        """Toward the nearest point of the nearest goal's beacon."""
        half_x, y = self.lattice.half_x_of(start), self.lattice.y_of(start)
        nearest, least = 0, INF
        for index in range(self.search.estimate.goals.counts[0]):
            through = self.search.estimate.goals.through(index, half_x, y, True)
            if through < least:
                nearest, least = 4 * index, through
        left, top = self.search.estimate.goals.sides[nearest], self.search.estimate.goals.sides[nearest + 1]
        right, bottom = self.search.estimate.goals.sides[nearest + 2], self.search.estimate.goals.sides[nearest + 3]
        half_dx = _move_into(half_x, left, right, self.lattice.half_period)
        return self._take(start, half_dx, _move_into(y, top, bottom, self.lattice.row_period), least, bound)

    def take_to_end(self, start: int) -> bool:
        """Toward the end that the search has found."""
        end = self.search.end
        half_dx, dy = self.lattice.half_dx_between(start, end), self.lattice.dy_between(start, end)
        least = self.search.estimate.scale * self.lattice.distance_between(start, end)
        return self._take(start, half_dx, dy, least, self.search.end_cost)

    def _take(self, start: int, half_dx: int, dy: int, least: float, bound: float) -> bool:
        """`least` is what it would cost over the cheapest tile."""
        bound *= 1 + ROUNDING
        if least > bound:
            return False
        self.count = 0
        self._add_corner(start, FROM_NOWHERE)
        if self.marks.used or self.steps.has_tolls or self.lattice.wraps:
            end = self._walk(start, half_dx, dy, bound - least, bound, True)
        else:
            end = self._walk(start, half_dx, dy, bound - least, bound, False)
        if end == NOWHERE:
            return False
        for index in range(self.count):
            self.search.work.came_from[self.corners[index]] = arrival(self.corners[max(index - 1, 0)], self.ways[index])
        self.search.end = self.search.end_entry = end
        self.search.expander = FORWARD  # its legs, unlike jumps, may cross several costs
        return True

    def _walk(self, node: int, half_dx: int, dy: int, slack: float, bound: float, special_cases: bool) -> int:
        """The end that it comes to, or `NOWHERE`. It gives up once dearer tiles have added more than `slack`.

        `special_cases` is a constant where this is inlined. Without it there is one goal, and no mark, toll or seam.
        """
        total, is_even = 0.0, self.search.estimate.even_cost != 0 and not special_cases
        for _ in range(2):
            if half_dx == dy == 0:
                break
            way, count = self.lattice.first_way(half_dx, dy), self.lattice.first_leg(half_dx, dy)
            half_dx, dy = half_dx - count * self.lattice.half_dx[way], dy - count * self.lattice.dy[way]
            least = self.search.estimate.scale * self.lattice.length[way]
            while count and not (special_cases and self._ends_at(node, total, bound)):
                if not (self.marks.ways_from(node) if special_cases else self.steps.masks[node]) >> way & 1:
                    return NOWHERE
                if not is_even:  # which spares a cache miss
                    price = self.marks.price(node, way)
                    total, slack = total + price, slack - (price - least)
                    if slack < 0:
                        return NOWHERE
                if special_cases and self.lattice.crosses_seam(node, way):
                    if self.count + 4 > MOST_CORNERS:  # a slanting line of hexes winds round a narrow world
                        return NOWHERE
                    self._add_corner(node, way)
                    node = self.lattice.ahead(node, way)
                    self._add_corner(node, way)
                else:
                    node += self.lattice.offset[way]
                count -= 1
            self._add_corner(node, way)
        return node if self._ends_at(node, total, bound) else NOWHERE

    def _ends_at(self, node: int, total: float, bound: float) -> bool:
        return self.marks.is_end(node) and total + self.marks.ending(node) <= bound

    def _add_corner(self, node: int, way: int) -> None:
        if self.count == 0 or self.corners[self.count - 1] != node:
            self.corners[self.count], self.ways[self.count] = node, way
            self.count += 1


def _move_into(position: int, low: int, high: int, period: int) -> int:
    if low <= position <= high:
        return 0
    to_low, to_high = short_way(low - position, period), short_way(high - position, period)
    return to_low if abs(to_low) <= abs(to_high) else to_high
