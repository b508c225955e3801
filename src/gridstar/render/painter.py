"""Draws a scene on a canvas. The work depends on what is in view, and small cells get less detail."""

import math
from collections.abc import Callable, Sequence
from itertools import chain, pairwise

from gridstar.model.numbers import Cell, Point
from gridstar.render import colors
from gridstar.render.canvas import Canvas
from gridstar.render.cell_shapes import fill_cells
from gridstar.render.clipping import between, runs_in_view
from gridstar.render.colors import Color
from gridstar.render.drawn_route import DrawnRoute
from gridstar.render.picture_contents import Scene
from gridstar.render.projection import View, bearing
from gridstar.render.search_lists import SearchLists
from gridstar.render.sprites import ARROW, ARROWHEAD, DIAMOND, DISC, Border, Label, Outline, Shape
from gridstar.render.terrain_shades import Terrain

# The smallest cells, in pixels, that have room for each detail.
_RULES_FROM = 8
ARROWS_FROM = 20
_NUMBERS_FROM = 44

_ARC_PARTS = 48

_START = DISC, colors.START, 1
_GOAL = DIAMOND, colors.GOAL, 1.25


class Painter:
    def __init__(self, canvas: Canvas, view: View) -> None:
        self._canvas = canvas
        self._view = view
        self._window = view.window(*canvas.size)
        self._cell = view.cell_size
        self._arrows: dict[tuple[int, ...], Shape] = {}
        # On a big map the path and its ends must be wider than a cell, or nobody would find them.
        self._fine = min(max(view.width, view.height), max(canvas.size), 2048) / 400

    def paint(self, scene: Scene, terrain: Terrain, *, ruled: bool = True) -> None:
        if not self._window.area:
            return
        ruled = ruled and self._cell >= _RULES_FROM
        fill_cells(self._canvas, self._view, self._window, self._codes(scene, terrain), ruled=ruled)
        if self._cell >= ARROWS_FROM:
            self._cell_marks(scene)
        self._thin_walls(scene)
        self._links(scene)
        self.route(scene.route, colors.PATH, 0.16)
        self.ends(scene)
        if self._cell >= _NUMBERS_FROM:
            self._numbers(scene)

    def route(self, route: DrawnRoute, color: Color, thickness: float) -> None:
        """`thickness` is in cells. A flight is an arc, any other link is dotted, and a step across a seam is halved."""
        view, width = self._view, max(1, round(self._cell * thickness), round(self._fine * thickness * 7))
        points = [
            *map(view.pixel_at, route.positions),
            *(view.center(corner, route.footprint) for corner in route.corners[:1]),
        ]
        for a, b in pairwise(route.corners):
            there = view.center(b, route.footprint)
            if flight := route.flights.get((a, b)):
                points += (
                    view.pixel_at(flight.at(flight.seconds * part / _ARC_PARTS)) for part in range(1, _ARC_PARTS)
                )
            elif (a, b) in route.links:
                self._stroke(points, color, width)
                self._dots(points[-1], there, color, width)
                points = []
            elif view.frame.wrap and (beyond := view.beside(b, a)) != b:
                self._stroke([*points, between(points[-1], view.center(beyond), 0.5)], color, width)
                points = [between(view.center(view.beside(a, b)), there, 0.5)]
            points.append(there)
        self._stroke(points, color, width)

    def ends(self, scene: Scene) -> None:
        for cell, end, shape in (scene.goal, -1, _GOAL), (scene.start, 0, _START):
            if cell is not None and self._shows(cell):
                self._marker(self._place_of_end(cell, scene.route, end), *shape)

    def frame(self, cell: Cell, color: Color, thickness: float) -> None:
        """Draws a line round the inside of a cell."""
        view, width = self._view, max(1, round(self._cell * thickness))
        x, y = middle = view.center(cell)
        if view.frame.layout == "square":
            left, top = round(x - view.cell_width / 2) + 1, round(y - view.cell_height / 2) + 1
            right, bottom = round(x + view.cell_width / 2), round(y + view.cell_height / 2)
            self._canvas.stamp(Border(max(right - left, 1), max(bottom - top, 1), width, color), (left, top), (0, 0))
        else:
            inset = min((width + 1) / (self._cell or 1), 1)
            corners = [between(corner, middle, inset) for corner in view.outline(cell)]
            self._stroke([*corners, corners[0]], color, width)

    def _codes(self, scene: Scene, terrain: Terrain) -> bytes:
        codes = terrain.shades(scene.grid, self._window)
        if tints := self._tints(scene):
            codes = (int.from_bytes(codes) | int.from_bytes(tints)).to_bytes(len(codes))  # every byte at once
        return codes if scene.flow is None else codes.translate(colors.UNTINTED_WALLS)

    def _tints(self, scene: Scene) -> bytes | bytearray | None:
        """The search covers the area, and the area covers the field."""
        raster, (columns, rows) = self._view.raster, self._window
        searched = raster.crop(scene.search.tints, self._window) if scene.search else None
        if scene.flow is None and not scene.area:
            return searched
        tints = bytearray(self._window.area if scene.flow is None else self._heat(scene))
        for column, row in map(raster.place, scene.area):
            if column in columns and row in rows:
                tints[(row - rows.start) * len(columns) + column - columns.start] = colors.AREA_TINT
        return bytes(top or below for top, below in zip(searched, tints, strict=True)) if searched else tints

    def _heat(self, scene: Scene) -> bytes:
        costs = self._view.raster.sample(self._window, scene.flow_cost)
        farthest = max(filter(math.isfinite, chain.from_iterable(costs)), default=0) or 1
        bands = [*colors.HEAT_TINTS, colors.HEAT_TINTS[-1]]
        scale = len(colors.HEAT_TINTS) / farthest
        rows = [bytes(0 if cost == math.inf else bands[int(cost * scale)] for cost in row) for row in costs]
        return b"".join(self._window.spread(rows))

    def _cell_marks(self, scene: Scene) -> None:
        search, flow, on_path = scene.search, scene.flow, set(scene.route.cells)
        for cell in self._view.raster.cells(self._window) if search or flow is not None or scene.area else ():
            if search and cell in search.nodes:
                self._node(search, cell, with_arrow=cell not in on_path)
            elif cell in scene.area:
                self._area_edge(scene, cell)
            elif step := scene.flow_from(cell):
                if step == cell:
                    self._marker(self._view.center(cell), *_GOAL)
                else:
                    self._arrow(cell, step)

    def _node(self, search: SearchLists, cell: Cell, *, with_arrow: bool) -> None:
        if cell == search.current:
            self.frame(cell, colors.CURRENT, 0.07)
        elif search.is_open(cell):
            self.frame(cell, colors.OPEN_EDGE, 0.03)
        if with_arrow and (parent := search.nodes[cell].parent):
            self._arrow(cell, parent)

    def _area_edge(self, scene: Scene, cell: Cell) -> None:
        frame = self._view.frame
        for side, neighbor in enumerate(frame.unwrapped_neighbors(cell)):
            if frame.wrapped(neighbor) not in scene.area:
                self._side(cell, side, colors.AREA_EDGE, 0.05)

    def _arrow(self, cell: Cell, toward: Cell) -> None:
        view, (x, y) = self._view, cell
        if view.frame.wrap:
            toward = view.beside(toward, cell)
        direction = toward[0] - x, toward[1] - y, x & 1, y & 1  # on hexes, the parity tells which neighbour that is
        if direction not in self._arrows:
            radius = round(self._cell * (0.2 if self._cell >= _NUMBERS_FROM else 0.3))
            degrees = bearing(view.center(cell), view.center(toward))
            self._arrows[direction] = Shape(ARROW, radius, colors.ARROW, degrees)
        self._canvas.stamp(self._arrows[direction], view.center(cell))

    def _thin_walls(self, scene: Scene) -> None:
        """One that lies on a seam is drawn at both edges."""
        blocked, beside = set(scene.grid.blocked_steps), self._view.beside
        for a, b in sorted(step for step in blocked if any(map(self._shows, step))):
            one_way = (b, a) not in blocked
            if one_way or a < b:
                for step in {(a, beside(b, a)), (beside(a, b), b)}:
                    self._thin_wall(*step, one_way=one_way)

    def _thin_wall(self, a: Cell, b: Cell, *, one_way: bool) -> None:
        """A step that is blocked one way gets an arrowhead, which points the way that is still open."""
        self._side(a, self._view.frame.unwrapped_neighbors(a).index(b), colors.WALL, 0.06 if one_way else 0.14)
        if one_way and self._cell >= _RULES_FROM:
            here, there = self._view.center(a), self._view.center(b)
            head = Shape(ARROWHEAD, round(self._cell * 0.22), colors.WALL, bearing(there, here), halo=True)
            self._canvas.stamp(head, between(here, there, 0.5))

    def _side(self, cell: Cell, side: int, color: Color, thickness: float) -> None:
        corners = self._view.outline(cell)
        ends = sorted((round(x), round(y)) for x, y in (corners[side], corners[(side + 1) % len(corners)]))
        self._stroke(ends, color, max(1, round(self._cell * thickness)))

    def _links(self, scene: Scene) -> None:
        radius = round(max(self._cell * 0.2, self._fine * 2, 1))
        for a, b in sorted(scene.grid.links):
            tail, tip = self._view.center(a), self._view.center(b)
            # It stops short of the centre, where a marker or the path would hide the arrowhead.
            tip = between(tip, tail, min(self._cell * 0.35 / (math.dist(tail, tip) or 1), 0.5))
            self._stroke([tail, tip], colors.LINK, max(1, round(self._cell * 0.05)))
            if self._shows(a):
                self._canvas.stamp(Shape(DISC, max(1, radius // 2), colors.LINK), tail)
            if self._shows(b):
                head = Shape(ARROWHEAD, radius, colors.LINK, bearing(tail, self._view.center(b)), halo=True)
                self._canvas.stamp(head, tip)

    def _place_of_end(self, cell: Cell, route: DrawnRoute, end: int) -> Point:
        """Where the route's first or last point is, if that is in this cell, and otherwise the cell's middle."""
        if route.positions and cell == route.cells[end]:
            return self._view.pixel_at(route.positions[end])
        return self._view.center(cell, route.footprint if cell in (*route.cells[:1], *route.cells[-1:]) else (1, 1))

    def _marker(self, at: Point, outline: Outline, color: Color, scale: float) -> None:
        radius = max(self._cell * (0.24 if self._cell >= _NUMBERS_FROM else 0.36), self._fine * 3) * scale
        self._canvas.stamp(Shape(outline, max(1, round(radius)), color, halo=radius >= 5), at)

    def _numbers(self, scene: Scene) -> None:
        """F goes at the top, G bottom left and H bottom right. A cost in an area or a field goes at the bottom."""
        view = self._view
        across = 0 if view.frame.layout == "square" else 0.5  # other shapes have no room in their corners
        write_f, write_cost = self._number_writer((across, 0), 0.24), self._number_writer((across, 1), 0.22)
        write_g, write_h = self._number_writer((0, 1), 0.19), self._number_writer((1, 1), 0.19)
        nodes = scene.search.nodes if scene.search else {}
        for cell in view.raster.cells(self._window):
            if node := nodes.get(cell):
                middle = view.center(cell)
                write_f(middle, node.f)
                write_g(middle, node.g)
                write_h(middle, node.h)
            elif (cost := scene.area.get(cell)) is not None:
                write_cost(view.center(cell), cost)
            elif scene.flow is not None:
                write_cost(view.center(cell), scene.flow_cost(cell))

    def _number_writer(self, corner: Point, size: float) -> Callable[[Point, float], None]:
        """It writes a number in one corner of the cell whose middle it is given. `size` is in cells."""
        view, font_size = self._view, self._cell * size
        if view.frame.layout == "square":
            width, height = view.cell_width * 0.88, view.cell_height * 0.92
        else:
            width, height = self._cell * 0.8, self._cell * (0.96 if corner[0] == 0.5 else 0.72)
            font_size *= 0.9
        across, down = (corner[0] - 0.5) * width, (corner[1] - 0.5) * height

        def write(middle: Point, value: float) -> None:
            if value != math.inf:
                label = Label(_brief(value), round(font_size), colors.INK, True)
                self._canvas.stamp(label, (middle[0] + across, middle[1] + down), corner)

        return write

    def _stroke(self, points: Sequence[Point], color: Color, width: int) -> None:
        for run in runs_in_view(points, self._canvas.size, width):
            self._canvas.line(run, color, width if width <= 3 else width | 1)  # an odd width has a middle pixel

    def _dots(self, a: Point, b: Point, color: Color, width: int) -> None:
        for first, last in runs_in_view([a, b], self._canvas.size, width):
            count = max(1, round(math.dist(first, last) / (2 * width + 2)))
            for number in range(count + 1):
                self._canvas.stamp(Shape(DISC, max(1, width // 2), color), between(first, last, number / count))

    def _shows(self, cell: Cell) -> bool:
        column, row = self._view.raster.place(cell)
        return column in self._window.columns and row in self._window.rows


def _brief(value: float) -> str:
    """A number short enough for a corner of a cell."""
    if value >= 9_999.5:
        return next(f"{value / unit:.0f}{suffix}" for unit, suffix in _UNITS if value >= unit or suffix == "k")
    if value >= 99.95:
        return f"{value:.0f}"
    return f"{value:.1f}" if value >= 0.95 or value == 0 else f"{value:.2g}".lstrip("0")


_UNITS = (1e12, "T"), (1e9, "G"), (1e6, "M"), (1e3, "k")
