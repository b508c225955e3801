"""A depth-first search over a group's arrangements, with successors made one at a time: LaCAM (Okumura, AAAI 2023).

An arrangement's first successor is what the traffic rule makes of it. Each time the search comes back, it dictates
another set of moves to the first few units, and lets the rule decide the rest. The *dial* of an arrangement holds
those moves, a digit for each unit. It counts like an odometer, and gains a digit when it has gone round.

Invariant: an arrangement leaves the stack for good only when its dial has gone round with a digit for every unit. By
then each of its successors has been met, so an empty stack proves that there is no plan.
"""

from array import array

from gridstar._core.arrays import integers, lengthened
from gridstar._core.groups.arrangements import Arrangements
from gridstar._core.groups.dice import Dice
from gridstar._core.groups.goal_distances import GoalDistances
from gridstar._core.groups.itinerary import Itinerary
from gridstar._core.groups.traffic_rule import GroupTrafficRule
from gridstar._core.intrinsics import narrowed, without_gil

_RESTART_ODDS = 1000  # a search that runs in circles now and then starts afresh, with other luck
_NEW_LEADER_ODDS = 30
_BYTES_A_UNIT = 6  # in each arrangement: its spot and its place in the order
_BYTES_AN_ARRANGEMENT = 28


class ArrangementSearch:
    def __init__(self, group: GoalDistances, urgent_first: list[int], most_tries: int, most_bytes: int) -> None:
        self.group = group
        self.units = group.units
        self.dice = Dice()
        self.rule = GroupTrafficRule(group, self.dice)
        self.seen = Arrangements(group.units)
        self.tries_left, self.most_bytes = most_tries, most_bytes
        self.orders = array("H", urgent_first)  # for each arrangement, the units by priority
        self.parents = self.turns = self.dial_starts = self.dial_lengths = integers("i", 0, 0)
        self.digits = self.stack = integers("i", 0, 0)
        self.digit_count = self.height = 0
        self.has_given_up = not self._make_room()
        self._visit(self.seen.number_of(group.starts))
        self.found = self.seen.matches(0, group.goals)

    def advance(self, effort: int) -> bool:
        """Searches on, for about this much effort. Returns whether the search is over."""
        self.group.effort = 0
        while not self._is_over() and self.group.effort < effort:
            self.has_given_up = self.tries_left == 0 or not self._make_room()
            with without_gil:
                while not self._is_over() and self.group.effort < effort and self.tries_left and self._has_room():
                    self._try_successor(self.stack[self.height - 1])
        return self._is_over()

    def itinerary(self) -> Itinerary:
        """The plan that was found."""
        length, number = 1, self.seen.count - 1
        while number:
            length, number = length + 1, self.parents[number]
        itinerary = Itinerary(self.group.roads, self.units, length)
        with without_gil:
            number = self.seen.count - 1
            for turn in range(length - 1, -1, -1):
                for unit in range(self.units):
                    itinerary.put(unit, turn, self.seen.spot(number, unit))
                number = self.parents[number]
        return itinerary

    def _is_over(self) -> bool:
        return self.found or self.has_given_up or self.height == 0

    def _try_successor(self, number: int) -> None:
        if self.dial_lengths[number] > self.units:
            self.height -= 1
            return
        self.tries_left -= 1
        self.group.effort += self.units + 8
        self.rule.claims.clear()
        for unit in range(self.units):
            self.rule.claims.place(unit, self.seen.spot(number, unit))
        dictated = self._dictate(number)
        is_possible = dictated == self.dial_lengths[number]
        self._turn_dial(number, dictated - 1 if is_possible else dictated)
        if is_possible and self._decide_the_rest(number):
            self._step_from(number)

    def _dictate(self, number: int) -> int:
        """Gives the rule the moves on the dial, up to the first that clashes. Returns how many it took."""
        for place in range(self.dial_lengths[number]):
            unit = self.orders[number * self.units + place]
            spot = self.seen.spot(number, unit)
            shuffle = self.seen.hashes[number] >> (1 + place % 16)  # so that no direction always comes first
            digit = self.digits[self.dial_starts[number] + place] + shuffle
            if not self.rule.dictate(unit, self.group.roads.choice(spot, digit % self._radix(number, place))):
                return place
        return self.dial_lengths[number]

    def _radix(self, number: int, place: int) -> int:
        return self.group.roads.exit_count(self.seen.spot(number, self.orders[number * self.units + place])) + 1

    def _turn_dial(self, number: int, place: int) -> None:
        """Counts up at this digit. Turning at a clash skips every setting that would repeat it."""
        start = self.dial_starts[number]
        for later in range(place + 1, self.dial_lengths[number]):
            self.digits[start + later] = 0
        while place >= 0 and self.digits[start + place] == self._radix(number, place) - 1:
            self.digits[start + place] = 0
            place -= 1
        if place >= 0:
            self.digits[start + place] += 1
        else:
            self.dial_starts[number] = self.digit_count
            self.dial_lengths[number] += 1
            self.digit_count += self.dial_lengths[number]

    def _decide_the_rest(self, number: int) -> bool:
        for place in range(self.units):
            unit = self.orders[number * self.units + place]
            if self.rule.claims.is_undecided(unit) and not self.rule.decide(unit):
                return False
        return True

    def _step_from(self, parent: int) -> None:
        known = self.seen.count
        number = self.seen.number_of(self.rule.claims.there)
        if number == known or self.turns[parent] + 1 < self.turns[number]:
            self.parents[number], self.turns[number] = parent, self.turns[parent] + 1
        if number == known:
            self._order_units(number, parent)
            self.found = self.seen.matches(number, self.group.goals)
        elif self.dice.roll(_RESTART_ODDS) == 0:
            number = 0
        self._visit(number)

    def _order_units(self, number: int, parent: int) -> None:
        """Priority grows with the time away from the goal: who is away keeps its place, and who is home goes last.

        A leader that pushes into a full dead end keeps those inside from getting out. So it gives up its place when it
        cannot move, and now and then in any case.
        """
        end, leader = number * self.units, self.orders[parent * self.units]
        is_stuck = self.seen.spot(number, leader) == self.seen.spot(parent, leader)
        first = 1 if is_stuck or self.dice.roll(_NEW_LEADER_ODDS) == 0 else 0
        for place in range(first, first + self.units):
            unit = self.orders[parent * self.units + place] if place < self.units else leader
            if self.seen.spot(number, unit) != self.group.goals[unit]:
                self.orders[end] = unit
                end += 1
        for place in range(self.units):
            unit = self.orders[place]
            if self.seen.spot(number, unit) == self.group.goals[unit]:
                self.orders[end] = unit
                end += 1

    def _visit(self, number: int) -> None:
        if self.height == 0 or self.stack[self.height - 1] != number:
            self.stack[self.height] = number
            self.height += 1

    def _has_room(self) -> bool:
        """Whether one more try is sure to fit."""
        has_digits = self.digit_count + self.units < len(self.digits)
        return has_digits and self.seen.count < self.seen.capacity and self.height < len(self.stack)

    def _make_room(self) -> bool:
        """Doubles whatever is full, unless that would take too much memory."""
        capacity, digits, height = self.seen.capacity, len(self.digits), len(self.stack)
        if self.seen.count == capacity:
            capacity = max(2 * capacity, 16)
        if self.digit_count + self.units >= digits:
            digits = 2 * (digits + self.units + 1)
        if self.height == height:
            height = max(2 * height, 64)
        if capacity * (self.units * _BYTES_A_UNIT + _BYTES_AN_ARRANGEMENT) + 4 * (digits + height) > self.most_bytes:
            return False
        if capacity > self.seen.capacity:
            self.seen.grow(narrowed(capacity))
            self.orders = lengthened(self.orders, capacity * self.units)
            self.parents, self.turns = lengthened(self.parents, capacity), lengthened(self.turns, capacity)
            self.dial_starts = lengthened(self.dial_starts, capacity)
            self.dial_lengths = lengthened(self.dial_lengths, capacity)
        if digits > len(self.digits):
            self.digits = lengthened(self.digits, digits)
        if height > len(self.stack):
            self.stack = lengthened(self.stack, height)
        return True
