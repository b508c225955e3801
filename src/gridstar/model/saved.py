"""What pickles hold: a format version and plain data. They end up in save games, so every old one must open."""

import operator
import sys
import zlib
from array import array
from collections.abc import Iterator
from contextlib import contextmanager
from types import MemberDescriptorType
from typing import Any, Final

from gridstar.model.errors import GridstarError, MapError, shown

FORMAT_VERSION: Final = 3
State = dict[str, Any]


def saved(**data: object) -> State:
    return {"format": FORMAT_VERSION, **data}


def opened(state: State, kind: str) -> State:
    """The state in today's format. Migrations from older formats belong here.

    Versions 2 and 3 added keys and items at the end, whose defaults give what the versions before them meant.
    """
    if not isinstance(state, dict) or type(state.get("format")) is not int or state["format"] < 1:
        raise MapError(f"this saved {kind} is damaged: it has no format version")
    if state["format"] > FORMAT_VERSION:
        raise MapError(
            f"this {kind} was saved in format version {state['format']} by a later gridstar, and this one reads up to "
            f"version {FORMAT_VERSION}: upgrade gridstar"
        )
    return state


@contextmanager
def refusing_damage(kind: str) -> Iterator[None]:
    """Whatever goes wrong while a state is checked and restored becomes one error."""
    try:
        yield
    except KeyError as error:
        raise MapError(f"this saved {kind} is damaged: it lacks {shown(error.args[0])}") from error
    except (GridstarError, TypeError, ValueError, OverflowError, zlib.error) as error:
        raise MapError(f"this saved {kind} is damaged: {error}") from error


def own_attributes(target: object, *private: str) -> State:
    """What users and subclasses have set on an object, in its `__dict__` or in `__slots__`."""
    state: Any = object.__getstate__(target)
    loose, slotted = state if isinstance(state, tuple) else (state, {})
    return {name: value for name, value in {**(loose or {}), **slotted}.items() if name not in private}


def restore_attributes(target: object, attributes: State) -> None:
    """Sets what `own_attributes` gave, without running a subclass's properties or `__setattr__`."""
    for name, value in attributes.items():
        if isinstance(getattr(type(target), name, None), MemberDescriptorType):
            object.__setattr__(target, name, value)
        else:
            vars(target)[name] = value


class RestoredFirst:
    """Put in an object's state, it gives the object this other state before what follows it is unpickled."""

    def __init__(self, target: Any, state: State) -> None:
        self._call = (target.__setstate__, state)

    def __reduce__(self) -> tuple[Any, ...]:
        return operator.call, self._call


def packed(numbers: "array[float]") -> bytes:
    """Little-endian doubles, deflated."""
    return zlib.compress(_little_endian(numbers[:]), level=1)


def unpacked(data: bytes, count: int) -> "array[float]":
    """Exactly `count` doubles. It never inflates more than that."""
    inflater = zlib.decompressobj()
    content = inflater.decompress(data, 8 * count + 1)
    if len(content) != 8 * count or not inflater.eof:
        raise MapError(f"it does not hold the {count:,} numbers that it should")
    return _little_endian(array("d", content))


def _little_endian(numbers: "array[float]") -> "array[float]":
    if sys.byteorder == "big":
        numbers.byteswap()
    return numbers
