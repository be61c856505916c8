"""Finds out whether a window can open, before Qt is loaded and aborts the process if not."""

import os
import subprocess
import sys

from xolemas.window.system_libraries import missing_libraries
from xolemas_core.model.command_lines import python_command

_WITHOUT = (
    "Learning works without a window: "
    "try `xolemas learn flush-it-out -o team.json`, or `xolemas --help`."
)
_PROBE = "from PySide6.QtWidgets import QApplication; QApplication([])"


def display_problem() -> str | None:
    """Return why no window can open and what to do about it, or None if one can."""
    if sys.platform in ("win32", "darwin"):
        return None
    if not any(os.environ.get(name) for name in ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM")):
        return f"there is no display to open the window on. {_WITHOUT}"
    probe = subprocess.run(
        python_command(_PROBE),
        capture_output=True,
        text=True,
        errors="replace",
        check=False,
    )
    if probe.returncode == 0:
        return None
    if "could not connect to display" in probe.stderr and not missing_libraries():
        display = os.environ.get("DISPLAY", "")
        return f'there is no display at "{display}" to open the window on. {_WITHOUT}'
    if missing := missing_libraries():
        advice = f"On Debian or Ubuntu, run: sudo apt-get install {' '.join(missing.values())}"
        return (
            f"Qt cannot open a window, as this system lacks {', '.join(missing)}. "
            f"{advice}. {_WITHOUT}"
        )
    return f"Qt cannot open a window: {' '.join(probe.stderr.split())[-400:]} {_WITHOUT}"
