"""Compiles the core from Linux, into the gridstar that a Python 3.12 for Windows has installed.

    python tools/windows_core.py FOLDER_OF_THAT_PYTHON

zig cannot make its cache under wine. So the zig for Linux is given the command line that an install on Windows uses.
"""

import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from compilers import compile_with_zig
from joiner.joining import join
from joiner.translating import mark_hot_and_cold, translate
from toolchains import ROOT

if __name__ == "__main__":
    python = Path(sys.argv[1])
    core = python / "Lib" / "site-packages" / "gridstar" / "_core"
    with TemporaryDirectory() as folder:
        source = translate(join(ROOT / "src" / "gridstar" / "_core"), Path(folder))
        mark_hot_and_cold(source)
        output, library = core / "_compiled.cp312-win_amd64.pyd", python / "libs" / "python312.lib"
        compile_with_zig(source, output, "x86_64-windows-gnu", python / "include", library)
