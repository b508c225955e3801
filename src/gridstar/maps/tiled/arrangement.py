"""How the cells of a Tiled map become those of a grid, so that each centre stays on its pixel."""

from collections.abc import Hashable
from dataclasses import replace
from typing import cast

from gridstar.maps.files import naming
from gridstar.maps.joining import Rows
from gridstar.maps.options import overridden
from gridstar.maps.tiled.world import World
from gridstar.model.edit_log import CellPair
from gridstar.model.errors import OptionError
from gridstar.model.frame import Frame
from gridstar.model.grid import Grid, Placement
from gridstar.model.limits import WALL, checked_size
from gridstar.model.numbers import Cell, Point, checked_flag
from gridstar.model.palette import Legend
from gridstar.model.topology import Layout


class Arrangement:
    """Squares and hexes keep their numbers. With `y_up` the map is mirrored, so its rows count from the bottom."""

    def __init__(self, world: World, y_up: bool) -> None:
        self.world, self._y_up = world, y_up

    def placement(self) -> Placement:
        frame, (columns, rows) = self.world.projection.frame, self.world.window
        origin = columns.start, rows.start
        if frame.layout == "isometric":  # Unprojected, as its objects are.
            return {"origin": origin, "layout": "square", "tile_size": frame.tile_size[1]}
        layout: Layout = frame.layout
        # In a mirror, a column that was shifted down is shifted up, and an odd row may become an even one.
        if self._y_up and frame.is_hex and (frame.has_flat_tops or len(rows) % 2 == 0):
            layout = cast(Layout, f"{'even' if layout.startswith('odd') else 'odd'}{layout[-2:]}")
        lengths: Placement = {"tile_size": frame.tile_size, "hex_side": frame.hex_side}
        return {
            "origin": origin,
            "layout": layout,
            "offset": (self.world.offset.real, self.world.offset.imag),
            **lengths,
        }

    def cell(self, cell: Cell) -> Cell:
        """The grid's name for a cell of the file."""
        rows = self.world.window.rows
        return (cell[0], rows[0] + rows[-1] - cell[1]) if self._y_up else cell

    def rows(self, painted: Rows) -> Rows:
        return painted


class _Diamonds(Arrangement):
    """An isometric grid in screen pixels, whose cell (0, 0) is the file's. What the file lacks of it is solid."""

    def __init__(self, world: World, y_up: bool) -> None:
        super().__init__(world, y_up)
        self._screen = replace(world.projection.frame, offset=(world.offset.real, world.offset.imag))
        corners = world.window.corners()
        heights = [self._screen.center(cell)[1] for cell in corners]
        self._mirror = min(heights) + max(heights)
        (x, y), size = self._center((0, 0)), self._screen.tile_size
        self._frame = Frame.checked(1, 1, tile_size=size, offset=(x, y - size[1] / 2), layout="isometric")
        xs, ys = zip(*map(self.cell, corners), strict=True)
        self._origin = min(xs), min(ys)
        with naming("as an isometric grid"):
            self._size = checked_size(max(xs) - min(xs) + 1, max(ys) - min(ys) + 1)

    def placement(self) -> Placement:
        frame = self._frame
        return {"origin": self._origin, "layout": "isometric", "tile_size": frame.tile_size, "offset": frame.offset}

    def cell(self, cell: Cell) -> Cell:
        return self._frame.cell_at(self._center(cell))

    def rows(self, painted: Rows) -> Rows:
        (width, height), (left, top), window = self._size, self._origin, self.world.window
        rows: list[list[Hashable]] = [[WALL] * width for _ in range(height)]
        dx, dy = self.cell((2, 0))  # A row of the file may zigzag, but every other cell of it lies in a line.
        for file_y, row in zip(window.rows, painted, strict=True):
            for first in (0, 1):
                x, y = self.cell((window.columns.start + first, file_y))
                for count, tile in enumerate(row[first::2]):
                    rows[y - top + count * dy][x - left + count * dx] = tile
        return rows[::-1] if self._y_up else rows

    def _center(self, cell: Cell) -> Point:
        x, y = self._screen.center(cell)
        return x, self._mirror - y if self._y_up else y


def arrangement_for(world: World, given: Placement) -> Arrangement:
    """Refuses a layout or a wrap that the file rules out."""
    projection, layout = world.projection, given.get("layout")
    staggered, y_up = projection.orientation == "staggered", checked_flag(given.get("y_up", False), "y_up")
    in_diamonds = staggered or (projection.isometric and layout == "isometric")
    arrangement = (_Diamonds if in_diamonds else Arrangement)(world, y_up)
    stated = "isometric" if staggered else projection.frame.layout
    if layout not in (None, stated, arrangement.placement()["layout"]):
        raise OptionError(
            f"{world.path}: the file says that the map is {projection.orientation}, with the layout {stated!r} "
            f"and not {layout!r}: leave the layout out, or change the map's properties in Tiled"
        )
    if staggered and given.get("wrap"):
        raise OptionError(
            f"{world.path}: a staggered map cannot wrap, as its edges run across the axes of the isometric grid "
            "that it becomes: make it an isometric or hexagonal map in Tiled"
        )
    return arrangement


def to_grid(
    rows: Rows,
    thin_walls: list[CellPair],
    arrangement: Arrangement,
    legend: Legend,
    default: float | None,
    given: Placement,
) -> Grid:
    from_file = arrangement.placement()
    placement = overridden(from_file, given | {"layout": from_file["layout"]})
    grid = Grid.from_tiles(arrangement.rows(rows), legend, default, **placement)
    for step in thin_walls:
        # A fence along the map's edge bars the seam, if there is one.
        if grid.wrap or all(map(arrangement.world.window.holds, step)):
            a, b = (grid.wrapped(arrangement.cell(cell)) for cell in step)
            if a in grid and b in grid:
                grid.block_step(a, b)
    return grid
