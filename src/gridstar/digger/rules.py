"""The rules of the game. Distances are in cells, and times in seconds."""

import math
from dataclasses import dataclass
from enum import Enum, auto
from typing import Final

from gridstar import Agent, Crowd, Pathfinder
from gridstar.digger.level import CRAWLER, DIRT, MOLE, TUNNEL, WATCHER, Cell, read_level

MINER_SPEED: Final = 5.5
ENEMY_SPEEDS: Final = {CRAWLER: 3.2, MOLE: 2.8, WATCHER: 3.6}
SCARED_SPEED: Final = 2.0
SIGHT: Final = 7
MEMORY: Final = 3.0
POWER_TIME: Final = 7.0
RESPAWN_TIME: Final = 6.0
INTERLUDE: Final = 1.5
GOLD_SCORE, GEM_SCORE, ENEMY_SCORE = 100, 50, 250


class State(Enum):
    READY = auto()
    PLAYING = auto()
    CAUGHT = auto()
    CLEARED = auto()
    WON = auto()
    LOST = auto()


@dataclass
class Enemy:
    kind: str
    den: Cell
    agent: Agent | None = None  # None while it is knocked out
    returns_at: float = 0.0
    alert_until: float = 0.0


class Game:
    def __init__(self, levels: list[str]) -> None:
        self.levels = levels
        self.restart()

    def restart(self) -> None:
        self.score = 0
        self.lives = 3
        self.clock = 0.0
        self.paused = False
        self._start_level(0)

    @property
    def power(self) -> float:
        """For how much longer the enemies are scared."""
        return max(self._power_until - self.clock, 0)

    @property
    def over(self) -> bool:
        return self.state in (State.WON, State.LOST)

    def update(self, dt: float) -> None:
        if self.paused or self.over:
            return
        self.clock += dt
        if self.state is State.PLAYING:
            self._play(dt)
        elif self.clock >= self._state_since + INTERLUDE:
            self._end_interlude()

    def _start_level(self, number: int) -> None:
        self.number = number
        self.level = read_level(self.levels[number])
        grid = self.level.grid
        # One map, three ways to move: dirt is a wall unless a pathfinder's own legend gives it a cost.
        self._walking = Pathfinder(grid, moves=4)
        self._burrowing = Pathfinder(grid, moves=4, legend={DIRT: 4})
        self._mining = Pathfinder(grid, moves=4, legend={DIRT: 1.5})
        self._start_life()

    def _start_life(self) -> None:
        self.crowd = Crowd(self.level.grid)
        self.miner = self.crowd.add(
            self.level.start, self._mining, speed=MINER_SPEED, solid=False, slowed_by_cost=True, on_enter=self._dig
        )
        self.digging: dict[Agent, Cell] = {}
        self.enemies = [Enemy(kind, den) for den, kind in self.level.dens.items()]
        for enemy in self.enemies:
            self._spawn(enemy)
        self._power_until = 0.0
        self._enter(State.READY)

    def _spawn(self, enemy: Enemy) -> None:
        finder = self._burrowing if enemy.kind == MOLE else self._walking
        enemy.agent = self.crowd.add(enemy.den, finder, speed=0, slowed_by_cost=True, on_enter=self._dig)

    def _dig(self, agent: Agent, cell: Cell) -> None:
        if self.level.grid[cell] == DIRT:
            self.level.grid[cell] = TUNNEL
            self.digging[agent] = cell

    def _play(self, dt: float) -> None:
        for enemy in self.enemies:
            if enemy.agent is not None:
                self._give_orders(enemy, enemy.agent)
            elif self.clock >= enemy.returns_at and self._den_is_free(enemy.den):
                self._spawn(enemy)
        for event in self.crowd.update(dt):
            if event.kind == "entered":
                if self.digging.get(event.agent) == event.cell:
                    del self.digging[event.agent]
                if event.agent is self.miner:
                    self._pick_up(event.cell)
            elif event.kind == "caught" and not self.power and self.level.gold:
                self.lives -= 1
                self._enter(State.CAUGHT if self.lives else State.LOST)
                return
        if self.power:
            self._knock_out(self.miner.touching())
        if not self.level.gold:
            self._enter(State.CLEARED if self.number + 1 < len(self.levels) else State.WON)

    def _give_orders(self, enemy: Enemy, agent: Agent) -> None:
        """Repeating an order changes nothing, so each frame simply says what the enemy should be doing."""
        agent.speed = SCARED_SPEED if self.power else ENEMY_SPEEDS[enemy.kind]
        if enemy.kind == WATCHER and self._sees_miner(agent):
            enemy.alert_until = self.clock + MEMORY
        if self.power:
            agent.flee(self.miner)
        elif enemy.kind != WATCHER or self.clock < enemy.alert_until:
            agent.chase(self.miner)
        else:
            agent.patrol([enemy.den, min(self.level.posts, key=lambda post: math.dist(post, enemy.den))])

    def _sees_miner(self, agent: Agent) -> bool:
        here, there = agent.cell, self.miner.cell
        return math.dist(here, there) <= SIGHT and self._walking.line_is_clear(here, there)

    def _den_is_free(self, den: Cell) -> bool:
        return math.dist(den, self.miner.cell) > 4 and all(agent.cell != den for agent in self.crowd)

    def _pick_up(self, cell: Cell) -> None:
        if cell in self.level.gold:
            self.level.gold.remove(cell)
            self.score += GOLD_SCORE
        if cell in self.level.gems:
            self.level.gems.remove(cell)
            self.score += GEM_SCORE
            self._power_until = self.clock + POWER_TIME

    def _knock_out(self, agents: list[Agent]) -> None:
        for enemy in self.enemies:
            if enemy.agent is not None and enemy.agent in agents:
                self.crowd.remove(enemy.agent)
                self.digging.pop(enemy.agent, None)
                enemy.agent, enemy.returns_at = None, self.clock + RESPAWN_TIME
                self.score += ENEMY_SCORE

    def _enter(self, state: State) -> None:
        self.state, self._state_since = state, self.clock

    def _end_interlude(self) -> None:
        if self.state is State.CAUGHT:
            self._start_life()
        elif self.state is State.CLEARED:
            self._start_level(self.number + 1)
        else:
            self._enter(State.PLAYING)
