"""Checks that kernels can be joined and that Cython accepts them, without the wait for a C compiler.

    python tools/check_kernels.py [FILE_OR_FOLDER ...]

Given files or folders of `_core`, it translates only those and what they import.
"""

import os
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from joiner.joining import join
from joiner.kernels import JoinError
from joiner.translating import translate

CORE = Path(os.path.relpath(Path(__file__).parents[1] / "src" / "gridstar" / "_core"))

if __name__ == "__main__":
    try:
        with TemporaryDirectory() as folder:
            translate(join(CORE, [Path(each) for each in sys.argv[1:]]), Path(folder))
    except JoinError as error:
        sys.exit(str(error))
