"""What misuse raises. "No path" is not misuse: it is a `Path` with a status."""

import reprlib


class GridstarError(Exception):
    """The base of every error that gridstar raises."""


class CellError(GridstarError, IndexError):
    """A cell is off the grid, or is not a pair of whole numbers."""


class MapError(GridstarError, ValueError):
    """Map data is bad, or a file cannot be read."""


class OptionError(GridstarError, ValueError):
    """An option has a value that is not allowed."""


def shown(value: object) -> str:
    """A user's value as a message quotes it: escaped, and cut short when it is long."""
    try:
        return reprlib.repr(value)
    except ValueError:  # Python refuses to print an int of thousands of digits
        return "a huge number"
