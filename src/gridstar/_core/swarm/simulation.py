"""One tick of a swarm: all decide, and then all move.

Invariant: a mover ends each tick where a slide along the walls from its start has left it, however it was pushed. There
is only arithmetic and square roots in it, which every platform rounds alike.
"""

from array import array

from gridstar._core.arrays import doubles, integers
from gridstar._core.intrinsics import square_root, without_gil
from gridstar._core.swarm.contacts import INSIST_AFTER, SQUEEZE_AFTER, Contacts
from gridstar._core.swarm.disc_index import DiscIndex
from gridstar._core.swarm.intents import IS_HELD_UP, IS_TOUCHED, Intents
from gridstar._core.swarm.movers import (
    CHASE,
    FLEE,
    GO_TO,
    NO_AIM,
    NOBODY,
    OVERLAPPING,
    STEER,
    TARGET_IN_SIGHT,
    VACANT,
    WAYPOINT,
    Movers,
)
from gridstar._core.swarm.navigator import Navigator
from gridstar._core.swarm.walls import Walls

PASSES = 4
FADE = 0.87  # what is left of a blow after a tick
TOUCH = 1.02  # two discs touch within this times their radii
PARTED = 1.25
REST_AFTER = 12  # ticks without headway
INSIST_FOR = 40
HEADWAY = 0.3  # with less than this share of its stride, a mover is stalled


class Simulation:
    def __init__(self, movers: Movers, walls: Walls, navigator: Navigator) -> None:
        self.movers, self.walls, self.navigator = movers, walls, navigator
        self.reports = 0
        self.make_room()

    def make_room(self) -> None:
        """For as many as `movers` has room for."""
        self.intents = Intents(self.movers.capacity)
        self.contacts = Contacts(self.movers, self.intents)
        self.by_walls = integers("i", 0, self.movers.capacity)
        self.reporters = integers("i", 0, self.movers.capacity)
        self.shown = DiscIndex(self.movers.capacity)

    def tick(self) -> bool:
        """Returns whether anyone has moved, or tried to."""
        self.navigator.aim_those_due()
        with without_gil:
            # Each chooses where it would go, if it were alone.
            for slot in range(self.movers.count):
                self.intents.contact[slot] = 0
                if self.movers.order[slot] != VACANT:
                    self._set_out(slot)
            # Those who would then overlap push each other, and the walls push back.
            self.contacts.find()
            pushed = self._list_those_pushed_by_walls()
            for _ in range(PASSES - 1):
                self.contacts.push_apart()
                for index in range(pushed):
                    self._restrain(self.by_walls[index])
            self.contacts.push_apart()
            # All move, and see what they have achieved.
            self.reports, self.is_busy = 0, False
            for slot in range(self.movers.count):
                if self.movers.order[slot] != VACANT:
                    self._move(slot)
                    if self.movers.is_routed(slot):
                        self._count_stall(slot)
                        self._take_stock(slot)
        return self.is_busy

    def reporting(self) -> list[int]:
        """Those that have just got to their goal, or caught their target."""
        slots = []
        for index in range(self.reports):
            slots.append(self.reporters[index])
        return slots

    def _set_out(self, slot: int) -> None:
        x, y, radius = self.movers.x[slot], self.movers.y[slot], self.movers.radius[slot]
        self.intents.x[slot], self.intents.y[slot] = x, y
        self.intents.heading_x[slot] = self.intents.heading_y[slot] = self.intents.stride[slot] = 0.0
        self.intents.remaining[slot] = 0.0
        self.intents.is_there[slot] = 0
        if self.movers.order[slot] == STEER:
            self._walk(slot, self.movers.goal_x[slot], self.movers.goal_y[slot])
        elif self.movers.order[slot] >= GO_TO:
            self._head_for_aim(slot)
        self.intents.leash[slot] = max(1.5 * self.movers.pace[slot], 0.24 * radius)
        if self.movers.blow_x[slot] or self.movers.blow_y[slot]:
            self._take_blow(slot)
        self.walls.select(self.movers.terrain[slot], radius)
        is_fast = 1 if self.intents.leash[slot] > 0.5 * self.walls.tile else 0
        self.intents.is_near_wall[slot] = 1 if self.walls.sides_at(x, y) | is_fast else 0

    def _walk(self, slot: int, dx: float, dy: float) -> None:
        """In a direction of length 1 at most."""
        length = square_root(dx * dx + dy * dy)
        if length > 0 and self.movers.pace[slot]:
            self._stride(slot, dx / length, dy / length, length * self.movers.pace[slot])

    def _stride(self, slot: int, heading_x: float, heading_y: float, length: float) -> None:
        self.intents.heading_x[slot], self.intents.heading_y[slot] = heading_x, heading_y
        self.intents.stride[slot] = length
        self.intents.x[slot] += heading_x * length
        self.intents.y[slot] += heading_y * length

    def _head_for_aim(self, slot: int) -> None:
        aim, target, pace = self.movers.aim[slot], self.movers.target[slot], self.movers.pace[slot]
        if aim == NO_AIM:
            return
        short = 0.0
        if aim == TARGET_IN_SIGHT:
            self.movers.aim_x[slot], self.movers.aim_y[slot] = self.movers.x[target], self.movers.y[target]
            short = self.movers.radius[slot] + self.movers.radius[target]
        dx, dy = self.movers.aim_x[slot] - self.movers.x[slot], self.movers.aim_y[slot] - self.movers.y[slot]
        distance = square_root(dx * dx + dy * dy)
        self.intents.remaining[slot] = distance + self.movers.beyond_aim[slot] * self.walls.tile
        if distance <= short * TOUCH or distance <= pace:
            self.intents.is_there[slot] = 1
        if self.movers.resting[slot] or distance <= short or pace == 0:
            return
        self._stride(slot, dx / distance, dy / distance, min(pace, distance - short))
        if distance <= pace and not short:
            self.intents.x[slot], self.intents.y[slot] = self.movers.aim_x[slot], self.movers.aim_y[slot]

    def _take_blow(self, slot: int) -> None:
        dx, dy = self.movers.blow_x[slot], self.movers.blow_y[slot]
        length = square_root(dx * dx + dy * dy)
        self.intents.x[slot] += dx
        self.intents.y[slot] += dy
        self.intents.leash[slot] += length
        self.intents.is_there[slot] = 0
        self.movers.resting[slot], self.movers.stall[slot] = 0, 0.0
        self.movers.aim_soon(slot)
        fade = FADE if length > 0.001 * self.walls.tile else 0.0
        self.movers.blow_x[slot], self.movers.blow_y[slot] = fade * dx, fade * dy

    def _list_those_pushed_by_walls(self) -> int:
        count = 0
        for slot in range(self.movers.count):
            self.by_walls[count] = slot
            count += self.intents.is_near_wall[slot] & self.intents.contact[slot] & IS_TOUCHED
        return count

    def _restrain(self, slot: int) -> None:
        """Cuts a move down to the leash, and to what the walls allow."""
        x, y, leash = self.movers.x[slot], self.movers.y[slot], self.intents.leash[slot]
        dx, dy = self.intents.x[slot] - x, self.intents.y[slot] - y
        if dx * dx + dy * dy > leash * leash:
            share = leash / square_root(dx * dx + dy * dy)
            self.intents.x[slot], self.intents.y[slot] = x + share * dx, y + share * dy
        if self.intents.is_near_wall[slot] and (dx or dy):
            self.walls.select(self.movers.terrain[slot], self.movers.radius[slot])
            self.walls.slide(x, y, self.intents.x[slot], self.intents.y[slot])
            self.intents.x[slot], self.intents.y[slot] = self.walls.x, self.walls.y

    def _move(self, slot: int) -> None:
        self._restrain(slot)
        x, y = self.movers.x[slot], self.movers.y[slot]
        self.movers.last_x[slot], self.movers.last_y[slot] = x, y
        self.movers.x[slot], self.movers.y[slot] = self.intents.x[slot], self.intents.y[slot]
        self.movers.contact[slot] = self.intents.contact[slot]
        if self.intents.stride[slot] or self.intents.x[slot] != x or self.intents.y[slot] != y:
            self.is_busy = True

    def _count_stall(self, slot: int) -> None:
        """Headway is the less of its step toward its aim and its mean recent step, so that dithering makes none."""
        dx, dy = self.movers.x[slot] - self.movers.last_x[slot], self.movers.y[slot] - self.movers.last_y[slot]
        drift_x = self.movers.drift_x[slot] = 0.9375 * self.movers.drift_x[slot] + 0.0625 * dx
        drift_y = self.movers.drift_y[slot] = 0.9375 * self.movers.drift_y[slot] + 0.0625 * dy
        stall, enough = self.movers.stall[slot], HEADWAY * self.intents.stride[slot]
        if stall >= INSIST_AFTER:
            self.movers.stall[slot] = stall + 1 if stall < INSIST_AFTER + INSIST_FOR else SQUEEZE_AFTER
        elif enough and self.intents.contact[slot]:
            headway = dx * self.intents.heading_x[slot] + dy * self.intents.heading_y[slot]
            headway = min(headway, square_root(drift_x * drift_x + drift_y * drift_y))
            self.movers.stall[slot] = max(stall + min(1 - headway / enough, 2.0), 0.0)
        elif drift_x * drift_x + drift_y * drift_y >= enough * enough:
            self.movers.stall[slot] = max(stall - 1, 0.0)

    def _take_stock(self, slot: int) -> None:
        order, stall = self.movers.order[slot], self.movers.stall[slot]
        was_resting, is_there = self.movers.resting[slot] != 0, self.intents.is_there[slot] != 0
        self.movers.ticks_to_aim[slot] = max(self.movers.ticks_to_aim[slot] - 1, 0)
        if is_there and self.movers.aim[slot] == WAYPOINT:
            is_there, self.movers.ticks_to_aim[slot] = False, 0
        rests, is_held_up = is_there, self.intents.contact[slot] & IS_HELD_UP != 0
        if is_held_up and not is_there:
            rests = was_resting or stall >= (INSIST_AFTER if self.contacts.has_room_ahead(slot) else REST_AFTER)
        if (is_held_up or was_resting) and not rests:
            self.movers.aim_soon(slot)
        self.movers.resting[slot] = 1 if rests else 0
        if order == CHASE:
            self._note_catch(slot, is_there)
        elif rests and order != FLEE:
            self._report(slot)

    def _note_catch(self, slot: int, is_there: bool) -> None:
        """A catch is reported once, until they have parted. Getting to a position that it chases counts as one."""
        target, reach = self.movers.target[slot], self.movers.radius[slot]
        if target == NOBODY:
            dx, dy = self.movers.goal_x[slot] - self.movers.x[slot], self.movers.goal_y[slot] - self.movers.y[slot]
            is_touching = is_there
        else:
            dx, dy = self.intents.x[target] - self.movers.x[slot], self.intents.y[target] - self.movers.y[slot]
            reach += self.movers.radius[target]
            touch = reach * (TOUCH if self.movers.aim[slot] == TARGET_IN_SIGHT else OVERLAPPING)
            is_touching = dx * dx + dy * dy <= touch * touch
        if is_touching and not self.movers.has_caught[slot]:
            self.movers.has_caught[slot] = 1
            self._report(slot)
        elif not is_touching and dx * dx + dy * dy > PARTED * PARTED * reach * reach:
            self.movers.has_caught[slot] = 0

    def _report(self, slot: int) -> None:
        self.reporters[self.reports] = slot
        self.reports += 1

    def locate(self, slot: int, early: float) -> None:
        """Leaves in `walls` where it is, this share of a tick before the latest one."""
        x, y = self.movers.x[slot], self.movers.y[slot]
        self.walls.x, self.walls.y = x, y
        if early and (x != self.movers.last_x[slot] or y != self.movers.last_y[slot]):
            from_x, from_y = self.movers.last_x[slot], self.movers.last_y[slot]
            self.walls.select(self.movers.terrain[slot], self.movers.radius[slot])
            self.walls.slide(from_x, from_y, x - early * (x - from_x), y - early * (y - from_y))

    def positions(self, slots: "array[int]", early: float) -> "array[float]":
        """x and y in turn."""
        xy = doubles(0, 2 * len(slots))
        self._write_positions(xy, slots, early)
        return xy

    def _write_positions(self, xy: "array[float]", slots: "array[int]", early: float) -> None:
        for index in range(len(slots)):
            self.locate(slots[index], early)
            xy[2 * index], xy[2 * index + 1] = self.walls.x, self.walls.y

    def index_positions(self, early: float) -> None:
        """For `touching`."""
        self.shown.clear()
        for slot in range(self.movers.count):
            if self.movers.order[slot] != VACANT:
                self.locate(slot, early)
                self.shown.add(slot, self.walls.x, self.walls.y, self.movers.radius[slot])
        self.shown.sort()

    def touching(self, x: float, y: float, radius: float, scale: float) -> list[int]:
        return self.shown.touching(x, y, radius, scale)
