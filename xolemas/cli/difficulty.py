"""`xolemas difficulty`."""

from pathlib import Path
from typing import Annotated

from typer import Option

from xolemas.cli.evaluate import evaluation_data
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
from xolemas.cli.terminal import load_engine, progress_bar, say, say_json, tell_copies
from xolemas_core.files.file_kinds import FileKind
from xolemas_core.files.safe_writing import check_output
from xolemas_core.files.team import save_team
from xolemas_core.game.batch_runner import BatchRunner, all_cores
from xolemas_core.game.random_streams import pick_seed
from xolemas_core.model.errors import blaming
from xolemas_core.model.play_mode_results import DIFFICULTIES, WeakenedTeam
from xolemas_core.model.wording import percent


def difficulty(
    name: ScenarioArgument,
    output: Annotated[
        Path, Option("--output", "-o", metavar="TEAM", help="Where to save the team.")
    ],
    catches: Annotated[
        int | None,
        Option(
            min=1,
            max=100,
            metavar="PERCENT",
            help="Without it: TEAM-easy, -normal and -hard, at 30, 60 and 90.",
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
    """Give a team deliberate flaws, so that it catches the prey only as often as you want."""
    scenario, seed = with_brains(read_scenario(name), brains), pick_seed(seed)
    team = read_team(team_file, scenario) if team_file else None
    wishes = {
        output.with_stem(f"{output.stem}-{level}"): rate for level, rate in DIFFICULTIES.items()
    }
    wishes = {output: catches / 100} if catches else wishes
    for path in wishes:
        check_output(path, FileKind.TEAM)
    notes = tell_team_notes(team_file, scenario, team, json)
    load_engine()
    from xolemas_core.study.difficulty import strong_team, weaken

    found: dict[Path, WeakenedTeam] = {}
    copies = []
    with blaming(name), progress_bar("Tuning", len(wishes)) as report:
        runner = BatchRunner(threads or all_cores())
        team = moved_here(scenario, team) if team else strong_team(scenario, seed, runner)
        for path, rate in wishes.items():
            report(len(found), f"{percent(rate)}")
            found[path] = weaken(scenario, team, rate, seed, runner)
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
        say(f"{path}: {one}. {one.shortfall}".strip(), *flaws)
    say(f"Measured on {one.score.games:,} unseen games; seed {seed}.")


def _data(one: WeakenedTeam) -> dict[str, object]:
    flaws = [{"words": flaw.words, "share": flaw.share} for flaw in one.flaws]
    rates = {"wanted": one.wanted, **evaluation_data(one.score, one.interval)}
    return {**rates, "flaws": flaws, "shortfall": one.shortfall or None}
