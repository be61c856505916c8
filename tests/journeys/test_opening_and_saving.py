import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QMessageBox

from tests.scenarios import shipped
from xolemas.session.playback.replay_chooser import ReplaySource
from xolemas.session.training.training_run import RunPhase
from xolemas.window.start.examples import FEATURED
from xolemas_core.files.scenario_reader import load_scenario
from xolemas_core.files.shipped_scenarios import GAMES, shipped_scenarios

Button = QMessageBox.StandardButton


def test_coaching_and_settings_are_saved_and_opened_again(open_window, tmp_path):
    app = open_window()
    app.draw("hunter", 0, -1)
    app.set("learner", "Paper's")
    app.type_into(app.window.coach.learning.settings.fields["crossover"], 25)
    assert app.window.isWindowModified()
    app.command("Ctrl+S", tmp_path / "mine")
    assert not app.window.isWindowModified()
    assert shipped("flush-it-out").coaching.saps[0].action == "W"
    app.draw("hunter", 0, 1)
    app.press("Ctrl+S")

    other = open_window()
    other.command("Ctrl+O", tmp_path / "mine.toml")
    assert other.state.scenario == app.state.scenario
    assert (other.coaching[0].action, other.state.scenario.settings.crossover) == ("S", 0.25)


@pytest.mark.slow
def test_a_team_is_saved_loaded_and_watched(open_window, tmp_path):
    app = open_window()
    best = app.learn_flat_out()
    app.command("Ctrl+T", tmp_path / "team.json")
    other = open_window()
    other.command("Ctrl+L", tmp_path / "team.json")
    other.wait(lambda: other.replays.replay and other.replays.replay.game == best.game)
    assert other.replays.source is ReplaySource.LOADED


def test_a_bad_file_becomes_a_notice_and_nothing_is_lost(app, tmp_path):
    (tmp_path / "bad.toml").write_text("format = 1\n[world\n")
    (tmp_path / "team.json").write_text('{"format": 1, "agents": {"wolf": []}}')
    app.draw("hunter", 0, 1)
    best, state = app.learn_flat_out(), app.state
    app.command("Ctrl+O", tmp_path / "bad.toml")
    assert app.window.notice.isVisible()
    assert "bad.toml: not valid TOML" in app.window.notice.message.text()
    assert "line 2" in app.window.notice.message.text()
    app.command("Ctrl+L", tmp_path / "team.json")
    assert 'team.json: agents: the scenario has no agent "wolf"' in app.window.notice.message.text()
    assert (app.state, app.run.snapshot, app.run.phase) == (state, best, RunPhase.PAUSED)


SOME = "every-rule", "first-steps", "museum-heist"
OTHERS = [name for name in reversed(shipped_scenarios()) if name not in SOME]


@pytest.mark.parametrize(
    "names", [SOME, pytest.param(OTHERS, marks=pytest.mark.slow)], ids=["some", "the others"]
)
@pytest.mark.slow
def test_every_scenario_of_the_start_screen_opens_plays_and_learns(app, names):
    for name in names:
        app.click(app.button("gallery"))
        examples = app.window.start_screen.examples
        assert tuple(examples.tiles)[:3] == GAMES
        if name not in FEATURED:
            examples.more.click()
        QTest.mouseClick(examples.tiles[name], Qt.MouseButton.LeftButton)
        app.activate()
        assert (app.state.scenario, app.run.snapshot) == (shipped(name), None)
        assert app.window.modes.name == ("play" if name in GAMES else "coach")
        app.window.modes.enter("coach")
        app.wait(lambda: app.replays.replay)
        app.press("F5")
        app.wait(lambda: app.run.snapshot)
        app.press("End")
        assert app.replays.replay.scenario == shipped(name)
        assert app.window.grab().size().toTuple() == (1280, 720)


def test_closing_with_unsaved_coaching_asks_first(app, tmp_path):
    app.draw("hunter", 0, 1)
    app.command("Ctrl+Q", Button.Cancel)
    assert app.window.isVisible()
    app.answer(Button.Save, tmp_path / "kept.toml")
    app.press("Ctrl+Q")
    assert not app.window.isVisible()
    assert load_scenario(tmp_path / "kept.toml").coaching.saps[0].action == "S"


def test_a_team_that_was_never_saved_can_be_loaded_after_closing(open_window):
    app = open_window()
    app.window.commands["last_team"].trigger()
    assert "No earlier team" in app.window.notice.message.text()
    best = app.learn_flat_out()
    app.press("Ctrl+Q")
    later = open_window()
    later.window.commands["last_team"].trigger()
    assert later.window.document.loaded_team == best.team


@pytest.mark.slow
def test_a_file_opens_with_the_team_of_its_last_run(open_window, tmp_path):
    app = open_window()
    best = app.learn_flat_out()
    app.command("Ctrl+S", tmp_path / "mine")
    app.press("Ctrl+Q")
    later = open_window()
    later.window.files.open(later.window.preferences.last_open)
    later.wait(lambda: later.replays.replay and later.replays.replay.game == best.game)
    assert later.window.team_selection.team == best.team
