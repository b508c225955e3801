"""For each unit, the cost from every spot to its goal. It serves where some moves cost more than others.

Each table is Dijkstra's search from the goal, which goes only a little further than it has been asked about.
Invariant: a cost of at most `radii[unit]` is final. The finite ones above that are the search's frontier.
"""

from array import array

from gridstar._core.arrays import doubles
from gridstar._core.groups.road_map import RoadMap
from gridstar._core.intrinsics import INF
from gridstar._core.search.heap import Heap

_ROUNDING = 1e-13  # as a share of a route's cost
_LEAST_PRICE = 1e-11  # likewise: with less, rounding could hide that a move gets nearer
_PRICE_MARGIN = 1.125  # going on with a search means finding its frontier again, so it should be rare


class PriceTables:
    def __init__(self, roads: RoadMap, goals: list[int]) -> None:
        self.roads = roads
        self.goals = array("i", goals)
        self.costs = doubles(INF, len(goals) * roads.size)
        self.radii = doubles(0, len(goals))
        self.frontier = Heap()
        self.frontier.grow(len(roads.entry_spots) + roads.size if goals else 0)
        self.flooded = 0

    def measure(self, unit: int, start: int) -> int:
        """Begins a unit's table. Returns the turns that a cheapest path takes, or -1 if there is no way."""
        self.costs[unit * self.roads.size + self.goals[unit]] = 0.0
        self.frontier.clear()
        self.frontier.push(self.goals[unit], 0.0)
        self._flood(unit, start)
        if self._cost(unit, start) == INF:
            return -1
        spot, turns = start, 0
        while spot != self.goals[unit]:
            move = self.roads.first_exit[spot]
            while self.loss(unit, spot, move) > 0:
                move += 1
            spot, turns = self.roads.exit_spots[move], turns + 1
        return turns

    def loss(self, unit: int, spot: int, move: int) -> float:
        """What one of the spot's exits adds to the cheapest path, counted in the price of the cheapest exit."""
        here = self._cost(unit, spot)
        extra = _cost_before(self._cost(unit, self.roads.exit_spots[move]), self.roads.exit_prices[move]) - here
        return 0.0 if extra <= _ROUNDING * here else extra / self.roads.wait_prices[spot]

    def _cost(self, unit: int, spot: int) -> float:
        table = unit * self.roads.size
        if self.costs[table + spot] > self.radii[unit]:
            self.frontier.clear()
            for other in range(self.roads.size):
                if self.radii[unit] < self.costs[table + other] < INF:
                    self.frontier.push(other, self.costs[table + other])
            self._flood(unit, spot)
        return self.costs[table + spot]

    def _flood(self, unit: int, wanted: int) -> None:
        table, radius = unit * self.roads.size, INF
        while self.frontier.size and self.frontier.lowest() <= radius:
            cost, spot = self.frontier.lowest(), self.frontier.pop()
            if cost > self.costs[table + spot]:
                continue
            if spot == wanted:
                radius = _PRICE_MARGIN * cost + 8 * self.roads.wait_prices[spot]
            for move in self.roads.entries(spot):
                source, total = self.roads.entry_spots[move], _cost_before(cost, self.roads.entry_prices[move])
                if total < self.costs[table + source]:
                    self.costs[table + source] = total
                    self.frontier.push(source, total)
                self.flooded += 1
        self.radii[unit] = radius if self.frontier.size else INF


def _cost_before(cost: float, price: float) -> float:
    return cost + max(price, _LEAST_PRICE * cost)
