"""Learns, exports and runs each self-test with a copy of XOLEMAS that is outside the checkout.

The copy is the wheel. XOLEMAS_COMMAND may name the program of another, such as the bundled app.
"""

import os
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest
from hatchling.builders.wheel import WheelBuilder

from tests.exports.runtimes import require, self_test, target_of
from tests.web.visitor import Visitor, chromium
from xolemas_core.export.targets import PAGE, ExportTarget

pytestmark = pytest.mark.slow

ROOT = Path(__file__).parents[2]
PROGRAMS = "python", "lua5.4", "mcs", "godot", "node"
SCENARIO = "night-guards"


@pytest.fixture(scope="module")
def export(tmp_path_factory):
    """Learns a team with the copy, and returns a function that exports it into a folder."""
    home = tmp_path_factory.mktemp("installed")
    environment = os.environ | {"PYTHONPATH": str(home / "site")}
    if program := os.environ.get("XOLEMAS_COMMAND"):
        command = [program]
    else:
        (wheel,) = WheelBuilder(str(ROOT)).build(directory=str(home), versions=["standard"])
        with zipfile.ZipFile(wheel) as archive:
            archive.extractall(home / "site")
        command = [sys.executable, "-m", "xolemas"]

    def run(*arguments):
        subprocess.run([*command, *arguments], cwd=home, env=environment, check=True)

    run("learn", SCENARIO, "--seconds", "1", "--seed", "1", "-o", "team.json")
    return lambda to, folder: run(
        "export", SCENARIO, "--team", "team.json", "--to", to, "-o", folder
    )


def test_every_target_is_tried_here():
    assert {*map(target_of, PROGRAMS), ExportTarget.WEB} == set(ExportTarget)


@pytest.mark.parametrize("program", PROGRAMS)
def test_its_export_passes_the_self_test(export, tmp_path, program):
    require(program)
    export(target_of(program), tmp_path)
    ((agreed, asked),) = self_test(program, tmp_path)
    assert agreed == asked > 100


def test_its_web_page_starts_a_game(export, tmp_path):
    require("chromium")
    export(ExportTarget.WEB, tmp_path)
    with chromium() as browser:
        visitor = Visitor(browser, tmp_path / PAGE)
        before = visitor.phase
        visitor.click("Play", "#title-card")
        visitor.press("N")
        visitor.wait(1)
        assert (visitor.phase != before, visitor.faults) == (True, [])
