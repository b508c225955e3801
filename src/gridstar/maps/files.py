"""Reading a file within the limits, and naming it in every error."""

import json
import stat
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from gridstar.model.errors import MapError
from gridstar.model.limits import MAX_SIDE

MAX_FILE_BYTES = 2**28
MAX_NESTING = 100
FORMATS_READ = "The formats that can be read are Tiled, LDtk, CSV, TSV, images, Moving AI maps and maps drawn in text"
_TEXT_ADVICE = "save a map in text as UTF-8, and give a picture or a project the suffix of its kind, such as .png"
_MOST_MAP_LINES = 4 * MAX_SIDE  # leaves room for blank lines and headers


@contextmanager
def naming(place: object) -> Iterator[None]:
    """Put `place` in front of the message of a `MapError` raised inside; places nest, outermost first."""
    try:
        yield
    except MapError as error:
        error.args = (f"{place}: {error}" if place else str(error),)
        raise


def read_bytes(path: Path) -> bytes:
    try:
        status = path.stat()
        if not stat.S_ISREG(status.st_mode):
            raise MapError("this is a folder or a device; name a file")
        if status.st_size > MAX_FILE_BYTES:
            raise MapError(f"the file has {status.st_size:,} bytes; the limit is {MAX_FILE_BYTES:,}")
        content = path.read_bytes()
    except MapError:
        raise
    except (OSError, ValueError) as error:  # ValueError: a name that no file can have
        raise MapError(f"cannot read the file ({getattr(error, 'strerror', error)})") from None
    if not content or content.isspace():
        raise MapError("the file is empty")
    return content


def read_lines(path: Path, most: int | None = _MOST_MAP_LINES) -> list[str]:
    """The lines of a text file, without their line breaks."""
    content = read_bytes(path)
    try:
        text = content.decode("utf-8-sig")
    except UnicodeDecodeError as error:
        line = error.object.count(b"\n", 0, error.start) + 1
        raise MapError(f"line {line} is not UTF-8 text; {_TEXT_ADVICE}") from None
    if "\0" in text:
        raise MapError(f"the file holds zero bytes, so it is not UTF-8 text; {_TEXT_ADVICE}")
    if not text or text.isspace():
        raise MapError("the file is empty")
    text = text.replace("\r\n", "\n").replace("\r", "\n")
    if most is not None and (count := text.count("\n")) > most:
        raise MapError(f"the file has {count:,} lines, but the limit is {MAX_SIDE:,} cells a side")
    return text.split("\n")


def parse_json(content: bytes) -> Any:
    try:
        return json.loads(content)
    except json.JSONDecodeError as error:
        raise MapError(
            f"line {error.lineno}, column {error.colno}: the JSON is damaged or cut off ({error.msg})"
        ) from None
    except UnicodeDecodeError as error:
        raise MapError(f"byte {error.start} is not UTF-8 text; save the file with the UTF-8 encoding") from None
    except ValueError:
        raise MapError("the JSON holds a number with thousands of digits") from None
    except RecursionError:
        raise too_deep() from None


def too_deep() -> MapError:
    return MapError(f"the nesting is deeper than the limit of {MAX_NESTING} levels")


def linked_file(folder: Path, source: str) -> Path:
    """The file that a map in `folder` refers to, perhaps with the backslashes of Windows."""
    return folder / source.replace("\\", "/")
