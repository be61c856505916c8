"""The situation board, with the rule or SAP on it in words."""

from PySide6.QtCore import Qt

from xolemas.board.situation_board import SituationBoard
from xolemas.modes.coach.hint_editor import HintEditor
from xolemas.modes.coach.rule_editor import RuleEditor
from xolemas.modes.coach.situation_overlays import SituationOverlays
from xolemas.modes.coach.stage_panel import StagePanel, menu_button
from xolemas.session.captions import vector_text
from xolemas.session.document import Document
from xolemas.session.editing.editor_state import EditorState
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
    button,
    column,
    label,
    row,
    scrolling,
    tip,
)
from xolemas_core.model import limits
from xolemas_core.model.study_results import sap_title

_VECTOR = (
    "This card as the learner sees it: the action's number, then for each character "
    "its offset from this one, its facing and its role."
)
_IN_MENU = ("as_hint", "as_rule", "to_start", "field", "fog", "vector", "fit", "side_by_side")


def _title(state: EditorState) -> str:
    """Say what is on the board."""
    if state.rule:
        return f"{state.agent}, rule {state.rule_number(state.rule)}"
    sap = state.current
    if sap and (state.editing or not state.play):
        return f"{state.agent}, {sap_title(sap, state.number(sap))}"
    return state.play.name if state.play else "where you draw"


class SituationPanel(StagePanel):
    """Holds the situation board, and the fields of the rule or SAP on it."""

    def __init__(
        self,
        theme: Theme,
        document: Document,
        team_selection: TeamSelection,
        route_fitter: RouteFitter,
        engine: JobRunner,
        actions: Actions,
    ) -> None:
        board = SituationBoard(theme, document)
        super().__init__(board, actions)
        self._document, self._actions, self.board = document, actions, board
        self.rule_editor = RuleEditor(theme, document, actions)
        self.hint_editor = HintEditor(document, board)
        self.vector, self.senses = (
            label(style="small", wraps=True),
            label(style="small", wraps=True),
        )
        self.vector.setToolTip(tip(_VECTOR))
        self.vector.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        self.overlays = SituationOverlays(board, document, team_selection, engine, actions)
        self._views = FieldsOfView(engine, self)
        self._turn = button(actions["turn_piece"])
        fields = scrolling(
            column(self.rule_editor, self.hint_editor, self.vector, self.senses, STRETCH, spacing=2)
        )
        menu = menu_button(board, actions, _IN_MENU)
        buttons = column(row(self._turn, button(actions["done"], "framed"), menu), STRETCH)
        buttons.setContentsMargins(0, 2, 0, 0)
        self.lay_out(board, row(fields, buttons, grow=fields))

        self.overlays.explained.connect(board.show_key)
        self.overlays.sensed.connect(self.senses.setText)
        self._views.changed.connect(self._refresh_fog)
        board.route_drawn.connect(route_fitter.draw)
        route_fitter.drafting.connect(board.show_draft)
        route_fitter.remarked.connect(board.flash)
        actions["route"].toggled.connect(board.draw_routes)
        document.opened.connect(lambda: actions["arrange"].setChecked(True))
        for name, handler in {
            "as_hint": self._make_hint,
            "as_rule": self._make_rule,
            "new_rule": self._begin_rule,
            "done": self._finish,
            "to_start": self._sketch_start,
            "next_piece": board.select_next,
            "turn_piece": board.turn_selected,
            "fit": board.fit,
        }.items():
            actions[name].triggered.connect(handler)
        switches = actions["vector"].toggled, actions["fog"].toggled
        for signal in (document.changed, board.piece_selected, *switches):
            signal.connect(self._refresh)
        self._refresh()

    def _finish(self) -> None:
        state = self._document.state
        self._document.show(state.sketching(state.picture))
        self.board.select(None)

    def _begin_rule(self) -> None:
        self._finish()
        self._actions["arrange"].setChecked(True)
        self.board.flash("")

    def _make_hint(self) -> None:
        state = self._document.state
        if state.rule:
            self._document.edit("make the rule a hint", with_rule_as_hint(state, state.rule))

    def _make_rule(self) -> None:
        state = self._document.state
        if state.current:
            self._document.edit("make the hint a rule", with_hint_as_rule(state, state.current))

    def _sketch_start(self) -> None:
        self._document.edit(
            "reset the board", self._document.state.sketching(first_sketch(self._document.scenario))
        )

    def _refresh_fog(self) -> None:
        state = self._document.state
        agent = (
            fogged_agent(state.scenario, state.agent) if self._actions["fog"].isChecked() else None
        )
        pose = state.picture.get(agent.name) if agent else None
        self._views.want(state.scenario, agent, [pose[:2]] if pose else [])
        if (fog := pose and self._views.at(pose[:2])) is not self.board.scene.fog:
            self.board.show_fog(fog)

    def _refresh(self) -> None:
        state, actions = self._document.state, self._actions
        scenario, sap, rule = state.scenario, state.current, state.rule
        agent = scenario.agent(state.agent) if state.agent else None
        is_tactical = agent is not None and agent.is_tactical
        is_single_hint = sap is not None and sap.coached and not sap.play
        actions["new_rule"].setEnabled(is_tactical)
        actions["as_hint"].setEnabled(rule is not None and not state.missing)
        actions["as_rule"].setEnabled(
            is_tactical and is_single_hint and len(state.rules) < limits.RULES
        )
        selected = self.board.selected
        actions["turn_piece"].setEnabled(selected is not None and scenario.agent(selected).can_turn)
        self._turn.setVisible(any(agent.can_turn for agent in scenario.agents))
        self.subtitle.setText(_title(state))
        self.rule_editor.setVisible(rule is not None)
        self.hint_editor.setVisible(rule is None)
        has_numbers = rule is None and actions["vector"].isChecked()
        self.vector.setText(vector_text(scenario, sap) if sap else "")
        self.vector.setVisible(has_numbers and sap is not None)
        self.senses.setVisible(has_numbers and agent is not None and agent.is_extended)
        self._refresh_fog()
