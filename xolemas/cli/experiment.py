"""`xolemas experiment`."""

import itertools
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from rich import box
from rich.table import Table
from typer import Argument, Option

from xolemas.cli.options import (
    JsonOption,
    LearnerOption,
    SeedOption,
    SetOption,
    ThreadsOption,
    read_scenario,
)
from xolemas.cli.terminal import blaming, load_engine, plain, progress_bar, say, say_json
from xolemas_core.files.experiment import save_csv, summary_data
from xolemas_core.files.shipped import PAPER_EXAMPLES, find_scenario
from xolemas_core.files.text import check_writable
from xolemas_core.game.slices import all_cores
from xolemas_core.game.streams import pick_seed

if TYPE_CHECKING:
    from xolemas_core.study.experiment import Summary

_ARMS = {"learning": "Learning only", "coaching": "Coaching only", "both": "Both"}
_RECONSTRUCTED = (
    "The paper gives no geometry, turn limit or population size. Its examples are reconstructed from its prose, "
    "with geometry and coaching picked from many tries because they show its effect."
)


def experiment(
    names: Annotated[list[str], Argument(metavar="SCENARIO...", help="Scenario files, or shipped scenarios.")],
    method: LearnerOption = None,
    runs: Annotated[int, Option(min=1, max=100_000, metavar="N", help="Runs of each arm.")] = 20,
    csv: Annotated[Path | None, Option(metavar="FILE", help="Also write the results as CSV.")] = None,
    assignments: SetOption = None,
    threads: ThreadsOption = None,
    seed: SeedOption = None,
    json: JsonOption = False,
) -> None:
    """Compare learning alone, coaching alone and both, as in the paper's Table 1."""
    scenarios = [read_scenario(name, assignments, method) for name in names]
    if csv:
        check_writable(csv, spare=map(find_scenario, names))
    seed = pick_seed(seed, *(scenario.settings.seed for scenario in scenarios))
    load_engine(is_timed=True)
    from xolemas_core.study.experiment import experiment as compare

    results, done = [], itertools.count(1)
    with progress_bar("Experiment", len(scenarios) * len(_ARMS) * runs) as report:
        for name, scenario in zip(names, scenarios, strict=True):
            with blaming(name):
                summaries = compare(scenario, runs, seed, threads or all_cores(), lambda: report(next(done), ""))
            results.append((scenario.name, summaries))
    rows = [summary_data(name, summary, seed) for name, summaries in results for summary in summaries]
    if json:
        say_json(rows)
    else:
        say(_table(results), f"{runs} runs an arm, seed {seed}; 95% intervals in brackets; turns of the successes.")
        if any(Path(name).stem in PAPER_EXAMPLES for name in names):
            say(_RECONSTRUCTED)
    if csv:
        save_csv(rows, csv)


def _table(results: list[tuple[str, list["Summary"]]]) -> Table:
    table = Table("Scenario", "Arm", box=box.SIMPLE_HEAD, pad_edge=False, collapse_padding=True)
    for title in ("Success", "Turns", "Learning"):
        table.add_column(title, justify="right", no_wrap=True)
    for name, summaries in results:
        for summary in summaries:
            low, high = summary.success_interval
            turns = "–" if summary.mean_turns is None else f"{summary.mean_turns:.1f}"
            table.add_row(
                plain(name if summary is summaries[0] else ""),
                _ARMS[summary.arm],
                plain(f"{summary.success_rate:.1%} [{100 * low:.0f}–{100 * high:.0f}]"),
                plain(turns + (" [{:.0f}–{:.0f}]".format(*summary.turns_interval) if summary.turns_interval else "")),
                f"{summary.mean_seconds:.3f} s" if summary.mean_seconds else "–",
            )
        table.add_section()
    return table
