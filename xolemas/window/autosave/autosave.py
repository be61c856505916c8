"""Keeps the window's draft up to date, from a thread of its own."""

import time
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor

from PySide6.QtCore import QObject, QTimer, Signal

from xolemas.session.document import Document
from xolemas.session.editing.double_edits import with_played_game
from xolemas.session.jobs.job_runner import explain
from xolemas.session.playback.play_session import PlaySession
from xolemas.session.training.training_run import RunPhase, TrainingRun
from xolemas.window.autosave.drafts import Draft, UnsavedWork
from xolemas_core.model.checkpoint import Checkpoint

_MILLISECONDS = 1000
_SHARE_OF_TIME = 0.1
_RUN_SECONDS = 5.0
_RUN_SHARE_OF_TIME = 0.03


class Autosave(QObject):
    """Writes unsaved edits to disk within about a second, and a run every few seconds."""

    failed = Signal(str)

    def __init__(
        self, document: Document, run: TrainingRun, play_session: PlaySession, parent: QObject
    ) -> None:
        super().__init__(parent)
        self._document = document
        self._run = run
        self._play_session = play_session
        self.draft = Draft()
        self.is_worth_keeping: Callable[[], bool] = lambda: True
        self._thread = ThreadPoolExecutor(1, "xolemas-autosave")
        self._writing: Future[bool] | None = None
        self._work: UnsavedWork | None = None
        self._checkpoint: Callable[[], Checkpoint] | None = None
        self._due = self._run_due = 0.0
        self._problem = ""
        self._timer = QTimer(self, interval=_MILLISECONDS)
        self._timer.timeout.connect(self._write_if_due)
        self._timer.start()
        document.opened.connect(self._begin_anew)
        document.saved.connect(self._catch_up)

    def flush(self) -> bool:
        """Write the draft at once, and return whether that worked."""
        return self._thread.submit(self._write, self._present_work(), self._run.checkpoint).result()

    def close(self) -> None:
        """Stop, and delete the draft: whatever was unsaved has been asked about."""
        if self._timer.isActive():
            self._timer.stop()
            self._begin_anew()
            self._thread.shutdown()

    def _begin_anew(self) -> None:
        self._thread.submit(self._write, None, None)

    def _catch_up(self) -> None:
        """At once, or a kill would leave a draft that is older than the file."""
        if self._timer.isActive():
            self._thread.submit(self._write, self._present_work(), self._run.checkpoint)

    def _present_work(self) -> UnsavedWork | None:
        document, played = self._document, self._play_session.unkept
        scenario, unsaved = document.as_written, document.unsaved
        if played:
            scenario = scenario.with_attachments(
                games=with_played_game(document.state, played).scenario.attachments.games
            )
            unsaved = ", ".join(filter(None, (unsaved, "the game that you were playing")))
        if not (unsaved or self._run.checkpoint) or not self.is_worth_keeping():
            return None
        kept_teams = {kept.name: kept.on(document.scenario) for kept in document.kept_teams}
        return UnsavedWork(scenario, document.path, document.stamp, unsaved, kept_teams)

    def _write_if_due(self) -> None:
        now = time.monotonic()
        if now < self._due or (self._writing and not self._writing.done()):
            return
        is_too_soon = self._run.phase is RunPhase.RUNNING and now < self._run_due
        work = self._present_work()
        checkpoint = self._checkpoint if is_too_soon else self._run.checkpoint
        if work != self._work or checkpoint is not self._checkpoint:
            self._writing = self._thread.submit(self._write, work, checkpoint)

    def _write(self, work: UnsavedWork | None, checkpoint: Callable[[], Checkpoint] | None) -> bool:
        began = time.monotonic()
        try:
            if not work:
                self.draft.discard()
            elif work != self._work:
                self.draft.write(work)
            self._work, self._due = work, began + (time.monotonic() - began) / _SHARE_OF_TIME
            if checkpoint is not self._checkpoint:
                self._checkpoint, began = checkpoint, time.monotonic()
                self.draft.write_run(checkpoint() if checkpoint and work else None)
                self._run_due = began + max(
                    _RUN_SECONDS, (time.monotonic() - began) / _RUN_SHARE_OF_TIME
                )
        except Exception as error:
            self._due = time.monotonic() + _RUN_SECONDS
            if repr(error) != self._problem:
                self._problem = repr(error)
                self.failed.emit(f"Autosave is not working, so save often.\n{explain(error)}")
            return False
        return True
