"""Finds each cell whose walling would cut the way from one node to another, with one-way steps, links and big units.

Take any one route. Only a cell that it depends on can cut the way, so those are the *suspects*, in the route's order.
A suspect *holds* the nodes whose steps would change if it were a wall. One flood spreads from the start and waits at
held nodes. Each suspect in turn is judged, and then lets its nodes go.

Invariant: what the flood has reached can be reached whichever suspect still to be judged is walled. So a suspect is
cleared once the flood has met the route beyond it. Otherwise a trial goes on from the waiting nodes with the suspect
walled, and is then undone. For a unit of one cell only the suspect itself is waiting, so all of this is one pass.
"""

from array import array

from gridstar._core.arrays import integers
from gridstar._core.geometry.collector import Collector
from gridstar._core.geometry.lattice import Lattice
from gridstar._core.intrinsics import INF, trailing_zeros, without_gil
from gridstar._core.search.searcher import Searcher

FLOODED = 1
SUSPECTED = 2
WALLED = 4  # the footprint covers the suspect on trial


class Chokepoints:
    """It keeps its memory from one call to the next, all zeros, and serves one thread at a time."""

    def __init__(self, lattice: Lattice) -> None:
        self.lattice = lattice
        self.found = Collector(lattice)
        self.flags = integers("B", 0, lattice.area)
        self.holds = integers("i", 0, lattice.area)
        self.places = integers("i", 0, lattice.area)
        """Where a node is on the route, counted from 1."""

    def between(self, search: Searcher, start: int, goal: int, blocked: list[int]) -> "array[int]":
        """The search gives its marks, and lends its memory."""
        search.marks.block(blocked, start)
        self.marks, self.links = search.marks, search.graph.links_out
        self.width, self.height = search.graph.steps.unit_width, search.graph.steps.unit_height
        self.queue, self.came_from = search.work.touched, search.work.came_from
        self._choose_ways()
        with without_gil:
            length = self._find_route(start, goal)
        if length:
            self.route = integers("i", 0, length)
            span = 2 * max(self.width, self.height) + 4 * self.margin  # of what the suspects at one place can hold
            most = min(length * span * span, self.lattice.area)
            self.suspects, self.waiting = integers("i", 0, most), integers("i", 0, most)
            self.listed = integers("i", 0, min(span * span, self.lattice.area))
            with without_gil:
                self._name_suspects(start, goal)
                self._judge_suspects(start)
        return self.found.hand_over()

    def _choose_ways(self) -> None:
        """A diagonal that needs a clear detour adds nothing to the detour, unless `step_cost` forbids a step of that.

        Only then does a wall matter to steps that merely pass it, which start a `margin` of one cell away.
        """
        needs_detour = self.lattice.diagonals and not self.marks.steps.ignores_middles
        self.margin = 1 if needs_detour and self.marks.steps.has_tolls else 0
        self.ways = self.lattice.sides if needs_detour and not self.margin else 0xFF

    def _find_route(self, start: int, goal: int) -> int:
        """Leaves it in `came_from`, and returns how many nodes it has: 0 if there is none."""
        self.count = self.farthest = 0
        if self.marks.is_open(start) and self.marks.is_open(goal):
            self.places[goal] = 1
            self._reach(start, start)
            self._spread(0, 0, True)
            self.places[goal] = 0
            self._undo(0)
        length = self.farthest
        while length and goal != start:
            length, goal = length + 1, self.came_from[goal]
        return length

    def _name_suspects(self, start: int, goal: int) -> None:
        node = goal
        for place in range(len(self.route), 0, -1):
            self.route[place - 1], self.places[node] = node, place
            node = self.came_from[node]
        self.suspect_count = 0
        for place in range(len(self.route)):
            for index in range(self._list_under(self.route[place])):
                cell = self.listed[index]
                is_new = not self.flags[cell] & SUSPECTED and self.marks.steps.cell_costs[cell] < INF
                if is_new and not self._covers(start, cell) and not self._covers(goal, cell):
                    self.flags[cell] |= SUSPECTED
                    self.suspects[self.suspect_count] = cell
                    self.suspect_count += 1
        for number in range(self.suspect_count):
            for index in range(self._list_covering(self.suspects[number], self.margin)):
                self.holds[self.listed[index]] += 1

    def _judge_suspects(self, start: int) -> None:
        self.count = self.farthest = self.waiting_count = 0
        self._reach(start, start)
        self._spread(0, len(self.route) - 1, False)
        for number in range(self.suspect_count):
            cell, last_held, done = self.suspects[number], 0, self.count
            for index in range(self._list_covering(cell, self.margin)):
                last_held = max(last_held, self.places[self.listed[index]])
            last_held = min(last_held, len(self.route) - 1)  # no step is needed from the goal
            if self.farthest <= last_held and not self._has_way_round(cell, last_held):
                self.found.add(cell)
            self.flags[cell] &= ~SUSPECTED
            for index in range(self._list_covering(cell, self.margin)):
                node = self.listed[index]
                self.holds[node] -= 1
                if self.holds[node] == 0 and self.flags[node] & FLOODED:
                    self._expand(node)
            self._spread(done, len(self.route) - 1, False)
        self._undo(0)
        for place in range(len(self.route)):
            self.places[self.route[place]] = 0

    def _has_way_round(self, cell: int, last_held: int) -> bool:
        """The trial: whether the route can be met past that place, with this cell walled."""
        done, farthest, kept = self.count, self.farthest, 0
        self._toggle_wall(cell)
        for index in range(self.waiting_count):
            node = self.waiting[index]
            if self.holds[node]:
                self.waiting[kept] = node
                kept += 1
                if not self.flags[node] & WALLED:
                    self._expand(node)
        self.waiting_count = kept
        self._spread(done, last_held, True)
        is_met, self.farthest = self.farthest > last_held, farthest
        self._toggle_wall(cell)
        self._undo(done)
        return is_met

    def _toggle_wall(self, cell: int) -> None:
        for index in range(self._list_covering(cell, 0)):
            self.flags[self.listed[index]] ^= WALLED

    def _spread(self, done: int, place: int, ignores_holds: bool) -> None:
        """Goes through the queue from `done` on, until the route is met past this place."""
        while done < self.count and self.farthest <= place:
            node = self.queue[done]
            done += 1
            if ignores_holds or not self.holds[node]:
                self._expand(node)
            else:
                self.waiting[self.waiting_count] = node
                self.waiting_count += 1

    def _expand(self, node: int) -> None:
        ways = self.marks.ways_from(node) & self.ways
        if self.margin and self.holds[node]:
            open_ways = 0
            for way in range(8):
                beside = self.lattice.ahead(node, way)
                if self.marks.is_open(beside) and not self.flags[beside] & WALLED:
                    open_ways |= 1 << way
            ways &= self.marks.steps.ways_among(node, open_ways)
        while ways:
            self._reach(self.lattice.ahead(node, trailing_zeros(ways)), node)
            ways &= ways - 1
        for link in self.links.leaving(node):
            if self.marks.is_open(self.links.targets[link]):
                self._reach(self.links.targets[link], node)

    def _reach(self, node: int, behind: int) -> None:
        if not self.flags[node] & (FLOODED | WALLED):
            self.flags[node] |= FLOODED
            self.queue[self.count], self.came_from[node] = node, behind
            self.count += 1
            self.farthest = max(self.farthest, self.places[node])

    def _undo(self, count: int) -> None:
        """Takes the flood back to when it had so many nodes."""
        for index in range(count, self.count):
            self.flags[self.queue[index]] &= ~FLOODED
        self.count = count

    def _list_under(self, node: int) -> int:
        return self._list_footprint(self.lattice.x_of(node), self.lattice.y_of(node), self.margin)

    def _list_covering(self, cell: int, margin: int) -> int:
        """The nodes whose footprint covers a cell."""
        x, y = self.lattice.x_of(cell), self.lattice.y_of(cell)
        return self._list_footprint(x - self.width + 1, y - self.height + 1, margin)

    def _list_footprint(self, x: int, y: int, margin: int) -> int:
        """Puts in `listed` the nodes of a footprint and a margin round it. Returns how many there are."""
        count = 0
        for row in self.lattice.rows_near(y - margin, y + self.height - 1 + margin):
            for column in self.lattice.columns_near(x - margin, x + self.width - 1 + margin):
                self.listed[count] = self.lattice.wrapped_node(column, row)
                count += 1
        return count

    def _covers(self, node: int, cell: int) -> bool:
        across = self.lattice.x_of(cell) - self.lattice.x_of(node)
        down = self.lattice.y_of(cell) - self.lattice.y_of(node)
        return 0 <= across < self.width and 0 <= down < self.height
