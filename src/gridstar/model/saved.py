"""What pickles hold: a format version and plain data. They end up in save games, so every old one must open."""

import sys
import zlib
from array import array
from typing import Any, Final

from gridstar.model.errors import MapError

FORMAT_VERSION: Final = 1
State = dict[str, Any]


def saved(**data: object) -> State:
    return {"format": FORMAT_VERSION, **data}


def opened(state: State, kind: str) -> State:
    """The state in today's format. Migrations from older formats belong here."""
    if state["format"] > FORMAT_VERSION:
        raise MapError(
            f"this {kind} was saved in format version {state['format']} by a later gridstar, and this one reads up to "
            f"version {FORMAT_VERSION}: upgrade gridstar"
        )
    return state


def packed(numbers: "array[float]") -> bytes:
    """Little-endian doubles, deflated."""
    return zlib.compress(_little_endian(numbers[:]), level=1)


def unpacked(data: bytes) -> "array[float]":
    return _little_endian(array("d", zlib.decompress(data)))


def _little_endian(numbers: "array[float]") -> "array[float]":
    if sys.byteorder == "big":
        numbers.byteswap()
    return numbers
