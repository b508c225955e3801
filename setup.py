"""Builds the compiled core. Everything else about the package is in pyproject.toml.

GRIDSTAR_REQUIRE_COMPILED=1 makes a failure to compile fatal. GRIDSTAR_BOUNDS_CHECKS=1 checks every array index.
"""

import os
import sys
from pathlib import Path

from setuptools import Extension, setup
from setuptools.command.build_ext import build_ext
from setuptools.errors import BaseError, CCompilerError

sys.path.insert(0, str(Path(__file__).parent / "tools"))
from joiner.joining import join
from joiner.kernels import JoinError
from joiner.translating import MODULE, mark_hot_and_cold, translate

CORE = Path("src/gridstar/_core")
MSVC_FLAGS = ["/O2", "/fp:precise"]
GCC_FLAGS = [
    "-O2",
    "-ftree-vectorize",
    "-g0",
    "-fno-wrapv",
    "-ffp-contract=off",  # a fused multiply-add rounds differently, and the plain build must give the same answers
]


class BuildCore(build_ext):
    def run(self) -> None:
        in_place = self.inplace
        try:
            super().run()
        except (BaseError, CCompilerError, OSError) as error:
            if os.environ.get("GRIDSTAR_REQUIRE_COMPILED"):
                raise
            self.inplace = in_place  # setuptools turns it off while it builds
            Path(self.get_ext_fullpath(MODULE)).unlink(missing_ok=True)  # an earlier build must not stand in
            self.extensions = []
            self.warn(f"gridstar's core was not compiled, so it will run as plain Python: {error}")

    def build_extension(self, extension: Extension) -> None:
        try:
            source = translate(join(CORE), Path(self.build_temp))
            mark_hot_and_cold(source)
        except JoinError as error:
            sys.exit(str(error))
        extension.sources = [str(source)]
        extension.extra_compile_args = MSVC_FLAGS if self.compiler.compiler_type == "msvc" else GCC_FLAGS
        super().build_extension(extension)


setup(ext_modules=[Extension(MODULE, [])], cmdclass={"build_ext": BuildCore})
