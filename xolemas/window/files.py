"""Opening and saving. Whatever goes wrong becomes a notice, and what is open stays as it was."""

import hashlib
import re
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import partial
from pathlib import Path

from PySide6.QtCore import QObject, Qt, Signal
from PySide6.QtWidgets import QFileDialog, QMenu, QMessageBox, QWidget

from xolemas.document import Document
from xolemas.document.level import blank_scenario
from xolemas.jobs.engine import Lane
from xolemas.jobs.inquiry import Inquiry
from xolemas.jobs.run import Run
from xolemas.jobs.snapshot import Snapshot
from xolemas.jobs.tasks import transplant_task
from xolemas.window.preferences import Preferences, data_folder
from xolemas_core.files.scenario_reader import load_scenario
from xolemas_core.files.scenario_writer import save_scenario
from xolemas_core.files.shipped import find_scenario, shipped_scenarios
from xolemas_core.files.team import load_team, save_team
from xolemas_core.files.text import check_writable
from xolemas_core.levels.reader import SHARED_SUFFIXES, SUFFIXES, is_level
from xolemas_core.model import InputError, Scenario, Team

_FILTERS = {
    "toml": "Scenarios (*.toml)",
    "json": "Teams (*.json)",
    "recording": "Games (*.json)",
    "brain": "Doubles (*.json)",
    "gif": "Animations (*.gif)",
    "png": "Pictures (*.png)",
    "csv": "Tables (*.csv)",
    "level": f"Levels ({' '.join(f'*{suffix}' for suffix in SUFFIXES + SHARED_SUFFIXES)})",
}
_LAST_TEAM = "The last run's team"
_Button = QMessageBox.StandardButton


def _last_team_file(scenario: Scenario) -> Path:
    name = hashlib.sha256(repr((scenario.name, [agent.name for agent in scenario.agents])).encode()).hexdigest()[:16]
    return data_folder() / "last-teams" / f"{name}.json"


def slug(name: str) -> str:
    return re.sub(r"\W+", "-", name.lower()).strip("-")


class Files(QObject):
    failed = Signal(str)
    succeeded = Signal(str)
    remarked = Signal(str)
    leaving = Signal()
    """The scenario may be about to go, so whatever is under way should put its work into it."""
    level_given = Signal(Path)
    """What was to be opened is a level, which needs importing."""

    def __init__(self, window: QWidget, document: Document, run: Run, preferences: Preferences) -> None:
        super().__init__(window)
        self._window, self._document, self._run = window, document, run
        self._folder, self._preferences = Path.cwd(), preferences
        run.retired.connect(self._shelve)
        run.discarding.connect(self._keep_last_team)

    def new(self) -> bool:
        if is_allowed := self.may_discard():
            self._document.open(blank_scenario(), None)
        return is_allowed

    def open(self, name: str | Path) -> bool:
        """A file, or a shipped scenario."""
        with self.noticing("That file could not be opened as a scenario."):
            path = find_scenario(str(name)).absolute()
            if is_level(path):
                self.level_given.emit(path)
                return False
            load_scenario(path)
            # It is read again after the question, which may have saved to this very file.
            if self.may_discard():
                self._document.open(load_scenario(path), None if path in shipped_scenarios().values() else path)
                if self._document.path:
                    self._preferences.note_file(path)
                    self._bring_back_last_team()
                else:
                    self._preferences.note_open(path)
                return True
        return False

    def list_recent(self, menu: QMenu) -> None:
        menu.clear()
        for number, path in enumerate(self._preferences.recent, 1):
            action = menu.addAction(f"&{number}  " + f"{path.name}   ({path.parent})".replace("&", "&&"))
            action.triggered.connect(lambda _=False, path=path: self.open(path))
        if menu.isEmpty():
            menu.addAction("No files yet").setEnabled(False)

    def ask_open(self) -> None:
        if path := self._ask("Open a scenario", "toml"):
            self.open(path)

    def ask_scenario(self, title: str) -> Path | None:
        return self._ask(title, "toml")

    def ask_level(self, title: str) -> Path | None:
        return self._ask(title, "level")

    def save(self) -> bool:
        return self._save_to(self._document.path) if self._document.path else self.save_as()

    def save_as(self) -> bool:
        path = self._ask("Save the scenario", "toml", proposal=self._stem())
        return path is not None and self._save_to(path)

    def load_team(self) -> None:
        if path := self._ask("Load a team", "json"):
            self.open_team(path, path.stem)

    def load_last_team(self) -> None:
        if (path := _last_team_file(self._document.scenario)).exists():
            self.open_team(path, _LAST_TEAM)
        else:
            self.failed.emit("No earlier run of this scenario has caught the prey.")

    def _bring_back_last_team(self) -> None:
        """Unasked, so one that no longer fits the scenario is passed over in silence."""
        with suppress(InputError):
            team = load_team(_last_team_file(self._document.scenario), self._document.scenario)
            self._take_team(_LAST_TEAM, team)
            self.remarked.emit("The team of your last run is loaded. Shift+F5 learns on from it.")

    def open_team(self, path: Path, name: str) -> None:
        with self.noticing("The team was not loaded."):
            team = load_team(path, self._document.scenario)
            self._take_team(name, team)
            self.succeeded.emit(f"Loaded “{name}”" + (", from another level" if team.home else ""))

    def _take_team(self, name: str, team: Team) -> None:
        """One from another level first gets pictures of this one."""
        document, scenario = self._document, self._document.scenario
        if not team.home:
            document.load_team(document.keep_team(name, team))
            return
        inquiry = Inquiry(self._run.engine, Lane.QUICK, self)
        inquiry.answered.connect(lambda moved: document.load_team(document.keep_team(name, moved, scenario)))
        inquiry.refused.connect(lambda why: self.failed.emit(f"The team was not loaded.\n{why}"))
        document.opened.connect(inquiry.cancel)
        inquiry.ask(partial(transplant_task, scenario, team))

    def _shelve(self, snapshot: Snapshot, is_outgrown: bool) -> None:
        if snapshot.team.learned:
            kept = self._document.keep_team("Earlier run", snapshot.team, snapshot.scenario)
            if is_outgrown:
                self._document.load_team(kept)
                self.remarked.emit(
                    f"The run has ended. Its team is loaded as “{kept.name}”: Shift+F5 learns on from it."
                )

    def _keep_last_team(self, scenario: Scenario, snapshot: Snapshot) -> None:
        """So that no question needs asking when a run is replaced or closed."""
        if snapshot.score.wins or snapshot.favours_prey:
            path = _last_team_file(scenario)
            with suppress(OSError):
                path.parent.mkdir(parents=True, exist_ok=True)
            with self.noticing("The last run's team was not kept."):
                save_team(snapshot.team, path, snapshot.scenario)
                self.remarked.emit("The last run's team is kept: File > Load the last successful run's team.")

    def save_team(self) -> None:
        """The best team as it is when asked; without a run, the loaded team or else the coaching."""
        document, snapshot = self._document, self._run.snapshot
        team = snapshot.team if snapshot else document.loaded_team or document.scenario.coached_team
        kind = "best team" if snapshot else "loaded team" if document.loaded_team else "coaching as a team"
        if path := self._ask(f"Save the {kind}", "json", proposal=f"{self._stem()}-team"):
            with self.noticing("The team was not saved."):
                check_writable(path, spare=[document.path] if document.path else [])
                save_team(team, path, document.scenario)
                self.succeeded.emit(f"Saved the {kind} as {path.name}")

    def save_kept(self, name: str, team: Team) -> None:
        if path := self.ask_new("Save the team", "json", name):
            with self.noticing("The team was not saved."):
                save_team(team, path, self._document.scenario)
                self.succeeded.emit(f"Saved {path.name}")

    def may_discard(self) -> bool:
        """Asks first, if there are unsaved changes."""
        self.leaving.emit()
        if not self._document.is_modified:
            return True
        text = f"Save your changes to “{self._document.scenario.name}”?"
        buttons = _Button.Save | _Button.Discard | _Button.Cancel
        box = QMessageBox(QMessageBox.Icon.NoIcon, "Unsaved changes", text, buttons, self._window)
        box.setTextFormat(Qt.TextFormat.PlainText)
        box.setDefaultButton(_Button.Save)
        answer = box.exec()
        box.deleteLater()
        return self.save() if answer == _Button.Save else answer == _Button.Discard

    def _save_to(self, path: Path) -> bool:
        with self.noticing("The scenario was not saved."):
            save_scenario(self._document.scenario, path)
            self._document.mark_saved(path)
            self._preferences.note_file(path)
            self.succeeded.emit(f"Saved {path.name}")
            return True
        return False

    def ask_new(self, title: str, kind: str, name: str = "") -> Path | None:
        """For a file that is made from the scenario, and must not take its place."""
        if path := self._ask(title, kind, proposal=f"{self._stem()}-{slug(name)}".rstrip("-")):
            with self.noticing("Nothing was saved."):
                check_writable(path, spare=[self._document.path] if self._document.path else [])
                return path
        return None

    def _stem(self) -> str:
        path = self._document.path
        return path.stem if path else slug(self._document.scenario.name)

    def _ask(self, title: str, kind: str, proposal: str | None = None) -> Path | None:
        """For a file to open or, given a proposal for its name, to save."""
        dialog = self._dialog(title, (kind, "level") if kind == "toml" and proposal is None else (kind,))
        if proposal is None:
            dialog.setFileMode(QFileDialog.FileMode.ExistingFile)
        else:
            suffix = _FILTERS[kind].rpartition(".")[2].removesuffix(")")
            dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
            dialog.setDefaultSuffix(suffix)
            dialog.selectFile(f"{proposal}.{suffix}")
        return next(iter(self._chosen_in(dialog)), None)

    def ask_several(self, title: str, kind: str) -> list[Path]:
        dialog = self._dialog(title, (kind,))
        dialog.setFileMode(QFileDialog.FileMode.ExistingFiles)
        return self._chosen_in(dialog)

    def _dialog(self, title: str, kinds: tuple[str, ...]) -> QFileDialog:
        folder = self._document.path.parent if self._document.path else self._folder
        return QFileDialog(
            self._window, title, str(folder), ";;".join((*map(_FILTERS.__getitem__, kinds), "All files (*)"))
        )

    def _chosen_in(self, dialog: QFileDialog) -> list[Path]:
        paths = list(map(Path, dialog.selectedFiles())) if dialog.exec() else []
        dialog.deleteLater()
        self._folder = paths[0].parent if paths else self._folder
        return paths

    @contextmanager
    def noticing(self, outcome: str) -> Iterator[None]:
        try:
            yield
        except InputError as error:
            self.failed.emit(f"{outcome}\n{error}")
