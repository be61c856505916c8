"""What a picture cannot show: an agent's contact, mood and signals, and the details of a hint."""

from typing import Any

from PySide6.QtWidgets import QWidget

from xolemas.session.document import Document
from xolemas.widgets.basic_widgets import label
from xolemas.widgets.chips import WrappingRow
from xolemas.widgets.fields import DropDown, NumberField, ToggleButtons
from xolemas_core.model import Agent, Contact, limits
from xolemas_core.model.orders import usual_distance

_CONTACTS = {
    Contact.SEEN: "as drawn",
    Contact.REMEMBERED: "last seen there",
    Contact.UNKNOWN: "no contact",
}
_CONTACT = (
    "What it knows of the other side: "
    "what the picture shows, only where it was last seen, or nothing at all."
)


class AwarenessFields(WrappingRow):
    """Edits what an agent is aware of on the board, and its SAP's distance, signal and new mood.

    It shows only the fields that the agent has a use for. `distance` is to be laid out beside
    the action.
    """

    def __init__(self, document: Document) -> None:
        super().__init__()
        self._document = document
        self.contact = DropDown("Contact", _CONTACT, 9)
        self.contact.addItems(list(_CONTACTS.values()))
        self.heard = ToggleButtons[str]("Hears", 4)
        self.signal = DropDown(
            "Signal", "Teammates hear it in the next turn, and for as long as this card decides.", 9
        )
        self.mood = DropDown("Mood", "Its mood in this situation.", 6)
        self.become = DropDown("New mood", "The mood that it is in from its next choice.", 9)
        self.distance = NumberField("Distance", 0, limits.SIDE, "The distance of its tactic.")
        self.distance.setSuffix(" steps")
        self.distance.setFixedWidth(88)
        self.distance.setParent(self)
        self.distance.hide()
        self._when, self._hearing = label("Here:", "muted"), label("hearing", "muted")
        for field in (self.contact, self.heard, self.signal, self.mood, self.become):
            field.setParent(self)
            field.hide()
        self.mood.activated.connect(self._set_mood)
        self.become.activated.connect(self._set_become)
        self.distance.valueChanged.connect(lambda steps: self._change("distance", distance=steps))
        self.contact.activated.connect(lambda index: self._set(contact=list(_CONTACTS)[index]))
        self.heard.changed.connect(lambda signals: self._set(heard=frozenset(signals)))
        self.signal.activated.connect(self._set_signal)
        document.changed.connect(self._refresh)
        self._refresh()

    def _set(self, **changes: Any) -> None:
        state = self._document.state
        self._document.edit(
            f"change what {state.agent} knows",
            state.with_awareness(state.awareness._replace(**changes)),
        )

    @property
    def _agent(self) -> Agent:
        return self._document.scenario.agent(self._document.state.agent or "")

    def _set_mood(self, index: int) -> None:
        self._set(mood=self._agent.moods[index] if index else "")

    def _set_signal(self, index: int) -> None:
        self._change("signal", signal=("", *self._agent.signals)[index])

    def _set_become(self, index: int) -> None:
        self._change("new mood", become=("", *self._agent.moods)[index])

    def _change(self, what: str, **changes: Any) -> None:
        state = self._document.state
        if sap := state.current:
            self._document.edit(f"change the {what}", state.with_changed(sap, **changes))

    def _refresh(self) -> None:
        state = self._document.state
        if not state.agent:
            self.hide()
            return
        agent, sap, awareness = self._agent, state.current, state.awareness
        audible, moods, signals = state.scenario.level.audible(agent), agent.moods, agent.signals
        self.contact.setCurrentIndex(list(_CONTACTS).index(awareness.contact))
        self.mood.offer(list(moods), moods.index(awareness.mood) if awareness.mood else 0)
        self.heard.offer(
            {name: (name, f"In this situation it hears “{name}”.") for name in audible}
        )
        self.heard.show_chosen(awareness.heard)
        if sap:
            self.signal.offer(
                ["signal nothing", *(f"signal “{name}”" for name in signals)],
                ("", *signals).index(sap.signal),
            )
            self.become.offer(
                ["keep its mood", *(f"become {mood}" for mood in moods)],
                ("", *moods).index(sap.become),
            )
            usual = usual_distance(sap.action)
            self.distance.show_value(usual if sap.distance is None else sap.distance)
        self.distance.setVisible(bool(sap and usual_distance(sap.action)))
        is_useful: dict[QWidget, object] = {
            self.signal: sap and signals,
            self.become: sap and moods,
            self._when: agent.sight or audible or moods,
            self.contact: agent.sight,
            self.mood: moods,
            self._hearing: audible,
            self.heard: audible,
        }
        self.show_items([field for field, is_shown in is_useful.items() if is_shown])
        self.setVisible(any(is_useful.values()))
