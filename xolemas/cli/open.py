"""`xolemas [FILE]...`."""

import os
import sys
from contextlib import suppress
from pathlib import Path
from typing import Annotated

import platformdirs
from typer import Argument, Exit

from xolemas.cli.options import SeedOption
from xolemas.cli.terminal import command_line, complain
from xolemas.window.display_check import display_problem
from xolemas_core.files.scenario_reader import load_scenario
from xolemas_core.files.shipped_scenarios import find_scenario
from xolemas_core.levels.reader import is_level
from xolemas_core.model.command_lines import is_bundled


def _go_to_documents() -> None:
    """Leave the folder that a double-clicked app starts in, where file dialogs would begin."""
    with suppress(OSError):
        here = Path.cwd()
        unfit = [Path(sys.executable).parent, Path(os.environ.get("SYSTEMROOT", "/System"))]
        if here == here.parent or any(map(here.is_relative_to, unfit)):
            documents = platformdirs.user_documents_path()
            os.chdir(documents if documents.is_dir() else Path.home())


def open_window(
    files: Annotated[
        list[str] | None,
        Argument(
            metavar="[FILE]...", help="A scenario, with any teams for it; or a level to import."
        ),
    ] = None,
    seed: SeedOption = None,
) -> None:
    """Open the window. The word "open" can be left out."""
    if problem := display_problem():
        file = files[0] if files else None
        if file and is_level(Path(file)):
            command = command_line("import", file, "-o", "SCENARIO")
            problem += f" To import this level without a window: {command}"
        elif file:
            load_scenario(find_scenario(file))
        complain(problem)
        raise Exit(2)
    from xolemas.window.launch import launch

    is_file = os.path.isfile  # unlike Path.is_file, this never raises
    names = [str(Path(name).absolute()) if is_file(name) else name for name in files or ()]
    if is_bundled():
        _go_to_documents()
    raise Exit(launch(names, seed))
