"""Turns levels of an LDtk project into a grid."""

import math
from collections.abc import Hashable, Sequence
from contextlib import suppress
from itertools import chain
from pathlib import Path

from gridstar.maps.files import naming
from gridstar.maps.guesses import IDLE_LEGEND, refuse_if_varied, uniform_outcome
from gridstar.maps.joining import Rows, joined_rows
from gridstar.maps.ldtk.layers import Layer
from gridstar.maps.ldtk.painter import Painter, layers_of
from gridstar.maps.ldtk.placing import lay_out
from gridstar.maps.ldtk.project import ALL_LEVELS, Project
from gridstar.maps.options import ChoiceNeeded, overridden
from gridstar.maps.outline import LayerSummary, Outline
from gridstar.model.grid import Grid, Placement
from gridstar.model.numbers import checked_flag
from gridstar.model.palette import Legend


def is_ldtk(content: bytes) -> bool:
    """Tells LDtk's JSON from Tiled's, without parsing it."""
    return b'"layerInstances"' in content


def read_ldtk(
    path: Path,
    placement: Placement,
    *,
    walls: str | Sequence[str] | None = None,
    legend: Legend | None = None,
    default: float | None = None,
    level: str | Sequence[str] | None = None,
) -> Grid:
    project = Project(path)
    levels, painters, parts = project.choose(level), [], []
    for each in levels:
        with naming(f"level {each.name!r}"):
            painters.append(Painter(project, layers_of(project, each), walls, legend, default))
    in_world = level == ALL_LEVELS or not isinstance(level, str | None)
    y_up = checked_flag(placement.get("y_up", False), "y_up")
    layout = lay_out(levels, [painter.grid for painter in painters], in_world=in_world, y_up=y_up)
    for each, painter in zip(levels, painters, strict=True):
        with naming(f"level {each.name!r}"):
            parts.append(painter.rows())
    _refuse_nonsense(painters, parts, guessing=walls is None, has_default=default is not None)
    costs, rest = painters[0].costs, painters[0].default  # The levels of a project share its layers.
    rows: Rows = parts[0]
    if len(parts) > 1:
        rows = joined_rows(layout.window, zip(layout.parts, parts, strict=True), costs, rest)
    return Grid.from_tiles(rows, costs, rest, **overridden(layout.placement, placement))


def _refuse_nonsense(painters: list[Painter], parts: Sequence[Rows], *, guessing: bool, has_default: bool) -> None:
    first, given = painters[0], painters[0].given.keys()
    # Even on a layer that `walls` names, it is a guess that every value is solid.
    guessed = (first.values_are_walls and not has_default) or (
        guessing and bool(first.solid_layers or first.solid_tags)
    )
    unknown = bool(given) and not any(key == 0 or key in first.value_names or isinstance(key, str) for key in given)
    outcome = uniform_outcome(chain(*parts), first.cost) if guessed or unknown else None
    if outcome is None:
        return
    tiles = set[object]().union(*chain(*parts))
    if unknown and given.isdisjoint(tiles):
        cause = IDLE_LEGEND
    elif guessed and outcome == "solid" and tiles - given:
        cause = "wall names and all values but 0 count as solid: say which are solid or open with legend="
        cause += ", or name another layer with walls=" * (sum(layer.has_cells for layer in first.layers) > 1)
    elif guessing and guessed and outcome == "open" and not given:
        cause = "what seems to be the walls is empty: name the solid layer with walls=, or pass walls=[]"
    else:
        return
    things: dict[str, dict[Hashable, None]] = {}
    labels: dict[Hashable, str] = {value: name.own for value, name in first.value_names.items() if name.own}
    has_gaps = False  # Empty cells are one more thing.
    for painter in painters:
        for layer in painter.layers:
            found = [labels.get(each, each) if layer is painter.values else each for each in layer.things()]
            things.setdefault(layer.place, {}).update(dict.fromkeys(found))
            has_gaps |= bool(found) and (not layer.has_cells or layer.count() < math.prod(layer.size))
    refuse_if_varied(outcome, cause, things, has_gaps)


def outline_ldtk(
    path: Path, *, walls: str | Sequence[str] | None = None, level: str | Sequence[str] | None = None
) -> Outline:
    project = Project(path)
    outline = Outline(levels=list(project.levels), tags=list(project.tag_names))
    outline.layers = [LayerSummary(name, each.text("type", "IntGrid")) for name, each in project.definitions.items()]
    with suppress(ChoiceNeeded):
        levels = [layers_of(project, each) for each in project.choose(level)]
        same_layers: dict[str, list[Layer]] = {}
        for layer in chain(*map(reversed, levels)):
            same_layers.setdefault(layer.name, []).append(layer)
        outline.layers = [LayerSummary(name, _contents(layers)) for name, layers in same_layers.items()]
        painter = Painter(project, levels[0], walls, {}, None)
        solid = {each.name for each in [*painter.solid_layers, *[painter.grid] * painter.values_are_walls]}
        outline.layers = [each._replace(role="walls" * (each.name in solid)) for each in outline.layers]
        outline.tile_names = {value: name.own for value, name in painter.value_names.items() if name.own}
    return outline


def _contents(layers: list[Layer]) -> str:
    """Of one layer, in each of the levels."""
    first, count = layers[0], sum(layer.count() for layer in layers)
    return f"IntGrid, {first.side}-pixel cells, {count:,} filled" if first.has_values else f"{first.kind}, {count:,}"
