"""A map's layers, taken out of their groups, and which of them are solid."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import reduce
from operator import iadd, itemgetter
from typing import Any, NamedTuple

from gridstar.maps.files import MAX_NESTING, naming, too_deep
from gridstar.maps.record import Record, is_true
from gridstar.maps.tiled.classes import Classes
from gridstar.maps.tiled.documents import properties_of
from gridstar.maps.tiled.gids import decode_gids
from gridstar.maps.window import Window, hull, overlap
from gridstar.model.errors import MapError
from gridstar.model.limits import checked_size

_SOLID_PROPERTIES = frozenset({"collides", "solid", "blocked"})
MAX_TILES_OFF_THE_MAP = 2**22


class Chunk(NamedTuple):
    """A rectangle of a tile layer, still encoded. A finite layer is one chunk."""

    window: Window
    data: object
    encoding: str
    compression: str

    def gids(self) -> Sequence[int]:
        columns, rows = self.window
        try:
            return decode_gids(self.data, self.encoding, self.compression, len(columns) * len(rows))
        except MapError as error:  # `naming` would cost too much, for thousands of chunks.
            raise MapError(f"tiles from ({columns.start}, {rows.start}): {error}") from None

    def continues(self, other: "Chunk") -> bool:
        """Whether it adjoins the right side of `other`, and is as wide."""
        (columns, rows), (other_columns, other_rows) = self.window, other.window
        return rows == other_rows and columns.start == other_columns.stop and len(columns) == len(other_columns)


@dataclass(frozen=True, eq=False)
class Layer:
    """A layer of tiles or of objects."""

    names: tuple[str, ...]  # those of its groups, outermost first, and its own
    offset: complex  # in screen pixels, with that of its groups
    marked_solid: bool  # by the properties of itself or a group
    has_tiles: bool
    chunks: list[Chunk]
    objects: list[Record]

    @property
    def path(self) -> str:
        return "/".join(self.names)

    @property
    def place(self) -> str:
        return f"layer {self.path!r}"

    def rows(self) -> Iterator[tuple[int, int, Sequence[int]]]:
        """The x and y of each row of gids, and the row. Chunks are joined, as long rows are much quicker to paint."""
        bands: list[list[Chunk]] = []
        for chunk in self.chunks:
            if chunk.data == "":  # Tiled reads that as no tiles.
                continue
            if not (bands and chunk.continues(bands[-1][-1])):
                bands.append([])
            bands[-1].append(chunk)
        for band in bands:
            columns, rows = band[0].window
            checked_size(band[-1].window.columns.stop - columns.start, len(rows))
            decoded, width = [chunk.gids() for chunk in band], len(columns)
            for index, y in enumerate(rows):
                part = itemgetter(slice(index * width, (index + 1) * width))
                yield columns.start, y, reduce(iadd, map(part, decoded), [])


def solid_mark(properties: dict[str, Any]) -> bool | None:
    """What properties such as `collides` say, or None if there are none."""
    marks = [is_true(value) for name, value in properties.items() if name.strip().lower() in _SOLID_PROPERTIES]
    return any(marks) if marks else None


def read_layers(tiled_map: Record, classes: Classes) -> list[Layer]:
    """The tile and object layers, from the bottom up."""
    return list(_flatten(tiled_map, tiled_map, classes, names=(), offset=0j, marked_solid=False))


def _flatten(
    group: Record, tiled_map: Record, classes: Classes, *, names: tuple[str, ...], offset: complex, marked_solid: bool
) -> Iterator[Layer]:
    if len(names) > MAX_NESTING:
        raise too_deep()
    for entry in group.records("layers"):
        own_names = (*names, entry.text("name", ""))
        with naming(f"layer {'/'.join(own_names)!r}"):
            kind = entry.text("type")
            own_offset = offset + complex(entry.number("offsetx", 0), entry.number("offsety", 0))
            properties = classes.defaults(entry.text("class", ""), "layer") | properties_of(entry)
            solid = marked_solid or bool(solid_mark(properties))
            if kind == "tilelayer":
                yield Layer(own_names, own_offset, solid, True, _chunks(entry, tiled_map), [])
            elif kind == "objectgroup":
                yield Layer(own_names, own_offset, solid, False, [], entry.records("objects"))
            elif kind not in ("group", "imagelayer"):
                raise MapError(f"its type {kind!r} is none of tilelayer, objectgroup, imagelayer and group")
        if kind == "group":
            yield from _flatten(entry, tiled_map, classes, names=own_names, offset=own_offset, marked_solid=solid)


def _chunks(layer: Record, tiled_map: Record) -> list[Chunk]:
    pieces = layer.records("chunks")
    if not pieces and (layer.fields.get("data") or not tiled_map.flag("infinite")):
        pieces = [layer]
    encoding, compression = layer.text("encoding", "") or "csv", layer.text("compression", "")
    return [Chunk(_window(piece, tiled_map), piece.fields.get("data"), encoding, compression) for piece in pieces]


def _window(piece: Record, tiled_map: Record) -> Window:
    x, y = piece.whole("x", 0), piece.whole("y", 0)
    sized = piece if "width" in piece else tiled_map
    width, height = checked_size(sized.whole("width"), sized.whole("height"))
    return Window(range(x, x + width), range(y, y + height))


def extent(tiled_map: Record, layers: list[Layer]) -> Window:
    """The cells of the map: as declared or, when it is infinite, around the chunks of all its tile layers."""
    if not tiled_map.flag("infinite"):
        window = Window(range(tiled_map.whole("width")), range(tiled_map.whole("height")))
    elif chunks := [chunk.window for layer in layers for chunk in layer.chunks]:
        window = hull(chunks)
    else:
        raise MapError("the map is infinite and has no tiles, so it has no size; paint a tile, or make it finite")
    checked_size(len(window.columns), len(window.rows))
    outside = sum(_cells_outside(chunk.window, window) for layer in layers for chunk in layer.chunks)
    if outside > MAX_TILES_OFF_THE_MAP:
        raise MapError(
            f"the layers are bigger than the map: {outside:,} of their cells lie off it, "
            f"and the limit is {MAX_TILES_OFF_THE_MAP:,}"
        )
    return window


def _cells_outside(part: Window, whole: Window) -> int:
    width, height = map(len, map(overlap, part, whole))
    return len(part.columns) * len(part.rows) - width * height


def named(layers: list[Layer], name: str) -> list[Layer]:
    """By full path, else by their own name, else all those in a group of that name."""
    return (
        [layer for layer in layers if layer.path == name]
        or [layer for layer in layers if _is_called(layer.names, name)]
        or [layer for layer in layers if any(_is_called(layer.names[:n], name) for n in range(1, len(layer.names)))]
    )


def _is_called(names: tuple[str, ...], name: str) -> bool:
    return any("/".join(names[first:]) == name for first in range(len(names)))
