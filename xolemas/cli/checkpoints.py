"""Saves the run of `xolemas learn`, and checks one that is to go on."""

import itertools
import os
import time
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from typing import Any

from xolemas.cli.terminal import complain
from xolemas_core.files.checkpoint import save_checkpoint
from xolemas_core.files.file_kinds import FileKind, kind_of_file
from xolemas_core.model import InputError, Scenario, Team
from xolemas_core.model.checkpoint import Checkpoint
from xolemas_core.model.settings import OPEN_TO_CHANGE

_SECONDS_APART = 2.0
_SHARE_OF_TIME = 0.03


def check_resumable(
    checkpoint: Checkpoint,
    scenario: Scenario,
    seed: int | None,
    asked: dict[str, Any],
    against: Team | None,
) -> None:
    """Refuse options that would change a run's level, seed, settings or opponents."""
    if difference := checkpoint.difference(scenario):
        raise InputError(
            f'it is a run of "{checkpoint.scenario.name}", '
            f"and this scenario differs in its {difference}; "
            "give the scenario, --prey and --brain that the run began with"
        )
    kept = {**vars(checkpoint.scenario.settings), "seed": checkpoint.seed}
    for name, value in (asked if seed is None else {**asked, "seed": seed}).items():
        if name not in OPEN_TO_CHANGE and value != kept[name]:
            was = "the default" if kept[name] is None else kept[name]
            raise InputError(
                f"its {name} is {was}, not {value}; a run keeps the settings that it began with"
            )
    if against and not against.home and against != checkpoint.against:
        raise InputError("it did not begin against that team; leave out --against")


def resumption(checkpoint: Checkpoint, scenario: Scenario) -> str:
    """Return the sentence that says where a resumed run took up."""
    coaching = (
        ""
        if scenario.coaching.learner_input == checkpoint.scenario.coaching.learner_input
        else ", and with the coaching as it is now"
    )
    return (
        f"Resumed after generation {checkpoint.generation:,}, "
        f"with the settings that the run began with{coaching}."
    )


def default_checkpoint(team: Path) -> Path:
    """Return TEAM.checkpoint.json, or a numbered name if a file of another kind has that one."""
    names = (
        team.with_name(f"{team.stem}.checkpoint{f'-{n}' * (n > 1)}.json")
        for n in itertools.count(1)
    )
    return next(
        path
        for path in names
        if not os.path.lexists(path) or kind_of_file(path) is FileKind.CHECKPOINT
    )


def onward_advice(kept: Path | None, named: Path | None, resume: Path | None) -> list[str]:
    """Return a sentence on how to go on with the run, if there is a checkpoint."""
    if kept:
        return [
            f"To go on, add --resume {kept}{'' if named else f' --checkpoint {kept}'} to "
            "the command."
        ]
    return (
        [f"{resume} is as it was. With --checkpoint {resume} too, it would be brought up to date."]
        if resume
        else []
    )


class CheckpointSaver:
    """Saves a run every few seconds, but so that this takes little of its time."""

    def __init__(self, path: Path | None, is_uncoached: bool, is_update: bool) -> None:
        """`is_update` says that the file holds an earlier state of this very run."""
        self.path, self._is_uncoached, self._is_update = path, is_uncoached, is_update
        self.copy: Path | None = None
        """Of another run that was in the file."""
        self._due, self._has_complained = 0.0, False

    def save(self, checkpoint: Checkpoint) -> None:
        """Write the checkpoint now, if a file was named for it."""
        if self.path:
            checkpoint = replace(checkpoint, is_uncoached=self._is_uncoached)
            self.copy = save_checkpoint(checkpoint, self.path, self._is_update) or self.copy
            self._is_update = True

    def save_if_due(self, checkpoint: Callable[[], Checkpoint]) -> None:
        """Write the checkpoint if it is time. A full disk is reported, and learning goes on."""
        if not self.path or (began := time.monotonic()) < self._due:
            return
        try:
            self.save(checkpoint())
        except InputError as error:
            if not self._has_complained:
                complain(f"{error}. Learning goes on.")
            self._has_complained = True
        self._due = time.monotonic() + max(
            _SECONDS_APART, (time.monotonic() - began) / _SHARE_OF_TIME
        )
