"""What a unit pays to stand on each cell: the dearest cell under its footprint.

Invariant: after each pass, a value is the maximum of a window that starts with it. Windows double, so
a unit n cells across costs log n passes and not n * n.
"""

from array import array

from gridstar._core.arrays import doubles
from gridstar._core.geometry.box import Box
from gridstar._core.intrinsics import INF


def price_cells(
    costs: "array[float]", box: Box, codes: "array[float]", priced: "array[float]", prices: "array[float]"
) -> None:
    """Turns a grid's tile codes into costs. A code that is not among the sorted `priced` is its own cost."""
    code, cost = INF, INF
    per_x = box.lattice.height if box.lattice.transposed else 1
    per_y = 1 if box.lattice.transposed else box.lattice.width
    for y in box.rows():
        for x in range(box.left, box.right + 1):
            if codes[x * per_x + y * per_y] != code:
                code = codes[x * per_x + y * per_y]
                cost = _price_of(code, priced, prices)
            costs[box.lattice.node(x, y)] = cost


def _price_of(code: float, priced: "array[float]", prices: "array[float]") -> float:
    first, count = 0, len(priced)
    while count > 1:
        half = count >> 1
        first += half if priced[first + half] <= code else 0
        count -= half
    return prices[first] if count and priced[first] == code else code


def price_footprints(costs: "array[float]", box: Box, cell_costs: "array[float]", width: int, height: int) -> None:
    under = box.covered(width, height)
    pitch = under.right - under.left + 1
    window = doubles(INF, under.cell_count())
    for y in under.rows():
        for x in range(pitch):
            window[(y - under.top) * pitch + x] = cell_costs[under.row_start(y) + x]
    _spread_maximum(window, 1, width)
    _spread_maximum(window, pitch, height)
    for y in box.rows():
        for x in range(box.left, box.right + 1):
            on_grid = x + width <= box.lattice.width and y + height <= box.lattice.height
            costs[box.lattice.node(x, y)] = window[(y - box.top) * pitch + x - box.left] if on_grid else INF


def _spread_maximum(values: "array[float]", step: int, count: int) -> None:
    """Makes each value the maximum of `count` values, `step` apart, starting with itself."""
    covered = 1
    while covered < count:
        more = min(covered, count - covered)
        for index in range(len(values) - more * step):
            values[index] = max(values[index], values[index + more * step])
        covered += more
