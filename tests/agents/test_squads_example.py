"""Plays the example with a scripted mouse."""

import pathlib
import runpy
from collections import defaultdict
from types import SimpleNamespace

import pytest

from gridstar import Crowd

EXAMPLE = pathlib.Path(__file__).parents[2] / "examples" / "squads_pygame.py"


def test_a_dragged_selection_goes_through_the_gate_and_comes_to_rest(monkeypatch):
    pygame = pytest.importorskip("pygame")
    down, up, post = pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP, pygame.event.post
    mouse = [(down, (5, 5)), (pygame.MOUSEMOTION, (99, 99)), (up, (330, 380)), (down, (590, 228)), (up, (590, 228))]
    frames, update = [], Crowd.update

    def flip():
        if len(frames) == 1:
            for kind, position in mouse:
                post(pygame.event.Event(kind, pos=position, button=1))
        if len(frames) == 44:
            assert pygame.display.get_surface().get_at((60, 132)) == pygame.Color("#d8e2c8")  # where one stood
            post(pygame.event.Event(pygame.QUIT))

    monkeypatch.setattr(Crowd, "update", lambda crowd, dt: frames.append(update(crowd, dt)))
    monkeypatch.setattr(pygame.display, "flip", flip)
    monkeypatch.setattr(pygame.time, "Clock", lambda: SimpleNamespace(tick=lambda fps: 500))
    runpy.run_path(str(EXAMPLE), run_name="__main__")

    trails, events = defaultdict(list), [event for frame in frames for event in frame]
    for event in events:
        if event.kind == "entered":
            trails[event.agent].append(event.cell)
    assert [event.kind for event in events].count("arrived") == len(trails) == 33
    assert all(trail[-1][0] > 18 for trail in trails.values())
    assert not any(frames[-8:])
    to_and_fro = sum(a == b for trail in trails.values() for a, b in zip(trail, trail[2:], strict=False))
    assert to_and_fro < 0.02 * sum(map(len, trails.values()))
