"""`xolemas capture`."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from xolemas.cli.options import (
    AgentOption,
    JsonOption,
    ScenarioArgument,
    SeedOption,
    actor_name,
    read_scenario,
)
from xolemas.cli.terminal import load_engine, say, say_json
from xolemas_core.files.double import save_double
from xolemas_core.files.file_kinds import FileKind
from xolemas_core.files.recording import load_played_games
from xolemas_core.files.safe_writing import check_output
from xolemas_core.model import Double
from xolemas_core.model.errors import blaming

BrainOutput = Annotated[
    Path, Option("--output", "-o", metavar="BRAIN", help="Where to save the brain.")
]


def capture(
    name: ScenarioArgument,
    paths: Annotated[
        list[Path],
        Argument(
            metavar="RECORDING...",
            help="Games as play --json prints them, or folders or ZIP files of them.",
        ),
    ],
    agent: AgentOption,
    output: BrainOutput,
    _: SeedOption = None,
    json: JsonOption = False,
) -> None:
    """Make a brain that plays as an agent does in some recordings."""
    scenario = read_scenario(name)
    agent = actor_name(scenario, agent)
    played = [game for path in paths for game in load_played_games(path, scenario, agent, agent)]
    check_output(output, FileKind.BRAIN)
    load_engine()
    from xolemas_core.capture.double_from_games import capture as watch

    with blaming(name):
        double = watch(scenario, played, Double(output.stem.strip() or agent))
    save_double(double, output)
    counts = {
        "games": len(played),
        "moves": double.moves,
        "nodes": len(double.nodes),
        "edges": len(double.edges),
    }
    if json:
        say_json({**counts, "habits": double.habits})
    else:
        say(
            "{moves:,} moves in {games:,} games make {nodes:,} nodes and {edges:,} edges.".format(
                **counts
            ),
            f"Its moves depend on: {', '.join(double.habits) or 'nothing that stands out yet'}.",
            f"The brain is in {output}.",
        )
