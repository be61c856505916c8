"""Walks the portable source, and leaves the spelling of each construct to a language."""

import ast
import json
import re
from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from enum import IntEnum
from typing import ClassVar, NamedTuple

from xolemas_core.export.emit.inference import VariableScope
from xolemas_core.export.emit.program import (
    BOOL,
    INT,
    Constant,
    Definition,
    Function,
    Module,
    NotPortableError,
    Program,
    Record,
    Type,
    type_named,
)
from xolemas_core.export.emit.writer import CodeWriter


class Precedence(IntEnum):
    """How tightly an expression holds together."""

    CHOICE = 0
    OR = 1
    AND = 2
    COMPARISON = 3
    SUM = 4
    PRODUCT = 5
    PREFIX = 6
    ATOM = 7


class TranslatedExpression(NamedTuple):
    """An expression in the target language."""

    text: str
    precedence: Precedence = Precedence.ATOM

    def at(self, precedence: int) -> str:
        """Return the text, in brackets if it holds together less tightly than it must."""
        return self.text if self.precedence >= precedence else f"({self.text})"


def infix(
    left: TranslatedExpression, sign: str, right: TranslatedExpression, precedence: Precedence
) -> TranslatedExpression:
    """Return two operands joined by an operator that groups from the left."""
    return TranslatedExpression(
        f"{left.at(precedence)} {sign} {right.at(precedence + 1)}", precedence
    )


def call(name: str, *arguments: TranslatedExpression) -> TranslatedExpression:
    """Return a call of a function."""
    return TranslatedExpression(f"{name}({', '.join(argument.text for argument in arguments)})")


def pascal_case(name: str) -> str:
    """Return `some_name` or `SOME_NAME` as `SomeName`."""
    return name.title().replace("_", "")


def camel_case(name: str) -> str:
    """Return `some_name` as `someName`, and `_some_name` as `_someName`."""
    return re.sub(r"(?<=.)_(.)", lambda found: found[1].upper(), name)


Branch = tuple[TranslatedExpression | None, list[ast.stmt]]
"""A condition, or None for `else`, and the statements that it guards."""

_ARITHMETIC: Mapping[type, tuple[str, Precedence]] = {
    ast.Add: ("+", Precedence.SUM),
    ast.Sub: ("-", Precedence.SUM),
    ast.Mult: ("*", Precedence.PRODUCT),
}
_ORDERINGS: Mapping[type, str] = {ast.Lt: "<", ast.LtE: "<=", ast.Gt: ">", ast.GtE: ">="}


class Emitter(ABC):
    """Translates a program. A subclass spells the constructs of one language."""

    AND, OR, NOT, EQUAL, UNEQUAL, END_OF_STATEMENT = "and", "or", "not ", "==", "!=", ""
    BUILT_INS: ClassVar[Mapping[str, str]]
    """The names of `abs`, `min`, `max` and `filled`."""
    RESERVED: ClassVar[str]
    """The words that cannot name a variable or a field."""

    def __init__(self, program: Program, out: CodeWriter) -> None:
        self.program, self.out, self.scope = program, out, VariableScope(program)
        self.module = program.modules[0]
        self.loop_depth = 0

    # Definitions

    @abstractmethod
    def emit(self) -> str:
        """Return the whole program."""

    @abstractmethod
    def write_constant(self, constant: Constant) -> None:
        """Write a constant."""

    @abstractmethod
    def write_record(self, record: Record) -> None:
        """Write a record, with what constructs it or reads it from the data."""

    @abstractmethod
    def write_function(self, function: Function) -> None:
        """Write a function."""

    def write_definitions(self, module: Module, *kinds: type[Definition]) -> None:
        """Write a module's definitions of some kinds."""
        self.module = module
        for node, definition in module.definitions():
            if not isinstance(definition, kinds):
                continue
            self.write_comments(node)
            if isinstance(definition, Constant):
                self.write_constant(definition)
            elif isinstance(definition, Record):
                self._check_names(*definition.fields)
                self.write_record(definition)
            else:
                self._check_names(*definition.parameters)
                self.scope.variables.maps = [dict(definition.parameters)]
                self.write_function(definition)

    def write_comments(self, node: ast.stmt) -> None:
        """Write the comment that stands above a statement of the source."""
        self.out.comment(" ".join(self.module.comments_above(node)))

    def _check_names(self, *names: str) -> None:
        for name in set(names).intersection(self.RESERVED.split()):
            raise NotPortableError(f"{name} is a reserved word for {type(self).__name__}")

    # Statements

    @abstractmethod
    def declaration(self, name: str, kind: Type, value: TranslatedExpression) -> str:
        """Return the statement that first assigns a variable."""

    @abstractmethod
    def append(self, items: TranslatedExpression, item: TranslatedExpression) -> str:
        """Return the statement that adds an item to a list."""

    @abstractmethod
    def write_if(self, branches: Sequence[Branch]) -> None:
        """Write a chain of conditions."""

    @abstractmethod
    def write_while(self, condition: TranslatedExpression, body: list[ast.stmt]) -> None:
        """Write a loop that goes on while a condition holds."""

    @abstractmethod
    def write_count(
        self, name: str, start: TranslatedExpression, stop: ast.expr, body: list[ast.stmt]
    ) -> None:
        """Write a loop over a range. The body does not change `stop`."""

    @abstractmethod
    def write_each(self, name: str, items: ast.expr, body: list[ast.stmt]) -> None:
        """Write a loop over the items of a list."""

    def assignment(self, target: ast.expr, value: TranslatedExpression) -> str:
        """Return the statement that gives a variable, a field or an item a new value."""
        return f"{self.code(target).text} = {value.text}"

    def takes_compound_assignment(self, target: ast.expr) -> bool:
        """Return whether something can stand before `+=`."""
        return True

    def write_block(self, body: list[ast.stmt]) -> None:
        """Write some statements, indented, with variables of their own."""
        self.scope.variables.maps.insert(0, {})
        with self.out.indented():
            for node in body:
                self.write_comments(node)
                try:
                    self._write_statement(node)
                except NotPortableError as error:
                    if ".py:" not in str(error):
                        error.args = (f"{self.module.name}.py:{node.lineno}: {error}",)
                    raise
        del self.scope.variables.maps[0]

    def exit_of(self, body: list[ast.stmt]) -> str:
        """Return a block that only returns or breaks, for writing on the line of its condition."""
        match body:
            case [ast.Return() | ast.Break() as node] if not self.module.comments_above(node):
                return self._simple_statement(node) + self.END_OF_STATEMENT
        return ""

    def _write_statement(self, node: ast.stmt) -> None:
        match node:
            case ast.If():
                self.write_if(self._branches(node))
            case ast.While(test, body, []):
                self.write_while(self._condition(test), body)
            case ast.For(ast.Name(name), items, body, []):
                self._write_for(name, items, body)
            case _:
                self.out.line(self._simple_statement(node) + self.END_OF_STATEMENT)

    def _branches(self, node: ast.If) -> list[Branch]:
        first: Branch = self._condition(node.test), node.body
        match node.orelse:
            case []:
                return [first]
            case [ast.If() as second]:
                return [first, *self._branches(second)]
        return [first, (None, node.orelse)]

    def _write_for(self, name: str, items: ast.expr, body: list[ast.stmt]) -> None:
        self._check_names(name)
        self.loop_depth += 1
        match items:
            case ast.Call(ast.Name("range"), [*start, stop]) if len(start) < 2:
                self.scope.variables.maps.insert(0, {name: INT})
                self.write_count(
                    name, self.code(start[0]) if start else TranslatedExpression("0"), stop, body
                )
            case _:
                self.scope.variables.maps.insert(0, {name: self._list_type(items).item})
                self.write_each(name, items, body)
        del self.scope.variables.maps[0]
        self.loop_depth -= 1

    def _simple_statement(self, node: ast.stmt) -> str:
        match node:
            case ast.AnnAssign(ast.Name(name), annotation, ast.expr() as value):
                return self._declare(name, type_named(annotation), value)
            case ast.Assign([ast.Name(name)], value) if name not in self.scope.variables:
                return self._declare(name, self.scope.type_of(value), value)
            case ast.Assign([target], value):
                return self.assignment(target, self.value(value, self.scope.type_of(target)))
            case ast.AugAssign(target, operator, value):
                if self.takes_compound_assignment(target) and type(operator) in _ARITHMETIC:
                    sign, _ = _ARITHMETIC[type(operator)]
                    return f"{self.code(target).text} {sign}= {self.code(value).text}"
                return self.assignment(target, self.code(ast.BinOp(target, operator, value)))
            case ast.Expr(ast.Call(ast.Attribute(items, "append"), [item])):
                return self.append(self.code(items), self.code(item))
            case ast.Expr(ast.Call() as value):
                return self.code(value).text
            case ast.Return(result):
                return f"return {self.code(result).text}" if result else "return"
            case ast.Break():
                return "break"
        raise NotPortableError(f"`{ast.unparse(node)}` is outside the subset")

    def _declare(self, name: str, kind: Type, value: ast.expr) -> str:
        self._check_names(name)
        statement = self.declaration(name, kind, self.value(value, kind))
        self.scope.variables[name] = kind
        return statement

    # Expressions

    @abstractmethod
    def container(self, kind: Type, items: Sequence[TranslatedExpression]) -> TranslatedExpression:
        """Return a new container with some items."""

    @abstractmethod
    def modulo(
        self, left: TranslatedExpression, right: TranslatedExpression
    ) -> TranslatedExpression:
        """Return a remainder that is never negative."""

    @abstractmethod
    def floor_division(
        self, left: TranslatedExpression, right: TranslatedExpression
    ) -> TranslatedExpression:
        """Return a quotient, rounded down."""

    @abstractmethod
    def choice(
        self,
        condition: TranslatedExpression,
        first: TranslatedExpression,
        second: TranslatedExpression,
    ) -> TranslatedExpression:
        """Return one of two values, which are not truth values."""

    @abstractmethod
    def has_key(
        self, dictionary: TranslatedExpression, key: TranslatedExpression
    ) -> TranslatedExpression:
        """Return whether a dictionary has a key."""

    @abstractmethod
    def length(self, items: TranslatedExpression, kind: Type) -> TranslatedExpression:
        """Return the length of a list."""

    @abstractmethod
    def letter_code(self, text: ast.expr, index: ast.expr) -> TranslatedExpression:
        """Return the code of a letter of a text that is all ASCII."""

    @abstractmethod
    def conversion(self, value: TranslatedExpression, old: Type, new: Type) -> TranslatedExpression:
        """Return a number or a truth value as a whole number."""

    @abstractmethod
    def name_of(self, definition: Definition) -> str:
        """Return how a constant is referred to, or a function or a constructor called."""

    def variable(self, name: str) -> str:
        """Return the name of a variable."""
        return name

    def member(self, name: str) -> str:
        """Return the name of a record's field."""
        return name

    def subscript(self, items: ast.expr, index: ast.expr) -> TranslatedExpression:
        """Return an item of a container, or a letter of a text."""
        return TranslatedExpression(f"{self.code(items).text}[{self.code(index).text}]")

    def compared(self, node: ast.expr, other: Type) -> TranslatedExpression:
        """Return one side of a comparison, given the type of the other."""
        return self.code(node)

    def draw(self, chance: TranslatedExpression) -> TranslatedExpression:
        """Return the next number of a `Chance`."""
        return call(chance.text)

    def frozen(self, items: TranslatedExpression, result: Type) -> TranslatedExpression:
        """Return a list as a `Sequence`."""
        return items

    def builtin(
        self, name: str, arguments: Sequence[TranslatedExpression], result: Type
    ) -> TranslatedExpression:
        """Return a call of `abs`, `min`, `max` or `filled`."""
        return call(self.BUILT_INS[name], *arguments)

    def literal(self, value: object) -> TranslatedExpression:
        """Return a whole number, a truth value or a text."""
        if not isinstance(value, int | str):
            raise NotPortableError(f"{value!r} is outside the subset")
        return TranslatedExpression(json.dumps(value))

    def value(self, node: ast.expr, kind: Type) -> TranslatedExpression:
        """Return an expression of a known type, which may be a new container."""
        if isinstance(node, ast.List):
            return self.container(kind, [self.code(item) for item in node.elts])
        if isinstance(node, ast.Dict) and not node.keys:
            return self.container(kind, [])
        return self.code(node)

    def code(self, node: ast.expr) -> TranslatedExpression:
        """Return an expression."""
        kind = self.scope.type_of(node)
        match node:
            case ast.Constant(value):
                return self.literal(value)
            case ast.Name(name) if name in self.scope.variables:
                return TranslatedExpression(self.variable(name))
            case ast.Name(name):
                return TranslatedExpression(self.name_of(self.program.names[name]))
            case ast.Attribute(owner, name):
                return TranslatedExpression(f"{self.code(owner).text}.{self.member(name)}")
            case ast.Subscript(items, index):
                return self.subscript(items, index)
            case ast.BinOp(left, ast.Mod(), right):
                return self.modulo(self.code(left), self.code(right))
            case ast.BinOp(left, ast.FloorDiv(), right):
                return self.floor_division(self.code(left), self.code(right))
            case ast.BinOp(left, operator, right) if type(operator) in _ARITHMETIC:
                sign, precedence = _ARITHMETIC[type(operator)]
                return infix(self.code(left), sign, self.code(right), precedence)
            case ast.UnaryOp(ast.USub(), operand):
                return TranslatedExpression(
                    f"-{self.code(operand).at(Precedence.ATOM)}", Precedence.PREFIX
                )
            case ast.UnaryOp(ast.Not(), operand):
                negated = self._condition(operand).at(Precedence.ATOM)
                return TranslatedExpression(self.NOT + negated, Precedence.COMPARISON)
            case ast.BoolOp(operator, operands):
                return self._logic(isinstance(operator, ast.And), operands)
            case ast.Compare(left, [ast.NotIn()], [right]):
                return self.code(ast.UnaryOp(ast.Not(), ast.Compare(left, [ast.In()], [right])))
            case ast.Compare(left, [comparison], [right]):
                return self._comparison(left, comparison, right)
            case ast.IfExp(test, first, second) if kind != BOOL:
                return self.choice(self._condition(test), self.code(first), self.code(second))
            case ast.Call(ast.Attribute() as chance, [], []):
                return self.draw(self.code(chance))
            case ast.Call(ast.Name("ord"), [ast.Subscript(text, index)], []):
                return self.letter_code(text, index)
            case ast.Call(ast.Name(name), arguments, []):
                return self._call(name, arguments, kind)
        raise NotPortableError(f"`{ast.unparse(node)}` is outside the subset")

    def _condition(self, node: ast.expr) -> TranslatedExpression:
        # To Lua, 0 and an empty list are true.
        if self.scope.type_of(node) != BOOL:
            raise NotPortableError(f"`{ast.unparse(node)}` is not a truth value")
        return self.code(node)

    def _list_type(self, node: ast.expr) -> Type:
        kind = self.scope.type_of(node)
        if kind.name not in ("list", "Sequence"):
            raise NotPortableError(f"`{ast.unparse(node)}` is not a list")
        return kind

    def _logic(self, is_and: bool, operands: list[ast.expr]) -> TranslatedExpression:
        word, precedence = (self.AND, Precedence.AND) if is_and else (self.OR, Precedence.OR)
        parts = (self._condition(operand).at(Precedence.COMPARISON) for operand in operands)
        return TranslatedExpression(f" {word} ".join(parts), precedence)

    def _comparison(
        self, left: ast.expr, comparison: ast.cmpop, right: ast.expr
    ) -> TranslatedExpression:
        first = self.compared(left, self.scope.type_of(right))
        second = self.compared(right, self.scope.type_of(left))
        match comparison:
            case ast.In() if self.scope.type_of(right).name == "dict":
                return self.has_key(second, first)
            case ast.Eq() | ast.Is():
                sign = self.EQUAL
            case ast.NotEq() | ast.IsNot():
                sign = self.UNEQUAL
            case _ if type(comparison) in _ORDERINGS:
                sign = _ORDERINGS[type(comparison)]
            case _:
                raise NotPortableError("only a dictionary can be searched, and only with `in`")
        text = f"{first.at(Precedence.SUM)} {sign} {second.at(Precedence.SUM)}"
        return TranslatedExpression(text, Precedence.COMPARISON)

    def _call(self, name: str, arguments: list[ast.expr], result: Type) -> TranslatedExpression:
        codes = [self.code(argument) for argument in arguments]
        if name in self.program.names:
            return call(self.name_of(self.program.names[name]), *codes)
        if name == "frozen":
            return self.frozen(codes[0], result)
        if name == "len":
            return self.length(codes[0], self._list_type(arguments[0]))
        if name in ("int", "Long"):
            return self.conversion(codes[0], self.scope.type_of(arguments[0]), result)
        return self.builtin(name, codes, result)
