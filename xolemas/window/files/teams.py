"""Teams as files, and those of earlier runs."""

from contextlib import suppress
from functools import partial
from pathlib import Path

from PySide6.QtCore import QObject, Signal

from xolemas.document import Document
from xolemas.jobs.engine import Lane
from xolemas.jobs.inquiry import Inquiry
from xolemas.jobs.run import Run
from xolemas.jobs.snapshot import Snapshot
from xolemas.jobs.tasks import transplant_task
from xolemas.panels.widgets import Actions
from xolemas.window.files.dialogs import FileDialogs
from xolemas.window.preferences import keepsake
from xolemas_core.files.team import load_team, save_team
from xolemas_core.model import InputError, Scenario, Team

_LAST_TEAM = "The last run's team"


class TeamFiles(QObject):
    best_saved = Signal()

    def __init__(self, dialogs: FileDialogs, document: Document, run: Run, actions: Actions) -> None:
        super().__init__(dialogs)
        self._dialogs, self._document, self._run = dialogs, document, run
        run.retired.connect(self._shelve)
        run.discarding.connect(self._keep_last)
        for name, handler in {"load_team": self._ask, "last_team": self._load_last, "save_team": self._save}.items():
            actions[name].triggered.connect(handler)

    def open(self, path: Path, name: str) -> None:
        with self._dialogs.noticing("The team was not loaded."):
            team = load_team(path, self._document.scenario)
            self._take(name, team)
            self._dialogs.succeeded.emit(f"Loaded “{name}”" + (", from another level" if team.home else ""))

    def bring_back_last(self) -> None:
        """Unasked, so one that no longer fits the scenario is passed over in silence."""
        with suppress(InputError):
            self._take(_LAST_TEAM, load_team(keepsake("team", self._document.scenario), self._document.scenario))
            self._dialogs.remarked.emit("The team of your last run is loaded. Shift+F5 learns on from it.")

    def save(self, name: str, team: Team, kind: str = "team") -> bool:
        if path := self._dialogs.ask_new(f"Save the {kind}", "team", name):
            with self._dialogs.noticing("The team was not saved."):
                save_team(team, path, self._document.scenario)
                self._dialogs.succeeded.emit(f"Saved the {kind} as {path.name}")
                return True
        return False

    def _save(self) -> None:
        """The best team as it is when asked; without a run, the loaded team or else the coaching."""
        document, snapshot = self._document, self._run.snapshot
        team = snapshot.team if snapshot else document.loaded_team or document.scenario.coached_team
        kind = "best team" if snapshot else "loaded team" if document.loaded_team else "coaching as a team"
        if self.save("team", team, kind) and snapshot:
            self.best_saved.emit()

    def _ask(self) -> None:
        if path := self._dialogs.ask_old("Load a team", "team"):
            self.open(path, path.stem)

    def _load_last(self) -> None:
        if (path := keepsake("team", self._document.scenario)).exists():
            self.open(path, _LAST_TEAM)
        else:
            self._dialogs.failed.emit("No earlier run of this scenario has caught the prey.")

    def _take(self, name: str, team: Team) -> None:
        """One from another level first gets pictures of this one."""
        document, scenario = self._document, self._document.scenario
        if not team.home:
            document.load_team(document.keep_team(name, team))
            return
        inquiry = Inquiry(self._run.engine, Lane.QUICK, self)
        inquiry.answered.connect(lambda moved: document.load_team(document.keep_team(name, moved, scenario)))
        inquiry.refused.connect(lambda why: self._dialogs.failed.emit(f"The team was not loaded.\n{why}"))
        document.opened.connect(inquiry.cancel)
        inquiry.ask(partial(transplant_task, scenario, team))

    def _shelve(self, snapshot: Snapshot, is_outgrown: bool) -> None:
        if snapshot.team.learned:
            kept = self._document.keep_team("Earlier run", snapshot.team, snapshot.scenario)
            if is_outgrown:
                self._document.load_team(kept)
                self._dialogs.remarked.emit(
                    f"The run has ended. Its team is loaded as “{kept.name}”: Shift+F5 learns on from it."
                )

    def _keep_last(self, scenario: Scenario, snapshot: Snapshot) -> None:
        if snapshot.score.wins or snapshot.favours_prey:
            path = keepsake("team", scenario)
            with suppress(OSError):
                path.parent.mkdir(parents=True, exist_ok=True)
            with self._dialogs.noticing("The last run's team was not kept."):
                save_team(snapshot.team, path, snapshot.scenario)
                self._dialogs.remarked.emit("The last run's team is kept: File > Load the last successful run's team.")
