"""The properties that a class gives by default, which Tiled keeps in the project file."""

import os
from functools import cached_property
from pathlib import Path
from typing import Any, Literal

from gridstar.maps.files import naming, parse_json, read_bytes
from gridstar.maps.record import Record
from gridstar.model.errors import MapError

Use = Literal["layer", "object", "tile"]


def class_of(record: Record) -> str:
    """Of a tile or an object. Tiled 1.9 alone wrote "class"."""
    return record.text("type", "") or record.text("class", "")


class Classes:
    """Those of the nearest project in a folder or above it, which is looked for only when something has a class."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder

    def defaults(self, name: str, use: Use) -> dict[str, Any]:
        return self._defaults.get((name, use), {}) if name else {}

    @cached_property
    def _defaults(self) -> dict[tuple[str, str], dict[str, Any]]:
        found: dict[tuple[str, str], dict[str, Any]] = {}
        for path in _nearest_projects(Path(os.path.abspath(self._folder))):
            with naming(f"project {str(path)!r}"):
                for entry in Record(parse_json(read_bytes(path)), "the file").records("propertyTypes"):
                    if entry.text("type", "") != "class":
                        continue
                    name = entry.text("name")
                    members = {member.text("name"): member.fields.get("value") for member in entry.records("members")}
                    for use in ("layer", "object", "tile"):
                        if "useAs" in entry and use not in entry.values("useAs"):
                            continue
                        if found.setdefault((name, use), members) != members:
                            raise MapError(f"another project beside it has a different class {name!r}; move one away")
        return found


def _nearest_projects(start: Path) -> list[Path]:
    for folder in (start, *start.parents):
        try:
            names = [name for name in os.listdir(folder) if name.lower().endswith(".tiled-project")]
        except OSError:  # A folder far above may be closed to us.
            continue
        # macOS puts a "._" twin beside each file on a foreign disk.
        if projects := [folder / name for name in sorted(names) if not name.startswith("._")]:
            return projects
    return []
