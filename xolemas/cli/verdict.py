"""`xolemas verdict`."""

from typing import Annotated

from rich import box
from rich.table import Column, Table
from typer import Option

from xolemas.cli.options import (
    JsonOption,
    LearnerOption,
    ScenarioArgument,
    SetOption,
    ThreadsOption,
    checked_seed,
    read_scenario,
)
from xolemas.cli.terminal import load_engine, plain, say, say_json
from xolemas_core.game.batch_runner import BatchRunner, all_cores
from xolemas_core.model.errors import blaming
from xolemas_core.model.rule_remarks import kept_rules_remark
from xolemas_core.model.study_results import verdict_figures, verdict_games_words, verdict_remark


def verdict(
    name: ScenarioArgument,
    method: LearnerOption = None,
    assignments: SetOption = None,
    threads: ThreadsOption = None,
    seed: Annotated[
        int, Option(callback=checked_seed, metavar="N", help="The window's verdicts use 0.")
    ] = 0,
    json: JsonOption = False,
) -> None:
    """Say whether the coaching helps: short runs of learning with it and without."""
    scenario = read_scenario(name, assignments, method)
    load_engine()
    from xolemas_core.study.verdict import judge

    with blaming(name):
        runner = BatchRunner(threads or all_cores())
        coached = judge(scenario, runner, seed)
        is_same = scenario.coaching == scenario.uncoached.coaching
        uncoached = coached if is_same else judge(scenario.uncoached, runner, seed)
    notes = [*filter(None, [verdict_remark(scenario), kept_rules_remark(scenario)])]
    if json:
        say_json(
            {
                "coached": coached.summary(),
                "uncoached": uncoached.summary(),
                "seed": seed,
                "notes": notes,
            }
        )
        return
    other = "Rules only" if scenario.coaching.rules else "Uncoached"
    table = Table(
        Column(plain(scenario.name)), "Coached", other, box=box.SIMPLE_HEAD, pad_edge=False
    )
    for title, text, _ in verdict_figures(scenario):
        table.add_row(title, text(coached), text(uncoached))
    say(
        table,
        f"{coached.budget:,} games a run, {verdict_games_words(scenario)}; seed {seed}.",
        *notes,
    )
