#!/usr/bin/env python3
"""Sets up a private environment in .venv, then runs XOLEMAS from this checkout.

python3 run.py              opens the app
python3 run.py ARGUMENTS    passes them to `xolemas`; try --help
python3 run.py add EXTRA    adds an optional part to the environment: cluster or pettingzoo
python3 run.py bundle       builds an app that needs no Python, in dist/
python3 run.py test         runs the tests; further arguments go to pytest
"""

from __future__ import annotations

import hashlib
import os
import platform
import runpy
import shlex
import shutil
import signal
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent
ENVIRONMENT = ROOT / ".venv"
PYTHON = ENVIRONMENT / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
WINDOWLESS = {
    "play",
    "learn",
    "evaluate",
    "loopholes",
    "experiment",
    "solve",
    "verdict",
    "compare",
    "copy",
    "import",
    "capture",
    "reinforce",
    "fingerprints",
    "difficulty",
    "export",
    "--help",
    "-h",
    "--version",
}

EXTRAS = "cluster", "pettingzoo"
TOOLS = {"test": ("dev", "pytest"), "bundle": ("bundle", "bundling")}
"""The commands that work on the checkout, each with the extra that it needs and its module."""
OLDEST_MACOS = 13
BUNDLE_PROGRAMS = {"objdump": "binutils"}
TEST_PROGRAMS = {"Xvfb": "xvfb", "xdotool": "xdotool"}
EXPORT_PROGRAMS = {
    "lua5.4": "lua5.4",
    "luajit": "luajit",
    "love": "love",
    "mcs": "mono-mcs",
    "node": "nodejs",
    "chromium": "chromium",
}
"""They run the exports. Only CI installs them, as they are large; elsewhere those tests skip."""


def tell(message: str) -> None:
    """Print to standard error, since standard output belongs to the command that is run."""
    print(message, file=sys.stderr, flush=True)


def succeeds(command: list[str]) -> bool:
    """Run a command, and return whether it succeeded."""
    return subprocess.run(command, stdout=sys.stderr, check=False).returncode == 0


def unsupported_system() -> str:
    """Return why numba or Qt cannot be installed on this system, or nothing if they can."""
    if sys.maxsize < 2**32:
        return "XOLEMAS needs a 64-bit Python, and this one is 32-bit."
    if sys.platform != "darwin":
        return ""
    if platform.machine() != "arm64":
        return (
            "XOLEMAS needs a Mac with Apple silicon, as numba is not made for Intel Macs. "
            "If yours has Apple silicon, this Python is for Intel: install one from python.org."
        )
    release = platform.mac_ver()[0]
    if release and int(release.partition(".")[0]) < OLDEST_MACOS:
        return f"XOLEMAS needs macOS {OLDEST_MACOS} or newer, as Qt does, and this is {release}."
    return ""


def missing_packages(command: str) -> dict[str, str]:
    """Return what a Linux system lacks for a command, and the Debian package of each."""
    missing: dict[str, str] = runpy.run_path(str(ROOT / "xolemas/window/system_libraries.py"))[
        "missing_libraries"
    ]()
    if not any(Path("/usr/share/fonts").rglob("*.[ot]t[fc]")):
        missing["a font"] = "fonts-dejavu-core"
    programs = {
        "test": {**TEST_PROGRAMS, **(EXPORT_PROGRAMS if os.environ.get("XOLEMAS_CI") else {})},
        "bundle": BUNDLE_PROGRAMS,
    }.get(command, {})
    missing.update(
        {program: package for program, package in programs.items() if not shutil.which(program)}
    )
    return missing


def install_packages(missing: dict[str, str]) -> None:
    """Install system packages with apt or, where there is none, name them."""
    if not missing:
        return
    tell(f"This system lacks: {', '.join(missing)}.")
    sudo = [] if os.getuid() == 0 else ["sudo"]
    if not all(shutil.which(program) for program in (*sudo, "apt-get")):
        names = " ".join(missing.values())
        tell(f"Install them with your package manager. On Debian they are called: {names}")
        return
    install = [
        "env",
        "DEBIAN_FRONTEND=noninteractive",
        "apt-get",
        "install",
        "-y",
        "--no-install-recommends",
    ]
    commands = [[*sudo, "apt-get", "update"], [*sudo, *install, *missing.values()]]
    tell("Installing them with:\n" + "\n".join(f"  {shlex.join(command)}" for command in commands))
    # One unreachable source fails the update, yet the packages may well install.
    succeeds(commands[0])
    if not succeeds(commands[1]):
        tell(
            "That failed. Going on without them; "
            "run the commands above by hand if something does not work."
        )


def create_environment() -> None:
    """Make an empty virtual environment."""
    tell(f"Setting up a private environment in {ENVIRONMENT}. This happens once.")
    python = getattr(
        sys, "_base_executable", sys.executable
    )  # not the environment's own, which is cleared
    command = [python, "-m", "venv", "--clear", str(ENVIRONMENT)]
    if (
        sys.platform == "linux"
        and subprocess.run([python, "-c", "import ensurepip"], capture_output=True).returncode
    ):
        install_packages({"Python's venv module": "python{}.{}-venv".format(*sys.version_info)})
    if not succeeds(command):
        sys.exit("Could not create the environment; the reason is above.")


def environment_works() -> bool:
    """Return whether the environment finds its packages, which an upgrade of Python can end."""
    probe = "import importlib.util, sys; sys.exit(not importlib.util.find_spec('typer'))"
    try:
        return (
            subprocess.run(
                [str(PYTHON), "-I", "-c", probe], capture_output=True, check=False
            ).returncode
            == 0
        )
    except OSError:
        return False


def prepare_environment(wanted: set[str]) -> None:
    """Install the project with some extras, and again if its needs, place or Python change."""
    stamp = ENVIRONMENT / "installed.txt"
    digest = hashlib.sha256((ROOT / "pyproject.toml").read_bytes() + os.fsencode(ROOT)).hexdigest()
    installed = stamp.read_text().split() if stamp.exists() else []
    extras = sorted({*installed[1:], *wanted})
    if not (installed and environment_works()):
        create_environment()
    elif installed == [digest, *extras]:
        return
    tell("Installing the Python packages...")
    pip = [str(PYTHON), "-m", "pip", "install", "--quiet", "--disable-pip-version-check"]
    if not succeeds([*pip, "--editable", f"{ROOT}[{','.join(extras)}]" if extras else str(ROOT)]):
        sys.exit(
            "Could not install the Python packages; the reason is above. If it is a failed "
            "connection, go online. If no matching version was found, that package is not made "
            f"for Python {platform.python_version()} on {platform.platform(terse=True)}."
        )
    stamp.write_text(" ".join((digest, *extras)))


def add_extras(extras: list[str]) -> None:
    """Install optional parts of the project."""
    if not extras or not set(extras) <= set(EXTRAS):
        sys.exit(f"Name what to add: {' or '.join(EXTRAS)}.")
    prepare_environment(set(extras))
    tell(f"Done. The environment's programs are in {PYTHON.parent}.")


def run_to_the_end(command: list[str]) -> int:
    """Run a command, and return its exit status.

    Ctrl+C reaches the command too, and it may need time to save, so here it is ignored.
    """
    # Unlike SIG_IGN, a handler is not inherited.
    before = signal.signal(signal.SIGINT, lambda *_: None)
    try:
        return subprocess.run(command, check=False).returncode
    finally:
        signal.signal(signal.SIGINT, before)


def main(arguments: list[str]) -> int:
    """Prepare the environment, run what was asked for, and return its exit status."""
    if sys.version_info < (3, 11):  # noqa: UP036 (this file is what an old Python meets first)
        sys.exit("XOLEMAS needs Python 3.11 or newer, and this is {}.{}.".format(*sys.version_info))
    if problem := unsupported_system():
        sys.exit(problem)
    if arguments[:1] == ["add"]:
        add_extras(arguments[1:])
        return 0
    first = arguments[0] if arguments else ""
    if first in TOOLS:
        extra, module = TOOLS[first]
        prepare_environment({extra})
        os.chdir(ROOT)
        command = [str(PYTHON), "-m", module, *arguments[1:]]
    else:
        prepare_environment(set())
        command = [str(PYTHON), "-P", "-m", "xolemas", *arguments]
    has_display = any(
        os.environ.get(name) for name in ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM")
    )
    if sys.platform == "linux" and (first in TOOLS or (has_display and first not in WINDOWLESS)):
        install_packages(missing_packages(first))
    if os.name != "nt":
        os.execv(PYTHON, command)
    return run_to_the_end(command)


if __name__ == "__main__":
    try:
        sys.exit(main(sys.argv[1:]))
    except KeyboardInterrupt:
        sys.exit(130)
