"""What keeps an agent out of a cell that nobody holds."""

from gridstar.agents.motion.steps import new_step
from gridstar.agents.motion.timing import paused_in_way
from gridstar.agents.orders.steering import Steer
from gridstar.agents.state.walker import Walker
from gridstar.agents.state.world import World
from gridstar.agents.traffic.right_of_way import are_peers, is_gridlock
from gridstar.model.numbers import Cell
from gridstar.model.topology import footprint


def bars_way(world: World, walker: Walker, cell: Cell, leader: Walker) -> Walker | None:
    """An agent that does not hold the cell, and yet keeps this one out of it, even with the leader's rank."""
    if world.paused and (paused := paused_in_way(world, walker, new_step(walker, cell))):
        return paused
    if claims := world.waiting.claims:
        for part in footprint(cell, walker.size):
            if world.occupancy.holders.get(part) is not walker:
                for claimant in sorted(claims.get(part, ()), key=lambda each: each.rank):
                    if claimant.rank < leader.rank and claimant is not walker:
                        return claimant
    if walker is leader and walker.size > 1 and walker.shove is None and type(walker.task) is not Steer:
        return _would_wedge(world, walker, cell)
    return None


def _would_wedge(world: World, walker: Walker, cell: Cell) -> Walker | None:
    """A peer just ahead, whose own next step this one would block. Then neither could go on, nor be pushed back.

    AA#
    AA.      A is bound for the gate, and needs the row below its own.
    ...  <-  So B keeps out of that row until A has gone.
    BB#
    BB#
    """
    gained = set(footprint(cell, walker.size)).difference(footprint(walker.cell, walker.size))
    ahead = (other for each in walker.lane(walker.size) for other in world.occupancy.obstacles(walker, each))
    for other in dict.fromkeys(ahead):
        if other.size > 1 and are_peers(walker, other) and not is_gridlock(walker, other):
            lane = other.lane(3)
            onward = lane[lane.index(other.cell) + 1 :] if other.cell in lane else lane  # in mid-step it lags behind
            if onward and not gained.isdisjoint(footprint(onward[0], other.size)):
                return other
    return None
