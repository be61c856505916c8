"""The situation panel: the tray, the board, and the SAP on it in words."""

from dataclasses import replace

from PySide6.QtCore import Qt

from xolemas.board.situation_board import SituationBoard
from xolemas.modes.coach.awareness_fields import AwarenessFields
from xolemas.modes.coach.piece_tray import PieceTray
from xolemas.modes.coach.situation_overlays import SituationOverlays
from xolemas.session.captions import order_phrase, vector_text
from xolemas.session.document import Document
from xolemas.session.editing.route_fitter import RouteFitter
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
)
from xolemas.widgets.fields import CheckBox, DropDown, NumberField
from xolemas_core.model import limits
from xolemas_core.model.sap import MUST_REACH

_REACH = (
    "Protects this SAP: when the board is within so many cells of its picture, "
    "nothing learned can overrule it."
)
_MUST = (
    "Within its reach, nothing learned overrules this SAP. "
    "Without chance, learning steers for it, even to lose."
)
_VECTOR = (
    "The action's number, then for each agent its offset from the observer, "
    "its facing and its role."
)


class SituationPanel(Panel):
    """Holds the situation board, its tray, and the fields of the SAP on it."""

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
        self.agent = DropDown("Agent", "The agent that this SAP belongs to.", 4)
        self.action = DropDown("Action", "What the agent should do in this situation.", 11)
        self.action.setPlaceholderText("do what?")
        self.reach = NumberField("Reach", 0, limits.REACH, _REACH)
        self.reach.setPrefix("reach ")
        self.reach.setFixedWidth(82)
        self.must = CheckBox("Must", _MUST)
        self.must.clicked.connect(self._set_must)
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
            label("Situation", "heading"), self.state, row(*tools, spacing=1), grow=self.state
        )
        sentence = self.agent, label("should"), self.action, STRETCH, self.must, self.reach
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
        self.fill(
            column(
                heading,
                middle,
                self.key,
                self.senses,
                self.vector,
                self.awareness_fields,
                row(*sentence),
                spacing=4,
                grow=middle,
            )
        )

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
            actions["vector"].toggled,
            actions["fog"].toggled,
            self.board.piece_selected,
        ):
            signal.connect(self._refresh)
        self._refresh()

    def _finish(self) -> None:
        state = self._document.state
        self._document.show(state.sketching(state.picture))
        self.board.select(None)

    def _sketch_start(self) -> None:
        self._document.edit(
            "reset the board", self._document.state.sketching(first_sketch(self._document.scenario))
        )

    def _attach(self, index: int) -> None:
        """Hand the SAP being edited to another agent, or else open that agent's playbook."""
        state, agent = self._document.state, self._document.scenario.level.coachable[index]
        if not (state.editing and (sap := state.current)):
            self._document.show(state.with_agent(agent.name))
        elif state.scenario.level.allows(replace(sap, agent=agent.name)):
            handed = state.with_changed(sap, agent=agent.name)
            self._document.edit(
                f"attach SAP to {agent.name}",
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
            self.board.give(name, scenario.level.orders(scenario.agent(name))[index])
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

    def _refresh(self) -> None:
        state = self._document.state
        scenario, sap = state.scenario, state.current
        names = [agent.name for agent in scenario.level.coachable]
        offered = scenario.level.orders(scenario.agent(state.agent)) if state.agent else []
        self.agent.offer(names, names.index(state.agent) if state.agent else -1)
        self.action.offer(
            list(map(order_phrase, offered)),
            offered.index(sap.order._replace(signal="")) if sap else -1,
        )
        self.senses.setVisible(bool(state.agent and scenario.agent(state.agent).is_extended))
        self._refresh_fog()
        self.reach.show_value(sap.reach if sap else 0)
        for field in (self.reach, self.must):
            field.setEnabled(sap is not None and sap.coached)
        self.must.setChecked(sap is not None and sap.must)
        if sap and state.editing:
            self.state.setText(f"Editing {'SAP' if sap.coached else 'learned'} {state.number(sap)}")
        elif state.play:
            self.state.setText(state.play.name)
        else:
            self.state.setText(
                f"SAP {state.number(sap)}. Move a piece to start another."
                if sap
                else "New: draw an action"
            )
        self._done.setVisible(state.editing is not None)
        self._turn.setVisible(any(agent.can_turn for agent in scenario.agents))
        selected = self.board.selected
        self._actions["turn_piece"].setEnabled(
            selected is not None and scenario.agent(selected).can_turn
        )
        self.vector.setText(
            vector_text(scenario, sap) if sap else "Draw an action to see its vector."
        )
        self.vector.setVisible(self._actions["vector"].isChecked())
