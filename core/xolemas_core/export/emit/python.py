"""Python 3.10 or newer. The source is Python already, so its modules are only joined."""

import ast
from collections.abc import Iterator

from xolemas_core.export.emit.program import PRIMITIVES, Constant, Module, Program


class PythonEmitter:
    """Joins the modules without their imports, and works out the constants that need XOLEMAS."""

    def __init__(self, program: Program) -> None:
        self._program = program

    def emit(self) -> str:
        """Return the whole program. The wrapper imports what it needs of the standard library."""
        sections = ("\n".join(_lines(module)).strip() for module in self._program.modules)
        return "\n\n\n".join(sections) + "\n"


def _lines(module: Module) -> Iterator[str]:
    yield from (f"# {line}".rstrip() for line in f"---- {module.doc}".splitlines())
    yield ""
    first = module.statements[0]
    decorators = getattr(first, "decorator_list", [])
    line = first.lineno - 1 - len(decorators) - len(module.comments_above(first))
    for node, definition in () if module.name == PRIMITIVES else module.definitions():
        is_derived = any(isinstance(part, ast.Call | ast.Attribute) for part in ast.walk(node))
        if isinstance(definition, Constant) and is_derived:
            yield from module.lines[line : node.lineno - 1]
            yield f"{definition.name} = {definition.value!r}".replace("'", '"')
            line = node.end_lineno or node.lineno
    yield from module.lines[line:]
