"""The open scenario."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import QObject, Signal
from PySide6.QtGui import QUndoCommand, QUndoStack

from xolemas.document.desk import Desk
from xolemas_core.model import Scenario, Team


class _Swap(QUndoCommand):
    """The one undo command: it puts one desk in place of another."""

    def __init__(self, text: str, show: Callable[[Desk], None], before: Desk, after: Desk) -> None:
        super().__init__(text)
        self._show, self._before, self._after = show, before, after

    def redo(self) -> None:
        self._show(self._after)

    def undo(self) -> None:
        self._show(self._before)


class Document(QObject):
    opened = Signal()
    """Another scenario has taken the place of the last. `changed` follows."""
    changed = Signal()
    """Anything at all, the selection included."""
    scenario_edited = Signal()
    team_loaded = Signal()

    def __init__(self, scenario: Scenario, parent: QObject | None = None) -> None:
        super().__init__(parent)
        self.undo_stack = QUndoStack(self)
        self.open(scenario, None)

    @property
    def scenario(self) -> Scenario:
        return self.desk.scenario

    @property
    def is_modified(self) -> bool:
        return self.scenario != self._saved

    def open(self, scenario: Scenario, path: Path | None) -> None:
        """A shipped scenario has no path, so that it is never saved over."""
        self.undo_stack.clear()
        self.desk = Desk.of(scenario)
        self.path = path
        self.loaded_team: Team | None = None
        self._saved = scenario
        self.opened.emit()
        self.changed.emit()

    def mark_saved(self, path: Path) -> None:
        self.path, self._saved = path, self.scenario
        self.changed.emit()

    def load_team(self, team: Team) -> None:
        self.loaded_team = team
        self.team_loaded.emit()

    def edit(self, text: str, desk: Desk) -> None:
        """One undoable step, unless it changes nothing but the selection."""
        if (desk.scenario, desk.picture) == (self.scenario, self.desk.picture):
            self.show(desk)
        else:
            self.undo_stack.push(_Swap(text, self.show, self.desk, desk))

    def show(self, desk: Desk) -> None:
        """Changes the selection, which is no step of its own."""
        before, self.desk = self.scenario, desk
        if desk.scenario != before:
            self.scenario_edited.emit()
        self.changed.emit()
