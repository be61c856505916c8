"""What the JSON files have in common."""

import json
from collections import Counter
from collections.abc import Callable, Iterable, Mapping
from functools import partial
from typing import Any, Generic, TypeVar

from xolemas_core.files.file_value import FileValue
from xolemas_core.model import InputError, World

T = TypeVar("T")
dumps = partial(json.dumps, ensure_ascii=False)


def parse_json(text: str, source: str, kind: str) -> FileValue:
    """Parse JSON, refusing repeated keys. `kind` is what messages call the file."""

    def table(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
        if len(entries := dict(pairs)) < len(pairs):
            repeated = Counter(key for key, _ in pairs).most_common(1)[0][0]
            raise ValueError(f'the key "{repeated[:200]}" is given twice')
        return entries

    try:
        return FileValue(json.loads(text, object_pairs_hook=table), source)
    except json.JSONDecodeError as error:
        place = f"line {error.lineno}, column {error.colno}"
        is_cut = error.pos >= len(text.rstrip()) or error.msg.startswith("Unterminated")
        cause = (
            "it ends too soon, so it may have been cut off"
            if is_cut
            else error.msg.removesuffix(" at")
        )
        raise InputError(
            f"{source}: {place}: a {kind} is a JSON file, and this is not valid JSON: {cause}"
        ) from error
    except (ValueError, RecursionError) as error:
        cause = "it is nested too deeply" if isinstance(error, RecursionError) else str(error)
        raise InputError(f"{source}: not valid JSON: {cause}") from error


def kind_of(root: FileValue) -> str:
    """Tell by its keys whether a file is a recording, brain, team or checkpoint; else ""."""
    marks = {"trace": "recording", "nodes": "brain", "agents": "team", "searches": "checkpoint"}
    return next((kind for key, kind in marks.items() if root.find(key)), "")


def check_kind(root: FileValue, kind: str) -> None:
    """Refuse a file that is plainly of another kind, such as a team given for a brain."""
    if (found := kind_of(root)) not in (kind, ""):
        root.fail(f"this is a {found}, and a {kind} is needed here")


def json_with_line_per_item(
    head: Mapping[str, object], lists: Mapping[str, Iterable[object]]
) -> str:
    """Return a JSON table whose long lists have one item a line."""
    parts = [f" {dumps(key)}: {dumps(value)}" for key, value in head.items()]
    parts += [
        f" {dumps(key)}: [" + ",".join(f"\n  {dumps(item)}" for item in items) + "\n ]"
        for key, items in lists.items()
    ]
    return "{\n" + ",\n".join(parts) + "\n}\n"


def world_json(world: World) -> dict[str, object]:
    """Return a world as the table that JSON files hold."""
    data = {
        "width": world.width,
        "height": world.height,
        "edges": world.edges,
        "map": "\n".join(world.terrain),
    }
    return {key: value for key, value in data.items() if value}


class CachedTableReader(Generic[T]):
    """Reads values that recur all through a long file, checking each different one only once."""

    def __init__(self, read: Callable[[FileValue], T]) -> None:
        self._read, self._known = read, dict[str, T]()

    def one(self, value: FileValue) -> T:
        """Read a single value, or recall it."""
        if (key := repr(value.raw)) not in self._known:
            self._known[key] = self._read(value)
        return self._known[key]

    def table(self, value: FileValue) -> dict[str, T]:
        """Read every value of a table whose keys are names."""
        try:
            return {name: self._known[repr(raw)] for name, raw in value.raw.items()}
        except (KeyError, AttributeError):
            return {name: self.one(entry) for name, entry in value.entries().items()}
