"""Makes the translated JavaScript small, for a page that holds it."""

import ast
import re
from collections import Counter

from xolemas_core.export.emit.program import Program
from xolemas_core.export.emit.walker import camel_case

# The emitter writes only these kinds of token. A member keeps its dot, and so its name.
_TOKEN = re.compile(r'"(?:\\.|[^"\\])*"|//.*|\.?[\w$]+|\+\+|\S')


def _own_names(program: Program) -> set[str]:
    """Return the names of the definitions and variables, in both ways that they may be spelled."""
    names = set(program.names)
    for statement in (one for module in program.translated for one in module.statements):
        for node in ast.walk(statement):
            match node:
                case ast.arg(name) | ast.Name(name, ast.Store()):
                    names.add(name)
    return names | set(map(camel_case, names))


def _needs_space(left: str, right: str) -> bool:
    return re.fullmatch(r"[\w$]{2}|--|\+\+", left[-1] + right[0]) is not None


def compacted(code: str, program: Program, wrapper: str) -> str:
    """Return a program's code without comments and spaces, and with short names.

    The names that the wrapper holds stay, as do the fields of records.
    """
    tokens = [token for token in _TOKEN.findall(code) if not token.startswith("//")]
    free = _own_names(program).difference(re.findall(r"\w+", wrapper))
    uses = Counter(token for token in tokens if token in free and len(token) > 3)
    short = {name: f"${number:x}" for number, (name, _) in enumerate(uses.most_common())}
    tokens = [short.get(token, token) for token in tokens]
    spaced = (
        token + " " * _needs_space(token, following)
        for token, following in zip(tokens, [*tokens[1:], ";"], strict=True)
    )
    return "".join(spaced) + "\n"
