"""What the pages of the playbook have in common."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from typing import NamedTuple

from xolemas.session.document import Document
from xolemas.session.team_selection import TeamSelection
from xolemas.widgets.cards import Card


class PlaybookPageContents(NamedTuple):
    """What a page of the playbook shows, and the commands that apply to it."""

    cards: Sequence[Card]
    current: int
    """A row, or -1."""
    is_open: bool
    warning: str
    """About the current card or, if that has none, about another."""
    commands: dict[str, Callable[[], object]]
    """Those that apply just now."""


class PlaybookPage(ABC):
    """One kind of card in the playbook, and what can be done with such cards."""

    title: str
    buttons: tuple[str, ...]

    def __init__(self, document: Document, team_selection: TeamSelection) -> None:
        self._document, self._team_selection = document, team_selection

    @property
    @abstractmethod
    def meaning(self) -> str:
        """A line that says what these cards are."""

    @abstractmethod
    def count(self) -> int:
        """Return the number of cards, for the page's tab."""

    @abstractmethod
    def invitation(self) -> str:
        """Return the text that is shown when there are no cards."""

    @abstractmethod
    def contents(self) -> PlaybookPageContents:
        """Return the cards, the current one, and the commands that apply to it."""

    @abstractmethod
    def pick(self, row: int) -> None:
        """Put the card in a row on the situation board."""
