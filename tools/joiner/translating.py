"""Runs Cython on the joined module, and tells the C compiler what is hot."""

import os
import re
import subprocess
import sys
from pathlib import Path

from joiner.joining import STEM, Joined
from joiner.kernels import PACKAGE, JoinError

MODULE = f"{PACKAGE}.{STEM}"
DIRECTIVES = {
    "language_level": 3,
    "annotation_typing": False,  # C types stand in the .pxd files, and those of locals are inferred
    "infer_types": True,
    "boundscheck": bool(os.environ.get("GRIDSTAR_BOUNDS_CHECKS")),
    "wraparound": False,
    "initializedcheck": False,
    "cdivision": True,
    "binding": False,
    "auto_pickle": False,
}
MESSAGE = re.compile(rf"^.*{STEM}\.(?:py|pxd):\d+.*$", re.MULTILINE)

# In so big a module a mere hint to inline is often ignored. And most of the code is Cython's glue, which runs once:
# optimizing that would double the build.
MARKS = """\
#if defined(_MSC_VER)
#define GRIDSTAR_INLINE __inline
#define GRIDSTAR_RUNS_ONCE
#else
#define GRIDSTAR_INLINE inline __attribute__((always_inline))
#if defined(__clang__)
#define GRIDSTAR_RUNS_ONCE __attribute__((optnone, noinline))
#else
#define GRIDSTAR_RUNS_ONCE __attribute__((optimize("O0")))
#endif
#endif
"""
RUN_ONCE = [
    "__pyx_pymod_exec",
    "__Pyx_modinit",
    "__Pyx_Init",
    "__Pyx_CreateCode",
    "__pyx_tp_traverse",
    "__pyx_tp_clear",
]
PATTERNS = {
    r"^static CYTHON_INLINE (?=[^(\n]*__pyx_f_8gridstar)": "static GRIDSTAR_INLINE ",
    **{rf"^static (?=[^(\n]*{name})": "static GRIDSTAR_RUNS_ONCE " for name in RUN_ONCE},
}


def translate(joined: Joined, folder: Path) -> Path:
    """Writes the C file under a folder, and returns its path."""
    stem = Path(*MODULE.split("."))
    (folder / stem).parent.mkdir(parents=True, exist_ok=True)
    (folder / stem).with_suffix(".py").write_text(joined.py.text(), encoding="utf-8")
    (folder / stem).with_suffix(".pxd").write_text(joined.pxd.text(), encoding="utf-8")
    (folder / stem).with_suffix(".c").unlink(missing_ok=True)  # Cython will not overwrite one that has been marked
    directives = ",".join(f"{name}={value}" for name, value in DIRECTIVES.items())
    command = [sys.executable, "-m", "cython", "--module-name", MODULE, "-I.", "-X", directives, f"{stem}.py"]
    done = subprocess.run(command, cwd=folder, capture_output=True, text=True, errors="replace")
    messages = joined.with_own_places("\n".join(MESSAGE.findall(done.stderr)))
    if done.returncode:
        raise JoinError("\n".join(dict.fromkeys(messages.splitlines())) or done.stderr)
    if messages:
        print(messages, file=sys.stderr)
    return (folder / stem).with_suffix(".c")


def mark_hot_and_cold(source: Path) -> None:
    code = source.read_text(encoding="utf-8")
    for pattern, replacement in PATTERNS.items():
        code, count = re.subn(pattern, replacement, code, flags=re.MULTILINE)
        if not count:
            raise JoinError(f"nothing in this Cython's output matches {pattern}, so the core would be slow")
    source.write_text(MARKS + code, encoding="utf-8")
