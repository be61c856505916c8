"""What the languages that descend from C spell alike."""

import ast
from abc import abstractmethod
from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from xolemas_core.export.emit.walker import (
    Branch,
    Emitter,
    Precedence,
    TranslatedExpression,
    camel_case,
)


class CurlyEmitter(Emitter):
    """Writes blocks in braces, and names variables in camel case."""

    AND, OR, NOT, END_OF_STATEMENT = "&&", "||", "!", ";"

    @abstractmethod
    def open_brace(self, heading: str) -> None:
        """Write the heading of a block, and its opening brace."""

    @contextmanager
    def braces(self, heading: str) -> Iterator[None]:
        """Make a block of what is written meanwhile."""
        self.open_brace(heading)
        with self.out.indented():
            yield
        self.out.line("}")

    def write_braced(self, heading: str, body: list[ast.stmt]) -> None:
        """Write some statements as a block."""
        self.open_brace(heading)
        self.write_block(body)
        self.out.line("}")

    def variable(self, name: str) -> str:
        return camel_case(name)

    def write_if(self, branches: Sequence[Branch]) -> None:
        match branches:
            case [(TranslatedExpression(text), body)] if leaving := self.exit_of(body):
                if self.out.fits(line := f"if ({text}) {leaving}"):
                    self.out.line(line)
                    return
        for number, (condition, body) in enumerate(branches):
            word = "else if" if number else "if"
            self.write_braced(f"{word} ({condition.text})" if condition else "else", body)

    def write_while(self, condition: TranslatedExpression, body: list[ast.stmt]) -> None:
        self.write_braced(f"while ({condition.text})", body)

    def choice(
        self,
        condition: TranslatedExpression,
        first: TranslatedExpression,
        second: TranslatedExpression,
    ) -> TranslatedExpression:
        test, one, other = (part.at(Precedence.OR) for part in (condition, first, second))
        return TranslatedExpression(f"{test} ? {one} : {other}", Precedence.CHOICE)
