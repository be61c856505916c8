"""A value from a file that knows its place there, so that every complaint can name it."""

import difflib
import json
from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass, replace
from enum import StrEnum
from typing import Any, NoReturn, TypeVar

from xolemas_core.model import InputError

T = TypeVar("T")
E = TypeVar("E", bound=StrEnum)


def suggestion(word: str, known: Iterable[str]) -> str:
    """The end of a message about an unknown word."""
    by_lower = {name.lower(): name for name in known}
    close = difflib.get_close_matches(word.lower(), by_lower, n=1, cutoff=0.7)
    return f'did you mean "{by_lower[close[0]]}"?' if close else f"the choices are {', '.join(by_lower.values())}"


@dataclass(frozen=True)
class Value:
    raw: Any
    source: str
    place: tuple[str, ...] = ()

    def fail(self, cause: str) -> NoReturn:
        raise InputError(": ".join(part for part in (self.source, ", ".join(self.place), cause) if part))

    def expected(self, kind: str) -> NoReturn:
        found = "a table" if isinstance(self.raw, dict) else json.dumps(self.raw, ensure_ascii=False, default=str)
        self.fail(f"expected {kind}, found {found if len(found) <= 40 else found[:37] + '...'}")

    def called(self, name: str) -> "Value":
        """The same value, with a better name for the last step to it."""
        return replace(self, place=(*self.place[:-1], name))

    def entries(self) -> dict[str, "Value"]:
        if not isinstance(self.raw, dict):
            self.expected("a table")
        return {key: Value(raw, self.source, (*self.place, key)) for key, raw in self.raw.items()}

    def table(self, required: Collection[str] = (), optional: Collection[str] = ()) -> dict[str, "Value"]:
        entries = self.entries()
        for key in entries:
            if key not in required and key not in optional:
                self.fail(f'unknown key "{key}"; {suggestion(key, [*required, *optional])}')
        for key in required:
            if key not in entries:
                self.fail(f'"{key}" is missing')
        return entries

    def items(self, label: str = "") -> list["Value"]:
        """The items of a list; with a label, each is placed as that label and its number."""
        if not isinstance(self.raw, list):
            self.expected("a list")
        if not label:
            return [Value(raw, self.source, self.place) for raw in self.raw]
        return [Value(raw, self.source, (*self.place[:-1], f"{label} {n}")) for n, raw in enumerate(self.raw, 1)]

    def text(self) -> str:
        if not isinstance(self.raw, str):
            self.expected("text in quotes")
        return self.raw

    def flag(self) -> bool:
        if not isinstance(self.raw, bool):
            self.expected("true or false")
        return self.raw

    def whole(self, lowest: int, highest: int) -> int:
        if type(self.raw) not in (int, float) or not lowest <= self.raw <= highest or self.raw % 1:
            self.expected(f"a whole number from {lowest:,} to {highest:,}")
        return int(self.raw)

    def amount(self, highest: int) -> float:
        if type(self.raw) not in (int, float) or not 0 <= self.raw <= highest:
            self.expected(f"a number from 0 to {highest:,}")
        return float(self.raw)

    def share(self) -> float:
        return self.amount(1)

    def is_word(self, word: str) -> bool:
        return isinstance(self.raw, str) and self.raw.strip().lower() == word.lower()

    def choice(self, choices: Mapping[str, T], aliases: Mapping[str, T] | None = None) -> T:
        """A keyword, in any letter case."""
        meanings = [meaning for word, meaning in {**choices, **(aliases or {})}.items() if self.is_word(word)]
        if not meanings:
            self.fail(f'"{self.text()}" is not known; {suggestion(self.text(), choices)}')
        return meanings[0]

    def member(self, kind: type[E]) -> E:
        return self.choice({member.value: member for member in kind})

    def check_format(self, newest: int) -> None:
        """Comes before all else, because a newer file may hold anything."""
        entries = self.entries()
        if "format" not in entries:
            self.fail(f'"format" is missing; this version of XOLEMAS reads format {newest}')
        if (version := entries["format"].whole(1, 10**6)) > newest:
            self.fail(f"format {version} is from a newer XOLEMAS; this one reads format {newest}")
