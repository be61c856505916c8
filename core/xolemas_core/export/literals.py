"""Data spelled so that each language reads it without a library. Text can never become code."""

import json
from collections.abc import Callable
from functools import lru_cache
from typing import Any, NamedTuple

from xolemas_core.export.targets import ExportTarget

_WIDTH = 120
_NUMBERS_A_LINE = 16
_NOTE = "Written by XOLEMAS. Export again instead of editing it."


@lru_cache(maxsize=256)
def _lua_text(text: str) -> str:
    """Byte by byte, as Lua 5.1 has no other escapes."""
    marks = (
        mark if _is_plain(mark) else "".join(f"\\{byte:03}" for byte in mark.encode())
        for mark in text
    )
    return f'"{"".join(marks)}"'


@lru_cache(maxsize=256)
def _gdscript_text(text: str) -> str:
    marks = (mark if _is_plain(mark) else f"\\U{ord(mark):06x}" for mark in text)
    return f'"{"".join(marks)}"'


def _is_plain(mark: str) -> bool:
    return mark.isprintable() and mark not in '"\\'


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
    ExportTarget.LUA: LiteralSyntax(".lua", f"-- {_NOTE}\nreturn ", _lua_text, "{} = ", "{}"),
    ExportTarget.GDSCRIPT: LiteralSyntax(
        ".gd", f"# {_NOTE}\nconst DATA: Dictionary = ", _gdscript_text
    ),
}
