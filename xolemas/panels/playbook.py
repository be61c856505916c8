"""The playbook: one agent's coached SAPs."""

from collections.abc import Callable

from PySide6.QtCore import QPoint, Qt
from PySide6.QtWidgets import QMenu, QStackedLayout

from xolemas.document import Document
from xolemas.document.desk import Desk
from xolemas.panels.cards import CardView
from xolemas.panels.widgets import STRETCH, Actions, Choice, Panel, button, column, label, row
from xolemas.theme import Theme
from xolemas_core.model import Sap

_EDITS: dict[str, tuple[str, Callable[[Desk, Sap], Desk]]] = {
    "duplicate": ("duplicate SAP", Desk.with_copy),
    "earlier": ("reorder SAPs", lambda desk, sap: desk.with_moved(sap, desk.number(sap) - 1)),
    "later": ("reorder SAPs", lambda desk, sap: desk.with_moved(sap, desk.number(sap) + 1)),
    "delete": ("delete SAP", Desk.without),
}
_EMPTY = (
    "No coaching for {} yet.\n\nArrange the pieces on the board, then drag a green handle the way it should go.\n\n"
    "A few key cards are enough: learning fills in the rest."
)
_NOBODY = 'Nobody here can be coached. Give a hunter brain = "learn" in the scenario file.'


class Playbook(Panel):
    def __init__(self, theme: Theme, document: Document, actions: Actions) -> None:
        super().__init__()
        self._document, self._actions = document, actions
        self.agents = Choice("Agent", "Whose coaching is shown.", 8)
        self.agents.activated.connect(self._choose_agent)
        self.cards = CardView(theme, document)
        self._empty = label(style="muted", wraps=True)
        self._empty.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self._pages = QStackedLayout()
        self._pages.addWidget(self.cards)
        self._pages.addWidget(self._empty)
        self._menu = QMenu(self)
        self._menu.addActions([actions[name] for name in _EDITS])
        self.cards.customContextMenuRequested.connect(self._offer_menu)
        for name in _EDITS:
            actions[name].triggered.connect(lambda _=False, name=name: self._apply(name))
        *others, delete = (button(actions[name]) for name in _EDITS)
        heading = row(label("Playbook", "heading"), self.agents, spacing=12, grow=self.agents)
        meaning = label("Each card is a SAP: a situation, and the action to take in it.", "muted", wraps=True)
        self.fill(column(heading, meaning, self._pages, row(*others, STRETCH, delete, spacing=2), grow=self._pages))
        document.changed.connect(self._refresh)
        self._refresh()

    def _offer_menu(self, point: QPoint) -> None:
        if self._document.desk.current:
            self._menu.popup(point)

    def _choose_agent(self, index: int) -> None:
        self._document.show(self._document.desk.with_agent(self._document.scenario.coachable[index].name))

    def _apply(self, name: str) -> None:
        desk, (text, edit) = self._document.desk, _EDITS[name]
        if desk.current:
            self._document.edit(text, edit(desk, desk.current))

    def _refresh(self) -> None:
        desk = self._document.desk
        names, team = [agent.name for agent in desk.scenario.coachable], desk.scenario.coached_team
        self.agents.offer(
            [f"{name} ({len(team.of(name))})" for name in names], names.index(desk.agent) if desk.agent else -1
        )
        self._empty.setText(_EMPTY.format(desk.agent) if desk.agent else _NOBODY)
        self._pages.setCurrentWidget(self.cards if desk.playbook else self._empty)
        number = desk.number(desk.current) if desk.current else 0
        allowed = {"earlier": number > 1, "later": 0 < number < len(desk.playbook)}
        for name in _EDITS:
            self._actions[name].setEnabled(allowed.get(name, number > 0))
