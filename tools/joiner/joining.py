"""Makes one module of the kernels, and knows where each of its lines came from."""

import ast
import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path

from joiner.kernels import INTRINSICS, JoinError, Kernel, in_import_order, read_kernels
from joiner.names import Substituter, check_names, named_numbers
from joiner.ranges import LoopWriter, guard_declarations, range_methods

STEM = "_compiled"
PLACE = re.compile(rf"(?:[A-Za-z]:)?[^\s:]*{STEM}\.(py|pxd):(\d+)(:\d+)?")


@dataclass
class Listing:
    """The lines of a joined file, each with the place that it came from."""

    lines: list[str] = field(default_factory=list)
    places: list[str] = field(default_factory=list)

    def add(self, line: str, place: str) -> None:
        self.lines.append(line)
        self.places.append(place)

    def text(self) -> str:
        return "".join(f"{line}\n" for line in self.lines)


@dataclass
class Joined:
    py: Listing = field(default_factory=Listing)
    pxd: Listing = field(default_factory=Listing)

    def with_own_places(self, message: str) -> str:
        """A compiler's message, with the kernels' own files and lines in the place of the joined ones."""

        def own(found: re.Match[str]) -> str:
            places = (self.py if found[1] == "py" else self.pxd).places
            return places[min(int(found[2]), len(places)) - 1]

        return PLACE.sub(own, message)


def join(core: Path, only: Sequence[Path] = ()) -> Joined:
    """All kernels, or `only` those in these files and folders, with what they import."""
    everything = read_kernels(core)
    check_names(everything)
    wanted = [module for path in only or [core] for module in _modules_in(everything, path)]
    intrinsics, *kernels = in_import_order(everything, [INTRINSICS, *wanted])
    _write_out_numbers(kernels)
    methods = range_methods(kernels)

    joined = Joined()
    joined.py.add("import cython", str(core))
    for kernel in kernels:
        LoopWriter(kernel, methods).visit(kernel.tree)
        _add_source(joined.py, kernel)
    for kernel in intrinsics, *kernels:
        for number, line in enumerate(kernel.pxd.read_text(encoding="utf-8").splitlines(), 1):
            joined.pxd.add(line, f"{kernel.pxd}:{number}")
    for line in guard_declarations(methods):
        joined.pxd.add(line, str(core))
    return joined


def _modules_in(kernels: dict[str, Kernel], path: Path) -> list[str]:
    stem = path.resolve().with_suffix("")
    modules = [name for name, kernel in kernels.items() if kernel.path.resolve().with_suffix("").is_relative_to(stem)]
    if not modules:
        raise JoinError(f"{path}: there is no kernel here")
    return modules


def _write_out_numbers(kernels: list[Kernel]) -> None:
    known = {"without_gil": _expression("cython.nogil")}
    for kernel in kernels:
        values = named_numbers(kernel, known)
        Substituter(values).visit(kernel.tree)
        known |= values


def _add_source(listing: Listing, kernel: Kernel) -> None:
    dropped = kernel.kernel_imports()
    tree = ast.Module([each for each in kernel.tree.body if each not in dropped], [])
    for node in ast.walk(tree):
        match node:  # a .pxd declares neither of these, so their annotations give the types
            case ast.FunctionDef(name="__init__"):
                node.decorator_list.append(_expression("cython.annotation_typing(True)"))
            case ast.FunctionDef(returns=ast.Name(id="range"), args=ast.arguments(args=parameters)):
                whole = [each.arg for each in parameters if each.annotation and ast.unparse(each.annotation) == "int"]
                types = ", ".join(f"{name}=cython.int" for name in whole)
                node.decorator_list += [_expression(f"cython.locals({types})")] * bool(whole)
    text = ast.unparse(tree)
    starts = {new.lineno: old for new, old in zip(_statements(ast.parse(text)), _statements(tree), strict=True)}
    statement: ast.AST = tree
    for number, line in enumerate(text.split("\n"), 1):
        statement = starts.get(number + line.lstrip().startswith("@"), statement)
        listing.add(line, kernel.place(statement))


def _statements(tree: ast.AST) -> list[ast.stmt]:
    return [node for node in ast.walk(tree) if isinstance(node, ast.stmt)]


def _expression(text: str) -> ast.expr:
    return ast.parse(text, mode="eval").body
