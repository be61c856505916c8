"""Lua 5.1 to 5.4, and LuaJIT."""

import ast
from collections.abc import Iterable, Sequence

from xolemas_core.export.emit.program import (
    BOOL,
    FLOAT,
    TEXT,
    Constant,
    Definition,
    Function,
    Module,
    Program,
    Record,
    Type,
)
from xolemas_core.export.emit.walker import (
    Branch,
    Emitter,
    Precedence,
    TranslatedExpression,
    call,
    infix,
)
from xolemas_core.export.emit.writer import CodeWriter

_PRIMITIVES = """\
local abs, floor, max, min = math.abs, math.floor, math.max, math.min

-- An array counts from 0. A list counts from 1, so it is read at one more than an item's number.
local function filled(value, length)
  local array = {}
  for index = 0, length - 1 do array[index] = value end
  return array
end

-- What the blocks below define. Each takes from here what it needs of the others.
local Runtime = {}

"""
_MOST_LOCALS = 180
"""In one block. Lua allows 200 at a time, and some are taken by what stands outside the blocks."""
_MOST_UPVALUES = 50
"""In one function. Lua 5.1 and LuaJIT allow 60, and some are taken by the primitives."""


def _spelled(definition: Definition) -> str:
    return f"new_{definition.name.lower()}" if isinstance(definition, Record) else definition.name


class LuaEmitter(Emitter):
    """Makes a block of each module, since Lua limits the local names of a file and of a function.

    A block binds what it uses to local names, which are the quickest to read. Whatever is beyond
    Lua's limits, or not yet defined, is read from the table `Runtime`.
    """

    UNEQUAL = "~="
    BUILT_INS = {name: name for name in ("abs", "min", "max", "filled")}  # noqa: RUF012
    RESERVED = "do end false floor function goto local nil repeat then true until"

    def __init__(self, program: Program) -> None:
        super().__init__(program, CodeWriter("  ", "--"))
        self._locals: list[str] = []
        self._upvalues: set[str] = set()
        self._read_from_table: set[str] = set()

    def emit(self) -> str:
        for module in self.program.translated:
            self.out.gap()
            self.out.comment(module.doc, "----")
            self.out.line("do")
            with self.out.indented():
                self._write_module(module)
            self.out.line("end")
        return _PRIMITIVES + self.out.text

    def _write_module(self, module: Module) -> None:
        self._locals = []
        own = [definition for _, definition in module.definitions()]
        for name in sorted(self._values_used(module) - {one.name for one in own}):
            if self._binds(name):
                spelled = _spelled(self.program.names[name])
                self.out.line(f"local {spelled} = Runtime.{spelled}")
        self.out.gap(bool(self._locals))
        self.write_definitions(module, Constant, Record, Function)
        self.out.gap()
        for definition in own:
            name = definition.name
            if name in self._locals and (not name.startswith("_") or name in self._read_from_table):
                self.out.line(f"Runtime.{_spelled(definition)} = {_spelled(definition)}")

    def _values_used(self, module: Module) -> set[str]:
        """Return the constants that a module reads, and the functions and records that it calls."""
        used = set()
        for node in (node for statement in module.statements for node in ast.walk(statement)):
            match node:
                case ast.Call(ast.Name(name)) if name in self.program.names:
                    used.add(name)
                case ast.Name(name) if isinstance(self.program.names.get(name), Constant):
                    used.add(name)
        return used

    def _binds(self, name: str) -> bool:
        """Give a definition a local name if the block has room, and return whether it has."""
        if has_room := len(self._locals) < _MOST_LOCALS:
            self._locals.append(name)
        return has_room

    def _function_heading(self, definition: Function | Record, parameters: Iterable[str]) -> str:
        self._upvalues = set()
        opening = "local function " if self._binds(definition.name) else "function Runtime."
        return f"{opening}{_spelled(definition)}({', '.join(parameters)})"

    def name_of(self, definition: Definition) -> str:
        name = definition.name
        if name in self._locals and len(self._upvalues | {name}) <= _MOST_UPVALUES:
            self._upvalues.add(name)
            return _spelled(definition)
        self._read_from_table.add(name)
        return f"Runtime.{_spelled(definition)}"

    def write_constant(self, constant: Constant) -> None:
        if isinstance(constant.value, tuple):
            value = self.container(constant.type, [self.literal(one) for one in constant.value])
        else:
            value = self.literal(constant.value)
        opening = "local " if self._binds(constant.name) else "Runtime."
        self.out.line(f"{opening}{constant.name} = {value.text}")

    def write_record(self, record: Record) -> None:
        self.out.gap()
        if record.is_data:
            # The data's own tables serve as they are.
            self.out.comment(f"{record.name}: {record.doc} Fields: {', '.join(record.fields)}.")
            return
        self.out.comment(record.doc)
        self.out.line(self._function_heading(record, (field.name for field in record.arguments)))
        with self.out.indented():
            self.out.line("return {")
            with self.out.indented():
                for name, kind, default, node in record.fields.values():
                    self.write_comments(node)
                    self.out.line(
                        f"{name} = {self.value(default, kind).text if default else name},"
                    )
            self.out.line("}")
        self.out.line("end")

    def write_function(self, function: Function) -> None:
        self.out.gap()
        self.out.comment(function.doc)
        self._write_closed(self._function_heading(function, function.parameters), function.body)

    def _write_closed(self, heading: str, body: list[ast.stmt]) -> None:
        self.out.line(heading)
        self.write_block(body)
        self.out.line("end")

    def declaration(self, name: str, kind: Type, value: TranslatedExpression) -> str:
        return f"local {name} = {value.text}"

    def takes_compound_assignment(self, target: ast.expr) -> bool:
        return False

    def append(self, items: TranslatedExpression, item: TranslatedExpression) -> str:
        if items.text.isidentifier():
            return f"{items.text}[#{items.text} + 1] = {item.text}"
        return call("table.insert", items, item).text

    def write_if(self, branches: Sequence[Branch]) -> None:
        match branches:
            case [(TranslatedExpression(text), body)] if leaving := self.exit_of(body):
                if self.out.fits(line := f"if {text} then {leaving} end"):
                    self.out.line(line)
                    return
        for number, (condition, body) in enumerate(branches):
            word = "elseif" if number else "if"
            self.out.line(f"{word} {condition.text} then" if condition else "else")
            self.write_block(body)
        self.out.line("end")

    def write_while(self, condition: TranslatedExpression, body: list[ast.stmt]) -> None:
        self._write_closed(f"while {condition.text} do", body)

    def write_count(
        self, name: str, start: TranslatedExpression, stop: ast.expr, body: list[ast.stmt]
    ) -> None:
        self._write_closed(f"for {name} = {start.text}, {self._plus(stop, -1)} do", body)

    def write_each(self, name: str, items: ast.expr, body: list[ast.stmt]) -> None:
        code = self.code(items).text
        if self.loop_depth == 1 or not code.isidentifier():
            self._write_closed(f"for _, {name} in ipairs({code}) do", body)
            return
        # In an inner loop, counting is much faster than ipairs.
        self.out.line(f"for {name}_nth = 1, #{code} do")
        with self.out.indented():
            self.out.line(f"local {name} = {code}[{name}_nth]")
        self.write_block(body)
        self.out.line("end")

    def _plus(self, node: ast.expr, change: int) -> str:
        match node:
            case ast.Constant(int(number)):
                return str(number + change)
            case ast.BinOp(left, ast.Add(), ast.Constant(1)) if change == -1:
                return self.code(left).text
            case ast.BinOp(left, ast.Sub(), ast.Constant(1)) if change == 1:
                return self.code(left).text
        return f"{self.code(node).at(Precedence.SUM)} {'+' if change > 0 else '-'} {abs(change)}"

    def subscript(self, items: ast.expr, index: ast.expr) -> TranslatedExpression:
        kind, place = self.scope.type_of(items), self._plus(index, 1)
        if kind == TEXT:
            return TranslatedExpression(f"{self.code(items).text}:sub({place}, {place})")
        if kind.name in ("list", "Sequence"):
            return TranslatedExpression(f"{self.code(items).text}[{place}]")
        return super().subscript(items, index)

    def container(self, kind: Type, items: Sequence[TranslatedExpression]) -> TranslatedExpression:
        first = "[0] = " if kind.name == "Array" else ""
        return TranslatedExpression(
            f"{{ {first}{', '.join(item.text for item in items)} }}" if items else "{}"
        )

    def modulo(
        self, left: TranslatedExpression, right: TranslatedExpression
    ) -> TranslatedExpression:
        return infix(left, "%", right, Precedence.PRODUCT)

    def floor_division(
        self, left: TranslatedExpression, right: TranslatedExpression
    ) -> TranslatedExpression:
        return call("floor", infix(left, "/", right, Precedence.PRODUCT))

    def choice(
        self,
        condition: TranslatedExpression,
        first: TranslatedExpression,
        second: TranslatedExpression,
    ) -> TranslatedExpression:
        chosen = infix(condition, "and", first, Precedence.AND)
        return infix(chosen, "or", second, Precedence.OR)

    def has_key(
        self, dictionary: TranslatedExpression, key: TranslatedExpression
    ) -> TranslatedExpression:
        return TranslatedExpression(f"{dictionary.text}[{key.text}] ~= nil", Precedence.COMPARISON)

    def length(self, items: TranslatedExpression, kind: Type) -> TranslatedExpression:
        return TranslatedExpression(f"#{items.text}", Precedence.PREFIX)

    def letter_code(self, text: ast.expr, index: ast.expr) -> TranslatedExpression:
        return TranslatedExpression(f"{self.code(text).text}:byte({self._plus(index, 1)})")

    def conversion(self, value: TranslatedExpression, old: Type, new: Type) -> TranslatedExpression:
        if old == BOOL:
            return self.choice(value, TranslatedExpression("1"), TranslatedExpression("0"))
        return call("floor", value) if old == FLOAT else value
