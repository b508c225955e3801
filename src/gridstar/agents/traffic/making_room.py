"""How a group fills its site: one that is outside pushes those inside toward the nearest gap."""

import math
from collections.abc import Iterable

from gridstar.agents.bodies.ground import Ground
from gridstar.agents.orders.gathering import Gather, Gathering
from gridstar.agents.state.walker import Walker
from gridstar.agents.state.world import World
from gridstar.agents.traffic.options import Option, options_of
from gridstar.agents.traffic.pushing import Push
from gridstar.agents.traffic.right_of_way import is_spoken_for
from gridstar.agents.traffic.wishes import fall_idle
from gridstar.model.topology import footprint
from gridstar.queries.field import FlowField


class Squeeze(Push):
    """It always ends: the leader gets nearer, and nobody who is inside is pushed out."""

    def __init__(self, world: World, leader: Walker, gathering: Gathering) -> None:
        super().__init__(world, leader)
        self._gathering = gathering
        self._gaps = gathering.gaps(world.occupancy)
        self._fields: dict[Ground, FlowField] = {}

    def comes_back(self, walker: Walker) -> bool:
        return walker.task is None and walker not in self._gathering.members

    def can_push(self, pusher: Walker, other: Walker) -> bool:
        if other not in self._gathering.members:
            return super().can_push(pusher, other)
        can_move = other.speed > 0 and other.shove is None and not is_spoken_for(self.leader, other)
        return can_move and bool(self._gaps) and makes_room(self._gathering, other)

    def ways_out(self, walker: Walker) -> Iterable[Option]:
        gathering = self._gathering
        if walker not in gathering.members:
            return super().ways_out(walker)
        inside, to_gap = gathering.contains(walker.cell, walker.size), self._to_gaps(walker).cost
        # A big unit that merely dodged might wedge itself against the next, in the mouth of a gate.
        limit = to_gap(walker.cell) if walker.size > 1 else math.inf
        return sorted(
            option._replace(delay=to_gap(option.cell))
            for option in options_of(self.world, walker)
            if option.cell != self.leader.cell and (not inside or gathering.contains(option.cell, walker.size))
            if to_gap(option.cell) <= limit
        )

    def _to_gaps(self, walker: Walker) -> FlowField:
        """The way to the nearest gap that is big enough for it."""
        if walker.ground not in self._fields:
            gaps, size = self._gaps, walker.size
            fitting = gaps if size == 1 else [gap for gap in gaps if all(part in gaps for part in footprint(gap, size))]
            self._fields[walker.ground] = walker.finder.flow_field(fitting, max_cost=2 * self._gathering.radius + size)
        return self._fields[walker.ground]


def is_on_site(walker: Walker) -> bool:
    """Whether it is a member of a group who has yet to arrive, and could do so where it is."""
    task = walker.task
    return type(task) is Gather and walker.shove is None and task.gathering.contains(walker.cell, walker.size)


def settle(world: World, walker: Walker) -> None:
    """Makes this the member's place."""
    if type(walker.task) is Gather:
        walker.task.stop_here(walker)
    fall_idle(world, walker)


def makes_room(gathering: Gathering, walker: Walker) -> bool:
    return walker in gathering.members and (walker.task is None or gathering.contains(walker.cell, walker.size))
