import json

from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from tests.driver import LEFT
from tests.exports.runtimes import self_test


def test_the_best_team_is_exported_from_the_window_and_an_edit_is_not_lost(app, tmp_path):
    window, notices, folder = app.window, [], tmp_path / "game"
    exporting = window.exporting
    learned = app.learn_flat_out().team
    window.files.succeeded.connect(notices.append)
    window.files.failed.connect(notices.append)

    def confirm(dialog):
        notices.clear()
        QTest.mouseClick(dialog.confirm, LEFT)
        app.wait(lambda: notices)
        return notices[0]

    app.press("Ctrl+Shift+X")
    dialog = QApplication.activeModalWidget()
    assert dialog.teams.currentText().startswith("Best team")
    QTest.mouseClick(next(choice for choice in dialog.targets.buttons() if choice.text() == "Python"), LEFT)
    dialog.path.clear()
    assert not dialog.confirm.isEnabled()
    QTest.keyClicks(dialog.path, str(folder))
    assert confirm(dialog).startswith("Exported to game")
    agents = json.loads((folder / "brain_data.json").read_text())["agents"]
    assert sum(len(agent["saps"]) for agent in agents) == len(learned.saps) > len(app.coaching)
    ((agreed, asked),) = self_test("python", folder)
    assert agreed == asked > 0

    (folder / "brain.py").write_text("# mine")
    assert "brain.py; choose another folder" in confirm(exporting.ask())
    assert (folder / "brain.py").read_text() == "# mine"
    dialog = exporting.ask()
    dialog.overwrites.click()
    assert confirm(dialog).startswith("Exported")
    assert "def decide" in (folder / "brain.py").read_text()
