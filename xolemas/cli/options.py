"""The arguments that commands share, and reading what they name."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from xolemas_core.files.scenario_reader import load_scenario
from xolemas_core.files.settings import override_settings
from xolemas_core.files.shipped import find_scenario
from xolemas_core.files.value import Value
from xolemas_core.model import PREY_KINDS, Brain, Method, Scenario, Team, limits

ScenarioArgument = Annotated[
    str, Argument(metavar="SCENARIO", help="A scenario file, or the name of a shipped one such as flush-it-out.")
]
TeamOption = Annotated[
    Path | None, Option("--team", metavar="FILE", help="A team file. Without one, the coaching plays alone.")
]
SeedOption = Annotated[int | None, Option("--seed", min=0, max=limits.SEED, metavar="N", help="Makes it repeatable.")]
JsonOption = Annotated[bool, Option("--json", help="Print one JSON value.")]
LearnerOption = Annotated[
    Method | None, Option("--learner", case_sensitive=False, help="Guided, unless the scenario says otherwise.")
]
ThreadsOption = Annotated[
    int | None, Option("--threads", min=1, max=256, metavar="N", help="One for each core by default.")
]
SetOption = Annotated[
    list[str] | None, Option("--set", metavar="NAME=VALUE", help="Override a learning setting, e.g. population=200.")
]


def read_prey(kinds: list[str] | None) -> list[Brain]:
    """`all` stands for those that know their way round a maze."""
    choices = {brain.value: [brain] for brain in Brain if brain not in (Brain.LEARN, Brain.MIXED)} | {
        "all": [*PREY_KINDS]
    }
    words = (word for kind in kinds or () for word in kind.split(","))
    return list(dict.fromkeys(brain for word in words for brain in Value(word, "--prey").choice(choices)))


def moved_here(scenario: Scenario, team: Team) -> Team:
    """The engine must be ready."""
    from xolemas_core.learn.transplant import transplanted

    return transplanted(scenario, team)


def read_scenario(name: str, assignments: list[str] | None = None, learner: Method | None = None) -> Scenario:
    changes = [*(assignments or []), *([f"learner={learner}"] if learner else [])]
    return override_settings(load_scenario(find_scenario(name)), changes, f"{name}: --set")
