"""The names and places that the build and the built app agree on."""

from pathlib import Path

ROOT = Path(__file__).parents[1]
BUILD = ROOT / "build" / "bundle"
ICON = ROOT / "resources" / "icons" / "app.svg"

APP_NAME = "XOLEMAS"
LINUX_PROGRAM = "xolemas"
WINDOWS_CONSOLE_PROGRAM = "xolemas-cli"
"""On Windows a program either has a console or has none, so the command line is a second one."""

SPARE_FOLDER = "spare-libraries"
SPARE_LIBRARIES = "libxcb.so.1", "libGLdispatch.so.0", "libGLX.so.0", "libGL.so.1", "libEGL.so.1"
"""Qt cannot load without these, each of which needs only those before it.

They must match a Linux system's graphics driver, so the app uses its own only where there are none.
"""
