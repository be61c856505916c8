from PySide6.QtCore import QMimeData, QPointF, Qt, QTimer, QUrl
from PySide6.QtGui import QDragEnterEvent, QDropEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QMessageBox

from tests.driver import LEFT, RIGHT, pixels_of
from tests.levels import MAZE, ROOM, int_grid, ldtk, ldtk_level, terrain
from xolemas.window.importing import ImportDialog
from xolemas_core.files.scenario_reader import load_scenario
from xolemas_core.files.shipped_scenarios import shipped_scenarios
from xolemas_core.model import Action, Edges, Order, Pose

Button, Key = QMessageBox.StandardButton, Qt.Key
PLAIN = Qt.KeyboardModifier.NoModifier


def written(path, text):
    path.write_text(text)
    return path


def drop(app, *paths):
    data = QMimeData()
    data.setUrls([QUrl.fromLocalFile(path) for path in paths])
    for kind in (QDragEnterEvent, QDropEvent):
        event = kind(QPointF(600, 300), Qt.DropAction.CopyAction, data, LEFT, PLAIN)
        QApplication.sendEvent(app.window, event)
        assert event.isAccepted()
    QApplication.processEvents()


def preview(app):
    app.wait(lambda: isinstance(QApplication.activeModalWidget(), ImportDialog))
    dialog = QApplication.activeModalWidget()
    dialog.activateWindow()
    app.wait(dialog.isActiveWindow)
    return dialog


def asked(app, shortcut, *replies):
    if replies:
        app.answer(*replies)
    app.press(shortcut)
    return preview(app)


def confirm(app, dialog):
    QTest.mouseClick(dialog.confirm, LEFT)
    app.activate()


def spot(dialog, x, y):
    return dialog.board.camera.centre(x, y).toPoint()


def test_a_level_is_imported_from_the_menu_and_saved(app, tmp_path):
    assert not app.window.commands["reimport"].isEnabled()
    dialog = asked(app, "Ctrl+I", written(tmp_path / "<b>maze.txt", MAZE))
    assert dialog.facts.text().startswith("7 × 5 cells · 22 walls")
    assert pixels_of(dialog.board, app.window.theme.colours.wall) > 10_000
    assert dialog.width() <= 1280
    assert dialog.height() <= 720
    QTest.keyClick(dialog.layers, Key.Key_Return)
    app.activate()
    assert app.state.scenario.world.terrain == terrain(ROOM)
    assert app.window.isWindowModified()
    assert app.window.commands["reimport"].isEnabled()
    app.command("Ctrl+S", tmp_path / "game")
    assert load_scenario(tmp_path / "game.toml") == app.state.scenario


def test_level_walls_edges_and_starts_are_chosen_in_the_preview(app, tmp_path):
    ponds = ["1111111", "1..2..1", "1.11..1", "1...2.1", "1111111"]
    levels = ldtk_level("Cave", int_grid("a", ROOM)), ldtk_level("Pond", int_grid("a", ponds))
    drop(
        app,
        written(tmp_path / "art.png", "."),
        written(tmp_path / "a.ldtk", ldtk(*levels, values=["wall", "water"])),
    )
    dialog = preview(app)
    QTest.keyClick(dialog.levels, Key.Key_Down)
    assert dialog.choices.layout.source.layers == ("a=wall",)
    dialog.layers.setCurrentItem(dialog.layers.topLevelItem(0).child(1))
    QTest.keyClick(dialog.layers, Key.Key_Space)
    QTest.keyClick(dialog.edges, Key.Key_Down)
    QTest.keyClick(dialog.hunters, Key.Key_Down)
    for cell in (0, 0), (1, 1), (2, 1), (3, 3):
        QTest.mouseClick(dialog.board, LEFT, pos=spot(dialog, *cell))
    QTest.mousePress(dialog.board, LEFT, pos=spot(dialog, 1, 1))
    QTest.mouseRelease(dialog.board, LEFT, pos=spot(dialog, 1, 3))
    QTest.mouseClick(dialog.board, RIGHT, pos=spot(dialog, 2, 1))
    confirm(app, dialog)
    scenario = app.state.scenario
    assert (scenario.world.terrain, scenario.world.edges, scenario.attachments.source.level) == (
        terrain(ponds),
        Edges.WRAP,
        "Pond",
    )
    assert [agent.start for agent in scenario.agents] == [Pose(1, 3), None, Pose(3, 3)]


def test_starts_are_placed_by_keyboard(app, tmp_path):
    dialog = asked(app, "Ctrl+O", written(tmp_path / "maze.lay", MAZE))
    for _ in range(3):
        QTest.keyClick(dialog.focusWidget(), Key.Key_Tab)
    assert dialog.focusWidget() is dialog.board
    for key in Key.Key_Right, Key.Key_Down, Key.Key_Down, Key.Key_Return:
        QTest.keyClick(dialog.board, key)
    for key in Key.Key_Down, Key.Key_Delete:
        QTest.keyClick(dialog.start_list, key)
    assert dialog.choices.outcome.scenario.level.start == {
        "hunter 1": Pose(1, 2),
        "prey": Pose(1, 1),
    }
    QTest.keyClick(dialog.board, Key.Key_Escape)
    app.activate()
    assert app.state.scenario.name == "Flush it out"


def test_unsaved_work_is_asked_about_before_an_import_replaces_it(app, tmp_path):
    app.draw("hunter", 0, 1)
    drop(app, written(tmp_path / "maze.txt", MAZE))
    dialog = preview(app)
    for answer, name in (Button.Cancel, "Flush it out"), (Button.Discard, "maze"):
        QTimer.singleShot(
            0, lambda answer=answer: QApplication.activeModalWidget().button(answer).click()
        )
        QTest.mouseClick(dialog.confirm, LEFT)
        assert app.state.scenario.name == name


def test_importing_again_keeps_the_coaching_and_is_one_step_to_undo(app, tmp_path):
    drop(app, written(tmp_path / "maze.txt", MAZE))
    confirm(app, preview(app))
    app.window.document.edit("coach", app.state.with_order("hunter 1", Order(Action.W)))
    before = app.state.scenario
    (tmp_path / "maze.txt").unlink()
    moved = written(tmp_path / "moved.txt", MAZE.replace("#P", "##"))
    dialog = asked(app, "Ctrl+Shift+I", moved)
    assert "prey no longer fits at [1, 1]" in dialog.warnings.text()
    confirm(app, dialog)
    after = app.state.scenario
    assert (after.world.terrain[1], after.attachments.source.file) == ("##....#", str(moved))
    assert [(sap.action, sap.picture["prey"]) for sap in after.coaching.saps] == [
        (Action.W, after.agent("prey").start)
    ]
    app.press("Ctrl+Z")
    assert app.state.scenario == before


def test_scenarios_teams_and_bad_files_can_be_dropped_too(app, tmp_path):
    drop(app, shipped_scenarios()["deep-den"])
    assert app.state.scenario == load_scenario(shipped_scenarios()["deep-den"])
    drop(app, written(tmp_path / "team.json", '{"format": 1, "agents": {}}'))
    assert app.window.document.loaded.name == "team"
    drop(app, written(tmp_path / "iso.tmx", '<map orientation="isometric"/>'))
    assert "iso.tmx: this map is isometric" in app.window.notice.message.text()
    assert not QApplication.activeModalWidget()
