"""Checked access to the fields of a parsed document, which may hold anything."""

import math
from typing import Any

from gridstar.model.errors import MapError, shown

# Beyond any real coordinate or id, and small enough that products of a few such numbers stay finite.
_LARGEST = 1e15


class Record:
    """A JSON object, or the attributes of an XML element. A field without a default is required; null is absent."""

    def __init__(self, fields: Any, what: str) -> None:
        if not isinstance(fields, dict):
            raise MapError(f"{what} should be an object with named fields, not {shown(fields)}")
        self.fields: dict[str, Any] = fields

    def __contains__(self, key: str) -> bool:
        return self.fields.get(key) is not None

    def text(self, key: str, default: str | None = None) -> str:
        value = self._get(key, default)
        if not isinstance(value, str):
            raise self._wrong(key, "text")
        return value

    def number(self, key: str, default: float | None = None) -> float:
        value = self._get(key, default)
        try:
            number = float(value)
        except (TypeError, ValueError, OverflowError):
            number = math.nan
        if not abs(number) <= _LARGEST:
            raise self._wrong(key, f"a number within the limit of {_LARGEST:g}")
        return number

    def whole(self, key: str, default: int | None = None, *, least: float = -math.inf) -> int:
        value = self.fields.get(key)
        if type(value) is int and least <= value and abs(value) <= _LARGEST:  # Quick, for thousands of chunks.
            return value
        number = self.number(key, default)
        if not number.is_integer():
            raise self._wrong(key, "a whole number")
        if number < least:
            raise self._wrong(key, f"at least {least}")
        return int(number)

    def flag(self, key: str) -> bool:
        return is_true(self.fields.get(key))

    def record(self, key: str) -> "Record":
        """The object under `key`; an empty one when there is none."""
        return Record(self._get(key, {}), repr(key))

    def values(self, key: str) -> list[Any]:
        """The list under `key`; an empty one when there is none."""
        value = self._get(key, [])
        if not isinstance(value, list):
            raise self._wrong(key, "a list")
        return value

    def wholes(self, key: str) -> list[int]:
        values = self.values(key)
        if not all(type(value) is int and abs(value) <= _LARGEST for value in values):
            return [Record({key: value}, key).whole(key) for value in values]
        return values

    def records(self, key: str) -> list["Record"]:
        what = f"each entry of {key!r}"
        return [Record(entry, what) for entry in self.values(key)]

    def _get(self, key: str, default: Any) -> Any:
        value = self.fields.get(key)
        if value is not None:
            return value
        if default is None:
            raise MapError(f"{key!r} is missing")
        return default

    def _wrong(self, key: str, wanted: str) -> MapError:
        return MapError(f"{key!r} should be {wanted}, not {shown(self.fields.get(key))}")


def is_true(value: object) -> bool:
    """True in any of its spellings: XML attributes are text, and so was every property in old Tiled files."""
    return value.strip().lower() in ("true", "1") if isinstance(value, str) else value == 1
