"""The words and keys that the window shows, in every mode."""

import re

import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QAction, QTextDocumentFragment
from PySide6.QtWidgets import (
    QAbstractButton,
    QComboBox,
    QDialog,
    QLabel,
    QTabBar,
    QToolButton,
    QWidget,
)

from xolemas.widgets.basic_widgets import keys_of, plain
from xolemas.window.commands import MENUS, MODES

RETIRED = re.compile(
    r"\b((?i:agents?|pieces?|playbooks?|rounds|round \d+|(un)?train(s|ed|ing)?|evolv\w+|engine"
    r"|reinforc\w+|gallery|cells off|reach 0|margin|games needed|games a run)"
    r"|SAPs?|F\d+|Del|Alt\+\d|(a|the|this|last|each) run|(a|the|this) play(?! mode))\b"
)
BEHIND_DETAILS = re.compile(r"(?i)\b(generations?|population|fitness|seed)\b")
AWKWARD_KEY = re.compile(r"(.*\+)?(F\d+|Del)|Alt\+\d")


def texts_of(widget):
    texts = [QTextDocumentFragment.fromHtml(widget.toolTip()).toPlainText()]
    if isinstance(widget, QLabel | QAbstractButton):
        texts.append(plain(widget.text()))
    if isinstance(widget, QComboBox):
        texts += map(widget.itemText, range(widget.count()))
    if isinstance(widget, QTabBar):
        texts += map(widget.tabText, range(widget.count()))
    return [*texts, widget.accessibleName()]


def shows_only_an_icon(button):
    hides_text = button.toolButtonStyle() is Qt.ToolButtonStyle.ToolButtonIconOnly
    return not button.icon().isNull() and (hides_text or not button.text())


def offenders(pattern, texts):
    """The one text that explains "SAP" may use it."""
    found = {text for text in texts if pattern.search(text)}
    return sorted(text for text in found if "situation-action pair" not in text)


def test_no_command_needs_or_shows_a_function_key_del_or_alt_with_a_digit():
    """The first shortcut is the one that menus and tooltips show."""
    commands = [command for menu in MENUS.values() for command in menu.commands if command]
    assert [one.name for one in commands if AWKWARD_KEY.fullmatch(one.keys.split("; ")[0])] == []


@pytest.mark.parametrize(
    "name", ["the-pincer", pytest.param("museum-heist", marks=pytest.mark.slow)]
)
def test_every_mode_has_plain_words_and_a_tooltip_on_each_bare_icon(open_window, name):
    app = open_window(name)
    app.reviewed()
    window, texts, in_view = app.window, [], []
    for mode in MODES:
        app.click(app.button(f"{mode}_mode"))
        widgets = window.findChildren(QWidget)
        texts += [text for widget in widgets for text in texts_of(widget)]
        in_view += [text for widget in widgets if widget.isVisible() for text in texts_of(widget)]
    for action in window.findChildren(QAction):
        texts += [plain(action.text()), action.iconText(), action.statusTip()]
    assert offenders(RETIRED, texts) == []
    assert offenders(BEHIND_DETAILS, in_view) == []
    bare = list(filter(shows_only_an_icon, window.centralWidget().findChildren(QToolButton)))
    assert len(bare) > 20
    assert [one.accessibleName() or one for one in bare if not one.toolTip()] == []


def test_the_help_page_and_the_sheet_take_their_keys_from_the_commands(app):
    commands = app.window.commands
    commands["learn"].setShortcut("Ctrl+Shift+L")
    for name in ("help", "shortcuts"):
        commands[name].trigger()
        dialog = app.window.findChildren(QDialog)[-1]
        texts = [one.text() for one in dialog.findChildren(QLabel)]
        assert keys_of(commands["learn"]) in "".join(texts)
        assert offenders(RETIRED, texts) == []
        dialog.close()
