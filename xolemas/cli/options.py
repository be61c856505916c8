"""The arguments that commands share, and reading what they name."""

from dataclasses import replace
from enum import StrEnum
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from xolemas_core.files.scenario_reader import load_scenario
from xolemas_core.files.settings import override_settings
from xolemas_core.files.shipped import find_scenario
from xolemas_core.model import Scenario, limits


class LearnerName(StrEnum):
    PAPER = "paper"


ScenarioArgument = Annotated[
    str, Argument(metavar="SCENARIO", help="A scenario file, or the name of a shipped one such as flush-it-out.")
]
TeamOption = Annotated[
    Path | None, Option("--team", metavar="FILE", help="A team file. Without one, the coaching plays alone.")
]
SeedOption = Annotated[int | None, Option("--seed", min=0, max=limits.SEED, metavar="N", help="Makes it repeatable.")]
JsonOption = Annotated[bool, Option("--json", help="Print one JSON value.")]
LearnerOption = Annotated[LearnerName, Option("--learner", case_sensitive=False, help="The learner to use.")]
ThreadsOption = Annotated[
    int | None, Option("--threads", min=1, max=256, metavar="N", help="One for each core by default.")
]
SetOption = Annotated[
    list[str] | None, Option("--set", metavar="NAME=VALUE", help="Override a learning setting, e.g. population=200.")
]


def read_scenario(name: str, assignments: list[str] | None = None) -> Scenario:
    scenario = load_scenario(find_scenario(name))
    return replace(scenario, settings=override_settings(scenario.settings, assignments or [], "--set"))
