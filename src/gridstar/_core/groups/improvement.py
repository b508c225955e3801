"""Makes a plan cheaper by large neighbourhood search (Li and others, IJCAI 2021).

A round takes out the routes of a *team*: a late unit, and some of those in its way. It plans them again one by one,
in a random order, and keeps the new routes unless they cost more.

Invariant: between rounds the timetable holds a whole plan without collisions, and its turns never grow.
"""

from gridstar._core.arrays import integers
from gridstar._core.groups.dice import Dice
from gridstar._core.groups.gap_search import GapSearch
from gridstar._core.groups.goal_distances import GoalDistances
from gridstar._core.groups.itinerary import Itinerary
from gridstar._core.groups.timetable import NO_STAY, Timetable
from gridstar._core.intrinsics import without_gil

_LARGEST_TEAM = 8


class PlanImprovement:
    def __init__(self, group: GoalDistances, plan: Itinerary, rounds: int) -> None:
        self.roads = group.roads
        self.group = group
        self.rounds_left = rounds
        self.dice = Dice()
        # A stay lasts a turn or more, and a team's new routes cost no more than its old ones.
        self.table = Timetable(group.roads, 2 * (plan.cost() + group.units))
        self.search = GapSearch(group, self.table)
        self.routes = integers("i", NO_STAY, group.units)  # the first stay of each unit
        self.delays = integers("i", 0, group.units)  # the turns that each takes more than it would alone
        """A way that is dearer than the cheapest may be quicker, so one can be below 0. `delay` adds up the others."""
        self.team, self.drafts = integers("i", 0, _LARGEST_TEAM), integers("i", NO_STAY, _LARGEST_TEAM)
        self.team_size = self.wanted_size = self.delay = 0
        with without_gil:
            self._book(plan)

    def advance(self, effort: int) -> bool:
        """Runs more rounds, for about this much effort. Returns whether that is done."""
        with without_gil:
            self.group.effort = 0
            while self.rounds_left and self.delay and self.group.effort < effort:
                self.rounds_left -= 1
                self._choose_team()
                self._plan_team_again()
        return self.rounds_left == 0 or self.delay == 0

    def itinerary(self) -> Itinerary:
        length = 1
        for unit in range(self.group.units):
            length = max(length, self.group.trips[unit] + self.delays[unit] + 1)
        plan = Itinerary(self.roads, self.group.units, length)
        with without_gil:
            for unit in range(self.group.units):
                stay = self.routes[unit]
                for turn in range(length):
                    if turn > self.table.untils[stay]:
                        stay = self.table.onward[stay]
                    plan.put(unit, turn, self.table.spots[stay])
        return plan

    def _book(self, plan: Itinerary) -> None:
        """It goes backward in time, so that each stay is the first on its spot so far."""
        for turn in range(plan.length - 1, -1, -1):
            for unit in range(plan.units):
                spot = plan.spot(unit, turn)
                if turn == 0 or spot != plan.spot(unit, turn - 1):
                    self.routes[unit] = self.table.stay_before(self.routes[unit], unit, spot, turn)
                    self.table.book_stay(self.routes[unit])
        for unit in range(plan.units):
            self._adopt(unit, self.routes[unit])

    def _adopt(self, unit: int, route: int) -> None:
        delay = self._delay_of(unit, route)
        self.delay += max(delay, 0) - max(self.delays[unit], 0)
        self.routes[unit], self.delays[unit] = route, delay

    def _delay_of(self, unit: int, route: int) -> int:
        return self.table.arrivals[self.table.last_of(route)] - self.group.trips[unit]

    def _choose_team(self) -> None:
        self.team_size, self.wanted_size = 0, 2 + self.dice.roll(_LARGEST_TEAM - 1)
        self._enlist(self._late_unit())
        for _ in range(self.wanted_size):
            self._enlist_those_in_the_way(self.team[self.dice.roll(self.team_size)])
        self._enlist(self.dice.roll(self.group.units))  # it may be in the way of a route that nobody has thought of

    def _late_unit(self) -> int:
        """The later a unit is, the likelier it is drawn."""
        self.group.effort += self.group.units
        unit, lot = 0, self.dice.roll(self.delay)
        while lot >= self.delays[unit]:
            unit, lot = unit + 1, lot - max(self.delays[unit], 0)
        return unit

    def _enlist_those_in_the_way(self, unit: int) -> None:
        """Sends the unit straight to its goal from somewhere along its route, and sees whom it meets."""
        stay, leaves_at = self.routes[unit], self.dice.roll(self.group.trips[unit] + self.delays[unit])
        while self.table.untils[stay] < leaves_at:
            stay = self.table.onward[stay]
        spot, turn = self.table.spots[stay], self.table.arrivals[stay]
        for _ in range(self.group.trips[unit] + self.delays[unit]):
            if spot == self.group.goals[unit] or self.team_size == self.wanted_size:
                break
            spot, turn = self._step_toward_goal(unit, spot), turn + 1
            stay = self.table.latest(spot, turn)
            if self.table.untils[stay] >= turn - 1:  # it is there, or has only just left
                self._enlist(self.table.units[stay])
        stay = self.table.later[self.table.latest(self.group.goals[unit], turn)]
        while stay != NO_STAY:  # those who pass over its goal later
            self._enlist(self.table.units[stay])
            stay = self.table.later[stay]

    def _step_toward_goal(self, unit: int, spot: int) -> int:
        self.group.effort += 4
        chosen, count = spot, 0
        for move in self.roads.exits(spot):
            if self.group.heads(unit, spot, self.roads.exit_spots[move]):
                count += 1
                if self.dice.roll(count) == 0:
                    chosen = self.roads.exit_spots[move]
        return chosen

    def _enlist(self, unit: int) -> None:
        """Adds a unit at a random place in the team, if it is new and there is room."""
        if self.team_size == self.wanted_size:
            return
        for place in range(self.team_size):
            if self.team[place] == unit:
                return
        place = self.dice.roll(self.team_size + 1)
        self.team[self.team_size] = self.team[place]
        self.team[place] = unit
        self.team_size += 1

    def _plan_team_again(self) -> None:
        for place in range(self.team_size):
            self.table.cancel(self.routes[self.team[place]])
        drafted = self._draft_routes()
        if drafted == self.team_size:
            for place in range(drafted):
                self.table.discard(self.routes[self.team[place]])
                self._adopt(self.team[place], self.drafts[place])
            return
        for place in range(drafted):
            self.table.cancel(self.drafts[place])
            self.table.discard(self.drafts[place])
        for place in range(self.team_size):
            self.table.book(self.routes[self.team[place]])

    def _draft_routes(self) -> int:
        """Books new routes for as long as the team is no later than it was. Returns how many."""
        slack = 0
        for place in range(self.team_size):
            slack += self.delays[self.team[place]]
        for place in range(self.team_size):
            unit = self.team[place]
            self.drafts[place] = self.search.route(unit, self.group.trips[unit] + slack)
            if self.drafts[place] == NO_STAY:
                return place
            self.table.book(self.drafts[place])
            slack -= self._delay_of(unit, self.drafts[place])
        return self.team_size
