"""Which layers and objects of a map are solid.

`walls`, or else a property such as `collides`, says so outright. Then comes a key of `legend`, and last a guess from
the name of the object or its layer.
"""

from collections.abc import Iterator
from typing import NamedTuple

from gridstar.maps.files import naming
from gridstar.maps.guesses import has_wall_word, is_wall_name
from gridstar.maps.options import ChoiceNeeded, listed
from gridstar.maps.tiled.layers import Layer, named, solid_mark
from gridstar.maps.tiled.objects import MapObject
from gridstar.maps.tiled.tiled_map import TiledMap
from gridstar.model.errors import MapError, shown
from gridstar.model.limits import WALL
from gridstar.model.palette import Legend


class Judged(NamedTuple):
    layer: Layer
    thing: MapObject
    solid: bool


def place_of(layer: Layer, fields: dict[str, object]) -> str:
    return f"{layer.place}: " + (f"object {shown(fields['id'])}" if "id" in fields else "an object")


class Solidity:
    def __init__(self, tiled_map: TiledMap, walls: list[str] | None, legend: Legend, *, tile_shapes: bool) -> None:
        self.obeys_marks = walls is None
        self._legend = legend
        layers = tiled_map.layers
        by_name = {name: named(layers, name) for name in walls or ()}
        self._names: dict[str, list[str]] = {}
        for name in by_name:
            self._names.setdefault(name.casefold(), []).append(name)
        self.found_names = {name for name, found in by_name.items() if found}
        """Those of `walls` that name a layer or an object."""
        self.stated = {layer for found in by_name.values() for layer in found}
        self.guessed = set[Layer]()
        if self.obeys_marks:
            self.stated = {layer for layer in layers if layer.marked_solid}
            self.guessed = {layer for layer in layers if any(map(is_wall_name, layer.names))} - self.stated
        self.has_guessed, self.has_used_legend = bool(self.guessed), False
        self._map = tiled_map
        self._needs_all = self.obeys_marks or tile_shapes or len(self.found_names) < len(by_name)
        self.objects = list(self.judged(all_of_them=self._needs_all or bool(legend)))

    def judged(self, *, all_of_them: bool) -> Iterator[Judged]:
        """The objects, or only those that `walls` could make solid."""
        for layer in self._map.layers:
            for record in layer.objects:
                if not (all_of_them or layer in self.stated or self._may_be_named(record.fields)):
                    continue
                try:
                    thing = self._map.objects.resolve(record)
                except MapError:  # A missing template does not matter on a layer that `walls` leaves out.
                    if self._needs_all or layer in self.stated:
                        with naming(place_of(layer, record.fields)):
                            raise
                else:
                    yield Judged(layer, thing, self._is_solid(thing, layer))

    def refuse_mixed_layers(self) -> None:
        """A layer that calls some of its objects walls may hold others that are not."""
        with_walls, others = set(), dict[Layer, dict[str, None]]()
        for layer, thing, solid in self.objects if self.obeys_marks else ():
            if not (solid and thing.labels and (layer in self.guessed or layer in self.stated)):
                continue
            if any(map(is_wall_name, thing.labels)):
                with_walls.add(layer)
            elif thing.has_area and not self._is_plainly_solid(thing):
                others.setdefault(layer, {})[thing.labels[0]] = None
        for layer, names in others.items():
            if layer in with_walls:
                raise ChoiceNeeded(
                    f"{layer.place} holds walls, and also {listed(names)}, which may not be solid: "
                    f"pass {'; or '.join(self._ways_to_settle(layer, list(names)))}"
                )

    def _is_plainly_solid(self, thing: MapObject) -> bool:
        return any(map(has_wall_word, thing.labels)) or solid_mark(thing.properties) or self._priced(thing) == WALL

    def _ways_to_settle(self, layer: Layer, others: list[str]) -> Iterator[str]:
        if layer in self.guessed:
            yield f"legend={dict.fromkeys(others, 1)} to leave those open, with WALL for each that is solid"
        layers = sorted(each.path for each in self.stated | self.guessed if each is not layer)
        names = {label for each in self.objects if each.solid for label in each.thing.labels if has_wall_word(label)}
        if not any(named([layer], name) for name in names):
            yield f"walls={[*layers, *sorted(names)]} to take only the objects of those names"
        yield f"walls={[*layers, layer.path]} to take the whole layer"

    def _may_be_named(self, fields: dict[str, object]) -> bool:
        labels = (str(fields[key]).casefold() for key in ("name", "type", "class") if key in fields)
        return "template" in fields or "gid" in fields or not self._names.keys().isdisjoint(labels)

    def _is_solid(self, thing: MapObject, layer: Layer) -> bool:
        if self._names and (
            found := [name for label in thing.labels for name in self._names.get(label.casefold(), ())]
        ):
            self.found_names.update(found)
            return True
        mark, cost = solid_mark(thing.properties) if self.obeys_marks else None, self._priced(thing)
        self.has_used_legend |= cost is not None
        if mark or layer in self.stated:
            return True
        if cost is not None:
            return cost == WALL
        if self.obeys_marks and mark is None and any(map(is_wall_name, thing.labels)):
            self.has_guessed = True
            return True
        return layer in self.guessed

    def _priced(self, thing: MapObject) -> float | None:
        """The legend's cost for its name, its gid or its class."""
        for key in thing.name, thing.gid, thing.kind:
            if key and key in self._legend:
                return self._legend[key]
        return None
