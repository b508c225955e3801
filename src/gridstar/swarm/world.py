"""A swarm's state, and all that changes it. Its callers have checked their input."""

import heapq
import math
from array import array
from typing import Any, Final

from gridstar._core import kernels
from gridstar.model.grid import Grid, frame_of
from gridstar.model.numbers import Cell, Point
from gridstar.queries.extent import Extent, direction_and_length
from gridstar.queries.pathfinder import Pathfinder
from gridstar.realtime.allowance import PERIODS
from gridstar.realtime.events import Event, Kind
from gridstar.swarm.member import Member, Order
from gridstar.swarm.planner import Planner
from gridstar.swarm.terrains import Terrain, Terrains, options_of

TICKS: Final = PERIODS
"""In a second."""
TOP_PACE: Final = 8
"""In tiles a tick, for walking and for blows."""
ASLEEP_AFTER: Final = 80
"""Ticks in which nobody stirs. By then each has looked at its route again, so further ones would change nothing."""
NOBODY: Final = -1
_SAME_TIME: Final = 1e-6  # in ticks: sums of dt are rounded


class World:
    def __init__(self, swarm: Any, grid: Grid) -> None:
        self.swarm, self.grid, self.frame = swarm, grid, frame_of(grid)
        self.extent = extent = Extent(self.frame, "a Swarm")
        self.walls = kernels.Walls(extent.left, extent.top, *self.frame.tile_size, grid.width, grid.height)
        self.movers = kernels.Movers()
        self.columns = self.movers.columns
        self.navigator = kernels.Navigator(self.movers, self.walls)
        self.simulation = kernels.Simulation(self.movers, self.walls, self.navigator)
        self.terrains, self.planner = Terrains(grid, self.walls), Planner(self.movers, self.navigator)
        self.members: dict[int, Member] = {}
        """By slot, in the order they were added."""
        self.vacant: list[int] = []
        self.added = self.tick = self.quiet_ticks = 0
        self.early = 0.0
        """The share of a tick by which the game's time falls short of the latest one."""
        self.revision = grid.revision
        self.events: list[Event] = []
        self._slots: array[int] | None = None
        self._is_indexed = False

    def add(self, mover: Any, position: Point, finder: Pathfinder, speed: float, radius: float, solid: bool) -> Member:
        terrain = self._terrain_for(finder)
        slot = heapq.heappop(self.vacant) if self.vacant else self.movers.count
        self.make_room(slot + 1)
        member = self.members[slot] = Member(mover, self.added, slot, finder, terrain, radius, speed)
        self.added += 1
        self._slots = None
        terrain.users += 1
        self.movers.occupy(slot, terrain.kernel.number, radius, solid)
        self.set_speed(member, speed)
        self._settle(member, position)
        return member

    def make_room(self, count: int) -> None:
        if count > self.movers.capacity:
            self.movers.reserve(count + count // 2)
            self.simulation.make_room()
        self.navigator.make_room(count)
        self.movers.count = max(self.movers.count, count)

    def remove(self, member: Member) -> None:
        for pursuer in list(member.pursuers):
            self.give_order(pursuer, Order.IDLE)
        self.give_order(member, Order.VACANT)
        self.columns["solid"][member.slot] = 0
        member.terrain.users -= 1
        del self.members[member.slot]
        heapq.heappush(self.vacant, member.slot)
        self._slots = None

    def give_order(self, member: Member, order: Order, target: Member | Point = (0.0, 0.0)) -> None:
        if member.order >= Order.GO_TO:
            self.planner.leave(member)
        if isinstance(member.target, Member):
            del member.target.pursuers[member]
        member.order, member.target = order, target
        member.stops, member.was_sent, member.is_cut_off = (), False, False
        if isinstance(target, Member):
            self.movers.give_order(member.slot, order, target.slot, 0.0, 0.0)
        else:
            self.movers.give_order(member.slot, order, NOBODY, *target)
        self.enlist(member)
        self._wake()

    def is_obeying(self, member: Member, order: Order, target: Member | Point, was_sent: bool = False) -> bool:
        """One that has arrived stays in its pack, but is done with the order."""
        is_same = member.order == order and member.target == target and member.was_sent == was_sent
        has_arrived = self.columns["order"][member.slot] != order or self.columns["resting"][member.slot]
        return is_same and not (order == Order.GO_TO and has_arrived)

    def enlist(self, member: Member) -> None:
        if isinstance(member.target, Member):
            member.target.pursuers[member] = None
        if member.order >= Order.GO_TO:
            self.planner.join(member)

    def patrol(self, member: Member, stops: tuple[Point, ...], leg: int) -> None:
        self.give_order(member, Order.PATROL, stops[leg])
        member.stops, member.leg = stops, leg

    def set_speed(self, member: Member, speed: float) -> None:
        member.speed = speed
        self.columns["pace"][member.slot] = min(speed / TICKS, TOP_PACE * self.walls.tile)
        if not speed:
            self.columns["blow_x"][member.slot] = self.columns["blow_y"][member.slot] = 0
        self._wake()

    def set_finder(self, member: Member, finder: Pathfinder) -> None:
        terrain, slot = self._terrain_for(finder), member.slot
        member.finder = finder
        if terrain is member.terrain:
            return
        if member.order >= Order.GO_TO:
            self.planner.leave(member)
        member.terrain.users -= 1
        terrain.users += 1
        member.terrain, self.columns["terrain"][slot] = terrain, terrain.kernel.number
        self.enlist(member)
        self._settle(member, self._latest_position(slot))

    def place(self, member: Member, position: Point) -> None:
        self.take_in_edits()
        if self.navigator.place(member.slot, member.terrain.kernel, *position):
            self._wake()

    def push(self, member: Member, velocity: Point) -> None:
        if member.speed and velocity != (0, 0):
            slot, blow_x, blow_y = member.slot, self.columns["blow_x"], self.columns["blow_y"]
            x, y, length = direction_and_length(blow_x[slot] + velocity[0] / TICKS, blow_y[slot] + velocity[1] / TICKS)
            length = min(length, TOP_PACE * self.walls.tile)
            blow_x[slot], blow_y[slot] = x * length, y * length
            self.movers.dislodge(slot)
            self._wake()

    def _terrain_for(self, finder: Pathfinder) -> Terrain:
        self.take_in_edits()
        return self.terrains.matching(options_of(finder))

    def _settle(self, member: Member, position: Point) -> None:
        member.terrain.kernel.settle(member.radius, *position)
        self.movers.put(member.slot, self.walls.x, self.walls.y)
        self._wake()

    def _wake(self) -> None:
        self.quiet_ticks, self._is_indexed = 0, False

    def take_in_edits(self) -> None:
        if (revision := self.grid.revision) != self.revision:
            in_use = [terrain for terrain in self.terrains.all if terrain.users]
            for terrain in in_use:  # first, since this runs users' functions, which may raise
                terrain.catch_up()
            for terrain in in_use:
                self.navigator.resettle(terrain.kernel)
            self.navigator.edition += 1
            self.revision = revision
            self._wake()

    def advance(self, seconds: float) -> list[Event]:
        ticks = seconds * TICKS - self.early
        due = math.ceil(ticks - _SAME_TIME)
        end = self.tick + due
        self.take_in_edits()
        self._is_indexed &= self.quiet_ticks >= ASLEEP_AFTER
        while self.tick < end and self.quiet_ticks < ASLEEP_AFTER:
            self._run_tick()
        self.tick, self.early = end, due - ticks if due - ticks > _SAME_TIME else 0.0
        events, self.events = self.events, []
        return events

    def _run_tick(self) -> None:
        self.tick += 1
        navigator = self.navigator
        if navigator.may_want_routes:
            self._plan()
        is_busy = self.simulation.tick() or navigator.may_want_routes
        self.quiet_ticks = 0 if is_busy else self.quiet_ticks + 1
        if self.simulation.reports:
            for slot in self.simulation.reporting():
                self._take_report(self.members[slot])

    def _plan(self) -> None:
        while self.planner.allowance.is_left(self.tick) and (slot := self.navigator.next_without_route()) != NOBODY:
            self.take_in_edits()  # another thread may have made some
            member = self.members[slot]
            was_cut_off, member.is_cut_off = member.is_cut_off, not self.planner.serve(member)
            if member.is_cut_off and not was_cut_off:
                self._announce("no_route", member)

    def _take_report(self, member: Member) -> None:
        self._announce("caught" if isinstance(member.target, Member) else "arrived", member)
        if member.order == Order.GO_TO:
            self.navigator.forget_route(member.slot)
        elif member.order == Order.PATROL and len(set(member.stops)) == 1:
            self.give_order(member, Order.IDLE)
        elif member.order == Order.PATROL:
            self.patrol(member, member.stops, (member.leg + 1) % len(member.stops))

    def _announce(self, kind: Kind, member: Member) -> None:
        self.events.append(Event(kind, member.mover, self.cell_at(self._latest_position(member.slot))))

    def _latest_position(self, slot: int) -> Point:
        return self.columns["x"][slot], self.columns["y"][slot]

    def position(self, member: Member) -> Point:
        self.simulation.locate(member.slot, self.early)
        return self.walls.x, self.walls.y

    def velocity(self, member: Member) -> Point:
        (x, y), slot = self._latest_position(member.slot), member.slot
        return (x - self.columns["last_x"][slot]) * TICKS, (y - self.columns["last_y"][slot]) * TICKS

    def cell_at(self, position: Point) -> Cell:
        return self.frame.unwrapped_cell_at(position)

    def positions(self) -> "array[float]":
        if self._slots is None:
            self._slots = array("i", self.members)
        return self.simulation.positions(self._slots, self.early)

    def near(self, position: Point, radius: float, scale: float = 1) -> list[Member]:
        """Those that touch a circle when all radii are scaled, in the order they were added."""
        if not self._is_indexed:
            self.simulation.index_positions(self.early)
            self._is_indexed = True
        found = map(self.members.__getitem__, self.simulation.touching(*position, radius, scale))
        return sorted(found, key=lambda member: member.serial)
