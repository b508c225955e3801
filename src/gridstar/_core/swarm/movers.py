"""All that a swarm knows of its movers, a flat array for each fact.

Invariant: a mover keeps its *slot* for life, and these columns and the routes are all that one tick hands to the next.
No column is of bytes, because after each write of a byte, C has to read every array's address again.
"""

from array import array
from typing import Any

from gridstar._core.arrays import integers, lengthened

# A mover's order. Those from GO_TO on follow a route.
VACANT = 0
IDLE = 1
STEER = 2
GO_TO = 3
PATROL = 4
CHASE = 5
FLEE = 6

# What it heads for.
NO_AIM = 0
WAYPOINT = 1
ROUTE_END = 2
TARGET_IN_SIGHT = 3

NOBODY = -1
OVERLAPPING = 0.999  # two that are within this times their radii cannot have a thin wall between them


class Movers:
    def __init__(self) -> None:
        self.count = 0
        """Slots from here on are vacant."""
        self.columns: dict[str, array[Any]] = {}
        self.reserve(16)

    def reserve(self, capacity: int) -> None:
        self.capacity = capacity
        self.x, self.y = self._reals("x"), self._reals("y")
        self.last_x, self.last_y = self._reals("last_x"), self._reals("last_y")
        self.radius = self._reals("radius")
        self.pace = self._reals("pace")  # like a blow, it is a distance in one tick
        self.blow_x, self.blow_y = self._reals("blow_x"), self._reals("blow_y")
        self.solid = self._small("solid")
        self.terrain = self._whole("terrain")

        self.order = self._small("order")
        self.target = self._whole("target")  # a slot, or NOBODY if the goal is a position
        self.goal_x, self.goal_y = self._reals("goal_x"), self._reals("goal_y")  # or a steered direction
        self.gathering = self._whole("gathering")  # a number below `count`, shared by those with the same order

        self.aim = self._small("aim")
        self.aim_x, self.aim_y = self._reals("aim_x"), self._reals("aim_y")
        self.beyond_aim = self._reals("beyond_aim")  # how much of the route lies past it
        self.floor_ahead = self._reals("floor_ahead")  # the area that is nearer to its goal than it is
        self.ticks_to_aim = self._small("ticks_to_aim")
        self.wants_route = self._small("wants_route")

        self.stall = self._reals("stall")  # about how many ticks it has made no headway
        self.drift_x, self.drift_y = self._reals("drift_x"), self._reals("drift_y")  # its mean recent step
        self.resting = self._small("resting")  # as near to its goal as it can get
        self.contact = self._small("contact")  # what the latest tick's contacts told of it
        self.has_caught = self._small("has_caught")

    def _reals(self, name: str) -> "array[float]":
        return self._column(name, "d")

    def _whole(self, name: str) -> "array[int]":
        return self._column(name, "i")

    def _small(self, name: str) -> "array[int]":
        return self._column(name, "H")

    def _column(self, name: str, typecode: str) -> "array[Any]":
        self.columns[name] = lengthened(self.columns.get(name, integers(typecode, 0, 0)), self.capacity)
        return self.columns[name]

    def occupy(self, slot: int, terrain: int, radius: float, solid: bool) -> None:
        self.terrain[slot], self.radius[slot], self.solid[slot] = terrain, radius, solid
        self.blow_x[slot] = self.blow_y[slot] = self.drift_x[slot] = self.drift_y[slot] = 0.0
        self.contact[slot] = 0
        self.give_order(slot, IDLE, NOBODY, 0.0, 0.0)

    def give_order(self, slot: int, order: int, target: int, goal_x: float, goal_y: float) -> None:
        """One that is under way keeps its aim until it has a new route, so a stream of orders does not halt it."""
        if order != self.order[slot] or self.resting[slot] or order == PATROL:
            self.aim[slot], self.stall[slot] = NO_AIM, 0.0
        elif self.aim[slot] != NO_AIM:
            self.aim[slot] = WAYPOINT
        self.order[slot], self.target[slot], self.goal_x[slot], self.goal_y[slot] = order, target, goal_x, goal_y
        self.resting[slot] = self.has_caught[slot] = self.ticks_to_aim[slot] = 0
        self.wants_route[slot] = 1 if order >= GO_TO else 0

    def put(self, slot: int, x: float, y: float) -> None:
        """Moves it without passing through what lies between."""
        self.x[slot] = self.last_x[slot] = x
        self.y[slot] = self.last_y[slot] = y
        self.aim[slot], self.ticks_to_aim[slot] = NO_AIM, 0
        self.dislodge(slot)

    def dislodge(self, slot: int) -> None:
        if self.has_arrived(slot):
            self.give_order(slot, IDLE, NOBODY, 0.0, 0.0)
        self.resting[slot] = 0

    def aim_soon(self, slot: int) -> None:
        self.ticks_to_aim[slot] = min(self.ticks_to_aim[slot], 8)

    def has_arrived(self, slot: int) -> bool:
        """It keeps its finished order, so that those with the same goal know to stop beside it."""
        return self.order[slot] == GO_TO and self.resting[slot] != 0

    def is_routed(self, slot: int) -> bool:
        return self.order[slot] >= GO_TO and not self.has_arrived(slot)

    def share_a_goal(self, a: int, b: int) -> bool:
        return self.gathering[a] == self.gathering[b] and self.order[a] >= GO_TO and self.order[b] >= GO_TO
