"""What a file has to choose from, for `gridstar info`."""

from collections import Counter
from collections.abc import Hashable
from dataclasses import dataclass, field
from typing import NamedTuple


class LayerSummary(NamedTuple):
    name: str
    contents: str
    role: str = ""  # "walls" or "ground", with the options given


class ObjectSummary(NamedTuple):
    layer: str
    name: str
    kind: str
    solid: bool


@dataclass
class Outline:
    size: tuple[int, int] | None = None
    levels: list[str] = field(default_factory=list)
    layers: list[LayerSummary] = field(default_factory=list)
    objects: Counter[ObjectSummary] = field(default_factory=Counter)
    tags: list[str] = field(default_factory=list)
    tile_names: dict[Hashable, str] = field(default_factory=dict)
