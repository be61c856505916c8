"""XOLEMAS: coach cooperative characters instead of programming them.

These are the public names; see docs/reference/api.md.
"""

from xolemas_core.api import (
    Evaluation,
    Game,
    Learner,
    Loophole,
    Loopholes,
    Portrait,
    Scenario,
    Team,
    evaluate,
    load_scenario,
    load_team,
    loopholes,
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
    "Loophole",
    "Loopholes",
    "Portrait",
    "Scenario",
    "Team",
    "evaluate",
    "load_scenario",
    "load_team",
    "loopholes",
    "parallel_env",
    "play",
    "portraits",
    "weaken",
]
