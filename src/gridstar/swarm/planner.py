"""Finds the routes that movers ask for, as fast as the allowance pays for them.

Movers with one goal are a *pack*. A big pack shares flow fields, and the members of a small one have a path each.
The first field covers the goal's surroundings, and each further one four times the distance. When the goal moves, a
wide field is kept for as long as it leads well into the one before, so most steps of a target cost one small flood.
"""

from collections import Counter
from dataclasses import dataclass, field
from typing import Final, Generic, TypeVar

from gridstar._core import kernels
from gridstar.model.numbers import Point
from gridstar.realtime.allowance import CALL, WORK_PER_PERIOD, Allowance, least_cost, work_of_path
from gridstar.realtime.shared_fields import CostField, Goal, SharedFields
from gridstar.swarm.member import Member, Order
from gridstar.swarm.terrains import Terrain

NEAREST_REACH: Final = 24
"""In steps over the cheapest ground."""
SAFE_DISTANCE: Final = 32
"""In steps over ordinary ground."""
CELLS_PER_MEMBER: Final = 500
"""A pack's widest field has at most so many. Beyond that, paths are quicker and take less memory."""

Key = TypeVar("Key")
PackKey = tuple[Terrain, Member | Point, bool]


@dataclass(slots=True, eq=False)
class Pack:
    terrain: Terrain
    flees: bool
    guide: kernels.Guide
    size: int = 0
    fields: list[CostField] = field(default_factory=list)


class Numbers(Generic[Key]):
    """Lends each key a number for as long as it has users. None is higher than the most keys there have been."""

    def __init__(self) -> None:
        self._numbers: dict[Key, int] = {}
        self._users: Counter[int] = Counter()
        self._free: list[int] = []

    def take(self, key: Key) -> int:
        if key not in self._numbers:
            self._numbers[key] = self._free.pop() if self._free else len(self._numbers)
        self._users[number := self._numbers[key]] += 1
        return number

    def give_back(self, key: Key) -> None:
        self._users[number := self._numbers[key]] -= 1
        if not self._users[number]:
            self._free.append(self._numbers.pop(key))


class Planner:
    def __init__(self, movers: kernels.Movers, navigator: kernels.Navigator) -> None:
        self.columns, self.navigator = movers.columns, navigator
        self.gatherings = Numbers[tuple[Order, Member | Point]]()
        self.allowance = Allowance()
        self.packs: dict[PackKey, Pack] = {}
        self.shared = SharedFields()
        self._disbanded: Pack | None = None  # its fields may serve an order to a point in the same cell

    def pack_of(self, member: Member) -> Pack:
        return self.packs[_key(member)]

    def join(self, member: Member) -> None:
        pack = self.packs.get(key := _key(member))
        if pack is None:
            pack = self.packs[key] = Pack(member.terrain, key[2], kernels.Guide(member.terrain.kernel))
        pack.size += 1
        self.columns["gathering"][member.slot] = self.gatherings.take((member.order, member.target))
        self.navigator.guides[member.slot] = pack.guide
        self.navigator.may_want_routes = True

    def leave(self, member: Member) -> None:
        pack = self.packs[key := _key(member)]
        pack.size -= 1
        self.gatherings.give_back((member.order, member.target))
        self.navigator.forget_route(member.slot)
        if not pack.size:
            del self.packs[key]
            if pack.fields:
                self._disbanded = pack

    def serve(self, member: Member) -> bool:
        """Gives it the best route that there is. Returns whether that leads all the way."""
        navigator, pack, slot = self.navigator, self.pack_of(member), member.slot
        goal = navigator.goal_of(slot)
        if not goal:  # nothing on the map is open
            navigator.tracks[slot] = kernels.Track(pack.terrain.tables.nodes.lattice, [], goal, navigator.edition)
            pack.fields, pack.guide.basins = [], []
            return False
        if (pack.fields or pack.flees) and (pack.guide.goal, pack.guide.edition) != (goal, navigator.edition):
            self._renew_fields(pack, goal)
            if navigator.has_route(slot):
                return True
        finder, nodes = pack.terrain.finder, pack.terrain.tables.nodes
        closest = member.order == Order.CHASE or member.was_sent or not navigator.has_open_goal(slot)
        path = finder.find_path(nodes.cell(navigator.node_of(slot)), nodes.cell(goal), closest=closest)
        self._charge(pack, CALL + work_of_path(finder, path))
        route = nodes.numbering.nodes_of_pairs(memoryview(path._xy))
        navigator.tracks[slot] = kernels.Track(nodes.lattice, route, goal, navigator.edition)
        if path.found:
            self._widen_fields(pack, goal, path.cost)
        return path.found

    def _renew_fields(self, pack: Pack, goal: int) -> None:
        if pack.flees:
            self._lay_field(pack, 0, goal, SAFE_DISTANCE * max(least_cost(pack.terrain.finder), 1))
        else:
            for level, old in enumerate(pack.fields):
                inner, (old_goal,) = pack.fields[level - 1], old.goal.cells
                if level == 0 or inner.cost(old_goal) > inner.max_cost / 3:
                    self._lay_field(pack, level, goal, old.max_cost)
                elif pack.guide.edition != self.navigator.edition:
                    self._lay_field(pack, level, pack.terrain.tables.nodes.node(old_goal), old.max_cost)
        pack.guide.goal, pack.guide.edition = goal, self.navigator.edition

    def _widen_fields(self, pack: Pack, goal: int, cost: float) -> None:
        """Until they cover a member that is this far away, if the pack is big enough."""
        while not pack.fields or pack.fields[-1].max_cost < cost:
            if pack.size < 4 or _cells_in(pack, len(pack.fields)) > CELLS_PER_MEMBER * pack.size:
                return
            max_cost = 4 * pack.fields[-1].max_cost if pack.fields else NEAREST_REACH * least_cost(pack.terrain.finder)
            self._lay_field(pack, len(pack.fields), goal, max_cost)
            pack.guide.goal, pack.guide.edition = goal, self.navigator.edition

    def _lay_field(self, pack: Pack, level: int, goal: int, max_cost: float) -> None:
        self.flood(pack, level, goal, max_cost)
        self._charge(pack, _cells_in(pack, level) * (4 if pack.flees else 1))

    def _charge(self, pack: Pack, work: int) -> None:
        """On a small map work counts for up to four times as much, so that a tick's planning is about two floods."""
        grid = pack.terrain.finder.grid
        self.allowance.spend(min(max(work * WORK_PER_PERIOD // (2 * grid.width * grid.height), work), 4 * work))

    def flood(self, pack: Pack, level: int, goal: int, max_cost: float) -> None:
        """If the pack has that field already, it is only mended."""
        tables = pack.terrain.tables
        field = self.shared.get(pack.terrain.finder, Goal((tables.nodes.cell(goal),)), max_cost)
        if pack.flees:
            basin = kernels.basin_of(tables.lend(kernels.Escape, field.table(), [goal], 1))
        else:
            basin = kernels.Basin(field.table().distances, max_cost)
        pack.fields[level : level + 1], pack.guide.basins[level : level + 1] = [field], [basin]


def _key(member: Member) -> PackKey:
    return member.terrain, member.target, member.order == Order.FLEE


def _cells_in(pack: Pack, level: int) -> int:
    """At most. A count of those that were really flooded would depend on when the field was last mended."""
    grid, steps = pack.terrain.finder.grid, NEAREST_REACH << 2 * level
    return CALL + min(3 * steps * steps, grid.width * grid.height)
