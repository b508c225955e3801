"""Reads nested sequences and arrays as one block of values."""

from collections.abc import Iterable, Mapping, Set
from itertools import islice
from typing import Any, Literal, NamedTuple

from gridstar.model.errors import MapError, OptionError, shown
from gridstar.model.limits import MAX_SIDE, checked_size

Order = Literal["yx", "xy"]
Rows = Any
"""Nested sequences, or an array with two dimensions."""


class Block(NamedTuple):
    width: int
    height: int
    values: Any
    """A list of rows, or a flat NumPy array of numbers or strings: row by row, from the lowest y."""


def read_rows(rows: Rows, order: Order, y_up: bool) -> Block:
    if order not in ("yx", "xy"):
        raise OptionError(f'order is "yx" (rows[y][x]) or "xy" (rows[x][y]), not {shown(order)}')
    is_array = hasattr(rows, "__array__") or hasattr(rows, "__array_interface__") or isinstance(rows, memoryview)
    return (_read_array if is_array else _read_nested)(rows, order == "xy", y_up)


def _read_array(rows: Rows, transposed: bool, y_up: bool) -> Block:
    import numpy

    array = numpy.asanyarray(rows)
    if array.ndim == 1 and array.dtype.kind in "OU":  # an array of rows
        return _read_nested(array.tolist(), transposed, y_up)
    if array.ndim != 2:
        raise MapError(f"an array of rows has 2 dimensions, but this one has the shape {array.shape}")
    array = array.T if transposed else array
    width, height = checked_size(array.shape[1], array.shape[0])
    if array.dtype.kind not in "biufU" or hasattr(array, "mask"):
        return _read_nested(array.tolist(), False, y_up)
    return Block(width, height, numpy.asarray(array[::-1] if y_up else array).ravel())


def _read_nested(rows: Rows, transposed: bool, y_up: bool) -> Block:
    if isinstance(rows, str | bytes):
        raise MapError("rows is a list of rows, not one string: Grid.from_text reads text")
    # What can only be looped over may yield anything: a pytmx layer yields (x, y, gid).
    if not (hasattr(type(rows), "__len__") and hasattr(type(rows), "__getitem__")):
        raise MapError(
            f"rows must be nested sequences or an array, read as rows[y][x], not {shown(rows)}: pass layer.data for "
            "a pytmx layer, or list(rows) for an iterator that yields rows"
        )
    lines = _items(rows, "rows")
    length = 0
    if lines:
        lines[0] = _items(lines[0], "row 0")
        length = len(lines[0])
    width, height = checked_size(*((len(lines), length) if transposed else (length, len(lines))))
    for number, line in enumerate(lines):
        lines[number] = line = line if type(line) in (list, tuple, str) else _items(line, f"row {number}")
        if len(line) != length:
            raise MapError(f"rows must be equally long, but row {number} has {len(line)} cells and row 0 has {length}")
    if transposed:
        lines = list(zip(*lines, strict=True))
    return Block(width, height, lines[::-1] if y_up else lines)


def _items(sequence: Any, what: str) -> list[Any]:
    if not isinstance(sequence, Iterable) or isinstance(sequence, Set | Mapping):
        raise MapError(f"rows must be nested sequences, read as rows[y][x], but {what} is {shown(sequence)}")
    if hasattr(sequence, "colliderect"):
        raise MapError(f"{what} is a Rect, and no row of cells: make a Grid, and set the cells under each Rect to WALL")
    if hasattr(sequence, "tolist"):
        return list(sequence.tolist())
    return list(islice(sequence, MAX_SIDE + 1))  # one past the limit is enough to refuse, even if it never ends
