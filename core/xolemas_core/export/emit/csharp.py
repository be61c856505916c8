"""C# 7."""

import ast
from collections.abc import Sequence

from xolemas_core.export.emit.curly import CurlyEmitter
from xolemas_core.export.emit.program import (
    BOOL,
    LETTER,
    Constant,
    Definition,
    Function,
    Program,
    Record,
    Type,
)
from xolemas_core.export.emit.walker import (
    Precedence,
    TranslatedExpression,
    call,
    pascal_case,
)
from xolemas_core.export.emit.writer import CodeWriter

_PRIMITIVES = """\
    /// <summary>Deciding, and the rules of a turn.</summary>
    static class Runtime
    {
        static T[] Filled<T>(T value, int length)
        {
            var array = new T[length];
            for (int index = 0; index < length; index++) array[index] = value;
            return array;
        }

        // Unlike % and /, these round down.
        static int Mod(int value, int period) => (value %= period) < 0 ? value + period : value;
        static long Mod(long value, long period) => (value %= period) < 0 ? value + period : value;
        static int FloorDiv(int value, int by) => (value < 0 ? value - by + 1 : value) / by;
        static long FloorDiv(long value, long by) => (value < 0 ? value - by + 1 : value) / by;

"""
_TYPES = {
    "Long": "long",
    "float": "double",
    "str": "string",
    "None": "void",
    "Chance": "Func<double>",
    "list": "List<{}>",
    "dict": "Dictionary<long, {}>",
    "Array": "{}[]",
    "Sequence": "{}[]",
}
_JSON_READERS = {"int": "Int", "Long": "Number", "bool": "IsTrue", "str": "Text"}


def _spelled(kind: Type) -> str:
    return _TYPES.get(kind.name, kind.name).format(kind.of and _spelled(kind.of))


def _read(json: str, kind: Type) -> str:
    if kind.of:
        return f"{json}.Map(item => {_read('item', kind.of)})"
    if kind.name in _JSON_READERS:
        return f"{json}.{_JSON_READERS[kind.name]}"
    return f"new {kind.name}({json})"


class CSharpEmitter(CurlyEmitter):
    """Puts everything in the internal class `Runtime`."""

    BUILT_INS = {  # noqa: RUF012
        "abs": "Math.Abs",
        "min": "Math.Min",
        "max": "Math.Max",
        "filled": "Filled",
    }
    RESERVED = (
        "base byte case catch char checked const default delegate do double event fixed goto "
        "internal lock long new null object operator out params private public ref short static "
        "string struct switch this throw using virtual void"
    )

    def __init__(self, program: Program) -> None:
        super().__init__(program, CodeWriter("    ", "//"))

    def emit(self) -> str:
        with self.out.indented(), self.out.indented():
            for module in self.program.translated:
                self.out.gap()
                self.out.line(f"#region {pascal_case(module.name)}")
                self.out.comment(module.doc)
                self.out.gap()
                self.write_definitions(module, Constant, Record, Function)
                self.out.gap()
                self.out.line("#endregion")
        return f"{_PRIMITIVES}{self.out.text}    }}\n"

    def name_of(self, definition: Definition) -> str:
        if isinstance(definition, Record):
            return f"new {definition.name}"
        return pascal_case(definition.name)

    def member(self, name: str) -> str:
        return pascal_case(name)

    def write_constant(self, constant: Constant) -> None:
        named = f"{_spelled(constant.type)} {self.name_of(constant)}"
        if isinstance(constant.value, tuple):
            items = ", ".join(self.literal(item).text for item in constant.value)
            self.out.line(f"public static readonly {named} = {{ {items} }};")
        else:
            self.out.line(f"public const {named} = {self.literal(constant.value).text};")

    def write_record(self, record: Record) -> None:
        self._write_summary(record.doc)
        with self.braces(f"public sealed class {record.name}"):
            for name, kind, default, node in record.fields.values():
                self.write_comments(node)
                access = "public readonly" if record.is_data else "public"
                value = f" = {self.value(default, kind).text}" if default else ""
                self.out.line(f"{access} {_spelled(kind)} {self.member(name)}{value};")
            if record.arguments:
                self.out.gap()
                self._write_constructor(record)

    def _write_constructor(self, record: Record) -> None:
        given = self._parameters({field.name: field.type for field in record.arguments})
        with self.braces(f"public {record.name}({'Json data' if record.is_data else given})"):
            for name, kind, _, _ in record.arguments:
                value = _read(f'data["{name}"]', kind) if record.is_data else self.variable(name)
                self.out.line(f"{self.member(name)} = {value};")

    def write_function(self, function: Function) -> None:
        self._write_summary(function.doc)
        access = "static" if function.is_private else "public static"
        signature = f"{self.name_of(function)}({self._parameters(function.parameters)})"
        self.write_braced(f"{access} {_spelled(function.result)} {signature}", function.body)

    def _parameters(self, types: dict[str, Type]) -> str:
        return ", ".join(f"{_spelled(kind)} {self.variable(name)}" for name, kind in types.items())

    def _write_summary(self, doc: str) -> None:
        self.out.gap()
        self.out.comment(doc and f"<summary>{doc}</summary>", "///")

    def open_brace(self, heading: str) -> None:
        self.out.line(heading)
        self.out.line("{")

    def declaration(self, name: str, kind: Type, value: TranslatedExpression) -> str:
        spelled = "var" if value.text.startswith("new ") else _spelled(kind)
        return f"{spelled} {self.variable(name)} = {value.text}"

    def append(self, items: TranslatedExpression, item: TranslatedExpression) -> str:
        return call(f"{items.text}.Add", item).text

    def write_count(
        self, name: str, start: TranslatedExpression, stop: ast.expr, body: list[ast.stmt]
    ) -> None:
        name, bound = self.variable(name), self.code(stop).at(Precedence.SUM)
        self.write_braced(f"for (int {name} = {start.text}; {name} < {bound}; {name}++)", body)

    def write_each(self, name: str, items: ast.expr, body: list[ast.stmt]) -> None:
        item = f"{_spelled(self.scope.variables[name])} {self.variable(name)}"
        self.write_braced(f"foreach ({item} in {self.code(items).text})", body)

    def compared(self, node: ast.expr, other: Type) -> TranslatedExpression:
        if other == LETTER and isinstance(node, ast.Constant):
            return TranslatedExpression(repr(node.value))
        return self.code(node)

    def container(self, kind: Type, items: Sequence[TranslatedExpression]) -> TranslatedExpression:
        if items:
            return TranslatedExpression(
                f"new {_spelled(kind)} {{ {', '.join(item.text for item in items)} }}"
            )
        if kind.name in ("Array", "Sequence"):
            return TranslatedExpression(f"new {_spelled(kind)}".replace("[]", "[0]", 1))
        return TranslatedExpression(f"new {_spelled(kind)}()")

    def frozen(self, items: TranslatedExpression, result: Type) -> TranslatedExpression:
        return call(f"{items.text}.ToArray")

    def modulo(
        self, left: TranslatedExpression, right: TranslatedExpression
    ) -> TranslatedExpression:
        return call("Mod", left, right)

    def floor_division(
        self, left: TranslatedExpression, right: TranslatedExpression
    ) -> TranslatedExpression:
        return call("FloorDiv", left, right)

    def has_key(
        self, dictionary: TranslatedExpression, key: TranslatedExpression
    ) -> TranslatedExpression:
        return call(f"{dictionary.text}.ContainsKey", key)

    def length(self, items: TranslatedExpression, kind: Type) -> TranslatedExpression:
        return TranslatedExpression(f"{items.text}.{'Count' if kind.name == 'list' else 'Length'}")

    def letter_code(self, text: ast.expr, index: ast.expr) -> TranslatedExpression:
        return TranslatedExpression(f"(int){self.subscript(text, index).text}", Precedence.PREFIX)

    def conversion(self, value: TranslatedExpression, old: Type, new: Type) -> TranslatedExpression:
        if old == BOOL:
            return self.choice(value, TranslatedExpression("1"), TranslatedExpression("0"))
        return TranslatedExpression(
            f"({_spelled(new)}){value.at(Precedence.ATOM)}", Precedence.PREFIX
        )
