"""The runs that a sweep has finished, one JSON line each, so that it can be resumed."""

import hashlib
import io
import json
import math
import re
import sys
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import Any, BinaryIO

import platformdirs

from xolemas_core.files.experiment import ARM_TITLES
from xolemas_core.files.file_kinds import JOURNAL_MARK
from xolemas_core.files.text import cause_of
from xolemas_core.game.random_streams import pick_seed
from xolemas_core.model import InputError, limits
from xolemas_core.model.errors import blaming
from xolemas_core.sweeps.plan import SweepPlan
from xolemas_core.sweeps.remote_job import Figures, engine_version, job_text

Key = tuple[int, str, int]
"""The number of the point, the arm, and the number of the run."""

_OPENING = JOURNAL_MARK + b'"format": 1, '
_TYPES = [int, str, int, int, int, int, int, float, int, int]
_KEPT_SECONDS = 30 * 24 * 3600
_ADVICE = "delete it, or name another file"


class SweepJournal:
    """The finished runs of one sweep, kept in memory and appended to a file."""

    def __init__(self, file: BinaryIO, plan: SweepPlan, inputs: str) -> None:
        """The file is open for reading and appending. One that is refused stays as it is."""
        self._file, self.finished = file, dict[Key, Figures]()
        self.is_kept = not isinstance(file, io.BytesIO)
        file.seek(0)
        if not _OPENING.startswith(opening := file.read(len(_OPENING))):
            if newer := re.match(rb'{"xolemas": "journal", "format": ([2-9]|\d\d)', opening):
                raise InputError(
                    f"format {newer[1].decode()} is from a newer XOLEMAS; this one reads format 1"
                )
            raise InputError("it is not the journal of a sweep; name another file")
        data = opening + file.read()
        *lines, torn = data.split(b"\n")
        self.seed = _read_seed(_parsed(lines[0]), plan, inputs) if lines else pick_seed(plan.seed)
        file.truncate(len(data) - len(torn))
        if not lines:
            facts = {"engine": engine_version(), "inputs": inputs, "seed": self.seed}
            self._append(_OPENING + json.dumps(facts).encode().removeprefix(b"{"))
        for entry in filter(_is_sound, map(_entry, lines[1:])):
            self.finished[tuple(entry[:3])] = tuple(entry[3:])

    def count(self, plan: SweepPlan) -> int:
        """Count the finished runs among those that the plan asks for."""
        return sum(point < len(plan.points) and run < plan.runs for point, _, run in self.finished)

    def note(self, key: Key, figures: Figures) -> None:
        """Record a finished run. A disk that fills up costs only the means to resume."""
        self.finished[key] = figures
        with suppress(OSError):
            self._append(json.dumps([*key, *figures]).encode())

    def _append(self, line: bytes) -> None:
        self._file.write(line + b"\n")


def _parsed(line: bytes) -> Any:
    try:
        return json.loads(line)
    except (ValueError, RecursionError):
        return None


def _entry(line: bytes) -> Any:
    """Older lines end before the prey's wins, of which there were none."""
    entry = _parsed(line)
    return [*entry, 0] if isinstance(entry, list) and len(entry) == len(_TYPES) - 1 else entry


def _is_sound(entry: Any) -> bool:
    """A line that is not is passed over, and its run is done again."""
    if not isinstance(entry, list) or list(map(type, entry)) != _TYPES:
        return False
    point, arm, run, games, wins, *rest = entry
    return (
        arm in ARM_TITLES
        and games >= max(wins + rest[-1], 1)
        and all(0 <= n < math.inf for n in (point, run, wins, *rest))
    )


def _read_seed(head: Any, plan: SweepPlan, inputs: str) -> int:
    if (
        not isinstance(head, dict)
        or type(seed := head.get("seed")) is not int
        or not 0 <= seed <= limits.SEED
    ):
        raise InputError(f"its first line is damaged; {_ADVICE}")
    if head.get("engine") != engine_version():
        raise InputError(
            f"it is from XOLEMAS {head.get('engine')}, but this is {engine_version()}; {_ADVICE}"
        )
    if head.get("inputs") != inputs:
        raise InputError(f"it is the journal of other scenarios or settings; {_ADVICE}")
    if plan.seed not in (None, seed):
        raise InputError(f"its runs have the seed {seed}, not {plan.seed}; {_ADVICE}")
    return seed


def _digest(*parts: object) -> str:
    return hashlib.sha256(json.dumps(parts).encode()).hexdigest()[:32]


def _lock(file: BinaryIO) -> None:
    """The system lets go of it when the process ends, however that happens."""
    try:
        if sys.platform == "win32":
            import msvcrt

            file.seek(0)
            msvcrt.locking(file.fileno(), msvcrt.LK_NBLCK, 1)
        else:
            import fcntl

            fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except (BlockingIOError, PermissionError) as error:
        raise InputError("another sweep is using it") from error
    except OSError:
        pass  # some network drives have no locks


@contextmanager
def _journal_at(path: Path, plan: SweepPlan, inputs: str) -> Iterator[SweepJournal]:
    with ExitStack() as stack:
        try:
            file = stack.enter_context(path.open("a+b", buffering=0))
            with blaming(path):
                _lock(file)
                journal = SweepJournal(file, plan, inputs)
        except OSError as error:
            raise InputError(f"{path}: cannot be written: {cause_of(error)}") from error
        yield journal


def _own_path(plan: SweepPlan, inputs: str) -> Path:
    """The same sweep always gets the same file. Those that nobody came back to are cleared away."""
    folder = platformdirs.user_data_path("xolemas", appauthor=False) / "sweeps"
    with suppress(OSError):
        folder.mkdir(parents=True, exist_ok=True)
        for old in folder.glob("*.jsonl"):
            if time.time() - old.stat().st_mtime > _KEPT_SECONDS:
                old.unlink()
    return folder / f"{_digest(inputs, engine_version(), plan.runs, plan.seed)}.jsonl"


@contextmanager
def open_journal(plan: SweepPlan, path: Path | None = None) -> Iterator[SweepJournal]:
    """Open and lock the journal of a sweep, or begin one.

    Without a path it lies in the user's data folder until the sweep is done, or else in memory.
    """
    inputs = _digest(*(_digest(job_text(point.scenario)) for point in plan.points))
    if path:
        with _journal_at(path, plan, inputs) as journal:
            yield journal
        return
    own: Path | None
    with ExitStack() as stack:
        try:
            journal = stack.enter_context(_journal_at(own := _own_path(plan, inputs), plan, inputs))
        except InputError:
            journal, own = SweepJournal(io.BytesIO(), plan, inputs), None
        yield journal
    if own:
        with suppress(OSError):
            own.unlink()
