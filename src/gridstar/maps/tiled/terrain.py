"""Which tile of the grid a stack of Tiled tiles becomes, and what that costs."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Mapping
from contextlib import suppress
from typing import Any

from gridstar.maps.options import number_or_name
from gridstar.maps.tiled.gids import ID_BITS
from gridstar.maps.tiled.layers import solid_mark
from gridstar.maps.tiled.tilesets import Tile, Tilesets
from gridstar.model.errors import MapError
from gridstar.model.limits import WALL, checked_cost
from gridstar.model.palette import Legend

CostFunction = Callable[[dict[str, Any]], float | None]

EMPTY = 0


class Terrain:
    """Names tiles as they turn up, and gathers their costs in `legend`."""

    def __init__(
        self, tilesets: Tilesets, legend: Legend | CostFunction | None, default: float | None, *, obey_properties: bool
    ) -> None:
        self._tilesets = tilesets
        self._obey_properties = obey_properties
        self._default = 1.0 if default is None else default
        self._members: dict[str, list[int]] = defaultdict(list)
        self._classes: dict[int, str | None] = {}
        for gid, tile in tilesets.defined():
            self._classes[gid] = tile.kind or None
            if tile.kind and not self._is_solid(tile):
                self._members[tile.kind].append(gid)
        self._function = None if isinstance(legend, Mapping) else legend
        given = legend.items() if isinstance(legend, Mapping) else ()
        self.given = {key if key in self._members else number_or_name(key): cost for key, cost in given}
        self._check_spelling()
        self._names: dict[int, Hashable] = {}
        self._uniform: dict[str, bool] = {}
        self._classed: set[Hashable] = set()
        self.legend: dict[Hashable, float] = {EMPTY: self._default, **self.given}

    def cover(self, below: Hashable, gid: int) -> Hashable:
        """The cell's tile once `gid` is laid over `below`: a wall beats a class, and a class beats a bare gid."""
        gid &= ID_BITS
        if gid == EMPTY or below == WALL:
            return below
        if gid not in self._names:
            self._names[gid] = self._name(gid)
        name = self._names[gid]
        return name if name == WALL or name in self._classed or below not in self._classed else below

    def is_opened(self, gid: int) -> bool:
        """Whether a key of the legend gives the tile a cost that is not `WALL`."""
        return self.given.get(gid, self.given.get(self._classes.get(gid), WALL)) != WALL

    def has_used_legend(self) -> bool:
        """Whether a key names a tile that has turned up, or one that a tileset defines."""
        known = {EMPTY, *self._names, *self._classes, *self._classes.values()}
        return not known.isdisjoint(self.given)

    def _check_spelling(self) -> None:
        """A legend may name tiles that are not on the map, but one that misses a class by its case is a slip."""
        unmatched = {kind.casefold(): kind for kind in self._members if kind not in self.given}
        for key in self.given:
            if isinstance(key, str) and key not in self._members and (kind := unmatched.get(key.casefold())):
                raise MapError(f"the legend names {key!r}, but the class is spelled {kind!r}")

    def _name(self, gid: int) -> Hashable:
        tile = self._tilesets.tile(gid)
        if self._is_solid(tile):
            return WALL
        name = tile.kind if tile.kind and self._costs_alike(tile.kind) else gid
        self.legend[name] = self._cost(gid)
        if tile.kind:
            self._classed.add(name)
        return name

    def _is_solid(self, tile: Tile) -> bool:
        return self._obey_properties and bool(solid_mark(tile.properties))

    def _costs_alike(self, kind: str) -> bool:
        """Tiles that this map does not use count too, so that all the maps of a tileset name their tiles alike."""
        if kind not in self._uniform:
            costs = set()
            for gid in self._members[kind]:
                with suppress(MapError):  # A bad cost is reported when its tile is used.
                    costs.add(self._cost(gid))
            self._uniform[kind] = len(costs) == 1
        return self._uniform[kind]

    def _cost(self, gid: int) -> float:
        tile = self._tilesets.tile(gid)
        for key in (gid, tile.kind):
            if key in self.given:
                return self.given[key]
        if self._function and (cost := self._function(dict(tile.properties))) is not None:
            return checked_cost(cost, f"the legend's cost for gid {gid}")
        for name, value in tile.properties.items():
            if name.strip().lower() == "cost":
                with suppress(ValueError):  # A property is text unless its type was chosen.
                    value = float(value) if isinstance(value, str) else value
                return checked_cost(value, f"the property {name!r} of gid {gid} (which legend= can override)")
        return self._default
