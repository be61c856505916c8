"""The scenario's doubles: which is chosen, and how the player's own grows."""

from PySide6.QtCore import QObject, Signal

from xolemas.document import Document
from xolemas.document.doubles import with_double, with_take
from xolemas.panels.play.bout import Bout
from xolemas.panels.widgets import Actions
from xolemas_core.capture.ladder import fitted
from xolemas_core.model import Double, Take


class Doubles(QObject):
    changed = Signal()

    def __init__(self, document: Document, bout: Bout, actions: Actions, parent: QObject) -> None:
        super().__init__(parent)
        self._document, self._bout, self._grows, self._chosen = document, bout, actions["grow_double"], ""
        self._known: object = None
        bout.finished.connect(self._keep)
        document.changed.connect(self._follow)

    @property
    def chosen(self) -> Double | None:
        doubles = self._document.scenario.doubles
        return next((double for double in doubles if double.name == self._chosen), doubles[-1] if doubles else None)

    @property
    def is_growing(self) -> bool:
        return bool(self._grows.isChecked() and self._bout.is_live and self._bout.take and self._bout.take.turns)

    @property
    def growing(self) -> Double | None:
        """The player's double with the moves of the live game."""
        take, moves = self._bout.take, self._bout.moves if self.is_growing else None
        return self.own(take).joined([moves]) if take and moves else None

    def own(self, take: Take) -> Double:
        name = take.double_name
        return next((double for double in self._document.scenario.doubles if double.name == name), Double(name))

    def agent_for(self, double: Double) -> str:
        """The agent that is played if it has the double's role, or else the first that has."""
        return min((self._bout.agent, *self._bout.playable), key=lambda agent: agent.role is not double.role).name

    def choose(self, name: str) -> None:
        self._chosen = name
        self._follow()

    def put(self, text: str, double: Double) -> None:
        self._chosen = double.name
        self._document.edit(text, with_double(self._document.desk, double))

    def _keep(self, take: Take, moves: Double) -> None:
        desk = with_take(self._document.desk, take)
        if self._grows.isChecked():
            double = fitted(self.own(take).joined([moves]))
            self._chosen, desk = double.name, with_double(desk, double)
        self._document.edit(f"keep {take.name}", desk)

    def _follow(self) -> None:
        if (known := (self._document.scenario.doubles, self.chosen)) != self._known:
            self._known = known
            self.changed.emit()
