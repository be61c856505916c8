"""Puts the bodies of the smallest functions in place of their calls, where calls are expensive."""

import ast
from collections import Counter
from copy import deepcopy

from xolemas_core.export.emit.program import Function, Program

_BUILT_INS = {"abs", "min", "max", "len", "int", "Long", "ord"}
_LARGEST = 14
"""In operations: the most that a function may have, and that its arguments may be worked out again.
A call costs about as much."""
_OPERATIONS = ast.BinOp, ast.Compare, ast.Attribute, ast.Subscript, ast.Call


def _size(node: ast.expr) -> int:
    return sum(isinstance(part, _OPERATIONS) for part in ast.walk(node))


def _changes_nothing(node: ast.AST, harmless: set[str]) -> bool:
    """Return whether some code calls only harmless functions, and makes or alters no container."""
    for part in ast.walk(node):
        match part:
            case ast.List() | ast.Dict():
                return False
            case ast.Attribute(ctx=ast.Store()) | ast.Subscript(ctx=ast.Store()):
                return False
            case ast.Call(function) if getattr(function, "id", "") not in harmless:
                return False
    return True


class _Substitution(ast.NodeTransformer):
    def __init__(self, values: dict[str, ast.expr]) -> None:
        self._values = values

    def visit_Name(self, node: ast.Name) -> ast.expr:
        return deepcopy(self._values.get(node.id, node))


class Inliner(ast.NodeTransformer):
    """Replaces the calls of those functions of a program that are one small expression."""

    def __init__(self, program: Program) -> None:
        self._bodies: dict[str, tuple[list[str], ast.expr]] = {}
        self._harmless = set(_BUILT_INS)
        for function in program.names.values():
            if not isinstance(function, Function):
                continue
            if all(_changes_nothing(statement, self._harmless) for statement in function.body):
                self._harmless.add(function.name)
            if body := self._as_expression(function.body):
                body = self.visit(deepcopy(body))
                if _size(body) <= _LARGEST:
                    self._bodies[function.name] = list(function.parameters), body

    def body_of(self, function: Function) -> list[ast.stmt]:
        """Return a copy of a function's statements, with such calls replaced."""
        return [self.visit(statement) for statement in deepcopy(function.body)]

    def visit_Expr(self, node: ast.Expr) -> ast.Expr:
        """A call that is a whole statement stays one."""
        self.generic_visit(node.value)
        return node

    def visit_Call(self, node: ast.Call) -> ast.expr:
        self.generic_visit(node)
        if not (isinstance(node.func, ast.Name) and node.func.id in self._bodies):
            return node
        names, body = self._bodies[node.func.id]
        return self._substituted(body, dict(zip(names, node.args, strict=True))) or node

    def _as_expression(self, body: list[ast.stmt]) -> ast.expr | None:
        """Return what a body returns, if it only names values, and returns one thing or another."""
        match body:
            case [ast.Return(value)]:
                return value
            case [ast.Assign([ast.Name(name)], named), *rest]:
                later = self._as_expression(rest)
                return later and self._substituted(later, {name: named})
            case [ast.If(test, then, []), *rest]:
                first, second = self._as_expression(then), self._as_expression(rest)
                return first and second and ast.IfExp(test, first, second)
        return None

    def _substituted(self, node: ast.expr, values: dict[str, ast.expr]) -> ast.expr | None:
        """Return an expression with values for some names, unless that is unsafe or wasteful."""
        uses = Counter(part.id for part in ast.walk(node) if isinstance(part, ast.Name))
        repeated = sum(_size(value) * max(uses[name] - 1, 0) for name, value in values.items())
        if repeated > _LARGEST or not all(_changes_nothing(v, _BUILT_INS) for v in values.values()):
            return None
        # A call that runs before a value is read could change it.
        earlier = node.args if isinstance(node, ast.Call) else [node]
        is_safe = all(_changes_nothing(part, self._harmless) for part in earlier)
        if not is_safe and any(map(_size, values.values())):
            return None
        result: ast.expr = _Substitution(values).visit(deepcopy(node))
        return result
