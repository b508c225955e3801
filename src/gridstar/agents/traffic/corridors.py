"""Where pushing alone would go on for ever: two agents in a corridor, who each must get past the other.

    ###.#####       A is bound for `a`, and B for `b`. If A pushes, B ends up beyond `a`, and has to push back.
    ....ABba#       So A backs out to the fork instead, and draws B after it. There they can change places.

This is the swap operation of LaCAM* (Okumura, IJCAI 2023).
"""

from typing import Final

from gridstar.agents.state.walker import Walker
from gridstar.agents.state.world import World
from gridstar.agents.traffic.right_of_way import may_move, may_swap
from gridstar.model.numbers import Cell

LONGEST_CORRIDOR: Final = 200


def cannot_get_past(world: World, walker: Walker, other: Walker, cell: Cell) -> bool:
    """Whether the other, at this cell just ahead, would be driven all the way to the walker's goal and want back."""
    if walker.size > 1 or other.size > 1 or may_swap(world, walker, other):
        return False
    way = [walker.cell, *walker.lane(3)]
    if cell not in way[1:] or len(_exits(world, walker, cell, way[way.index(cell) - 1])) > 1:
        return False
    way = [walker.cell, *walker.lane(LONGEST_CORRIDOR)]
    exits: list[Cell] = []
    for index in range(way.index(cell), len(way)):
        exits = _exits(world, walker, way[index], way[index - 1])
        if len(exits) > 1:
            return False
    return len(way) <= LONGEST_CORRIDOR and not any(each in other.lane(len(way) + 1) for each in exits)


def has_fork_behind(world: World, walker: Walker, other: Walker) -> bool:
    previous, cell = other.cell, walker.cell
    for _ in range(LONGEST_CORRIDOR):
        exits = _exits(world, walker, cell, previous)
        if len(exits) != 1:
            return bool(exits)
        previous, cell = cell, exits[0]
    return False


def _exits(world: World, walker: Walker, cell: Cell, previous: Cell) -> list[Cell]:
    """Up to two cells where someone could step aside. A niche does not count if it is taken."""
    moves, holders = walker.ground.moves, world.occupancy.holders
    ways = [each for each in moves(cell) if each != previous]
    exits = [each for each in ways if holders.get(each, walker) is walker][:2]
    for each in ways:
        if len(exits) < 2 and each not in exits and may_move(walker, holders[each]) and len(moves(each)) != 1:
            exits.append(each)
    return exits
