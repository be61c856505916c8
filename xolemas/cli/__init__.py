"""The `xolemas` command.

Qt and numba are imported only by the commands that need them, once the input is read.
"""

import difflib
import os
import sys
from collections.abc import Callable
from typing import Annotated

import typer

from xolemas.cli.capture import capture
from xolemas.cli.compare import compare
from xolemas.cli.copy import copy
from xolemas.cli.difficulty import difficulty
from xolemas.cli.evaluate import evaluate
from xolemas.cli.experiment import experiment
from xolemas.cli.export import export
from xolemas.cli.fingerprints import fingerprints
from xolemas.cli.import_level import import_level
from xolemas.cli.learn import learn
from xolemas.cli.loopholes import loopholes
from xolemas.cli.open import open_window
from xolemas.cli.play import play
from xolemas.cli.reinforce import reinforce
from xolemas.cli.solve import solve
from xolemas.cli.terminal import complain, prepare_output
from xolemas.cli.verdict import verdict
from xolemas_core.model import InputError

_COMMANDS: dict[str, Callable[..., None]] = {
    "open": open_window,
    "import": import_level,
    "play": play,
    "learn": learn,
    "evaluate": evaluate,
    "loopholes": loopholes,
    "experiment": experiment,
    "solve": solve,
    "verdict": verdict,
    "compare": compare,
    "copy": copy,
    "capture": capture,
    "reinforce": reinforce,
    "fingerprints": fingerprints,
    "difficulty": difficulty,
    "export": export,
}
_OWN_OPTIONS = ("--help", "-h", "--version")

app = typer.Typer(add_completion=False, context_settings={"help_option_names": ["--help", "-h"]})
for _name, _command in _COMMANDS.items():
    app.command(_name)(_command)


def _print_version(wanted: bool) -> None:
    if wanted:
        from importlib.metadata import version

        print(f"xolemas {version('xolemas')}")
        raise typer.Exit


@app.callback()
def _options(
    _: Annotated[
        bool,
        typer.Option("--version", metavar="", callback=_print_version, help="Print the version."),
    ] = False,
) -> None:
    """Coach cooperative characters instead of programming them.

    Without a command, the window opens.
    """


_parser = typer.main.get_command(app)


def _names_a_command(word: str) -> bool:
    """A near miss counts, so that it is answered with a suggestion and not with a window."""
    is_near = bool(difflib.get_close_matches(word, _COMMANDS, cutoff=0.75)) and not os.path.lexists(
        word
    )
    return word in _COMMANDS or word in _OWN_OPTIONS or is_near


def main(arguments: list[str] | None = None) -> None:
    """Run the command that the arguments name, or else open the window."""
    arguments = sys.argv[1:] if arguments is None else arguments
    prepare_output()
    try:
        _parser(
            arguments if arguments and _names_a_command(arguments[0]) else ["open", *arguments],
            "xolemas",
        )
    except InputError as error:
        complain(str(error))
        sys.exit(2)
    except MemoryError:
        complain(
            "there is not enough memory for this; try fewer agents, SAPs, turns, games or threads"
        )
        sys.exit(2)
