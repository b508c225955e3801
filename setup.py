"""Builds the compiled core, with the parts in tools/. Everything else about the package is in pyproject.toml.

GRIDSTAR_REQUIRE_COMPILED=1 makes a failure to compile fatal, and GRIDSTAR_PURE_WHEEL=1 leaves the core out.
GRIDSTAR_BOUNDS_CHECKS=1 checks every array index.
"""

import os
import sys
from pathlib import Path

from setuptools import Extension, setup
from setuptools.command.build_ext import build_ext

sys.path.insert(0, str(Path(__file__).parent / "tools"))
from compilers import BUILD_ERRORS, GCC_FLAGS, MSVC_FLAGS, compile_with_zig, needs_zig, wants_core, zig_settings
from joiner.joining import join
from joiner.kernels import JoinError
from joiner.translating import MODULE, mark_hot_and_cold, translate

CORE = Path("src/gridstar/_core")


class BuildCore(build_ext):
    def run(self) -> None:
        in_place = self.inplace
        try:
            super().run()
        except BUILD_ERRORS as error:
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
        if needs_zig():
            compile_with_zig(source, Path(self.get_ext_fullpath(MODULE)), *zig_settings())
        else:
            extension.sources = [str(source)]
            extension.extra_compile_args = MSVC_FLAGS if self.compiler.compiler_type == "msvc" else GCC_FLAGS
            super().build_extension(extension)


setup(ext_modules=[Extension(MODULE, [])] if wants_core() else [], cmdclass={"build_ext": BuildCore})
