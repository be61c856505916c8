"""Starts a module of XOLEMAS as a process, from Python or from the bundled app."""

import sys

RUN_MODULE = "--run-module"
"""The bundled app has no Python to start, so it is started again with this option."""


def is_bundled() -> bool:
    """Return whether this is the app that `run.py bundle` builds."""
    return hasattr(sys, "frozen")


def module_command(module: str, *arguments: str) -> list[str]:
    """Return the command that runs a module as a program, whatever the working folder holds."""
    return [sys.executable, *([RUN_MODULE] if is_bundled() else ["-P", "-m"]), module, *arguments]
