"""Refuses a painted map that cannot be what its author meant."""

from collections.abc import Hashable, Iterator

from gridstar.maps.guesses import IDLE_LEGEND, Outcome, refuse_if_varied, uniform_outcome
from gridstar.maps.options import ChoiceNeeded, listed
from gridstar.maps.tiled.gids import ID_BITS
from gridstar.maps.tiled.painter import Painter
from gridstar.maps.tiled.terrain import EMPTY


def choices(painters: list[Painter]) -> str:
    """What `walls` can name."""
    layers = dict.fromkeys(layer.path for painter in painters for layer in painter.map.layers)
    labels = dict.fromkeys(
        label for each in painters for _, thing, _ in each.solidity.objects for label in thing.labels
    )
    return f"layers are: {listed(layers)}" + (f"; and the objects: {listed(labels)}" if labels else "")


def refuse_unmarked(painters: list[Painter], tile_shapes: bool) -> None:
    """For when no option says what is solid. A mark counts even if it leaves this map open."""
    has_shapes = False
    for painter in painters:
        solidity = painter.solidity
        if solidity.stated or solidity.guessed or painter.met_solid_object or painter.map.has_solid_tiles():
            return
        has_shapes |= painter.map.has_tile_shapes()
    if not (tile_shapes and has_shapes):
        raise ChoiceNeeded(
            "nothing says what is solid: name layers or objects with walls=, or the floor with ground=, give tiles "
            f"their costs with legend=, {'use their collision shapes with tile_shapes=True, ' * has_shapes}"
            f"or pass walls=[]. The {choices(painters)}"
        )


def refuse_nonsense(painters: list[Painter], *, has_keys: bool, may_be_open: bool) -> None:
    """`may_be_open` says that the options tell what is solid, so that finding no walls by name is no surprise."""
    idle = has_keys and not any(each.terrain.has_used_legend() or each.solidity.has_used_legend for each in painters)
    if not (idle or any(painter.solidity.has_guessed for painter in painters)):
        return
    outcome = _outcome(painters)
    if outcome is None or (outcome == "open" and may_be_open and not idle):
        return
    if idle:
        cause = IDLE_LEGEND
    elif outcome == "open":
        cause = (
            "what is named like walls blocks nothing: name the solid layers or objects with walls=, or pass walls=[]"
        )
    else:
        cause = (
            "what is named like walls covers the map: give the tiles that are not solid a cost with legend=, "
            "or name the solid layers or objects with walls="
        )
    things: dict[str, dict[Hashable, None]] = {}
    has_gaps = False  # Empty cells are one more thing.
    for place, found, fills_map in (each for painter in painters for each in _things(painter)):
        things.setdefault(place, {}).update(dict.fromkeys(found))
        has_gaps |= bool(found) and not fills_map
    refuse_if_varied(outcome, cause, things, has_gaps)


def _outcome(painters: list[Painter]) -> Outcome | None:
    outcomes = {uniform_outcome(painter.canvas.rows, painter.terrain.legend.get) for painter in painters}
    if len(outcomes) > 1 or (outcomes == {"open"} and any(painter.canvas.thin_walls for painter in painters)):
        return None
    return outcomes.pop()


def _things(painter: Painter) -> Iterator[tuple[str, list[Hashable], bool]]:
    """Each layer's different tiles, as classes or gids, or its objects; and whether the layer is all of a kind."""
    classes = {gid: tile.kind for gid, tile in painter.map.tilesets.defined()}
    for layer in painter.map.layers:
        if layer.has_tiles:
            gids = {gid & ID_BITS for gid in set[int]().union(*(row for _, _, row in layer.rows()))}
            yield layer.place, [classes.get(gid) or gid for gid in sorted(gids - {EMPTY})], EMPTY not in gids
        else:
            own = [each for each in painter.solidity.objects if each.layer is layer]
            labels = [thing.labels[0] if thing.labels else thing.gid or "objects" for _, thing, _ in own]
            yield layer.place, list(labels), all(each.solid for each in own)
