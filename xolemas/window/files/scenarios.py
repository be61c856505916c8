"""Opening and saving the scenario."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QMenu

from xolemas.board.sprites import sprite_problems
from xolemas.session.document import Document
from xolemas.session.editing.level_edits import blank_scenario
from xolemas.widgets.basic_widgets import Actions, Button, ask
from xolemas.window.files.dialogs import FileDialogs
from xolemas.window.preferences import Preferences
from xolemas_core.files.checkpoint import is_checkpoint
from xolemas_core.files.file_kinds import FileKind
from xolemas_core.files.safe_writing import copy_remark, is_same_file
from xolemas_core.files.scenario_reader import load_scenario
from xolemas_core.files.scenario_writer import save_scenario
from xolemas_core.files.shipped_scenarios import find_scenario, shipped_scenarios
from xolemas_core.levels.reader import is_level
from xolemas_core.model import Scenario

_MOST_PROBLEMS = 3


class ScenarioFiles(QObject):
    """Opens and saves scenarios, and asks before unsaved work is lost."""

    leaving = Signal()
    """The scenario may be about to go, so whatever is under way should put its work into it."""
    own_file_opened = Signal()
    level_given = Signal(Path)
    """What was to be opened is a level, which needs importing."""
    checkpoint_given = Signal(Path)

    def __init__(
        self, dialogs: FileDialogs, document: Document, preferences: Preferences, actions: Actions
    ) -> None:
        super().__init__(dialogs)
        self._dialogs = dialogs
        self._document = document
        self._preferences = preferences
        self.guards: list[Callable[[], bool]] = []
        """Each may ask about unsaved work, and says whether to go on."""
        self.unsaved_runs: Callable[[], list[str]] = list
        """Gives a sentence on each team that is unsaved without the user having changed it."""
        self.is_scratch = False
        """Whether the open scenario is only for trying things, and so is not worth keeping."""
        self._is_opening_scratch = False
        document.opened.connect(self._follow_document)
        document.saved.connect(self._follow_document)
        self.recent = QMenu(dialogs.window)
        self.recent.aboutToShow.connect(self._list_recent)
        actions["recent"].setMenu(self.recent)
        for name, handler in {
            "open": self._ask_open,
            "save": self.save,
            "save_as": lambda: self._save_as(""),
        }.items():
            actions[name].triggered.connect(handler)

    def new(self) -> bool:
        """Begin a blank scenario, and return whether the old one could be left."""
        if is_allowed := self.may_discard():
            self._document.open(blank_scenario(), None)
        return is_allowed

    def open_scratch(self, scenario: Scenario) -> None:
        """Open a scenario that is never asked about or autosaved, unless the user saves it."""
        self._is_opening_scratch = True
        self._document.open(scenario, None)
        self._is_opening_scratch = False

    def end_scratch(self) -> None:
        """Let further changes to a scratch scenario count as unsaved work."""
        if self.is_scratch:
            self._document.mark_saved(None)

    def _follow_document(self) -> None:
        self.is_scratch = self._is_opening_scratch

    def open(self, name: str | Path) -> bool:
        """Open a file or a shipped scenario, and return whether it is now the open scenario."""
        shown = self._document.scenario.name
        with self._dialogs.noticing(
            f"That file could not be opened as a scenario, so this is still “{shown}”."
        ):
            path = find_scenario(str(name)).absolute()
            if (is_run := is_checkpoint(path)) or is_level(path):
                (self.checkpoint_given if is_run else self.level_given).emit(path)
                return False
            scenario, stamp = load_scenario(path), self._document.stamp
            if not self.may_discard():
                return False
            if self._document.stamp != stamp:  # the question may have saved to this very file
                scenario = load_scenario(path)
            is_shipped = path in shipped_scenarios().values()
            self._document.open(scenario, None if is_shipped else path)
            if is_shipped:
                self._preferences.note_open(path)
            else:
                self._preferences.note_file(path)
                self.own_file_opened.emit()
            if problems := sprite_problems(scenario):
                self._dialogs.failed.emit("\n".join(problems[:_MOST_PROBLEMS]))
            return True
        return False

    def save(self) -> bool:
        """Save the scenario, asking where if need be. Return whether it was saved."""
        if not (path := self._document.path):
            return self._save_as("")
        if not self._document.is_changed_outside():
            return self._save_to(path)
        question = (
            f"{path.name} was changed outside this window. "
            "Saving over it keeps that version as a copy."
        )
        choices = {Button.Save: "Save under another name…", Button.Discard: "Save over it"}
        answer = ask(self._dialogs.window, "Changed outside", question, choices)
        return (
            self._save_as("copy")
            if answer == Button.Save
            else answer == Button.Discard and self._save_to(path)
        )

    def _save_as(self, ending: str) -> bool:
        path = self._dialogs.ask_new("Save the scenario", FileKind.SCENARIO, ending)
        return path is not None and self._save_to(path)

    def may_discard(self) -> bool:
        """Return whether the scenario may be left, asking first if there is unsaved work."""
        self.leaving.emit()
        if self.is_scratch:
            return True
        if self._document.is_modified:
            answer = self._ask_about_changes()
            if answer != Button.Save:  # whoever discards their work needs no second question
                return answer == Button.Discard
            if not self.save():
                return False
        return all(guard() for guard in self.guards)

    def _ask_about_changes(self) -> int:
        name, unsaved, runs = (
            self._document.scenario.name,
            self._document.unsaved,
            self.unsaved_runs(),
        )
        opening = (
            f"Save the team that learned earlier with “{name}”?"
            if runs and unsaved == "teams"
            else f"Save your changes to “{name}”?\n\n"
            f"Unless you save, these changes are lost: {unsaved}."
        )
        question = "\n\n".join((opening, *runs))
        return ask(
            self._dialogs.window,
            "Unsaved changes",
            question,
            {Button.Save: "Save", Button.Discard: "Discard"},
        )

    def _save_to(self, path: Path) -> bool:
        with self._dialogs.noticing("The scenario was not saved."):
            document = self._document
            is_update = (
                bool(document.path and is_same_file(path, document.path))
                and not document.is_changed_outside()
            )
            text, copy, problem = save_scenario(document.as_written, path, is_update)
            document.mark_saved(path, text)
            self._preferences.note_file(path)
            self._dialogs.confirm_save(f"Saved {path.name}", copy)
            if problem:
                self._dialogs.failed.emit(
                    f"{path.name} was saved. {problem} {copy_remark(copy.name) if copy else ''}"
                )
            return True
        return False

    def _ask_open(self) -> None:
        if path := self._dialogs.ask_old("Open a scenario", "scenario", "level", "checkpoint"):
            self.open(path)

    def _list_recent(self) -> None:
        self.recent.clear()
        for number, path in enumerate(self._preferences.recent, 1):
            action = self.recent.addAction(
                f"&{number}  " + f"{path.name}   ({path.parent})".replace("&", "&&")
            )
            action.triggered.connect(lambda _=False, path=path: self.open(path))
        if self.recent.isEmpty():
            self.recent.addAction("No files yet").setEnabled(False)
