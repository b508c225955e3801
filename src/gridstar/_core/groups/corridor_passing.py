"""Finds two units that must change order in a corridor: the swap operation of LaCAM* (Okumura, IJCAI 2023).

    # . # # # #      Pushing would only drive b into the dead end. So a backs out to the fork, and
    . . . a b #      draws b after it. There they can pass.
    # # # # # #

Invariant: this only gives advice. A wrong guess costs turns, and never makes a plan unsafe or loses one.
"""

from gridstar._core.groups.goal_distances import GoalDistances
from gridstar._core.groups.road_map import NO_SPOT
from gridstar._core.groups.turn_claims import NO_UNIT, TurnClaims

_AT_A_FORK = 0x7FFFFFFF  # in the place of a spot
_CORRIDOR_SIGHT = 256  # spots: looking to the end on each turn would take the square of a corridor's length


class CorridorPassing:
    def __init__(self, group: GoalDistances, claims: TurnClaims) -> None:
        self.roads = group.roads
        self.group = group
        self.claims = claims

    def partner(self, unit: int, wanted: int) -> int:
        """Whom the unit should back away from and draw after it, in place of going to the spot that it wants."""
        spot, ahead = self.claims.here[unit], self.claims.holder[wanted]
        if wanted == spot:
            return NO_UNIT
        if self.claims.is_undecided(ahead) and self._must_pass(unit, ahead, spot, wanted):
            return ahead if self._has_fork(wanted, spot) else NO_UNIT
        for move in self.roads.entries(spot):  # one who follows it in may have to get past it later
            behind = self.claims.holder[self.roads.entry_spots[move]]
            if behind != NO_UNIT and behind != ahead and self._must_pass(behind, unit, spot, wanted):
                return behind if self._has_fork(wanted, spot) else NO_UNIT
        return NO_UNIT

    def _must_pass(self, pusher: int, pushed: int, rear: int, front: int) -> bool:
        """Whether pushing from `rear` to `front` and on would end with each still in the other's way."""
        for _ in range(_CORRIDOR_SIGHT):
            if not self.group.heads(pusher, rear, front):
                break
            onward = self._onward(rear, front)
            if onward == _AT_A_FORK:
                return False
            if onward == NO_SPOT:
                break
            rear, front = front, onward
        holds_on = self.group.goals[pusher] == rear or self.group.heads(pusher, rear, front)
        return holds_on and self.group.heads(pushed, front, rear)

    def _has_fork(self, rear: int, front: int) -> bool:
        """Whether going from `rear` to `front` and on leads to a place where two can pass, as far as can be seen."""
        origin = rear
        for _ in range(_CORRIDOR_SIGHT):
            onward = self._onward(rear, front)
            if onward == _AT_A_FORK:
                return True
            if onward in (NO_SPOT, origin):
                return False
            rear, front = front, onward
        return True

    def _onward(self, rear: int, front: int) -> int:
        """The one way on along a corridor. A niche where a unit stands on its goal is no way, nor is dear ground."""
        self.group.effort += 1
        onward = NO_SPOT
        for move in self.roads.exits(front):
            spot = self.roads.exit_spots[move]
            holder = self.claims.holder[spot]
            is_taken = holder != NO_UNIT and self.group.goals[holder] == spot and self._is_niche(spot)
            if spot == rear or is_taken or self.group.is_shunned(front, move):
                continue
            if onward != NO_SPOT:
                return _AT_A_FORK
            onward = spot
        return onward

    def _is_niche(self, spot: int) -> bool:
        return self.roads.exit_count(spot) <= 1
