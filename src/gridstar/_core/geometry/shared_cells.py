"""Cells as Python sees them. To make a tuple and two ints for each cell of a path takes longer than most searches.

So all share the ints, and where most games' maps lie, the tuples too. Those are made as they are needed, and come to at
most 19 MB.

Invariant: the garbage collector tracks none of them, so a crowd's cells do not add to its pauses.
"""

from typing import Any

from gridstar._core.intrinsics import narrowed, untrack

SHARED_NUMBERS = 4096
SHARED_SIDE = 512
_numbers = list(range(SHARED_NUMBERS))
_shared_cells: Any = [None] * (SHARED_SIDE * SHARED_SIDE)
untrack(_shared_cells)  # or each full collection would read it all


def shared_cell(x: int, y: int) -> tuple[int, int]:
    if not (0 <= x < SHARED_SIDE and 0 <= y < SHARED_SIDE):
        return _new_cell(x, y)
    slot = narrowed(SHARED_SIDE * y + x)
    if _shared_cells[slot] is None:
        _shared_cells[slot] = _new_cell(x, y)
    return _shared_cells[slot]  # type: ignore[no-any-return]


def _new_cell(x: int, y: int) -> tuple[int, int]:
    cell = _number(x), _number(y)
    untrack(cell)
    return cell


def _number(value: int) -> int:
    return _numbers[narrowed(value)] if 0 <= value < SHARED_NUMBERS else value
