"""Ranks an agent's steps by how late each would bring it to its goal, waiting included. That is what overtakes."""

from typing import Final, NamedTuple

from gridstar.agents.bodies.ground import Moves
from gridstar.agents.state.walker import Walker
from gridstar.agents.state.world import World
from gridstar.model.limits import WALL
from gridstar.model.numbers import Cell

BOTHER: Final = 0.3
"""A cell whose holder has to move first counts as this many steps further."""


class Option(NamedTuple):
    delay: float  # in steps
    cell: Cell
    gain: float  # how much nearer to its goal it brings the agent, in costs


def options_of(world: World, walker: Walker) -> list[Option]:
    """All the steps that the agent could take. It does not drop off a ledge to make way."""
    ground, here = walker.ground, walker.cell
    moves = ground.moves(here)
    options = _rated(world, walker, moves, walker.gains(moves), pushed=True)
    if ground.has_one_way_steps() or ground.links:
        return [option for option in options if option.gain > 0 or here in ground.moves(option.cell)]
    return options


def forward_options(world: World, walker: Walker, wish: Cell) -> list[Option]:
    """The step that it wishes, and those to either side of it that lead nearer too, the quickest first."""
    moves = walker.ground.surroundings.moves_toward(walker.cell, wish)
    moves.setdefault(wish, 1)
    gains = {cell: gain for cell, gain in walker.gains(moves).items() if gain > 0 or cell == wish}
    return sorted(_rated(world, walker, moves, gains, pushed=False))


def free_wish(world: World, walker: Walker) -> Option | None:
    """The step that the agent wishes, if that is legal and nobody holds the cell."""
    wish = walker.wish
    if wish is None or world.occupancy.obstacles(walker, wish) or walker.ground.cost_of(walker.cell, wish) == WALL:
        return None
    return Option(0.0, wish, gain_of(walker, wish))


def gain_of(walker: Walker, wish: Cell) -> float:
    """Until an agent has been pushed back, all that matters is that its step is a gain."""
    if not walker.priority.lost:
        return 1.0
    return walker.gains({wish: walker.ground.cost_of(walker.cell, wish, 0)})[wish]


def _rated(world: World, walker: Walker, moves: Moves, gains: dict[Cell, float], *, pushed: bool) -> list[Option]:
    """An agent that digs does not do so to dodge."""
    options, step_cost = [], min(moves.values(), default=1)
    for cell, gain in gains.items():
        if cell == walker.wish:
            options.append(Option(_wait_for(world, walker, cell, pushed), cell, max(gain, 0) or moves[cell]))
        elif walker.on_enter is None or not walker.ground.is_solid_by_grid(cell):
            # Ties must not always go one way, or the same dance could repeat itself for ever.
            toss = 1 + hash((cell, walker.serial, world.agenda.tick)) % 1021
            delay = (moves[cell] - gain) / step_cost + _wait_for(world, walker, cell, pushed) + toss * 1e-6
            options.append(Option(delay, cell, gain))
    return options


def _wait_for(world: World, walker: Walker, cell: Cell, pushed: bool) -> float:
    """For how many of its own steps others would hold the agent back. One that is pushed is in no hurry."""
    occupancy = world.occupancy
    if walker.size == 1 and cell not in occupancy.holders and cell not in occupancy.leavers:
        return 0.0
    now, wait = world.agenda.now, 0.0
    pace = walker.speed / world.strides.straight
    for other in occupancy.obstacles(walker, cell):
        delay = BOTHER if other.step is None else (other.step.until - now) * pace + BOTHER / 3
        if walker.speed > other.speed > 0 and not pushed:
            delay += walker.speed / other.speed - 1
        if delay > wait:
            wait = delay
    for other in occupancy.leaving(walker, cell):
        if other.step is not None and (delay := (other.step.until - now) * pace - 1) > wait:
            wait = delay
    return wait
