"""Plays examples/horde_pygame.py with a scripted player, and saves the GIF that swarm.md shows.

Run it with: python docs/record_horde.py
"""

import os
import pathlib
import runpy

os.environ["SDL_VIDEODRIVER"] = "dummy"

import pygame
from PIL import Image

DOCS = pathlib.Path(__file__).parent
FPS = 12.5
FRAMES = range(24, 104)
SHRINK = 0.55
RUNS = {20: (28, 19), 38: (19, 19), 62: (8, 16), 88: (12, 5)}
"""The frames at which the player sets out, and for which cell."""
BLOWS = 56, 70, 92


def record():
    example = runpy.run_path(str(DOCS.parent / "examples" / "horde_pygame.py"))
    game = example["Game"]()
    screen = pygame.Surface((game.grid.width * example["TILE"], game.grid.height * example["TILE"]))
    for frame in range(FRAMES.stop):
        if frame in RUNS:
            game.player.go_to(game.grid.center(RUNS[frame]))
        if frame in BLOWS:
            game.strike()
        game.update(1 / FPS)
        if frame in FRAMES:
            game.draw(screen)
            small = pygame.transform.scale_by(screen, SHRINK)
            yield Image.frombytes("RGB", small.size, pygame.image.tobytes(small, "RGB"))


if __name__ == "__main__":
    frames = list(record())
    palette = frames[0].quantize(8)
    first, *others = (frame.quantize(palette=palette, dither=Image.Dither.NONE) for frame in frames)
    first.save(DOCS / "images" / "horde.gif", save_all=True, append_images=others, duration=1000 / FPS, loop=0)
