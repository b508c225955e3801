"""The kernels. They trust their input.

Each is plain Python with its C types in a .pxd beside it. The build joins them all into the one extension `_compiled`,
so that the C compiler can inline across them. Without it, or with GRIDSTAR_PLAIN set, the same files run as they are.
"""

import os
import warnings
from importlib.util import find_spec
from typing import TYPE_CHECKING

_plain_by_choice = bool(os.environ.get("GRIDSTAR_PLAIN"))
COMPILED = not _plain_by_choice and find_spec(f"{__name__}._compiled") is not None

if COMPILED and not TYPE_CHECKING:
    from gridstar._core import _compiled as kernels
else:
    from gridstar._core import exports as kernels

if not COMPILED and not _plain_by_choice:  # pip hides what a build prints, so this is the one place to say it
    _message = (
        "gridstar's core is not compiled, so it runs as plain Python, which is far slower. To compile it, or see why "
        "that fails, install it from its source with `pip install --force-reinstall --no-cache-dir --verbose` and its "
        "path or URL. Set GRIDSTAR_PLAIN=1 to silence this."
    )
    warnings.warn(_message, RuntimeWarning, stacklevel=1)

__all__ = ["COMPILED", "kernels"]
