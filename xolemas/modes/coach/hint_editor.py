"""The hint or learned card on the situation board, as a sentence of fields."""

from dataclasses import replace
from typing import Any

from PySide6.QtWidgets import QToolButton, QWidget

from xolemas.board.situation_board import SituationBoard
from xolemas.session.captions import order_phrase
from xolemas.session.document import Document
from xolemas.session.editing.repertoire import listed_orders
from xolemas.widgets.basic_widgets import label, tip
from xolemas.widgets.chips import WrappingRow
from xolemas.widgets.fields import CheckBox, DropDown, NumberField, ToggleButtons
from xolemas_core.model import Agent, Contact, Order, Sap, Tactic, limits
from xolemas_core.model.orders import usual_distance
from xolemas_core.model.sap import MUST_REACH

_CONTACTS = {
    Contact.SEEN: "with this in sight",
    Contact.REMEMBERED: "with this only remembered",
    Contact.UNKNOWN: "with nobody in sight",
}
_CONTACT = (
    "What it knows of the other side: "
    "what the board shows, only where they were last seen, or nothing at all."
)
_REACH = (
    "When the characters stand within so many cells of this picture, "
    "nothing learned can overrule this hint."
)
_MUST = (
    "Protects this hint, and makes learning steer the game into this situation, "
    "even if that loses. It steers only in games without chance."
)


class HintEditor(WrappingRow):
    """Edits a SAP in the order of a sentence: what is known, who, the action, and its effects.

    It shows only the fields that the character has a use for.
    """

    def __init__(self, document: Document, board: SituationBoard) -> None:
        super().__init__()
        self._document, self._board = document, board
        self.contact = DropDown("What it knows", _CONTACT)
        self.contact.addItems(list(_CONTACTS.values()))
        self.heard = ToggleButtons[str]("Hears", 4)
        self.mood = DropDown("Mood", "Its mood in this situation.", 8)
        self.agent = DropDown("Character", "The character that this card belongs to.", 5)
        self.action = DropDown("Action", "What it should do in this situation.", 11)
        self.action.setPlaceholderText("do what?")
        self.action.setMaxVisibleItems(len(Tactic))
        self.distance = NumberField("Distance", 0, limits.SIDE, "The distance of its tactic.")
        self.distance.setSuffix(" steps")
        self.distance.setFixedWidth(88)
        self.signal = DropDown(
            "Signal",
            "Teammates hear it in the next turn, and for as long as this card decides.",
            14,
        )
        self.become = DropDown("New mood", "The mood that it is in from its next choice.", 14)
        self.more = QToolButton()
        self.more.setText("Protect…")
        self.more.setCheckable(True)
        self.more.setObjectName("toggle")
        self.more.setToolTip(tip("Keep learning from overruling this hint."))
        self.reach = NumberField("Protected within", 0, limits.REACH, _REACH)
        self.reach.setPrefix("protected within ")
        self.reach.setSuffix(" cells")
        self.reach.setSpecialValueText("not protected")
        self.reach.setFixedWidth(190)
        self.must = CheckBox("Must happen", _MUST)
        self._here, self._hearing = label("Here,", "strong"), label("hearing", "muted")
        self._should = label("should", "strong")
        for field in self._usefulness(None, None):
            field.setParent(self)
            field.hide()

        self.contact.activated.connect(lambda index: self._know(contact=list(_CONTACTS)[index]))
        self.heard.changed.connect(lambda signals: self._know(heard=frozenset(signals)))
        self.mood.activated.connect(self._set_mood)
        self.agent.activated.connect(self._attach)
        self.action.activated.connect(self._choose_action)
        self.distance.valueChanged.connect(lambda steps: self._change("distance", distance=steps))
        self.signal.activated.connect(self._set_signal)
        self.become.activated.connect(self._set_become)
        self.reach.valueChanged.connect(lambda cells: self._change("protection", reach=cells))
        self.must.clicked.connect(self._set_must)
        self.more.toggled.connect(self._refresh)
        document.changed.connect(self._refresh)
        self._refresh()

    @property
    def _agent(self) -> Agent:
        return self._document.scenario.agent(self._document.state.agent or "")

    def _know(self, **changes: Any) -> None:
        state = self._document.state
        self._document.edit(
            f"change what {state.agent} knows",
            state.with_awareness(state.awareness._replace(**changes)),
        )

    def _change(self, what: str, **changes: Any) -> None:
        state = self._document.state
        if sap := state.current:
            self._document.edit(f"change the {what}", state.with_changed(sap, **changes))

    def _set_mood(self, index: int) -> None:
        self._know(mood=self._agent.moods[index] if index else "")

    def _set_signal(self, index: int) -> None:
        self._change("signal", signal=("", *self._agent.signals)[index])

    def _set_become(self, index: int) -> None:
        self._change("new mood", become=("", *self._agent.moods)[index])

    def _set_must(self, must: bool) -> None:
        if sap := self._document.state.current:
            reach = 0 if sap.must and sap.reach == MUST_REACH else sap.reach
            self._change("protection", must=must, reach=reach)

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
            self._board.flash(
                f"{agent.name} cannot {order_phrase(sap.order)} in this situation.", "danger"
            )
            self._refresh()

    def _choose_action(self, index: int) -> None:
        if name := self._document.state.agent:
            scenario = self._document.scenario
            self._board.give(name, listed_orders(scenario.level, scenario.agent(name))[index])
            self._refresh()

    def _usefulness(self, agent: Agent | None, sap: Sap | None) -> dict[QWidget, object]:
        """Return all fields in the order of the sentence, each with whether it is of use."""
        audible = agent and self._document.scenario.level.audible(agent)
        can_protect = agent and sap and sap.coached and not agent.is_tactical
        return {
            self._here: agent,
            self.contact: agent and agent.sight,
            self.mood: agent and agent.moods,
            self._hearing: audible,
            self.heard: audible,
            self.agent: agent,
            self._should: agent,
            self.action: agent,
            self.distance: sap and usual_distance(sap.action),
            self.signal: sap and agent and agent.signals,
            self.become: sap and agent and agent.moods,
            self.more: can_protect,
            self.reach: can_protect and self.more.isChecked(),
            self.must: can_protect and self.more.isChecked(),
        }

    def _refresh(self) -> None:
        state = self._document.state
        agent, sap = self._agent if state.agent else None, state.current
        if agent:
            self._show_situation(agent)
            self._show_order(agent, sap)
        self.show_items([field for field, use in self._usefulness(agent, sap).items() if use])

    def _show_situation(self, agent: Agent) -> None:
        state = self._document.state
        awareness, names = state.awareness, state.playbook_names
        self.contact.setCurrentIndex(list(_CONTACTS).index(awareness.contact))
        self.mood.offer(
            [f"while {mood}" for mood in agent.moods],
            agent.moods.index(awareness.mood) if awareness.mood else 0,
        )
        audible = state.scenario.level.audible(agent)
        self.heard.offer({name: (name, f"Press it if it hears “{name}” here.") for name in audible})
        self.heard.show_chosen(awareness.heard)
        self.agent.offer(names, names.index(agent.name))

    def _show_order(self, agent: Agent, sap: Sap | None) -> None:
        offered = listed_orders(self._document.scenario.level, agent)
        self.action.offer(
            list(map(order_phrase, offered)),
            offered.index(Order(sap.action, sap.place, target=sap.target)) if sap else -1,
        )
        if not sap:
            return
        self.signal.offer(
            ["and signal nothing", *(f"and signal “{name}”" for name in agent.signals)],
            ("", *agent.signals).index(sap.signal),
        )
        self.become.offer(
            ["and keep its mood", *(f"and become {mood}" for mood in agent.moods)],
            ("", *agent.moods).index(sap.become),
        )
        usual = usual_distance(sap.action)
        self.distance.show_value(usual if sap.distance is None else sap.distance)
        self.reach.show_value(sap.reach)
        self.must.setChecked(sap.must)
