"""Runs the exported runtimes for real, each on many cases in one process."""

import os
import re
import shutil
import subprocess
import sys

import pytest

from xolemas_core.export.bundle import data_files, runtime_files
from xolemas_core.export.folder import write_folder
from xolemas_core.export.targets import Target

TARGETS = {
    "python": Target.PYTHON,
    "lua5.4": Target.LUA,
    "luajit": Target.LUA,
    "mcs": Target.CSHARP,
    "godot3-server": Target.GDSCRIPT,
}
SUFFIXES = {"python": "py", "lua": "lua", "csharp": "cs", "gdscript": "gd"}


def require(program):
    """CI installs them all, so there a missing one is a failure."""
    if program != "python" and not shutil.which(program):
        (pytest.fail if os.environ.get("XOLEMAS_CI") else pytest.skip)(
            f"{program} is not installed"
        )


def target_of(program):
    return TARGETS.get(program, Target.LUA)


def output_of(command, folder, timeout=600):
    """Godot exits with 0 on some errors and hangs on others, so it is the output that counts."""
    environment = os.environ | {
        "HOME": str(folder),
        "XDG_DATA_HOME": str(folder),
        "PYTHONUTF8": "1",
    }
    done = subprocess.run(
        command,
        cwd=folder,
        env=environment,
        stdin=subprocess.DEVNULL,
        capture_output=True,
        timeout=timeout,
    )
    return (done.stdout + done.stderr).decode(errors="replace")


def run_script(program, folder, script, *arguments, timeout=600):
    """A program in a folder that holds the runtime. Python gets no site packages."""
    if program == "mcs":
        options = (
            "-langversion:7",
            "-optimize+",
            "-warnaserror",
            "-codepage:utf8",
            "-out:program.exe",
        )
        assert output_of(["mcs", *options, "Brain.cs", script], folder) == ""
        return output_of(["mono", "program.exe", *arguments], folder, timeout)
    first = {"python": [sys.executable, "-S"], "godot3-server": [program, "-s"]}.get(
        program, [program]
    )
    return output_of([*first, script, *arguments], folder, timeout)


def self_test(program, folder, *cases, timeout=600):
    """How many answers agree, and how many there are: for each case, or else for the folder's own export."""
    script = next(
        name for name in runtime_files(target_of(program)) if re.match(r"self_?test\.", name, re.I)
    )
    arguments = [f"--folder={case}" if program == "godot3-server" else case for case in cases]
    output = run_script(program, folder, script, *arguments, timeout=timeout)
    counts = [(int(a), int(b)) for a, b in re.findall(r"(\d+) of (\d+) answers agree", output)]
    assert len(counts) == max(len(cases), 1), output
    assert "SCRIPT ERROR" not in output, output
    return counts


def replay(program, folder, cases, timeout=600):
    """A case is the data of a team, and a record of calls."""
    target = target_of(program)
    write_folder(folder, runtime_files(target) | data_files(target, *cases[0]))
    for number, case in enumerate(cases):
        (folder / f"case{number}").mkdir()
        for name, content in data_files(target, *case).items():
            (folder / f"case{number}" / name).write_bytes(content)
    return self_test(
        program, folder, *(f"case{number}" for number in range(len(cases))), timeout=timeout
    )


def answers_in(case):
    return sum(call[0] in ("move", "pixel", "duration") for call in case[1]["calls"])
