"""Pictures, a pixel a cell."""

from collections.abc import Hashable
from contextlib import suppress
from functools import cache
from pathlib import Path

from PIL import Image, ImageChops, ImageColor

from gridstar.maps.guesses import nonsense, refuse_idle_legend
from gridstar.maps.options import listed
from gridstar.maps.pixels import read_rgba
from gridstar.model.errors import MapError, OptionError, shown
from gridstar.model.grid import Grid, Placement
from gridstar.model.numbers import as_real, as_whole, checked_flag
from gridstar.model.palette import Legend

_TRANSPARENT = "transparent"
_HALF = 128


def read_image(
    path: Path,
    placement: Placement,
    *,
    legend: Legend | None = None,
    default: float | None = None,
    threshold: float | None = None,
    invert: bool = False,
) -> Grid:
    invert = checked_flag(invert, "invert")
    if legend is None and default is None:
        level = as_real(_HALF if threshold is None else threshold)
        if level is None or not (level == 0 or 1 <= level <= 256):
            raise OptionError(f"threshold is a brightness from 0 (black) to 255 (white), not {shown(threshold)}")
        picture = read_rgba(path)
        solid = _by_brightness(picture, level, invert)
        if threshold is None:
            _refuse_nonsense(picture, solid, invert)
        rows = [solid[start : start + picture.width] for start in range(0, len(solid), picture.width)]
        return Grid.from_walls(rows, **placement)
    if legend is None:
        raise OptionError("for an image, default is the cost of the colours that legend lacks: pass a legend too")
    if threshold is not None or invert:
        raise OptionError("a legend gives each colour its cost, so threshold and invert do not go with it")
    return _by_colour(read_rgba(path), {_colour(key): cost for key, cost in legend.items()}, default, placement)


def _by_brightness(picture: Image.Image, threshold: float, invert: bool) -> bytes:
    """A byte a pixel, which is 0 where it is open."""
    solid = picture.convert("L").point(lambda brightness: 255 * ((brightness < threshold) != invert))
    return ImageChops.darker(solid, _opaque(picture)).tobytes()


def _opaque(picture: Image.Image) -> Image.Image:
    return picture.getchannel("A").point(lambda alpha: 255 * (alpha >= _HALF))


def _refuse_nonsense(picture: Image.Image, solid: bytes, invert: bool) -> None:
    """For when the threshold is a guess."""
    if 0 in solid and 255 in solid:
        return
    opaque = _opaque(picture)
    greys = [grey for grey, pixels in enumerate(picture.convert("L").histogram(opaque)) if pixels]
    if len(greys) > 1:
        advice = f"pass threshold={(greys[0] + greys[-1] + 1) // 2}, and invert=True if the lighter pixels are solid"
    elif greys and opaque.histogram()[0]:
        advice = f"pass threshold={greys[0] + (not invert)} to make solid all that is not transparent"
    elif greys and picture.convert("RGB").getcolors(1) is None:
        advice = "give its colours their costs with legend="
    else:
        return
    cause = f"no pixel is {'darker' if bool(solid[0]) == invert else 'lighter'} than mid grey: {advice}"
    raise nonsense("solid" if solid[0] else "open", cause, f"pixels of brightness {listed(greys)}")


def _by_colour(picture: Image.Image, legend: Legend, default: float | None, placement: Placement) -> Grid:
    @cache
    def tile(red: int, green: int, blue: int, alpha: int) -> Hashable:
        return (red, green, blue) if alpha >= _HALF else _TRANSPARENT

    usual = {_TRANSPARENT: 1.0}
    costs = usual | dict(legend)
    cells, width = list(map(tile, *(band.tobytes() for band in picture.split()))), picture.width
    if default is None and (unknown := [colour for colour in dict.fromkeys(cells) if colour not in costs]):
        y, x = divmod(cells.index(unknown[0]), width)
        raise MapError(
            f"the colour {unknown[0]} of pixel {(x, y)} has no cost; give {listed(unknown)} a cost with legend= or "
            "default="
        )
    rows = [cells[start : start + width] for start in range(0, len(cells), width)]
    refuse_idle_legend(rows, legend, usual, default)
    return Grid.from_tiles(rows, costs, default, **placement)


def _colour(key: object) -> Hashable:
    if key == _TRANSPARENT:
        return key
    if isinstance(key, tuple) and len(key) == 3 and all(as_whole(part) in range(256) for part in key):
        return tuple(map(int, key))
    if isinstance(key, str):
        with suppress(ValueError):
            return ImageColor.getrgb(f"rgb({key})" if key[:1].isdigit() else key)[:3]
    raise OptionError(f"the legend of an image has colours for keys, as (0, 0, 255) or '#0000ff', not {shown(key)}")
