"""Checks that kernels can be joined and translated, and are right on 32 bits, without the wait for a build.

    python tools/check_kernels.py [FILE_OR_FOLDER ...]

Given files or folders of `_core`, it checks only those and what they import.
"""

import os
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from joiner.joining import join
from joiner.kernels import JoinError
from joiner.narrowing import check_narrowings
from joiner.translating import translate

CORE = Path(os.path.relpath(Path(__file__).parents[1] / "src" / "gridstar" / "_core"))

if __name__ == "__main__":
    try:
        joined = join(CORE, [Path(each) for each in sys.argv[1:]])
        with TemporaryDirectory() as folder:
            check_narrowings(joined, translate(joined, Path(folder)))
    except JoinError as error:
        sys.exit(str(error))
