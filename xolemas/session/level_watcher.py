"""Notices when the level that a scenario was imported from is saved in its editor."""

import logging
import os
import threading
from pathlib import Path
from queue import SimpleQueue
from typing import NamedTuple

from PySide6.QtCore import QObject, QTimer, Signal

from xolemas.session.document import Document
from xolemas_core.levels.files_read import noting_reads
from xolemas_core.levels.import_plan import ImportPlan
from xolemas_core.levels.level_changes import LevelUpdate, level_update, read_again
from xolemas_core.levels.local_paths import is_on_network
from xolemas_core.model import ImportSource, InputError, Scenario

_POLL_MILLISECONDS = 400
_POLLS_BEFORE_COMPLAINT = 8
"""A level that cannot be read may still be half written."""

Stamps = dict[Path, object]


def file_stamp(path: Path) -> object:
    """Return a value that changes whenever a file does, or None if the file is not there."""
    try:
        facts = path.stat()
    except (OSError, ValueError):
        return None
    return facts.st_mtime_ns, facts.st_size, facts.st_ino


class _Reading(NamedTuple):
    """What came of reading a level. The stamps were taken before each file was read."""

    scenario: Scenario
    stamps: Stamps
    plan: ImportPlan | None = None
    update: LevelUpdate | None = None
    problem: str = ""


def _read(scenario: Scenario, source: ImportSource) -> _Reading:
    stamps: Stamps = {}

    def note(path: Path) -> None:
        stamps.setdefault(path, file_stamp(path))

    note(Path(source.file))
    if not os.path.isfile(source.file):  # noqa: PTH113 (unlike Path.is_file, this never raises)
        return _Reading(scenario, stamps)
    try:
        with noting_reads(note):
            plan = read_again(source)
        return _Reading(scenario, stamps, plan, level_update(scenario, plan))
    except InputError as error:
        return _Reading(scenario, stamps, problem=str(error))
    except Exception as error:
        logging.getLogger("xolemas").error("A level could not be read again", exc_info=error)
        return _Reading(scenario, stamps, problem=repr(error))


class LevelWatcher(QObject):
    """Watches the files of the open scenario's level, and finds out what has changed in them.

    It polls, because a system's watcher loses a file that is replaced. A poll only looks at the
    files' dates and sizes; the level is read in the background once they have stopped changing.
    """

    changed = Signal()
    """`update` is another one."""
    failed = Signal(str)
    """Why a level that was saved cannot be taken over."""

    def __init__(self, document: Document, parent: QObject | None = None) -> None:
        super().__init__(parent)
        self._document = document
        self.update: LevelUpdate | None = None
        """What there is to take over, if anything."""
        self.was_saved = False
        """Whether the update comes of a save, and was not there when the scenario was opened."""
        self.timer = QTimer(self, interval=_POLL_MILLISECONDS)
        self.timer.timeout.connect(self.poll)
        self.timer.start()
        document.opened.connect(self._begin)
        document.scenario_edited.connect(self._follow_source)
        self._begin()

    def _begin(self) -> None:
        source = self._document.scenario.attachments.source
        self._source = None if source and is_on_network(source.file) else source
        self._last: _Reading | None = None
        self._reading: SimpleQueue[_Reading] | None = None
        self._seen: Stamps = {}
        self._complaint, self._quiet_polls = "", 0
        self._show(None)

    @property
    def is_settled(self) -> bool:
        """Whether the files have been read as they now are."""
        return not self._source or bool(self._last and self._stamps() == self._last.stamps)

    def current_update(self) -> LevelUpdate | None:
        """Return the update for the scenario as it now is, with any edits since it was found."""
        last, scenario = self._last, self._document.scenario
        if not (self.update and last and last.plan):
            return None
        return last.update if last.scenario is scenario else level_update(scenario, last.plan)

    def withdraw(self) -> None:
        """Drop the update, until the level is saved again."""
        self._show(None)

    def poll(self) -> None:
        """Take the result of a reading, or start one if the files have changed."""
        if not self._source:
            return
        if self._reading:
            if not self._reading.empty():
                reading, self._reading = self._reading.get(), None
                self._take(reading)
            return
        before, self._seen = self._seen, self._stamps()
        if not self._last or before == self._seen != self._last.stamps:
            self._start_reading(self._source)
        elif self._complaint and self._seen == self._last.stamps:
            self._quiet_polls += 1
            if self._quiet_polls == _POLLS_BEFORE_COMPLAINT:
                self.failed.emit(self._complaint)

    def _follow_source(self) -> None:
        """An import or its undo settles the offer. Only another level has to be read anew."""
        old, new = self._source, self._document.scenario.attachments.source
        if not (old and new and (old.file, old.level) == (new.file, new.level)):
            self._begin()
        elif old != new:
            self._source, self._reading = new, None
            self._show(None)

    def _stamps(self) -> Stamps:
        return {path: file_stamp(path) for path in self._last.stamps} if self._last else {}

    def _start_reading(self, source: ImportSource) -> None:
        results, scenario = SimpleQueue[_Reading](), self._document.scenario
        self._reading = results
        threading.Thread(
            target=lambda: results.put(_read(scenario, source)), name="xolemas-level", daemon=True
        ).start()

    def _take(self, reading: _Reading) -> None:
        """Only a save is complained about: a scenario needs no level in order to be opened."""
        self.was_saved, self._last = self._last is not None, reading
        self._complaint, self._quiet_polls = reading.problem * self.was_saved, 0
        self._show(reading.update if reading.update and reading.update.changes else None)

    def _show(self, update: LevelUpdate | None) -> None:
        if update is not self.update:
            self.update = update
            self.changed.emit()
