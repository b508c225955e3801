"""Keeps the meshes that any-angle queries search, and lends them out."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from functools import lru_cache
from typing import Any, TypeVar
from weakref import WeakKeyDictionary

from gridstar._core import kernels
from gridstar.model.errors import CellError, OptionError, shown
from gridstar.model.frame import Frame
from gridstar.model.grid import contents_of
from gridstar.model.numbers import Pair, Point, as_point
from gridstar.queries.spares import spare_or_new
from gridstar.queries.tables import Tables

MESHES_KEPT = 8
_TOUCHING = 1e-9  # in cells: an overlap this small is a touch that was rounded
_OUT_OF_DATE = object()

Result = TypeVar("Result")
Span = tuple[int, int]
"""How many cells a body needs each way. Bodies of one span share a mesh."""


@dataclass(slots=True)
class Mesh:
    cones: kernels.ConeSearch
    revision: int
    is_even: bool
    """Whether the shortest line round the walls is always the answer."""


class Meshes:
    """A query takes a mesh for itself, since it builds what it explores."""

    def __init__(self, frame: Frame) -> None:
        if frame.layout != "square":
            raise OptionError(f'find_any_angle needs layout="square", not {frame.layout!r}: use smooth(find_path())')
        if frame.wrap:
            raise OptionError(f"find_any_angle needs a grid with no wrap, not {frame.wrap!r}: use smooth(find_path())")
        self._frame = frame
        (x, y), (width, height) = frame.origin, frame.tile_size
        self._corners = (
            frame.footprint_center((x, y), (0, 0)),
            frame.footprint_center((x + frame.width, y + frame.height), (0, 0)),
        )
        (left, top), (right, bottom) = self._corners
        rounding = max(math.ulp(max(-left, right)) / width, math.ulp(max(-top, bottom)) / height)
        if rounding > 1:
            raise OptionError("find_any_angle cannot tell cells apart in floats, with this tile_size and offset")
        self._slack = slack = min(_TOUCHING + 4 * rounding, 0.25)
        self._bounds = left - slack * width, top - slack * height, right + slack * width, bottom + slack * height
        self._idle = lru_cache(MESHES_KEPT)(_no_meshes)

    def checked(self, position: Pair, name: str) -> Point:
        left, top, right, bottom = self._bounds
        if type(position) is tuple and len(position) == 2:  # the whole check takes a tenth of a short query
            x, y = position
            if type(x) is float is type(y) and left <= x <= right and top <= y <= bottom:
                return x, y
        point = as_point(position)
        if point is None:
            raise CellError(f"{name} is a world position, a pair of finite numbers, not {shown(position)}")
        if not (left <= point[0] <= right and top <= point[1] <= bottom):
            raise CellError(
                f"{name} {shown(position)} is off the grid, whose world positions run from {self._corners[0]} to "
                f"{self._corners[1]}: grid.center(cell) gives a cell's"
            )
        return point

    def lend(self, tables: Tables, body: Point, job: Callable[..., Result], *arguments: Any) -> Result | None:
        """Calls `job(search, mesh, *arguments)` with a current mesh. It is None for a body wider than the grid."""
        frame = self._frame
        columns, rows = body[0] / frame.tile_size[0] - self._slack, body[1] / frame.tile_size[1] - self._slack
        if columns > frame.width or rows > frame.height:
            return None
        span = math.ceil(columns) or 1, math.ceil(rows) or 1
        idle = self._idle(span)
        mesh = spare_or_new(idle, self._new_mesh, tables, span)
        while (result := tables.pool.ask(_if_current, (tables, mesh, job, arguments))) is _OUT_OF_DATE:
            _catch_up(tables, mesh)
        idle.append(mesh)
        return result  # type: ignore[no-any-return]

    def _new_mesh(self, tables: Tables, span: Span) -> Mesh:
        frame = self._frame
        hitbox = kernels.Hitbox(list(frame.origin), list(frame.tile_size), list(frame.offset), self._slack)
        with tables.lock:
            tables.open()
            rooms = kernels.RoomMesh(tables.builder.graph.steps, *span)
            return Mesh(kernels.ConeSearch(rooms, hitbox), tables.revision, _is_even(tables))


_MESHES: WeakKeyDictionary[Tables, Meshes] = WeakKeyDictionary()


def meshes_of(tables: Tables) -> Meshes:
    return _MESHES.get(tables) or _MESHES.setdefault(tables, Meshes(tables.nodes.frame))


def _no_meshes(span: Span) -> list[Mesh]:
    return []


def _catch_up(tables: Tables, mesh: Mesh) -> None:
    with tables.lock:
        tables.open()
        for box in tables.builder.edits_since(mesh.revision):
            mesh.cones.mesh.forget(box)
        mesh.revision, mesh.is_even = tables.revision, _is_even(tables)


def _is_even(tables: Tables) -> bool:
    has_rules = tables.rules.can_step or tables.rules.step_cost or contents_of(tables.grid).one_way_count
    return not has_rules and tables.builder.graph.cost_range.is_even()


def _if_current(query: kernels.Query, tables: Tables, mesh: Mesh, job: Callable[..., Any], arguments: Any) -> Any:
    """Reading the edits takes the grid's lock, which a job must not."""
    return job(query.search, mesh, *arguments) if mesh.revision == tables.revision else _OUT_OF_DATE
