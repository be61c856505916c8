"""Cuts a TOML text at its tables, so that each can be moved or dropped with its comments.

`amending` says why tomlkit does not do this.
"""

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

import tomli

from xolemas_core.files.toml_text import COMMENT, STRING

_TOKEN = re.compile(
    rf"""(?P<comment>{COMMENT})|{STRING}|[\[\]{{}}]|[^\s"'\#\[\]{{}}]++""", re.DOTALL
)


class TomlSection(NamedTuple):
    """A top-level table of a TOML file, with the comments around it."""

    key: str
    """In lower case; empty for the top of the file."""
    gap: str
    """Empty lines and headings before it, which stay in place when the section moves."""
    lead: str
    """The comment right above its header."""
    body: str
    """With the tables within it, and the comment right below its last line."""

    @property
    def text(self) -> str:
        """The stretch of the file that the section takes up."""
        return self.gap + self.lead + self.body


def split_sections(text: str) -> tuple[list[TomlSection], str]:
    """Split valid TOML into its sections and the text that follows the last."""
    text = text if text.endswith("\n") else f"{text}\n"
    sections: list[TomlSection] = []
    key, gap, lead, begin, is_stray = "", "", "", 0, False
    for end, header, name, is_inner in _headers(text):
        if is_inner and name == key:
            continue
        lines = text[end:header].splitlines(keepends=True)
        blanks = [number for number, line in enumerate(lines) if not line.strip()]
        if blanks:
            tail, above = blanks[0], blanks[-1] + 1
        else:
            tail = above = 0 if name else len(lines)
        _add(
            sections, TomlSection(key, gap, lead, text[begin:end] + "".join(lines[:tail])), is_stray
        )
        key, begin, is_stray = name, header, is_inner
        gap = "".join(lines[tail:above])
        lead = "".join(lines[above:])
    return sections, gap + lead


def _add(sections: list[TomlSection], section: TomlSection, is_stray: bool) -> None:
    """Append a section. A stray inner table, such as [agents.weights], joins its owner instead."""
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
    """Find the table headers. The end of the text counts as one without a key.

    Each comes as: where the code before it ends, where its line begins, its first key, and
    whether it has further keys.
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
