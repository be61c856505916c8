"""The situation panel: the tray, the board, and the SAP on it in words."""

from dataclasses import replace

from PySide6.QtCore import Qt

from xolemas.board.situation import SituationBoard
from xolemas.board.wording import order_phrase, vector_text
from xolemas.document import Document
from xolemas.document.sketches import first_sketch
from xolemas.jobs.engine import Engine
from xolemas.panels.circumstances import Circumstances
from xolemas.panels.drafter import Drafter
from xolemas.panels.fields import Choice, Number, Switch
from xolemas.panels.fog import Views, fogged_agent
from xolemas.panels.lineup import Lineup
from xolemas.panels.outlook import Outlook
from xolemas.panels.tray import Tray
from xolemas.panels.widgets import STRETCH, Actions, Panel, ShortLabel, button, column, label, row
from xolemas.theme import Theme
from xolemas_core.model import limits
from xolemas_core.model.sap import MUST_REACH

_REACH = "Protects this SAP: when the board is within so many cells of its picture, nothing learned can overrule it."
_MUST = "Within its reach, nothing learned overrules this SAP. Without chance, learning steers for it, even to lose."
_VECTOR = "The action's number, then for each agent its offset from the observer, its facing and its role."


class SituationPanel(Panel):
    def __init__(
        self, theme: Theme, document: Document, lineup: Lineup, drafter: Drafter, engine: Engine, actions: Actions
    ) -> None:
        super().__init__()
        self._document, self._actions = document, actions
        self.board = SituationBoard(theme, document)
        self.tray = Tray(theme, document, self.board)
        self.state = ShortLabel(style="muted")
        self._done = button(actions["done"], "framed")
        self._turn = button(actions["turn_piece"])
        self.agent = Choice("Agent", "The agent that this SAP belongs to.", 4)
        self.action = Choice("Action", "What the agent should do in this situation.", 11)
        self.action.setPlaceholderText("do what?")
        self.reach = Number("Reach", 0, limits.REACH, _REACH)
        self.reach.setPrefix("reach ")
        self.reach.setFixedWidth(82)
        self.must = Switch("Must", _MUST)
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
        heading = row(label("Situation", "heading"), self.state, row(*tools, spacing=1), grow=self.state)
        sentence = self.agent, label("should"), self.action, STRETCH, self.must, self.reach
        self.outlook, self.key = Outlook(self.board, document, lineup, engine, actions), ShortLabel(style="small")
        self.circumstances, self.senses = Circumstances(document), ShortLabel(style="small", lines=2)
        self._views = Views(engine, self)
        modes = [button(actions[name], "framed") for name in ("arrange", "route")]
        for mode in modes:
            mode.setFixedWidth(self.tray.width())
        middle = row(column(*modes, self.tray, spacing=4, grow=self.tray), self.board, grow=self.board)
        self.fill(
            column(
                heading,
                middle,
                self.key,
                self.senses,
                self.vector,
                self.circumstances,
                row(*sentence),
                spacing=4,
                grow=middle,
            )
        )

        self.outlook.explained.connect(self.key.setText)
        self.outlook.sensed.connect(self.senses.setText)
        self._views.changed.connect(self._refresh_fog)
        self.board.route_drawn.connect(drafter.draw)
        drafter.drafting.connect(self.board.show_draft)
        drafter.remarked.connect(self.board.flash)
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
        for signal in (document.changed, actions["vector"].toggled, actions["fog"].toggled, self.board.piece_selected):
            signal.connect(self._refresh)
        self._refresh()

    def _finish(self) -> None:
        desk = self._document.desk
        self._document.show(desk.sketching(desk.picture))
        self.board.select(None)

    def _sketch_start(self) -> None:
        self._document.edit("reset the board", self._document.desk.sketching(first_sketch(self._document.scenario)))

    def _attach(self, index: int) -> None:
        """Hands the SAP that is being edited to another agent; with none, it only opens that agent's playbook."""
        desk, agent = self._document.desk, self._document.scenario.coachable[index]
        if not (desk.editing and (sap := desk.current)):
            self._document.show(desk.with_agent(agent.name))
        elif desk.scenario.allows(replace(sap, agent=agent.name)):
            handed = desk.with_changed(sap, agent=agent.name)
            self._document.edit(
                f"attach SAP to {agent.name}", handed.showing(replace(sap, agent=agent.name), handed.team)
            )
        else:
            self.board.flash(f"{agent.name} cannot {order_phrase(sap.order)} in this situation.", "danger")
            self._refresh()

    def _choose_action(self, index: int) -> None:
        if name := self._document.desk.agent:
            scenario = self._document.scenario
            self.board.give(name, scenario.orders(scenario.agent(name))[index])
            self._refresh()

    def _set_reach(self, reach: int) -> None:
        desk = self._document.desk
        if desk.current:
            self._document.edit("change reach", desk.with_changed(desk.current, reach=reach))

    def _set_must(self, must: bool) -> None:
        desk = self._document.desk
        if sap := desk.current:
            reach = 0 if sap.must and sap.reach == MUST_REACH else sap.reach
            self._document.edit("change Must", desk.with_changed(sap, must=must, reach=reach))

    def _refresh_fog(self) -> None:
        desk = self._document.desk
        agent = fogged_agent(desk.scenario, desk.agent) if self._actions["fog"].isChecked() else None
        pose = desk.picture.get(agent.name) if agent else None
        self._views.want(desk.scenario, agent, [pose[:2]] if pose else [])
        if (fog := pose and self._views.at(pose[:2])) is not self.board.scene.fog:
            self.board.show_fog(fog)

    def _refresh(self) -> None:
        desk = self._document.desk
        scenario, sap = desk.scenario, desk.current
        names = [agent.name for agent in scenario.coachable]
        offered = scenario.orders(scenario.agent(desk.agent)) if desk.agent else []
        self.agent.offer(names, names.index(desk.agent) if desk.agent else -1)
        self.action.offer(list(map(order_phrase, offered)), offered.index(sap.order._replace(signal="")) if sap else -1)
        self.senses.setVisible(bool(desk.agent and scenario.agent(desk.agent).is_extended))
        self._refresh_fog()
        self.reach.show_value(sap.reach if sap else 0)
        for field in (self.reach, self.must):
            field.setEnabled(sap is not None and sap.coached)
        self.must.setChecked(sap is not None and sap.must)
        if sap and desk.editing:
            self.state.setText(f"Editing {'SAP' if sap.coached else 'learned'} {desk.number(sap)}")
        elif desk.play:
            self.state.setText(desk.play.name)
        else:
            self.state.setText(
                f"SAP {desk.number(sap)}. Move a piece to start another." if sap else "New: draw an action"
            )
        self._done.setVisible(desk.editing is not None)
        self._turn.setVisible(any(agent.can_turn for agent in scenario.agents))
        selected = self.board.selected
        self._actions["turn_piece"].setEnabled(selected is not None and scenario.agent(selected).can_turn)
        self.vector.setText(vector_text(scenario, sap) if sap else "Draw an action to see its vector.")
        self.vector.setVisible(self._actions["vector"].isChecked())
