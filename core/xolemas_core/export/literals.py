"""Data spelled so that each language reads it without a library. Text can never become code."""

import json
from collections.abc import Callable
from functools import lru_cache, partial
from typing import Any, NamedTuple

from xolemas_core.export.targets import ExportTarget

_WIDTH = 120
_NUMBERS_A_LINE = 16
_NOTE = "Written by XOLEMAS. Export again instead of editing it."


def _by_bytes(mark: str) -> str:
    """Lua 5.1 has no other escapes."""
    return "".join(f"\\{byte:03}" for byte in mark.encode())


def _by_code_point(mark: str) -> str:
    return f"\\u{ord(mark):04x}" if ord(mark) < 2**16 else f"\\U{ord(mark):08x}"


_ESCAPES: dict[ExportTarget, Callable[[str], str]] = {
    ExportTarget.PYTHON: _by_code_point,
    ExportTarget.CSHARP: _by_code_point,
    ExportTarget.JAVASCRIPT: lambda mark: f"\\u{{{ord(mark):x}}}",
    ExportTarget.LUA: _by_bytes,
    ExportTarget.GDSCRIPT: lambda mark: f"\\U{ord(mark):06x}",
}
_SHORT_ESCAPES = {'"': '\\"', "\\": "\\\\"}


@lru_cache(maxsize=256)
def text_literal(target: ExportTarget, text: str) -> str:
    """Return a text as a literal that people can read, and that Markdown leaves as it is."""
    marks = (
        _SHORT_ESCAPES.get(mark, mark)
        if mark.isprintable() and mark not in "`|"
        else _ESCAPES[target](mark)
        for mark in text
    )
    return f'"{"".join(marks)}"'


class LiteralSyntax(NamedTuple):
    """How one language spells a data file."""

    suffix: str
    opening: str = ""
    text: Callable[[str], str] = json.dumps
    key: str = '"{}": '
    brackets: str = "[]"

    def document(self, data: dict[str, Any]) -> str:
        """Return the text of a data file. The keys must be words."""
        return f"{self.opening}{self._spell(data, 0)}\n"

    def _spell(self, value: Any, depth: int) -> str:
        if isinstance(value, str):
            return self.text(value)
        if isinstance(value, int):
            return str(value).lower()
        if isinstance(value, dict):
            items = [
                self.key.format(key) + self._spell(item, depth + 1) for key, item in value.items()
            ]
            return _enclosed(items, "{}", depth, 1)
        if set(map(type, value)) <= {int}:
            return _enclosed(list(map(str, value)), self.brackets, depth, _NUMBERS_A_LINE)
        items = [str(item) if type(item) is int else self._spell(item, depth + 1) for item in value]
        return _enclosed(items, self.brackets, depth, 1)


def _enclosed(items: list[str], brackets: str, depth: int, a_line: int) -> str:
    line = ", ".join(items)
    if len(line) + 2 <= _WIDTH and "\n" not in line:
        return brackets[0] + line + brackets[1]
    indent = "\n" + "\t" * depth
    lines = (
        f"{indent}\t" + ", ".join(items[at : at + a_line]) for at in range(0, len(items), a_line)
    )
    return brackets[0] + ",".join(lines) + indent + brackets[1]


DIALECTS = {
    ExportTarget.PYTHON: LiteralSyntax(".json"),
    ExportTarget.CSHARP: LiteralSyntax(".json"),
    ExportTarget.JAVASCRIPT: LiteralSyntax(".mjs", f"// {_NOTE}\nexport default "),
    ExportTarget.LUA: LiteralSyntax(
        ".lua", f"-- {_NOTE}\nreturn ", partial(text_literal, ExportTarget.LUA), "{} = ", "{}"
    ),
    ExportTarget.GDSCRIPT: LiteralSyntax(
        ".gd", f"# {_NOTE}\nconst DATA: Dictionary = ", partial(text_literal, ExportTarget.GDSCRIPT)
    ),
}
