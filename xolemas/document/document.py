"""The open scenario."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import QObject, Signal
from PySide6.QtGui import QUndoCommand, QUndoStack

from xolemas.document.desk import Desk
from xolemas.document.naming import fresh_name
from xolemas.document.shelf import KeptTeam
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
    """The scenario, or the handover."""
    level_changed = Signal()
    """By an edit or by opening, after the signal for that: what was worked out for the old level is void."""
    team_loaded = Signal()
    shelf_changed = Signal()

    def __init__(self, scenario: Scenario, parent: QObject | None = None) -> None:
        super().__init__(parent)
        self.undo_stack = QUndoStack(self)
        self.open(scenario, None)

    @property
    def scenario(self) -> Scenario:
        return self.desk.scenario

    @property
    def loaded_team(self) -> Team | None:
        return self.loaded.on(self.scenario) if self.loaded else None

    @property
    def is_modified(self) -> bool:
        return self.scenario != self._saved

    def open(self, scenario: Scenario, path: Path | None, *, is_unsaved: bool = False) -> None:
        """A shipped scenario has no path, so that it is never saved over. An unsaved one counts as modified."""
        self.undo_stack.clear()
        self.desk = Desk.of(scenario)
        self.path = path
        self.shelf: list[KeptTeam] = []
        self.loaded: KeptTeam | None = None
        self._saved = None if is_unsaved else scenario
        self.opened.emit()
        self.level_changed.emit()
        self.changed.emit()

    def mark_saved(self, path: Path) -> None:
        self.path, self._saved = path, self.scenario
        self.changed.emit()

    def keep_team(self, name: str, team: Team, made_for: Scenario | None = None) -> KeptTeam:
        kept = KeptTeam(fresh_name(name, (other.name for other in self.shelf)), team, made_for or self.scenario)
        self.shelf.append(kept)
        self.shelf_changed.emit()
        return kept

    def drop_team(self, kept: KeptTeam) -> None:
        self.shelf.remove(kept)
        self.loaded = None if self.loaded is kept else self.loaded
        self.shelf_changed.emit()

    def load_team(self, kept: KeptTeam) -> None:
        self.loaded = kept
        self.team_loaded.emit()

    def edit(self, text: str, desk: Desk) -> None:
        """One undoable step, unless it changes nothing but the selection."""
        if (desk.scenario, desk.situation, desk.handover) == (self.scenario, self.desk.situation, self.desk.handover):
            self.show(desk)
        else:
            self.undo_stack.push(_Swap(text, self.show, self.desk, desk))

    def show(self, desk: Desk) -> None:
        """Changes the selection, which is no step of its own."""
        before, self.desk = self.desk, desk
        if (desk.scenario, desk.handover) != (before.scenario, before.handover):
            self.scenario_edited.emit()
        if desk.scenario.level != before.scenario.level:
            self.level_changed.emit()
        self.changed.emit()
