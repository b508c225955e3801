"""The frames of a GIF that shows a group's plan."""

import math
from collections.abc import Iterator, Sequence
from itertools import chain, cycle, groupby, pairwise

from PIL.Image import Image

from gridstar.model.errors import OptionError
from gridstar.model.grid import Grid, frame_of
from gridstar.model.numbers import Cell, Point
from gridstar.model.plan import Plan
from gridstar.render import colors
from gridstar.render.clipping import between
from gridstar.render.drawn_route import DrawnRoute
from gridstar.render.image import Sheet
from gridstar.render.painter import ARROWS_FROM, Painter
from gridstar.render.picture_contents import Scene
from gridstar.render.pillow_canvas import PillowCanvas
from gridstar.render.projection import View
from gridstar.render.sprites import DIAMOND, DISC, Label, Shape
from gridstar.render.terrain_shades import Terrain

_MOST_FRAMES = 200
_MOST_FRAMES_A_TURN = 6
_MARKS = *colors.UNITS, colors.WALL, colors.LINK, colors.HALO


def animate_plan(grid: Grid, sheet: Sheet, plan: Plan) -> tuple[Iterator[Image], list[int]]:
    """The frames, and how many milliseconds each lasts."""
    if not plan:
        raise OptionError(f"this Plan has no moves to draw, as its status is {plan.status}: test `if plan:` first")
    for cell in set(chain.from_iterable(plan.paths)):
        frame_of(grid).checked_cell(cell)
    turns = max(map(len, plan.paths), default=1) - 1
    if frames_a_turn := min((_MOST_FRAMES - 1) // max(turns, 1), _MOST_FRAMES_A_TURN):
        times = [number / frames_a_turn for number in range(turns * frames_a_turn)]
    else:
        times = list(range(0, turns, math.ceil(turns / (_MOST_FRAMES - 1))))
    pause = 60 if frames_a_turn > 2 else 100
    durations = [pause if time else 1000 for time in times]
    return _frames(grid, sheet, plan.paths, [*times, turns]), [*durations, 2000]


def _frames(grid: Grid, sheet: Sheet, paths: Sequence[Sequence[Cell]], times: list[float]) -> Iterator[Image]:
    canvas, view = PillowCanvas(sheet.size), sheet.view
    painter, radius = Painter(canvas, view), max(1, round(view.cell_size * 0.34))
    painter.paint(Scene(grid), Terrain(grid))
    units = list(zip(paths, cycle(colors.UNITS)))
    for path, color in units:
        canvas.stamp(Shape(DIAMOND, max(1, round(radius * 0.75)), color), view.center(path[-1]))
    empty = canvas.image.copy()
    links = frozenset(grid.links)

    for time in times:
        canvas.image.paste(empty)
        turn, share = int(time), time % 1
        if len(units) <= len(colors.UNITS):  # more lines than colours would only confuse
            for path, color in units:
                ahead = [cell for cell, _ in groupby(path[round(time) :])]
                painter.route(DrawnRoute(ahead, ahead, links.intersection(pairwise(ahead))), color, 0.05)
        for number, (path, color) in enumerate(units):
            at = _place(view, path[turn], path[turn + 1], share) if share else view.center(path[turn])
            canvas.stamp(Shape(DISC, radius, color, halo=radius >= 5), at)
            if view.cell_size >= ARROWS_FROM and number < 100:
                canvas.stamp(Label(str(number), round(radius * 1.15), colors.HALO), at)
        yield canvas.in_gif_colors(_MARKS, (colors.GROUND, colors.HALO))


def _place(view: View, a: Cell, b: Cell, share: float) -> Point:
    """Where a unit is, part of the way from one cell to the next. Halfway, it crosses a seam or leaps along a link."""
    if view.frame.steps_between(a, b, diagonals=True) > 1:
        return view.center(a if share < 0.5 else b)
    a, b = (a, view.beside(b, a)) if share < 0.5 else (view.beside(a, b), b)
    return between(view.center(a), view.center(b), share)
