"""The playbook's panel: whose it is, its pages, and the buttons of the open one."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QPoint, Qt, Signal
from PySide6.QtWidgets import QMenu, QStackedLayout, QTabBar, QWidget

from xolemas.modes.coach.playbook.page import PlaybookPage
from xolemas.modes.coach.playbook.plays import PlaysPage
from xolemas.modes.coach.playbook.rules import RulesPage
from xolemas.modes.coach.playbook.saps import HintsPage, LearnedPage
from xolemas.session.document import Document
from xolemas.session.editing.editor_state import EditorState
from xolemas.session.editing.route_fitter import RouteFitter
from xolemas.session.team_selection import TeamSelection
from xolemas.theme import Theme
from xolemas.widgets.basic_widgets import STRETCH, Actions, Panel, button, column, label, row
from xolemas.widgets.cards import CardView
from xolemas.widgets.fields import CheckBox, TextField
from xolemas_core.model import Coaching

_BUTTONS = (
    "promote",
    "duplicate",
    "earlier",
    "later",
    "mirror",
    "flip",
    "rotate",
    "hand_on",
    "refit",
    "delete",
)
_COMMANDS = (*_BUTTONS, "switch_play")
_NOBODY = "Nobody here can be coached. In Level mode, let a hunter learn."
_FIRST_CARD = (
    "What you draw becomes cards, each of which says what to do in a situation. "
    "The manual also calls a card a SAP, for situation-action pair."
)


def _cards_of(state: EditorState) -> int:
    return len(state.scenario.coaching.saps) + len(state.scenario.coaching.rules)


class PlaybookPanel(Panel):
    """Shows one agent's rules, hints or learned SAPs, or the plays, as cards."""

    card_opened = Signal()

    def __init__(
        self,
        theme: Theme,
        document: Document,
        team_selection: TeamSelection,
        route_fitter: RouteFitter,
        tray: QWidget,
        actions: Actions,
    ) -> None:
        super().__init__()
        self._document = document
        self._actions = actions
        self._state = document.state
        self._rules = RulesPage(document, team_selection)
        self._hints = HintsPage(document, team_selection)
        self._learned = LearnedPage(document, team_selection)
        self._plays = PlaysPage(document, team_selection, route_fitter, self._offer)
        self._pages: list[PlaybookPage] = [self._rules, self._hints, self._learned, self._plays]
        self._commands: dict[str, Callable[[], object]] = {}
        self._has_board = self._has_learned = False
        self._first_card: Coaching | None = None
        """The coaching as it was when the first card had been made in this window."""
        self.tabs = QTabBar(expanding=True, drawBase=False, usesScrollButtons=False)
        self.tabs.setObjectName("pages")
        self.tabs.setAccessibleName("Kind of card")
        for page in self._pages:
            self.tabs.addTab(page.title)
        self.cards, self.menu = CardView(theme, has_sentences=True), QMenu(self)
        self.meaning = label(style="small", wraps=True)
        self.warning = label(style="caution", wraps=True)
        self._invitation = label(style="muted", wraps=True)
        self._invitation.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self._stack = QStackedLayout()
        self._stack.addWidget(self.cards)
        self._stack.addWidget(self._invitation)
        self.is_on = CheckBox("On", "A route that is off is kept, but not used.")
        self.name = TextField("Name of the route")
        self._naming = QWidget()
        self._naming.setLayout(row(self.is_on, self.name, spacing=10, grow=self.name))
        self._buttons = {
            name: button(actions[name], "framed" * (name in ("new_rule", "promote")))
            for name in ("new_rule", *_BUTTONS)
        }
        *others, delete = self._buttons.values()
        parts = (
            self.tabs,
            self.meaning,
            self._stack,
            self.warning,
            self._naming,
            row(*others, STRETCH, delete, spacing=2),
        )
        self.fill(column(tray, *parts, spacing=4, grow=self._stack))

        self.cards.picked.connect(self._pick)
        self.cards.dropped.connect(self._move_to)
        self.cards.menu_wanted.connect(self._offer_commands)
        self.is_on.clicked.connect(actions["switch_play"].trigger)
        self.name.committed.connect(self._rename)
        for name in _COMMANDS:
            actions[name].triggered.connect(partial(self._apply, name))
        document.opened.connect(self._open_first_page)
        document.changed.connect(self._follow_state)
        team_selection.changed.connect(self._follow_team)
        for signal in (self.tabs.currentChanged, team_selection.reviewed):
            signal.connect(self._refresh)
        self._open_first_page()
        self._refresh()

    @property
    def _page(self) -> PlaybookPage:
        return self._pages[self.tabs.currentIndex()]

    def follow_board(self, is_large: bool) -> None:
        """Offer the tools for a card only while the situation board is large enough to show it."""
        self._has_board = is_large
        self._refresh()

    def _turn_to(self, page: PlaybookPage) -> None:
        self.tabs.setCurrentIndex(self._pages.index(page))

    def _open_first_page(self) -> None:
        self._state = self._document.state
        self._turn_to(self._plays if self._state.scenario.coaching.plays else self._agents_page)

    @property
    def _has_rules_page(self) -> bool:
        state = self._document.state
        return bool(state.rules or (state.agent and state.scenario.agent(state.agent).is_tactical))

    @property
    def _agents_page(self) -> PlaybookPage:
        """The page of rules or of hints, whichever has the agent's coaching."""
        state = self._document.state
        has_only_hints = state.playbook and not state.rules
        return self._rules if self._has_rules_page and not has_only_hints else self._hints

    def _move_to(self, row: int) -> None:
        (self._rules if self._page is self._rules else self._hints).move_to(row)

    def _follow_state(self) -> None:
        """The page follows the work: it is that of whatever was opened or drawn last."""
        before = self._state
        state = self._document.state
        self._state = state
        if self._first_card is None and _cards_of(state) > _cards_of(before):
            self._first_card = state.scenario.coaching
        if state.team:
            self._turn_to(self._learned)
        elif state.rule and state.rule != before.rule:
            self._turn_to(self._rules)
        elif state.scenario.coaching.plays != before.scenario.coaching.plays:
            self._turn_to(self._plays)
        elif (
            state.editing not in (None, before.editing)
            or state.scenario.coaching.saps != before.scenario.coaching.saps
        ):
            self._turn_to(
                self._plays
                if state.play and not state.editing and state.chosen_play
                else self._hints
            )
        elif state.rules != before.rules and state.agent == before.agent and self._has_rules_page:
            self._turn_to(self._rules)
        elif self._page in (self._rules, self._hints) and (
            state.agent != before.agent or not self._has_rules_page
        ):
            self._turn_to(self._agents_page)
        self._refresh()

    def _follow_team(self) -> None:
        """The first learned cards take the place of an empty page."""
        had_learned, self._has_learned = self._has_learned, bool(self._learned.count())
        if self._has_learned and not (had_learned or self._page.count()):
            self._turn_to(self._learned)
        self._refresh()

    def _pick(self, row: int) -> None:
        if row >= 0:
            self._page.pick(row)
            self.card_opened.emit()
        else:
            self._document.show(self._document.state.sketching(self._document.state.picture))

    def _rename(self, name: str) -> None:
        self._plays.rename(name)
        self._refresh()

    def _apply(self, name: str, _: bool = False) -> None:
        if name in self._commands:
            self._commands[name]()

    def _offer_commands(self, point: QPoint) -> None:
        if self._commands:
            self.menu.clear()
            self.menu.addActions(
                [self._actions[name] for name in _COMMANDS if name in self._commands]
            )
            self.menu.popup(point)

    def _offer(self, choices: dict[str, Callable[[], None]]) -> None:
        if len(choices) == 1:
            next(iter(choices.values()))()
            return
        self.menu.clear()
        for text, choice in choices.items():
            self.menu.addAction(text.replace("&", "&&")).triggered.connect(
                lambda _=False, choice=choice: choice()
            )
        self.menu.popup(self._buttons["hand_on"].mapToGlobal(QPoint()))

    def _show_tabs(self) -> None:
        """A page without cards has no tab, unless it is the one that the next card goes to."""
        wanted = [page for page in self._pages if page.count() or page is self._page]
        wanted += [self._agents_page] if self._agents_page not in wanted else []
        self.tabs.blockSignals(True)
        current = self.tabs.currentIndex()
        for index, page in enumerate(self._pages):
            self.tabs.setTabText(index, f"{page.title} {page.count() or ''}".strip())
            if self.tabs.isTabVisible(index) != (page in wanted):
                self.tabs.setTabVisible(index, page in wanted)
        self.tabs.setCurrentIndex(current)
        self.tabs.blockSignals(False)
        self.tabs.setVisible(len(wanted) > 1)

    def _refresh(self) -> None:
        state, page = self._document.state, self._page
        self._show_tabs()
        cards, current, is_open, warning, commands = page.contents()
        self._commands = commands if self._has_board else {}  # no key deletes a card unseen
        self.cards.setUniformItemSizes(page is not self._rules)  # there can be thousands
        self.cards.show_cards(cards, current if self._has_board else -1, is_open)
        self.cards.is_ordered = page in (self._rules, self._hints)
        self.cards.setAccessibleName(f"{page.title} cards")
        self._invitation.setText(page.invitation() if state.agent else _NOBODY)
        self._stack.setCurrentWidget(self.cards if cards else self._invitation)
        is_first = self._first_card is state.scenario.coaching
        self.meaning.setText(_FIRST_CARD if is_first else page.meaning)
        self.meaning.setVisible(bool(cards))
        self.warning.setText(warning)
        self.warning.setVisible(bool(warning))
        self._naming.setVisible(self._has_board and page is self._plays and bool(state.play))
        if state.play:
            self.is_on.setChecked(state.play.is_on)
            self.name.show_text(state.play.name)
        for name in _COMMANDS:
            self._actions[name].setEnabled(name in self._commands)
        for name, widget in self._buttons.items():
            applies = name in self._commands
            widget.setVisible(name in page.buttons and (applies or name == "new_rule"))
