"""A picture file as 8-bit RGBA, with what Pillow leaves unscaled put right."""

import io
import warnings
from pathlib import Path
from typing import Any, cast

from PIL import ExifTags, Image, ImageOps, UnidentifiedImageError

from gridstar.maps.files import read_bytes
from gridstar.model.errors import MapError
from gridstar.model.limits import MAX_CELLS, checked_size

_FORMATS = ("PNG", "BMP", "GIF", "JPEG", "PPM", "TIFF", "WEBP", "QOI", "TGA")
_PNG_DEPTH_BYTE = 24
_TGA_DESCRIPTOR_BYTE = 17
_TIFF_WHITE_IS_ZERO = 0


def read_rgba(path: Path) -> Image.Image:
    content = read_bytes(path)
    try:
        # Pillow warns of big pictures and odd metadata; the first are refused here, and the second are harmless.
        with warnings.catch_warnings(action="ignore"), Image.open(io.BytesIO(content), formats=_FORMATS) as picture:
            checked_size(*picture.size)  # Only the header has been read so far.
            return _rgba(picture, content)
    except (MapError, MemoryError):
        raise
    except Image.DecompressionBombError:
        raise MapError(f"the picture is too big: the limit is {MAX_CELLS:,} pixels") from None
    except UnidentifiedImageError:
        raise MapError(
            f"this is not a picture of a kind that is read, or its header is damaged; save it as {', '.join(_FORMATS)}"
        ) from None
    except Exception as error:  # Pillow's decoders raise many kinds on bad data.
        raise MapError(f"the picture is damaged or cut off ({error})") from None


def _rgba(file: Image.Image, content: bytes) -> Image.Image:
    picture = ImageOps.exif_transpose(file)
    if picture.mode == "F":
        raise MapError("the pixels are floating-point numbers, which have no fixed white; save it with 8 or 16 bits")
    if picture.mode.startswith("I"):
        picture = _from_deep_greys(picture, getattr(file, "tag_v2", {}))
    elif file.format == "PNG" and picture.mode in ("L", "RGB") and "transparency" in picture.info:
        picture.info["transparency"] = _in_eight_bits(picture.info["transparency"], content[_PNG_DEPTH_BYTE])
    picture = picture.convert("RGBA")
    if file.format == "TGA" and file.mode == "RGBA" and not content[_TGA_DESCRIPTOR_BYTE] & 0x0F:
        picture.putalpha(255)  # The file declares no alpha bits, so its fourth byte is padding.
    return picture


def _in_eight_bits(colour: Any, bits: int) -> Any:
    """A PNG's transparent colour, which Pillow leaves at the file's depth while it scales the pixels."""
    if isinstance(colour, tuple):
        return tuple(_in_eight_bits(part, bits) for part in colour)
    white = 2**bits - 1
    return colour >> 8 if bits == 16 else (colour & white) * 255 // white


def _from_deep_greys(picture: Image.Image, tiff_tags: Any) -> Image.Image:
    """Pillow's own conversion clips them instead of scaling them, which makes nearly all of them white."""
    deep, clear = picture.convert("I"), picture.info.get("transparency")
    darkest, lightest = cast(tuple[int, int], deep.getextrema())
    (bits,) = tiff_tags.get(ExifTags.Base.BitsPerSample, (16,))
    if tiff_tags and picture.mode == "I":
        bits = _bits_in_use(darkest, lightest)
    elif darkest < lightest < 2**8:
        bits = 8  # Scripts save small numbers in deep pixels, and scaling would make them all the same black.
    flip = 255 * (tiff_tags.get(ExifTags.Base.PhotometricInterpretation) == _TIFF_WHITE_IS_ZERO)
    greys = range(2**16)
    brightness = deep.point([min(grey >> bits - 8, 255) ^ flip for grey in greys], "L")
    return Image.merge("LA", (brightness, deep.point([255 * (grey != clear) for grey in greys], "L")))


def _bits_in_use(darkest: int, lightest: int) -> int:
    """Signed and 32-bit pixels have no fixed white. Scripts fill them with greys of 8 or 16 bits."""
    if darkest < 0 or lightest.bit_length() not in (8, 16):
        raise MapError(
            f"the pixels are signed or 32-bit numbers from {darkest:,} to {lightest:,}, which have no fixed white; "
            "save it with 8 or 16 bits"
        )
    return lightest.bit_length()
