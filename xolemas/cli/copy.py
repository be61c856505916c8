"""`xolemas copy`."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from xolemas.cli.options import JsonOption, SeedOption, read_scenario
from xolemas.cli.terminal import load_engine, say, say_json
from xolemas_core.files.file_kinds import FileKind
from xolemas_core.files.safe_writing import check_output, copy_remark
from xolemas_core.files.scenario_writer import save_scenario
from xolemas_core.model.errors import blaming


def copy(
    source: Annotated[
        str,
        Argument(metavar="FROM", help="The scenario whose agents, coaching and plays are copied."),
    ],
    target: Annotated[
        str, Argument(metavar="LEVEL", help="The scenario whose world and goal they get.")
    ],
    output: Annotated[
        Path, Option("--output", "-o", metavar="SCENARIO", help="Where to save the result.")
    ],
    seed: SeedOption = None,
    json: JsonOption = False,
) -> None:
    """Copy agents, with their coaching, to another level."""
    scenarios = read_scenario(source), read_scenario(target)
    check_output(output, FileKind.SCENARIO)
    load_engine()
    from xolemas_core.coaching.copying_agents import with_agents_of

    with blaming(target):
        scenario, losses, notes = with_agents_of(*scenarios)
    _, kept, problem = save_scenario(scenario, output)
    notes += filter(None, (problem, copy_remark(kept) if kept else ""))
    agents = [agent.name for agent in scenario.agents]
    plays = [play.name for play in scenario.coaching.plays]
    if json:
        say_json(
            {
                "agents": agents,
                "plays": plays,
                "saps": len(scenario.coaching.saps),
                "rules": len(scenario.coaching.rules),
                "lost": losses,
                "notes": notes,
            }
        )
    else:
        say(
            f"{output} has {', '.join(agents)}. Rules: {len(scenario.coaching.rules)}. "
            f"Hints: {len(scenario.coaching.saps)}. Plays: {len(plays)}."
        )
        say(*(f"Left out: {loss}." for loss in losses), *notes)
