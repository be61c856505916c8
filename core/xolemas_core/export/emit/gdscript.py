"""GDScript for Godot 4, with every declaration typed."""

import ast
from collections.abc import Sequence

from xolemas_core.export.emit.inlining import Inliner
from xolemas_core.export.emit.program import (
    BOOL,
    FLOAT,
    INT,
    LONG,
    TEXT,
    Constant,
    Definition,
    Function,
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
## Deciding, and the rules of a turn.
class _Runtime:
\tstatic func _filled(value: Variant, length: int) -> Array:
\t\tvar array: Array = []
\t\tarray.resize(length)
\t\tarray.fill(value)
\t\treturn array

\tstatic func _filled_longs(value: int, length: int) -> PackedInt64Array:
\t\tvar array := PackedInt64Array()
\t\tarray.resize(length)
\t\tarray.fill(value)
\t\treturn array

\tstatic func _filled_ints(value: int, length: int) -> PackedInt32Array:
\t\tvar array := PackedInt32Array()
\t\tarray.resize(length)
\t\tarray.fill(value)
\t\treturn array"""
_TYPES = {
    "int": "int",
    "Long": "int",
    "bool": "bool",
    "float": "float",
    "str": "String",
    "None": "void",
    "Chance": "Callable",
    "dict": "Dictionary",
}
_PACKED = {INT: "PackedInt64Array", LONG: "PackedInt64Array", TEXT: "PackedStringArray"}


def _spelled(kind: Type) -> str:
    if kind.name in _TYPES:
        return _TYPES[kind.name]
    if kind.of is None:
        return f"_{kind.name}"
    if kind == Type("Array", INT):
        return "PackedInt32Array"
    if kind.name != "list" and kind.of in _PACKED:
        return _PACKED[kind.of]
    if kind.name == "Array":
        return "Array"
    # Typed arrays do not nest.
    return "Array[Array]" if kind.of.of else f"Array[{_spelled(kind.of)}]"


def _parameters(types: dict[str, Type]) -> str:
    return ", ".join(f"{name}: {_spelled(kind)}" for name, kind in types.items())


class GdscriptEmitter(Emitter):
    """Begins each class's name with an underscore, so that none hides a class of the game.

    The functions are in one inner class, because other inner classes can call them only there.
    """

    BUILT_INS = {"abs": "absi", "min": "mini", "max": "maxi", "filled": "_filled"}  # noqa: RUF012
    RESERVED = "const enum extends func match namespace null preload self signal static super var"

    def __init__(self, program: Program) -> None:
        super().__init__(program, CodeWriter("\t", "#", " \\"))
        self._inliner = Inliner(program)

    def emit(self) -> str:
        for module in self.program.translated:
            self.out.gap()
            self.write_definitions(module, Constant)
        for module in self.program.translated:
            self.write_definitions(module, Record)
        self.out.gap(2)
        for line in _PRIMITIVES.splitlines():
            self.out.line(line)
        with self.out.indented():
            for module in self.program.translated:
                if any(isinstance(one, Function) for _, one in module.definitions()):
                    self.out.gap()
                    self.out.comment(module.doc, "# ---")
                    self.write_definitions(module, Function)
        return self.out.text

    def name_of(self, definition: Definition) -> str:
        if isinstance(definition, Function):
            return definition.name
        return f"_{definition.name}{'.new' if isinstance(definition, Record) else ''}"

    def write_constant(self, constant: Constant) -> None:
        kind = constant.type
        if isinstance(constant.value, tuple):
            kind = Type("Sequence" if kind.item == INT else "list", kind.item)
            value = self.container(kind, [self.literal(item) for item in constant.value])
        else:
            value = self.literal(constant.value)
        self.out.line(f"const {self.name_of(constant)}: {_spelled(kind)} = {value.text}")

    def write_record(self, record: Record) -> None:
        self.out.gap(2)
        self.out.comment(record.doc, "##")
        self.out.line(f"class _{record.name}:")
        with self.out.indented():
            for name, kind, default, node in record.fields.values():
                self.write_comments(node)
                value = f" = {self.value(default, kind).text}" if default else ""
                self.out.line(f"var {name}: {_spelled(kind)}{value}")
            if record.is_data:
                self._write_reader(record)
            elif record.arguments:
                self._write_constructor(record)

    def _write_constructor(self, record: Record) -> None:
        given = _parameters({f"p_{field.name}": field.type for field in record.arguments})
        self.out.gap()
        self.out.line(f"func _init({given}) -> void:")
        with self.out.indented():
            for field in record.arguments:
                self.out.line(f"{field.name} = p_{field.name}")

    def _write_reader(self, record: Record) -> None:
        self.out.gap()
        self.out.line("func _init(data: Dictionary) -> void:")
        with self.out.indented():
            for name, kind, _, _ in record.arguments:
                value = f'data["{name}"]'
                if kind.of and kind.of.name in self.program.names:
                    self.out.line(f"for item: Dictionary in {value}:")
                    with self.out.indented():
                        self.out.line(f"{name}.append({_spelled(kind.of)}.new(item))")
                elif kind.name in self.program.names:
                    self.out.line(f"{name} = {_spelled(kind)}.new({value})")
                else:
                    self.out.line(f"{name} = {value}")

    def write_function(self, function: Function) -> None:
        self.out.gap()
        self.out.comment(function.doc, "##")
        signature = f"({_parameters(function.parameters)}) -> {_spelled(function.result)}"
        self._write_suite(
            f"static func {function.name}{signature}", self._inliner.body_of(function)
        )

    def _write_suite(self, heading: str, body: list[ast.stmt]) -> None:
        self.out.line(f"{heading}:")
        self.write_block(body)

    def declaration(self, name: str, kind: Type, value: TranslatedExpression) -> str:
        return f"var {name}: {_spelled(kind)} = {value.text}"

    def append(self, items: TranslatedExpression, item: TranslatedExpression) -> str:
        return call(f"{items.text}.append", item).text

    def write_if(self, branches: Sequence[Branch]) -> None:
        for number, (condition, body) in enumerate(branches):
            word = "elif" if number else "if"
            self._write_suite(f"{word} {condition.text}" if condition else "else", body)

    def write_while(self, condition: TranslatedExpression, body: list[ast.stmt]) -> None:
        self._write_suite(f"while {condition.text}", body)

    def write_count(
        self, name: str, start: TranslatedExpression, stop: ast.expr, body: list[ast.stmt]
    ) -> None:
        bounds = [start] * (start.text != "0") + [self.code(stop)]
        self._write_suite(f"for {name}: int in {call('range', *bounds).text}", body)

    def write_each(self, name: str, items: ast.expr, body: list[ast.stmt]) -> None:
        kind = _spelled(self.scope.variables[name])
        self._write_suite(f"for {name}: {kind} in {self.code(items).text}", body)

    def code(self, node: ast.expr) -> TranslatedExpression:
        # Inlining leaves choices between truth values, and choices that something is taken from.
        match node:
            case ast.IfExp(test, first, second) if self.scope.type_of(test) == BOOL:
                choice = self.choice(self.code(test), self.code(first), self.code(second))
                is_plain = self.scope.type_of(node) in (INT, LONG, BOOL)
                return choice if is_plain else TranslatedExpression(f"({choice.text})")
        return super().code(node)

    def container(self, kind: Type, items: Sequence[TranslatedExpression]) -> TranslatedExpression:
        return TranslatedExpression(
            "{}" if kind.name == "dict" else f"[{', '.join(one.text for one in items)}]"
        )

    def builtin(
        self, name: str, arguments: Sequence[TranslatedExpression], result: Type
    ) -> TranslatedExpression:
        if name == "filled" and result.item in (INT, LONG):
            return call("_filled_ints" if result.item == INT else "_filled_longs", *arguments)
        return super().builtin(name, arguments, result)

    def frozen(self, items: TranslatedExpression, result: Type) -> TranslatedExpression:
        return call(_PACKED[result.item], items) if result.item in _PACKED else items

    def draw(self, chance: TranslatedExpression) -> TranslatedExpression:
        return call(f"{chance.text}.call")

    def modulo(
        self, left: TranslatedExpression, right: TranslatedExpression
    ) -> TranslatedExpression:
        return call("posmod", left, right)

    def floor_division(
        self, left: TranslatedExpression, right: TranslatedExpression
    ) -> TranslatedExpression:
        return call("floori", infix(call("float", left), "/", right, Precedence.PRODUCT))

    def choice(
        self,
        condition: TranslatedExpression,
        first: TranslatedExpression,
        second: TranslatedExpression,
    ) -> TranslatedExpression:
        test, one, other = (part.at(Precedence.OR) for part in (condition, first, second))
        return TranslatedExpression(f"{one} if {test} else {other}", Precedence.CHOICE)

    def has_key(
        self, dictionary: TranslatedExpression, key: TranslatedExpression
    ) -> TranslatedExpression:
        return call(f"{dictionary.text}.has", key)

    def length(self, items: TranslatedExpression, kind: Type) -> TranslatedExpression:
        return call(f"{items.text}.size")

    def letter_code(self, text: ast.expr, index: ast.expr) -> TranslatedExpression:
        return call(f"{self.code(text).text}.unicode_at", self.code(index))

    def conversion(self, value: TranslatedExpression, old: Type, new: Type) -> TranslatedExpression:
        return call("int", value) if old in (BOOL, FLOAT) else value
