"""Makes Godot projects for tests, and runs them in a real Godot."""

import json
import os
import re
import shutil
import subprocess
import threading
from pathlib import Path

from tests.exports.runtimes import GODOT, require
from xolemas_core.export.exported_files import data_files
from xolemas_core.export.folder_writing import write_folder
from xolemas_core.export.godot_project import godot_files
from xolemas_core.export.runtime_data import describe
from xolemas_core.export.runtimes import runtime_files
from xolemas_core.export.targets import ExportTarget

SCRIPTS = Path(__file__).parent / "scripts"
_LAST_WORDS = 1
"""The seconds for which Godot runs on after an error in a script."""
_WARNINGS = """
    untyped_declaration unassigned_variable unassigned_variable_op_assign unused_variable
    unused_local_constant unused_private_class_variable unused_parameter unused_signal
    shadowed_variable shadowed_variable_base_class shadowed_global_identifier unreachable_code
    unreachable_pattern standalone_expression standalone_ternary incompatible_ternary
    unsafe_void_return static_called_on_instance missing_tool redundant_static_unload
    redundant_await assert_always_true assert_always_false integer_division narrowing_conversion
    int_as_enum_without_cast int_as_enum_without_match enum_variable_without_default empty_file
    deprecated_keyword confusable_identifier confusable_local_declaration confusable_local_usage
    confusable_capture_reassignment
"""
STRICT = "\n[debug]\ngdscript/warnings/directory_rules={}\n" + "".join(
    f"gdscript/warnings/{name}=2\n" for name in _WARNINGS.split()
)
"""Settings that make errors of untyped declarations and all usual warnings, even in addons."""


def run_godot(folder, *arguments, timeout=200):
    """Return all that Godot prints, in order. Its own files go beside the project."""
    require("godot")
    home = folder.with_name(f"{folder.name}-home")
    home.mkdir(exist_ok=True)
    own = {name: value for name, value in os.environ.items() if not name.startswith("XDG_")}
    with subprocess.Popen(
        [*GODOT, "--headless", "--path", folder, *map(str, arguments)],
        env=own | {"HOME": str(home)},
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        encoding="utf-8",
        errors="replace",
    ) as godot:
        # After an error in a script, Godot may go on for ever.
        timers = [threading.Timer(seconds, godot.kill) for seconds in (timeout, _LAST_WORDS)]
        timers[0].start()
        lines = []
        for line in godot.stdout:
            lines.append(line)
            if line.startswith("SCRIPT ERROR") and timers[1].ident is None:
                timers[1].start()
        for timer in timers:
            timer.cancel()
    assert godot.returncode == 0, "".join(lines[:200])
    return "".join(lines)


def run_script(folder, script, *arguments, fps=60, timeout=200):
    """Run a script of `scripts/`, in a game whose every frame takes the same time."""
    for name in {script, "stage.gd"}:
        shutil.copy(SCRIPTS / name, folder)
    pace = ("--fixed-fps", fps) if fps else ()
    return run_godot(folder, *pace, "-s", script, "--", *arguments, timeout=timeout)


def play(folder, frames, *keys):
    """Run a project's main scene, and return what `play_project.gd` reports, and the output."""
    output = run_script(folder, "play_project.gd", frames, *keys)
    assert not complaints(output), output
    report = re.search(r"^REPORT (.*)", output, re.MULTILINE)[1]
    return json.loads(report, strict=False) | {"output": output}


def contents(folder):
    return {
        path.relative_to(folder).as_posix(): path.read_bytes()
        for path in folder.rglob("*")
        if path.is_file()
    }


def complaints(output):
    return [line for line in output.splitlines() if "ERROR" in line or "WARNING" in line]


def export_without_self_test(folder, scenario, team=None, record=None):
    """Return an export's files and its data. A self-test's games take long to record."""
    team, target = team or scenario.coaching.team, ExportTarget.GDSCRIPT
    data = describe(scenario, team)
    scripts = runtime_files(target) | data_files(target, data, record or {}) | {"HOW-TO.md": b""}
    return godot_files(scenario, team, data, scripts, folder).files, data


def own_project(folder, teams):
    """A designer's strict project with the addon, and a folder for each named scenario and team."""
    folder.mkdir(exist_ok=True)
    (folder / "project.godot").write_text("config_version=5\n" + STRICT)
    for name, (scenario, team) in teams.items():
        place = folder / name
        write_folder(place, export_without_self_test(place, scenario, team)[0])
