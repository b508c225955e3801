"""What the readers share of `load`'s options."""

import re
from collections.abc import Iterable, Sequence
from typing import Any

from gridstar.model.errors import MapError, OptionError, shown
from gridstar.model.frame import Frame
from gridstar.model.grid import Placement
from gridstar.model.numbers import as_real, as_whole, is_bool

_WHOLE_NUMBER = re.compile(r"[+-]?[0-9]{1,18}")
_MOST_LISTED = 60


class ChoiceNeeded(MapError):
    """The file is sound, but an option has to say what is solid. `gridstar info` shows this as advice."""


def number_or_name(key: Any) -> Any:
    """Digits as their number: a legend from a command line or a JSON file has only text for keys."""
    return int(key) if isinstance(key, str) and _WHOLE_NUMBER.fullmatch(key) else key


def overridden(from_file: Placement, given: Placement) -> Placement:
    """What is given wins. A `tile_size` scales the file's other lengths with it."""
    if "tile_size" not in given:
        return from_file | given
    layout = (from_file | given).get("layout", "square")
    old = Frame.checked(1, 1, **(from_file | {"layout": layout}))
    new = Frame.checked(1, 1, tile_size=given["tile_size"], layout=layout)
    scaled: Placement = {"offset": [old.offset[axis] / old.tile_size[axis] * new.tile_size[axis] for axis in (0, 1)]}
    if old.hex_side is not None:
        axis, regular = 0 if old.has_flat_tops else 1, as_real(given["tile_size"]) is not None
        scaled["hex_side"] = None if regular else old.hex_side / old.tile_size[axis] * new.tile_size[axis]
    return from_file | scaled | given


def layer_names(value: str | Sequence[str], option: str) -> list[str]:
    names = list(value) if isinstance(value, list | tuple | set | frozenset) else [value]
    if not all(isinstance(name, str) for name in names):
        raise OptionError(
            f"{option} is a layer's name, or a list of names, not {shown(value)}; legend= makes tiles solid"
        )
    return [str(name) for name in names]


def checked_header(header: object) -> int:
    lines = as_whole(header)
    if is_bool(header):
        return int(bool(header))
    if lines is None or lines < 0:
        raise OptionError(f"header is the number of lines above the map, not {shown(header)}")
    return lines


def unclear_header(line: int) -> MapError:
    return MapError(
        f"line {line} may be a header or a row of the map: "
        f"pass header={line} to skip it, or header={line - 1} to keep it"
    )


def listed(choices: Iterable[object]) -> str:
    """The choices for a message, cut short when there are very many."""
    quoted = [repr(choice) for choice in choices]
    if len(quoted) > _MOST_LISTED:
        quoted[_MOST_LISTED:] = [f"and {len(quoted) - _MOST_LISTED:,} more"]
    return ", ".join(quoted) or "none"
