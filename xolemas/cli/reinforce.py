"""`xolemas reinforce`."""

from dataclasses import replace
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from xolemas.cli.capture import BrainOutput
from xolemas.cli.options import (
    AgentOption,
    BrainOption,
    JsonOption,
    ScenarioArgument,
    SeedOption,
    TeamOption,
    actor_name,
    brain_files,
    idle_remark,
    moved_here,
    read_scenario,
    tell_team_notes,
    with_brains,
)
from xolemas.cli.terminal import load_engine, progress_bar, say, say_json, tell_copies
from xolemas_core.files.double import load_double, save_double
from xolemas_core.files.file_kinds import FileKind
from xolemas_core.files.safe_writing import check_output
from xolemas_core.files.team import load_team
from xolemas_core.game.random_streams import pick_seed
from xolemas_core.model import limits
from xolemas_core.model.double import FAITHFULNESS
from xolemas_core.model.errors import blaming


def reinforce(
    name: ScenarioArgument,
    file: Annotated[Path, Argument(metavar="BRAIN", help="A captured brain.")],
    agent: AgentOption,
    output: BrainOutput,
    games: Annotated[
        int, Option(min=1, max=limits.GAMES, metavar="N", help="The games that it practises in.")
    ] = 500,
    faithfulness: Annotated[
        int,
        Option(
            min=0,
            max=100,
            metavar="PERCENT",
            help="How much of its style it must keep. 0 seeks strength alone.",
        ),
    ] = FAITHFULNESS,
    team_file: TeamOption = None,
    brains: BrainOption = None,
    seed: SeedOption = None,
    json: JsonOption = False,
) -> None:
    """Make a captured brain stronger by practice, while it keeps its player's style."""
    level = with_brains(read_scenario(name), brains)
    seed = pick_seed(seed)
    double = load_double(file)
    scenario = level.driven(agent := actor_name(level, agent), replace(double, name=str(file)))
    team = load_team(team_file, scenario) if team_file else scenario.coaching.team
    check_output(output, FileKind.BRAIN)
    notes = tell_team_notes(team_file, level, team, json)
    load_engine()
    from xolemas_core.game.batch_runner import BatchRunner
    from xolemas_core.study.double_practice import practise

    with blaming(name), progress_bar("Practising", games) as report:
        team = moved_here(scenario, team)
        gain = practise(
            scenario,
            team,
            agent,
            games,
            faithfulness,
            seed,
            BatchRunner(),
            lambda one: report(one.game, ""),
        )
    inputs = [file, *brain_files(brains, scenario)]
    tell_copies(
        save_double(replace(gain.double, name=output.stem.strip() or double.name), output, inputs),
        json=json,
    )
    if json:
        scores = {"before": gain.before, "after": gain.after}
        figures = {
            key: {
                "caught_rate": score.rate,
                "mean_turns": score.mean_turns,
                "prey_win_rate": score.prey_rate,
            }
            for key, score in scores.items()
        }
        say_json({"games": games, **figures, "similarity": gain.similarity, "seed": seed, **notes})
    else:
        say(
            *gain.lines(),
            *idle_remark(scenario, team),
            f"{games:,} games of practice; seed {seed}. The brain is in {output}.",
        )
