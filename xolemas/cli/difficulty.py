"""`xolemas difficulty`."""

from pathlib import Path
from typing import Annotated

from typer import Option

from xolemas.cli.options import (
    BrainOption,
    JsonOption,
    ScenarioArgument,
    SeedOption,
    ThreadsOption,
    moved_here,
    read_scenario,
    read_team,
    tell_team_notes,
    with_brains,
)
from xolemas.cli.team_figures import evaluation_data
from xolemas.cli.terminal import load_engine, progress_bar, say, say_json, tell_copies
from xolemas_core.files.file_kinds import FileKind
from xolemas_core.files.safe_writing import check_output
from xolemas_core.files.team import save_team
from xolemas_core.game.batch_runner import BatchRunner, all_cores
from xolemas_core.game.random_streams import pick_seed
from xolemas_core.model import InputError
from xolemas_core.model.difficulty import Aim, WeakenedTeam
from xolemas_core.model.errors import blaming
from xolemas_core.model.wording import percent
from xolemas_core.study.confidence_intervals import rate_interval


def difficulty(
    name: ScenarioArgument,
    output: Annotated[
        Path, Option("--output", "-o", metavar="TEAM", help="Where to save the team.")
    ],
    catches: Annotated[
        int | None,
        Option(min=1, max=100, metavar="PERCENT", help="How often the hunters are to win."),
    ] = None,
    player_wins: Annotated[
        int | None,
        Option(
            min=0,
            max=99,
            metavar="PERCENT",
            help="Or how often the prey is to win. With neither: TEAM-easy, -normal and -hard.",
        ),
    ] = None,
    team_file: Annotated[
        Path | None,
        Option(
            "--team", metavar="FILE", help="The team to weaken. Without one, it is learned first."
        ),
    ] = None,
    brains: BrainOption = None,
    threads: ThreadsOption = None,
    seed: SeedOption = None,
    json: JsonOption = False,
) -> None:
    """Give a team deliberate flaws, to set how often it catches the prey or the player wins."""
    if catches and player_wins is not None:
        raise InputError("give --catches or --player-wins, not both")
    scenario, seed = with_brains(read_scenario(name), brains), pick_seed(seed)
    team = read_team(team_file, scenario) if team_file else None
    if catches:
        aim, wishes = Aim.CATCHES, {output: catches / 100}
    elif player_wins is not None:
        aim, wishes = Aim.PLAYER_WINS, {output: player_wins / 100}
    else:
        aim = Aim.usual_on(scenario.level)
        wishes = {
            output.with_stem(f"{output.stem}-{level}"): rate
            for level, rate in aim.difficulties.items()
        }
    for path in wishes:
        check_output(path, FileKind.TEAM)
    notes = tell_team_notes(team_file, scenario, team, json)
    load_engine()
    from xolemas_core.study.difficulty import weaken
    from xolemas_core.study.strong_teams import strong_team

    found: dict[Path, WeakenedTeam] = {}
    copies = []
    with blaming(name), progress_bar("Tuning", len(wishes)) as report:
        runner = BatchRunner(threads or all_cores())
        team = (
            moved_here(scenario, team)
            if team
            else strong_team(scenario, seed, runner, None, wishes.values(), aim)
        )
        for path, rate in wishes.items():
            report(len(found), f"{percent(rate)}")
            found[path] = weaken(scenario, team, rate, seed, runner, aim)
            copies.append(
                save_team(found[path].team, path, scenario, inputs=[team_file] if team_file else [])
            )
    tell_copies(*copies, json=json)
    if json:
        say_json(
            [
                {"team": str(path), **_data(one), "seed": seed, **notes}
                for path, one in found.items()
            ]
        )
        return
    for path, one in found.items():
        flaws = (f"  Flaw: {flaw}" for flaw in one.flaws)
        standing = [f"  {one.standing_words}"] if one.standing_words else []
        say(f"{path}: {one}. {one.shortfall}".strip(), *flaws, *standing)
    say(f"Measured on {one.score.games:,} unseen games, {one.opponent}; seed {seed}.")


def _data(one: WeakenedTeam) -> dict[str, object]:
    flaws = [{"words": flaw.words, "share": flaw.share} for flaw in one.flaws]
    score = one.score
    rates: dict[str, object] = {"aim": one.aim, "wanted": one.wanted, "reached": one.rate}
    rates |= evaluation_data(score, rate_interval(score.wins, score.games))
    rates |= {"opponent": one.opponent, "standing_caught": one.standing}
    return {**rates, "flaws": flaws, "shortfall": one.shortfall or None}
