"""Priority inheritance with backtracking (Okumura, Machida, Defago and Tamura, AIJ 2022), for steps that take time.

An agent that wants a held cell lends its rank to the holder, who must find a cell of its own in the same way, or
refuse. Only agents at rest are pushed, and the whole chain sets out at once. If the chain meets an agent that is under
way, the leader waits for it to land, and tries again.
"""

from collections.abc import Iterable
from enum import IntEnum, auto
from itertools import combinations
from typing import Final

from gridstar.agents.bodies.body import Step
from gridstar.agents.bodies.occupancy import parts_of
from gridstar.agents.bodies.spacing import too_close
from gridstar.agents.motion.steps import set_out
from gridstar.agents.orders.trips import Return
from gridstar.agents.state.walker import Walker
from gridstar.agents.state.world import World
from gridstar.agents.traffic.barriers import bars_way
from gridstar.agents.traffic.corridors import cannot_get_past
from gridstar.agents.traffic.options import Option, free_wish, options_of
from gridstar.agents.traffic.right_of_way import (
    are_peers,
    has_arrived_before,
    may_move,
    may_swap,
    outranks,
)
from gridstar.model.numbers import Cell

LONGEST_CHAIN: Final = 100
MOST_ASKED: Final = 200

IN_THE_WAY: Final = 1.5
LAST_RESORT: Final = 10
"""These are added to a step's delay."""


class Outcome(IntEnum):
    """The worse, the greater."""

    MOVES = auto()
    WAITS = auto()
    REFUSED = auto()


class Push:
    """One leader's plan. Nothing changes until `carry_out`."""

    def __init__(self, world: World, leader: Walker) -> None:
        self.world = world
        self.leader = leader
        self.moves: dict[Walker, Option] = {}  # the far end of the chain comes first
        self.awaited: list[Walker] = []
        self.refused: set[Walker] = set()
        self._taken: dict[Cell, None] = {}
        self._chain: list[Walker] = []
        self._asked = 0
        self._lane: set[Cell] | None = None

    def attempt(self, walker: Walker, option: Option) -> Outcome:
        """Clears the cell for the walker, and adds its step to the plan. A refusal leaves the plan as it was."""
        world, leader = self.world, self.leader
        holders = [other for other in world.occupancy.obstacles(walker, option.cell) if other not in self.moves]
        if bars_way(world, walker, option.cell, leader):
            return Outcome.REFUSED
        if holders == [leader] and self._closes_ring(walker, option.cell):
            holders = []
        if not all(self._can_ask(walker, other) for other in holders):
            return Outcome.REFUSED
        before = len(self.moves), len(self._taken), len(self.awaited)
        self._taken.update(dict.fromkeys(parts_of(option.cell, walker.size)))
        self._chain.append(walker)
        outcome = Outcome.MOVES
        for other in holders:
            if other not in self.moves and outcome is not Outcome.REFUSED:
                self.awaited.append(other)
                outcome = max(outcome, self._dislodge(other) if other.step is None else Outcome.WAITS)
        self._chain.pop()
        if outcome is Outcome.REFUSED:
            self._undo(*before)
        elif outcome is Outcome.MOVES:
            self.moves[walker] = option
        return outcome

    def carry_out(self) -> bool:
        homes = {walker: walker.cell for walker in self.moves if self.comes_back(walker)}
        gains = {walker: _true_gain(walker, option) for walker, option in self.moves.items()}
        if not set_out(self.world, {walker: option.cell for walker, option in self.moves.items()}):
            return False
        now = self.world.agenda.now
        for walker, gain in gains.items():
            if walker in homes and walker.task is None:
                walker.task = Return(homes[walker])
                walker.priority.restart(now)
            walker.priority.record(gain, now)
        return True

    def comes_back(self, walker: Walker) -> bool:
        return walker.task is None

    def can_push(self, pusher: Walker, other: Walker) -> bool:
        leader = self.leader
        if other is leader.target or has_arrived_before(leader, other):
            return False
        return may_move(pusher, other) and outranks(leader, other)

    def ways_out(self, walker: Walker) -> Iterable[Option]:
        if (option := free_wish(self.world, walker)) and not self._hindrance(walker, option):
            yield option  # that mostly does, and saves rating the rest
        options = options_of(self.world, walker)
        yield from sorted(
            [Option(each.delay + self._hindrance(walker, each), each.cell, each.gain) for each in options]
        )

    def _can_ask(self, pusher: Walker, other: Walker) -> bool:
        if other in self.refused or other in self._chain or other in self.world.paused:
            return False
        return (other.step is not None and pusher is self.leader) or self.can_push(pusher, other)

    def _dislodge(self, walker: Walker) -> Outcome:
        """A big unit may need more than one step to get clear, and then the others wait for it."""
        self._asked += 1
        if self._asked <= MOST_ASKED and len(self._chain) < LONGEST_CHAIN:
            in_way, options = self._taken_at(walker, walker.cell), self.ways_out(walker)
            if walker.size > 1 and (len(self._chain) > 1 or are_peers(self.leader, walker)):
                # In a throng it gets clear at once if it can, or all those behind it would have to make way twice.
                options = sorted(options, key=lambda option: bool(self._taken_at(walker, option.cell)))
            for option in options:
                still_in_way = self._taken_at(walker, option.cell)
                if still_in_way < in_way and (outcome := self.attempt(walker, option)) is not Outcome.REFUSED:
                    return Outcome.WAITS if still_in_way else outcome
        self.refused.add(walker)
        return Outcome.REFUSED

    def _taken_at(self, walker: Walker, cell: Cell) -> set[Cell]:
        return self._taken.keys() & parts_of(cell, walker.size)

    def _hindrance(self, walker: Walker, option: Option) -> float:
        """One that is pushed gets off the leader's way, unless it is going that way too and can be passed later."""
        leader, cell = self.leader, option.cell
        if cell == leader.cell and cell != walker.wish:
            return LAST_RESORT
        if self._lane is None:
            self._lane = {part for each in leader.lane(leader.size + 3) for part in parts_of(each, leader.size)}
        share = len(self._lane.intersection(parts_of(cell, walker.size))) / walker.size**2
        if share and len(self._chain) == 1 and cannot_get_past(self.world, leader, walker, cell):
            return LAST_RESORT
        return 0.0 if option.gain > 0 else IN_THE_WAY * share

    def _closes_ring(self, walker: Walker, cell: Cell) -> bool:
        """Whether the chain may end in the cell that the leader leaves, with all of it moving at once."""
        ring = [*self._chain, walker]
        if len(ring) == 2:
            return may_swap(self.world, *ring)
        if any(member.size > 1 for member in ring):
            return False
        ends = [*(member.cell for member in ring[1:]), cell]
        if any(member.ground.is_link(member.cell, end) for member, end in zip(ring, ends, strict=True)):
            return False
        steps = [(each, Step(each.cell, end, 1, False).timed(0, 1)) for each, end in zip(ring, ends, strict=True)]
        return not any(too_close(*ours, *theirs, 0) for ours, theirs in combinations(steps, 2))

    def _undo(self, moves: int, taken: int, awaited: int) -> None:
        while len(self.moves) > moves:
            self.moves.popitem()
        while len(self._taken) > taken:
            self._taken.popitem()
        del self.awaited[awaited:]


def _true_gain(walker: Walker, option: Option) -> float:
    """A step straight back loses what the return costs, or being pushed to and fro could pass for progress."""
    ground = walker.ground
    if option.gain > 0 or option.gain > -ground.cost_of(walker.cell, option.cell, 0):
        return option.gain
    return -ground.cost_of(option.cell, walker.cell, -option.gain)
