"""A group's starts and goals, and how much each move takes a unit out of its way.

Invariant: the moves with no *loss* are those of the unit's cheapest paths, so following them leads to its goal.
"""

from array import array

from gridstar._core.arrays import integers
from gridstar._core.groups.price_tables import PriceTables
from gridstar._core.groups.road_map import RoadMap
from gridstar._core.groups.turn_tables import TurnTables
from gridstar._core.intrinsics import INF, without_gil

_FLOODED_AN_EFFORT = 4  # spots: about as much work as looking at one move in a search


class GoalDistances:
    def __init__(self, roads: RoadMap, starts: list[int], goals: list[int]) -> None:
        self.roads = roads
        self.units = len(starts)
        self.starts, self.goals = array("i", starts), array("i", goals)
        self.turn_tables = TurnTables(roads, [] if roads.has_prices else goals)
        self.price_tables = PriceTables(roads, goals if roads.has_prices else [])
        self.trips = integers("i", 0, self.units)  # the turns that each would take alone
        self.measured = 0
        self.all_can_arrive = True
        self.shuns_dear_moves = False
        """While it is set, a unit makes a dear move only along a cheapest path."""
        self.effort = 0  # a tally of the moves that the searches over this group have looked at

    def advance(self, effort: int) -> bool:
        """Measures more trips, for about this much effort. Returns whether that is done."""
        with without_gil:
            limit = self._flooded() + _FLOODED_AN_EFFORT * effort
            while self.measured < self.units and self.all_can_arrive and self._flooded() < limit:
                unit = self.measured
                if self.roads.has_prices:
                    self.trips[unit] = self.price_tables.measure(unit, self.starts[unit])
                else:
                    self.trips[unit] = self.turn_tables.measure(unit, self.starts[unit])
                self.all_can_arrive = self.trips[unit] >= 0
                self.measured += 1
        return self.measured == self.units or not self.all_can_arrive

    def _flooded(self) -> int:
        return self.turn_tables.flooded + self.price_tables.flooded

    def trip(self, unit: int) -> int:
        return self.trips[unit]

    def loss(self, unit: int, spot: int, target: int) -> float:
        """What a move wastes, in turns: 1 for a wait, 2 for a step back on even ground, and infinity if it must not."""
        if not self.roads.has_prices:
            return self.turn_tables.loss(unit, spot, target)
        if target == spot:
            return 1.0
        move = self.roads.move_between(spot, target)
        if move == self.roads.first_exit[spot + 1]:
            return INF
        loss = self.price_tables.loss(unit, spot, move)
        return INF if loss > 0 and self.is_shunned(spot, move) else loss

    def is_shunned(self, spot: int, move: int) -> bool:
        return self.shuns_dear_moves and self.roads.is_dear(spot, move)

    def heads(self, unit: int, spot: int, target: int) -> bool:
        """Whether the move is on one of the unit's cheapest paths."""
        return self.loss(unit, spot, target) == 0
