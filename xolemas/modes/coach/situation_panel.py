"""The situation panel: the tray, the board, and the rule or SAP on it in words."""

from dataclasses import replace

from PySide6.QtCore import Qt
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QToolButton, QWidget

from xolemas.board.situation_board import SituationBoard
from xolemas.modes.coach.awareness_fields import AwarenessFields
from xolemas.modes.coach.piece_tray import PieceTray
from xolemas.modes.coach.rule_editor import RuleEditor
from xolemas.modes.coach.situation_overlays import SituationOverlays
from xolemas.session.captions import order_phrase, vector_text
from xolemas.session.document import Document
from xolemas.session.editing.editor_state import EditorState
from xolemas.session.editing.repertoire import listed_orders
from xolemas.session.editing.route_fitter import RouteFitter
from xolemas.session.editing.rule_edits import with_hint_as_rule, with_rule_as_hint
from xolemas.session.editing.starting_boards import first_sketch
from xolemas.session.jobs.job_runner import JobRunner
from xolemas.session.playback.fog_of_war import FieldsOfView, fogged_agent
from xolemas.session.team_selection import TeamSelection
from xolemas.theme import Theme
from xolemas.widgets.basic_widgets import (
    STRETCH,
    Actions,
    Panel,
    ShortLabel,
    button,
    column,
    label,
    row,
    scrolling,
    tip,
)
from xolemas.widgets.fields import CheckBox, DropDown, NumberField
from xolemas_core.model import Order, Tactic, limits
from xolemas_core.model.sap import MUST_REACH

_PLAIN_HEIGHT, _FULL_HEIGHT = 46, 110
_MORE_HEIGHT, _VECTOR_HEIGHT = 30, 50
_REACH = (
    "Protects this hint: when the board is within so many cells of its picture, "
    "nothing learned can overrule it."
)
_MUST = (
    "Within its reach, nothing learned overrules this hint. "
    "Without chance, learning steers for it, even to lose."
)
_VECTOR = (
    "This card as a SAP, the learner's situation-action pair. "
    "The action's number, then for each agent its offset from the observer, "
    "its facing and its role."
)


def _title(state: EditorState) -> str:
    """Say what is on the board."""
    if state.rule:
        return f"Rule {state.rule_number(state.rule)}"
    sap = state.current
    if sap and state.editing:
        return f"Editing {'hint' if sap.coached else 'learned'} {state.number(sap)}"
    if state.play:
        return state.play.name
    if sap:
        return f"Hint {state.number(sap)}. Move a piece to start another."
    is_tactical = state.agent and state.scenario.agent(state.agent).is_tactical
    return "New rule: drag a green handle" if is_tactical else "New: draw an action"


class SituationPanel(Panel):
    """Holds the situation board, its tray, and the fields of the rule or SAP on it."""

    def __init__(
        self,
        theme: Theme,
        document: Document,
        team_selection: TeamSelection,
        route_fitter: RouteFitter,
        engine: JobRunner,
        actions: Actions,
    ) -> None:
        super().__init__()
        self._document, self._actions = document, actions
        self.board = SituationBoard(theme, document)
        self.tray = PieceTray(theme, document, self.board)
        self.state = ShortLabel(style="muted")
        self._done = button(actions["done"], "framed")
        self._turn = button(actions["turn_piece"])
        self.agent = DropDown("Agent", "The agent that this card belongs to.", 4)
        self.action = DropDown("Action", "What the agent should do in this situation.", 11)
        self.action.setPlaceholderText("do what?")
        self.action.setMaxVisibleItems(len(Tactic))
        self.reach = NumberField("Reach", 0, limits.REACH, _REACH)
        self.reach.setPrefix("reach ")
        self.reach.setFixedWidth(82)
        self.must = CheckBox("Must", _MUST)
        self.must.clicked.connect(self._set_must)
        self.more = QToolButton()
        self.more.setText("More")
        self.more.setObjectName("toggle")
        self.more.setCheckable(True)
        self.more.setToolTip(tip("Reach and Must, which protect a hint from learning."))
        self._as_rule = button(actions["as_rule"], "framed")
        self._as_hint = button(actions["as_hint"], "framed")
        for small in (self._as_rule, self._as_hint):
            small.setStyleSheet("QToolButton#framed { padding: 0 3px; font-size: 11px; }")
        self.rule_editor = RuleEditor(theme, document, actions)
        self.vector = label(style="code", wraps=True)
        self.vector.setToolTip(_VECTOR)
        self.vector.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        tools = (
            self._done,
            self._turn,
            button(actions["to_start"]),
            *(button(actions[name]) for name in ("field", "vector", "fit")),
        )
        heading = row(
            label("Situation", "heading"), self.state, row(*tools, spacing=2), grow=self.state
        )
        self.overlays = SituationOverlays(self.board, document, team_selection, engine, actions)
        self.key = ShortLabel(style="small")
        self.awareness_fields = AwarenessFields(document)
        self.senses = ShortLabel(style="small", lines=2)
        self._views = FieldsOfView(engine, self)
        modes = [button(actions[name], "framed") for name in ("arrange", "route")]
        for mode in modes:
            mode.setFixedWidth(self.tray.width())
        middle = row(
            column(*modes, self.tray, spacing=4, grow=self.tray), self.board, grow=self.board
        )
        protection = row(STRETCH, self.must, self.reach)
        distance = self.awareness_fields.distance
        sentence = row(self.agent, label("should"), self.action, distance, STRETCH, self.more)
        self._sap_fields = QWidget()
        self._sap_fields.setLayout(
            column(self.awareness_fields, sentence, protection, self.vector, self.senses, spacing=4)
        )
        key = row(self.key, self._as_rule, self._as_hint, grow=self.key)
        self._below = scrolling(column(key, self._sap_fields, self.rule_editor, STRETCH, spacing=4))
        self.fill(column(heading, middle, self._below, spacing=4, grow=middle))
        self.preview = label(style="banner", wraps=True)
        self.preview.setParent(self)
        self.preview.hide()

        self.board.previewed.connect(self._show_preview)
        actions["as_hint"].triggered.connect(self._make_hint)
        actions["as_rule"].triggered.connect(self._make_rule)
        actions["new_rule"].triggered.connect(self._begin_rule)
        self.overlays.explained.connect(self.key.setText)
        self.overlays.sensed.connect(self.senses.setText)
        self._views.changed.connect(self._refresh_fog)
        self.board.route_drawn.connect(route_fitter.draw)
        route_fitter.drafting.connect(self.board.show_draft)
        route_fitter.remarked.connect(self.board.flash)
        actions["route"].toggled.connect(self.board.draw_routes)
        document.opened.connect(lambda: actions["arrange"].setChecked(True))
        self.agent.activated.connect(self._attach)
        self.action.activated.connect(self._choose_action)
        self.reach.valueChanged.connect(self._set_reach)
        actions["done"].triggered.connect(self._finish)
        actions["to_start"].triggered.connect(self._sketch_start)
        actions["next_piece"].triggered.connect(self.board.select_next)
        actions["turn_piece"].triggered.connect(self.board.turn_selected)
        actions["fit"].triggered.connect(self.board.fit)
        for signal in (
            document.changed,
            self.more.toggled,
            actions["vector"].toggled,
            actions["fog"].toggled,
            self.board.piece_selected,
        ):
            signal.connect(self._refresh)
        self._refresh()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._below.setFixedHeight(self._fields_height())
        super().resizeEvent(event)

    def _finish(self) -> None:
        state = self._document.state
        self._document.show(state.sketching(state.picture))
        self.board.select(None)

    def _begin_rule(self) -> None:
        self._finish()
        self._actions["arrange"].setChecked(True)
        self.board.flash("Place the pieces, then drop the green handle on a tactic", "coached")

    def _make_hint(self) -> None:
        state = self._document.state
        if state.rule:
            self._document.edit("make the rule a hint", with_rule_as_hint(state, state.rule))

    def _make_rule(self) -> None:
        state = self._document.state
        if state.current:
            self._document.edit("make the hint a rule", with_hint_as_rule(state, state.current))

    def _show_preview(self, words: str) -> None:
        """It lies over the fields, because the board must not change its size during a drag."""
        self.preview.setText(words)
        self.preview.setGeometry(self._below.geometry())
        self.preview.setVisible(bool(words))
        self.preview.raise_()

    def _sketch_start(self) -> None:
        self._document.edit(
            "reset the board", self._document.state.sketching(first_sketch(self._document.scenario))
        )

    def _attach(self, index: int) -> None:
        """Hand the SAP being edited to another agent, or else open that agent's playbook."""
        state = self._document.state
        agent = state.scenario.agent(state.playbook_names[index])
        if not (state.editing and (sap := state.current)):
            self._document.show(state.with_agent(agent.name))
        elif state.scenario.level.allows(replace(sap, agent=agent.name)):
            handed = state.with_changed(sap, agent=agent.name)
            self._document.edit(
                f"hand the card to {agent.name}",
                handed.with_sap_open(replace(sap, agent=agent.name), handed.team),
            )
        else:
            self.board.flash(
                f"{agent.name} cannot {order_phrase(sap.order)} in this situation.", "danger"
            )
            self._refresh()

    def _choose_action(self, index: int) -> None:
        if name := self._document.state.agent:
            scenario = self._document.scenario
            self.board.give(name, listed_orders(scenario.level, scenario.agent(name))[index])
            self._refresh()

    def _set_reach(self, reach: int) -> None:
        state = self._document.state
        if state.current:
            self._document.edit("change reach", state.with_changed(state.current, reach=reach))

    def _set_must(self, must: bool) -> None:
        state = self._document.state
        if sap := state.current:
            reach = 0 if sap.must and sap.reach == MUST_REACH else sap.reach
            self._document.edit("change Must", state.with_changed(sap, must=must, reach=reach))

    def _refresh_fog(self) -> None:
        state = self._document.state
        agent = (
            fogged_agent(state.scenario, state.agent) if self._actions["fog"].isChecked() else None
        )
        pose = state.picture.get(agent.name) if agent else None
        self._views.want(state.scenario, agent, [pose[:2]] if pose else [])
        if (fog := pose and self._views.at(pose[:2])) is not self.board.scene.fog:
            self.board.show_fog(fog)

    def _fields_height(self) -> int:
        """It does not depend on what is open, so the board stays still. What is more scrolls."""
        scenario = self._document.scenario
        agents = scenario.level.coachable
        is_full = scenario.coaching.rules or any(agent.is_extended for agent in agents)
        has_more = self.more.isChecked() and not all(agent.is_tactical for agent in agents)
        return (
            (max(_FULL_HEIGHT, self.height() // 4) if is_full else _PLAIN_HEIGHT)
            + _MORE_HEIGHT * has_more
            + _VECTOR_HEIGHT * self._actions["vector"].isChecked()
        )

    def _refresh_kind(self, is_tactical: bool) -> None:
        """Show the fields of a rule or of a SAP, and the ways to make one firmer or looser."""
        state = self._document.state
        sap, rule = state.current, state.rule
        is_hint = sap is not None and sap.coached
        self._sap_fields.setVisible(rule is None)
        self.rule_editor.setVisible(rule is not None)
        self._below.setFixedHeight(self._fields_height())
        self._actions["as_hint"].setEnabled(rule is not None and not state.missing)
        self._as_hint.setVisible(rule is not None)
        can_be_rule = is_tactical and is_hint and len(state.rules) < limits.RULES
        self._actions["as_rule"].setEnabled(can_be_rule and not (sap and sap.play))
        self._as_rule.setVisible(self._actions["as_rule"].isEnabled())
        self._actions["new_rule"].setEnabled(is_tactical)
        self.more.setVisible(not is_tactical)
        self.reach.show_value(sap.reach if sap else 0)
        self.must.setChecked(sap is not None and sap.must)
        for field in (self.reach, self.must):
            field.setEnabled(is_hint)
            field.setVisible(not is_tactical and self.more.isChecked())

    def _refresh(self) -> None:
        state = self._document.state
        scenario, sap = state.scenario, state.current
        names = state.playbook_names
        agent = scenario.agent(state.agent) if state.agent else None
        offered = listed_orders(scenario.level, agent) if agent else []
        self.agent.offer(names, names.index(state.agent) if state.agent else -1)
        self.action.offer(
            list(map(order_phrase, offered)),
            offered.index(Order(sap.action, sap.place, target=sap.target)) if sap else -1,
        )
        self.senses.setVisible(bool(agent and agent.is_extended))
        self._refresh_fog()
        self._refresh_kind(agent is not None and agent.is_tactical)
        self.state.setText(_title(state))
        self._done.setVisible(state.editing is not None or state.rule is not None)
        self._turn.setVisible(any(agent.can_turn for agent in scenario.agents))
        selected = self.board.selected
        self._actions["turn_piece"].setEnabled(
            selected is not None and scenario.agent(selected).can_turn
        )
        self.vector.setText(
            vector_text(scenario, sap) if sap else "Draw an action to see its vector."
        )
        self.vector.setVisible(self._actions["vector"].isChecked())
