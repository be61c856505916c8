"""`xolemas [FILE]`."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Exit

from xolemas.cli.options import SeedOption
from xolemas.cli.terminal import complain
from xolemas.window.display_check import display_problem
from xolemas_core.files.scenario_reader import load_scenario
from xolemas_core.files.shipped_scenarios import find_scenario
from xolemas_core.levels.reader import is_level


def open_window(
    file: Annotated[
        str | None, Argument(metavar="[FILE]", help="A scenario, or a level to import.")
    ] = None,
    seed: SeedOption = None,
) -> None:
    """Open the window. The word "open" can be left out."""
    if problem := display_problem():
        if file and is_level(Path(file)):
            problem += f" To import this level without a window: xolemas import {file} -o SCENARIO"
        elif file:
            load_scenario(find_scenario(file))
        complain(problem)
        raise Exit(2)
    from xolemas.window.launch import launch

    raise Exit(launch(file, seed))
