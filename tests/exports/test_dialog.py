import json

from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from tests.driver import LEFT
from tests.exports.runtimes import self_test


def test_the_best_team_is_exported_from_the_window_and_an_edit_is_not_lost(app, tmp_path):
    window = app.window
    notices = []
    folder = tmp_path / "game"
    exporting = window.exporting
    learned = app.learn_flat_out().team
    window.dialogs.succeeded.connect(notices.append)
    window.dialogs.failed.connect(notices.append)

    def confirm(dialog):
        notices.clear()
        QTest.mouseClick(dialog.confirm, LEFT)
        app.wait(lambda: notices)
        return notices[0]

    app.press("Ctrl+Shift+X")
    dialog = QApplication.activeModalWidget()
    assert dialog.teams.currentText().startswith("Best team")
    QTest.mouseClick(
        next(choice for choice in dialog.targets.buttons() if choice.text() == "Python"), LEFT
    )
    dialog.path.clear()
    assert not dialog.confirm.isEnabled()
    QTest.keyClicks(dialog.path, str(folder))
    assert confirm(dialog).startswith("Exported “Best team” to game")
    assert '"hunter", a hunter, is moved by the team' in (folder / "HOW-TO.md").read_text(
        encoding="utf-8"
    )
    agents = json.loads((folder / "brain_data.json").read_text())["agents"]
    assert sum(len(agent["saps"]) for agent in agents) == len(learned.saps) > len(app.coaching)
    ((agreed, asked),) = self_test("python", folder)
    assert agreed == asked > 0

    (folder / "brain.py").write_text("# mine")
    dialog = exporting.ask()
    assert dialog.folder == tmp_path / "flush-it-out-best-team-python"
    dialog.path.setText("game")
    assert "brain.py; choose another folder" in confirm(dialog)
    assert (folder / "brain.py").read_text() == "# mine"
    dialog = exporting.ask()
    dialog.path.setText("game")
    dialog.overwrites.click()
    assert confirm(dialog).startswith("Exported")
    assert "def decide" in (folder / "brain.py").read_text()


def test_a_double_goes_along_without_changing_the_scenario(app, tmp_path):
    app.play_turn_by_turn("hunter")
    app.press("Left", "Left", "Esc")
    dialog = app.window.exporting.ask()
    dialog.doubles.setCurrentText("“You as hunter” as hunter")
    dialog.path.setText(str(tmp_path))
    QTest.mouseClick(dialog.confirm, LEFT)
    app.wait((tmp_path / "xolemas-export.json").exists)
    assert 'the double "You as hunter"' in (tmp_path / "HOW-TO.md").read_text(encoding="utf-8")
    assert not app.state.scenario.drivers
