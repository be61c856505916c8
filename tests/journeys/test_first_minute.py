"""The start screen, the tour, and drawing before the engine is ready."""

import pytest
from PySide6.QtCore import QPoint, QRect
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractButton, QApplication

from tests.driver import Driver
from xolemas.session.tour.attempt import Progress
from xolemas.session.tour.challenges import CHALLENGES
from xolemas.widgets.basic_widgets import Button
from xolemas.window.autosave.drafts import abandoned_drafts
from xolemas.window.autosave.recovery import RecoveryDialog
from xolemas.window.launch import open_main_window
from xolemas.window.start.examples import FEATURED
from xolemas.window.tour.tour import LAST_STEP
from xolemas_core.files.scenario_reader import load_scenario
from xolemas_core.files.shipped_scenarios import shipped_scenarios
from xolemas_core.game.playing_teams import play

ROUTE = CHALLENGES[0].route


@pytest.fixture
def launch(qtbot, monkeypatch):
    """Starts the app as its command does. A held engine waits to be started."""
    monkeypatch.setattr("sys.setswitchinterval", lambda _: None)
    monkeypatch.setattr("gc.freeze", lambda: None)
    windows = []

    def launch(file=None, is_held=False):
        with monkeypatch.context() as patch:
            if is_held:
                patch.setattr("xolemas.window.launch._FIRST_PAINT_MILLISECONDS", 10**8)
            windows.append(window := open_main_window(QApplication.instance(), file, 1))
        window.coach.learning.verdict.works_unseen = False
        window.showNormal()
        window.resize(1280, 720)
        app = Driver(window, qtbot.waitUntil)
        if not window.findChildren(RecoveryDialog):
            app.activate()
        return app

    yield launch
    for window in windows:
        window.files.is_scratch = True  # so that closing asks nothing
        window.close()
        window.deleteLater()


def reach(app, progress):
    app.wait(lambda: app.window.tour.guide.attempt.progress is progress)


def cue_of(app):
    """Runs the failing game to its end, and waits for the tour to point at something."""
    app.wait(lambda: app.replays.playhead.is_playing)
    app.replays.playhead.hurry(500)
    app.wait(lambda: app.window.tour.pointer.cue)
    return app.window.tour.pointer.cue


def in_window(app, cue, point):
    return cue.widget.mapTo(app.window, point.toPoint())


def test_the_previews_move_without_the_engine_and_stop_when_hidden(launch):
    app = launch(is_held=True)
    start = app.window.start_screen
    previews = [start.examples.tiles[name].preview for name in FEATURED]
    app.wait(lambda: all(preview.scene for preview in previews))
    first = [preview.scene.pieces for preview in previews]
    app.wait(lambda: all(p.scene.pieces != old for p, old in zip(previews, first, strict=True)))
    assert start.tour.hasFocus()
    for _ in range(2):
        buttons = app.window.findChildren(QAbstractButton)
        assert 10 <= sum(not one.visibleRegion().isEmpty() for one in buttons) <= 25
        start.examples.more.click()
        app.at(start)
    assert set(start.examples.tiles) == set(shipped_scenarios())
    assert not any(preview.timer.isActive() for preview in previews)
    app.click(app.at(start.examples.back))
    app.click(app.at(start.examples.tiles["pellet-run"]))
    assert (app.state.scenario.name, app.window.modes.name) == ("Pellet run", "play")
    assert not start.isVisible()
    assert not any(preview.timer.isActive() for preview in previews)
    assert app.window.size().toTuple() == (1280, 720)


def test_one_tile_opens_an_example_and_learns_even_before_the_engine_is_ready(launch):
    app = launch(is_held=True)
    app.click(app.at(app.window.start_screen.watch))
    assert app.window.coach.isVisible()
    app.window.engine.start()
    app.wait(lambda: app.window.run.snapshot)
    assert app.window.run.snapshot.first_try.score.rate == 0


@pytest.mark.slow
def test_the_last_file_comes_first_and_one_key_goes_on_with_it(launch, tmp_path):
    app = launch("the-pincer", is_held=True)
    assert not app.window.start_screen.isVisible()
    for name in ("gone", "older", "newer"):
        app.command("Ctrl+Shift+S", tmp_path / name)
    (tmp_path / "gone.toml").unlink()
    app.press("Ctrl+G", "Esc")
    assert app.window.coach.isVisible()
    app.press("Ctrl+Q")
    later = launch(is_held=True)
    assert [tile.path.stem for tile in later.window.start_screen.files] == ["newer", "older"]
    later.press("Return")
    assert later.window.document.path == tmp_path / "newer.toml"
    assert later.window.coach.isVisible()


@pytest.mark.slow
def test_use_my_level_imports_and_a_cancelled_dialog_stays_on_the_start_screen(launch, inputs):
    app = launch(is_held=True)
    for is_confirmed in (False, True):
        app.answer(inputs / "maze.txt")
        app.click(app.at(app.window.start_screen.own_level))
        dialog = QApplication.activeModalWidget()
        if is_confirmed:
            QTest.keyClick(dialog, "\r")
        else:
            dialog.reject()
        app.activate()
        assert app.window.start_screen.isVisible() != is_confirmed
    assert app.state.scenario.attachments.source.file.endswith("maze.txt")


def test_work_that_a_crash_left_is_offered_over_the_start_screen(launch):
    crashed = launch("flush-it-out", is_held=True)
    crashed.draw("hunter", 0, 1)
    crashed.window.autosave.flush()
    crashed.window.autosave.draft.release()
    app = launch(is_held=True)
    app.window.findChild(RecoveryDialog).recover.click()
    assert app.coaching[0].action == "S"
    assert app.window.coach.isVisible()


@pytest.mark.slow
def test_following_the_cues_solves_the_tour_and_leaves_nothing_behind(launch, data_folder):
    app = launch()
    window, tour, bar = app.window, app.window.tour, app.window.tour.bar
    app.wait(lambda: window.engine.is_ready)
    app.press("Return")
    app.wait(lambda: tour.pointer.cue)
    assert tour.pointer.cue.widget is window.coach.situation.board
    app.stroke(*ROUTE[:3])
    reach(app, Progress.FAILED)
    app.wait(lambda: tour.pointer.cue)
    app.stroke(*ROUTE)
    reach(app, Progress.PASSED)

    app.click(app.at(bar.onward))
    cue = cue_of(app)
    assert cue.widget is window.coach.live.board
    app.replays.playhead.seek(1)  # she cannot see him yet
    app.wait(lambda: tour.pointer.cue.line != cue.line)
    app.drag(*(in_window(app, cue, point) for point in tour.pointer.cue.line))
    reach(app, Progress.FAILED)
    app.click(app.at(bar.again))
    cue = cue_of(app)
    app.drag(*(in_window(app, cue, point) for point in cue.line))
    reach(app, Progress.PASSED)

    app.click(app.at(bar.onward))
    cue = cue_of(app)
    handle, rabbit = (in_window(app, cue, point) for point in cue.line)
    app.drag(handle, rabbit)
    app.wait(lambda: bar.text.text() == CHALLENGES[2].correction)
    app.hold(handle, rabbit)
    app.wait(lambda: not tour.pointer.cue.line)
    app.release(in_window(app, cue, tour.pointer.cue.ring.center()))
    app.wait(lambda: tour.pointer.cue and tour.pointer.cue.widget is window.top_bar.learn)
    assert not QRect(bar.mapTo(window, QPoint()), bar.size()).intersects(
        QRect(window.modes.mapTo(window, QPoint()), window.modes.size())
    )
    app.click(app.at(window.top_bar.learn))
    reach(app, Progress.PASSED)
    playhead = app.replays.playhead
    assert (playhead.is_held, playhead.turn) == (True, playhead.turns)
    assert bar.text.text() == CHALLENGES[2].praise

    app.click(app.at(bar.onward))
    app.ready()
    app.press("Left")
    app.wait(lambda: "caught you" in bar.text.text())
    app.click(app.at(bar.onward))
    assert (bar.own_level.isVisible(), bar.export.isVisible()) == (True, True)
    assert window.size().toTuple() == (1280, 720)
    window.autosave.flush()
    window.autosave.draft.release()
    assert not abandoned_drafts()
    app.press("Ctrl+Q")
    assert (window.preferences.recent, window.preferences.last_open) == ([], None)
    assert [file.name for file in data_folder.rglob("*") if file.is_file()] == ["window.ini"]


@pytest.mark.slow
def test_the_tour_begins_without_the_engine_and_keeps_a_drawing_for_coming_back(launch):
    app = launch(is_held=True)
    bar = app.window.tour.bar
    app.click(app.at(app.window.start_screen.tour))
    cue_of(app)
    app.stroke(*ROUTE)
    reach(app, Progress.WAITING)
    app.click(app.at(bar.onward))
    cue = cue_of(app)
    app.drag(*(in_window(app, cue, point) for point in cue.line))
    reach(app, Progress.WAITING)
    with_rule = app.state.scenario
    app.click(app.at(bar.back))
    app.window.engine.start()
    app.wait(lambda: app.replays.replay and app.replays.replay.game.outcome.hunters_won)
    app.replays.playhead.hurry(500)
    reach(app, Progress.PASSED)
    assert play(with_rule).outcome.hunters_won
    app.click(app.at(bar.leave))
    assert not bar.isVisible()
    assert not app.window.document.is_modified
    app.press("Ctrl+G")
    assert app.window.start_screen.tour.objectName() != "invitation"


def test_the_tour_asks_before_it_replaces_work_and_ends_when_a_file_is_opened(launch):
    app = launch("flush-it-out", is_held=True)
    app.draw("hunter", 0, 1)
    for reply in (Button.Cancel, Button.Discard):
        app.answer(reply)
        app.window.commands["tour"].trigger()
        assert app.window.tour.bar.isVisible() == (reply is Button.Discard)
    app.window.files.open("the-pincer")
    assert not app.window.tour.bar.isVisible()
    assert not app.window.tour.pointer.timer.isActive()


def test_a_route_drawn_before_the_engine_is_ready_is_saved_undone_and_fitted(launch, tmp_path):
    file = tmp_path / "early.toml"
    file.write_text(CHALLENGES[0].file.read_text())
    app = launch(str(file), is_held=True)
    app.window.commands["route"].setChecked(True)
    app.stroke(*ROUTE)
    assert app.board.scene.paths
    app.press("Ctrl+S")
    assert load_scenario(file).coaching.plays == app.state.scenario.coaching.plays != ()
    app.press("Ctrl+Z")
    assert not app.board.scene.paths
    app.press("Ctrl+Y")
    app.window.engine.start()
    app.fitted()
    assert play(app.state.scenario).outcome.hunters_won
    assert app.window.document.undo_stack.count() == 1
    assert not play(load_scenario(file)).outcome.hunters_won
    later = launch(str(file))
    later.fitted()
    assert later.state.scenario.coaching == app.state.scenario.coaching


def test_the_tour_finishes_on_the_home_screen(launch):
    app = launch(is_held=True)
    bar = app.window.tour.bar
    app.click(app.at(app.window.start_screen.tour))
    for _ in range(LAST_STEP):
        app.click(app.at(bar.onward))
    assert (bar.onward.text(), app.window.start_screen.isVisible()) == ("Finish", False)
    app.click(app.at(bar.onward))
    assert app.window.start_screen.isVisible()


def test_the_title_names_a_scenario_only_while_it_is_on_show(launch):
    app = launch(is_held=True)
    assert app.window.windowTitle() == "Home[*] – XOLEMAS"
    app.window.files.open(shipped_scenarios()["four-ghosts"])
    assert app.window.windowTitle() == "Four ghosts[*] – XOLEMAS"
