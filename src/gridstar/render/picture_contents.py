"""What a picture shows. Text, images and pygame surfaces are all drawn from a `Scene`."""

import math
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import TypedDict

from gridstar.model.errors import OptionError, shown
from gridstar.model.grid import Grid, frame_of
from gridstar.model.numbers import Cell, Pair, checked_collection
from gridstar.model.path import Path
from gridstar.model.polyline import Polyline
from gridstar.queries.actions import foothold_below
from gridstar.queries.field import FlowField
from gridstar.queries.textbook_a_star import Step
from gridstar.render.drawn_route import DrawnRoute
from gridstar.render.search_lists import SearchLists, checked_steps


class Overlays(TypedDict, total=False):
    """The keywords that every picture takes."""

    start: Pair | None
    goal: Pair | None
    trace: Iterable[Step] | None
    field: FlowField | None
    area: Iterable[Pair] | None


@dataclass
class Scene:
    grid: Grid
    route: DrawnRoute = field(default_factory=DrawnRoute)
    start: Cell | None = None
    goal: Cell | None = None
    search: SearchLists | None = None
    flow: FlowField | None = None
    area: Mapping[Cell, float | None] = field(default_factory=dict)

    def flow_from(self, cell: Cell) -> Cell | None:
        return None if self.flow is None or _is_in_air(self.flow, cell) else self.flow.next(cell)

    def flow_cost(self, cell: Cell) -> float:
        return math.inf if self.flow is None or _is_in_air(self.flow, cell) else self.flow.cost(cell)


def checked_scene(grid: Grid, path: Iterable[Pair] | None, overlays: Overlays) -> Scene:
    """The scene that a user's arguments describe."""
    check_grid(grid)
    for name in overlays.keys() - Overlays.__optional_keys__:
        raise OptionError(f"there is no overlay called {name}: choose from {', '.join(Overlays.__annotations__)}")
    scene = Scene(grid, flow=overlays.get("field"))
    if not isinstance(scene.flow, FlowField | None):
        raise OptionError(f"field is what finder.flow_field(goals) gives, not {shown(scene.flow)}")

    if (area := overlays.get("area")) is not None:
        costs = area if isinstance(area, Mapping) else {}
        scene.area = {cell: costs.get(cell) for cell in _cells_on(grid, area, "area")}

    if (trace := overlays.get("trace")) is not None:
        scene.search = SearchLists(grid)
        for step in checked_steps(grid, trace):
            scene.search.take(step)
        scene.start = scene.search.start
        path = scene.search.path if path is None else path

    if path is not None:
        scene.route = _checked_route(grid, path)
    if cells := scene.route.cells:
        scene.start = cells[0]
        scene.goal = None if isinstance(path, Path) and not path.found else cells[-1]

    scene.start = _checked_end(grid, overlays.get("start")) or scene.start
    scene.goal = _checked_end(grid, overlays.get("goal")) or scene.goal
    return scene


def check_grid(grid: object) -> None:
    if not isinstance(grid, Grid):
        raise OptionError(f"a picture is drawn from a Grid, such as finder.grid, not from {shown(grid)}")


def _checked_route(grid: Grid, path: Iterable[Pair]) -> DrawnRoute:
    if isinstance(path, Polyline):
        return DrawnRoute.along(path, grid)
    cells = _cells_on(grid, path, "path")
    return DrawnRoute.of(path, grid) if isinstance(path, Path) else DrawnRoute(cells, cells)


def _checked_end(grid: Grid, end: Pair | None) -> Cell | None:
    return None if end is None else frame_of(grid).checked_cell(end)


def _cells_on(grid: Grid, values: object, name: str) -> list[Cell]:
    return list(map(frame_of(grid).checked_cell, checked_collection(values, name)))


def _is_in_air(flow: FlowField, cell: Cell) -> bool:
    """A field answers for such a cell as for the foothold below it, which a picture shows already."""
    return flow._tables.rules.gravity is not None and foothold_below(flow._tables, cell) != cell
