"""What lets `xolemas learn` be interrupted, and go on later."""

import os
import signal
import sys
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Any

from xolemas.cli.terminal import complain
from xolemas_core.files.checkpoint import is_checkpoint, save_checkpoint
from xolemas_core.files.text import read_bytes, write_bytes
from xolemas_core.game.slices import Slicer
from xolemas_core.model import InputError, Scenario, Team
from xolemas_core.model.checkpoint import Checkpoint
from xolemas_core.model.settings import OPEN_TO_CHANGE

if TYPE_CHECKING:
    from xolemas_core.learn.learner import Learner

_SECONDS_APART = 2.0
_SHARE_OF_TIME = 0.03


def check_resumable(
    checkpoint: Checkpoint, scenario: Scenario, seed: int | None, asked: dict[str, Any], against: Team | None
) -> None:
    """A run keeps its level, seed, settings and opponents. An option may repeat them, but not change them."""
    if difference := checkpoint.difference(scenario):
        raise InputError(
            f'it is a run of "{checkpoint.scenario.name}", and this scenario differs in its {difference}; '
            "give the scenario, --prey and --brain that the run began with"
        )
    kept = {**vars(checkpoint.scenario.settings), "seed": checkpoint.seed}
    for name, value in (asked if seed is None else {**asked, "seed": seed}).items():
        if name not in OPEN_TO_CHANGE and value != kept[name]:
            was = "the default" if kept[name] is None else kept[name]
            raise InputError(f"its {name} is {was}, not {value}; a run keeps the settings that it began with")
    if against and not against.home and against.saps != (checkpoint.against or Team()).saps:
        raise InputError("it did not begin against that team; leave out --against")


def resumed(checkpoint: Checkpoint, scenario: Scenario, slicer: Slicer) -> "Learner":
    """Under the scenario's coaching, if that has changed meanwhile."""
    from xolemas_core.learn.learner import resume_learner

    learner = resume_learner(checkpoint, slicer)
    if scenario.teaching != checkpoint.scenario.teaching:
        settings = checkpoint.scenario.settings.following(scenario.settings)
        learner.recoach(replace(scenario, settings=settings), settings.recoaching)
    return learner


def resumption(checkpoint: Checkpoint, scenario: Scenario) -> str:
    coaching = "" if scenario.teaching == checkpoint.scenario.teaching else ", and with the coaching as it is now"
    return f"Resumed after generation {checkpoint.generation:,}, with the settings that the run began with{coaching}."


def keep_copy(path: Path | None, resume: Path | None) -> Path | None:
    """Whoever forgets --resume must not lose the run by it."""
    is_own = path and resume and os.path.realpath(path) == os.path.realpath(resume)
    if not path or is_own or not os.path.isfile(path) or not is_checkpoint(path):  # noqa: PTH113 (it never raises)
        return None
    write_bytes(copy := path.with_name(f"{path.stem}.before{path.suffix}"), read_bytes(path))
    return copy


def onward_advice(kept: Path | None, named: Path | None, resume: Path | None) -> list[str]:
    if kept:
        return [f"To go on, add --resume {kept}{'' if named else f' --checkpoint {kept}'} to the command."]
    return [f"{resume} is as it was. With --checkpoint {resume} too, it would be brought up to date."] if resume else []


class Keeper:
    """Saves a run every few seconds, but so that this takes little of its time."""

    def __init__(self, learner: "Learner", path: Path | None, is_uncoached: bool) -> None:
        self._learner, self._path, self._is_uncoached = learner, path, is_uncoached
        self._due, self._has_complained = 0.0, False

    def save(self, path: Path) -> None:
        save_checkpoint(replace(self._learner.checkpoint(), is_uncoached=self._is_uncoached), path)

    def save_if_due(self) -> None:
        """A full disk is no reason to give up the run."""
        if not self._path or (began := time.monotonic()) < self._due:
            return
        try:
            self.save(self._path)
        except InputError as error:
            if not self._has_complained:
                complain(f"{error}. Learning goes on.")
            self._has_complained = True
        self._due = time.monotonic() + max(_SECONDS_APART, (time.monotonic() - began) / _SHARE_OF_TIME)


@contextmanager
def interruptible() -> Iterator[threading.Event]:
    """The first Ctrl+C, or request to end, only sets the event: a generation that is cut off cannot be saved."""
    event = threading.Event()

    def note(*_: object) -> None:
        if event.is_set():
            raise KeyboardInterrupt
        event.set()
        if sys.stderr.isatty():
            print("Saving after this generation. Ctrl+C again gives that up.", file=sys.stderr)

    numbers = (signal.SIGINT, signal.SIGTERM) if threading.current_thread() is threading.main_thread() else ()
    before = {number: signal.signal(number, note) for number in numbers}
    try:
        yield event
    finally:
        for number, handler in before.items():
            signal.signal(number, handler)
