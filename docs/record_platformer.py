"""Plays examples/platformer_pygame.py with scripted keys and clicks, and saves the GIF that gravity.md shows.

Run it with: python docs/record_platformer.py
"""

import os
import pathlib
import runpy

os.environ["SDL_VIDEODRIVER"] = "dummy"

import pygame
from PIL import Image

DOCS = pathlib.Path(__file__).parent
FRAMES_PER_PICTURE = 3
# For each stretch of play: its frames, the keys across and down, and a cell to click as it begins.
PLAY = [
    (20, 0, 0, None),
    (30, -1, -1, (16, 12)),
    (20, -1, 0, None),
    (40, 1, 0, None),
    (30, 1, -1, None),
    (80, 1, -1, (18, 11)),
    (180, -1, -1, (25, 12)),
    (80, -1, -1, (6, 12)),
    (160, 1, -1, (2, 12)),
    (40, -1, -1, None),
    (30, -1, -1, (9, 6)),
]


def record():
    example = runpy.run_path(str(DOCS.parent / "examples" / "platformer_pygame.py"))
    game, tile = example["Game"](), example["TILE"]
    screen = pygame.Surface((game.grid.width * tile, game.grid.height * tile))
    for frames, across, down, cell in PLAY:
        if cell:
            game.click(game.grid.center(cell))
        for _ in range(frames):
            if game.update(across, down):
                return
            game.draw(screen)
            yield Image.frombytes("RGB", screen.size, pygame.image.tobytes(screen, "RGB"))


if __name__ == "__main__":
    frames = list(record())[::FRAMES_PER_PICTURE]
    palette = frames[0].quantize(16)
    first, *others = (frame.quantize(palette=palette, dither=Image.Dither.NONE) for frame in frames)
    duration = 1000 * FRAMES_PER_PICTURE // 60
    first.save(DOCS / "images" / "platformer.gif", save_all=True, append_images=others, duration=duration, loop=0)
