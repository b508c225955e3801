"""A project's levels, and the names that it gives to values and tiles."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import NamedTuple

from gridstar.maps.files import linked_file, naming, parse_json, read_bytes
from gridstar.maps.options import ChoiceNeeded, listed
from gridstar.maps.record import Record
from gridstar.model.errors import MapError, OptionError, shown

ALL_LEVELS = "*"


class Level(NamedTuple):
    name: str  # after its world's, in a project that has worlds
    world: Record
    record: Record


class ValueName(NamedTuple):
    own: str
    group: str


class Project:
    """A project file, or the file of one level, which has the same fields as a level inside a project."""

    def __init__(self, path: Path) -> None:
        self._folder = path.parent
        root = _read_json(path)
        records = [root] if "layerInstances" in root else root.records("levels")
        levels = [Level(record.text("identifier"), root, record) for record in records]
        for world in root.records("worlds"):
            prefix = world.text("identifier")
            levels += [Level(f"{prefix}/{each.text('identifier')}", world, each) for each in world.records("levels")]
        self.levels = {level.name: level for level in levels}
        if not levels:
            raise MapError("this is not an LDtk project: it has no levels")
        definitions = root.record("defs")
        self.definitions = {layer.text("identifier"): layer for layer in definitions.records("layers")}
        self.tags: dict[int, dict[int, list[str]]] = {}
        """The enum tags of each tile of each tileset."""
        self.tag_names: dict[str, None] = {}
        for tileset in definitions.records("tilesets"):
            self._read_tags(tileset)

    def choose(self, level: str | Sequence[str] | None) -> list[Level]:
        """In the project's order."""
        if level is None and len(self.levels) > 1:
            joinable = len(_floors(self.levels.values())) == 1
            advice = f"join them all with level={ALL_LEVELS!r}" if joinable else "join a list of them"
            raise ChoiceNeeded(f"pick a level with level=, or {advice}; the levels are: {listed(self.levels)}")
        names = list(level) if isinstance(level, list | tuple | set | frozenset) else [level]
        if level is not None and not (names and all(isinstance(name, str) for name in names)):
            raise OptionError(
                f"level is a level's name, a list of them or {ALL_LEVELS!r}, not {shown(level)}; "
                f"the levels are: {listed(self.levels)}"
            )
        wanted = self.levels if level is None or ALL_LEVELS in names else {self._full_name(str(each)) for each in names}
        chosen = [each for each in self.levels.values() if each.name in wanted]
        if len(floors := _floors(chosen)) > 1:
            groups = "; ".join(f"{floor} has {listed(names)}" for floor, names in floors.items())
            raise ChoiceNeeded(f"several worlds or depths cannot be joined, so give level= the levels of one: {groups}")
        return chosen

    def contents(self, level: Level) -> Record:
        if "layerInstances" in level.record:
            return level.record
        source = level.record.text("externalRelPath")
        with naming(f"level file {source!r}"):
            return _read_json(linked_file(self._folder, source))

    def value_names(self, layer: str) -> dict[int, ValueName]:
        if (definition := self.definitions.get(layer)) is None:
            return {}
        groups = {each.whole("uid"): each.text("identifier", "") for each in definition.records("intGridValuesGroups")}
        # Before 0.8, a value was its position in this list.
        return {
            each.whole("value", n): ValueName(each.text("identifier", ""), groups.get(each.whole("groupUid", 0), ""))
            for n, each in enumerate(definition.records("intGridValues"), 1)
        }

    def _full_name(self, level: str) -> str:
        if level in self.levels:
            return level
        found = [name for name in self.levels if level == name.rpartition("/")[2]]
        if not found:
            raise MapError(f"there is no level {level!r}; the levels are: {listed(self.levels)}")
        if len(found) > 1:
            raise MapError(f"several worlds have a level {level!r}; pass level= one of {listed(found)}")
        return found[0]

    def _read_tags(self, tileset: Record) -> None:
        for entry in tileset.records("enumTags"):
            tag, tiles = entry.text("enumValueId"), self.tags.setdefault(tileset.whole("uid"), {})
            self.tag_names[tag] = None
            for tile in entry.wholes("tileIds"):
                tiles.setdefault(tile, []).append(tag)


def _floors(levels: Iterable[Level]) -> dict[str, list[str]]:
    """The names of the levels at each depth of each world."""
    floors = defaultdict(list)
    for level in levels:
        world, depth = level.name.rpartition("/")[0], f"depth {level.record.whole('worldDepth', 0)}"
        floors[f"{depth} of {world!r}" if world else depth].append(level.name)
    return floors


def _read_json(path: Path) -> Record:
    return Record(parse_json(read_bytes(path)), "the file")
