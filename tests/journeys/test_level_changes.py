"""Taking over the change of a level that is saved in its editor."""

import json
import threading
from dataclasses import replace

import pytest
import shiboken6
from PySide6.QtCore import QObject
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from tests.driver import LEFT
from tests.journeys.test_import import confirm, preview
from tests.levels import ROOM, objects, point, tiled, tiles
from xolemas.session import level_watcher
from xolemas.session.document import Document
from xolemas.session.level_watcher import LevelWatcher
from xolemas_core.files.scenario_writer import save_scenario
from xolemas_core.levels.import_plan import plan_import
from xolemas_core.levels.new_scenario import AgentOptions, new_scenario
from xolemas_core.levels.reader import read_levels
from xolemas_core.model import Action, Order

OPENED = [*ROOM[:2], "1.1...1", *ROOM[3:]]


def room(rows=ROOM, guard=(5, 3), layer="Walls", **more):
    people = {**point("Player", 1, 1), "id": 1}, {**point("Guard", *guard), "id": 2}
    return tiled(tiles(layer, rows), objects("People", *people), **more)


def save(path, text):
    """As Tiled does it: a new file takes the place of the old."""
    path.with_suffix(".new").write_text(text)
    path.with_suffix(".new").replace(path)


def imported(path, *layers):
    layout = plan_import(read_levels(path), "", None).layout
    return new_scenario(layout.with_layers(layers), AgentOptions()).scenario


def settle(qtbot, watcher):
    watcher.timer.setInterval(5)
    qtbot.waitUntil(lambda: watcher.is_settled)
    return watcher.update


@pytest.fixture
def level(tmp_path):
    save(tmp_path / "room.tmj", room())
    return tmp_path / "room.tmj"


@pytest.fixture
def watch(qtbot):
    """Imports a level and watches it. A timer must not be left for another thread to collect."""
    owner = QObject()

    def watch(level):
        watcher = LevelWatcher(Document(imported(level), owner), owner)
        assert not settle(qtbot, watcher)
        return watcher

    yield watch
    shiboken6.delete(owner)


@pytest.fixture
def watcher(watch, level):
    return watch(level)


def test_a_saved_level_is_taken_over_with_one_click_and_one_undo(app, qtbot, level):
    document, notice = app.window.document, app.window.notice
    document.open(imported(level), None)
    watcher = app.window.findChild(LevelWatcher)
    assert not settle(qtbot, watcher)
    document.edit("coach", app.state.with_order("Guard", Order(Action.W)))
    save(level, room(OPENED, guard=(4, 3)))
    app.wait(notice.isVisible)
    assert notice.message.text().startswith("room.tmj has changed. 1 wall removed. Guard")

    world = app.state.scenario.world
    world = replace(world, terrain=(world.terrain[0], "#...#.#", *world.terrain[2:]))
    before = app.state.scenario.with_level(world=world, turns=77)
    document.edit("paint", app.state.with_other_scenario(before))
    assert notice.isVisible()
    QTest.mouseClick(notice.remedy, LEFT)
    after = app.state.scenario
    assert not QApplication.activeModalWidget()
    assert not notice.isVisible()
    assert after.world.terrain[1:3] == ("#...#.#", "#.#...#")
    assert (after.agent("Guard").start[:2], after.level.turns) == ((4, 3), 77)
    assert [sap.action for sap in after.coaching.saps] == [Action.W]
    app.press("Ctrl+Z")
    assert app.state.scenario == before


def test_a_change_is_offered_on_opening_and_a_doubt_opens_the_preview(open_window, level, tmp_path):
    save_scenario(imported(level, "Walls"), tmp_path / "game.toml")
    save(level, room(OPENED, layer="Solid"))
    app = open_window(tmp_path / "game.toml")
    app.window.findChild(LevelWatcher).timer.setInterval(5)
    app.wait(app.window.notice.remedy.isVisible)
    assert "room.tmj differs from this scenario" in app.window.notice.message.text()
    assert app.window.notice.remedy.text() == "Review…"
    QTest.mouseClick(app.window.notice.remedy, LEFT)
    dialog = preview(app)
    assert "Last time's walls are gone" in dialog.warnings.text()
    confirm(app, dialog)
    assert app.state.scenario.world.terrain[2] == "#.#...#"
    assert not app.window.notice.isVisible()


def test_nothing_is_offered_unless_the_game_changes(qtbot, watcher, level):
    save(level, room(backgroundcolor="#123456"))
    assert not settle(qtbot, watcher)
    save(level, room(OPENED))
    assert settle(qtbot, watcher).changes == ("1 wall removed.",)
    save(level, room())
    assert not settle(qtbot, watcher)


def test_a_level_may_vanish_or_be_half_written(qtbot, watcher, level):
    complaints = []
    watcher.failed.connect(complaints.append)
    level.unlink()
    assert not settle(qtbot, watcher)
    level.write_text(room(OPENED)[:90])
    assert not settle(qtbot, watcher)
    assert not complaints
    qtbot.waitUntil(lambda: bool(complaints))
    assert "room.tmj" in complaints[0]
    level.write_text(room(OPENED))
    assert settle(qtbot, watcher).changes == ("1 wall removed.",)


def test_a_saved_tileset_is_noticed_too(qtbot, watch, level):
    def tileset(*solid):
        collides = [{"name": "collides", "type": "bool", "value": True}]
        stated = [{"id": number, "properties": collides} for number in solid]
        return json.dumps({"type": "tileset", "tilecount": 2, "tiles": stated})

    save(level.with_name("set.tsj"), tileset(0))
    rows = [row.replace("11.", "22.") for row in ROOM]
    save(level, room(rows, layer="World", tilesets=[{"firstgid": 1, "source": "set.tsj"}]))
    watcher = watch(level)
    save(level.with_name("set.tsj"), tileset(0, 1))
    assert settle(qtbot, watcher).changes == ("2 walls added.",)


def test_a_level_is_read_once_a_save_and_in_the_background(qtbot, watcher, level, monkeypatch):
    threads, read_again = [], level_watcher.read_again
    monkeypatch.setattr(
        level_watcher,
        "read_again",
        lambda source: threads.append(threading.current_thread()) or read_again(source),
    )
    save(level, room(OPENED))
    assert settle(qtbot, watcher)
    for _ in range(5):
        watcher.poll()
    assert len(threads) == 1
    assert threads[0] is not threading.main_thread()
