"""Pictures, a pixel a cell."""

import io
import warnings
from collections.abc import Hashable
from contextlib import suppress
from functools import cache
from pathlib import Path

from PIL import Image, ImageChops, ImageColor, ImageOps, UnidentifiedImageError

from gridstar.maps.files import read_bytes
from gridstar.maps.options import listed
from gridstar.model.errors import MapError, OptionError, shown
from gridstar.model.grid import Grid, Placement
from gridstar.model.limits import MAX_CELLS, checked_size
from gridstar.model.numbers import as_real, as_whole, checked_flag
from gridstar.model.palette import Legend

_TRANSPARENT = "transparent"

_FORMATS = ("PNG", "BMP", "GIF", "JPEG", "PPM", "TIFF", "WEBP", "TGA")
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
        return _by_brightness(_open_rgba(path), level, invert, placement)
    if legend is None:
        raise OptionError("for an image, default is the cost of the colours that legend lacks: pass a legend too")
    if threshold is not None or invert:
        raise OptionError("a legend gives each colour its cost, so threshold and invert do not go with it")
    costs = {_TRANSPARENT: 1.0} | {_colour(key): cost for key, cost in legend.items()}
    return _by_colour(_open_rgba(path), costs, default, placement)


def _by_brightness(picture: Image.Image, threshold: float, invert: bool, placement: Placement) -> Grid:
    solid = picture.convert("L").point(lambda brightness: 255 * ((brightness < threshold) != invert))
    opaque = picture.getchannel("A").point(lambda alpha: 255 * (alpha >= _HALF))
    cells, width = ImageChops.darker(solid, opaque).tobytes(), picture.width
    return Grid.from_walls([cells[start : start + width] for start in range(0, len(cells), width)], **placement)


def _by_colour(picture: Image.Image, costs: Legend, default: float | None, placement: Placement) -> Grid:
    @cache
    def tile(red: int, green: int, blue: int, alpha: int) -> Hashable:
        return (red, green, blue) if alpha >= _HALF else _TRANSPARENT

    cells, width = list(map(tile, *(band.tobytes() for band in picture.split()))), picture.width
    if default is None and (unknown := [colour for colour in dict.fromkeys(cells) if colour not in costs]):
        y, x = divmod(cells.index(unknown[0]), width)
        raise MapError(
            f"the colour {unknown[0]} of pixel {(x, y)} has no cost; give {listed(unknown)} a cost with legend= or "
            "default="
        )
    rows = [cells[start : start + width] for start in range(0, len(cells), width)]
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


def _open_rgba(path: Path) -> Image.Image:
    content = read_bytes(path)
    try:
        # Pillow warns of big pictures and odd metadata; the first are refused here, and the second are harmless.
        with warnings.catch_warnings(action="ignore"), Image.open(io.BytesIO(content), formats=_FORMATS) as picture:
            checked_size(*picture.size)  # Only the header has been read so far.
            return _eight_bits(ImageOps.exif_transpose(picture)).convert("RGBA")
    except MapError:
        raise
    except Image.DecompressionBombError:
        raise MapError(f"the picture is too big: the limit is {MAX_CELLS:,} pixels") from None
    except UnidentifiedImageError:
        raise MapError(f"this is not a picture, or its header is damaged; {', '.join(_FORMATS)} are read") from None
    except Exception as error:  # Pillow's decoders raise many kinds on bad data.
        raise MapError(f"the picture is damaged or cut off ({error})") from None


def _eight_bits(picture: Image.Image) -> Image.Image:
    """Pillow's own conversion clips 16-bit greys instead of scaling them, which makes nearly all of them white."""
    if picture.mode == "F":
        raise MapError("the pixels are floating-point numbers, which have no fixed white; save it with 8 or 16 bits")
    if not picture.mode.startswith("I"):
        return picture
    deep, clear = picture.convert("I"), picture.info.get("transparency")
    greys = range(2**16)
    brightness = deep.point([grey >> 8 for grey in greys], "L")
    return Image.merge("LA", (brightness, deep.point([255 * (grey != clear) for grey in greys], "L")))
