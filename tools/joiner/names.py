"""The one namespace that joined kernels share.

Invariant: a top-level name means the same thing in every kernel that has it.
"""

import ast
import builtins
import symtable
from collections.abc import Iterator
from copy import deepcopy
from functools import cache

from joiner.kernels import INTRINSICS, JoinError, Kernel, is_in_gridstar

ABOUT_THE_MODULE = {"__doc__", "__name__", "__package__", "__spec__", "__loader__", "globals", "eval", "exec"}
BUILTINS = set(dir(builtins)) - ABOUT_THE_MODULE


class Substituter(ast.NodeTransformer):
    """Puts expressions in the place of names."""

    def __init__(self, values: dict[str, ast.expr]) -> None:
        self.values = values

    def visit_Name(self, node: ast.Name) -> ast.AST:
        return deepcopy(self.values[node.id]) if node.id in self.values and isinstance(node.ctx, ast.Load) else node


def check_names(kernels: dict[str, Kernel]) -> None:
    owned = {module: _top_level_names(kernel) for module, kernel in kernels.items()}
    first: dict[str, tuple[str, str]] = {}
    for module, kernel in kernels.items():
        for name, node in bindings(kernel.tree):
            if name not in owned[module]:
                continue
            if isinstance(node, ast.ImportFrom) and is_in_gridstar(node.module):
                if name not in owned[str(node.module)]:
                    raise kernel.refusal(node, f"{node.module} has no `{name}`")
                if name in _variables(kernel.tree) | _variables(kernels[str(node.module)].tree):
                    raise kernel.refusal(node, f"`{name}` is `global` in a function, so it cannot be imported")
            elif module != INTRINSICS or not isinstance(node, ast.Import | ast.ImportFrom):
                if name in BUILTINS or name == "cython":
                    raise kernel.refusal(node, f"this would hide `{name}` from every kernel: rename it")
                meaning = _meaning(kernel, name, node)
                other_meaning, place = first.setdefault(name, (meaning, kernel.place(node)))
                if meaning != other_meaning:
                    raise kernel.refusal(node, f"`{name}` is also defined at {place}: rename one, or import it")


def named_numbers(kernel: Kernel, known: dict[str, ast.expr]) -> dict[str, ast.expr]:
    """The constants that a kernel defines, or imports from those that are known. Cython would make them variables."""
    values = {}
    sources: dict[str, ast.AST] = {}
    for node in kernel.tree.body:
        match node:
            case ast.Assign(targets=[ast.Name(id=name) as target], value=value) if name.isupper():
                if isinstance(value.operand if isinstance(value, ast.UnaryOp) else value, ast.Constant):
                    values[name], sources[name] = value, target
            case ast.ImportFrom(module=module, names=names) if is_in_gridstar(module):
                for name in known.keys() & {each.name for each in names}:
                    values[name], sources[name] = known[name], node
    for name, source in _all_bindings(kernel.tree):
        if name in values and source is not sources[name]:
            raise kernel.refusal(source, f"`{name}` is written out wherever it is used, so it cannot be set again")
    return values


def bindings(scope: ast.AST) -> Iterator[tuple[str, ast.AST]]:
    """The names that a module or function sets, and where. Those in its own functions and classes are left out."""
    for node in ast.iter_child_nodes(scope):
        yield from ((name, node) for name in _bound_by(node))
        if not isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef | ast.ClassDef | ast.Lambda):
            yield from bindings(node)


def _all_bindings(tree: ast.AST) -> list[tuple[str, ast.AST]]:
    return [(name, node) for node in ast.walk(tree) for name in _bound_by(node)]


def _bound_by(node: ast.AST) -> list[str]:
    match node:
        case ast.Name(id=name, ctx=ast.Store() | ast.Del()) | ast.arg(arg=name):
            return [name]
        case ast.Import(names=names) | ast.ImportFrom(names=names):
            return [each.asname or each.name.partition(".")[0] for each in names]
        case ast.FunctionDef() | ast.AsyncFunctionDef() | ast.ClassDef() | ast.ExceptHandler() | ast.MatchAs():
            return [node.name] if node.name else []
    return []


def _meaning(kernel: Kernel, name: str, node: ast.AST) -> str:
    """Two kernels may import the same thing from outside gridstar."""
    if not isinstance(node, ast.Import | ast.ImportFrom):
        return f"{kernel.module}.{name}"
    alias = node.names[_bound_by(node).index(name)]
    return f"{node.module}.{alias.name}" if isinstance(node, ast.ImportFrom) else alias.name


def _top_level_names(kernel: Kernel) -> set[str]:
    """Also refuses a name that only another kernel could supply."""
    try:
        tables = [symtable.symtable(kernel.source, str(kernel.path), "exec")]
    except SyntaxError as error:
        raise JoinError(f"{kernel.path}:{error.lineno}: {error.msg}") from None
    owned = {each.get_name() for each in tables[0].get_symbols() if each.is_assigned() or each.is_imported()}
    for table in tables:
        tables += table.get_children()
        unknown = {each.get_name() for each in table.get_symbols() if each.is_global()} - owned - BUILTINS
        for node in ast.walk(kernel.tree) if unknown else ():
            if isinstance(node, ast.Name) and node.id in unknown:
                raise kernel.refusal(node, f"`{node.id}` would mean something else once joined: define or import it")
    return owned


@cache
def _variables(tree: ast.Module) -> set[str]:
    return {name for node in ast.walk(tree) if isinstance(node, ast.Global) for name in node.names}
