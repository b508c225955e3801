"""Finds where a 64-bit number is silently cut to 32 bits.

On Windows a C `long` has 32 bits, and in a browser so does a `Py_ssize_t`. So zig's clang reads the C as if for such
a machine, and compiles nothing.
"""

import re
import subprocess
import sys
import sysconfig
from importlib.resources import files
from pathlib import Path

from joiner.joining import PLACE, Joined
from joiner.kernels import JoinError

SIZES = "#include <pyconfig.h>\n" + "".join(
    f"#undef SIZEOF_{kind}\n#define SIZEOF_{kind} 4\n" for kind in ("LONG", "SIZE_T", "VOID_P", "UINTPTR_T")
)
ZIG_HEADERS = ["include", "libc/include/x86-linux-musl", "libc/include/generic-musl", "libc/include/any-linux-any"]
NARROWING = re.compile(r"\.c:(\d+):\d+: warning: implicit conversion loses integer precision: '(.+?)'.* to '(.+?)'")
ADVICE = "Give both sides one type. Where the number must fit, say so with `narrowed` or `as_index`."


def check_narrowings(joined: Joined, source: Path) -> None:
    """Needs the `ziglang` package, and a Python for Linux, whose headers it reads."""
    source.with_name("sizes.h").write_text(SIZES, encoding="utf-8")
    folders = [sysconfig.get_path("include"), *(files("ziglang") / "lib" / each for each in ZIG_HEADERS)]
    command = [sys.executable, "-m", "ziglang", "clang", "--target=i686-linux-musl", "-fsyntax-only", "-nostdinc"]
    command += [*(f"-isystem{each}" for each in folders), "-idirafter/usr/include", "-include", "sizes.h"]
    command += ["-Wshorten-64-to-32", source.name]
    done = subprocess.run(command, cwd=source.parent, capture_output=True, text=True, errors="replace")
    if done.returncode:
        raise JoinError(done.stderr)
    lines = source.read_text(encoding="utf-8").split("\n")
    faults = [
        f"{joined.with_own_places(_place_of(lines, int(number)))}: on 32 bits, {wide} is cut to {narrow}"
        for number, wide, narrow in NARROWING.findall(done.stderr)
    ]
    if faults:
        raise JoinError("\n".join([*dict.fromkeys(faults), ADVICE]))


def _place_of(lines: list[str], number: int) -> str:
    """Cython writes a comment with the place of each statement, above its C."""
    places = (PLACE.search(line.replace('":', ":")) for line in reversed(lines[:number]))
    return next((place[0].lstrip('"') for place in places if place), f"line {number} of the C")
