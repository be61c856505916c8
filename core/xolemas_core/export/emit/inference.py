"""The type of each expression, which the typed languages and Lua's indices depend on."""

import ast
from collections import ChainMap

from xolemas_core.export.emit.program import (
    BOOL,
    FLOAT,
    INT,
    LETTER,
    LONG,
    NOTHING,
    TEXT,
    Constant,
    Function,
    NotPortableError,
    Program,
    Record,
    Type,
)


class VariableScope:
    """The variables that can be seen at one place in a function, innermost block first."""

    def __init__(self, program: Program) -> None:
        self._names = program.names
        self.variables = ChainMap[str, Type]()
        self._known: dict[ast.expr, Type] = {}

    def type_of(self, node: ast.expr) -> Type:
        """Return the type of an expression."""
        if node not in self._known:
            self._known[node] = self._infer(node)
        return self._known[node]

    def _infer(self, node: ast.expr) -> Type:
        match node:
            case ast.Constant(value):
                return Type(type(value).__name__)
            case ast.Name(name) if name in self.variables:
                return self.variables[name]
            case ast.Name(name) if isinstance(constant := self._names.get(name), Constant):
                return constant.type
            case ast.Name(name):
                raise NotPortableError(f"{name} is not assigned in this block or one round it")
            case ast.Attribute(owner, name):
                if isinstance(record := self._names.get(self.type_of(owner).name), Record):
                    return record.fields[name].type
            case ast.Subscript(container):
                kind = self.type_of(container)
                return LETTER if kind == TEXT else kind.item
            case ast.BinOp(left, _, right) | ast.IfExp(_, left, right):
                return self._widest(left, right)
            case ast.Compare() | ast.BoolOp() | ast.UnaryOp(ast.Not()):
                return BOOL
            case ast.UnaryOp(_, operand):
                return self.type_of(operand)
            case ast.List([first, *_]):
                return Type("list", self.type_of(first))
            case ast.Call(ast.Attribute(_, name)):
                return NOTHING if name == "append" else FLOAT
            case ast.Call(ast.Name(name), arguments):
                return self._result(name, arguments)
        raise NotPortableError(f"`{ast.unparse(node)}` is outside the subset")

    def _widest(self, *nodes: ast.expr) -> Type:
        types = [self.type_of(node) for node in nodes]
        return next((wide for wide in (FLOAT, LONG) if wide in types), types[0])

    def _result(self, name: str, arguments: list[ast.expr]) -> Type:
        match name, self._names.get(name):
            case _, Function() as function:
                return function.result
            case (_, Record()) | ("int" | "Long", _):
                return Type(name)
            case "len", _:
                return INT
            case "ord", _ if self.type_of(arguments[0]) == LETTER:
                return INT
            case "abs" | "min" | "max", _:
                return self._widest(*arguments)
            case "frozen", _:
                return Type("Sequence", self.type_of(arguments[0]).item)
            case "filled", _:
                return Type("Array", self.type_of(arguments[0]))
        raise NotPortableError(f"{name}() is outside the subset")
