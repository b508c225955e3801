"""Where Tiled draws objects and tiles' collision shapes: everything here returns shapes on the screen."""

from collections.abc import Iterable

from gridstar.maps.record import Record
from gridstar.maps.tiled.gids import FLIPPED_DIAGONALLY, FLIPPED_HORIZONTALLY, FLIPPED_VERTICALLY, TURNED_60, TURNED_120
from gridstar.maps.tiled.projection import Projection, clockwise
from gridstar.maps.tiled.shapes import Fence, Polygon, Shape, capsule, ellipse, rectangle, transposed
from gridstar.maps.tiled.tilesets import Tile

_FLAT = Projection.plain(1, 1, isometric=False)

# The point of its picture that a tile object's position names, as a fraction of the picture's size.
_ANCHORS = {
    "topleft": 0j,
    "top": 0.5 + 0j,
    "topright": 1 + 0j,
    "left": 0.5j,
    "center": 0.5 + 0.5j,
    "right": 1 + 0.5j,
    "bottomleft": 1j,
    "bottom": 0.5 + 1j,
    "bottomright": 1 + 1j,
}


def drawn_object(record: Record, projection: Projection) -> list[Shape]:
    """An object that is not a tile."""
    return _at_object(record, projection, [shape.mapped(projection.to_screen) for shape in _own_shapes(record)])


def tile_object_base(record: Record, tile: Tile, projection: Projection) -> list[Shape]:
    """The ground that a tile object covers."""
    size = _object_size(record, tile, projection)
    scale = _scale(tile, size)
    picture = _scaled(tile.size, scale) if tile.size.real and tile.size.imag else size
    shift = (size - picture) / 2 - _anchor(tile, size, projection)
    if not projection.has_diamonds:  # On diamonds, a tileset's offset is there to put the picture on its cell.
        shift += _scaled(_tile_offset(tile), scale)
    return _at_object(record, projection, shifted([_ground_under(picture, projection)], shift))


def tile_object_shapes(record: Record, tile: Tile, projection: Projection) -> list[Shape]:
    """The collision shapes of a tile object."""
    size = _object_size(record, tile, projection)
    shapes = _in_picture(tile, record.whole("gid"), size, projection)
    return _at_object(record, projection, shifted(shapes, -_anchor(tile, size, projection)))


def cell_shapes(gid: int, tile: Tile, projection: Projection) -> list[Shape]:
    """The collision shapes of a tile on a layer, from the bottom left corner of its picture."""
    fits_grid = tile.tileset.text("tilerendersize", "tile") == "grid" or not tile.size
    size = projection.tile_size if fits_grid else tile.size
    return shifted(_in_picture(tile, gid, size, projection), -1j * size.imag)


def _ground_under(picture: complex, projection: Projection) -> Polygon:
    """A picture's corners are clear where cells are not square, and must not block the cells around it."""
    frame, cell = projection.frame, complex(*projection.frame.tile_size)
    if projection.has_diamonds:  # The rest of the picture stands up from the diamond at its foot.
        foot = complex(picture.real / 2, picture.imag)
        half = complex(picture.real, -picture.real * cell.imag / cell.real) / 2
        return Polygon((foot, foot + half, foot + 2j * half.imag, foot - half.conjugate()))
    if frame.hex_side is None:
        return rectangle(picture)
    # Each corner is cut off as a hex's is.
    breadth, length = projection.along_lines(frame.tile_size)
    tip = complex(*projection.along_lines((breadth, length - frame.hex_side))) / 2
    cut = tip * min(1, abs(picture.real) / cell.real, abs(picture.imag) / cell.imag)
    corners = (cut.real, picture.real - cut.real, complex(picture.real, cut.imag), picture - 1j * cut.imag)
    return Polygon((*corners, *(picture - corner for corner in corners)))


def _own_shapes(record: Record) -> list[Shape]:
    """About the object's position, before rotation. Points and text block nothing."""
    for key, kind in (("polygon", Polygon), ("polyline", Fence)):
        if key in record:
            return [kind(tuple(_point(corner) for corner in record.records(key)))]
    size = complex(record.number("width", 0), record.number("height", 0))
    if record.flag("ellipse"):
        return [ellipse(size)]
    if record.flag("capsule"):
        return [capsule(size)]
    return [] if record.flag("point") or "text" in record else [rectangle(size)]


def _at_object(record: Record, projection: Projection, shapes: Iterable[Shape]) -> list[Shape]:
    position, turn = projection.to_screen(_point(record)), clockwise(record.number("rotation", 0))
    return [shape.mapped(lambda point: position + turn * point) for shape in shapes]


def _in_picture(tile: Tile, gid: int, size: complex, projection: Projection) -> list[Shape]:
    """A tile's collision shapes, flipped, turned and scaled with its picture, from the top left of a box of `size`."""
    scale, hexagonal = _scale(tile, size), projection.orientation == "hexagonal"
    center = size / 2 + _scaled(_tile_offset(tile), scale)
    swaps_axes = gid & FLIPPED_DIAGONALLY and not hexagonal
    if swaps_axes:  # The box trades width for height, and keeps its bottom left corner.
        center += (size.imag - size.real) / 2 * (1 + 1j)
    mirror = complex(-1 if gid & FLIPPED_HORIZONTALLY else 1, -1 if gid & FLIPPED_VERTICALLY else 1)
    turn = clockwise(60 * bool(gid & TURNED_60) + 120 * bool(gid & TURNED_120) if hexagonal else 0)

    def move(point: complex) -> complex:
        point = _scaled(point - (tile.size or size) / 2, scale)
        return center + turn * _scaled(transposed(point) if swaps_axes else point, mirror)

    return [shape.mapped(move) for shape in _collision_shapes(tile)]


def _collision_shapes(tile: Tile) -> list[Shape]:
    """In the pixels of the tile's picture. An isometric tileset draws them on a diamond at the picture's foot."""
    grid = tile.tileset.record("grid")
    projection, top = _FLAT, 0j
    if grid.text("orientation", "orthogonal") == "isometric":
        projection = Projection.plain(grid.whole("width", least=1), grid.whole("height", least=1), isometric=True)
        top = 1j * tile.size.imag - projection.picture_corner()
    return shifted((shape for record in tile.shapes for shape in drawn_object(record, projection)), top)


def _object_size(record: Record, tile: Tile, projection: Projection) -> complex:
    """Old files give a tile object no size: it has that of its tile."""
    return complex(
        record.number("width", 0) or tile.size.real or projection.tile_size.real,
        record.number("height", 0) or tile.size.imag or projection.tile_size.imag,
    )


def _anchor(tile: Tile, size: complex, projection: Projection) -> complex:
    usual = _ANCHORS["bottom" if projection.isometric else "bottomleft"]
    return _scaled(size, _ANCHORS.get(tile.tileset.text("objectalignment", ""), usual))


def _scale(tile: Tile, size: complex) -> complex:
    width, height = tile.size.real, tile.size.imag
    scale = complex(size.real / width, size.imag / height) if width and height else 1 + 1j
    keeps_aspect = tile.tileset.text("fillmode", "stretch") == "preserve-aspect-fit"
    return min(scale.real, scale.imag) * (1 + 1j) if keeps_aspect else scale


def _tile_offset(tile: Tile) -> complex:
    return _point(tile.tileset.record("tileoffset"))


def _point(record: Record) -> complex:
    return complex(record.number("x", 0), record.number("y", 0))


def _scaled(point: complex, by: complex) -> complex:
    return complex(point.real * by.real, point.imag * by.imag)


def shifted(shapes: Iterable[Shape], by: complex) -> list[Shape]:
    return [shape.mapped(lambda point: point + by) for shape in shapes]
