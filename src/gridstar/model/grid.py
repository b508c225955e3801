"""The map."""

from array import array
from collections.abc import Callable, Hashable, Iterable, Mapping, Set
from itertools import compress, count
from types import MappingProxyType
from typing import Any, Self, TypedDict, Unpack

from gridstar.model.contents import PLAIN_LINK, Contents
from gridstar.model.edit_log import CellPair, EditLog
from gridstar.model.errors import CellError, MapError, OptionError, shown
from gridstar.model.frame import Frame
from gridstar.model.grid_views import BlockedStepsView, LinksView
from gridstar.model.limits import WALL, checked_cost
from gridstar.model.numbers import Cell, Pair, Point, as_cell, as_real, as_whole, checked_flag, each_cell
from gridstar.model.palette import (
    CostPalette,
    Legend,
    Locate,
    Palette,
    TilePalette,
    checked_legend,
    encode_truth,
    refuse_digits_as_numbers,
)
from gridstar.model.rows import Order, Rows, read_rows
from gridstar.model.saved import (
    RestoredFirst,
    State,
    opened,
    own_attributes,
    refusing_damage,
    restore_attributes,
    saved,
)
from gridstar.model.text import TEXT_LEGEND, even_rows, split_lines
from gridstar.model.topology import Layout, Wrap


class Placement(TypedDict, total=False):
    """The keywords that every constructor takes."""

    origin: Pair
    tile_size: float | Pair
    offset: Pair
    y_up: bool
    layout: Layout
    hex_side: float | None
    wrap: Wrap | None


class Grid:
    """A map of tiles, each with a cost. Any number of pathfinders share it and follow its edits.

    Every constructor takes `origin` (the lowest cell), `tile_size` (a number or `(w, h)`), `offset` (the world
    position of the corner of cell (0, 0)), `y_up` (when true, the last row given is the lowest y), `layout` ("square",
    "isometric", or the hexes "odd-r", "even-r", "odd-q" and "even-q"), `hex_side` and `wrap` ("x", "y" or "xy").
    """

    __iter__ = None  # or Python would iterate by calling grid[0], grid[1], ...

    def __init__(self, width: int, height: int, cost: float = 1, **placement: Unpack[Placement]) -> None:
        """A grid whose cells all cost the same."""
        frame, palette = _frame(width, height, placement), CostPalette()
        codes = array("d", [palette.admit(cost, frame.origin)]) * (frame.width * frame.height)
        self._contents = Contents(frame, palette, codes)

    @classmethod
    def from_text(
        cls,
        text: str | Iterable[str],
        legend: Legend | None = None,
        default: float | None = None,
        *,
        pad: Hashable = None,
        **placement: Unpack[Placement],
    ) -> Self:
        """A character a cell: `#` is a wall, `.`, space, `S` and `G` cost 1, and a digit costs its value.

        `legend` adds to and overrides these, and `default` is the cost of any other character. Short rows are filled
        with `pad`, or with `WALL` when each ends in a wall. A triple-quoted block loses its indent.
        """
        own = {} if legend is None else checked_legend(legend)
        costs = TEXT_LEGEND | own
        refuse_digits_as_numbers(own, TEXT_LEGEND, MapError)
        rows = even_rows(split_lines(text), pad, " " in own, lambda tile: costs.get(tile, default) == WALL)
        return cls.from_tiles(rows, costs, default, order="yx", **placement)

    @classmethod
    def from_tiles(
        cls,
        rows: Rows,
        legend: Legend,
        default: float | None = None,
        *,
        order: Order = "yx",
        **placement: Unpack[Placement],
    ) -> Self:
        """Any hashable tiles, such as ids, enums or names. A tile that `legend` lacks costs `default`."""
        palette = TilePalette(legend, default)
        return cls._from_rows(rows, order, placement, palette, palette.encode)

    @classmethod
    def from_costs(
        cls, rows: Rows, *, wall: float | None = None, order: Order = "yx", **placement: Unpack[Placement]
    ) -> Self:
        """A cost for each cell. `WALL`, `None` and the value `wall` are solid."""
        if not isinstance(wall, Hashable) or isinstance(wall, tuple):
            raise OptionError(f"wall is the one value that means solid, such as 0, not {shown(wall)}")
        palette = CostPalette()
        return cls._from_rows(rows, order, placement, palette, lambda values, at: palette.encode(values, at, wall))

    @classmethod
    def from_walls(cls, rows: Rows, *, order: Order = "yx", **placement: Unpack[Placement]) -> Self:
        """Truthy cells are solid, and the rest cost 1."""
        return cls._from_rows(rows, order, placement, CostPalette(), lambda got, at: encode_truth(got, at, WALL, 1.0))

    @classmethod
    def from_walkable(cls, rows: Rows, *, order: Order = "yx", **placement: Unpack[Placement]) -> Self:
        """Truthy cells cost 1, and the rest are solid."""
        return cls._from_rows(rows, order, placement, CostPalette(), lambda got, at: encode_truth(got, at, 1.0, WALL))

    @classmethod
    def _from_rows(
        cls,
        rows: Rows,
        order: Order,
        placement: Placement,
        palette: Palette,
        encode: Callable[[Any, Locate], "array[float]"],
    ) -> Self:
        y_up = _frame(4, 4, placement).y_up  # a size that every wrap allows: bad keywords are refused before the work
        block = read_rows(rows, order, y_up)
        frame = _frame(block.width, block.height, placement)
        grid = cls.__new__(cls)
        grid._contents = Contents(frame, palette, encode(block.values, frame.cell_of))
        return grid

    @property
    def width(self) -> int:
        return self._contents.frame.width

    @property
    def height(self) -> int:
        return self._contents.frame.height

    @property
    def origin(self) -> Cell:
        """The cell with the lowest x and y."""
        return self._contents.frame.origin

    @property
    def tile_size(self) -> Point:
        """A cell's width and height, in world units."""
        return self._contents.frame.tile_size

    @property
    def offset(self) -> Point:
        """The world position of the corner of cell (0, 0)."""
        return self._contents.frame.offset

    @property
    def y_up(self) -> bool:
        """Whether the last row given, and drawn, is the lowest y."""
        return self._contents.frame.y_up

    @property
    def layout(self) -> Layout:
        """The shape of the cells, and how they are placed."""
        return self._contents.frame.layout

    @property
    def hex_side(self) -> float | None:
        """The length of the two sides that run along a hex's pointed axis, or None if the cells are not hexes."""
        return self._contents.frame.hex_side

    @property
    def wrap(self) -> Wrap | None:
        """The axes along which the last cell is a neighbour of the first."""
        return self._contents.frame.wrap

    @property
    def revision(self) -> int:
        """Grows with each edit that changes something."""
        return self._contents.log.revision

    @property
    def legend(self) -> Mapping[Any, float] | None:
        """A read-only view of each tile's cost, or None if the tile is the cost itself."""
        legend = self._contents.palette.legend
        return None if legend is None else MappingProxyType(legend)

    @property
    def blocked_steps(self) -> Set[CellPair]:
        """A read-only view of the steps `(a, b)` that are blocked."""
        return BlockedStepsView(self._contents, self._contents.blocked_steps)

    @property
    def links(self) -> Mapping[CellPair, float]:
        """A read-only view of the cost of each link `(a, b)`."""
        return LinksView(self._contents, self._contents.links)

    def __contains__(self, cell: Pair) -> bool:
        return self._contents.frame.holds(as_cell(cell))

    def __getitem__(self, cell: Pair) -> Any:
        return self._contents.palette.tile(self._code(cell))

    def get(self, cell: Pair, default: Any = WALL) -> Any:
        """The cell's tile, or `default` off the grid."""
        cell, contents = as_cell(cell), self._contents
        if not contents.frame.holds(cell):
            return default
        if (reach := contents.callback) is not None:
            reach.note(cell)
        return contents.palette.tile(contents.codes[contents.frame.index_of(cell)])

    def cost(self, cell: Pair) -> float:
        """What it costs to enter the cell with a straight step."""
        return self._contents.palette.cost(self._code(cell))

    def is_wall(self, cell: Pair) -> bool:
        return self.cost(cell) == WALL

    def find(self, tile: Hashable) -> list[Cell]:
        """The cells that hold this tile, by y and then x."""
        contents = self._contents
        contents.note_all_read()
        with contents.lock:
            code = contents.palette.code_of(tile)
            indices = () if code is None else compress(count(), map(code.__eq__, contents.codes))
            return list(map(contents.frame.cell_of, indices))

    def cell_at(self, position: Pair) -> Cell:
        """The cell that holds a world position. It may be off the grid, along an axis that does not wrap."""
        return self._contents.frame.cell_at(position)

    def center(self, cell: Pair) -> Point:
        """The world position of the middle of a cell."""
        frame = self._contents.frame
        return frame.center(frame.checked_cell(cell))

    def outline(self, cell: Pair) -> list[Point]:
        """The world positions of a cell's corners, in order, for drawing it as a polygon."""
        frame = self._contents.frame
        return frame.outline(frame.checked_cell(cell))

    def wrapped(self, cell: Pair) -> Cell:
        """The cell, brought back onto the grid along the axes that wrap. Along the others it stays as it is."""
        return self._contents.frame.wrapped(as_cell(cell))

    def to_costs(self) -> list[list[float]]:
        """Each cell's cost, in the constructors' row order."""
        contents, width = self._contents, self.width
        contents.note_all_read()
        with contents.lock:
            costs = contents.codes.tolist()
            prices = contents.palette.prices({})
        if prices:
            costs = list(map(prices.get, costs, costs))
        rows = [costs[start : start + width] for start in range(0, len(costs), width)]
        return rows[::-1] if self.y_up else rows

    def __array__(self, dtype: Any = None, copy: bool | None = None) -> Any:
        """What `to_costs` gives."""
        import numpy

        if copy is False:
            raise ValueError("a Grid is edited through its own methods, so its array is always a copy")
        contents = self._contents
        contents.note_all_read()
        with contents.lock:
            costs = numpy.array(contents.codes).reshape(self.height, self.width)
            prices = contents.palette.prices({})
        if prices:  # the codes number the tiles, but for WALL, which is the highest
            costs = numpy.array([*prices.values(), WALL])[numpy.minimum(costs, len(prices)).astype(numpy.intp)]
        return costs[::-1].copy() if self.y_up else costs

    def copy(self) -> Self:
        """An independent grid with the same contents."""
        twin = type(self).__new__(type(self))
        twin._contents = self._contents.copy()
        restore_attributes(twin, own_attributes(self, "_contents"))
        return twin

    def __setitem__(self, cell: Pair, tile: Hashable) -> None:
        contents = self._contents
        with contents.editing():
            cell = contents.frame.checked_cell(cell)
            contents.write_cell(cell, contents.palette.admit(tile, cell))

    def fill(self, x: int, y: int, width: int, height: int, tile: Hashable) -> None:
        """Puts one tile in each cell of the rectangle whose lowest cell is `(x, y)`."""
        columns, rows = as_whole(width), as_whole(height)
        if columns is None or rows is None or columns < 0 or rows < 0:
            raise OptionError(f"width and height are whole numbers, 0 or more, not {shown(width)} and {shown(height)}")
        at = self._checked_corner((x, y), columns, rows)
        contents = self._contents
        with contents.editing():
            code = contents.palette.admit(tile, at)
            if columns and rows:
                contents.write_rows(at, [array("d", [code]) * columns] * rows)

    def paste(self, rows: Rows, at: Pair, *, order: Order = "yx") -> None:
        """Copies in a block of tiles whose lowest cell goes to `at`. `rows` run as in the constructors."""
        width, height, values = read_rows(split_lines(rows) if isinstance(rows, str) else rows, order, self.y_up)
        x, y = self._checked_corner(at, width, height)
        contents = self._contents
        with contents.editing():
            codes = contents.palette.encode(values, lambda index: (x + index % width, y + index // width))
            contents.write_rows((x, y), [codes[i : i + width] for i in range(0, len(codes), width)])

    def mark_changed(self, cells: Iterable[Pair]) -> None:
        """Counts as an edit of these cells. It is for what `can_step` and `step_cost` read outside the grid."""
        contents = self._contents
        checked = list(map(contents.frame.checked_cell, each_cell(cells, "cells")))
        with contents.editing():
            contents.mark_changed(checked)

    def block_step(self, a: Pair, b: Pair, *, both_ways: bool = True) -> None:
        """Puts a thin wall between two side-by-side cells, or with `both_ways=False` forbids only `a` to `b`."""
        contents = self._contents
        with contents.editing():
            contents.write_steps(self._straight_steps(a, b, both_ways), blocked=True)

    def unblock_step(self, a: Pair, b: Pair, *, both_ways: bool = True) -> None:
        """Undoes `block_step`. A step that is not blocked stays as it is."""
        contents = self._contents
        with contents.editing():
            contents.write_steps(self._straight_steps(a, b, both_ways), blocked=False)

    def add_link(self, a: Pair, b: Pair, cost: float, *, both_ways: bool = False, kind: str = PLAIN_LINK) -> None:
        """Adds one step from `a` to any other cell `b`, for `cost`. It sleeps while an end is solid.

        `kind` is any name, by which a pathfinder's `links` may price or forbid it.
        """
        steps = self._steps(a, b, both_ways)
        if not isinstance(kind, str):
            raise OptionError(f'kind is a string, such as "ladder", not {shown(kind)}')
        if as_real(cost) == WALL:
            raise MapError("a link's cost cannot be WALL: remove_link takes a link away")
        if steps[0][0] == steps[0][1]:
            raise CellError(f"a link joins two different cells, but both ends are {steps[0][0]}")
        contents = self._contents
        with contents.editing():
            contents.write_links(steps, checked_cost(cost, "the link's cost"), kind)

    def remove_link(self, a: Pair, b: Pair, *, both_ways: bool = False) -> None:
        """Removes the link from `a` to `b`, if there is one."""
        contents = self._contents
        with contents.editing():
            contents.erase_links(self._steps(a, b, both_ways))

    def _code(self, cell: Pair) -> float:
        contents = self._contents
        cell = contents.frame.checked_cell(cell)
        if (reach := contents.callback) is not None:
            reach.note(cell)
        return contents.codes[contents.frame.index_of(cell)]

    def _checked_corner(self, at: Pair, width: int, height: int) -> Cell:
        frame = self._contents.frame
        x, y = frame.checked_cell(at)
        if width and height and not frame.holds((x + width - 1, y + height - 1)):
            raise CellError(f"{shown(width)} by {shown(height)} at {(x, y)} overhangs the grid of {frame.bounds()}")
        return x, y

    def _steps(self, a: Pair, b: Pair, both_ways: bool) -> list[CellPair]:
        one, other = map(self._contents.frame.checked_cell, (a, b))
        return [(one, other), (other, one)] if checked_flag(both_ways, "both_ways") else [(one, other)]

    def _straight_steps(self, a: Pair, b: Pair, both_ways: bool) -> list[CellPair]:
        steps = self._steps(a, b, both_ways)
        one, other = steps[0]
        if other not in self._contents.frame.neighbors(one):
            raise CellError(f"a thin wall lies between side-by-side cells, and {one} and {other} are not")
        return steps

    def __copy__(self) -> Self:
        return self.copy()

    def __getstate__(self) -> State:
        state, attributes = self._contents.save(), own_attributes(self, "_contents")
        # An attribute may be a pathfinder or a crowd on this very grid, which needs the cells to be there already.
        return saved(first=RestoredFirst(self, state), attributes=attributes) if attributes else state

    def __setstate__(self, state: State) -> None:
        state = opened(state, "Grid")
        if "first" not in state:
            with refusing_damage("Grid"):
                self._contents = _restored(state)
        restore_attributes(self, state.get("attributes", {}))

    def __repr__(self) -> str:
        return f"<Grid of {self.width} by {self.height} cells from {self.origin}>"


def contents_of(grid: Grid) -> Contents:
    """For the layers that follow a grid's edits. They only read it."""
    return grid._contents


def frame_of(grid: Grid) -> Frame:
    return grid._contents.frame


def edits_since(grid: Grid, revision: int) -> list[tuple[Cell, Cell]] | None:
    """The lowest and highest cells of rectangles that cover the edits after `revision`. See `EditLog.since`."""
    with grid._contents.lock:
        rects = grid._contents.log.since(revision)
    x, y = grid.origin
    return None if rects is None else [((x + a, y + b), (x + c, y + d)) for a, b, c, d in sorted(rects)]


def _restored(state: State) -> Contents:
    """Saved steps and links go in through the methods that check a user's."""
    grid = Grid.__new__(Grid)
    grid._contents = Contents.open_cells(state)
    for a, b in state["blocked_steps"]:
        grid.block_step(a, b, both_ways=False)
    kinds = state["link_kinds"] if state["format"] >= 3 else [PLAIN_LINK] * len(state["links"])
    for ((a, b), cost), kind in zip(state["links"], kinds, strict=True):
        grid.add_link(a, b, cost, kind=kind)
    revision = as_whole(state["revision"])
    if revision is None or revision < 0:
        raise MapError(f"its revision is {shown(state['revision'])}")
    grid._contents.log = EditLog(revision)
    return grid._contents


def _frame(width: int, height: int, placement: Placement) -> Frame:
    if unknown := [name for name in placement if name not in Placement.__annotations__]:
        raise TypeError(f"a Grid takes the keywords {', '.join(Placement.__annotations__)}, not {', '.join(unknown)}")
    return Frame.checked(width, height, **placement)
