"""The installed command in a real X window, worked from outside by xdotool."""

import json
import os
import shutil
import subprocess
import sys
import time
from dataclasses import replace

import pytest
from PySide6.QtCore import QPoint

from tests.scenarios import shipped
from xolemas_core.files.scenario_reader import load_scenario
from xolemas_core.files.scenario_writer import save_scenario

pytestmark = pytest.mark.skipif(not all(map(shutil.which, ["Xvfb", "xdotool"])), reason="needs Xvfb and xdotool")


class Screen:
    def __init__(self, display):
        self.variables = {"DISPLAY": display, "QT_QPA_PLATFORM": "xcb"}

    def do(self, *words):
        command = ["xdotool", *map(str, words)]
        return subprocess.run(
            command, env=os.environ | self.variables, capture_output=True, text=True, timeout=60
        ).stdout.split()

    def focus(self, title):
        """There is no window manager to do it."""
        window = self.do("search", "--sync", "--onlyvisible", "--name", title)[0]
        self.do("windowfocus", "--sync", window, "sleep", 0.3)
        return window

    def drag(self, window, start, end):
        self.do("mousemove", "--window", window, *start.toTuple(), "sleep", 0.1, "mousedown", 1)
        for step in range(1, 6):
            self.do("mousemove", "--window", window, *(start + (end - start) * step / 5).toTuple(), "sleep", 0.03)
        self.do("mouseup", 1, "sleep", 0.1)


@pytest.fixture
def screen():
    command = ["Xvfb", "-displayfd", "1", "-screen", "0", "1280x720x24", "-nolisten", "tcp"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True) as server:
        yield Screen(f":{server.stdout.readline().strip()}")
        server.terminate()


def test_coach_learn_save_and_quit_with_a_real_pointer(screen, open_window, xolemas, tmp_path):
    file, coached = tmp_path / "den.toml", shipped("flush-it-out", generations=300)
    save_scenario(replace(coached, coaching=()), file)
    # A twin of the same size, off screen, says where things are drawn.
    twin = open_window(file)
    command = [sys.executable, "-m", "xolemas", file, "--seed", "1"]
    with subprocess.Popen(
        command, env=os.environ | screen.variables, cwd=tmp_path, stderr=subprocess.PIPE, text=True
    ) as app:
        try:
            window = screen.focus("XOLEMAS")
            for start, end in (
                (lambda: twin.handle("hunter"), lambda: twin.piece("hunter") - QPoint(60, 0)),
                (lambda: twin.at(twin.window.coach.situation.tray.chips["hunter"]), lambda: twin.cell(20, 20)),
                (lambda: twin.handle("hunter"), lambda: twin.piece("hunter") - QPoint(60, 0)),
            ):
                screen.drag(window, start(), end())
                twin.drag(start(), end())
            screen.do("key", "ctrl+s", "F5")
            deadline, caught = time.monotonic() + 120, False
            while not caught and time.monotonic() < deadline:
                team = tmp_path / f"team-{time.monotonic_ns()}.json"
                screen.do("sleep", 1, "key", "ctrl+t")
                screen.focus("^Save the")
                screen.do("key", "ctrl+a", "type", team.name)
                screen.do("key", "Return")
                twin.wait(team.exists)
                screen.focus("XOLEMAS")
                caught = xolemas.json("play", file, "--team", team)["caught"]
            screen.do("key", "ctrl+q")
            assert app.wait(30) == 0
        finally:
            app.kill()
        assert "Traceback" not in app.stderr.read()
    assert caught
    assert load_scenario(file) == coached
    assert [sap["coached"] for sap in json.loads(team.read_text())["agents"]["hunter"]][:3] == [True, True, False]
