"""A value from a file that knows its place there, so that every complaint can name it."""

import difflib
import json
import re
from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass, replace
from enum import StrEnum
from itertools import islice
from typing import Any, NoReturn, TypeVar

from xolemas_core.model import InputError, limits

T = TypeVar("T")
E = TypeVar("E", bound=StrEnum)


_LONGEST_WORD = 200
_MOST_CHOICES = 130
_LONGEST_MESSAGE = 4000
_SURROGATE = re.compile("[\ud800-\udfff]")


def suggestion(word: str, known: Iterable[str]) -> str:
    """Return the end of a message about an unknown word: the closest match, or the choices."""
    by_lower = {name[:_LONGEST_WORD].lower(): name for name in islice(known, 10_000)}
    if close := difflib.get_close_matches(word[:_LONGEST_WORD].lower(), by_lower, n=1, cutoff=0.7):
        return f'did you mean "{by_lower[close[0]]}"?'
    names = list(by_lower.values())
    more = " and more" if len(names) > _MOST_CHOICES else ""
    return f"the choices are {', '.join(names[:_MOST_CHOICES])}{more}"


def _brief(raw: object, depth: int = 5) -> object:
    """Enough of a value to show how it begins."""
    if isinstance(raw, dict):
        return {key: _brief(item, depth - 1) for key, item in islice(raw.items(), 20 * bool(depth))}
    return (
        [_brief(item, depth - 1) for item in raw[: 20 * bool(depth)]]
        if isinstance(raw, list)
        else raw
    )


@dataclass(frozen=True)
class FileValue:
    """A parsed value with its place in a file. Its methods read it, or raise `InputError`."""

    raw: Any
    source: str
    place: tuple[str, ...] = ()

    def fail(self, cause: str) -> NoReturn:
        """Raise an `InputError` that names the file, the place and the cause."""
        parts = (self.source, ", ".join(self.place), cause)
        shown = (
            part if len(part) <= _LONGEST_MESSAGE else f"{part[:200]}...{part[-200:]}"
            for part in parts
            if part
        )
        raise InputError(": ".join(shown).encode(errors="backslashreplace").decode())

    def expected(self, kind: str) -> NoReturn:
        """Fail by saying what was expected and what was found."""
        is_huge = isinstance(self.raw, int) and abs(self.raw) > 10**40
        found = (
            "a huge number"
            if is_huge
            else "a table"
            if isinstance(self.raw, dict)
            else self._shown()
        )
        self.fail(f"expected {kind}, found {found if len(found) <= 40 else found[:37] + '...'}")

    def _shown(self) -> str:
        try:
            return json.dumps(_brief(self.raw), ensure_ascii=False, default=str)
        except ValueError:  # a number with more digits than Python will print
            return "a list"

    def called(self, name: str) -> "FileValue":
        """Return the same value, with a better name for the last step of its place."""
        return replace(self, place=(*self.place[:-1], name))

    def entries(self) -> dict[str, "FileValue"]:
        """Read a table whose keys are names, which keep their letter case."""
        if len(self._pairs()) > limits.LIST:
            self.fail(f"has {len(self.raw):,} keys; the limit is {limits.LIST:,}")
        return {
            replace(self, raw=key).text(): FileValue(raw, self.source, (*self.place, key))
            for key, raw in self._pairs()
        }

    def table(
        self, required: Collection[str] = (), optional: Collection[str] = ()
    ) -> dict[str, "FileValue"]:
        """Read a table whose keys are the given keywords, and return them in lower case."""
        entries = {}
        for written, raw in self._pairs():
            if (key := written.strip().lower()) not in required and key not in optional:
                self.fail(f'unknown key "{written}"; {suggestion(written, [*required, *optional])}')
            if key in entries:
                self.fail(f'the key "{key}" is given twice')
            entries[key] = FileValue(raw, self.source, (*self.place, key))
        for key in required:
            if key not in entries:
                self.fail(f'"{key}" is missing')
        return entries

    def find(self, key: str) -> "FileValue | None":
        """Look up one keyword of a table, whatever else it holds."""
        found = (raw for written, raw in self._pairs() if written.strip().lower() == key)
        return next((FileValue(raw, self.source, (*self.place, key)) for raw in found), None)

    def _pairs(self) -> Collection[tuple[str, Any]]:
        if not isinstance(self.raw, dict):
            self.expected("a table")
        return self.raw.items()

    def row(self, length: int) -> list["FileValue"]:
        """Read a list of exactly this length."""
        if not isinstance(self.raw, list) or len(self.raw) != length:
            self.expected(f"a list of {length}")
        return self.items()

    def items(self, label: str = "") -> list["FileValue"]:
        """The items of a list; with a label, each is placed as that label and its number."""
        if not isinstance(self.raw, list):
            self.expected("a list")
        if len(self.raw) > limits.LIST:
            self.fail(f"has {len(self.raw):,} entries; the limit is {limits.LIST:,}")
        if not label:
            return [FileValue(raw, self.source, self.place) for raw in self.raw]
        return [
            FileValue(raw, self.source, (*self.place[:-1], f"{label} {n}"))
            for n, raw in enumerate(self.raw, 1)
        ]

    def text(self) -> str:
        """Read a string, which must be valid Unicode."""
        if not isinstance(self.raw, str):
            self.expected("text in quotes")
        if not self.raw.isascii() and _SURROGATE.search(self.raw):
            self.fail(f'"{self.raw}" holds half a character')
        return self.raw

    def flag(self) -> bool:
        """Read true or false."""
        if not isinstance(self.raw, bool):
            self.expected("true or false")
        return self.raw

    def whole(self, lowest: int, highest: int) -> int:
        """Read a whole number within inclusive bounds; 27.0 counts as 27."""
        if type(self.raw) not in (int, float) or not lowest <= self.raw <= highest or self.raw % 1:
            self.expected(f"a whole number from {lowest:,} to {highest:,}")
        return int(self.raw)

    def amount(self, highest: int, lowest: int = 0) -> float:
        """Read any number within inclusive bounds."""
        if type(self.raw) not in (int, float) or not lowest <= self.raw <= highest:
            self.expected(f"a number from {lowest:,} to {highest:,}")
        return float(self.raw)

    def share(self) -> float:
        """Read a number from 0 to 1."""
        return self.amount(1)

    def is_word(self, word: str) -> bool:
        """Tell whether this is the given keyword, in any letter case."""
        return isinstance(self.raw, str) and self.raw.strip().lower() == word.lower()

    def choice(self, choices: Mapping[str, T], aliases: Mapping[str, T] | None = None) -> T:
        """Read a keyword, in any letter case, and return what it stands for."""
        if isinstance(self.raw, str) and self.raw in choices:
            return choices[self.raw]
        meanings = [
            meaning
            for word, meaning in {**choices, **(aliases or {})}.items()
            if self.is_word(word)
        ]
        if not meanings:
            self.fail(f'"{self.text()}" is not known; {suggestion(self.text(), choices)}')
        return meanings[0]

    def member(self, kind: type[E]) -> E:
        """Read a keyword as a member of an enum."""
        return self.choice({member.value: member for member in kind})

    def check_format(self, newest: int) -> None:
        """Refuse a missing or newer format. Call it first, since a newer file may hold anything."""
        if not (given := self.find("format")):
            if close := difflib.get_close_matches(
                "format", [key[:_LONGEST_WORD] for key in islice(self.raw, 100)]
            ):
                self.fail(f'unknown key "{close[0]}"; did you mean "format"?')
            self.fail(f'"format" is missing; this version of XOLEMAS reads format {newest}')
        if (version := given.whole(1, 10**6)) > newest:
            self.fail(f"format {version} is from a newer XOLEMAS; this one reads format {newest}")
