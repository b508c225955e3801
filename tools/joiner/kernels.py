"""Reads kernels. Each is a .py file, with its C types in the .pxd beside it."""

import ast
from collections.abc import Iterable
from dataclasses import dataclass
from graphlib import CycleError, TopologicalSorter
from pathlib import Path

PACKAGE = "gridstar._core"
INTRINSICS = f"{PACKAGE}.intrinsics"  # its .pxd defines its names in C, so its .py is left out
NOT_KERNELS = {"__init__.py", "exports.py"}


class JoinError(Exception):
    """The kernels cannot be compiled as they are."""


@dataclass
class Kernel:
    module: str
    path: Path
    source: str
    tree: ast.Module

    @property
    def pxd(self) -> Path:
        return self.path.with_suffix(".pxd")

    def place(self, node: ast.AST) -> str:
        return f"{self.path}:{getattr(node, 'lineno', 1)}"

    def refusal(self, node: ast.AST, reason: str) -> JoinError:
        return JoinError(f"{self.place(node)}: {reason}")

    def kernel_imports(self) -> list[ast.ImportFrom]:
        return [each for each in self.tree.body if isinstance(each, ast.ImportFrom) and is_in_gridstar(each.module)]


def is_in_gridstar(module: str | None) -> bool:
    return str(module).partition(".")[0] == "gridstar"


def read_kernels(core: Path) -> dict[str, Kernel]:
    """By the names of their modules."""
    paths = {file.with_suffix(".py") for pattern in ("*.py", "*.pxd") for file in core.rglob(pattern)}
    found = [_read(core, path) for path in sorted(paths, key=lambda path: path.parts) if path.name not in NOT_KERNELS]
    kernels = {kernel.module: kernel for kernel in found}
    for kernel in found:
        _check_imports(kernel, kernels)
    return kernels


def in_import_order(kernels: dict[str, Kernel], wanted: Iterable[str]) -> list[Kernel]:
    """The wanted kernels and all that they import, each after its own imports."""
    imports: dict[str, list[str]] = {}
    waiting = list(wanted)
    for module in waiting:
        if module not in imports:
            imports[module] = [str(each.module) for each in kernels[module].kernel_imports()]
            waiting += imports[module]
    try:
        return [kernels[module] for module in TopologicalSorter(imports).static_order()]
    except CycleError as error:
        circle = error.args[1]
        raise JoinError(f"{kernels[circle[0]].path}: these import each other: {', '.join(circle[1:])}") from None


def _read(core: Path, path: Path) -> Kernel:
    for half in path, path.with_suffix(".pxd"):
        if not half.exists():
            raise JoinError(f"{half}: this file is missing, as a kernel is both a .py and a .pxd")
    source = path.read_text(encoding="utf-8")
    try:
        tree = ast.parse(source)
    except SyntaxError as error:
        raise JoinError(f"{path}:{error.lineno}: {error.msg}") from None
    return Kernel(".".join([PACKAGE, *path.relative_to(core).with_suffix("").parts]), path, source, tree)


def _check_imports(kernel: Kernel, kernels: dict[str, Kernel]) -> None:
    """An import of a kernel is simply dropped, so it must be of the one form that this leaves meaning the same."""
    for node in ast.walk(kernel.tree):
        match node:
            case ast.ImportFrom(module=module, names=names) if node.level or names[0].name == "*":
                raise kernel.refusal(node, "a kernel can have no relative import, and no `import *`")
            case ast.ImportFrom(module="__future__"):
                raise kernel.refusal(node, "an import from __future__ would hold for every kernel")
            case ast.ImportFrom(module=module, names=names) if is_in_gridstar(module):
                if module not in kernels:
                    raise kernel.refusal(node, f"{module} is not a kernel: import from the file that defines the name")
                if node not in kernel.tree.body or any(each.asname for each in names):
                    raise kernel.refusal(node, "import from a kernel at the top of the file, and without `as`")
            case ast.Import(names=names) if any(is_in_gridstar(each.name) for each in names):
                raise kernel.refusal(node, "import from a kernel with `from ... import ...`")
