"""The portable source, parsed: its modules, constants, records and functions."""

import ast
import importlib
import inspect
import pkgutil
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from graphlib import TopologicalSorter
from types import ModuleType
from typing import NamedTuple

from xolemas_core.export import portable

PRIMITIVES = "primitives"
"""The module that is not translated, since each language has its own."""


class NotPortableError(Exception):
    """The portable source uses something outside its subset of Python."""


class Type(NamedTuple):
    """A type as the source names it. A container also has the type of its items."""

    name: str
    of: "Type | None" = None

    @property
    def item(self) -> "Type":
        """The type of a container's items, or of a dictionary's values."""
        if self.of is None:
            raise NotPortableError(f"{self.name} has no items")
        return self.of


INT, LONG, BOOL, FLOAT = Type("int"), Type("Long"), Type("bool"), Type("float")
TEXT, LETTER, NOTHING = Type("str"), Type("letter"), Type("None")


def type_named(annotation: ast.expr | None) -> Type:
    """Return the type that an annotation stands for."""
    match annotation:
        case ast.Name(name):
            return Type(name)
        case ast.Constant(None):
            return NOTHING
        case ast.Subscript(ast.Name(name), ast.Tuple([_, item]) | item):
            return Type(name, type_named(item))
    raise NotPortableError("a type is missing")


class Constant(NamedTuple):
    """A constant of a module, with the value that it has in Python."""

    name: str
    type: Type
    value: object


class Field(NamedTuple):
    """A field of a record. One without a default is an argument of the constructor."""

    name: str
    type: Type
    default: ast.expr | None
    node: ast.stmt


class Record(NamedTuple):
    """A dataclass. `is_data` says that it is read from the data file."""

    name: str
    doc: str
    fields: dict[str, Field]
    is_data: bool

    @property
    def arguments(self) -> list[Field]:
        """The fields that the constructor takes."""
        return [field for field in self.fields.values() if field.default is None]


class Function(NamedTuple):
    """A function, and the module that it is in."""

    name: str
    module: str
    doc: str
    parameters: dict[str, Type]
    result: Type
    body: list[ast.stmt]

    @property
    def is_private(self) -> bool:
        """Whether only its own module calls it."""
        return self.name.startswith("_")


Definition = Constant | Record | Function


class Module:
    """One file of portable source."""

    def __init__(self, name: str, source: str, namespace: ModuleType) -> None:
        self.name, self.lines, self._namespace = name, source.splitlines(), namespace
        tree = ast.parse(source)
        self.doc = ast.get_docstring(tree) or ""
        body = tree.body[bool(self.doc) :]
        imports = [node for node in body if isinstance(node, ast.ImportFrom)]
        self.statements = [n for n in body if not isinstance(n, ast.Import | ast.ImportFrom)]
        origins = ((node.module or "").rpartition(".") for node in imports)
        self.needs = sorted(last for package, _, last in origins if package == portable.__name__)

    def comments_above(self, node: ast.stmt) -> list[str]:
        """Return the lines of comment that stand directly above a statement."""
        comments: list[str] = []
        for line in reversed(self.lines[: node.lineno - 1]):
            if not line.lstrip().startswith("#"):
                break
            comments.insert(0, line.lstrip()[1:].strip())
        return comments

    def definitions(self) -> Iterator[tuple[ast.stmt, Definition]]:
        """Yield each statement at the top level, with what it defines."""
        for node in self.statements:
            match node:
                case ast.Assign([ast.Name(name)]):
                    value = getattr(self._namespace, name)
                    yield node, Constant(name, _type_of_value(value), value)
                case ast.AnnAssign(ast.Name(name), annotation):
                    value = getattr(self._namespace, name)
                    yield node, Constant(name, type_named(annotation), value)
                case ast.ClassDef():
                    yield node, _record(node)
                case ast.FunctionDef():
                    yield node, _function(node, self.name)
                case _:
                    raise NotPortableError(f"{self.name}.py:{node.lineno}: not a definition")


def _type_of_value(value: object) -> Type:
    if isinstance(value, tuple):
        return Type("Array", _type_of_value(value[0]))
    return Type(type(value).__name__)


def _record(node: ast.ClassDef) -> Record:
    fields = {}
    for member in node.body[1:]:
        if not (isinstance(member, ast.AnnAssign) and isinstance(member.target, ast.Name)):
            raise NotPortableError(f"the record {node.name} may hold only a docstring and fields")
        name = member.target.id
        # `field(default_factory=...)` is how a dataclass spells an empty container.
        default = ast.List([]) if isinstance(member.value, ast.Call) else member.value
        fields[name] = Field(name, type_named(member.annotation), default, member)
    is_frozen = "frozen=True" in ast.unparse(node.decorator_list[0])
    return Record(node.name, ast.get_docstring(node) or "", fields, is_frozen)


def _function(node: ast.FunctionDef, module: str) -> Function:
    doc = ast.get_docstring(node) or ""
    parameters = {one.arg: type_named(one.annotation) for one in node.args.args}
    result = type_named(node.returns)
    return Function(node.name, module, doc, parameters, result, node.body[bool(doc) :])


@dataclass
class Program:
    """Modules in an order in which each follows those that it imports."""

    modules: list[Module]

    def __post_init__(self) -> None:
        self.names: dict[str, Definition] = {}
        spellings = set()
        for module in self.translated:
            for _, definition in module.definitions():
                spelling = definition.name.replace("_", "").lower()
                if spelling in spellings:
                    raise NotPortableError(
                        f"{module.name}.py: {definition.name} is taken, but for case or underscores"
                    )
                spellings.add(spelling)
                self.names[definition.name] = definition

    @property
    def translated(self) -> list[Module]:
        """All modules but the primitives."""
        return [module for module in self.modules if module.name != PRIMITIVES]


@cache
def portable_program() -> Program:
    """Return all of `export/portable`."""
    modules = {}
    for name in sorted(found.name for found in pkgutil.iter_modules(portable.__path__)):
        namespace = importlib.import_module(f"{portable.__name__}.{name}")
        modules[name] = Module(name, inspect.getsource(namespace), namespace)
    order = TopologicalSorter({name: module.needs for name, module in modules.items()})
    return Program([modules[name] for name in order.static_order()])
