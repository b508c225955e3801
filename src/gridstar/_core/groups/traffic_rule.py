"""Decides a group's moves for one turn, by priority inheritance with backtracking (Okumura and others, AIJ 2022).

A unit claims the spot that suits it best. Whoever stands there decides next, and must move away. If that one cannot,
it stays, and the unit tries its next choice. Of equally good moves a unit takes the one that is least in the way of
its neighbours, which lacam0 calls hindrance.

Invariant: each unit in `chain` has claimed the spot of the one after it. The chain is an array and not a recursion,
since it can be as long as the group. The untried choices of its units lie one after another in `choices`.
"""

from gridstar._core.arrays import integers
from gridstar._core.groups.corridor_passing import CorridorPassing
from gridstar._core.groups.dice import Dice
from gridstar._core.groups.goal_distances import GoalDistances
from gridstar._core.groups.road_map import NO_SPOT
from gridstar._core.groups.turn_claims import NO_UNIT, TurnClaims
from gridstar._core.intrinsics import INF, truncated

_WORST_LOSS = 16777216.0  # any greater one ranks the same


class GroupTrafficRule:
    def __init__(self, group: GoalDistances, dice: Dice) -> None:
        self.roads = group.roads
        self.group = group
        self.dice = dice
        self.claims = TurnClaims(group.roads, group.units)
        self.passing = CorridorPassing(group, self.claims)
        self.chain = integers("H", 0, group.units)
        self.partners = integers("H", 0, group.units)  # by place in the chain: whom that unit draws after it
        self.bounds = integers("i", 0, group.units + 1)  # by place in the chain: where its choices start
        self.choices = integers("i", 0, 9 * group.units + group.roads.link_count)
        self.ranks = integers("q", 0, len(self.choices))

    def dictate(self, unit: int, target: int) -> bool:
        """Fixes a unit's move before the rule decides any. Returns whether that move can be part of a plan."""
        spot = self.claims.here[unit]
        if not self.claims.allows(spot, target) or self.group.loss(unit, spot, target) == INF:
            return False
        self.claims.claim(unit, target)
        return True

    def decide(self, unit: int) -> bool:
        """Finds a move for the unit, and for those whom it pushes. Only dictated moves can leave it without one."""
        place = 0
        self._join_chain(place, unit)
        while place >= 0:
            unit = self.chain[place]
            target = self._take_best(place)
            if target == NO_SPOT:
                self.claims.claim(unit, self.claims.here[unit])
                place -= 1
            elif self.claims.allows(self.claims.here[unit], target):
                self.claims.claim(unit, target)
                if not self.claims.is_undecided(self.claims.holder[target]):
                    self._draw_partners(place)
                    return True
                place += 1
                self._join_chain(place, self.claims.holder[target])
                continue
            if place >= 0:
                self.partners[place] = NO_UNIT  # passing works only with the first choice
        return False

    def _join_chain(self, place: int, unit: int) -> None:
        spot, end = self.claims.here[unit], self.bounds[place]
        for index in range(self.roads.exit_count(spot) + 1):
            target = self.roads.choice(spot, index)
            loss = self.group.loss(unit, spot, target)
            if loss != INF:
                self.choices[end] = target
                self.ranks[end] = self._rank(loss, self._hindrance(spot, target))
                end += 1
        self.chain[place], self.bounds[place + 1] = unit, end
        self.group.effort += self.roads.exit_count(spot) + 1
        self.partners[place] = self.passing.partner(unit, self.choices[self._best(place)])
        if self.partners[place] != NO_UNIT:
            for index in range(self.bounds[place], end):
                self.ranks[index] = self._rank(_WORST_LOSS - self.group.loss(unit, spot, self.choices[index]), 0)

    def _rank(self, loss: float, hindrance: int) -> int:
        """The lowest goes first. Any loss at all goes after none."""
        sixteenths = 1 + truncated(16 * min(loss, _WORST_LOSS)) if loss > 0 else 0
        return sixteenths << 32 | hindrance << 16 | self.dice.roll(1 << 16)

    def _hindrance(self, spot: int, target: int) -> int:
        """How many neighbours would find the unit in their way again, if they followed it."""
        count = 0
        for move in self.roads.entries(spot):
            source = self.roads.entry_spots[move]
            neighbor = self.claims.holder[source]
            if neighbor != NO_UNIT and source != target and self.group.heads(neighbor, spot, target):
                count += 1
        return count

    def _best(self, place: int) -> int:
        best = self.bounds[place]
        for index in range(best + 1, self.bounds[place + 1]):
            if self.ranks[index] < self.ranks[best]:
                best = index
        return best

    def _take_best(self, place: int) -> int:
        """The next spot for the last unit of the chain to try."""
        last = self.bounds[place + 1] - 1
        if last < self.bounds[place]:
            return NO_SPOT
        best = self._best(place)
        target = self.choices[best]
        self.choices[best], self.ranks[best] = self.choices[last], self.ranks[last]
        self.bounds[place + 1] = last
        return target

    def _draw_partners(self, last: int) -> None:
        for place in range(last, -1, -1):
            partner, vacated = self.partners[place], self.claims.here[self.chain[place]]
            if self.claims.is_undecided(partner) and self.roads.leads(self.claims.here[partner], vacated):
                self.dictate(partner, vacated)
