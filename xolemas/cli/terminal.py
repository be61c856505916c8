"""Printing, and showing progress. Users' text is never taken for markup or control codes."""

import atexit
import gc
import io
import json
import os
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

from rich.console import Console, RenderableType
from rich.progress import BarColumn, Progress, TaskProgressColumn, TextColumn, TimeElapsedColumn
from rich.text import Text

from xolemas_core.files.safe_writing import copy_remark
from xolemas_core.model.command_lines import is_bundled, shell_line
from xolemas_core.study.kernel_compilation import KernelCompilation


def prepare_output() -> None:
    """Let any name be printed.

    Redirected output is UTF-8, where Windows would use its code page. In an encoding that the user
    or the terminal chose, a letter that it lacks is escaped.
    """
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            is_chosen = stream.isatty() or os.environ.get("PYTHONIOENCODING")
            stream.reconfigure(encoding=None if is_chosen else "utf-8", errors="backslashreplace")


def plain(text: str, style: str = "") -> Text:
    """Return users' text so that a terminal shows it as it is, without markup or control codes."""
    return Text("".join(mark if mark.isprintable() else ascii(mark)[1:-1] for mark in text), style)


def command_line(*arguments: str | Path) -> str:
    """Return a `xolemas` command as it is typed on this system, for advice that can be pasted."""
    return shell_line(sys.argv[0] if is_bundled() else "xolemas", *map(str, arguments))


def say(*lines: RenderableType) -> None:
    """Print lines of a command's result."""
    console = Console()
    for line in lines:
        shown = plain(line) if isinstance(line, str) else line
        console.print(shown, soft_wrap=isinstance(shown, Text))


def say_json(value: object) -> None:
    """Print a command's result as one line of JSON."""
    print(json.dumps(value))


def remark(*lines: str, json: bool) -> None:
    """Print what people should know beside the result. With --json it goes to standard error."""
    console = Console(stderr=json)
    for line in lines:
        console.print(plain(line), soft_wrap=True)


def tell_copies(*copies: Path | None, json: bool) -> None:
    """Say where the files that were replaced have gone."""
    remark(*(copy_remark(copy) for copy in copies if copy), json=json)


def complain(message: str) -> None:
    """Print an error to standard error."""
    Console(stderr=True).print(Text("Error:", "bold red"), plain(message), soft_wrap=True)


def load_engine(is_timed: bool = False) -> None:
    """Compile the engine if need be, saying so. For timed work, load it beforehand too."""
    compilation = KernelCompilation()
    if compilation.processes and sys.stderr.isatty():
        print("Compiling the engine. This happens only once.", file=sys.stderr)
    atexit.register(
        gc.freeze
    )  # or leaving would take a third of a second, to collect all that numba has made
    if is_timed:
        compilation.load()
    else:
        compilation.wait()


@contextmanager
def progress_bar(label: str, total: float | None) -> Iterator[Callable[[float, str], None]]:
    """Show a bar on a terminal, and yield a function that takes the progress and a remark."""
    console = Console(stderr=True)
    label_column, remark_column = (
        TextColumn(text, markup=False) for text in (label, "{task.description}")
    )
    columns = label_column, BarColumn(24), TaskProgressColumn(), TimeElapsedColumn(), remark_column
    with Progress(
        *columns, console=console, transient=True, disable=not console.is_terminal
    ) as progress:
        task = progress.add_task("", total=total)
        yield lambda done, remark: progress.update(
            task, completed=done, description=plain(remark).plain
        )
