"""Cuts a TOML text at its tables, so that each can be kept, moved or dropped together with its comments."""

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

import tomli

from xolemas_core.files.toml_text import COMMENT, STRING

_TOKEN = re.compile(
    rf"""(?P<comment>{COMMENT})|{STRING}|[\[\]{{}}]|[^\s"'\#\[\]{{}}]++""", re.DOTALL
)


class Section(NamedTuple):
    """Its three texts, one after the other, are a stretch of the file."""

    key: str
    """In lower case; empty for the top of the file."""
    gap: str
    """Empty lines before it, and comments that stand apart, such as headings. They belong to the place."""
    lead: str
    """The comment right above its header."""
    body: str
    """With the tables within it, and the comment right below its last line."""

    @property
    def text(self) -> str:
        return self.gap + self.lead + self.body


def split_sections(text: str) -> tuple[list[Section], str]:
    """Of valid TOML. What follows the last section comes second."""
    text = text if text.endswith("\n") else f"{text}\n"
    sections: list[Section] = []
    key, gap, lead, begin, is_stray = "", "", "", 0, False
    for end, header, name, is_inner in _headers(text):
        if is_inner and name == key:
            continue
        lines = text[end:header].splitlines(keepends=True)
        blanks = [number for number, line in enumerate(lines) if not line.strip()]
        tail, above = (
            (blanks[0], blanks[-1] + 1) if blanks else (0, 0) if name else (len(lines), len(lines))
        )
        _add(sections, Section(key, gap, lead, text[begin:end] + "".join(lines[:tail])), is_stray)
        key, gap, lead, begin, is_stray = (
            name,
            "".join(lines[tail:above]),
            "".join(lines[above:]),
            header,
            is_inner,
        )
    return sections, gap + lead


def _add(sections: list[Section], section: Section, is_stray: bool) -> None:
    """A table such as [agents.weights] that stands apart from its own agent joins it, with its comments."""
    owners = (
        [place for place, other in enumerate(sections) if other.key == section.key]
        if is_stray
        else []
    )
    if owners:
        sections[owners[-1]] = sections[owners[-1]]._replace(
            body=sections[owners[-1]].body + section.text
        )
    else:
        sections.append(section)


def _headers(text: str) -> Iterator[tuple[int, int, str, bool]]:
    """Where the last line of code before each header ends, where its own line begins, its key, and if it has more.

    The end of the text counts as a header without a key.
    """
    depth = last = 0
    for token in _TOKEN.finditer(text):
        if token["comment"]:
            continue
        if (
            token[0] == "["
            and not depth
            and (line := text.rfind("\n", 0, token.start()) + 1) >= last
        ):
            yield (
                text.index("\n", last) + 1 if last else 0,
                line,
                *_key_of(text[line : text.index("\n", line)]),
            )
        depth += (token[0] in "[{") - (token[0] in "]}")
        last = token.end()
    yield text.index("\n", last) + 1, len(text), "", False


@lru_cache(maxsize=64)
def _key_of(header: str) -> tuple[str, bool]:
    ((key, inner),) = tomli.loads(header).items()
    return key.strip().lower(), isinstance(inner, dict) and bool(inner)
