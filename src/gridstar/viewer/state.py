"""The viewer's state, and what there is to show and say about it."""

import math
from typing import Literal, cast

from gridstar.model.errors import GridstarError, OptionError
from gridstar.model.grid import frame_of
from gridstar.model.limits import WALL
from gridstar.model.numbers import Cell
from gridstar.model.path import Path
from gridstar.model.polyline import Polyline
from gridstar.model.topology import Layout, Wrap
from gridstar.render.canvas import Size
from gridstar.render.drawn_route import DrawnRoute
from gridstar.render.picture_contents import Scene
from gridstar.render.text import why_no_path
from gridstar.viewer.camera import Camera
from gridstar.viewer.edited_map import Board
from gridstar.viewer.playback import Playback
from gridstar.viewer.saving import Saver

_UNSAVED = "The map is not saved. Press S to save it, or quit again to lose the drawing."


class Session:
    def __init__(self, board: Board, saver: Saver, canvas_size: Size) -> None:
        self.board = board
        self.camera = Camera(frame_of(board.grid), canvas_size)
        self.playback = Playback(board)
        self.brush = WALL
        self.shows_any_angle = False
        self.any_angle: Polyline | None = None
        self.is_over = False
        self.message = ""
        """What saving, quitting or a change of shape had to say."""
        self._saver = saver
        self._saved_edits = board.edits
        self._state = board.state
        self.cheapest = board.cheapest_path()
        self.playback.finish()

    def follow_board(self) -> None:
        if self._state != self.board.state:
            self._state, self.message = self.board.state, ""
            self.cheapest = self.board.cheapest_path()
            self._find_any_angle()
            self.playback.follow_change()

    def update(self, seconds: float, deadline: float) -> None:
        self.follow_board()
        self.playback.advance(seconds, deadline)

    def choose_brush(self, cost: float) -> None:
        self.brush = cost

    def toggle_any_angle(self) -> None:
        self.shows_any_angle, self.message = not self.shows_any_angle, ""
        self._find_any_angle()

    def _find_any_angle(self) -> None:
        self.any_angle = self.board.any_angle_route() if self.shows_any_angle else None

    def choose_layout(self, layout: Layout) -> None:
        """A wrap that the new layout cannot have is turned off, so that every layout can be reached."""
        try:
            self._reshape(layout, self.board.grid.wrap)
        except OptionError as error:
            self._reshape(layout, None)
            self.message = f"Wrap is now off: {error}."

    def toggle_wrap(self, axis: Literal["x", "y"]) -> None:
        axes = "".join(sorted(set(self.board.grid.wrap or "") ^ {axis}))
        try:
            self._reshape(self.board.grid.layout, cast("Wrap | None", axes or None))
        except OptionError as error:
            self.message = f"This map cannot wrap that way: {error}."

    def _reshape(self, layout: Layout, wrap: Wrap | None) -> None:
        board, before = self.board, self.board.grid.layout
        board.reshape(layout, wrap)
        self.camera.show(frame_of(board.grid), refit=layout != before)
        if self.playback.heuristic not in self.playback.heuristics:
            self.playback.heuristic = None
        self.follow_board()
        if board.thin_walls_left_out:
            self.message = (
                "Thin walls between cells that are no longer side by side are left out, until they are again."
            )

    def save(self) -> None:
        try:
            self.message = self._saver.save(self.board)
            self._saved_edits = self.board.edits
        except GridstarError as error:
            self.message = f"Not saved: {error}."

    def quit(self) -> None:
        """Asks first, if there is a drawing to lose."""
        self.follow_board()
        self.is_over = self._saved_edits == self.board.edits or self.message == _UNSAVED
        self.message = _UNSAVED

    @property
    def path(self) -> Path:
        """The trace's own path once it has one, and `find_path`'s until then."""
        search = self.playback.search
        return self.cheapest if search is None or search.path is None else search.path

    @property
    def is_dearer(self) -> bool:
        return not math.isclose(self.path.cost, self.cheapest.cost, rel_tol=1e-9)

    def scene(self) -> Scene:
        board, search = self.board, self.playback.search
        if search and self.playback.running and not self.playback.rushing:
            cells = search.route_to(search.current)
            route = DrawnRoute(cells, cells)
        else:
            route = DrawnRoute.of(self.path, board.grid)
        return Scene(board.grid, route, board.ends["start"], board.ends["goal"], search)

    def status(self) -> str:
        search, path = self.playback.search, self.path
        if search and search.current and not self.playback.rushing:
            node = search.nodes[search.current]
            return f"Step {search.steps:,}: took {node.cell}, with F {node.f:.2f} = G {node.g:.2f} + H {node.h:.2f}."
        result = f"Cost {path.cost:.2f}, over {len(path):,} cells." if path else f"No path: {why_no_path(path)}."
        if search is None:
            return result
        return f"{result} A* {'is at' if self.playback.running else 'ended at'} step {search.steps:,}."

    def warning(self) -> str:
        if not self.is_dearer:
            return self._note_on_any_angle() if self.shows_any_angle else ""
        return (
            f"The {self.playback.heuristic} heuristic overestimates here, and gave a dearer path: "
            f"the cheapest, drawn thin in green, costs {self.cheapest.cost:.2f}."
        )

    def _note_on_any_angle(self) -> str:
        if self.any_angle is None:
            return "Any-angle routes need the square layout, without wrap."
        if not self.any_angle:
            return "There is no any-angle route."
        return f"The any-angle route, in orange, is {self.any_angle.length:.2f} cells long. It takes no links."

    def describe(self, cell: Cell) -> list[str]:
        """The lines of a cell's tooltip."""
        grid, search = self.board.grid, self.playback.search
        lines = [f"{cell}   {'wall' if grid.is_wall(cell) else f'costs {grid.cost(cell):g}'}"]
        if search and (node := search.nodes.get(cell)):
            parent = f", parent {node.parent}" if node.parent else ""
            lines.append(f"F {node.f:.2f} = G {node.g:.2f} + H {node.h:.2f}")
            lines.append(f"{'open' if search.is_open(cell) else 'closed'} list{parent}")
        return lines
