"""Finds the entries of the command palette that fit what was typed."""

import re
from collections.abc import Callable, Iterable
from typing import NamedTuple

_FILLERS = frozenset({"a", "an", "the", "to", "of", "my", "i", "how", "do", "it", "in"})
_SHORTEST_STEM = 4


class Entry(NamedTuple):
    """Something that the palette can do, open or go to."""

    title: str
    place: str
    """The menu or the panel in which it is found."""
    run: Callable[[], object]
    hint: str = ""
    synonyms: str = ""
    keys: str = ""
    is_on: bool | None = None
    """The state of a switch."""
    obstacle: str = ""
    """Why it cannot be used now, if it cannot."""


def _words(text: str) -> list[str]:
    return re.findall(r"\w+", text.casefold())


def _fits(typed: str, word: str) -> bool:
    """Whether a word begins with what was typed, or is that without its plural ending."""
    return word.startswith(typed) or (len(typed) >= _SHORTEST_STEM and typed == f"{word}s")


def _distance(entry: Entry, typed: list[str]) -> int | None:
    """Return how far from the title the typed words were found, or None if one is missing."""
    fields = [_words(text) for text in (entry.title, entry.synonyms, entry.place, entry.hint)]
    total = 0
    for wanted in typed:
        ranks = [n for n, words in enumerate(fields) if any(_fits(wanted, one) for one in words)]
        if not ranks:
            return None
        total += 2 * ranks[0] + (wanted not in fields[ranks[0]])
    return total


def search(entries: Iterable[Entry], query: str) -> list[Entry]:
    """Return the entries that have every word of a query, in any order, the best first.

    A word of the title counts most, then a synonym, the place and the hint. Among equals, usable
    entries come first, and then the given order holds.
    """
    typed = [word for word in _words(query) if word not in _FILLERS] or _words(query)
    found = [
        ((distance, bool(entry.obstacle)), entry)
        for entry in entries
        if (distance := _distance(entry, typed)) is not None
    ]
    return [entry for _, entry in sorted(found, key=lambda pair: pair[0])]
