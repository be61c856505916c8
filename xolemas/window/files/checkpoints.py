"""Saving a run, and going on from one that was saved."""

import os
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from PySide6.QtCore import QObject

from xolemas.document import Document
from xolemas.jobs.run import Run
from xolemas.jobs.snapshot import Snapshot
from xolemas.panels.widgets import Actions, Button, ask, confirm
from xolemas.window.files.dialogs import FileDialogs
from xolemas.window.files.scenarios import ScenarioFiles
from xolemas.window.preferences import keepsake
from xolemas_core.files.checkpoint import load_checkpoint, save_checkpoint
from xolemas_core.model import Scenario

WORTH_ASKING_SECONDS = 30
"""Of learning itself, without the waiting that the pace adds. A shorter run is only kept as the last one."""


class CheckpointFiles(QObject):
    def __init__(
        self, dialogs: FileDialogs, files: ScenarioFiles, document: Document, run: Run, actions: Actions
    ) -> None:
        super().__init__(dialogs)
        self._dialogs, self._files, self._document, self._run = dialogs, files, document, run
        self._save, self._saved_seconds = actions["save_checkpoint"], 0.0
        self._save.triggered.connect(self.save)
        actions["open_checkpoint"].triggered.connect(self._ask)
        actions["last_run"].triggered.connect(self._open_last)
        files.own_file_opened.connect(self._mention_last)
        run.discarding.connect(self._keep_last)
        files.checkpoint_given.connect(self.open)
        files.guards.append(self._may_discard)
        run.began.connect(self.mark_saved)
        run.changed.connect(self._refresh)
        self._refresh()

    def open(self, path: Path) -> None:
        """Under the open scenario's coaching or, if the run is of another level, with its own scenario."""
        with self._dialogs.noticing("The checkpoint was not opened."):
            checkpoint = load_checkpoint(path)
            if difference := checkpoint.difference(self._document.scenario):
                name = checkpoint.scenario.name
                question = f"This is a run of “{name}”, and the open scenario differs in its {difference}."
                if not (confirm(self._dialogs.window, question, "Open its own scenario") and self._files.may_discard()):
                    return
                self._document.open(replace(checkpoint.scenario, manuscript=None), None)
            elif not self._may_discard():
                return
            self._run.take_up(checkpoint)
            self._dialogs.succeeded.emit(f"Opened the run at generation {checkpoint.generation:,}. F5 resumes it.")

    def save(self) -> bool:
        if (path := self._dialogs.ask_new("Save a checkpoint", "checkpoint", "checkpoint")) and self._run.checkpoint:
            with self._dialogs.noticing("The checkpoint was not saved."):
                save_checkpoint(checkpoint := self._run.checkpoint(), path)
                self.mark_saved()
                self._dialogs.succeeded.emit(f"Saved generation {checkpoint.generation:,} as {path.name}")
                return True
        return False

    def mark_saved(self) -> None:
        self._saved_seconds = self._run.snapshot.seconds if self._run.snapshot else 0.0

    def _may_discard(self) -> bool:
        snapshot = self._run.snapshot
        if not snapshot or snapshot.seconds - self._saved_seconds < WORTH_ASKING_SECONDS:
            return True
        spent = f"{snapshot.seconds:.0f} seconds" if snapshot.seconds < 120 else f"{snapshot.seconds / 60:.0f} minutes"
        question = f"Save the run, to go on with it later?\n\nIt has learned for {spent}: {snapshot.score}."
        choices = {Button.Save: "Save a checkpoint…", Button.Discard: "Discard"}
        answer = ask(self._dialogs.window, "Unsaved run", question, choices)
        return self.save() if answer == Button.Save else answer == Button.Discard

    def _keep_last(self, scenario: Scenario, snapshot: Snapshot) -> None:
        """So that no question needs asking when a short run is replaced or closed."""
        path = keepsake("run", scenario)
        with suppress(OSError):
            path.parent.mkdir(parents=True, exist_ok=True)
        with self._dialogs.noticing("The last run was not kept."):
            save_checkpoint(snapshot.checkpoint(), path)

    def _mention_last(self) -> None:
        if os.path.isfile(keepsake("run", self._document.scenario)):  # noqa: PTH113 (it never raises)
            self._dialogs.succeeded.emit("Your last run is kept: Learning > Go on with the last run")

    def _open_last(self) -> None:
        if os.path.isfile(path := keepsake("run", self._document.scenario)):  # noqa: PTH113
            self.open(path)
        else:
            self._dialogs.failed.emit("This scenario has no earlier run. F5 begins one.")

    def _ask(self) -> None:
        if path := self._dialogs.ask_old("Open a checkpoint", "checkpoint"):
            self.open(path)

    def _refresh(self) -> None:
        self._save.setEnabled(self._run.checkpoint is not None)
