"""Plain twins of what the compiled core does in one instruction. The C versions are in the .pxd."""

import math

square_root = math.sqrt
truncated = int


def trailing_zeros(word: int) -> int:
    """The index of the lowest set bit. `word` is not 0."""
    return (word & -word).bit_length() - 1
