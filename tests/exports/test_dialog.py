import json

from PySide6.QtGui import QDesktopServices
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from tests.driver import LEFT
from tests.exports.runtimes import self_test
from xolemas_core.model import FrozenMap


def confirm(app, dialog):
    """Clicks Export, and returns what the dialog then says."""
    QTest.mouseClick(dialog.confirm, LEFT)
    assert not dialog.confirm.isEnabled()
    app.wait(lambda: dialog.outcome.isVisible() or dialog.problem.isVisible())
    return (dialog.outcome if dialog.outcome.isVisible() else dialog.problem).text()


def choose_target(dialog, name):
    buttons = dialog.choices.targets.buttons()
    QTest.mouseClick(next(choice for choice in buttons if choice.text() == name), LEFT)


def test_the_best_team_is_exported_from_the_window_and_an_edit_is_not_lost(app, tmp_path):
    folder, notices = tmp_path / "game", []
    learned = app.learn_flat_out().team
    app.window.dialogs.succeeded.connect(notices.append)

    app.press("Ctrl+Shift+X")
    dialog = QApplication.activeModalWidget()
    assert dialog.choices.teams.currentText().startswith("Best team")
    assert not dialog.choices.doubles.isVisible()
    choose_target(dialog, "Python")
    dialog.choices.path.clear()
    assert not dialog.confirm.isEnabled()
    QTest.keyClicks(dialog.choices.path, str(folder))
    assert confirm(app, dialog).startswith(f"It is in {folder}\n")
    assert notices == ["Exported “Best team” to game."]
    assert not dialog.open_page.isVisible()
    QTest.mouseClick(dialog.cancel, LEFT)
    how_to = (folder / "HOW-TO.md").read_text(encoding="utf-8")
    assert '"hunter", a hunter, is moved by the team' in how_to
    agents = json.loads((folder / "brain_data.json").read_text())["agents"]
    assert sum(len(agent["saps"]) for agent in agents) == len(learned.saps) > len(app.coaching)
    ((agreed, asked),) = self_test("python", folder)
    assert agreed == asked > 0

    (folder / "brain.py").write_text("# mine")
    dialog = app.window.exporting.ask()
    choose_target(dialog, "Lua")
    assert dialog.choices.folder == tmp_path / "flush-it-out-lua"
    choose_target(dialog, "Python")
    assert dialog.choices.folder == folder
    assert not dialog.overwrites.isVisible()
    assert "brain.py. Choose another folder" in confirm(app, dialog)
    assert (folder / "brain.py").read_text() == "# mine"
    dialog.overwrites.click()
    dialog.choices.path.setText("game")
    assert not dialog.overwrites.isChecked(), "leave to replace was for the folder as it was named"
    assert "brain.py. Choose another folder" in confirm(app, dialog)
    dialog.overwrites.click()
    assert confirm(app, dialog).startswith("It is in")
    assert "def decide" in (folder / "brain.py").read_text()
    dialog.reject()


def test_a_double_goes_along_without_changing_the_scenario(app, tmp_path):
    app.play_turn_by_turn("hunter")
    app.press("Left", "Left", "Esc")
    dialog = app.window.exporting.ask()
    dialog.choices.doubles.setCurrentText("“You as hunter” as hunter")
    dialog.choices.path.setText(str(tmp_path))
    confirm(app, dialog)
    dialog.reject()
    assert 'the double "You as hunter"' in (tmp_path / "HOW-TO.md").read_text(encoding="utf-8")
    assert not app.state.scenario.drivers


def test_exporting_again_proposes_the_same_team_whichever_is_chosen_elsewhere(app, tmp_path):
    teams = FrozenMap((name, app.state.scenario.coaching.team) for name in ("Mine", "Other"))
    app.window.document.edit("keep teams", app.state.with_attachments(teams=teams))
    app.window.team_selection.choose("Mine")
    dialog = app.window.exporting.ask()
    choose_target(dialog, "Python")
    dialog.choices.path.setText(str(tmp_path))
    confirm(app, dialog)
    dialog.reject()
    app.window.team_selection.choose("Other")
    dialog = app.window.exporting.ask_to_share()
    assert dialog.choices.title == "Other"
    choose_target(dialog, "Python")
    assert (dialog.choices.title, dialog.choices.folder) == ("Mine", tmp_path)
    dialog.reject()


def test_share_makes_a_page_and_opens_it(app, tmp_path, monkeypatch):
    opened = []
    monkeypatch.setattr(QDesktopServices, "openUrl", lambda url: opened.append(url.toLocalFile()))
    app.click(app.button("share"))
    dialog = QApplication.activeModalWidget()
    (tmp_path / "file").touch()
    dialog.choices.path.setText(str(tmp_path / "file" / "page"))
    assert "file is a file, and a folder is needed" in confirm(app, dialog)
    dialog.choices.path.setText(str(tmp_path / "page"))
    assert "Send index.html" in confirm(app, dialog)
    QTest.mouseClick(dialog.open_page, LEFT)
    assert opened == [str(tmp_path / "page" / "index.html")]
    assert "<canvas" in (tmp_path / "page" / "index.html").read_text(encoding="utf-8")
    assert dialog.problem.text() == "This computer has no program that opens index.html."
    dialog.reject()
