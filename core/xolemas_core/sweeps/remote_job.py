"""A run as plain data, and the function that does it in another process.

Importing this does not import numba.
"""

import hashlib
import threading
from dataclasses import replace
from functools import cache, lru_cache
from importlib.metadata import version
from pathlib import Path
from typing import TYPE_CHECKING

from xolemas_core.files.scenario_reader import parse_scenario
from xolemas_core.files.scenario_writer import scenario_text
from xolemas_core.model import InputError, Scenario

if TYPE_CHECKING:
    from xolemas_core.study.experiment import TrialResult

Figures = tuple[int, int, int, int, float, int, int]
"""A run's score (games, wins, turns, fitness), the seconds and games spent learning, and the games
that the prey won.
"""

_SOURCES = (
    "capture/**/*.py",
    "coaching/**/*.py",
    "files/**/*.py",
    "game/**/*.py",
    "kernels/**/*.py",
    "learn/**/*.py",
    "model/**/*.py",
    "study/**/*.py",
    "sweeps/remote_job.py",
)
"""All the code that a run can reach. A test checks it against the imports."""
_loading = threading.Lock()


class ClusterError(InputError):
    """The fault is the cluster's, and not a scenario's."""


@cache
def engine_version() -> str:
    """Return the version with a digest of the code that results depend on.

    The number alone would not do, because two checkouts can share it.
    """
    root = Path(__file__).parents[1]
    texts = (
        path.read_text(encoding="utf-8")
        for pattern in _SOURCES
        for path in sorted(root.glob(pattern), key=str)
    )
    return f"{version('xolemas')} ({hashlib.sha256(''.join(texts).encode()).hexdigest()[:8]})"


def job_text(scenario: Scenario) -> str:
    """Return the part of a scenario that decides a run's result, as TOML."""
    return scenario_text(replace(scenario.for_learning, name="", about=""))


def figures_of(result: "TrialResult") -> Figures:
    """Flatten a run's result into the numbers that workers return and journals keep."""
    return (*result.score[:4], result.seconds, result.games, result.score.prey_wins)


@lru_cache(maxsize=8)
def _prepared(text: str) -> Scenario:
    """The kernels are loaded here, so that no run is timed for that."""
    from xolemas_core.study.kernel_warm_up import warm_up

    scenario = parse_scenario(text)
    warm_up(scenario.settings.learner)
    return scenario


def run_job(text: str, arm: str, seed: int, wanted_version: str) -> Figures:
    """Do one run on a worker. The version is checked each time, as a worker may join late."""
    from xolemas_core.study.experiment import ExperimentArm, ExperimentTrial, run_trial

    if engine_version() != wanted_version:
        raise ClusterError(f"a worker has XOLEMAS {engine_version()}, but this is {wanted_version}")
    with _loading:
        scenario = _prepared(text)
    return figures_of(run_trial(ExperimentTrial(scenario, ExperimentArm(arm), seed)))
