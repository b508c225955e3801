"""Pushes overlapping discs apart, by position and not by force.

After Weiss and others, "Position-Based Multi-Agent Dynamics for Real-Time Crowd Simulation", 2017.

Invariant: all the rules of the crowd are in how two movers share the push. Of two that go the same way, the one ahead
hardly gives, or they would form arches that lock doors. Two that go different ways, and have long been stuck, ignore
each other until they are apart.
"""

from gridstar._core.arrays import doubles, integers
from gridstar._core.intrinsics import square_root
from gridstar._core.swarm.disc_index import MOST_PAIRS, DiscIndex
from gridstar._core.swarm.intents import IS_HELD_UP, IS_QUEUEING, IS_SQUEEZING, IS_TOUCHED, Intents
from gridstar._core.swarm.movers import GO_TO, NO_AIM, NOBODY, PATROL, ROUTE_END, Movers

SKIN = 1.08  # pairs are listed a little before they touch, since each pass moves them
SLOP = 0.99  # so small an overlap is left, or a crowd would never come to rest
SQUEEZE_AFTER = 30  # ticks
RIGHT_OF_WAY = 0.11  # how much the one that has it gives, where the other gives 1
INSIST_AFTER = 120  # then the one ahead gives nothing for a while
FLOOR_PER_DISC = 6.0  # times the square of its radius: a loose crowd
SWERVE = 0.2  # two that meet head-on are pushed a little aside, each to the same hand


class Contacts:
    def __init__(self, movers: Movers, intents: Intents) -> None:
        self.movers, self.intents = movers, intents
        self.index = DiscIndex(movers.capacity)
        room = MOST_PAIRS * movers.capacity + 1
        self.firsts, self.seconds = integers("i", 0, room), integers("i", 0, room)
        self.shares, self.swerves = doubles(0, room), doubles(0, room)
        self.count = 0

    def find(self) -> None:
        self._count_those_at_rest()
        self.index.clear()
        for slot in range(self.movers.count):
            if self.movers.solid[slot]:
                self.index.add(slot, self.intents.x[slot], self.intents.y[slot], SKIN * self.movers.radius[slot])
        self.index.sort()
        self.count = 0
        for pair in range(self.index.find_pairs(self.firsts, self.seconds)):
            self._weigh(self.firsts[pair], self.seconds[pair])

    def _weigh(self, a: int, b: int) -> None:
        """Keeps the pair, with the share of the push that each takes, unless they are to ignore each other."""
        if self.intents.remaining[b] < self.intents.remaining[a]:
            a, b = b, a
        a_gives, b_gives, swerve = self.movers.radius[b], self.movers.radius[a], 0.0
        if self.movers.share_a_goal(a, b):  # the one that is nearer to it leads
            self._queue(a, b)
            if not self.movers.resting[a]:
                a_gives *= self._give_of_leader(a)
            elif not self.movers.resting[b]:
                a_gives, swerve = b_gives / RIGHT_OF_WAY if self.has_room_ahead(b) else 0.0, SWERVE
        elif self.movers.target[b] == a:
            a_gives *= self._give_of_target(a, b)
        elif self.movers.target[a] == b:
            b_gives *= self._give_of_target(b, a)
        elif self._go_the_same_way(a, b):
            if self._is_ahead(a, b):
                a_gives *= self._give_of_leader(a)
            else:
                b_gives *= self._give_of_leader(b)
        elif self.intents.stride[a] or self.intents.stride[b]:
            if self._squeezes_past(a, b) | self._squeezes_past(b, a):
                return
            a_gives *= RIGHT_OF_WAY if self.intents.stride[a] else 1.0
            b_gives *= RIGHT_OF_WAY if self.intents.stride[b] else 1.0
            swerve = SWERVE
        if self.movers.pace[a] == 0 and self.movers.pace[b] == 0:
            return
        share = 0.0 if self.movers.pace[a] == 0 else 1.0 if self.movers.pace[b] == 0 else a_gives / (a_gives + b_gives)
        self.firsts[self.count], self.seconds[self.count] = a, b
        self.shares[self.count], self.swerves[self.count] = share, swerve
        self.count += 1
        self.intents.contact[a] |= IS_TOUCHED
        self.intents.contact[b] |= IS_TOUCHED

    def _give_of_leader(self, slot: int) -> float:
        return RIGHT_OF_WAY if self.movers.stall[slot] < INSIST_AFTER else 0.0

    def _give_of_target(self, slot: int, pursuer: int) -> float:
        """Its pursuers resist it, but never drive it before them."""
        dx, dy = self.movers.x[pursuer] - self.movers.x[slot], self.movers.y[pursuer] - self.movers.y[slot]
        return RIGHT_OF_WAY if dx * self.intents.heading_x[slot] + dy * self.intents.heading_y[slot] > 0 else 0.0

    def _go_the_same_way(self, a: int, b: int) -> bool:
        along_x = self.intents.heading_x[a] * self.intents.heading_x[b]
        return along_x + self.intents.heading_y[a] * self.intents.heading_y[b] > 0

    def _is_ahead(self, a: int, b: int) -> bool:
        along_x = (self.intents.heading_x[a] + self.intents.heading_x[b]) * (self.movers.x[a] - self.movers.x[b])
        along_y = (self.intents.heading_y[a] + self.intents.heading_y[b]) * (self.movers.y[a] - self.movers.y[b])
        return along_x + along_y > 0

    def _queue(self, leader: int, follower: int) -> None:
        self.intents.contact[follower] |= IS_QUEUEING
        if self.movers.resting[leader] and self.movers.aim[follower] != NO_AIM:
            self.intents.contact[follower] |= IS_HELD_UP
        elif self.movers.order[leader] == PATROL and self.movers.aim[follower] == ROUTE_END:
            self._give_up_goal(follower)  # nobody rests there, so the throng round a stop is near enough

    def _give_up_goal(self, slot: int) -> None:
        if self.movers.stall[slot] >= SQUEEZE_AFTER or self.movers.resting[slot]:
            self.intents.is_there[slot] = 1

    def has_room_ahead(self, slot: int) -> bool:
        """Whether those at rest leave floor free that is nearer to the goal. If it stopped, they would form a tail."""
        taken, target = self.intents.gathered[self.movers.gathering[slot]], self.movers.target[slot]
        if target != NOBODY:
            taken += FLOOR_PER_DISC * self.movers.radius[target] * self.movers.radius[target]
        return self.movers.floor_ahead[slot] > taken

    def _count_those_at_rest(self) -> None:
        for gathering in range(self.movers.count):
            self.intents.gathered[gathering] = 0.0
        for slot in range(self.movers.count):
            if self.movers.resting[slot]:
                floor = FLOOR_PER_DISC * self.movers.radius[slot] * self.movers.radius[slot]
                self.intents.gathered[self.movers.gathering[slot]] += floor

    def _squeezes_past(self, slot: int, other: int) -> bool:
        if self.movers.order[slot] < GO_TO:
            return False
        if self.movers.pace[other] == 0 and self._covers_goal(other, slot):
            self._give_up_goal(slot)
            return False
        is_stuck = self.movers.stall[slot] >= SQUEEZE_AFTER or self.movers.contact[slot] & IS_SQUEEZING != 0
        if not is_stuck or self.intents.stride[slot] == 0:
            return False
        self.intents.contact[slot] |= IS_SQUEEZING
        return True

    def _covers_goal(self, other: int, slot: int) -> bool:
        dx, dy = self.movers.aim_x[slot] - self.movers.x[other], self.movers.aim_y[slot] - self.movers.y[other]
        reach = SKIN * (self.movers.radius[slot] + self.movers.radius[other])
        return self.movers.aim[slot] == ROUTE_END and dx * dx + dy * dy < reach * reach

    def push_apart(self) -> None:
        for pair in range(self.count):
            a, b = self.firsts[pair], self.seconds[pair]
            dx, dy = self.intents.x[a] - self.intents.x[b], self.intents.y[a] - self.intents.y[b]
            squared, reach = dx * dx + dy * dy, self.movers.radius[a] + self.movers.radius[b]
            if squared < SLOP * SLOP * reach * reach:
                if squared < 1e-12 * reach * reach:  # on one spot: any direction will do, so long as they differ
                    dx, dy = ((a & 255) * 7 + (b & 255) * 3) % 11 - 5.5, ((a & 255) * 5 + (b & 255) * 9) % 13 - 6.5
                    depth = reach / square_root(dx * dx + dy * dy)
                else:
                    depth = 0.5 * (1 + SLOP) * reach / square_root(squared) - 1
                dx, dy = depth * (dx - self.swerves[pair] * dy), depth * (dy + self.swerves[pair] * dx)
                self.intents.x[a] += self.shares[pair] * dx
                self.intents.y[a] += self.shares[pair] * dy
                self.intents.x[b] -= (1 - self.shares[pair]) * dx
                self.intents.y[b] -= (1 - self.shares[pair]) * dy
