import math
import pathlib
import runpy
from collections import defaultdict
from types import SimpleNamespace

import pytest

EXAMPLE = pathlib.Path(__file__).parents[2] / "examples" / "horde_pygame.py"


def test_the_player_runs_and_strikes(monkeypatch):
    pygame = pytest.importorskip("pygame")
    example = runpy.run_path(str(EXAMPLE))
    game, frames = example["Game"](), []
    (enemy, *others), (x, y) = list(game.swarm)[1:], game.player.position
    for other in others[20:]:
        game.swarm.remove(other)
    enemy.place((x, y - 30))

    def flip():
        frames.append(pygame.display.get_surface().get_at([*map(int, game.player.position)]))
        pygame.event.post(pygame.event.Event(pygame.KEYDOWN if len(frames) < 4 else pygame.QUIT, key=pygame.K_SPACE))

    monkeypatch.setitem(example["main"].__globals__, "Game", lambda: game)
    monkeypatch.setattr(pygame.display, "flip", flip)
    monkeypatch.setattr(pygame.time, "Clock", lambda: SimpleNamespace(tick=lambda fps: 50))
    monkeypatch.setattr(pygame.key, "get_pressed", lambda: defaultdict(bool, {pygame.K_RIGHT: True}))
    example["main"]()
    assert frames == [pygame.Color(game.player.color)] * 4
    assert game.player.position == pytest.approx((x + 26, y))
    assert math.dist(enemy.position, game.player.position) > 90
