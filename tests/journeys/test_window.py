"""What holds throughout: memory, pictures, shortcuts and access."""

import re

import pytest
from PIL import Image, ImageColor
from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QAccessible
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractScrollArea, QApplication, QDialog, QLabel, QSplitter, QWidget

from tests.driver import LEFT
from tests.scenarios import hunter, prey, text_of
from xolemas.theme import LIGHT
from xolemas.window.commands import MENUS, MODES


@pytest.mark.slow
def test_the_layout_the_theme_and_recent_files_are_remembered(open_window, tmp_path):
    app = open_window("the-pincer")
    app.command("Ctrl+S", tmp_path / "a, b & c")
    app.window.commands["side_by_side"].trigger()
    app.window.commands["dark"].trigger()
    app.press("A", "Ctrl+Q")

    later = open_window()
    assert later.window.coach.stage.is_side_by_side
    assert (later.window.theme.colours, later.window.commands["field"].isChecked()) == (LIGHT, True)
    menu = later.window.files.recent
    menu.popup(QPoint())
    QTest.mouseClick(menu, LEFT, pos=menu.actionGeometry(menu.actions()[0]).center())
    assert later.window.document.path == tmp_path / "a, b & c.toml"


def test_a_damaged_file_of_preferences_costs_only_the_preferences(open_window, tmp_path):
    (tmp_path / "data").mkdir()
    (tmp_path / "data" / "window.ini").write_bytes(
        b"recent=@Size(1 2)\ngeometry=7\n[splitters]\nlevel%20stage=@ByteArray(x)\n\xff["
    )
    app = open_window()
    assert app.window.preferences.recent == []
    app.window.modes.enter("level")
    app.at(app.window.level)
    assert min(app.window.findChild(QSplitter, "level stage").sizes()) > 200


@pytest.mark.slow
def test_a_replay_is_saved_as_a_gif_and_a_board_as_a_png(app, tmp_path):
    app.learn_flat_out()
    app.press("1")
    app.command("Ctrl+E", tmp_path / "game")
    app.wait((tmp_path / "game.gif").exists)
    with Image.open(tmp_path / "game.gif") as animation:
        assert animation.n_frames > 1.5 * app.replays.replay.game.turns
        first = animation.convert("RGB").getpixel((8 + 27 * 16, 8 + 21 * 16))
        animation.seek(animation.n_frames - 1)
        assert (
            first[2] > 200 > 50 > animation.convert("RGB").getpixel((8 + 27 * 16, 8 + 21 * 16))[2]
        )
    app.press("F3")
    app.command("Ctrl+Shift+E", tmp_path / "board")
    with Image.open(tmp_path / "board.png") as picture:
        assert picture.getpixel((3 * (8 + 27 * 16), 3 * (8 + 21 * 16))) == ImageColor.getrgb(
            app.window.theme.colours.hunter
        )


def test_a_game_that_has_had_no_turn_is_a_gif_of_one_frame(app, tmp_path):
    app.press("F6")
    app.ready()
    app.command("Ctrl+E", tmp_path / "game")
    app.wait((tmp_path / "game.gif").exists)
    with Image.open(tmp_path / "game.gif") as animation:
        assert animation.n_frames == 1


@pytest.mark.slow
def test_markup_in_a_name_stays_text_in_every_label_and_tooltip(open_text):
    name = "<h1>Big</h1> & <i>odd"
    agents = hunter([0, 0], name, signals=[name]), prey([4, 4], f"{name} prey")
    drill = f'[[drills]]\nname = "{name}"\nboard = {{}}\n[[places]]\nname = "{name}"\nat = [2, 2]\n'
    coaching = [{"agent": name, "board": {}, "action": "E"}]
    app = open_text(
        f'name = "{name}"\nabout = "{name}"\n{text_of(*agents, coaching=coaching)}{drill}'
    )
    app.learn_flat_out()
    app.press("W")
    texts = []
    for mode in MODES:
        app.click(app.button(f"{mode}_mode"))
        labels = [
            one
            for one in app.window.findChildren(QLabel)
            if one.textFormat() is not Qt.TextFormat.PlainText
        ]
        texts += [one.text() for one in labels] + [
            one.toolTip() for one in app.window.findChildren(QWidget)
        ]
    assert [text for text in texts if "<h1>" in text] == []
    assert any("&lt;h1&gt;Big" in text for text in texts)


def test_the_shortcut_sheet_lists_every_shortcut(app):
    app.press("Ctrl+/")
    text = "".join(
        part.text() for part in app.window.findChildren(QDialog)[-1].findChildren(QLabel)
    )
    commands = [
        command for menu in MENUS.values() for command in menu.commands if command and command.keys
    ]
    assert [
        command.name
        for command in commands
        if command.text.replace("&", "").rstrip("…") not in text
    ] == []


@pytest.mark.parametrize("mode", MODES)
def test_no_two_commands_of_a_mode_share_a_shortcut_or_a_letter_of_a_menu(mode):
    menus = {
        title: [c for c in menu.commands if c]
        for title, menu in MENUS.items()
        if menu.mode in ("", mode)
    }
    keys = [
        key
        for commands in menus.values()
        for command in commands
        for key in command.keys.split("; ")
        if key
    ]
    assert len(keys) == len(set(keys))
    for texts in (menus, *([command.text for command in commands] for commands in menus.values())):
        letters = re.findall("&(.)", "".join(texts).lower())
        assert sorted(letters) == sorted(set(letters))


@pytest.mark.parametrize("mode", MODES)
@pytest.mark.slow
def test_every_control_of_a_mode_has_a_name_is_reached_by_tab_and_is_not_clipped(open_window, mode):
    app = open_window("the-pincer")
    app.learn_flat_out()
    app.verdicts()
    app.press("K")
    app.settle()
    app.click(app.button(f"{mode}_mode"))
    controls = {
        widget.focusProxy() or widget
        for widget in app.window.centralWidget().findChildren(QWidget)
        if widget.isVisible()
        and widget.isEnabled()
        and widget.focusPolicy() & Qt.FocusPolicy.TabFocus
    }
    reached = set()
    for _ in range(len(controls) + 5):
        app.press("Tab")
        reached.add(QApplication.focusWidget())
    names = {
        widget: QAccessible.queryAccessibleInterface(widget).text(QAccessible.Text.Name)
        for widget in controls
    }
    assert [names[widget] for widget in controls - reached] == []
    assert [widget for widget, name in names.items() if not name] == []
    parts = [
        widget.viewport() if isinstance(widget, QAbstractScrollArea) else widget
        for widget in controls
    ]
    assert [part for part in parts if part.visibleRegion().boundingRect() != part.rect()] == []
    assert app.window.size().toTuple() == (1280, 720)
