"""A window's unsaved work as a folder of files.

While the window lives, it holds the folder's lock.
"""

import json
import secrets
import shutil
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from PySide6.QtCore import QLockFile

from xolemas.window.preferences import data_folder
from xolemas_core.files.checkpoint import checkpoint_text, load_checkpoint
from xolemas_core.files.file_value import FileValue
from xolemas_core.files.json_text import parse_json
from xolemas_core.files.scenario_reader import load_scenario
from xolemas_core.files.scenario_writer import text_for_file
from xolemas_core.files.team import parse_team, team_text
from xolemas_core.files.text import cause_of, read_text, write_text
from xolemas_core.model import InputError, Scenario, Team
from xolemas_core.model.checkpoint import Checkpoint

FORMAT = 1


class UnsavedWork(NamedTuple):
    """All that a window would lose in a crash, but for its run."""

    scenario: Scenario
    path: Path | None
    stamp: str
    """Of the file at that path, as the window last knew it."""
    unsaved: str
    """In words, what differs from that file; empty if nothing does."""
    kept_teams: dict[str, Team]


class Draft:
    """The folder in which one window keeps its unsaved work.

    Each file is replaced whole and stands on its own, so a kill between two of them leaves nothing
    unreadable.
    """

    def __init__(self, folder: Path | None = None) -> None:
        self.folder = folder or data_folder() / "unsaved" / secrets.token_hex(8)
        self._about, self._scenario, self._run = (
            self.folder / n for n in ("draft.json", "scenario.toml", "run.json")
        )
        self._lock = QLockFile(str(self.folder / "lock"))
        self._lock.setStaleLockTime(0)  # it is stale when its process has gone, and not by its age

    def claim(self) -> bool:
        """Lock the folder, and return whether that worked.

        Qt trusts a lock file that is empty or from another host. Removing it fails only if a window
        has it open.
        """
        lock = self._lock
        return (
            lock.isLocked() or lock.tryLock(0) or (lock.removeStaleLockFile() and lock.tryLock(0))
        )

    def release(self) -> None:
        """Unlock the folder, so that another window can recover it."""
        self._lock.unlock()

    def write(self, work: UnsavedWork) -> None:
        """Write the scenario and its kept teams, and lock the folder."""
        try:
            self.folder.mkdir(parents=True, exist_ok=True)
        except OSError as error:
            raise InputError(f"{self.folder}: cannot be made: {cause_of(error)}") from error
        self.claim()
        write_text(self._scenario, text_for_file(work.scenario, self._scenario)[0])
        about = {
            "format": FORMAT,
            "name": work.scenario.name,
            "path": str(work.path or ""),
            "stamp": work.stamp,
        }
        teams = {name: team_text(team) for name, team in work.kept_teams.items()}
        write_text(
            self._about, json.dumps({**about, "unsaved": work.unsaved, "teams": teams}, indent=1)
        )

    def write_run(self, checkpoint: Checkpoint | None) -> None:
        """Write the run's checkpoint or, given None, remove it."""
        if checkpoint:
            write_text(self._run, checkpoint_text(checkpoint))
        else:
            with suppress(OSError):
                self._run.unlink()

    def discard(self) -> None:
        """Delete the folder with all that it holds."""
        with suppress(OSError):
            self._about.unlink()
        self.release()
        shutil.rmtree(self.folder, ignore_errors=True)

    @property
    def saved_at(self) -> float:
        """When it was last written, in seconds since 1970. 0 if it holds nothing."""
        with suppress(OSError):
            return max(
                path.stat().st_mtime for path in (self._about, *self.folder.glob(self._run.name))
            )
        return 0

    def summary(self) -> tuple[str, str]:
        """Return a title for the draft, and words for what it holds."""
        try:
            fields = self._fields()
            parts = filter(
                None, (fields["unsaved"].text(), "the learning run" if self._run.exists() else "")
            )
            return Path(fields["path"].raw).name or fields["name"].text(), ", ".join(parts)
        except InputError as error:
            return "Work that cannot be read", str(error)

    def read(self) -> UnsavedWork:
        """Read the work back. Teams that no longer fit the scenario are left out."""
        fields = self._fields()
        scenario = load_scenario(self._scenario)
        kept_teams = {}
        for name, text in fields["teams"].entries().items():
            with suppress(InputError):  # it may be a moment behind a change of the agents
                kept_teams[name] = parse_team(text.text(), scenario)
        path = Path(fields["path"].raw) if fields["path"].raw else None
        return UnsavedWork(
            scenario, path, fields["stamp"].text(), fields["unsaved"].text(), kept_teams
        )

    def read_run(self) -> Checkpoint | None:
        """Read the run's checkpoint back, if there is one."""
        return load_checkpoint(self._run) if self._run.exists() else None

    def _fields(self) -> dict[str, FileValue]:
        root = parse_json(read_text(self._about), str(self._about), "draft")
        root.check_format(FORMAT)
        fields = root.table(("format", "name", "path", "stamp", "unsaved", "teams"))
        if (
            not isinstance(fields["path"].raw, str) or "\0" in fields["path"].raw
        ):  # it need not be Unicode
            fields["path"].expected("the name of a file")
        return fields


def abandoned_drafts() -> list[Draft]:
    """Return the drafts whose window has gone, the newest first."""
    return sorted(_abandoned(), key=lambda draft: draft.saved_at, reverse=True)


def _abandoned() -> Iterator[Draft]:
    with suppress(OSError):
        for draft in map(Draft, list((data_folder() / "unsaved").iterdir())):
            if draft.saved_at and draft.claim():
                draft.release()
                yield draft
