#!/usr/bin/env python3
"""Sets up a private environment in .venv, then runs XOLEMAS from this checkout.

python3 run.py              opens the app
python3 run.py ARGUMENTS    passes them to `xolemas`; try --help
python3 run.py test         runs the tests; further arguments go to pytest
"""

from __future__ import annotations

import ctypes
import hashlib
import os
import shlex
import shutil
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

QT_LIBRARIES = {
    "libGL.so.1": "libgl1",
    "libEGL.so.1": "libegl1",
    "libglib-2.0.so.0": "libglib2.0-0",
    "libdbus-1.so.3": "libdbus-1-3",
    "libxkbcommon.so.0": "libxkbcommon0",
    "libfontconfig.so.1": "libfontconfig1",
    "libxcb-cursor.so.0": "libxcb-cursor0",
    "libxcb-icccm.so.4": "libxcb-icccm4",
    "libxcb-keysyms.so.1": "libxcb-keysyms1",
    "libxcb-shape.so.0": "libxcb-shape0",
    "libxkbcommon-x11.so.0": "libxkbcommon-x11-0",
}
TEST_PROGRAMS = {"Xvfb": "xvfb", "xdotool": "xdotool"}
EXPORT_PROGRAMS = {
    "lua5.4": "lua5.4",
    "luajit": "luajit",
    "love": "love",
    "mcs": "mono-mcs",
    "godot3-server": "godot3-server",
}
"""They run the exports. Only CI installs them, since they are large; without them those tests skip."""


def tell(message: str) -> None:
    """Standard output belongs to the command that is run."""
    print(message, file=sys.stderr, flush=True)


def succeeds(command: list[str]) -> bool:
    return subprocess.run(command, stdout=sys.stderr, check=False).returncode == 0


def loads(library: str) -> bool:
    try:
        ctypes.CDLL(library)
    except OSError:
        return False
    return True


def missing_packages(testing: bool) -> dict[str, str]:
    """What a Linux system lacks, and the Debian package of each."""
    missing = {library: package for library, package in QT_LIBRARIES.items() if not loads(library)}
    if not any(Path("/usr/share/fonts").rglob("*.[ot]t[fc]")):
        missing["a font"] = "fonts-dejavu-core"
    if testing:
        programs = {**TEST_PROGRAMS, **(EXPORT_PROGRAMS if os.environ.get("XOLEMAS_CI") else {})}
        missing.update({program: package for program, package in programs.items() if not shutil.which(program)})
    return missing


def install_packages(missing: dict[str, str]) -> None:
    """With apt where there is one; elsewhere it can only name them."""
    if not missing:
        return
    tell(f"This system lacks: {', '.join(missing)}.")
    sudo = [] if os.getuid() == 0 else ["sudo"]
    if not all(shutil.which(program) for program in (*sudo, "apt-get")):
        tell(f"Install them with your package manager. On Debian they are called: {' '.join(missing.values())}")
        return
    install = ["env", "DEBIAN_FRONTEND=noninteractive", "apt-get", "install", "-y", "--no-install-recommends"]
    commands = [[*sudo, "apt-get", "update"], [*sudo, *install, *missing.values()]]
    tell("Installing them with:\n" + "\n".join(f"  {shlex.join(command)}" for command in commands))
    # One unreachable source fails the update, yet the packages may well install.
    succeeds(commands[0])
    if not succeeds(commands[1]):
        tell("That failed. Going on without them; run the commands above by hand if something does not work.")


def create_environment() -> None:
    tell(f"Setting up a private environment in {ENVIRONMENT}. This happens once.")
    command = [sys.executable, "-m", "venv", "--clear", str(ENVIRONMENT)]
    if (
        sys.platform == "linux"
        and subprocess.run([sys.executable, "-c", "import ensurepip"], capture_output=True).returncode
    ):
        install_packages({"Python's venv module": "python{}.{}-venv".format(*sys.version_info)})
    if not succeeds(command):
        sys.exit("Could not create the environment; the reason is above.")


def prepare_environment(testing: bool) -> None:
    """Installs the project, and again whenever its dependencies or its place have changed."""
    stamp = ENVIRONMENT / "installed.txt"
    plain = hashlib.sha256((ROOT / "pyproject.toml").read_bytes() + os.fsencode(ROOT)).hexdigest()
    with_tests = f"{plain} dev"
    if not (PYTHON.exists() and stamp.exists()):
        create_environment()
    elif stamp.read_text() in (with_tests, with_tests if testing else plain):
        return
    tell("Installing the Python packages...")
    pip = [str(PYTHON), "-m", "pip", "install", "--quiet", "--disable-pip-version-check"]
    if not succeeds([*pip, "--editable", f"{ROOT}[dev]" if testing else str(ROOT)]):
        sys.exit("Could not install the Python packages; the reason is above. Are you online?")
    stamp.write_text(with_tests if testing else plain)


def main(arguments: list[str]) -> int:
    if sys.version_info < (3, 11):  # noqa: UP036 (this file is what an old Python meets first)
        sys.exit("XOLEMAS needs Python 3.11 or newer, and this is {}.{}.".format(*sys.version_info))
    testing = arguments[:1] == ["test"]
    prepare_environment(testing)
    has_display = any(os.environ.get(name) for name in ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM"))
    if sys.platform == "linux" and (testing or (has_display and WINDOWLESS.isdisjoint(arguments[:1]))):
        install_packages(missing_packages(testing))
    if testing:
        os.chdir(ROOT)
    command = (
        [str(PYTHON), "-m", "pytest", *arguments[1:]] if testing else [str(PYTHON), "-P", "-m", "xolemas", *arguments]
    )
    if os.name != "nt":
        os.execv(PYTHON, command)
    return subprocess.run(command, check=False).returncode


if __name__ == "__main__":
    try:
        sys.exit(main(sys.argv[1:]))
    except KeyboardInterrupt:
        sys.exit(130)
