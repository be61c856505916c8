"""Values as Godot's scenes and scripts spell them."""

import re
from collections.abc import Mapping, Sequence
from functools import partial
from typing import NamedTuple

from xolemas_core.export.literals import text_literal
from xolemas_core.export.targets import ExportTarget

_WIDTH = 100
_ESCAPED = re.compile(r'["\\\x00-\x1f]')


class Built(NamedTuple):
    """A value that is written as a call, such as `Vector2(1, 2)`."""

    kind: str
    arguments: tuple[object, ...]


def built(kind: str, *arguments: object) -> Built:
    """Return the value that a call makes."""
    return Built(kind, arguments)


def colour(text: str) -> Built:
    """Return the colour `#rrggbb`."""
    return built("Color", *(value / 255 for value in bytes.fromhex(text[1:])), 1)


def spelled(value: object, for_script: bool = False, depth: int = 0) -> str:
    """Return a value's text, for a scene or a script. A long one has one item a line."""
    spell = partial(spelled, for_script=for_script, depth=depth + 1)
    match value:
        case Built(kind, arguments):
            return f"{kind}({', '.join(map(spell, arguments))})"
        case str() if for_script:
            return text_literal(ExportTarget.GDSCRIPT, value)
        case str():
            # A scene cannot have escapes beyond ASCII.
            return '"' + _ESCAPED.sub(lambda found: f"\\u{ord(found[0]):04x}", value) + '"'
        case float():
            return repr(round(value, 4))
        case int():
            return str(value).lower()
        case Mapping():
            return _enclosed(
                [f"{spell(k)}: {spell(item)}" for k, item in value.items()], "{}", depth
            )
        case Sequence():
            return _enclosed(list(map(spell, value)), "[]", depth)
    raise TypeError(f"Godot has no spelling for {value!r}")


def constants(**values: object) -> str:
    """Return the lines of a script that has a constant dictionary for each name."""
    return "".join(
        f"const {name}: Dictionary = {spelled(value, for_script=True)}\n"
        for name, value in values.items()
    )


def _enclosed(items: list[str], brackets: str, depth: int) -> str:
    line = ", ".join(items)
    if len(line) > _WIDTH or "\n" in line:
        indent = "\n" + "\t" * depth
        line = ",".join(f"{indent}\t{item}" for item in items) + indent
    return brackets[0] + line + brackets[1]
