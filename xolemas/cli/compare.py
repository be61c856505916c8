"""`xolemas compare`."""

from pathlib import Path
from typing import Annotated

from rich import box
from rich.table import Table
from typer import Argument

from xolemas.cli.options import (
    JsonOption,
    ScenarioArgument,
    SeedOption,
    ThreadsOption,
    moved_here,
    read_scenario,
    read_team,
    tell_team_notes,
)
from xolemas.cli.team_figures import evaluation_data
from xolemas.cli.terminal import load_engine, plain, say, say_json
from xolemas_core.game.batch_runner import BatchRunner, all_cores
from xolemas_core.game.random_streams import pick_seed
from xolemas_core.model.errors import blaming
from xolemas_core.model.objective_wording import catch_word, ignored_goal_remark
from xolemas_core.model.opponent_wording import learning_games_words, unseen_starts_words
from xolemas_core.model.wording import percent, percent_range


def compare(
    name: ScenarioArgument,
    files: Annotated[list[Path], Argument(metavar="TEAM...", help="Team files.")],
    threads: ThreadsOption = None,
    seed: SeedOption = None,
    json: JsonOption = False,
) -> None:
    """Play several teams from the same starts, and list them side by side."""
    scenario, seed = read_scenario(name), pick_seed(seed)
    teams = [read_team(file, scenario) for file in files]
    notes = {
        file: tell_team_notes(file, scenario, team, json)
        for file, team in zip(files, teams, strict=True)
    }
    load_engine()
    from xolemas_core.study.team_comparison import compare as play_teams

    with blaming(name):
        teams = [moved_here(scenario, team) for team in teams]
        standings = list(
            zip(
                files,
                play_teams(scenario, teams, BatchRunner(threads or all_cores()), seed),
                strict=True,
            )
        )
    if json:
        say_json(
            [
                {
                    "team": str(file),
                    **evaluation_data(one.score, one.interval),
                    "drills_won": one.drills_won,
                    "seed": seed,
                    **notes[file],
                }
                for file, one in standings
            ]
        )
        return
    level = scenario.level
    titles = ["Prey wins"] * bool(level.prey_wins) + [catch_word(level).capitalize()]
    table = Table("Team", *titles, "Turns", "Drills won", box=box.SIMPLE_HEAD, pad_edge=False)
    for file, one in standings:
        rates = [(one.score.prey_rate, one.prey_interval)] * bool(level.prey_wins)
        rates.append((one.score.rate, one.interval))
        table.add_row(
            plain(str(file)),
            *(plain(f"{percent(rate, 1)} [{percent_range(*ends)}]") for rate, ends in rates),
            f"{one.score.mean_turns:.1f}",
            f"{one.drills_won} of {len(scenario.coaching.drills)}",
        )
    starts = unseen_starts_words(scenario)
    if scenario.has_varied_games:
        starts = f"games, {learning_games_words(scenario)}"
    say(
        table,
        f"The same {standings[0][1].score.games} {starts}, seed {seed}; 95% intervals in brackets.",
        *filter(None, [ignored_goal_remark(level)]),
    )
