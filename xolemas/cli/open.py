"""`xolemas [FILE]`."""

from typing import Annotated

from typer import Argument, Exit

from xolemas.cli.options import SeedOption
from xolemas.cli.terminal import complain
from xolemas.window.display import display_problem
from xolemas_core.files.scenario_reader import load_scenario
from xolemas_core.files.shipped import find_scenario


def open_window(
    file: Annotated[str | None, Argument(metavar="[FILE]", help="A scenario file, or a shipped scenario.")] = None,
    seed: SeedOption = None,
) -> None:
    """Open the window. The word "open" can be left out."""
    if problem := display_problem():
        if file:
            load_scenario(find_scenario(file))
        complain(problem)
        raise Exit(2)
    from xolemas.window.launch import launch

    raise Exit(launch(file, seed))
