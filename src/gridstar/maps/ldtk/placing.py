"""Where the levels of a world lie among the cells of one grid."""

from typing import NamedTuple

from gridstar.maps.files import naming
from gridstar.maps.joining import joined_window
from gridstar.maps.ldtk.layers import Layer
from gridstar.maps.ldtk.project import Level
from gridstar.maps.window import Window
from gridstar.model.errors import MapError
from gridstar.model.grid import Placement

_NOWHERE = -1 - 1j  # the position that LDtk saves in a linear layout


class PlacedLevels(NamedTuple):
    window: Window
    parts: list[Window]
    placement: Placement


def lay_out(levels: list[Level], layers: list[Layer], *, in_world: bool, y_up: bool) -> PlacedLevels:
    """`layers` gives each level its cells. Positions are the world's pixels, or else those of the one level."""
    sizes = [layer.size for layer in layers]
    side, corners = layers[0].side, _corners(levels, layers) if in_world else [0j]
    first = corners[0] + layers[0].offset
    offset = complex(first.real % side, first.imag % side) if in_world else first
    parts, heights = [], []
    for level, layer, (width, height), corner in zip(levels, layers, sizes, corners, strict=True):
        with naming(f"level {level.name!r}"):
            shift = (corner + layer.offset - offset) / side
            if layer.side != side or not (shift.real.is_integer() and shift.imag.is_integer()):
                raise MapError(
                    f"its cells do not line up with the {side}-pixel cells of {levels[0].name!r}: "
                    "move it in LDtk, or leave it out of level="
                )
            parts.append(Window(range(width), range(height)).moved(int(shift.real), int(shift.imag)))
            heights += [corner.imag, corner.imag + level.record.number("pxHei", side * height)]
    columns, rows = window = joined_window(parts)
    y = offset.imag
    if y_up:  # A layer hangs from the top of its level, and its last row may stick out below.
        y = min(heights) + max(heights) - y - side * (rows.start + rows.stop)
    return PlacedLevels(
        window, parts, {"origin": (columns.start, rows.start), "tile_size": side, "offset": (offset.real, y)}
    )


def _corners(levels: list[Level], layers: list[Layer]) -> list[complex]:
    saved = [complex(level.record.whole("worldX", -1), level.record.whole("worldY", -1)) for level in levels]
    layout = levels[0].world.text("worldLayout", "LinearHorizontal" if saved[0] == _NOWHERE else "Free")
    if not layout.startswith("Linear"):
        return saved
    corners = [0j]
    for layer in layers[:-1]:
        width, height = layer.size
        corners.append(corners[-1] + layer.side * (1j * height if layout == "LinearVertical" else width))
    return corners
