"""Draws a scene on a canvas. The work depends on what is in view, and small cells get less detail."""

import math
from collections.abc import Sequence
from itertools import chain, pairwise

from gridstar.model.numbers import Cell, Point
from gridstar.queries.field import FlowField
from gridstar.render import colors
from gridstar.render.canvas import Canvas
from gridstar.render.colors import Color
from gridstar.render.layout import View
from gridstar.render.lines import between, runs_in_view
from gridstar.render.scene import Route, Scene
from gridstar.render.search_lists import SearchLists
from gridstar.render.sprites import ARROW, ARROWHEAD, DIAMOND, DISC, Frame, Label, Outline, Shape
from gridstar.render.terrain import Terrain

# The smallest cells, in pixels, that have room for each detail.
_RULES_FROM = 8
ARROWS_FROM = 20
_NUMBERS_FROM = 44


class Painter:
    def __init__(self, canvas: Canvas, view: View) -> None:
        self._canvas = canvas
        self._view = view
        self._window = view.window(*canvas.size)
        self._cell = view.cell_size
        self._arrows: dict[Cell, Shape] = {}
        # On a big map the path and its ends must be wider than a cell, or nobody would find them.
        map_pixels = max(view.layout.width * view.cell_width, view.layout.height * view.cell_height)
        self._fine = min(map_pixels, max(canvas.size), 2048) / 400

    def paint(self, scene: Scene, terrain: Terrain, *, ruled: bool = True) -> None:
        if not self._window.area:
            return
        self._cells(scene, terrain)
        if ruled and self._cell >= _RULES_FROM:
            self._rules()
        if self._cell >= ARROWS_FROM:
            self._cell_marks(scene)
        self._thin_walls(scene)
        self._links(scene)
        self.route(scene.route, colors.PATH, 0.16)
        self.ends(scene)
        if self._cell >= _NUMBERS_FROM:
            self._numbers(scene)

    def route(self, route: Route, color: Color, thickness: float) -> None:
        """`thickness` is in cells. A link is drawn dotted."""
        width = max(1, round(self._cell * thickness), round(self._fine * thickness * 7))
        points = [self._view.center(cell, route.size) for cell in route.corners]
        jumps = [end for end, step in enumerate(pairwise(route.corners), 1) if step in route.links]
        for first, stop in pairwise([0, *jumps, len(points)]):
            self._stroke(points[first:stop], color, width)
        for end in jumps:
            self._dots(points[end - 1], points[end], color, width)

    def ends(self, scene: Scene) -> None:
        self._marker(scene.goal, scene.route, DIAMOND, colors.GOAL, 1.25)
        self._marker(scene.start, scene.route, DISC, colors.START, 1)

    def frame(self, cell: Cell, color: Color, thickness: float) -> None:
        column, row = self._view.layout.place(cell)
        (left, top), (right, bottom) = self._view.corner(column, row), self._view.corner(column + 1, row + 1)
        frame = Frame(max(right - left - 1, 1), max(bottom - top - 1, 1), max(1, round(self._cell * thickness)), color)
        self._canvas.stamp(frame, (left + 1, top + 1), (0, 0))

    def _cells(self, scene: Scene, terrain: Terrain) -> None:
        codes = terrain.shades(scene.grid, self._window)
        if tints := self._tints(scene):
            codes = (int.from_bytes(codes) | int.from_bytes(tints)).to_bytes(len(codes))  # every byte at once
        columns, rows = self._window
        left, top = self._view.corner(columns.start, rows.start)
        right, bottom = self._view.corner(columns.stop, rows.stop)
        self._canvas.cells(codes, (len(columns), len(rows)), (left, top), (max(right - left, 1), max(bottom - top, 1)))

    def _tints(self, scene: Scene) -> bytes | bytearray | None:
        """The search covers the area, and the area covers the field."""
        layout, (columns, rows) = self._view.layout, self._window
        searched = layout.crop(scene.search.tints, self._window) if scene.search else None
        if scene.flow is None and not scene.area:
            return searched
        tints = bytearray(self._window.area if scene.flow is None else self._heat(scene.flow))
        for column, row in map(layout.place, scene.area):
            if column in columns and row in rows:
                tints[(row - rows.start) * len(columns) + column - columns.start] = colors.AREA_TINT
        return bytes(top or below for top, below in zip(searched, tints, strict=True)) if searched else tints

    def _heat(self, flow: FlowField) -> bytes:
        costs = self._view.layout.sample(self._window, flow.cost)
        farthest = max(filter(math.isfinite, chain.from_iterable(costs)), default=0) or 1
        bands = [*colors.HEAT_TINTS, colors.HEAT_TINTS[-1]]
        scale = len(colors.HEAT_TINTS) / farthest
        rows = [bytes(0 if cost == math.inf else bands[int(cost * scale)] for cost in row) for row in costs]
        return b"".join(self._window.spread(rows))

    def _rules(self) -> None:
        columns, rows = self._window
        left, top = self._view.corner(columns.start, rows.start)
        right, bottom = self._view.corner(columns.stop, rows.stop)
        for x in [*(self._view.corner(column, 0)[0] for column in columns), right - 1]:
            self._canvas.line([(x, top), (x, bottom - 1)], colors.RULE, 1)
        for y in [*(self._view.corner(0, row)[1] for row in rows), bottom - 1]:
            self._canvas.line([(left, y), (right - 1, y)], colors.RULE, 1)

    def _cell_marks(self, scene: Scene) -> None:
        search, flow, on_path = scene.search, scene.flow, set(scene.route.cells)
        for cell in self._view.layout.cells(self._window) if search or flow is not None or scene.area else ():
            if search and cell in search.nodes:
                self._node(search, cell, with_arrow=cell not in on_path)
            elif cell in scene.area:
                self._area_edge(scene, cell)
            elif flow is not None and (step := flow.next(cell)):
                if step == cell:
                    self._marker(cell, Route(), DIAMOND, colors.GOAL, 1.25)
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
        x, y = cell
        for neighbor in (x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1):
            if neighbor not in scene.area:
                self._border(cell, neighbor, colors.AREA_EDGE, 0.05)

    def _arrow(self, cell: Cell, toward: Cell) -> None:
        direction = toward[0] - cell[0], toward[1] - cell[1]
        if direction not in self._arrows:
            radius = round(self._cell * (0.2 if self._cell >= _NUMBERS_FROM else 0.3))
            self._arrows[direction] = Shape(ARROW, radius, colors.ARROW, self._bearing(cell, toward))
        self._canvas.stamp(self._arrows[direction], self._view.center(cell))

    def _thin_walls(self, scene: Scene) -> None:
        """A step that is blocked one way gets an arrowhead, which points the way that is still open."""
        blocked = set(scene.grid.blocked_steps)
        for a, b in sorted(step for step in blocked if any(map(self._shows, step))):
            one_way = (b, a) not in blocked
            if one_way or a < b:
                self._border(a, b, colors.WALL, 0.06 if one_way else 0.14)
            if one_way and self._cell >= _RULES_FROM:
                (ax, ay), (bx, by) = self._view.center(a), self._view.center(b)
                head = Shape(ARROWHEAD, round(self._cell * 0.22), colors.WALL, self._bearing(b, a), halo=True)
                self._canvas.stamp(head, ((ax + bx) / 2, (ay + by) / 2))

    def _border(self, a: Cell, b: Cell, color: Color, thickness: float) -> None:
        """Draws the edge that two side-by-side cells share."""
        one, other = self._view.layout.place(a), self._view.layout.place(b)
        column, row = max(one, other)
        ends = [(column, row), (column, row + 1) if one[1] == other[1] else (column + 1, row)]
        self._stroke([self._view.corner(*end) for end in ends], color, max(1, round(self._cell * thickness)))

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
                head = Shape(ARROWHEAD, radius, colors.LINK, self._bearing(a, b), halo=True)
                self._canvas.stamp(head, tip)

    def _marker(self, cell: Cell | None, route: Route, outline: Outline, color: Color, scale: float) -> None:
        if cell is None or not self._shows(cell):
            return
        radius = max(self._cell * (0.24 if self._cell >= _NUMBERS_FROM else 0.36), self._fine * 3) * scale
        size = route.size if cell in (*route.cells[:1], *route.cells[-1:]) else 1
        marker = Shape(outline, max(1, round(radius)), color, halo=radius >= 5)
        self._canvas.stamp(marker, self._view.center(cell, size))

    def _numbers(self, scene: Scene) -> None:
        """F goes top left, G bottom left and H bottom right. A cost in an area or a field goes where G does."""
        nodes = scene.search.nodes if scene.search else {}
        for cell in self._view.layout.cells(self._window):
            if node := nodes.get(cell):
                self._number(cell, node.f, (0, 0), 0.24)
                self._number(cell, node.g, (0, 1), 0.19)
                self._number(cell, node.h, (1, 1), 0.19)
            elif (cost := scene.area.get(cell)) is not None:
                self._number(cell, cost, (0, 1), 0.22)
            elif scene.flow is not None:
                self._number(cell, scene.flow.cost(cell), (0, 1), 0.22)

    def _number(self, cell: Cell, value: float, corner: Point, size: float) -> None:
        if value == math.inf:
            return
        x, y = self._view.center(cell)
        at = x + (corner[0] - 0.5) * self._view.cell_width * 0.88, y + (corner[1] - 0.5) * self._view.cell_height * 0.92
        self._canvas.stamp(Label(_brief(value), round(self._cell * size), colors.INK, halo=True), at, corner)

    def _stroke(self, points: Sequence[Point], color: Color, width: int) -> None:
        for run in runs_in_view(points, self._canvas.size, width):
            self._canvas.line(run, color, width if width <= 3 else width | 1)  # an odd width has a middle pixel

    def _dots(self, a: Point, b: Point, color: Color, width: int) -> None:
        for first, last in runs_in_view([a, b], self._canvas.size, width):
            count = max(1, round(math.dist(first, last) / (2 * width + 2)))
            for number in range(count + 1):
                self._canvas.stamp(Shape(DISC, max(1, width // 2), color), between(first, last, number / count))

    def _shows(self, cell: Cell) -> bool:
        column, row = self._view.layout.place(cell)
        return column in self._window.columns and row in self._window.rows

    def _bearing(self, a: Cell, b: Cell) -> int:
        view = self._view
        across, down = (b[0] - a[0]) * view.cell_width, (b[1] - a[1]) * view.layout.down * view.cell_height
        return round(math.degrees(math.atan2(down, across)))


def _brief(value: float) -> str:
    """A number short enough for a corner of a cell."""
    if value >= 9_999.5:
        return next(f"{value / unit:.0f}{suffix}" for unit, suffix in _UNITS if value >= unit or suffix == "k")
    if value >= 99.95:
        return f"{value:.0f}"
    return f"{value:.1f}" if value >= 0.95 or value == 0 else f"{value:.2g}".lstrip("0")


_UNITS = (1e12, "T"), (1e9, "G"), (1e6, "M"), (1e3, "k")
