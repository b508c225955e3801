"""One round thing that moves freely, as users see it."""

from collections.abc import Iterable
from dataclasses import replace
from typing import Final

from gridstar.model.errors import OptionError, shown
from gridstar.model.numbers import Cell, Pair, Point, as_point
from gridstar.model.saved import State, opened, own_attributes, refusing_damage, restore_attributes, saved
from gridstar.queries.extent import direction_and_length
from gridstar.queries.pathfinder import Pathfinder
from gridstar.realtime.input_checks import checked_speed
from gridstar.swarm.input_checks import checked_fit
from gridstar.swarm.member import Member, Order, Remains
from gridstar.swarm.world import World

TOUCH: Final = 1.03
"""Movers at rest stand a hair apart, so they touch within this times their radii."""


class Mover:
    """A disc in a swarm. `Swarm.add` makes it, and it may carry attributes of your own.

    Giving it the order that it has changes nothing. Once removed, it stays where it was and ignores orders.
    """

    __slots__ = ("__dict__", "__weakref__", "_state", "_world")
    _world: World
    _state: Member | Remains

    def __init__(self) -> None:
        raise TypeError("movers are made by swarm.add(position, finder, speed, radius=...)")

    @property
    def position(self) -> Point:
        """Its centre, in world units."""
        state = self._state
        return self._world.position(state) if isinstance(state, Member) else state.position

    @property
    def velocity(self) -> Point:
        """How it really moved in the latest tick, in world units a second."""
        return self._world.velocity(self._state) if isinstance(self._state, Member) else (0.0, 0.0)

    @property
    def cell(self) -> Cell:
        """The cell under its centre."""
        return self._world.cell_at(self.position) if isinstance(self._state, Member) else self._state.cell

    @property
    def radius(self) -> float:
        return self._state.radius

    @property
    def speed(self) -> float:
        """World units a second. At 0 it neither walks nor is pushed."""
        return self._state.speed

    @speed.setter
    def speed(self, speed: float) -> None:
        speed = checked_speed(speed)
        if isinstance(self._state, Remains):
            self._state = replace(self._state, speed=speed)
        elif speed != self._state.speed:
            self._world.set_speed(self._state, speed)

    @property
    def finder(self) -> Pathfinder:
        """Where it may go. It may be given any other pathfinder on the same grid that its disc fits."""
        return self._state.finder

    @finder.setter
    def finder(self, finder: Pathfinder) -> None:
        finder = checked_fit(finder, self.finder.grid, self.radius)
        if isinstance(self._state, Remains):
            self._state = replace(self._state, finder=finder)
        else:
            self._world.set_finder(self._state, finder)

    def go_to(self, position: Pair) -> None:
        """Walks to a position, or as near as its disc fits, and waits while there is no route."""
        if isinstance(self._state, Member):
            self._obey(Order.GO_TO, self._world.extent.checked(position, "position"))

    def chase(self, target: "Mover | Pair") -> None:
        """Keeps after a mover or a position. With no route, it waits as near as it can get."""
        self._pursue(Order.CHASE, target)

    def flee(self, target: "Mover | Pair") -> None:
        """Keeps away from a mover or a position, and prefers open ground to a dead end."""
        self._pursue(Order.FLEE, target)

    def patrol(self, positions: Iterable[Pair]) -> None:
        """Walks to each position in turn, and from the last to the first again."""
        if isinstance(self._state, Remains):
            return
        if not isinstance(positions, Iterable):
            raise OptionError(f"positions is a collection of world positions, not {shown(positions)}")
        stops = tuple(self._world.extent.checked(each, "each of positions") for each in positions)
        if not stops:
            raise OptionError("a patrol needs at least one position: stop() makes a mover stand still")
        if stops != self._state.stops:
            self._world.patrol(self._state, stops, 0)

    def steer(self, dx: float, dy: float) -> None:
        """Holds a direction, and slides along walls. A length below 1 is a share of its speed, and `(0, 0)` stops."""
        direction = as_point((dx, dy))
        if direction is None:
            raise OptionError(f"dx and dy are finite numbers, not {shown(dx)} and {shown(dy)}")
        x, y, length = direction_and_length(*direction)
        self._obey(Order.STEER if length else Order.IDLE, (x, y) if length > 1 else direction)

    def stop(self) -> None:
        """Drops its order."""
        self._obey(Order.IDLE, (0.0, 0.0))

    def place(self, position: Pair) -> None:
        """Teleports to a position, or as near as its disc fits, and keeps its order."""
        if isinstance(self._state, Member):
            self._world.place(self._state, self._world.extent.checked(position, "position"))

    def push(self, velocity: Pair) -> None:
        """Gives it a blow, in world units a second, which fades within about half a second."""
        blow = as_point(velocity)
        if blow is None:
            raise OptionError(f"velocity is a pair of finite numbers, not {shown(velocity)}")
        if isinstance(self._state, Member):
            self._world.push(self._state, blow)

    def touching(self) -> list["Mover"]:
        """The movers that touch it now, solid or not, in the order they were added."""
        if isinstance(self._state, Remains):
            return []
        near = (other.mover for other in self._world.near(self.position, self.radius, TOUCH))
        return [other for other in near if other is not self and not self._is_fenced_off(other)]

    def _is_fenced_off(self, other: "Mover") -> bool:
        """A thin wall can only lie between two that do not overlap."""
        (x, y), (to_x, to_y) = self.position, other.position
        is_apart = direction_and_length(to_x - x, to_y - y)[2] > 0.999 * (self.radius + other.radius)
        return is_apart and self.finder.cast((x, y), (to_x, to_y)) is not None

    def _obey(self, order: Order, target: Member | Point) -> None:
        state = self._state
        if isinstance(state, Member) and not self._world.is_obeying(state, order, target):
            self._world.give_order(state, order, target)

    def _pursue(self, order: Order, target: "Mover | Pair") -> None:
        if isinstance(self._state, Remains):
            return
        if not isinstance(target, Mover):
            self._obey(order, self._world.extent.checked(target, "target"))
        elif isinstance(target._state, Remains):
            self.stop()
        elif target is self or target._world is not self._world:
            raise OptionError(f"a target is a position or another mover of the same swarm, and {target!r} is not")
        else:
            self._obey(order, target._state)

    def __copy__(self) -> "Mover":
        raise TypeError("a mover cannot be copied without its swarm: make another with swarm.add")

    def __getstate__(self) -> State:
        # The swarm saves its members, and fills them in again. One that was removed has to save itself.
        state, own = self._state, own_attributes(self, "_world", "_state")
        if isinstance(state, Member):
            return saved(swarm=self._world.swarm, attributes=own)
        return saved(remains={name: getattr(state, name) for name in state.__slots__}, attributes=own)

    def __setstate__(self, state: State) -> None:
        state = opened(state, "Mover")
        with refusing_damage("Mover"):
            restore_attributes(self, state["attributes"])
            if "remains" in state:
                self._state = Remains(**state["remains"])

    def __repr__(self) -> str:
        x, y = self.position
        return f"<Mover {self._state.serial} at ({x:g}, {y:g})>"
