"""`xolemas export`."""

from pathlib import Path
from typing import Annotated

from typer import Option

from xolemas.cli.options import (
    BrainOption,
    JsonOption,
    ScenarioArgument,
    SeedOption,
    TeamOption,
    flag,
    moved_here,
    read_scenario,
    read_team,
    tell_team_notes,
    with_brains,
)
from xolemas.cli.team_figures import readiness_data, training_advice
from xolemas.cli.terminal import command_line, load_engine, remark, say, say_json
from xolemas_core.export.folder_writing import ForeignFilesError, check_folder, write_folder
from xolemas_core.export.targets import ExportTarget, remarks
from xolemas_core.model import InputError
from xolemas_core.model.errors import blaming
from xolemas_core.model.playbooks import names_by_playbook
from xolemas_core.model.readiness import knows_one_game, one_game_note


def export(
    name: ScenarioArgument,
    target: Annotated[
        ExportTarget,
        Option("--to", case_sensitive=False, help="The language of your game, or web for a page."),
    ],
    folder: Annotated[
        Path, Option("--output", "-o", metavar="FOLDER", help="It is made if need be.")
    ],
    team_file: TeamOption = None,
    brains: BrainOption = None,
    force: Annotated[
        bool, flag("--force", "Replace files that were edited or are not an export's.")
    ] = False,
    seed: SeedOption = None,
    json: JsonOption = False,
) -> None:
    """Export a team as a web page, or for Godot, Unity, JavaScript, Lua or Python."""
    scenario = with_brains(read_scenario(name), brains)
    team = read_team(team_file, scenario) if team_file else scenario.coaching.team
    check_folder(folder)
    load_engine()
    from xolemas_core.export.exported_files import export_for
    from xolemas_core.study.varied_trial import varied_trial, winning_trick

    with blaming(name):
        title = team_file.name if team_file else ""
        made = export_for(folder, scenario, team, target, seed or 0, title)
        trial = trick = None
        if knows_one_game(team):
            trial = varied_trial(scenario, moved_here(scenario, team), seed or 0)
        else:
            trick = winning_trick(scenario, moved_here(scenario, team), seed or 0)
    try:
        write_folder(folder, made.files, force)
    except ForeignFilesError as error:
        raise InputError(
            f"{error}; choose another folder, or give --force to replace them"
        ) from error
    exported = [agent.name for agent in scenario.agents if not agent.is_obstacle]
    notes = tell_team_notes(team_file, scenario, team, json)
    if json:
        say_json(
            {
                "to": target,
                "files": sorted(made.files),
                "agents": exported,
                "left_out": [],
                "seed": seed or 0,
                **readiness_data(team, trial),
                "beaten_by": trick and trick.brain,
                **notes,
            }
        )
    else:
        names = names_by_playbook(scenario.level, list(map(scenario.agent, exported)))
        say(
            f"Exported {', '.join(names) or 'nobody'} as {target.language}. "
            f"Begin with {folder / made.first_file}."
        )
        say(*remarks(scenario, team, target))
    remark(*made.notes, json=json)
    if knows_one_game(team):
        advice = training_advice(name, scenario, team, team_file)
        remark(one_game_note(scenario.level, trial), *advice, json=json)
    elif trick:
        command = command_line(
            "loopholes", name, *(["--team", str(team_file)] if team_file else [])
        )
        remark(str(trick), f"To see its loopholes: {command}", json=json)
