"""What a picture cannot show: whether the agent has contact, what it hears, and what it signals."""

from typing import Any

from PySide6.QtWidgets import QWidget

from xolemas.session.document import Document
from xolemas.widgets.basic_widgets import STRETCH, label, row
from xolemas.widgets.fields import DropDown, ToggleButtons
from xolemas_core.model import Contact

_CONTACTS = {
    Contact.SEEN: "as drawn",
    Contact.REMEMBERED: "last seen there",
    Contact.UNKNOWN: "no contact",
}
_CONTACT = (
    "What it knows of the other side: "
    "what the picture shows, only where it was last seen, or nothing at all."
)


class AwarenessFields(QWidget):
    """Edits a SAP's contact and signals. It shows only for an agent that has such."""

    def __init__(self, document: Document) -> None:
        super().__init__()
        self._document = document
        self.contact = DropDown("Contact", _CONTACT, 9)
        self.contact.addItems(list(_CONTACTS.values()))
        self.heard = ToggleButtons[str]("Hears", 4)
        self.signal = DropDown(
            "Signal", "Teammates hear it in the next turn, and for as long as this SAP decides.", 9
        )
        self._and, self._when, self._hearing = (
            label(word, "muted") for word in ("and", "when", "hearing")
        )
        self.setLayout(
            row(
                self._and, self.signal, self._when, self.contact, self._hearing, self.heard, STRETCH
            )
        )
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

    def _set_signal(self, index: int) -> None:
        state = self._document.state
        if sap := state.current:
            signal = ("", *state.scenario.agent(sap.agent).signals)[index]
            self._document.edit("change the signal", state.with_changed(sap, signal=signal))

    def _refresh(self) -> None:
        state = self._document.state
        agent = state.scenario.agent(state.agent) if state.agent else None
        audible, signals = (
            (state.scenario.level.audible(agent), agent.signals) if agent else ((), ())
        )
        has_sight = bool(agent and agent.sight)
        self.setVisible(bool(has_sight or audible or signals))
        self._and.setVisible(bool(signals))
        self._when.setVisible(has_sight or bool(audible))
        self.contact.setVisible(has_sight)
        self.contact.setCurrentIndex(list(_CONTACTS).index(state.awareness.contact))
        self._hearing.setVisible(bool(audible))
        self.heard.offer(
            {name: (name, f"In this situation a teammate signals “{name}”.") for name in audible}
        )
        self.heard.show_chosen(state.awareness.heard)
        self.signal.setVisible(bool(signals))
        self.signal.setEnabled(state.current is not None)
        raised = ("", *signals).index(state.current.signal) if state.current else 0
        self.signal.offer(["signal nothing", *(f"signal “{name}”" for name in signals)], raised)
