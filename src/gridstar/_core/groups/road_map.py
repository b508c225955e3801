"""A copy of a unit's legal moves, so that a long plan holds nobody else up.

A *spot* is an open cell, numbered from 1 with no gaps, so that a table for each unit wastes nothing on walls.
Invariant: each step or link is listed once among the exits of the spot that it leaves, and once among the entries of
the spot that it reaches. Layout, seams and one-way steps show in nothing else, but for crossing diagonals:

    a p      a move from a to b crosses one between its flanks, p and q
    q b
"""

from gridstar._core.arrays import doubles, integers
from gridstar._core.intrinsics import INF, without_gil
from gridstar._core.tables.graph import Graph

NO_SPOT = 0
DEAR_MOVE = 16  # times the price of the cheapest move from the same spot


class RoadMap:
    def __init__(self, graph: Graph) -> None:
        self.lattice = graph.lattice
        self.has_diagonals = graph.lattice.diagonals or (graph.links_out.count > 0 and not graph.lattice.is_hex)
        self.link_count = graph.links_out.count
        is_even = graph.cost_range.is_even() and graph.lattice.length[graph.lattice.diagonals] == 1
        self.has_prices = not is_even or graph.steps.has_tolls or self.link_count > 0
        """Whether one move may cost more than another."""
        self.spots = integers("i", NO_SPOT, graph.lattice.area)
        with without_gil:
            most_moves = self._number_spots(graph)
        self.nodes = integers("i", 0, self.size)
        self.first_exit, self.exit_spots = integers("i", 0, self.size + 1), integers("i", 0, most_moves)
        self.exit_prices = doubles(0, most_moves if self.has_prices else 0)
        self.wait_prices = doubles(INF, self.size if self.has_prices else 0)  # that of the cheapest exit
        self.least_price, self.has_dear_moves = graph.cost_range.cheapest(), False
        with without_gil:
            self._list_exits(graph)
        self.first_entry, self.entry_spots, self.entry_prices = self.first_exit, self.exit_spots, self.exit_prices
        if not (graph.is_two_way() and graph.cost_range.is_even()):
            self.first_entry, self.entry_spots = integers("i", 0, self.size + 1), integers("i", 0, most_moves)
            self.entry_prices = doubles(0, len(self.exit_prices))
            with without_gil:
                self._list_entries()

    def exits(self, spot: int) -> range:
        """Indices into `exit_spots`."""
        return range(self.first_exit[spot], self.first_exit[spot + 1])

    def entries(self, spot: int) -> range:
        """Indices into `entry_spots`."""
        return range(self.first_entry[spot], self.first_entry[spot + 1])

    def _number_spots(self, graph: Graph) -> int:
        """Returns how many moves there are at most."""
        self.size = 1
        moves = self.link_count
        for node in range(self.lattice.area):
            if graph.steps.fits(node):
                self.spots[node] = self.size
                self.size += 1
                for way in range(8):
                    moves += graph.steps.masks[node] >> way & 1
        return moves

    def _list_exits(self, graph: Graph) -> None:
        for node in range(self.lattice.area):
            spot = self.spots[node]
            if spot == NO_SPOT:
                continue
            self.nodes[spot], self.first_exit[spot + 1] = node, self.first_exit[spot]
            for way in range(8):
                if graph.steps.masks[node] >> way & 1:
                    target = self.spots[self.lattice.ahead(node, way)]
                    self._put_exit(spot, self.first_exit[spot + 1], target, graph.steps.price(node, way))
            for link in graph.links_out.leaving(node):
                target, price = self.spots[graph.links_out.targets[link]], graph.links_out.costs[link]
                move = self.move_between(spot, target)
                if target != NO_SPOT and (move == self.first_exit[spot + 1] or price < self.exit_prices[move]):
                    self._put_exit(spot, move, target, price)
            for move in self.exits(spot):
                self.has_dear_moves |= self.is_dear(spot, move)

    def _put_exit(self, spot: int, move: int, target: int, price: float) -> None:
        self.exit_spots[move], self.first_exit[spot + 1] = target, max(self.first_exit[spot + 1], move + 1)
        if self.has_prices:
            self.exit_prices[move], self.wait_prices[spot] = price, min(self.wait_prices[spot], price)
            self.least_price = min(self.least_price, price)

    def _list_entries(self) -> None:
        """A counting sort of the moves by where they lead. Each spot's share is filled from its end."""
        for move in range(self.first_exit[self.size]):
            self.first_entry[self.exit_spots[move]] += 1
        for spot in range(self.size):
            self.first_entry[spot + 1] += self.first_entry[spot]
        for spot in range(self.size):
            for move in self.exits(spot):
                self.first_entry[self.exit_spots[move]] -= 1
                entry = self.first_entry[self.exit_spots[move]]
                self.entry_spots[entry] = spot
                if self.has_prices:
                    self.entry_prices[entry] = self.exit_prices[move]

    def spot_of(self, node: int) -> int:
        return self.spots[node]

    def exit_count(self, spot: int) -> int:
        return self.first_exit[spot + 1] - self.first_exit[spot]

    def choice(self, spot: int, index: int) -> int:
        """Where a unit can be a turn later: at one of the exits, or, with the index after theirs, where it is."""
        return self.exit_spots[self.first_exit[spot] + index] if index < self.exit_count(spot) else spot

    def leads(self, spot: int, target: int) -> bool:
        return self.move_between(spot, target) < self.first_exit[spot + 1]

    def move_between(self, spot: int, target: int) -> int:
        """Its index among the exits, or the one after the spot's last if there is none."""
        move = self.first_exit[spot]
        while move < self.first_exit[spot + 1] and self.exit_spots[move] != target:
            move += 1
        return move

    def is_dear(self, spot: int, move: int) -> bool:
        return self.has_prices and self.exit_prices[move] > DEAR_MOVE * self.wait_prices[spot]

    def diagonal_between(self, spot: int, target: int) -> int:
        """The way from one to the other if they share only a corner, and otherwise 0."""
        if self.has_diagonals:
            for way in range(1, 8, 2):
                if self.lattice.ahead(self.nodes[spot], way) == self.nodes[target]:
                    return way
        return 0

    def flank(self, spot: int, way: int) -> int:
        """The spot next door, for a way that is one more or one less than a diagonal."""
        return self.spots[self.lattice.ahead(self.nodes[spot], way & 7)]
