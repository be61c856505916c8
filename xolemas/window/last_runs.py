"""Keeps each scenario's last run and last successful team in the user's data folder.

They are filed under the scenario's file, so that renaming the scenario or its agents does not lose
them. A scenario without a file of its own, such as a shipped one, goes by its names.
"""

import hashlib
import json
import os
import secrets
import shutil
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from xolemas.window.preferences import data_folder
from xolemas_core.files.checkpoint import checkpoint_text
from xolemas_core.files.safe_writing import holds_anything
from xolemas_core.files.scenario_reader import load_scenario
from xolemas_core.files.scenario_writer import scenario_text
from xolemas_core.files.team import load_team
from xolemas_core.files.text import cause_of, write_text
from xolemas_core.model import FrozenMap, InputError, Scenario, Team
from xolemas_core.model.agent_matching import with_ids_of
from xolemas_core.model.checkpoint import Checkpoint

_OWNER = "owner.json"
_RUN = "run.json"
_TEAM = "team.toml"
"""The files of a folder.

The team stands in a scenario file, with the level that it was learned on.
"""


class _Owner(NamedTuple):
    """The scenario that a folder belongs to. All but its path are digests."""

    path: str = ""
    stamp: str = ""
    names: str = ""
    """Of the scenario and its agents together."""
    name: str = ""
    agents: str = ""
    world: str = ""

    @classmethod
    def of(cls, scenario: Scenario, path: Path | None, stamp: str) -> "_Owner":
        agents = [agent.name for agent in scenario.agents]
        parts = (scenario.name, agents), scenario.name, agents, scenario.world
        return cls(os.path.realpath(path) if path else "", stamp, *map(_digest, parts))

    @classmethod
    def read(cls, folder: Path) -> "_Owner":
        try:
            return cls(**json.loads((folder / _OWNER).read_bytes()))
        except (OSError, ValueError, TypeError):
            return cls()

    @property
    def folder(self) -> Path:
        return (
            data_folder() / "runs" / (_digest(self.path) if self.path else f"unsaved-{self.names}")
        )


def _digest(value: object) -> str:
    return hashlib.sha256(repr(value).encode()).hexdigest()[:16]


class LastRun:
    """The stored last run and last successful team of one open scenario."""

    def __init__(self, scenario: Scenario, path: Path | None, stamp: str) -> None:
        self._owner, self._written = _Owner.of(scenario, path, stamp), set[str]()
        with suppress(OSError, InputError):
            if path:
                self._follow_file()
            if not self._owner.folder.exists():
                self._migrate_format_1(scenario)
            if self._owner.folder.exists():
                self._note_owner()

    @property
    def run_file(self) -> Path | None:
        """The path of the stored checkpoint, if there is one."""
        return path if holds_anything(path := self._owner.folder / _RUN) else None

    def team(self, scenario: Scenario) -> tuple[Team, Scenario] | None:
        """Return the stored team and the scenario it was learned on, with this one's agent ids."""
        if not holds_anything(path := self._owner.folder / _TEAM):
            return None
        learned_on = with_ids_of(load_scenario(path), scenario)
        return next(((team, learned_on) for team in learned_on.attachments.teams.values()), None)

    def keep_run(self, checkpoint: Checkpoint) -> None:
        """Store a checkpoint in place of the last one."""
        self._write(_RUN, checkpoint_text(checkpoint))

    def keep_team(self, team: Team, scenario: Scenario) -> None:
        """Store a team, with the level that it was learned on."""
        self._write(
            _TEAM,
            scenario_text(
                scenario.for_learning.uncoached.with_attachments(teams=FrozenMap({"team": team}))
            ),
        )

    def is_of_another_file(self, path: Path) -> bool:
        """Return whether saving there gives a scenario that has a file a second one."""
        return self._owner.path not in ("", os.path.realpath(path))

    def follow_save(self, scenario: Scenario, path: Path, stamp: str) -> None:
        """File the stored run under the path that the scenario was saved to.

        A scenario that is saved under a new name takes copies along, and nothing of what was there
        before.
        """
        old, self._owner = self._owner, _Owner.of(scenario, path, stamp)
        with suppress(OSError, InputError):
            if old.path != self._owner.path:
                _disown(self._owner.folder)
            self._note_owner()
            # Scenarios without a file may share their names, and so a folder.
            for name in (_RUN, _TEAM) if old.path else self._written:
                if old.folder != self._owner.folder and (old.folder / name).exists():
                    shutil.copyfile(old.folder / name, self._owner.folder / name)

    def _write(self, name: str, text: str) -> None:
        self._note_owner()
        write_text(self._owner.folder / name, text)
        self._written.add(name)

    def _note_owner(self) -> None:
        folder = self._owner.folder
        try:
            folder.mkdir(parents=True, exist_ok=True)
        except OSError as error:
            raise InputError(f"{folder}: cannot be made: {cause_of(error)}") from error
        if _Owner.read(folder) != self._owner:
            write_text(folder / _OWNER, json.dumps(self._owner._asdict()))

    def _follow_file(self) -> None:
        """Find the file's folder again if the file was moved here, or replaced by another."""
        own = self._owner
        last = _Owner.read(own.folder)
        if last.path and not set(last[1:]) & set(own[1:]):
            _disown(own.folder)
        if own.folder.exists():
            return
        owners = {folder: _Owner.read(folder) for folder in own.folder.parent.glob("[0-9a-f]*")}
        orphans = {
            folder: owner for folder, owner in owners.items() if not os.path.lexists(owner.path)
        }
        alike = [
            folder
            for folder, owner in orphans.items()
            if own.stamp == owner.stamp or own.names == owner.names
        ]
        if alike:
            max(
                alike,
                key=lambda folder: (orphans[folder].stamp == own.stamp, folder.stat().st_mtime),
            ).rename(own.folder)

    def _migrate_format_1(self, scenario: Scenario) -> None:
        """The first release filed a checkpoint and a team file under the names.

        They stay there for their namesakes.
        """
        run, team = (
            data_folder() / kind / f"{self._owner.names}.json"
            for kind in ("last-runs", "last-teams")
        )
        if holds_anything(run):
            self._note_owner()
            shutil.copyfile(run, self._owner.folder / _RUN)
        if holds_anything(team):
            self.keep_team(load_team(team, scenario), scenario)
        self._written.clear()


def _disown(folder: Path) -> None:
    """Make way for another scenario's.

    The old one finds its folder again wherever it is opened next.
    """
    if folder.exists():
        write_text(folder / _OWNER, json.dumps(_Owner.read(folder)._replace(path="")._asdict()))
        folder.rename(folder.with_name(secrets.token_hex(8)))
