"""`xolemas experiment`."""

import os
import sys
from itertools import zip_longest
from pathlib import Path
from typing import Annotated

from rich import box
from rich.table import Table
from rich.text import Text
from typer import Argument, Option

from xolemas.cli.options import (
    JsonOption,
    LearnerOption,
    SeedOption,
    SetOption,
    ThreadsOption,
    read_scenario,
)
from xolemas.cli.terminal import load_engine, plain, progress_bar, say, say_json, tell_copies
from xolemas_core.files.experiment import ARM_TITLES, Row, by_point, save_csv, varied_in
from xolemas_core.files.file_kinds import FileKind
from xolemas_core.files.safe_writing import check_output
from xolemas_core.files.settings import read_assignments
from xolemas_core.files.shipped_scenarios import PAPER_EXAMPLES
from xolemas_core.game.batch_runner import all_cores
from xolemas_core.model import InputError
from xolemas_core.model.rule_remarks import kept_rules_remark
from xolemas_core.model.wording import percent, percent_range
from xolemas_core.sweeps.journal import SweepJournal, open_journal
from xolemas_core.sweeps.plan import SweepPlan, SweepPoint, lay_out, read_grid

_RECONSTRUCTED = (
    "The paper gives no geometry, turn limit or population size. "
    "Its examples are reconstructed from its prose, "
    "with geometry and coaching picked from many tries because they show its effect."
)


def experiment(
    names: Annotated[
        list[str], Argument(metavar="SCENARIO...", help="Scenario files, or shipped scenarios.")
    ],
    method: LearnerOption = None,
    runs: Annotated[int, Option(min=1, max=100_000, metavar="N", help="Runs of each arm.")] = 20,
    csv: Annotated[
        Path | None, Option(metavar="FILE", help="Also write the results as CSV.")
    ] = None,
    chart: Annotated[
        Path | None, Option(metavar="FILE", help="Also draw the results, as PNG.")
    ] = None,
    assignments: SetOption = None,
    vary: Annotated[
        list[str] | None,
        Option(
            metavar="NAME=A,B",
            help="Try each value of a setting, e.g. population=50,100. Repeat it for a grid.",
        ),
    ] = None,
    journal_file: Annotated[
        Path | None,
        Option(
            "--journal",
            metavar="FILE",
            help="Keep finished runs here, and go on from those it has.",
        ),
    ] = None,
    scheduler: Annotated[
        str | None,
        Option(metavar="ADDRESS", help="Run on a Dask cluster, e.g. tcp://127.0.0.1:8786."),
    ] = None,
    threads: ThreadsOption = None,
    seed: SeedOption = None,
    json: JsonOption = False,
) -> None:
    """Compare learning alone, coaching alone and both, as in the paper's Table 1."""
    points = _points(
        names, [*(assignments or []), *([f"learner={method}"] if method else [])], vary or []
    )
    _check_outputs(csv, chart, journal_file)
    wishes = (seed, *(point.scenario.settings.seed for point in points))
    plan = SweepPlan(points, runs, next((wish for wish in wishes if wish is not None), None))
    with open_journal(plan, journal_file) as journal:
        rows = _run(plan, journal, scheduler, threads or all_cores())
        if json:
            say_json(rows)
        else:
            _tell(rows, names)
            say(*sorted({kept_rules_remark(point.scenario) for point in points} - {""}))
        if csv:
            save_csv(rows, csv)
        if chart:
            from xolemas_core.pictures.chart import save_chart

            tell_copies(save_chart(rows, chart), json=json)


def _points(names: list[str], assignments: list[str], vary: list[str]) -> list[SweepPoint]:
    if not vary:
        return [SweepPoint(read_scenario(name, assignments), {}, name) for name in names]
    # A setting may make sense only beside the varied ones, so all are applied at once.
    grid, fixed = read_grid(vary, "--vary"), read_assignments(assignments, "--set")
    return [point for name in names for point in lay_out(read_scenario(name), grid, fixed, name)]


def _check_outputs(csv: Path | None, chart: Path | None, journal: Path | None) -> None:
    named = zip(
        (csv, chart, journal), (FileKind.RESULTS, FileKind.PICTURE, FileKind.JOURNAL), strict=True
    )
    outputs = [(path, kind) for path, kind in named if path]
    if len({os.path.realpath(path) for path, _ in outputs}) < len(outputs):
        raise InputError("--csv, --chart and --journal each need a file of their own")
    for path, kind in outputs:
        check_output(path, kind)
    if chart and chart.suffix.lower() != ".png":
        raise InputError(f"{chart}: a chart is a PNG picture, so its name must end in .png")


def _run(plan: SweepPlan, journal: SweepJournal, scheduler: str | None, threads: int) -> list[Row]:
    if done := journal.count(plan):
        print(
            f"Going on from {done:,} of {plan.size:,} runs, with seed {journal.seed}.",
            file=sys.stderr,
        )
    if scheduler is None:
        load_engine(is_timed=True)
    from xolemas_core.sweeps.sweep import open_executor, sweep

    try:
        with (
            open_executor(scheduler, threads) as executor,
            progress_bar("Experiment", plan.size) as report,
        ):
            return sweep(plan, journal, executor, lambda finished: report(finished, ""))
    except KeyboardInterrupt:
        if journal.is_kept:
            count = f"{journal.count(plan):,} of {plan.size:,}"
            print(
                f"Stopped after {count} runs. The same command goes on from there.", file=sys.stderr
            )
        raise


def _tell(rows: list[Row], names: list[str]) -> None:
    runs, seed = rows[0]["runs"], rows[0]["seed"]
    say(
        _table(rows),
        f"{runs} runs an arm, seed {seed}; 95% intervals in brackets; turns of the successes.",
    )
    if "prey_win_rate" in rows[0]:
        say("A success wins every game. Where the prey can win, go by how often they do.")
    if any(Path(name).stem in PAPER_EXAMPLES for name in names):
        say(_RECONSTRUCTED)


def _table(rows: list[Row]) -> Table:
    """The varied settings stand under the scenario's name, where they take no width from the
    figures.
    """
    table = Table("Scenario", "Arm", box=box.SIMPLE_HEAD, pad_edge=False, collapse_padding=True)
    prey = ["Prey wins"] * ("prey_win_rate" in rows[0])
    for title in (*prey, "Success", "Turns", "Learning"):
        table.add_column(title, justify="right", no_wrap=True)
    for arms in by_point(rows):
        lines = [
            arms[0]["scenario"],
            *(f"{name}={value}" for name, value in varied_in(arms[0]).items()),
        ]
        for line, row in zip_longest(lines, arms):
            table.add_row(plain(line or ""), *(_cells(row) if row else ()))
        table.add_section()
    return table


def _prey_wins(row: Row) -> str:
    if row["prey_win_rate"] is None:
        return "–"
    interval = percent_range(row["prey_win_low"], row["prey_win_high"])
    return f"{percent(row['prey_win_rate'])} [{interval}]"


def _cells(row: Row) -> list[Text]:
    turns = "–" if row["mean_turns"] is None else f"{row['mean_turns']:.1f}"
    cells = (
        ARM_TITLES[row["arm"]],
        *([_prey_wins(row)] if "prey_win_rate" in row else []),
        f"{percent(row['success_rate'], 1)} "
        f"[{percent_range(row['success_low'], row['success_high'])}]",
        turns
        + (
            "" if row["turns_low"] is None else f" [{row['turns_low']:.0f}–{row['turns_high']:.0f}]"
        ),
        f"{row['mean_seconds']:.3f} s" if row["mean_seconds"] else "–",
    )
    return list(map(plain, cells))
