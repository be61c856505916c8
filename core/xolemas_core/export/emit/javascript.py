"""JavaScript, as of ECMAScript 2022."""

import ast
from collections import Counter
from collections.abc import Iterable, Sequence

from xolemas_core.export.emit.curly import CurlyEmitter
from xolemas_core.export.emit.program import (
    BOOL,
    FLOAT,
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
    camel_case,
    infix,
)
from xolemas_core.export.emit.writer import CodeWriter

_PRIMITIVES = """\
// Every number here is whole and of at most 53 bits, which a double holds exactly. A product can be
// -0, which compares, indexes and serves as a key just as 0 does.
const { abs, floor, max, min } = Math;

function filled(value, length) {
  return new Array(length).fill(value);
}

// Unlike %, it is never negative, nor -0.
function mod(value, period) {
  const rest = value % period;
  return rest < 0 ? rest + period : rest + 0;
}

"""


def _assigned_again(function: Function) -> set[str]:
    """Return the names that a function assigns in more than one place."""
    nodes = (node for statement in function.body for node in ast.walk(statement))
    stores = Counter(
        node.id for node in nodes if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store)
    )
    return {name for name, count in stores.items() if count > 1}


class JavaScriptEmitter(CurlyEmitter):
    """Puts everything at the top level of a module. A dictionary is a `Map`."""

    EQUAL, UNEQUAL = "===", "!=="
    BUILT_INS = {name: name for name in ("abs", "min", "max", "filled")}  # noqa: RUF012
    RESERVED = (
        "arguments case catch const debugger default delete do enum eval export extends false "
        "floor function implements instanceof interface let mod new null package private "
        "protected public static super switch this throw true typeof undefined var void"
    )

    def __init__(self, program: Program) -> None:
        super().__init__(program, CodeWriter("  ", "//"))
        self._changing: set[str] = set()

    def emit(self) -> str:
        for module in self.program.translated:
            self.out.gap()
            self.out.comment(module.doc, "// ----")
            self.out.gap()
            self.write_definitions(module, Constant, Record, Function)
        return _PRIMITIVES + self.out.text

    def name_of(self, definition: Definition) -> str:
        if isinstance(definition, Record):
            return f"new {definition.name}"
        return definition.name if isinstance(definition, Constant) else camel_case(definition.name)

    def member(self, name: str) -> str:
        return camel_case(name)

    def write_constant(self, constant: Constant) -> None:
        if isinstance(constant.value, tuple):
            value = self.container(constant.type, [self.literal(one) for one in constant.value])
        else:
            value = self.literal(constant.value)
        self.out.line(f"const {constant.name} = {value.text};")

    def write_record(self, record: Record) -> None:
        self.out.gap()
        if record.is_data:
            # The data's own objects serve, once their keys are in camel case.
            self.out.comment(f"{record.name}: {record.doc} Fields: {_listed(record.fields)}.")
            self.out.gap()
            return
        self.out.comment(record.doc)
        given = _listed(field.name for field in record.arguments)
        with self.braces(f"class {record.name}"), self.braces(f"constructor({given})"):
            for name, kind, default, node in record.fields.values():
                self.write_comments(node)
                value = self.value(default, kind).text if default else self.variable(name)
                self.out.line(f"this.{self.member(name)} = {value};")

    def write_function(self, function: Function) -> None:
        self._changing = _assigned_again(function)
        self.out.gap()
        self.out.comment(function.doc)
        heading = f"function {self.name_of(function)}({_listed(function.parameters)})"
        self.write_braced(heading, function.body)

    def open_brace(self, heading: str) -> None:
        if heading.startswith("else"):
            heading = f"{self.out.take_back()} {heading}"
        self.out.line(f"{heading} {{")

    def declaration(self, name: str, kind: Type, value: TranslatedExpression) -> str:
        word = "let" if name in self._changing else "const"
        return f"{word} {self.variable(name)} = {value.text}"

    def assignment(self, target: ast.expr, value: TranslatedExpression) -> str:
        if isinstance(target, ast.Subscript) and self._is_map(target.value):
            return call(f"{self.code(target.value).text}.set", self.code(target.slice), value).text
        return super().assignment(target, value)

    def takes_compound_assignment(self, target: ast.expr) -> bool:
        return not (isinstance(target, ast.Subscript) and self._is_map(target.value))

    def _is_map(self, node: ast.expr) -> bool:
        return self.scope.type_of(node).name == "dict"

    def append(self, items: TranslatedExpression, item: TranslatedExpression) -> str:
        return call(f"{items.text}.push", item).text

    def write_count(
        self, name: str, start: TranslatedExpression, stop: ast.expr, body: list[ast.stmt]
    ) -> None:
        name, bound = self.variable(name), self.code(stop).at(Precedence.SUM)
        self.write_braced(f"for (let {name} = {start.text}; {name} < {bound}; {name}++)", body)

    def write_each(self, name: str, items: ast.expr, body: list[ast.stmt]) -> None:
        self.write_braced(f"for (const {self.variable(name)} of {self.code(items).text})", body)

    def subscript(self, items: ast.expr, index: ast.expr) -> TranslatedExpression:
        if self._is_map(items):
            return call(f"{self.code(items).text}.get", self.code(index))
        return super().subscript(items, index)

    def container(self, kind: Type, items: Sequence[TranslatedExpression]) -> TranslatedExpression:
        if kind.name == "dict":
            return TranslatedExpression("new Map()")
        return TranslatedExpression(f"[{', '.join(item.text for item in items)}]")

    def modulo(
        self, left: TranslatedExpression, right: TranslatedExpression
    ) -> TranslatedExpression:
        return call("mod", left, right)

    def floor_division(
        self, left: TranslatedExpression, right: TranslatedExpression
    ) -> TranslatedExpression:
        return call("floor", infix(left, "/", right, Precedence.PRODUCT))

    def has_key(
        self, dictionary: TranslatedExpression, key: TranslatedExpression
    ) -> TranslatedExpression:
        return call(f"{dictionary.text}.has", key)

    def length(self, items: TranslatedExpression, kind: Type) -> TranslatedExpression:
        return TranslatedExpression(f"{items.text}.length")

    def letter_code(self, text: ast.expr, index: ast.expr) -> TranslatedExpression:
        return call(f"{self.code(text).text}.charCodeAt", self.code(index))

    def conversion(self, value: TranslatedExpression, old: Type, new: Type) -> TranslatedExpression:
        if old == BOOL:
            return self.choice(value, TranslatedExpression("1"), TranslatedExpression("0"))
        return call("floor", value) if old == FLOAT else value


def _listed(names: Iterable[str]) -> str:
    return ", ".join(map(camel_case, names))
