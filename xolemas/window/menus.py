"""Builds the menus and their actions from the table of commands."""

from PySide6.QtGui import QAction, QActionGroup
from PySide6.QtWidgets import QMainWindow, QMenu

from xolemas.theme import Theme
from xolemas.widgets.basic_widgets import keys_of, tip
from xolemas.widgets.fields import commit_typing
from xolemas.window.commands import EXCLUSIVE, MENUS
from xolemas.window.commands.table import MenuCommand
from xolemas.window.shortcuts import key_sequences


def build_menus(window: QMainWindow, theme: Theme) -> tuple[dict[str, QAction], dict[QMenu, str]]:
    """Fill the menu bar. Return the actions by name, and the mode of each menu that has one."""
    actions, modes = {}, {}
    for title, (commands, mode) in MENUS.items():
        menu = window.menuBar().addMenu(title)
        if mode:
            modes[menu] = mode
        for command in commands:
            if command is None:
                menu.addSeparator()
            else:
                actions[command.name] = _action(command, window, theme)
                menu.addAction(actions[command.name])
    for names in EXCLUSIVE:
        group = QActionGroup(window)
        for name in names:
            group.addAction(actions[name])
    return actions, modes


def _action(command: MenuCommand, window: QMainWindow, theme: Theme) -> QAction:
    action = QAction(command.text, window, checkable=command.is_on is not None)
    action.setObjectName(command.name)
    action.setChecked(bool(command.is_on))
    action.setShortcuts(key_sequences(command.keys))
    action.setProperty("is_kept", command.is_kept)
    action.setStatusTip(command.hint)
    keys = keys_of(action)
    action.setToolTip(tip((command.hint or action.iconText()) + (f" ({keys})" if keys else "")))
    if command.short:
        action.setIconText(command.short)
    if command.icon:
        theme.decorate(action, command.icon)
    action.triggered.connect(lambda: commit_typing(window))
    return action
