"""Plain twins of what the compiled core takes from C. The C versions are in the .pxd.

Invariant: each gives the same answer as its twin.
"""

import math
from contextlib import nullcontext

BIT = 1  # 64 bits wide in C, so that both builds shift it alike
ENDLESS = 2**63 - 1
INF = math.inf

square_root = math.sqrt
truncated = int
narrowed = int  # a 64-bit number that is known to fit a C `int`
as_index = int  # one that is known to be no more than some array's length, so that it fits a `Py_ssize_t`
without_gil = nullcontext()  # the build makes it `cython.nogil`


def trailing_zeros(word: int) -> int:
    """The index of the lowest set bit. `word` is not 0."""
    return (word & -word).bit_length() - 1


def prefetch(item: float) -> None:
    """Asks the processor to bring an array's item into its cache. Plain Python has nothing to gain."""


def prefetch_past(item: float, distance: int) -> None:
    """The same for whatever lies this many bytes past an item, even outside its array."""


def untrack(cell: tuple[int, int]) -> None:
    """Tells the garbage collector that a new tuple holds only numbers. Plain Python leaves it to find that out."""
