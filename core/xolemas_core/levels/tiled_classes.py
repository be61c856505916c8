"""Tiled's custom properties, and the defaults that classes in a .tiled-project give them."""

import os
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice
from pathlib import Path

from xolemas_core.levels.level_file_table import LevelFileTable, parse_json, read_companion
from xolemas_core.model import InputError

_DEEPEST = 8
_MOST_MEMBERS = 1000
_FOLDERS_SEARCHED = 5


def properties(record: LevelFileTable) -> dict[str, str]:
    """Return a record's own properties. Before Tiled 1.2, JSON held them as one table."""
    if isinstance((table := record.at("properties", [])).raw, dict):
        return dict(_flattened("", table.raw))
    own = {item.word("name"): item.fields.get("value") for item in record.each("properties")}
    return dict(_flattened("", own))


def _flattened(prefix: str, members: dict[str, object]) -> Iterator[tuple[str, str]]:
    for name, value in members.items():
        if not isinstance(value, dict):
            yield prefix + name, _text(value)
        elif prefix.count(".") < _DEEPEST:
            yield from _flattened(f"{prefix}{name}.", value)


def _text(value: object) -> str:
    if isinstance(value, list):
        items = (item.get("value") if isinstance(item, dict) else item for item in value)
        return ",".join(_text(item) for item in items if not isinstance(item, dict | list))
    if isinstance(value, bool):
        return str(value).lower()
    return "" if value is None else str(value).encode(errors="replace").decode()


def references(record: LevelFileTable) -> dict[str, tuple[str, ...]]:
    """Return the ids of the objects that a record's properties point to."""
    found = {}
    for item in _listed(record):
        parts = item.each("value") if item.word("type") == "list" else [item]
        ids = tuple(
            part.word("value")
            for part in parts
            if isinstance(part.raw, dict) and part.word("type") == "object"
        )
        if ids := tuple(own for own in ids if own not in ("", "0")):
            found[item.word("name")] = ids
    return found


def _listed(record: LevelFileTable) -> list[LevelFileTable]:
    return record.each("properties") if isinstance(record.fields.get("properties"), list) else []


def class_of(record: LevelFileTable) -> str:
    """Return the class of a tile or an object, under whichever key its version of Tiled uses.

    Tiled 1.9 alone calls it "class"; before there were classes, people made a property of it.
    """
    own = {key.lower(): value for key, value in properties(record).items()}
    return record.word("class") or record.word("type") or own.get("type") or own.get("name", "")


class ProjectClasses:
    """The classes of the Tiled project in a map's folder, or in the nearest one above it."""

    def __init__(self, beside: Path) -> None:
        self._members: dict[str, list[LevelFileTable]] = {}
        self._defaults: dict[str, dict[str, str]] = {}
        self.path = _find_project(beside)
        self.notes: list[str] = []
        if self.path:
            try:
                text = read_companion(self.path, self.path.name)[1]
                kinds = parse_json(text, str(self.path)).each("propertyTypes")
                self._members = {kind.word("name"): kind.each("members") for kind in kinds}
            except InputError:
                self.notes.append(
                    f'"{self.path.name}" could not be read, so its classes are not used.'
                )

    def defaults(self, name: str, depth: int = 0) -> dict[str, str]:
        """Return the properties that everything of a class has, unless it sets them itself."""
        if name not in self._defaults and depth < _DEEPEST:
            self._defaults[name] = found = dict[str, str]()
            for member in self._members.get(name, []):
                key, inner = member.word("name"), member.word("propertyType")
                nested = islice(self.defaults(inner, depth + 1).items(), _MOST_MEMBERS)
                found |= {f"{key}.{own}": value for own, value in nested}
                found |= _flattened("", {key: member.fields.get("value")})
                if len(found) > _MOST_MEMBERS:
                    break
        return self._defaults.get(name, {})

    def properties(self, record: LevelFileTable) -> dict[str, str]:
        """Return a record's own properties, with the members that it leaves at their defaults."""
        nested = {
            f"{item.word('name')}.{key}": value
            for item in _listed(record)
            for key, value in self.defaults(item.word("propertytype")).items()
        }
        return nested | properties(record)


def _find_project(beside: Path) -> Path | None:
    for folder in islice(Path(os.path.normpath(beside.absolute())).parents, _FOLDERS_SEARCHED):
        with suppress(OSError):
            if found := sorted(folder.glob("*.tiled-project")):
                return found[0]
    return None
