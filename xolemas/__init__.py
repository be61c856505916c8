"""XOLEMAS: coach cooperative characters instead of programming them.

These are the public names; see docs/api.md.
"""

from xolemas_core.api import (
    Evaluation,
    Game,
    Learner,
    Portrait,
    Scenario,
    Team,
    evaluate,
    load_scenario,
    load_team,
    parallel_env,
    play,
    portraits,
    weaken,
)
from xolemas_core.model import InputError

__all__ = [
    "Evaluation",
    "Game",
    "InputError",
    "Learner",
    "Portrait",
    "Scenario",
    "Team",
    "evaluate",
    "load_scenario",
    "load_team",
    "parallel_env",
    "play",
    "portraits",
    "weaken",
]
