"""The playbook's panel: whose it is, its pages, and the buttons of the open one."""

from collections import Counter
from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QPoint, Qt
from PySide6.QtWidgets import QMenu, QStackedLayout, QTabBar, QWidget

from xolemas.modes.coach.playbook.page import PlaybookPage
from xolemas.modes.coach.playbook.plays import PlaysPage
from xolemas.modes.coach.playbook.rules import RulesPage
from xolemas.modes.coach.playbook.saps import HintsPage, LearnedPage
from xolemas.session.document import Document
from xolemas.session.editing.route_fitter import RouteFitter
from xolemas.session.team_selection import TeamSelection
from xolemas.theme import Theme
from xolemas.widgets.basic_widgets import STRETCH, Actions, Panel, button, column, label, row
from xolemas.widgets.cards import CardView
from xolemas.widgets.fields import CheckBox, DropDown, TextField
from xolemas_core.model import Level
from xolemas_core.model.playbooks import sharers_of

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
_NOBODY = "Nobody here can be coached. In Level mode, give a hunter the brain “learn”."


def _title(level: Level, name: str, cards: int) -> str:
    """There is room for the size of a horde, or else for the number of cards."""
    sharers = len(sharers_of(level, level.agent(name)))
    return f"{name} + {sharers:,} like it" if sharers else f"{name} ({cards})"


class PlaybookPanel(Panel):
    """Shows one agent's rules, hints or learned SAPs, or the plays, as cards."""

    def __init__(
        self,
        theme: Theme,
        document: Document,
        team_selection: TeamSelection,
        route_fitter: RouteFitter,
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
        self.agents = DropDown("Agent", "Whose cards are shown.", 8)
        self.tabs = QTabBar(expanding=True, drawBase=False, usesScrollButtons=False)
        self.tabs.setObjectName("pages")
        self.tabs.setAccessibleName("Kind of card")
        for page in self._pages:
            self.tabs.addTab(page.title)
        self.cards, self.menu = CardView(theme), QMenu(self)
        self.meaning = label(style="small", wraps=True)
        self.warning = label(style="caution", wraps=True)
        self._invitation = label(style="muted", wraps=True)
        self._invitation.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self._stack = QStackedLayout()
        self._stack.addWidget(self.cards)
        self._stack.addWidget(self._invitation)
        self.is_on = CheckBox("On", "A play that is off is kept, but not used.")
        self.name = TextField("Name of the play")
        self._naming = QWidget()
        self._naming.setLayout(row(self.is_on, self.name, spacing=10, grow=self.name))
        self._buttons = {
            name: button(actions[name], "framed" * (name in ("new_rule", "promote")))
            for name in ("new_rule", *_BUTTONS)
        }
        *others, delete = self._buttons.values()
        heading = row(label("Playbook", "heading"), self.agents, spacing=12, grow=self.agents)
        parts = (
            self.tabs,
            self.meaning,
            self._stack,
            self.warning,
            self._naming,
            row(*others, STRETCH, delete, spacing=2),
        )
        self.fill(column(heading, *parts, spacing=4, grow=self._stack))

        self.agents.activated.connect(self._choose_agent)
        self.cards.picked.connect(self._pick)
        self.cards.dropped.connect(self._move_to)
        self.cards.menu_wanted.connect(self._offer_commands)
        self.is_on.clicked.connect(actions["switch_play"].trigger)
        self.name.committed.connect(self._rename)
        for name in _COMMANDS:
            actions[name].triggered.connect(partial(self._apply, name))
        document.opened.connect(self._open_first_page)
        document.changed.connect(self._follow_state)
        for signal in (self.tabs.currentChanged, team_selection.changed, team_selection.reviewed):
            signal.connect(self._refresh)
        self._open_first_page()
        self._refresh()

    @property
    def _page(self) -> PlaybookPage:
        return self._pages[self.tabs.currentIndex()]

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
        self._state = self._document.state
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

    def _choose_agent(self, index: int) -> None:
        state = self._document.state
        self._document.show(state.with_agent(state.playbook_names[index]))

    def _pick(self, row: int) -> None:
        if row >= 0:
            self._page.pick(row)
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

    def _refresh(self) -> None:
        state, page = self._document.state, self._page
        names, level = state.playbook_names, state.scenario.level
        coaching = state.scenario.coaching
        counts = Counter(card.agent for cards in (coaching.rules, coaching.saps) for card in cards)
        self.agents.offer(
            [_title(level, name, counts[name]) for name in names],
            names.index(state.agent) if state.agent else -1,
        )
        if self.tabs.isTabVisible(0) != self._has_rules_page:
            self.tabs.setTabVisible(0, self._has_rules_page)
        for index, other in enumerate(self._pages):
            self.tabs.setTabText(index, f"{other.title} {other.count() or ''}".strip())
        cards, current, is_open, warning, self._commands = page.contents()
        self.cards.show_sentences(page is self._rules)
        self.cards.show_cards(cards, current, is_open)
        self.cards.is_ordered = page in (self._rules, self._hints)
        self.cards.setAccessibleName(f"{page.title} cards")
        self._invitation.setText(page.invitation() if state.agent else _NOBODY)
        self._stack.setCurrentWidget(self.cards if cards else self._invitation)
        self.meaning.setText(page.meaning)
        self.warning.setText(warning)
        self.warning.setVisible(bool(warning))
        self._naming.setVisible(page is self._plays and state.play is not None)
        if state.play:
            self.is_on.setChecked(state.play.is_on)
            self.name.show_text(state.play.name)
        for name in _COMMANDS:
            self._actions[name].setEnabled(name in self._commands)
        for name, widget in self._buttons.items():
            widget.setVisible(name in page.buttons)
