"""Flat arrays.

Invariant: compiled code reads them through typed views, so they are replaced and never resized.
"""

from array import array
from typing import TypeVar, cast

Numbers = TypeVar("Numbers", "array[int]", "array[float]")


def doubles(value: float, length: int) -> "array[float]":
    return array("d", [value]) * length


def integers(typecode: str, value: int, length: int) -> "array[int]":
    return array(typecode, [value]) * length


def lengthened(values: Numbers, length: int) -> Numbers:
    """A copy, filled out with zeros to at least this length."""
    view = memoryview(values)
    if length < len(view):  # Cython's `max` would give a Py_ssize_t
        length = len(view)
    longer = cast(Numbers, array(view.format, [0])) * length
    memoryview(longer)[: len(view)] = view
    return longer
