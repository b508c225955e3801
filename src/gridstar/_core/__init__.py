"""The kernels. They trust their input.

Each is plain Python with its C types in a .pxd beside it. The build joins them all into the one extension `_compiled`,
so that the C compiler can inline across them. Without it, or with GRIDSTAR_PLAIN set, the same files run as they are.
"""

import os
from importlib.util import find_spec
from typing import TYPE_CHECKING

COMPILED = not os.environ.get("GRIDSTAR_PLAIN") and find_spec(f"{__name__}._compiled") is not None

if COMPILED and not TYPE_CHECKING:
    from gridstar._core import _compiled as kernels
else:
    from gridstar._core import plain as kernels

__all__ = ["COMPILED", "kernels"]
