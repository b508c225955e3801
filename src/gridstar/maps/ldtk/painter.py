"""Which layers of a level count, and the tiles and costs that they give its cells."""

from collections.abc import Hashable, Sequence

from gridstar.maps.files import MAX_NESTING, naming
from gridstar.maps.guesses import has_wall_word, is_wall_name
from gridstar.maps.ldtk.layers import Layer
from gridstar.maps.ldtk.project import Level, Project
from gridstar.maps.options import ChoiceNeeded, layer_names, listed, number_or_name
from gridstar.model.errors import MapError, OptionError, shown
from gridstar.model.limits import WALL
from gridstar.model.palette import Legend


def layers_of(project: Project, level: Level) -> list[Layer]:
    """From the bottom up."""
    return [Layer(record) for record in reversed(project.contents(level).records("layerInstances"))]


class Painter:
    """One IntGrid layer gives the cells their values, and tiles that are solid or tagged are laid over those."""

    def __init__(
        self,
        project: Project,
        layers: list[Layer],
        walls: str | Sequence[str] | None,
        legend: Legend | None,
        default: float | None,
    ) -> None:
        self._project = project
        self.layers = layers
        self._drawn = [layer for layer in layers if layer.has_cells]
        if not self._drawn:
            raise MapError(
                "there is no IntGrid layer and no layer of tiles; add one in LDtk, and paint the walls on it"
            )
        names = None if walls is None else self._checked_names(walls)
        is_named = is_wall_name if names is None else names.__contains__
        tile_layers = [layer for layer in self._drawn if not layer.has_values]
        self.solid_layers = [layer for layer in tile_layers if is_named(layer.name)]
        self.solid_tags = set(filter(is_named, project.tag_names))
        self.values = self._value_layer(
            [each for each in self._drawn if each.has_values and is_named(each.name)], names
        )
        if not (self.values or self.solid_layers or self.solid_tags) and names is None and legend is None:
            raise self._needs_a_layer()
        self.grid = self.values or min(self.solid_layers or tile_layers or self._drawn, key=lambda layer: layer.side)
        """The layer whose cells become the grid's."""
        self._guessing = names is None
        self.value_names = project.value_names(self.values.name) if self.values else {}
        self.given = {self._tile_named(key): cost for key, cost in (legend or {}).items()}
        self.values_are_walls = self.values is not None and (names is None or self.values.name in names)
        self.costs: dict[Hashable, float] = {0: 1.0}
        self.default = self._cost_of_the_rest() if default is None else default
        self.costs |= self.given

    def rows(self) -> list[list[Hashable]]:
        (width, height), tags = self.grid.size, self._project.tag_names.keys()
        rows: list[list[Hashable]] = self.values.rows() if self.values else [[0] * width for _ in range(height)]
        tags_count = bool(self.solid_tags or tags & self.given.keys() or (tags and self.values is None))
        for layer in self._drawn if tags_count else self.solid_layers:
            with naming(layer.place):
                self._lay_tiles(layer, rows)
        return rows

    def cost(self, tile: Hashable) -> float:
        return WALL if tile == WALL else self.costs.get(tile, self.default)

    def _lay_tiles(self, layer: Layer, rows: list[list[Hashable]]) -> None:
        tags = self._project.tags.get(layer.record.whole("__tilesetDefUid", -1), {})
        in_solid_layer, records = layer in self.solid_layers, layer.tiles()
        # Only tiles that are bigger than the cells can ask for more work than the file is long.
        cells = len(rows) * len(rows[0])
        if len(records) * (min((layer.side // self.grid.side) ** 2, cells) - 1) > MAX_NESTING * cells:
            raise MapError(f"its tiles lie more than the limit of {MAX_NESTING} deep")
        for record in records:
            if tile := self._tile(tags.get(record.whole("t", -1), []), in_solid_layer):
                for x, y in layer.cells_under(record, self.grid):
                    if isinstance(rows[y][x], str) or self.cost(rows[y][x]) != WALL:
                        rows[y][x] = tile

    def _tile(self, tags: list[str], in_solid_layer: bool) -> Hashable:
        """What a tile makes of its cell, or None. `walls` beats the legend, which beats a guess from a name."""
        solid = in_solid_layer or not self.solid_tags.isdisjoint(tags)
        priced = max((tag for tag in tags if tag in self.given), key=self.cost, default=None)
        if solid and not (self._guessing and priced and self.cost(priced) != WALL):
            return WALL
        return priced or (tags[0] if tags and self.values is None else None)

    def _checked_names(self, walls: str | Sequence[str]) -> list[str]:
        names, choices = layer_names(walls, "walls"), self._choices()
        if unknown := [name for name in names if name not in choices]:
            raise MapError(f"walls names {unknown[0]!r}, but the layers and tags are: {listed(choices)}")
        return names

    def _value_layer(self, named: list[Layer], names: list[str] | None) -> Layer | None:
        if len(named) > 1 and names is not None:
            raise OptionError(
                f"for LDtk, walls has one IntGrid layer, since each has its own values; not {shown(names)}"
            )
        candidates = named or [layer for layer in self._drawn if layer.has_values]
        if len(candidates) > 1 and names is None and (named or not self.solid_layers):
            raise self._needs_a_layer()
        return candidates[0] if len(candidates) == 1 else None

    def _cost_of_the_rest(self) -> float:
        """A legend that says which values are solid implies that the others are open, but for those named as walls."""
        if self.values is None or not self.values_are_walls:
            return 1.0
        says_what_is_solid = any(cost == WALL and not isinstance(tile, str) for tile, cost in self.given.items())
        if not says_what_is_solid or is_wall_name(self.values.name):
            return WALL
        self.costs |= {value: WALL for value, names in self.value_names.items() if any(map(has_wall_word, names))}
        return 1.0

    def _tile_named(self, key: Hashable) -> Hashable:
        values = {name.own: value for value, name in self.value_names.items() if name.own}
        tile = values.get(key, number_or_name(key)) if isinstance(key, str) else key
        if isinstance(tile, str) and tile not in self._project.tag_names:
            names = listed([*values, *self._project.tag_names])
            raise MapError(f"the legend names {key!r}, but the names of the IntGrid values and tags are: {names}")
        return tile

    def _choices(self) -> list[str]:
        return [*(layer.name for layer in reversed(self._drawn)), *self._project.tag_names]

    def _needs_a_layer(self) -> ChoiceNeeded:
        return ChoiceNeeded(f"pick what is solid with walls=; the layers and tags are: {listed(self._choices())}")
