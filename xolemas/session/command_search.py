"""Finds the entries of the command palette that fit what was typed."""

import re
from collections.abc import Callable, Sequence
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


def _match(entry: Entry, typed: list[str]) -> tuple[int, int]:
    """Return how many of the typed words an entry has, and how far from its title they are."""
    fields = [_words(text) for text in (entry.title, entry.synonyms, entry.place, entry.hint)]
    count = distance = 0
    for wanted in typed:
        ranks = [n for n, words in enumerate(fields) if any(_fits(wanted, one) for one in words)]
        if ranks:
            count += 1
            distance += 2 * ranks[0] + (wanted not in fields[ranks[0]])
    return count, distance


def search(entries: Sequence[Entry], query: str) -> list[Entry]:
    """Return the entries that have the most words of a query, in any order, the best first.

    A word of the title counts most, then a synonym, the place and the hint. Among equals, usable
    entries come first, and then short titles. Without words, all entries are returned as given.
    """
    typed = [word for word in _words(query) if word not in _FILLERS] or _words(query)
    if not typed:
        return list(entries)
    matches = [(*_match(entry, typed), entry) for entry in entries]
    most = max((count for count, _, _ in matches), default=0)
    best = [(distance, entry) for count, distance, entry in matches if count == most > 0]
    best.sort(key=lambda one: (one[0], bool(one[1].obstacle), len(_words(one[1].title))))
    return [entry for _, entry in best]
