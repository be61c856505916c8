"""Says how to install an optional part into the Python that is running."""

import shlex
import subprocess
import sys


def install_command(extra: str) -> str:
    """Return the command that installs an extra.

    It names this very Python, and only the extra's own packages, so it works however XOLEMAS was
    installed.
    """
    from importlib.metadata import requires

    listed = (line.partition(";") for line in requires("xolemas") or ())
    packages = [package.strip() for package, _, condition in listed if extra in condition]
    words = [sys.executable, "-m", "pip", "install", *packages]
    if sys.platform == "win32":  # its shell would take ">" for a redirection
        return " ".join(
            (subprocess.list2cmdline(words[:4]), *(f'"{package}"' for package in packages))
        )
    return shlex.join(words)
