"""Runs the exported runtimes for real, each on many cases in one process."""

import json
import os
import re
import runpy
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from xolemas_core.export.exported_files import data_files
from xolemas_core.export.folder_writing import write_folder
from xolemas_core.export.literals import DIALECTS
from xolemas_core.export.runtimes import RUNTIMES, runtime_files
from xolemas_core.export.targets import ExportTarget

TARGETS = {
    "python": ExportTarget.PYTHON,
    "lua5.4": ExportTarget.LUA,
    "luajit": ExportTarget.LUA,
    "mcs": ExportTarget.CSHARP,
    "godot": ExportTarget.GDSCRIPT,
    "node": ExportTarget.JAVASCRIPT,
}
SUFFIXES = {"python": "py", "lua": "lua", "csharp": "cs", "gdscript": "gd", "javascript": "mjs"}
_CI = Path(__file__).parents[2] / ".ci"
GODOT = runpy.run_path(_CI / "godot")["command"]()
_TOOLS = runpy.run_path(_CI / "tools")
DOTNET, NODE_MODULES = _TOOLS["dotnet_root"](), _TOOLS["NODE_MODULES"]
ASKED = "shows", "mind", "sees", "can", "move", "pixel", "duration", "taken", "items", "noticed"
STRICT_PROJECT = "[debug]\ngdscript/warnings/untyped_declaration=2\n"


def python_runtime():
    """The names of the Python wrapper, round the portable source as it stands."""
    return runpy.run_path(RUNTIMES / "python" / "brain.py")


def is_installed(program):
    fetched = {"godot": GODOT, "dotnet": DOTNET, "python": True}
    fetched |= {name: (NODE_MODULES / name).is_dir() for name in ("phaser", "typescript")}
    return fetched[program] if program in fetched else shutil.which(program)


def require(program):
    """CI installs them all, so there a missing one is a failure."""
    if not is_installed(program):
        (pytest.fail if os.environ.get("XOLEMAS_CI") else pytest.skip)(
            f"{program} is not installed"
        )


def target_of(program):
    return (TARGETS | {"dotnet": ExportTarget.CSHARP}).get(program, ExportTarget.LUA)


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


def compile_csharp(output, sources, *options):
    """Compiles for .NET with nullable checks, and allows no warning. Returns the command to run.

    The compiler alone needs no project and no network.
    """
    require("dotnet")
    compiler = max(DOTNET.glob("sdk/*/Roslyn/bincore/csc.dll"))
    pack = max((DOTNET / "packs" / "Microsoft.NETCore.App.Ref").iterdir())
    strict = "-nologo", "-nullable:enable", "-warn:9999", "-optimize", f"-out:{output}"
    references = (f"-r:{path}" for path in pack.glob("ref/*/*.dll"))
    kind = "-target:exe" if output.suffix == ".exe" else "-target:library"
    command = [DOTNET / "dotnet", compiler, *strict, kind, *references, *options, *sources]
    assert output_of(command, output.parent) == ""
    settings = {
        "framework": {"name": "Microsoft.NETCore.App", "version": pack.name},
        "configProperties": {"System.Globalization.Invariant": True},
    }
    output.with_suffix(".runtimeconfig.json").write_text(json.dumps({"runtimeOptions": settings}))
    return [DOTNET / "dotnet", output]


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
    if program == "dotnet":
        command = compile_csharp(folder / "program.exe", ["Brain.cs", script])
        return output_of([*command, *arguments], folder, timeout)
    if program == "godot":
        (folder / "project.godot").write_text(STRICT_PROJECT)
        command = [*GODOT, "--headless", "--fixed-fps", "30", "-s", script, "--", *arguments]
        return output_of(command, folder, timeout)
    first = [sys.executable, "-S"] if program == "python" else [program]
    return output_of([*first, script, *arguments], folder, timeout)


def samples(folder, language):
    """The code blocks of one language in the how-to of an export."""
    page = (folder / "HOW-TO.md").read_text("utf-8")
    return re.findall(rf"^```{language}\n(.*?\n)```$", page, re.S | re.M)


def self_test(program, folder, *cases, timeout=600):
    """How many answers agree, of how many: for each case, or else for the folder's own export."""
    script = next(
        name for name in runtime_files(target_of(program)) if re.match(r"self_?test\.", name, re.I)
    )
    output = run_script(program, folder, script, *cases, timeout=timeout)
    counts = [(int(a), int(b)) for a, b in re.findall(r"(\d+) of (\d+) answers agree", output)]
    assert len(counts) == max(len(cases), 1), output
    assert "ERROR" not in output, output
    return counts


_SPELLED = {}


def _files_of(target, case):
    """Programs that read the same files share them. The case is kept, so its id stays its own."""
    key = DIALECTS[target], id(case)
    if key not in _SPELLED:
        _SPELLED[key] = data_files(target, *case), case
    return _SPELLED[key][0]


def write_cases(program, folder, cases):
    """Writes the runtime, and a folder for each case: a team's data, and a record of calls."""
    target = target_of(program)
    write_folder(folder, runtime_files(target) | _files_of(target, cases[0]))
    names = [f"case{number}" for number in range(len(cases))]
    for name, case in zip(names, cases, strict=True):
        (folder / name).mkdir()
        for file_name, content in _files_of(target, case).items():
            (folder / name / file_name).write_bytes(content)
    return names


def replay(program, folder, cases, timeout=600):
    return self_test(program, folder, *write_cases(program, folder, cases), timeout=timeout)


def answers_in(case):
    return sum(call[0] in ASKED for call in case[1]["calls"])
