"""Values as Godot spells them. Scenes and scripts read the same text."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from xolemas_core.export.literals import text_literal
from xolemas_core.export.targets import ExportTarget

_WIDTH = 100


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


def spelled(value: object, depth: int = 0) -> str:
    """Return a value's text. What is too long for a line has one item a line."""
    match value:
        case Built(kind, arguments):
            return f"{kind}({', '.join(map(spelled, arguments))})"
        case str():
            return text_literal(ExportTarget.GDSCRIPT, value)
        case float():
            return repr(round(value, 4))
        case int():
            return str(value).lower()
        case Mapping():
            items = [f"{spelled(key)}: {spelled(item, depth + 1)}" for key, item in value.items()]
            return _enclosed(items, "{}", depth)
        case Sequence():
            return _enclosed([spelled(item, depth + 1) for item in value], "[]", depth)
    raise TypeError(f"Godot has no spelling for {value!r}")


def constants(**values: object) -> str:
    """Return the lines of a script that has a constant dictionary for each name."""
    return "".join(f"const {name}: Dictionary = {spelled(one)}\n" for name, one in values.items())


def _enclosed(items: list[str], brackets: str, depth: int) -> str:
    line = ", ".join(items)
    if len(line) > _WIDTH or "\n" in line:
        indent = "\n" + "\t" * depth
        line = ",".join(f"{indent}\t{item}" for item in items) + indent
    return brackets[0] + line + brackets[1]
