"""Has the agents take in that the map has changed."""

from itertools import product
from typing import Final

from gridstar.agents.catches import foresee
from gridstar.agents.decisions import is_trapped
from gridstar.agents.motion import check_step
from gridstar.agents.scene import Scene
from gridstar.model.numbers import Cell

SQUARE: Final = 8
MARGIN: Final = 3
"""An edit further than this from an agent of size 1 changes neither its step nor whom it touches."""


def survey(scene: Scene) -> None:
    revision, edits = scene.grid.revision, scene.unsurveyed_edits()
    squares = None if edits is None else _squares_near(edits)
    for walker in list(scene.walkers):
        step = walker.step
        if walker.removed:
            continue
        if step is None and walker.order is not None and not walker.order.finished:
            scene.agenda.wake(walker)  # an edit anywhere may change its route
        if squares is not None and walker.size == 1 and (step is None or not step.link):
            x, y = walker.cell
            if (x // SQUARE, y // SQUARE) not in squares:
                continue
        if step is None:
            is_trapped(scene, walker)
        else:
            check_step(scene, walker, step)
        foresee(scene, walker)
    scene.queues.stir()
    scene.surveyed_revision, scene.surveyed_at, scene.saved_edits = revision, scene.agenda.now, []


def _squares_near(edits: list[tuple[Cell, Cell]]) -> set[Cell]:
    squares: set[Cell] = set()
    for lowest, highest in edits:
        xs, ys = (range((lowest[i] - MARGIN) // SQUARE, (highest[i] + MARGIN) // SQUARE + 1) for i in (0, 1))
        squares.update(product(xs, ys))
    return squares
