"""Makes the manual's pictures from the real app, worked by mouse and key events.

.venv/bin/python -m docs.make_pictures
"""

import os
import tempfile
from dataclasses import replace
from itertools import pairwise
from pathlib import Path

from PIL import Image, ImageDraw
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from tests.driver import LEFT, RIGHT, Driver, wait_until
from tests.mazes import all_do
from tests.players import Creature
from xolemas.board.image_export import to_pillow
from xolemas.window.main_window import MainWindow
from xolemas_core.model import Tactic
from xolemas_core.model.loopholes import with_closed

FOLDER = Path(__file__).with_name("pictures")
DOORS = (3, 23), (20, 23), (20, 16), (3, 16), (3, 9), (20, 9), (20, 3)
PLAY_TURN = 40
POINTER = (0, 0), (0, 17), (4, 13), (7, 20), (10, 19), (7, 12), (12, 12)


class Film:
    """Frames of the window, with a pointer drawn in, as a grab leaves it out."""

    def __init__(self, app):
        self.app = app
        self.frames = []
        self.durations = []
        self.pointer = app.at(app.window)

    def grab(self):
        QApplication.processEvents()
        return to_pillow(self.app.window.grab().toImage())

    def still(self, name):
        self.grab().save(FOLDER / f"{name}.png", optimize=True)

    def frame(self, milliseconds=60):
        image, (left, top) = self.grab(), self.pointer.toTuple()
        ImageDraw.Draw(image).polygon(
            [(left + x, top + y) for x, y in POINTER], fill="white", outline="black"
        )
        self.frames.append(image)
        self.durations.append(milliseconds)

    def glide(self, point, steps=6):
        start = self.pointer
        for step in range(1, steps + 1):
            self.pointer = start + (point - start) * step / steps
            QTest.mouseMove(self.app.window.windowHandle(), self.pointer)
            self.frame()

    def click(self, point):
        self.glide(point)
        self.app.click(point)

    def watch(self, turns):
        for turn in turns:
            self.app.replays.playhead.seek(turn)
            self.frame()

    def save(self, name):
        """One palette for all frames, so that only what moves is stored."""
        sample = self.frames[:: len(self.frames) // 8]
        strip = Image.new("RGB", (sample[0].width, sample[0].height * len(sample)))
        for index, image in enumerate(sample):
            strip.paste(image, (0, index * image.height))
        commonest = sorted(strip.getcolors(2**24), reverse=True)[:255]
        palette = Image.new("P", (1, 1))
        palette.putpalette([part for _, colour in commonest for part in colour])
        first, *rest = (
            image.quantize(palette=palette, dither=Image.Dither.NONE) for image in self.frames
        )
        first.save(
            FOLDER / f"{name}.gif",
            save_all=True,
            append_images=rest,
            duration=self.durations,
            loop=0,
        )


def coaching_loop(app, film):
    live = app.window.coach.live
    app.window.files.open("first-steps")
    app.type_into(app.window.coach.learning.settings.fields["generations"], 30)
    app.choose(app.window.coach.learning.pace, "Flat out")
    app.window.document.open(app.state.scenario, None)
    app.verdicts()
    app.wait(lambda: app.replays.replay)
    app.press("Home")
    film.frame(1800)
    film.click(app.button("route"))
    film.glide(app.cell(*DOORS[0]))
    QTest.mousePress(app.window.windowHandle(), LEFT, pos=film.pointer)
    for here, there in pairwise(DOORS):
        film.glide(app.cell(*there), max(abs(here[0] - there[0]), abs(here[1] - there[1])) // 2)
    app.release(film.pointer)
    app.fitted()
    app.verdicts()
    app.press("End")
    film.still("route")
    film.frame(2200)
    film.click(app.button("learn"))
    turns = app.settle().game.turns
    app.press("1")
    film.watch([*range(0, turns, 2), turns])
    film.frame(1200)
    film.still("learned")
    film.watch(range(turns, turns - 12, -2))
    film.click(app.cell(*app.replays.replay.game.trace[turns - 10]["hunter"][:2], live.board))
    app.wait(lambda: live.why.decision)
    live.board.flash("")
    film.frame(2500)
    film.still("why")
    film.save("loop")


def study(app, film):
    app.press("Esc")
    app.window.document.mark_saved(None)
    app.window.files.open("arcade")
    scenario, panels = app.state.scenario, app.window.study
    chasers = all_do(scenario, Tactic.CHASE).saps
    app.window.document.edit("coach", app.state.with_coaching(saps=chasers))
    app.press("F4")
    search = panels.loopholes.search
    app.wait(lambda: search.is_fresh and search.rows)
    app.window.document.edit(
        "close",
        replace(app.state, scenario=with_closed(app.state.scenario, search.report.loopholes[1:3])),
    )
    app.wait(lambda: search.is_fresh and panels.teams.job.is_fresh and app.reviewed())
    film.still("study")


def level(app, film):
    app.window.document.mark_saved(None)
    app.window.files.open("museum-heist")
    app.press("F3")
    film.still("level")


def rules(app, film):
    app.window.files.open("four-ghosts")
    app.press("F2")
    app.choose(app.window.coach.playbook.agents, "Wisp (2)")
    app.click(app.card(1))
    app.wait(lambda: app.replays.replay and app.window.coach.situation.overlays.job.is_fresh)
    app.verdicts()
    app.replays.playhead.seek(12)
    film.still("rules")


def tactics(app, film):
    app.window.files.open("museum")
    app.press("F2", "Z")
    app.type_into(app.window.coach.learning.settings.fields["generations"], 8)
    game = app.learn_flat_out().game
    turn = next(t for t, belief in enumerate(game.beliefs["guard 1"]) if belief.quarry)
    app.press("1")
    app.replays.playhead.seek(turn)
    app.press("C", "W")
    app.wait(
        lambda: (
            app.window.coach.live.why.decision and app.window.coach.situation.overlays.job.is_fresh
        )
    )
    for board in (app.board, app.window.coach.live.board):
        board.flash("")
    app.hold(app.piece("guard 2"), app.piece("thief"), RIGHT)
    film.still("tactics")
    app.press("Esc")
    app.release(app.piece("thief"), RIGHT)
    app.window.document.mark_saved(None)


def play(app, film):
    app.window.files.open("museum-heist")
    app.press("Z", "F6")
    app.ready()
    session, thief = app.play_session, Creature(app.state.scenario, "thief", 1)

    def picture_one_turn():
        if session.replay.game.turns == PLAY_TURN:
            session.playhead.seek(PLAY_TURN)
            app.window.play.board.moments.clear()
            film.still("play")

    app.play_in_real_time(thief.choose, picture_one_turn)
    app.window.document.mark_saved(None)


def main():
    os.environ.update(QT_QPA_PLATFORM="offscreen", XDG_DATA_HOME=tempfile.mkdtemp())
    FOLDER.mkdir(exist_ok=True)
    QApplication([]).setStyle("Fusion")
    window = MainWindow(seed=1)
    window.resize(1280, 720)
    window.show()
    app = Driver(window, wait_until)
    app.activate()
    film = Film(app)
    for scene in (coaching_loop, study, level, rules, tactics, play):
        scene(app, film)
    window.close()


if __name__ == "__main__":
    main()
