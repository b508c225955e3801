import pathlib
import runpy

import pytest

EXAMPLE = pathlib.Path(__file__).parents[2] / "examples" / "platformer_pygame.py"


@pytest.fixture
def example():
    pytest.importorskip("pygame")
    return runpy.run_path(str(EXAMPLE))


def test_a_player_who_stands_still_is_caught_by_jumps_and_falls(example):
    game, kinds = example["Game"](), set()
    for _ in range(600):
        if game.update(0, 0):
            break
        kinds.update(action.kind for action in map(game.crowd.action, game.crowd) if action)
    else:
        pytest.fail("nobody came")
    assert {"walk", "jump", "fall"} <= kinds


def test_the_player_jumps_onto_a_block_and_falls_when_it_is_dug(example):
    game = example["Game"]()
    game.click(game.grid.center((15, 12)))
    for frame in range(50):
        game.update(frame < 14, -(frame < 6))
    assert game.seen_at == (15, 11)
    game.click(game.grid.center((15, 12)))
    for _ in range(20):
        game.update(0, 0)
    assert game.seen_at == (15, 12)


def test_its_window_opens_and_closes(example, monkeypatch):
    pygame, seen = example["pygame"], []

    def flip():
        seen.append(pygame.display.get_surface().get_at((14 * 32 + 16, 12 * 32 + 24)))
        pygame.event.post(pygame.event.Event(pygame.QUIT))

    monkeypatch.setattr(pygame.display, "flip", flip)
    example["main"]()
    assert seen == [pygame.Color("gold")]
