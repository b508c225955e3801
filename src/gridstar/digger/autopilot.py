"""Plays the miner: it goes for the nearest prize that it can reach ahead of every enemy, and get away from."""

import math
from typing import Final

from gridstar.digger.level import Cell
from gridstar.digger.rules import ENEMY_SPEEDS, MINER_SPEED, Game

TICK: Final = 1 / 60
HORIZON: Final = 14
WAY_OUT: Final = 11
MARGIN: Final = 0.5
"""The seconds by which the miner wants to be first."""

PRESSED: Final = 2.0
"""It saves the gems until an enemy is this many seconds away."""


def play(game: Game) -> None:
    """Gives the miner its next step, once it has begun the last."""
    if len(game.miner.path) > 1:
        return
    here, finder = game.miner.cell, game.miner.finder
    danger = _danger(game)
    nearby = finder.reach(here, HORIZON)
    lead = {cell: danger.get(cell, math.inf) - cost / MINER_SPEED for cell, cost in nearby.items()}
    # When it is hard pressed, any cell that is no worse than its own will do.
    unsafe = [cell for cell in nearby if lead[cell] < min(MARGIN, lead[here])]
    refuges, gold = finder.reach(here, HORIZON, blocked=unsafe), game.level.gold
    traps = [cell for cell in gold if len(gold) > 1 and cell in refuges and _is_trap(game, cell, refuges[cell], danger)]
    prizes = [cell for cell in gold if cell not in traps] + (game.level.gems if lead[here] < PRESSED else [])
    path = finder.find_nearest(here, prizes, blocked=unsafe) if prizes else None
    if not path:
        path = refuges.path(max(refuges, key=lambda cell: (lead[cell], refuges[cell])))
    game.miner.go_to(path[min(1, len(path) - 1)])


def _is_trap(game: Game, prize: Cell, cost: float, danger: dict[Cell, float]) -> bool:
    """Whether the enemies could shut every long way out of a cell that costs this much to get to."""
    finder = game.miner.finder
    around = finder.reach(prize, WAY_OUT)
    shut = [cell for cell, more in around.items() if danger.get(cell, math.inf) < (cost + more) / MINER_SPEED + 0.2]
    return prize in shut or max(finder.reach(prize, WAY_OUT, blocked=shut).values()) <= max(around.values()) - 1.5


def _danger(game: Game) -> dict[Cell, float]:
    """In how many seconds an enemy could touch each cell."""
    danger: dict[Cell, float] = {}
    for enemy in game.enemies:
        if enemy.agent is not None:
            for (x, y), cost in enemy.agent.finder.reach(enemy.agent.cell, HORIZON).items():
                seconds = cost / ENEMY_SPEEDS[enemy.kind] + game.power
                for cell in (x, y), (x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1):
                    danger[cell] = min(seconds, danger.get(cell, math.inf))
    return danger
