"""Directions. A *way* is one of eight, numbered clockwise, and a set of ways is a bit mask.

5 6 7       straight ways are even, and `way ^ 4` is the opposite one        6 7
4 . 0       x grows to the right, and y downward                            4 . 0
3 2 1       hexes use six of the eight                                       3 2

Invariant: turning a way by an eighth adds 1, so turning a set of them is a rotation of its bits.
"""

EVERY_WAY = 0b11111111
STRAIGHT = 0b01010101
HORIZONTAL = 0b00010001
DIAGONAL = 0b10101010
HEX_WAYS = 0b11011101
BY_LINK = 8  # in the place of a way
FROM_NOWHERE = 9


def turned(ways: int, eighths: int) -> int:
    """Each way in a set, turned clockwise by 0 to 7 eighths."""
    return (ways << eighths | ways >> (8 - eighths)) & 0xFF


def way_toward(dx: int, dy: int) -> int:
    """The way on squares whose x and y have these signs. They are not both 0."""
    if dy == 0:
        return 0 if dx > 0 else 4
    if dx == 0:
        return 2 if dy > 0 else 6
    if dy > 0:
        return 1 if dx > 0 else 3
    return 7 if dx > 0 else 5
