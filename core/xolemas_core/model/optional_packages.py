"""Says how to install an optional part into the Python that is running."""

import sys

from xolemas_core.model.command_lines import is_bundled, shell_line


def how_to_install(extra: str) -> str:
    """Return advice on getting an extra, worded for the end of a message."""
    if is_bundled():
        return f"this app lacks it, but XOLEMAS's source has `python3 run.py add {extra}`"
    return f"install it with: {_install_command(extra)}"


def _install_command(extra: str) -> str:
    """Return the command that installs an extra.

    It names this very Python, and only the extra's own packages, so it works however XOLEMAS was
    installed.
    """
    from importlib.metadata import requires

    listed = (line.partition(";") for line in requires("xolemas") or ())
    packages = [package.strip() for package, _, condition in listed if extra in condition]
    return shell_line(sys.executable, "-m", "pip", "install", *packages)
