from pathlib import Path

from PySide6.QtCore import QPointF, Qt, QTimer
from PySide6.QtGui import QEnterEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QMessageBox

from tests.driver import LEFT, RIGHT, drop, pixels_of
from tests.levels import (
    MAZE,
    ROOM,
    int_grid,
    ldtk,
    ldtk_level,
    objects,
    point,
    terrain,
    tiled,
    tiles,
)
from xolemas.window.importing import ImportDialog
from xolemas_core.files.scenario_reader import load_scenario
from xolemas_core.files.shipped_scenarios import shipped_scenarios
from xolemas_core.model import Action, Edges, Order, Pose

Button, Key = QMessageBox.StandardButton, Qt.Key
PLAIN = Qt.KeyboardModifier.NoModifier
MUSEUM = Path(__file__).parents[1] / "inputs" / "levels" / "museum" / "museum.tmj"
CRATES = ["1111111", "1...2.1", "1.11..1", "1.2...1", "1111111"]


def written(path, text):
    path.write_text(text)
    return path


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


def hover(widget, point):
    QTest.mouseMove(widget.window().windowHandle(), widget.mapTo(widget.window(), point))


def row_spot(dialog, key):
    return dialog.found.visualItemRect(dialog.found.rows[key]).center()


def say(dialog, key, text):
    QTest.mouseClick(dialog.found.viewport(), LEFT, pos=row_spot(dialog, key))
    menu = dialog.found.menu
    action = next(action for action in menu.actions() if action.text() == text)
    QTest.mouseClick(menu, LEFT, pos=menu.actionGeometry(action).center())


def test_the_museum_is_dropped_imported_and_learned(app):
    drop(app, MUSEUM)
    dialog = preview(app)
    assert not dialog.question.isVisible()
    assert not dialog.more.layers.isVisible()
    assert dialog.board.width() > 2 * dialog.found.width()
    found = {key: row.text(1) for key, row in dialog.found.rows.items()}
    assert (found["Thief"], found["Diamond"], found["Exit"], found["Patrol B"]) == (
        "Prey",
        "Item",
        "Exit",
        "Patrol of Guard B",
    )
    hover(dialog.found.viewport(), row_spot(dialog, "Diamond"))
    assert dialog.caption.text().startswith("Diamond: item")
    QTest.keyClick(dialog.focusWidget(), Key.Key_Return)
    app.activate()
    level = app.state.scenario.level
    assert [a.name for a in level.agents if a.patrol] == ["Guard A", "Guard B", "Guard C"]
    assert level.prey_wins
    app.click(app.button("learn"))
    app.wait(lambda: app.run.snapshot)


def test_a_cell_says_why_and_a_flipped_tile_is_remembered(app, tmp_path):
    level = written(tmp_path / "room.tmj", tiled(tiles("Walls", CRATES)))
    drop(app, level)
    dialog = preview(app)
    hover(dialog.board, spot(dialog, 4, 1))
    assert '"Walls"' in dialog.caption.text()
    assert "2 cells into floor" in dialog.caption.text()
    assert dialog.board.lit.sum() == 2
    for walls in ROOM, CRATES, ROOM:
        QTest.mouseClick(dialog.board, LEFT, pos=spot(dialog, 4, 1))
        assert dialog.board.scene.world.terrain == terrain(walls)
    assert "2 cells into wall" in dialog.caption.text()
    confirm(app, dialog)
    app.command("Ctrl+S", tmp_path / "game")
    level.write_text(tiled(tiles("Walls", [*CRATES[:3], "1.2.211", CRATES[4]])))
    app.window.files.open(tmp_path / "game.toml")
    confirm(app, asked(app, "Ctrl+Shift+I"))
    assert app.state.scenario.world.terrain[3] == "#....##"


def test_undo_takes_back_the_choices_of_the_preview_one_by_one(app, tmp_path):
    drop(app, written(tmp_path / "room.tmj", tiled(tiles("Walls", CRATES))))
    dialog = preview(app)
    QTest.mouseClick(dialog.board, LEFT, pos=spot(dialog, 4, 1))
    dialog.choices.choose_hunters(1)
    for walls in ROOM, CRATES, CRATES:
        QTest.keyClick(dialog.board, Key.Key_Z, Qt.KeyboardModifier.ControlModifier)
        scenario = dialog.choices.outcome.scenario
        assert (scenario.world.terrain, len(scenario.agents)) == (terrain(walls), 4)
    confirm(app, dialog)


def test_a_small_room_on_a_large_empty_map_fills_the_preview(app, tmp_path):
    room = ["1" * 20, *["1" + "." * 18 + "1"] * 13, "1" * 20]
    rows = [row.ljust(60, ".") for row in room] + ["." * 60] * 45
    layers = tiles("Walls", rows), objects("Things", point("player", 1, 1))
    drop(app, written(tmp_path / "a.tmj", tiled(*layers, width=60, height=60)))
    dialog = preview(app)
    assert (spot(dialog, 0, 14) - spot(dialog, 0, 0)).y() > dialog.board.height() / 2
    confirm(app, dialog)


def test_an_unclear_level_asks_and_shows_each_answer(app, tmp_path):
    pillar = [".......", ".......", "...1...", ".......", "......."]
    layers = int_grid("a", ROOM), int_grid("b", pillar)
    drop(app, written(tmp_path / "a.ldtk", ldtk(ldtk_level("Cave", *layers))))
    dialog = preview(app)
    assert dialog.question.isVisible()
    first = dialog.board.scene.world.terrain
    number = [answer.texts for answer in dialog.choices.question.answers].index(("b",))
    answer = dialog.question.answers.button(number)
    QApplication.sendEvent(answer, QEnterEvent(QPointF(), QPointF(), QPointF()))
    assert dialog.board.scene.world.terrain == terrain(pillar) != first
    assert dialog.choices.outcome.scenario.world.terrain == first
    answer.click()
    confirm(app, dialog)
    assert app.state.scenario.world.terrain == terrain(pillar)
    assert asked(app, "Ctrl+Shift+I").question.answers.checkedId() == number


def test_many_layers_in_doubt_are_ticked_one_by_one(app, tmp_path):
    names = {"Water": 2, "Lava": 3, "River": 4}
    layers = [
        tiles(name, ["." * 7, ("." * x + "2").ljust(7, "."), *["." * 7] * 3])
        for name, x in names.items()
    ]
    drop(app, written(tmp_path / "room.tmj", tiled(tiles("Walls", ROOM), *layers)))
    dialog = preview(app)
    ticks = {tick.text().strip('"'): tick for tick in dialog.question.answers.buttons()}
    assert set(ticks) == set(names)
    for name, tick in ticks.items():
        if tick.isChecked() == (name == "Lava"):
            tick.click()
    confirm(app, dialog)
    assert app.state.scenario.world.terrain[1] == "#.#.#.#"


def test_an_unused_object_is_given_a_meaning(app, tmp_path):
    things = objects("Things", point("Player", 1, 1), point("Zorb", 5, 3))
    drop(app, written(tmp_path / "room.tmj", tiled(tiles("Walls", ROOM), things)))
    dialog = preview(app)
    assert dialog.found.rows["Zorb"].thing.section == "Not used"
    say(dialog, "Zorb", "Item")
    assert dialog.found.rows["Zorb"].text(1) == "Item"
    confirm(app, dialog)
    assert [item.cell for item in app.state.scenario.level.all_items] == [(5, 3)]


def test_a_level_is_imported_from_the_menu_and_saved(app, tmp_path):
    assert not app.window.commands["reimport"].isEnabled()
    dialog = asked(app, "Ctrl+I", written(tmp_path / "<b>maze.txt", MAZE))
    assert dialog.facts.text().startswith("7 × 5 cells · 22 walls")
    assert pixels_of(dialog.board, app.window.theme.colours.wall) > 10_000
    assert dialog.width() <= 1280
    assert dialog.height() <= 720
    QTest.keyClick(dialog.focusWidget(), Key.Key_Return)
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
    assert dialog.choices.layout.layer_texts == ("a=wall",)
    QTest.mouseClick(dialog.more.header, LEFT)
    dialog.more.layers.setCurrentItem(dialog.more.layers.topLevelItem(0).child(1))
    QTest.keyClick(dialog.more.layers, Key.Key_Space)
    QTest.keyClick(dialog.more.edges, Key.Key_Down)
    QTest.keyClick(dialog.more.hunters, Key.Key_Down)
    for name, cell in [
        ("hunter 1", (0, 0)),
        ("hunter 1", (1, 1)),
        ("hunter 2", (2, 1)),
        ("prey", (3, 3)),
    ]:
        say(dialog, name, "Place on the level")
        QTest.mouseClick(dialog.board, LEFT, pos=spot(dialog, *cell))
        assert ("There, hunter 1" in dialog.caption.text()) == (cell == (0, 0))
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


def test_starts_and_walls_are_put_right_by_keyboard(app, tmp_path):
    dialog = asked(app, "Ctrl+O", written(tmp_path / "maze.lay", MAZE))
    for _ in range(8):
        if dialog.focusWidget() is not dialog.board:
            QTest.keyClick(dialog.focusWidget(), Key.Key_Tab)
    assert dialog.focusWidget() is dialog.board

    def press(keys):
        for key in keys.split():
            QTest.keyClick(dialog.board, getattr(Key, f"Key_{key}"))

    press("Down Right Right Right Right Right Return Left Left Left Left Down Return")
    press("Down Right Right Right Right Backspace")
    assert dialog.choices.outcome.scenario.level.start == {
        "hunter 1": Pose(1, 2),
        "prey": Pose(1, 1),
    }
    press("Down Return")
    assert dialog.board.scene.world.terrain[4] == "......."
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


def test_a_flip_that_opens_the_outer_wall_leaves_the_view_where_it_is(app, tmp_path):
    room = ["11111", "1...1", "1...2", "1...1", "11111"]
    rows = [row.ljust(30, ".") for row in room] + ["." * 30] * 25
    starts = objects("Starts", point("prey", 1, 1), point("hunter", 3, 3))
    level = tiled(tiles("Walls", rows), starts, width=30, height=30)
    drop(app, written(tmp_path / "room.tmj", level))
    dialog = preview(app)
    camera = dialog.board.camera
    for wall in ".#":
        QTest.mouseClick(dialog.board, LEFT, pos=spot(dialog, 4, 2))
        assert (dialog.board.scene.world.terrain[2][4], dialog.board.camera) == (wall, camera)
