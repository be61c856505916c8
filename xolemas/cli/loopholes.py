"""`xolemas loopholes`."""

from pathlib import Path
from typing import Annotated

from rich import box
from rich.table import Table
from typer import Option

from xolemas.cli.options import (
    BrainOption,
    JsonOption,
    ScenarioArgument,
    SeedOption,
    TeamOption,
    ThreadsOption,
    idle_remark,
    moved_here,
    read_scenario,
    read_scenario_and_team,
    tell_team_notes,
)
from xolemas.cli.terminal import (
    command_line,
    load_engine,
    progress_bar,
    remark,
    say,
    say_json,
    tell_copies,
)
from xolemas_core.files.file_kinds import FileKind
from xolemas_core.files.recording import recording_data
from xolemas_core.files.safe_writing import check_output
from xolemas_core.files.scenario_writer import save_scenario
from xolemas_core.game.batch_runner import BatchRunner, all_cores
from xolemas_core.game.random_streams import pick_seed
from xolemas_core.model import InputError, limits
from xolemas_core.model.errors import blaming
from xolemas_core.model.loopholes import (
    USUAL_STARTS,
    LoopholeReport,
    loophole_data,
    report_figures,
    with_all_closed,
)
from xolemas_core.model.wording import counted


def loopholes(
    name: ScenarioArgument,
    team_file: TeamOption = None,
    games: Annotated[
        int,
        Option(
            min=1,
            max=limits.GAMES,
            metavar="N",
            help="How many starts to search. Without chance there is only one.",
        ),
    ] = USUAL_STARTS,
    output: Annotated[
        Path | None,
        Option(
            "--close",
            metavar="FILE",
            help="Save the scenario with a drill for each find, and with opponents=perfect.",
        ),
    ] = None,
    brains: BrainOption = None,
    threads: ThreadsOption = None,
    seed: SeedOption = None,
    json: JsonOption = False,
) -> None:
    """Search the prey's moves for the ways that a player has of beating a team."""
    (scenario, team), seed = read_scenario_and_team(name, brains, team_file), pick_seed(seed)
    if output:
        if not scenario.level.learning_hunters:
            raise InputError(f"{name}: --close: no hunter learns, so drills would close nothing")
        check_output(output, FileKind.SCENARIO)
    notes = tell_team_notes(team_file, scenario, team, json)
    load_engine()
    from xolemas_core.study.loopholes import find_loopholes

    with blaming(name), progress_bar("Searching", 1) as show:
        team = moved_here(scenario, team) if team else scenario.coaching.team
        runner = BatchRunner(threads or all_cores())
        report = find_loopholes(scenario, team, games, seed, runner, lambda done: show(done, ""))
    if json:
        say_json({**_data(report), "seed": seed, **notes})
    else:
        _tell(scenario.name, report)
        say(f"Searched {counted(report.games, 'start')}; seed {seed}.")
    remark(*idle_remark(scenario, team), json=json)
    if output:
        _close(name, team_file, report, output, json)


def _data(report: LoopholeReport) -> dict[str, object]:
    return {
        **report_figures(report),
        "loopholes": [loophole_data(one) for one in report.loopholes],
        "examples": [recording_data(one.game) for one in report.examples],
    }


def _tell(title: str, report: LoopholeReport) -> None:
    say(f"{title}: {report.summary}")
    if report.loopholes:
        table = Table(
            "Easiest first", "At", "Starts", "Details", box=box.SIMPLE_HEAD, pad_edge=False
        )
        for one in report.loopholes:
            table.add_row(
                one.kind.words, "{}, {}".format(*one.cells[0]), f"{one.starts:,}", one.details
            )
        say(table)
    still = (f"Your way to win “{one.way.name}” is open." for one in report.kept if one.is_open)
    say(*still, *report.warnings)


def _close(name: str, team: Path | None, report: LoopholeReport, output: Path, json: bool) -> None:
    """The scenario is read again, so that neither --brain nor the team leaves a mark on it."""
    scenario = read_scenario(name)
    with blaming(name):
        closed = with_all_closed(scenario, report.loopholes)
    _, copy, problem = save_scenario(closed, output)
    added = len(closed.coaching.drills) - len(scenario.coaching.drills)
    learning = ["learn", str(output), *(["--from", str(team)] if team else [])]
    tell_copies(copy, json=json)
    remark(
        *filter(None, [problem]),
        f"{output} has {counted(added, 'new drill')}, and trains against the search.",
        f"To close them: {command_line(*learning)} -o TEAM --keep-going --seconds 60",
        json=json,
    )
