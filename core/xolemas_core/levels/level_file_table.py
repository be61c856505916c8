"""Lenient reading of the JSON and XML that other tools write."""

import json
import os
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

import numpy as np

from xolemas_core.files.file_value import FileValue
from xolemas_core.files.text import read_text
from xolemas_core.levels.files_read import note_read
from xolemas_core.levels.local_paths import is_on_network
from xolemas_core.levels.source_level import PIXELS, Cells, Point
from xolemas_core.model import InputError

_MOST_PARTS = 2_000_000
_MOST_VALUES = 20_000_000


@dataclass(frozen=True)
class LevelFileTable(FileValue):
    """A value from another tool's file. Unknown keys do not matter, and numbers may be text."""

    @property
    def fields(self) -> dict[str, Any]:
        """The raw keys and values; it fails if this is no table."""
        if not isinstance(self.raw, dict):
            self.expected("a table")
        return self.raw

    def has(self, key: str) -> bool:
        """Tell whether a key is there and is not null."""
        return self.fields.get(key) is not None

    def at(self, key: str, default: object = None) -> "LevelFileTable":
        """Return the value of a key. Without a default, a missing key is refused."""
        if default is None and not self.has(key):
            self.fail(f'"{key}" is missing')
        return LevelFileTable(
            self.fields[key] if self.has(key) else default, self.source, (*self.place, key)
        )

    def named(self, name: str) -> "LevelFileTable":
        """Return the same value, with this name as its whole place in messages."""
        return replace(self, place=(name,))

    def each(self, key: str) -> list["LevelFileTable"]:
        """Return the items of the list under a key; none if it is missing."""
        if not isinstance((listed := self.at(key, [])).raw, list):
            listed.expected("a list")
        return [
            LevelFileTable(raw, self.source, (*self.place, f"{key} {n}"))
            for n, raw in enumerate(listed.raw, 1)
        ]

    def word(self, key: str) -> str:
        """Read a key as text, which is empty if the key is missing."""
        raw = self.fields.get(key)
        return (
            ""
            if raw is None or isinstance(raw, dict | list)
            else str(raw).encode(errors="replace").decode()
        )

    def is_on(self, key: str, default: bool = False) -> bool:
        """Read a key as a switch, for which 1 and true mean on."""
        return self.word(key).lower() in ("1", "true") if self.has(key) else default

    def integer(
        self, key: str, lowest: int = -PIXELS, highest: int = PIXELS, default: int | None = None
    ) -> int:
        """Read a key as a whole number within inclusive bounds."""
        return self.at(key, default)._numeric().whole(lowest, highest)

    def number(self, key: str, default: float = 0) -> float:
        """Read a key as a position or length in pixels."""
        return self.at(key, default)._pixels()

    def point(self, x: str, y: str) -> Point:
        """Read two keys as a position in pixels."""
        return self.number(x), self.number(y)

    def pair(self) -> Point:
        """Read this list of two numbers as a position in pixels."""
        if not isinstance(self.raw, list) or len(self.raw) != 2:
            self.expected("two numbers")
        x, y = (replace(self, raw=raw)._pixels() for raw in self.raw)
        return x, y

    def cells(self, width: int, height: int) -> Cells:
        """Read this list of whole numbers as a grid, row by row."""
        if not isinstance(self.raw, list):
            self.expected("a list of numbers")
        if len(self.raw) != width * height:
            self.fail(
                f"holds {len(self.raw):,} cells, but {width} by {height} makes {width * height:,}"
            )
        try:
            # Some tools write a flipped tile as a negative number, which has the same 32 bits.
            return (
                np.fromiter(map(int, self.raw), np.int64).astype(np.uint32).reshape(height, width)
            )
        except (ValueError, TypeError, OverflowError):
            self.fail("holds something other than whole numbers")

    def _numeric(self) -> "LevelFileTable":
        with suppress(ValueError):
            return replace(self, raw=float(self.raw)) if isinstance(self.raw, str) else self
        return self

    def _pixels(self) -> float:
        raw = self._numeric().raw
        if type(raw) not in (int, float) or not -PIXELS <= raw <= PIXELS:
            self.expected(f"a number from {-PIXELS:,} to {PIXELS:,}")
        return float(raw)


def parse_json(text: str, source: str) -> LevelFileTable:
    """Parse a level's JSON, refusing first what would take too much memory."""
    if text.count("[") + text.count("{") > _MOST_PARTS or text.count(",") > _MOST_VALUES:
        raise InputError(
            f"{source}: has over {_MOST_PARTS:,} lists and tables, or over {_MOST_VALUES:,} values"
        )
    try:
        return LevelFileTable(json.loads(text), source)
    except RecursionError as error:
        raise InputError(f"{source}: is nested too deeply to be a level") from error
    except ValueError as error:
        raise InputError(f"{source}: is not valid JSON: {error}") from error


def read_companion(beside: Path, name: str) -> tuple[Path, str]:
    """Return the path and the text of a file that a level refers to."""
    name = name.replace("\\", "/")
    if is_on_network(name):
        raise InputError(f"{beside}: it needs {name}, but files are never read from a network")
    path = beside.parent / name
    note_read(path)
    if not os.path.isfile(path):  # noqa: PTH113 (unlike Path.is_file, this never raises)
        raise InputError(f"{beside}: it needs the file {path}, which is not there")
    return path, read_text(path, counts_items=False)
