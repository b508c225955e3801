"""For each unit, the cost from every spot to its goal. It serves where some moves cost more than others.

Each table is Dijkstra's search from the goal, which goes only a little further than it has been asked about.
Invariant: a cost below `radii[unit]` is final. The other finite ones are the search's frontier.
"""

from array import array

from gridstar._core.arrays import doubles
from gridstar._core.groups.road_map import RoadMap
from gridstar._core.intrinsics import INF, narrowed
from gridstar._core.search.frontier import Frontier

_ROUNDING = 1e-13  # as a share of a route's cost
_LEAST_PRICE = 1e-11  # likewise: with less, rounding could hide that a move gets nearer
_PRICE_MARGIN = 1.125  # going on with a search means finding its frontier again, so it should be rare


class PriceTables:
    def __init__(self, roads: RoadMap, goals: list[int]) -> None:
        self.roads = roads
        self.goals = array("i", goals)
        self.costs = doubles(INF, len(goals) * roads.size)
        self.radii = doubles(0, len(goals))
        self.frontier = Frontier()
        self.frontier.reserve(roads.size if goals else 0)
        self.flooded = 0

    def measure(self, unit: int, start: int) -> int:
        """Begins a unit's table. Returns the turns that a cheapest path takes, or -1 if there is no way."""
        self.costs[unit * self.roads.size + self.goals[unit]] = 0.0
        self.frontier.reset(self.roads.least_price)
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
        index = unit * self.roads.size + spot
        if self.costs[index] >= self.radii[unit] and self.radii[unit] < INF:
            self._find_frontier(unit)
            self._flood(unit, spot)
        return self.costs[index]

    def _find_frontier(self, unit: int) -> None:
        self.frontier.reset(self.roads.least_price)
        for spot in range(self.roads.size):
            if self.radii[unit] <= self.costs[unit * self.roads.size + spot] < INF:
                self.frontier.push(spot, self.costs[unit * self.roads.size + spot])

    def _flood(self, unit: int, wanted: int) -> None:
        table, margin = unit * self.roads.size, 8 * self.roads.wait_prices[wanted]
        while self.frontier.size:
            if self.frontier.size > self.frontier.capacity - self.roads.size:  # some spots are in it twice
                self._find_frontier(unit)
                continue
            spot = narrowed(self.frontier.pop(False))
            self.radii[unit] = max(self.radii[unit], self.frontier.floor * (1 - _ROUNDING))
            if self.radii[unit] > _PRICE_MARGIN * self.costs[table + wanted] + margin:
                return
            cost = self.costs[table + spot]
            for move in self.roads.entries(spot):
                source, total = self.roads.entry_spots[move], _cost_before(cost, self.roads.entry_prices[move])
                if total < self.costs[table + source]:
                    self.costs[table + source] = total
                    self.frontier.push(source, total)
            self.flooded += 2
        self.radii[unit] = INF


def _cost_before(cost: float, price: float) -> float:
    return cost + max(price, _LEAST_PRICE * cost)
