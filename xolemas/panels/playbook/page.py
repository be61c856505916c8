"""What the pages of the playbook have in common."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from typing import NamedTuple

from xolemas.document import Document
from xolemas.panels.cards import Card
from xolemas.panels.lineup import Lineup


class Contents(NamedTuple):
    cards: Sequence[Card]
    current: int
    """A row, or -1."""
    is_open: bool
    warning: str
    """About the current card or, if that has none, about another."""
    commands: dict[str, Callable[[], object]]
    """Those that apply just now."""


class Page(ABC):
    title: str
    buttons: tuple[str, ...]

    def __init__(self, document: Document, lineup: Lineup) -> None:
        self._document, self._lineup = document, lineup

    @property
    @abstractmethod
    def meaning(self) -> str: ...

    @abstractmethod
    def count(self) -> int: ...

    @abstractmethod
    def invitation(self) -> str:
        """For when there are no cards."""

    @abstractmethod
    def contents(self) -> Contents: ...

    @abstractmethod
    def pick(self, row: int) -> None: ...
