"""The installed command in a real X window, worked from outside by xdotool."""

import json
import os
import subprocess
import sys
import time

from PySide6.QtCore import QPoint

from tests.exports.runtimes import require
from tests.scenarios import shipped
from xolemas_core.files.scenario_reader import load_scenario
from xolemas_core.files.scenario_writer import save_scenario


def xdotool(*words):
    done = subprocess.run(["xdotool", *map(str, words)], capture_output=True, text=True, timeout=60)
    if done.returncode:
        raise ChildProcessError(f"xdotool {words}: {done.stderr}")
    return done.stdout.split()


def find(title):
    """Return the id of the window with that title.

    Older xdotools give up a search when any window closes during it, so it is made again.
    """
    while True:
        try:
            return xdotool("search", "--sync", "--onlyvisible", "--name", title)[0]
        except ChildProcessError as error:
            if "BadWindow" not in str(error):
                raise


def focus(window):
    """There is no window manager to do it."""
    xdotool("windowfocus", "--sync", window, "sleep", 0.3)


def drag(window, start, end):
    xdotool("mousemove", "--window", window, *start.toTuple(), "sleep", 0.1, "mousedown", 1)
    for step in range(1, 6):
        xdotool(
            "mousemove",
            "--window",
            window,
            *(start + (end - start) * step / 5).toTuple(),
            "sleep",
            0.03,
        )
    xdotool("mouseup", 1, "sleep", 0.1)


def test_coach_learn_save_and_quit_with_a_real_pointer(display, open_window, xolemas, tmp_path):
    require("xdotool")
    file, coached = tmp_path / "den.toml", shipped("flush-it-out", generations=300)
    save_scenario(coached.with_coaching(saps=()), file)
    # A twin of the same size, off screen, says where things are drawn.
    twin = open_window(file)
    command = [sys.executable, "-m", "xolemas", file, "--seed", "1"]
    environment = os.environ | {"QT_QPA_PLATFORM": "xcb"}
    with subprocess.Popen(
        command, env=environment, cwd=tmp_path, stderr=subprocess.PIPE, text=True
    ) as app:
        try:
            focus(window := find("XOLEMAS"))
            cover = twin.at(twin.window.coach.situation.cover)
            drag(window, cover, cover)
            for start, end in (
                (lambda: twin.handle("hunter"), lambda: twin.piece("hunter") - QPoint(60, 0)),
                (
                    lambda: twin.at(twin.window.coach.tray.chips["hunter"]),
                    lambda: twin.cell(20, 20),
                ),
                (lambda: twin.handle("hunter"), lambda: twin.piece("hunter") - QPoint(60, 0)),
            ):
                drag(window, start(), end())
                twin.drag(start(), end())
            xdotool("key", "ctrl+s", "F5")
            deadline, caught = time.monotonic() + 120, False
            while not caught and time.monotonic() < deadline:
                team = tmp_path / f"team-{time.monotonic_ns()}.json"
                xdotool("sleep", 1, "key", "ctrl+t")
                focus(find("^Save the"))
                xdotool("key", "ctrl+a", "type", team.name)
                xdotool("key", "Return")
                twin.wait(team.exists)
                focus(window)
                caught = xolemas.json("play", file, "--team", team)["caught"]
            xdotool("key", "ctrl+q")
            assert app.wait(30) == 0
        finally:
            app.kill()
            print(errors := app.stderr.read())  # shown beside any failure
    assert "Traceback" not in errors
    assert caught
    assert load_scenario(file) == coached
    assert [sap["coached"] for sap in json.loads(team.read_text())["agents"]["hunter"]][:3] == [
        True,
        True,
        False,
    ]
