"""The arguments that commands share, and reading what they name."""

import os
from dataclasses import replace
from pathlib import Path
from typing import Annotated, Any

from typer import Argument, Option

from xolemas.cli.terminal import command_line, remark
from xolemas_core.files.api_arguments import read_actor
from xolemas_core.files.double import load_double
from xolemas_core.files.file_value import FileValue
from xolemas_core.files.scenario_reader import load_scenario
from xolemas_core.files.settings import override_settings
from xolemas_core.files.shipped_scenarios import find_scenario
from xolemas_core.files.team import load_team
from xolemas_core.model import SCRIPTED, Brain, LearnerKind, Scenario, Team, limits
from xolemas_core.model.compared_player import idle_agents
from xolemas_core.model.errors import blaming
from xolemas_core.model.stakes import prey_kinds
from xolemas_core.model.team_fit import check_plays_a_part, plays_a_part, team_notes


def flag(name: str, text: str) -> Any:
    """Return an option that takes no value, and whose help names none."""
    return Option(name, metavar="", help=text)


def checked_seed(seed: int | None) -> int | None:
    """Refuse a seed out of range. Typer's `min` and `max` would fill the help with digits."""
    return seed and FileValue(seed, "--seed").whole(0, limits.SEED)


ScenarioArgument = Annotated[
    str,
    Argument(
        metavar="SCENARIO",
        help="A scenario file, or the name of a shipped one such as flush-it-out.",
    ),
]
TeamOption = Annotated[
    Path | None,
    Option("--team", metavar="FILE", help="A team file. Without one, the coaching plays alone."),
]
SeedOption = Annotated[
    int | None, Option("--seed", callback=checked_seed, metavar="N", help="Makes it repeatable.")
]
JsonOption = Annotated[bool, flag("--json", "Print one JSON value.")]
LearnerOption = Annotated[
    LearnerKind | None,
    Option("--learner", case_sensitive=False, help="Guided, unless the scenario says otherwise."),
]
ThreadsOption = Annotated[
    int | None,
    Option(
        "--threads", min=1, max=limits.THREADS, metavar="N", help="One for each core by default."
    ),
]
SetOption = Annotated[
    list[str] | None,
    Option("--set", metavar="NAME=VALUE", help="Override a learning setting, e.g. population=200."),
]
BrainOption = Annotated[
    list[str] | None,
    Option(
        "--brain",
        metavar="AGENT=FILE",
        help="Let a captured brain drive an agent, or a scripted one such as cunning.",
    ),
]
AgentOption = Annotated[str, Option("--agent", metavar="NAME", help="The agent that is played.")]


def actor_name(scenario: Scenario, name: str, option: str = "--agent") -> str:
    """Return an agent's name as the scenario spells it, or refuse it."""
    return read_actor(FileValue(name, option), scenario).name


def scripted_brain(word: str) -> Brain | None:
    """Return the scripted brain that a word names, unless there is a file of that name."""
    return (
        None
        if os.path.lexists(word)
        else next((brain for brain in SCRIPTED if brain == word.lower()), None)
    )


def with_brains(scenario: Scenario, assignments: list[str] | None) -> Scenario:
    """Return the scenario with the brains that --brain assigns."""
    for assignment in assignments or ():
        known = (agent.name for agent in scenario.agents if assignment.startswith(f"{agent.name}="))
        name = max(known, key=len, default=assignment.partition("=")[0])
        if not (file := assignment[len(name) + 1 :]):
            FileValue(assignment, "--brain").expected("AGENT=FILE")
        agent = scenario.agent(actor_name(scenario, name, "--brain"))
        if brain := scripted_brain(file):
            scenario = scenario.with_brain([agent], brain)
        else:
            scenario = scenario.driven(
                agent.name, replace(load_double(Path(file)), name=assignment)
            )
    return scenario


def read_prey(kinds: list[str] | None, scenario: Scenario) -> list[Brain]:
    """Return the brains that --prey names.

    `all` stands for those that know their way round a maze, and `seek` where the prey can win.
    """
    choices = {brain.value: [brain] for brain in SCRIPTED} | {"all": [*prey_kinds(scenario.level)]}
    words = (word for kind in kinds or () for word in kind.split(","))
    return list(
        dict.fromkeys(
            brain for word in words for brain in FileValue(word, "--prey").choice(choices)
        )
    )


def moved_here(scenario: Scenario, team: Team) -> Team:
    """Return a team from another level, fitted to this one. The engine must be ready."""
    from xolemas_core.coaching.level_transfer import transplanted

    return transplanted(scenario, team)


def idle_remark(scenario: Scenario, team: Team) -> list[str]:
    """Return a sentence on the agents that stood still for want of SAPs, if any did."""
    idle = [agent.name for agent in idle_agents(scenario, team)]
    return [
        f"Without SAPs, these stood still: {', '.join(idle)}. --team or --brain gets them going."
    ] * bool(idle)


def read_scenario(
    name: str, assignments: list[str] | None = None, learner: LearnerKind | None = None
) -> Scenario:
    """Read a scenario by file or name, with the settings of --set and --learner."""
    changes = [*(assignments or []), *([f"learner={learner}"] if learner else [])]
    return override_settings(load_scenario(find_scenario(name)), changes, f"{name}: --set")


def brain_files(assignments: list[str] | None, scenario: Scenario) -> list[Path]:
    """Return the files that --brain names."""
    prefixes = [f"{agent.name}=" for agent in scenario.agents]
    given = (
        (one, prefix)
        for one in assignments or ()
        for prefix in (*prefixes, one.partition("=")[0] + "=")
    )
    return [Path(one.removeprefix(prefix)) for one, prefix in given if one.startswith(prefix)]


def read_team(path: Path, scenario: Scenario) -> Team:
    """Read a team file, and refuse a team that would play no part."""
    team = load_team(path, scenario)
    with blaming(path):
        check_plays_a_part(scenario, team)
    return team


def tell_team_notes(
    path: Path | None, scenario: Scenario, team: Team | None, json: bool
) -> dict[str, list[str]]:
    """Say how a team file lags behind the scenario, and return that as a field for --json."""
    if not (path and team and (notes := team_notes(scenario, team))):
        return {}
    advice = f"To learn on from it: {command_line('learn', 'SCENARIO', '--from', path)} -o TEAM"
    remark(
        f"{path}: {' '.join(notes)}", *([advice] if plays_a_part(scenario, team) else []), json=json
    )
    return {"team_notes": notes}


def read_scenario_and_team(
    name: str, brains: list[str] | None, team_file: Path | None
) -> tuple[Scenario, Team | None]:
    """Read a scenario with its --brain and --team. The scenario gets the team's hesitation."""
    scenario = with_brains(read_scenario(name), brains)
    team = read_team(team_file, scenario) if team_file else None
    return replace(scenario, level=scenario.level.played_by(team)) if team else scenario, team
