"""The formats, and which of them a file is in."""

import inspect
import re
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any, NamedTuple

from gridstar.maps import movingai
from gridstar.maps.files import FORMATS_READ, read_bytes
from gridstar.maps.ldtk.reader import is_ldtk, outline_ldtk, read_ldtk
from gridstar.maps.outline import Outline
from gridstar.maps.table import read_table
from gridstar.maps.text import read_text_map
from gridstar.maps.tiled.reader import outline_tiled, read_tiled
from gridstar.model.errors import MapError
from gridstar.model.grid import Grid

# Those that the reader does not know are here too, so that they are refused as pictures and not as text.
_IMAGE_SUFFIXES = re.compile(
    r"\.(a?png|bmp|dib|gif|jpe?g|jfif|p[bgpn]m|tga|tiff?|webp|qoi"
    r"|ase|aseprite|avif|dds|exr|hei[cf]|ico|jp2|jxl|kra|ora|pcx|psd|svg|xcf)"
)
_HEADER_BYTES = 1000
# What each is called, its suffixes, and what is near the start of it whatever its name.
_FOREIGN = [
    ("a file of Godot", ".tscn .tres .scn .res .escn .godot", rb"\[gd_(?:scene|resource) "),
    ("a file of Ogmo Editor", ".ogmo .oel .oep", rb'"ogmoVersion"'),
    ("a REXPaint image", ".xp", None),
    ("a YAML file", ".yaml .yml .unity .prefab", rb"^%YAML "),
    ("a NumPy array, which numpy.load and Grid.from_costs or Grid.from_walls read", ".npy .npz", rb"^\x93NUMPY"),
    ("a workbook, whose sheet must be saved as CSV", ".xlsx .xls .ods", None),
    ("a Tiled project, whose maps are files of their own", ".tiled-project .tiled-session", None),
]


class Format(NamedTuple):
    name: str
    read: Callable[..., Grid]
    """Takes the path and the placement, and its own options as keywords."""
    outline: Callable[..., Outline] = lambda path: Outline()
    has_properties: bool = False

    @property
    def options(self) -> list[str]:
        return _keywords(self.read)

    def outline_with(self, path: Path, options: Mapping[str, Any]) -> Outline:
        return self.outline(path, **{name: options[name] for name in _keywords(self.outline) if name in options})


_TILED = Format("a Tiled map", read_tiled, outline_tiled, has_properties=True)
_LDTK = Format("an LDtk project", read_ldtk, outline_ldtk)


def format_of(path: Path) -> Format:
    """By the file's suffix, and by its contents where formats share one."""
    match path.suffix.lower():
        case ".tmx" | ".tmj" | ".xml" | ".tsx" | ".tsj" | ".tx" | ".tj":
            return _TILED  # It says so when the file is a tileset or a template.
        case ".world":
            return _TILED._replace(name="a Tiled world")
        case ".ldtk" | ".ldtkl":
            return _LDTK
        case ".csv" | ".tsv":
            return Format("a table", read_table)
        case ".scen":
            raise MapError("this is a list of queries, which `gridstar bench` runs; load the .map that it names")
        case suffix if _IMAGE_SUFFIXES.fullmatch(suffix):
            from gridstar.maps.image import read_image  # Only images need Pillow.

            return Format("an image", read_image)
    content, suffix = read_bytes(path), path.suffix.lower()
    for name, suffixes, mark in _FOREIGN:
        if suffix in suffixes.split() or (mark and re.search(mark, content[:_HEADER_BYTES])):
            raise MapError(f"this format cannot be read: it is {name}. {FORMATS_READ}")
    if suffix == ".json":
        return _LDTK if is_ldtk(content) else _TILED
    if movingai.HEADER.search(content, 0, _HEADER_BYTES):
        return Format("a Moving AI map", movingai.read_moving_ai)
    return Format("a text map", read_text_map)


def _keywords(function: Callable[..., object]) -> list[str]:
    return inspect.getfullargspec(function).kwonlyargs
