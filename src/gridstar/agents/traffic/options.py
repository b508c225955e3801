"""Ranks an agent's steps by how late each would bring it to its goal, waiting included. That is what overtakes."""

from typing import Final, NamedTuple

from gridstar.agents.bodies.ground import Moves
from gridstar.agents.state.walker import Walker
from gridstar.agents.state.world import World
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
    wish, moves = walker.wish, walker.ground.moves(walker.cell)
    if wish is None or wish not in moves or world.occupancy.obstacles(walker, wish):
        return None
    return Option(0.0, wish, walker.gains({wish: moves[wish]})[wish] if walker.priority.lost else moves[wish])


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
    now, step_time, wait = world.agenda.now, walker.step_time, 0.0
    for other in occupancy.obstacles(walker, cell):
        landing = BOTHER if other.step is None else (other.step.until - now) / step_time + BOTHER / 3
        slowness = walker.speed / other.speed - 1 if other.speed and not pushed else 0.0
        wait = max(wait, landing + max(slowness, 0))
    for other in occupancy.leaving(walker, cell):
        if other.step is not None:
            wait = max(wait, (other.step.until - now) / step_time - 1)
    return wait
