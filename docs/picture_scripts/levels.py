"""The how-tos on levels: bringing one in, giving it a goal, and taking the team out."""

import tempfile
from pathlib import Path

from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from docs.picture_scripts.reader import Reader
from xolemas.board.art_store import art_store
from xolemas.window.importing import ImportDialog

_MUSEUM = Path(__file__).parents[2] / "tests" / "inputs" / "levels" / "museum" / "museum.tmj"
_CRATE = 22, 20


def use_my_level(app: Reader) -> None:
    app.answer(_MUSEUM)
    app.push("Use my level")
    app.wait(lambda: isinstance(QApplication.activeModalWidget(), ImportDialog))
    dialog = QApplication.activeModalWidget()
    art_store.wait(dialog.board.scene.art)
    app.rest(0.1)
    crate = dialog.board.camera.centre(*_CRATE).toPoint()
    QTest.mouseMove(dialog.windowHandle(), dialog.board.mapTo(dialog, crate))
    app.picture("import", dialog)
    app.push("Import")
    app.activate()
    assert len(app.state.scenario.agents) == 4
    app.push("Learn")
    app.wait(lambda: app.run.snapshot)


def make_a_game(app: Reader) -> None:
    app.open_example("Night at the museum", is_further=True)
    level = app.window.level
    app.push("Level", "Items")
    for cell in ((2, 12), (16, 2), (24, 5), (13, 14)):
        app.click(app.cell(*cell, level.board))
    app.push("Zones")
    app.stroke((5, 1), (6, 1), board=level.board)
    assert app.state.scenario.level.prey_wins == ("all", "exit")
    app.turn_to("Goal and size")
    app.picture("goal")
    app.push("Let it play to win")
    assert not level.goal.problem.isVisible()
    app.push("Play")
    app.ready()


def put_it_in_my_game(app: Reader) -> None:
    app.open_example("Four ghosts")
    app.learn_a_while()
    app.menu("File", "Export to a game…")
    dialog, folder = QApplication.activeModalWidget(), Path(tempfile.mkdtemp(), "ghosts")
    app.push("Godot")
    assert dialog.choices.teams.currentText().startswith("Best team")
    dialog.choices.path.setText("my-game/ghosts")
    app.picture("export", dialog)
    dialog.choices.path.clear()
    QTest.keyClicks(dialog.choices.path, str(folder))
    app.push("Export")
    app.wait(dialog.outcome.isVisible)
    assert (folder / "HOW-TO.md").exists()
    app.push("Close")
    app.activate()
