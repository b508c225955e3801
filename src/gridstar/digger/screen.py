"""Draws a game. It changes nothing."""

import math
from functools import lru_cache
from typing import Final

import pygame

from gridstar import Agent
from gridstar.digger.art import COLORS, TILE, sprite
from gridstar.digger.level import CRAWLER, MOLE, ROCK, TUNNEL, WATCHER
from gridstar.digger.rules import POWER_TIME, Game, State

BAR: Final = 40
DARK, LIGHT, GOLD, FAINT = COLORS["k"], COLORS["w"], COLORS["y"], COLORS["l"]
PATH_COLORS: Final = {CRAWLER: COLORS["r"], MOLE: COLORS["g"], WATCHER: COLORS["p"]}
HELP: Final = (
    "Arrows or WASD: dig      Click: walk there      Tab: enemy paths      P: pause      R: restart      Esc: quit"
)
BANNERS: Final = {
    State.READY: "Get ready!",
    State.CAUGHT: "Caught!",
    State.CLEARED: "Level cleared!",
    State.WON: "You win! Press R to play again",
    State.LOST: "Game over. Press R to try again",
}


def window_size(game: Game) -> tuple[int, int]:
    return game.level.grid.width * TILE, game.level.grid.height * TILE + 2 * BAR


def world_position(pixel: tuple[int, int]) -> tuple[float, float]:
    return pixel[0] / TILE, (pixel[1] - BAR) / TILE


def draw(surface: pygame.Surface, game: Game, *, show_paths: bool) -> None:
    surface.fill(DARK)
    _draw_ground(surface, game)
    if show_paths:
        _draw_paths(surface, game)
    # They blink back to their own colours as the power runs out.
    scared = game.power > 2 or game.power % 0.4 > 0.2
    for enemy in game.enemies:
        if enemy.agent is not None:
            _draw_creature(surface, enemy.kind, enemy.agent, scared=scared)
    _draw_creature(surface, "miner", game.miner, scared=False)
    _draw_bars(surface, game)
    if banner := "Paused" if game.paused else BANNERS.get(game.state):
        text, middle = _text(banner, 52, GOLD), surface.get_rect().center
        box = text.get_rect(center=middle).inflate(56, 36)
        pygame.draw.rect(surface, DARK, box, border_radius=8)
        pygame.draw.rect(surface, GOLD, box, width=3, border_radius=8)
        surface.blit(text, text.get_rect(center=middle))


def _square(position: tuple[float, float]) -> pygame.Rect:
    """The pixels of a tile centred on a world position."""
    return pygame.Rect(round((position[0] - 0.5) * TILE), round((position[1] - 0.5) * TILE) + BAR, TILE, TILE)


@lru_cache(maxsize=1)
def _soil(width: int, height: int) -> pygame.Surface:
    soil = pygame.Surface((width * TILE, height * TILE))
    soil.blits([(sprite("dirt"), (x * TILE, y * TILE)) for x in range(width) for y in range(height)])
    return soil


def _draw_ground(surface: pygame.Surface, game: Game) -> None:
    grid = game.level.grid
    surface.blit(_soil(grid.width, grid.height), (0, BAR))
    # A cell is a tunnel as soon as the step into it begins, but it should be seen to crumble as the digger advances.
    tunnels = set(grid.find(TUNNEL)) - set(game.digging.values())
    holes = [_square(grid.center(cell)) for cell in tunnels]
    for x, y in tunnels:
        holes += [
            _square((x + 0.5 + dx / 2, y + 0.5 + dy / 2)) for dx, dy in ((1, 0), (0, 1)) if (x + dx, y + dy) in tunnels
        ]
    for agent, (x, y) in game.digging.items():
        dx, dy = agent.direction
        holes.append(_square(agent.position).union(_square((x + 0.5 - dx, y + 0.5 - dy))))
    for hole in holes:
        pygame.draw.rect(surface, "#2a1a1c", hole, border_radius=9)
    for name, cells in ("rock", grid.find(ROCK)), ("gold", game.level.gold), ("gem", game.level.gems):
        for cell in cells:
            surface.blit(sprite(name), _square(grid.center(cell)))


def _draw_paths(surface: pygame.Surface, game: Game) -> None:
    for number, enemy in enumerate(game.enemies):
        if enemy.agent is not None and enemy.agent.path:
            shift = 4 * number - 2 * len(game.enemies)  # side by side, where they share a tunnel
            positions = enemy.agent.position, *enemy.agent.path.points()
            points = [_square(position).move(shift, shift).center for position in positions]
            pygame.draw.lines(surface, PATH_COLORS[enemy.kind], False, points, 3)
            pygame.draw.circle(surface, PATH_COLORS[enemy.kind], points[-1], 5)


def _draw_creature(surface: pygame.Surface, name: str, agent: Agent, *, scared: bool) -> None:
    hop = round(3 * abs(math.cos(math.pi * sum(agent.position) + math.pi / 2)))
    picture = sprite(name, mirrored=agent.direction[0] < 0, scared=scared)
    surface.blit(picture, _square(agent.position).move(0, -hop))


def _draw_bars(surface: pygame.Surface, game: Game) -> None:
    width, height = surface.get_size()
    labels = (
        f"SCORE {game.score:05}",
        f"LEVEL {game.number + 1}/{len(game.levels)}",
        f"GOLD LEFT {len(game.level.gold)}",
    )
    for column, label in enumerate(labels):
        surface.blit(_text(label, 30, LIGHT if column else GOLD), (14 + 180 * column, 11))
    if game.power:
        pygame.draw.rect(surface, COLORS["c"], (570, 13, 170 * game.power / POWER_TIME, 14), border_radius=4)
    for life in range(game.lives):
        surface.blit(sprite("miner"), (width - (life + 1) * (TILE + 4), 2))
    keys = _text(HELP, 22, FAINT)
    surface.blit(keys, keys.get_rect(center=(width // 2, height - BAR // 2)))


@lru_cache(maxsize=32)
def _text(words: str, size: int, color: str) -> pygame.Surface:
    return pygame.font.Font(None, size).render(words, True, color)
