"""Builds the compiled core. Everything else about the package is in pyproject.toml.

GRIDSTAR_REQUIRE_COMPILED=1 makes a failure to compile fatal. GRIDSTAR_BOUNDS_CHECKS=1 checks every array index.
"""

import ast
import os
from graphlib import TopologicalSorter
from pathlib import Path

from Cython.Build import cythonize
from setuptools import Extension, setup
from setuptools.command.build_ext import build_ext
from setuptools.errors import BaseError, CCompilerError

CORE = Path("src/gridstar/_core")
NAME = "gridstar._core._compiled"
DIRECTIVES = {
    "language_level": 3,
    "annotation_typing": False,  # C types stand in the .pxd files, and those of locals are inferred
    "infer_types": True,
    "boundscheck": bool(os.environ.get("GRIDSTAR_BOUNDS_CHECKS")),
    "wraparound": False,
    "initializedcheck": False,
    "cdivision": True,
    "auto_pickle": False,
}


def split_sibling_imports(kernel: Path) -> tuple[list[str], str]:
    """The kernels that this one imports, and its source without those imports."""
    source = kernel.read_text(encoding="utf-8")
    lines, siblings = source.splitlines(), []
    for statement in reversed(ast.parse(source).body):
        if isinstance(statement, ast.ImportFrom) and str(statement.module).startswith("gridstar._core."):
            siblings.append(str(statement.module).rpartition(".")[2])
            del lines[statement.lineno - 1 : statement.end_lineno]
    # A .pxd cannot declare __init__, so there the annotations give the types.
    return siblings, "\n".join(lines).replace(
        "    def __init__(", "    @cython.annotation_typing(True)\n    def __init__("
    )


def join_kernels(folder: Path) -> Path:
    """Writes all kernels as one module, so that calls between them are inlined, and all or none are compiled."""
    kernels = {file.stem: split_sibling_imports(file.with_suffix(".py")) for file in sorted(CORE.glob("*.pxd"))}
    del kernels["intrinsics"]  # its .pxd defines them in C
    imports = {name: [each for each in siblings if each in kernels] for name, (siblings, _) in kernels.items()}
    order = list(TopologicalSorter(imports).static_order())
    declarations = [(CORE / f"{name}.pxd").read_text(encoding="utf-8") for name in ["intrinsics", *order]]
    folder.mkdir(parents=True, exist_ok=True)
    (folder / "_compiled.pxd").write_text("\n".join(declarations), encoding="utf-8")
    (folder / "_compiled.py").write_text(
        "\n".join(["import cython", *(kernels[name][1] for name in order)]), encoding="utf-8"
    )
    return folder / "_compiled.py"


class BuildCore(build_ext):
    def run(self) -> None:
        try:
            super().run()
        except (BaseError, CCompilerError, OSError) as error:
            if os.environ.get("GRIDSTAR_REQUIRE_COMPILED"):
                raise
            self.extensions = []
            self.warn(f"gridstar's core was not compiled, so it will run as plain Python: {error}")

    def build_extension(self, extension: Extension) -> None:
        root = Path(self.build_temp)
        joined = Extension(NAME, [str(join_kernels(root / "gridstar" / "_core"))])
        (translated,) = cythonize([joined], compiler_directives=DIRECTIVES, include_path=[str(root)], quiet=True)
        extension.sources = translated.sources
        # A fused multiply-add rounds differently, and the plain build must give the same answers.
        is_msvc = self.compiler.compiler_type == "msvc"
        extension.extra_compile_args = ["/O2", "/fp:precise"] if is_msvc else ["-O3", "-g0", "-ffp-contract=off"]
        super().build_extension(extension)


setup(ext_modules=[Extension(NAME, [])], cmdclass={"build_ext": BuildCore})
