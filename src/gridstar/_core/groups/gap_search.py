"""One unit's quickest route among the booked ones: A* over the gaps in a timetable.

This is safe interval path planning (Phillips and Likhachev, ICRA 2011). A unit can wait within a gap, so only its
earliest arrival there matters. Invariant: `earliest[gap]` is the best of the *visits* that this search has noted for
the gap, and each visit's parent is a visit from which it can be made without a collision.

`turns_left` grows by each loss, so dear ground counts as lost time, and is no shortcut.
"""

from gridstar._core.arrays import doubles, integers
from gridstar._core.groups.goal_distances import GoalDistances
from gridstar._core.groups.timetable import LAST_TURN, NO_STAY, Timetable
from gridstar._core.intrinsics import truncated
from gridstar._core.search.heap import Heap

_MOST_VISITS = 0x400000  # a search that needs more finds no route, which only wastes a round


class GapSearch:
    def __init__(self, group: GoalDistances, table: Timetable) -> None:
        self.roads = group.roads
        self.group = group
        self.table = table
        self.earliest = integers("i", LAST_TURN, len(table.spots))
        size = min(2 * len(table.spots), _MOST_VISITS)
        self.gaps, self.arrivals = integers("i", 0, size), integers("i", 0, size)
        self.parents, self.turns_left = integers("i", 0, size), doubles(0, size)
        self.frontier = Heap()
        self.frontier.grow(size)
        self.count = self.unit = self.deadline = self.goal_free_from = 0

    def route(self, unit: int, deadline: int) -> int:
        """The first stay of a route that arrives for good by the deadline, or `NO_STAY`. It is not booked."""
        for visit in range(self.count):
            self.earliest[self.gaps[visit]] = LAST_TURN
        self.frontier.clear()
        last_gap = self.table.latest(self.group.goals[unit], LAST_TURN)
        self.count, self.unit, self.deadline, self.goal_free_from = 0, unit, deadline, self.table.untils[last_gap] + 1
        self._note(self.group.starts[unit], 0, self.group.trips[unit], -1)
        while self.frontier.size:
            visit = self.frontier.pop()
            if self.arrivals[visit] > self.earliest[self.gaps[visit]]:
                continue
            if self.gaps[visit] == last_gap:
                return self._stays_up_to(visit)
            spot = self.table.spots[self.gaps[visit]]
            for move in self.roads.exits(spot):
                self._try_move(visit, spot, self.roads.exit_spots[move])
        return NO_STAY

    def _try_move(self, visit: int, spot: int, target: int) -> None:
        """Notes the first arrival in each gap on the target that the unit can wait for."""
        self.group.effort += 4
        turns_left, soonest = (
            self.turns_left[visit] - 1 + self.group.loss(self.unit, spot, target),
            self.arrivals[visit] + 1,
        )
        if soonest + turns_left > self.deadline:
            return
        latest = min(self.table.gap_end(self.gaps[visit]) + 1, self.deadline - truncated(max(turns_left, 0.0)))
        way = self.roads.diagonal_between(spot, target)
        gap = self.table.latest(target, soonest)
        while gap != NO_STAY and self.table.untils[gap] < latest:
            arrival, last = max(soonest, self.table.untils[gap] + 1), min(latest, self.table.gap_end(gap))
            while arrival <= last and self._collides(gap, spot, way, arrival):
                arrival += 1
            if arrival <= last:
                self._note(gap, arrival, turns_left, visit)
            gap = self.table.later[gap]

    def _collides(self, gap: int, spot: int, way: int, arrival: int) -> bool:
        """Whether a move into a gap trades places with the unit that was there before, or crosses another's move."""
        return self.table.leaves_for(gap, spot, arrival) or (way != 0 and self.table.is_crossed(spot, way, arrival))

    def _note(self, gap: int, arrival: int, turns_left: float, parent: int) -> None:
        estimate = max(arrival + turns_left, 1.0 * self.goal_free_from)
        if arrival < self.earliest[gap] and estimate <= self.deadline and self.count < len(self.gaps):
            visit = self.count
            self.count += 1
            self.gaps[visit], self.arrivals[visit], self.earliest[gap] = gap, arrival, arrival
            self.turns_left[visit], self.parents[visit] = turns_left, parent
            self.frontier.push(visit, estimate + turns_left / 1048576.0)  # of equals, the nearest to the goal

    def _stays_up_to(self, visit: int) -> int:
        stay = NO_STAY
        while visit >= 0:
            stay = self.table.stay_before(stay, self.unit, self.table.spots[self.gaps[visit]], self.arrivals[visit])
            visit = self.parents[visit]
        return stay
