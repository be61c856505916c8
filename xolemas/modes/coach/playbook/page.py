"""What the pages of the playbook have in common."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from typing import NamedTuple

from xolemas.session.document import Document
from xolemas.session.team_selection import TeamSelection
from xolemas.widgets.cards import Card


class PageContents(NamedTuple):
    cards: Sequence[Card]
    current: int
    """A row, or -1."""
    is_open: bool
    warning: str
    """About the current card or, if that has none, about another."""
    commands: dict[str, Callable[[], object]]
    """Those that apply just now."""


class PlaybookPage(ABC):
    title: str
    buttons: tuple[str, ...]

    def __init__(self, document: Document, team_selection: TeamSelection) -> None:
        self._document, self._team_selection = document, team_selection

    @property
    @abstractmethod
    def meaning(self) -> str: ...

    @abstractmethod
    def count(self) -> int: ...

    @abstractmethod
    def invitation(self) -> str:
        """For when there are no cards."""

    @abstractmethod
    def contents(self) -> PageContents: ...

    @abstractmethod
    def pick(self, row: int) -> None: ...
