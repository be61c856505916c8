"""Lines of generated code: their indentation, comments and width."""

import re
import textwrap
from collections.abc import Iterator
from contextlib import contextmanager

_WIDTH = 100
_SHORTEST_PART = 40
_BREAKS = re.compile(r"(?<=,) | (?=(?:and|or|&&|\|\||\+) )")


class CodeWriter:
    """Collects lines. `continuation` ends a line that is broken outside brackets."""

    def __init__(self, indent: str, comment_mark: str, continuation: str = "") -> None:
        self._indent, self._mark, self._continuation = indent, comment_mark, continuation
        self._lines: list[str] = []
        self._depth = 0

    @property
    def text(self) -> str:
        """All that was written."""
        return "\n".join(self._lines).strip("\n") + "\n"

    @contextmanager
    def indented(self) -> Iterator[None]:
        """Indent what is written meanwhile."""
        self._depth += 1
        yield
        self._depth -= 1

    def fits(self, code: str) -> bool:
        """Return whether some code fits on one line."""
        return len(code) <= self._room(self._depth)

    def line(self, code: str) -> None:
        """Write a statement, over several lines if it is long."""
        depth, brackets = self._depth, 0
        while len(code) > self._room(depth) and (at := _break_in(code, self._room(depth) - 2)):
            part, code = code[:at], code[at + 1 :]
            brackets += _open_brackets(part)
            self._lines.append(self._indent * depth + part + self._continuation * (not brackets))
            depth = self._depth + 2
        self._lines.append(self._indent * depth + code)

    def take_back(self) -> str:
        """Remove the last line, and return its code."""
        return self._lines.pop().strip()

    def comment(self, text: str, mark: str = "") -> None:
        """Write a comment as one paragraph."""
        mark = mark or self._mark
        for line in textwrap.wrap(" ".join(text.split()), self._room(self._depth) - len(mark) - 1):
            self._lines.append(f"{self._indent * self._depth}{mark} {line}")

    def gap(self, lines: int = 1) -> None:
        """See to it that so many empty lines come next."""
        while self._lines and not self._lines[-1]:
            self._lines.pop()
        self._lines += [""] * lines

    def _room(self, depth: int) -> int:
        return _WIDTH - depth * len(self._indent.expandtabs(4))


def _open_brackets(code: str) -> int:
    return sum(map(code.count, "([")) - sum(map(code.count, ")]"))


def _break_in(code: str, room: int) -> int:
    """Return where to break a line: the last of the spaces that are in fewest brackets, or 0."""
    places = [found.start() for found in _BREAKS.finditer(code, _SHORTEST_PART)]
    usable = [at for at in places if at <= room and code.count('"', 0, at) % 2 == 0]
    return min(reversed(usable), key=lambda at: _open_brackets(code[:at]), default=0)
