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
MSVC_FLAGS = ["/O2", "/fp:precise"]
GCC_FLAGS = [
    "-O3",
    "-g0",
    "-fno-wrapv",
    "-ffp-contract=off",  # a fused multiply-add rounds differently, and the plain build must give the same answers
    "-DCYTHON_INLINE=inline __attribute__((always_inline))",  # in so big a module, a mere hint is often ignored
]


def sibling_imported_by(statement: ast.stmt) -> str | None:
    if isinstance(statement, ast.ImportFrom) and str(statement.module).startswith("gridstar._core."):
        return str(statement.module).rpartition(".")[2]
    return None


class Joiner(ast.NodeTransformer):
    """Rewrites kernels to stand in one module. It must meet each before those that import it."""

    def __init__(self) -> None:
        self.constants: dict[str, ast.Constant] = {}

    def visit_ImportFrom(self, node: ast.ImportFrom) -> ast.AST | None:
        return None if sibling_imported_by(node) else node

    def visit_Assign(self, node: ast.Assign) -> ast.AST | None:
        """A named number is written out where it is used. Cython would make it a variable."""
        match node:
            case ast.Assign(targets=[ast.Name(id=name)], value=ast.Constant() as value) if name.isupper():
                self.constants[name] = value
                return None
        return self.generic_visit(node)

    def visit_Name(self, node: ast.Name) -> ast.AST:
        return self.constants.get(node.id, node)

    def visit_FunctionDef(self, node: ast.FunctionDef) -> ast.AST:
        if node.name == "__init__":  # a .pxd cannot declare it, so its annotations give the types
            node.decorator_list.append(ast.parse("cython.annotation_typing(True)", mode="eval").body)
        return self.generic_visit(node)


def join_kernels(folder: Path) -> Path:
    """Writes all kernels as one module, so that calls between them are inlined, and all or none are compiled."""
    names = sorted({file.stem for file in CORE.glob("*.pxd")} - {"intrinsics"})  # its .pxd defines them in C
    trees = {name: ast.parse((CORE / f"{name}.py").read_bytes()) for name in names}
    imports = {name: [each for each in map(sibling_imported_by, trees[name].body) if each in trees] for name in names}
    order, joiner = list(TopologicalSorter(imports).static_order()), Joiner()
    sources = ["import cython", *(ast.unparse(joiner.visit(trees[name])) for name in order)]
    declarations = [(CORE / f"{name}.pxd").read_text(encoding="utf-8") for name in ["intrinsics", *order]]
    folder.mkdir(parents=True, exist_ok=True)
    (folder / "_compiled.pxd").write_text("\n".join(declarations), encoding="utf-8")
    (folder / "_compiled.py").write_text("\n".join(sources), encoding="utf-8")
    return folder / "_compiled.py"


class BuildCore(build_ext):
    def run(self) -> None:
        in_place = self.inplace
        try:
            super().run()
        except (BaseError, CCompilerError, OSError) as error:
            if os.environ.get("GRIDSTAR_REQUIRE_COMPILED"):
                raise
            self.inplace = in_place  # setuptools turns it off while it builds
            Path(self.get_ext_fullpath(NAME)).unlink(missing_ok=True)  # an earlier build must not stand in
            self.extensions = []
            self.warn(f"gridstar's core was not compiled, so it will run as plain Python: {error}")

    def build_extension(self, extension: Extension) -> None:
        root = Path(self.build_temp)
        joined = Extension(NAME, [str(join_kernels(root / "gridstar" / "_core"))])
        (translated,) = cythonize([joined], compiler_directives=DIRECTIVES, include_path=[str(root)], quiet=True)
        extension.sources = translated.sources
        extension.extra_compile_args = MSVC_FLAGS if self.compiler.compiler_type == "msvc" else GCC_FLAGS
        super().build_extension(extension)


setup(ext_modules=[Extension(NAME, [])], cmdclass={"build_ext": BuildCore})
