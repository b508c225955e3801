"""Writes out a method that only returns a `range` in each `for` loop over it, so that the loop is plain C.

A call is known by the method's name. So that name must be unique, and Cython is made to check each owner's class.
"""

import ast
from copy import deepcopy
from dataclasses import dataclass

from joiner.kernels import Kernel
from joiner.names import Substituter, bindings

PURE_FUNCTIONS = {"abs", "len", "max", "min"}
NOT_PLAIN = ast.NamedExpr | ast.Lambda | ast.comprehension | ast.Starred | ast.Yield | ast.YieldFrom | ast.Await


@dataclass
class RangeMethod:
    class_name: str
    parameters: list[str]
    value: ast.expr

    @property
    def guard(self) -> str:
        """An empty C function, which takes only an owner of the right class."""
        return f"_must_be_{self.class_name}"


def range_methods(kernels: list[Kernel]) -> dict[str, RangeMethod]:
    methods = [
        (kernel, owner, node)
        for kernel in kernels
        for owner in kernel.tree.body
        if isinstance(owner, ast.ClassDef)
        for node in owner.body
        if isinstance(node, ast.FunctionDef)
    ]
    found = {}
    for kernel, owner, node in methods:
        if isinstance(node.returns, ast.Name) and node.returns.id == "range":
            for other_kernel, _, other in methods:
                if other.name == node.name and other is not node:
                    reason = f"`{node.name}` is the name of the `-> range` method at {kernel.place(node)}: rename one"
                    raise other_kernel.refusal(other, reason)
            found[node.name] = RangeMethod(owner.name, _parameters(kernel, node), _returned_range(kernel, node))
    return found


def guard_declarations(methods: dict[str, RangeMethod]) -> list[str]:
    lines = (
        f"cdef inline void {each.guard}({each.class_name} owner) noexcept nogil: pass" for each in methods.values()
    )
    return sorted(set(lines))


class LoopWriter(ast.NodeTransformer):
    def __init__(self, kernel: Kernel, methods: dict[str, RangeMethod]) -> None:
        self.kernel = kernel
        self.methods = methods
        self.local_names: set[str] = set()

    def visit_FunctionDef(self, node: ast.FunctionDef) -> ast.AST:
        outer = self.local_names
        self.local_names = outer | {name for name, _ in bindings(node)}
        self.generic_visit(node)
        self.local_names = outer
        return node

    def visit_For(self, node: ast.For) -> ast.AST | list[ast.AST]:
        self.generic_visit(node)
        match node.iter:
            case ast.Call(func=ast.Attribute(value=owner, attr=name)) as call if name in self.methods:
                method, arguments = self.methods[name], [owner, *call.args]
                if call.keywords or len(arguments) != len(method.parameters):
                    raise self.kernel.refusal(call, f"pass `{name}` each of its arguments, by position")
                if not all(map(_may_be_repeated, arguments)):
                    raise self.kernel.refusal(call, f"`{name}` may work this out twice: put it in a variable first")
                used = {each.id for each in ast.walk(method.value) if isinstance(each, ast.Name)}
                if hidden := (used - set(method.parameters)) & self.local_names:
                    raise self.kernel.refusal(call, f"`{name}` needs `{min(hidden)}`, which a local variable hides")
                values = dict(zip(method.parameters, arguments, strict=True))
                node.iter = Substituter(values).visit(deepcopy(method.value))
                guard = ast.Expr(ast.Call(ast.Name(method.guard, ast.Load()), [owner], []))
                return [ast.copy_location(guard, node), node]
        return node


def _parameters(kernel: Kernel, method: ast.FunctionDef) -> list[str]:
    given = method.args
    if method.decorator_list or given.posonlyargs or given.vararg or given.kwonlyargs or given.kwarg:
        raise kernel.refusal(method, "a `-> range` method has plain parameters, and no decorator")
    return [each.arg for each in given.args]


def _returned_range(kernel: Kernel, method: ast.FunctionDef) -> ast.expr:
    match method.body[ast.get_docstring(method) is not None :]:
        case [ast.Return(value=ast.Call(func=ast.Name(id="range")) as value)]:
            if not any(isinstance(each, NOT_PLAIN) for each in ast.walk(value)):
                return value
    raise kernel.refusal(method, "a `-> range` method is written out in loops, so it can only `return range(...)`")


def _may_be_repeated(value: ast.expr) -> bool:
    calls = [each.func for each in ast.walk(value) if isinstance(each, ast.Call)]
    only_pure = all(isinstance(each, ast.Name) and each.id in PURE_FUNCTIONS for each in calls)
    return only_pure and not any(isinstance(each, NOT_PLAIN) for each in ast.walk(value))
