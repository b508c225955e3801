"""The movers on one grid."""

from collections.abc import Iterable, Iterator, Sequence

from gridstar.model.errors import OptionError, shown
from gridstar.model.grid import Grid
from gridstar.model.numbers import Pair, Point, checked_flag
from gridstar.model.saved import State, opened, own_attributes, refusing_damage, restore_attributes, saved
from gridstar.queries.cast import checked_radius
from gridstar.queries.extent import checked_point
from gridstar.queries.pathfinder import Pathfinder
from gridstar.realtime.events import Event
from gridstar.realtime.input_checks import checked_dt, checked_speed, default_speed
from gridstar.swarm.input_checks import checked_fit, checked_mover_radius
from gridstar.swarm.member import Member, Order, Remains
from gridstar.swarm.mover import Mover
from gridstar.swarm.positions import Positions
from gridstar.swarm.saving import open_world, save_world
from gridstar.swarm.world import World


class Swarm:
    """Discs that move freely over one grid, keep apart and out of walls, and follow its edits. Use it from one thread.

    Positions, radii and speeds are in world units. The grid needs `layout="square"` and no wrap.
    """

    def __init__(self, grid: Grid) -> None:
        if not isinstance(grid, Grid):
            raise OptionError(f"a Swarm moves over a Grid, not over {shown(grid)}")
        self._world = World(self, grid)

    def add(
        self, position: Pair, finder: Pathfinder, speed: float | None = None, *, radius: float, solid: bool = True
    ) -> Mover:
        """Puts a new, idle mover at a position, or as near as it fits. Its disc must fit within the finder's `size`.

        Without a speed, it covers one cell a second. One with `speed=0` is never pushed, and one that is not `solid`
        passes through the others.
        """
        world, mover = self._world, Mover.__new__(Mover)
        point, radius = world.extent.checked(position, "position"), checked_mover_radius(radius)
        finder, solid = checked_fit(finder, world.grid, radius), checked_flag(solid, "solid")
        speed = default_speed(world.frame) if speed is None else checked_speed(speed)
        mover._world, mover._state = world, world.add(mover, point, finder, speed, radius, solid)
        return mover

    def remove(self, mover: Mover) -> None:
        """Takes a mover out, at any time, even twice. Those that chase it or flee from it stop."""
        if member := self._member_of(mover):
            mover._state = Remains(member.serial, mover.finder, mover.radius, mover.speed, mover.position, mover.cell)
            self._world.remove(member)
            del mover._world

    def send(self, movers: Iterable[Mover], position: Pair) -> None:
        """Orders a group to gather round a position, or as near as it can get. Each of them reports "arrived" once."""
        if not isinstance(movers, Iterable):
            raise OptionError(f"movers is a collection of movers, not {shown(movers)}: put a single one in a list")
        members, goal = [*map(self._member_of, movers)], self._world.extent.checked(position, "position")
        for member in members:
            if member and not self._world.is_obeying(member, Order.GO_TO, goal, was_sent=True):
                self._world.give_order(member, Order.GO_TO, goal)
                member.was_sent = True

    def update(self, dt: float) -> list[Event]:
        """Moves everyone on by `dt` seconds, which is at most 60, and returns what happened, in order."""
        return self._world.advance(checked_dt(dt, most=60))

    def positions(self) -> Sequence[Point]:
        """Where each mover is now, in the order of iteration. `numpy.asarray` gives it the shape `(n, 2)`."""
        return Positions(self._world.positions())

    def near(self, position: Pair, radius: float) -> list[Mover]:
        """The movers that touch a circle, in the order they were added."""
        members = self._world.near(checked_point(position, "position"), checked_radius(radius))
        return [member.mover for member in members]

    def _member_of(self, mover: Mover) -> Member | None:
        if not isinstance(mover, Mover) or (isinstance(mover._state, Member) and mover not in self):
            raise OptionError(f"{shown(mover)} is not a mover of this swarm")
        return mover._state if isinstance(mover._state, Member) else None

    def __iter__(self) -> Iterator[Mover]:
        """The movers, in the order they were added. The loop may add and remove."""
        return (member.mover for member in list(self._world.members.values()) if member.mover._state is member)

    def __len__(self) -> int:
        return len(self._world.members)

    def __contains__(self, mover: object) -> bool:
        return isinstance(mover, Mover) and isinstance(mover._state, Member) and mover._world is self._world

    def __copy__(self) -> "Swarm":
        raise TypeError("two swarms cannot share their movers: use copy.deepcopy")

    def __getstate__(self) -> State:
        return saved(**save_world(self._world), attributes=own_attributes(self, "_world"))

    def __setstate__(self, state: State) -> None:
        state = opened(state, "Swarm")
        with refusing_damage("Swarm"):
            restore_attributes(self, state["attributes"])
            self._world = open_world(self, state)
        for member in self._world.members.values():
            member.mover._world, member.mover._state = self._world, member

    def __repr__(self) -> str:
        return f"<Swarm of {len(self)} movers>"
