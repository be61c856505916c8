"""Command lines that suit the system, and how XOLEMAS was installed."""

import re
import shlex
import sys

RUN_CODE = "--run-python"
"""The bundled app has no Python to start, so it is started again with this option."""


def is_bundled() -> bool:
    """Return whether this is the app that `run.py bundle` builds."""
    return hasattr(sys, "frozen")


def python_command(code: str) -> list[str]:
    """Return the command that runs some Python code, whatever the working folder holds."""
    return [sys.executable, *([RUN_CODE] if is_bundled() else ["-P", "-c"]), code]


def shell_line(*words: str) -> str:
    """Return a command as it is typed into this system's shell."""
    if sys.platform != "win32":
        return shlex.join(words)
    # Its shells would also take ">" and "&" for their own, which list2cmdline leaves unquoted.
    return " ".join(word if re.fullmatch(r"[\w.:\\/=-]+", word) else f'"{word}"' for word in words)
