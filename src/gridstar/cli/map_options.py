"""The options of `load`, as flags for every command that takes a map."""

import ast
import functools
import os
import re
import shlex
from collections.abc import Callable
from pathlib import Path
from typing import Any, get_args

import click

from gridstar.model.limits import WALL
from gridstar.model.topology import Layout, Wrap

_QUOTED = r"""'(?:[^'\\]|\\.)*'|"[^"]*\""""
_ADVICE = re.compile(rf"(?<=\s)(\w+)=({_QUOTED}|[\[{{](?:{_QUOTED}|[^]}}'\"])*[]}}]|-?\d+(?:\.\d+)?|WALL|True)?")


def file_name(text: str) -> Path:
    """Not every shell turns `~` into the home folder."""
    return Path(os.path.expanduser(text))


def _cost(text: str) -> float:
    try:
        return WALL if text.strip().lower() == "wall" else float(text)
    except ValueError:
        raise click.BadParameter(f"a cost is a number or WALL, not {text!r}") from None


def _legend_entry(text: str) -> tuple[str, float]:
    # The tile stays text, which each reader turns into its own kind of tile. It may itself be "=".
    tile, equals, cost = text.rpartition("=")
    if not equals:
        raise click.BadParameter(f"write TILE=COST, such as water=5 or T=WALL, not {text!r}")
    return tile, _cost(cost)


def size_or_pair(text: str) -> float | tuple[float, float]:
    """One number stays one: on hexes it means regular ones, and a pair does not."""
    return _pair(text) if "," in text else _pair(f"{text},{text}")[0]


def _pair(text: str) -> tuple[float, float]:
    try:
        x, y = map(float, text.split(","))
    except ValueError:
        raise click.BadParameter(f"write two numbers, such as 16,8, not {text!r}") from None
    return x, y


_FLAGS: dict[str, dict[str, Any]] = {
    "walls": {"metavar": "NAME", "multiple": True, "help": "A solid layer or object (Tiled, LDtk). May be repeated."},
    "no_walls": {"is_flag": True, "help": "No layer or object is solid, whatever its name (Tiled, LDtk)."},
    "ground": {
        "metavar": "LAYER",
        "multiple": True,
        "help": "Cells with no tile on this layer are solid (Tiled). May be repeated.",
    },
    "legend": {
        "metavar": "TILE=COST",
        "type": _legend_entry,
        "multiple": True,
        "help": "A tile's cost, or WALL. May be repeated.",
    },
    "default": {"metavar": "COST", "type": _cost, "help": "The cost of tiles that the legend lacks, or WALL."},
    "level": {
        "metavar": "NAME",
        "multiple": True,
        "help": "An LDtk level. Repeat it to join several, or give * for all.",
    },
    "tile_shapes": {"is_flag": True, "help": "Tiles' own collision shapes are solid (Tiled)."},
    "margin": {"metavar": "PIXELS", "type": float, "help": "Grows solid shapes on each side (Tiled)."},
    "threshold": {"metavar": "0-255", "type": float, "help": "Pixels darker than this are solid; 128 unless given."},
    "invert": {"is_flag": True, "help": "Light pixels are solid, and dark ones open."},
    "wall": {"metavar": "VALUE", "help": "The value that is solid in a table of costs, such as 0."},
    "header": {"metavar": "LINES", "type": int, "help": "Lines to skip above a table or a text map."},
    "pad": {"metavar": "TILE", "help": "Fills the short rows of a text map."},
    "tile_size": {"metavar": "W[,H]", "type": size_or_pair, "help": "A cell's size in world units."},
    "offset": {"metavar": "X,Y", "type": _pair, "help": "The world position of the corner of cell 0,0."},
    "y_up": {"is_flag": True, "help": "The last row is the lowest y."},
    "layout": {"type": click.Choice(get_args(Layout), case_sensitive=False), "help": "The shape of the cells."},
    "hex_side": {"metavar": "LENGTH", "type": float, "help": "The length of a hex's sides along its pointed axis."},
    "wrap": {"type": click.Choice(get_args(Wrap), case_sensitive=False), "help": "The axes whose two ends meet."},
}


def map_options(command: Callable[..., Any]) -> Callable[..., Any]:
    """Adds the flags, and passes the command those that were given as `load_options`, for `load(file, **them)`."""

    @functools.wraps(command)
    def with_load_options(*args: Any, **kwargs: Any) -> Any:
        values = {name: kwargs.pop(name) for name in _FLAGS}
        given = {name: value for name, value in values.items() if value is not False and value not in (None, ())}
        if "legend" in given:
            given["legend"] = dict(given["legend"])
        if given.pop("no_walls", False):
            if "walls" in given:
                raise click.UsageError("give --walls or --no-walls, not both")
            given["walls"] = []
        if len(given.get("level", ())) == 1:
            (given["level"],) = given["level"]
        return command(*args, load_options=given, **kwargs)

    for name, settings in reversed(_FLAGS.items()):
        click.option(_flag(name), **settings)(with_load_options)
    return with_load_options


def with_flags(message: str) -> str:
    """Adds the flags for each keyword of `load` that a message advises, with its value if it has one."""
    advised = [(name, value) for name, value in _ADVICE.findall(message) if name in _FLAGS]
    flags = dict.fromkeys(_as_flags(name, value) for name, value in advised)
    return f"{message}. On the command line: {', '.join(flags)}" if flags else message


def _as_flags(name: str, source: str) -> str:
    try:
        value = ast.literal_eval(re.sub(r"(^|(?<=: ))WALL\b", "'WALL'", source))
    except (SyntaxError, ValueError, TypeError):
        value = None
    if value is None or value is True:
        return f"{_flag(name)} {_FLAGS[name].get('metavar', '')}".rstrip()
    if isinstance(value, dict):
        value = [f"{tile}={cost}" for tile, cost in value.items()]
    words = map(_quoted, map(str, value if isinstance(value, list) else [value]))
    return " ".join(f"{_flag(name)} {word}" for word in words) or "--no-walls"


def _quoted(word: str) -> str:
    """In double quotes where that will do, as every shell knows those."""
    quoted = shlex.quote(word)
    return quoted if quoted == word or re.search(r'["$`\\!]', word) else f'"{word}"'


def _flag(name: str) -> str:
    return f"--{name.replace('_', '-')}"
