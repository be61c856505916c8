"""Measures the frames of dragging and of games, with the stage of a window of 1920 by 1080.

First on a world of 256 by 256 cells with 500 cards, plain and with art, and then on shipped mazes.

xvfb-run -s "-screen 0 1920x1080x24" .venv/bin/python -m tests.benchmarks.frames
"""

import os
import random
import statistics
import tempfile
import time
from pathlib import Path

from PySide6.QtCore import QPoint
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from tests.driver import LEFT, Driver, wait_until
from tests.level_art import large_map
from tests.scenarios import build, hunter, prey, shipped
from xolemas.board.art_store import art_store
from xolemas.window.launch import open_main_window
from xolemas_core.files.scenario_writer import save_scenario
from xolemas_core.model import COMPASS, Pose, Sap
from xolemas_core.model.import_source import ImportSource

FRAME = 1 / 60
FRAMES = 300


def large_scenario():
    rng = random.Random(0)
    rows = (
        "".join("#" if x % 16 > 11 and y % 16 > 11 else "." for x in range(256)) for y in range(256)
    )
    field = build(
        hunter([40, 200]),
        hunter([200, 200], "second"),
        prey([128, 37]),
        world={"map": "\n".join(rows)},
        turns=1000,
    )
    boards = (
        field.level.start | {"hunter": Pose(rng.randrange(256), rng.randrange(256))}
        for _ in range(500)
    )
    return field.with_coaching(
        saps=tuple(Sap("hunter", board, rng.choice(COMPASS)) for board in boards)
    )


def measure(title, step):
    """A frame is one input event or one tick, and all the painting that it causes."""
    spans = []
    for index in range(FRAMES):
        began = time.perf_counter()
        step(index)
        QApplication.processEvents()
        spans.append(time.perf_counter() - began)
        time.sleep(max(FRAME - spans[-1], 0))
    median, slow = statistics.median(spans), statistics.quantiles(spans, n=100)[98]
    print(
        f"{title:40} median {median / FRAME:.2f}, "
        f"99th percentile {slow / FRAME:.2f} of a 60th of a second"
    )


def measure_drag(app, title, start, across=1.0):
    handle = app.window.windowHandle()
    QTest.mousePress(handle, LEFT, pos=start)
    measure(
        title,
        lambda index: QTest.mouseMove(
            handle, start + QPoint(round(index * across), -(index % 150))
        ),
    )
    app.press("Esc")
    app.release(start)


def measure_game(app, title):
    """Plays the live game at 10 turns a second, from the start again whenever it ends."""
    replays, board = app.replays, app.window.coach.live.board
    app.wait(lambda: replays.replay and replays.replay.scenario.level == app.state.scenario.level)
    app.at(board)
    # A game that is stepped by hand would show its handles under the pointer.
    QTest.mouseMove(app.window.windowHandle(), QPoint(2, 2))
    playhead, cameras = replays.playhead, set()
    playhead.seek(0)

    def step(index):
        playhead.time = index / 6 % replays.replay.game.turns
        playhead.moved.emit()
        cameras.add(board.camera)

    measure(title, step)
    print(f"    stage {board.width()} x {board.height()}, {len(cameras)} camera positions")


def measure_editing(app):
    window = app.window
    window.commands["field"].trigger()
    app.wait(lambda: app.replays.replay and app.board.overlay)
    app.replays.playhead.seek(0)
    measure_drag(app, "a character, while a verdict is running", app.piece("second"), -1)
    window.coach.learning.verdict.job.cancel()
    measure_drag(app, "a character, over the arrow field", app.piece("hunter"))
    measure_drag(app, "an action", app.handle("hunter"))
    window.commands["route"].trigger()
    measure_drag(app, "a route", app.piece("hunter"))
    window.commands["arrange"].trigger()
    scroll = window.coach.playbook.cards.verticalScrollBar()
    measure("scrolling the cards", lambda index: scroll.setValue(index * 20))
    window.commands["field"].trigger()


def measure_opening_with_art(app):
    """From the saved scenario's file to the first frame that shows its three layers of tiles."""
    folder, scenario = Path(tempfile.mkdtemp()), large_scenario()
    rows = scenario.world.terrain
    source = ImportSource(str(large_map(folder, rows)), tile=(16, 16), walls=rows)
    save_scenario(scenario.with_attachments(source=source), folder / "large.toml")
    app.window.document.mark_saved(Path())
    began = time.perf_counter()
    app.window.files.open(folder / "large.toml")
    app.wait(lambda: art_store.image(app.board.scene.art))
    app.window.repaint()
    print(f"opening the same level with art takes {time.perf_counter() - began:.2f} s")


def measure_large_level(app):
    window = app.window
    measure_editing(app)
    measure_game(app, "a game, with the camera following")
    window.commands["why"].trigger()
    app.wait(lambda: window.coach.live.why.decision)
    measure_game(app, "a game, with its reasons")
    window.commands["why"].trigger()
    window.commands["level_mode"].trigger()
    window.commands["brush"].trigger()
    measure_drag(app, "the wall brush", app.cell(45, 190, window.level.board), 2)
    window.commands["coach_mode"].trigger()


def main():
    os.environ["XDG_DATA_HOME"] = tempfile.mkdtemp()
    window = open_main_window(QApplication([]), "flush-it-out", seed=1)
    window.resize(1920, 1080)
    app = Driver(window, wait_until)
    app.wait(lambda: window.engine.is_ready)
    window.document.open(large_scenario(), None)
    measure_large_level(app)
    measure_opening_with_art(app)
    measure_large_level(app)
    for name in ("pellet-run", "night-guards"):
        window.document.open(shipped(name), None)
        window.coach.learning.verdict.job.cancel()
        measure_game(app, f"a game of {name}")
    window.document.open(shipped("four-ghosts"), None)
    window.commands["learn"].trigger()
    app.wait(lambda: app.replays.replay and app.replays.replay.crowd)
    window.commands["pause"].trigger()
    app.settle()
    measure_game(app, "a game among the other teams")
    window.document.mark_saved(Path())
    window.close()


if __name__ == "__main__":
    main()
