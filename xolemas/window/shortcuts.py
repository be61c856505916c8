"""The shortcuts of this system, and their sheet, made from the table of commands."""

import sys
from html import escape

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeySequence
from PySide6.QtWidgets import QDialog, QLabel, QWidget

from xolemas.widgets.basic_widgets import Actions, column, keys_of, label, plain, row, scrolling
from xolemas.window.commands import MENUS

_ARROWS = "Left; Up; Down; Right"
_ON_BOARDS = {
    "Next panel or field": "Tab",
    "Move a character, or draw": _ARROWS,
    "Route: diagonal steps": "Home; End; PgUp; PgDown",
    "Route: wait a turn": ".",
    "Route: step back": "Backspace",
    "Keep a route; use a tool": "Return",
    "Playing: move": "W; A; S; D",
    "Playing: diagonals": "Q; E; Z; C",
    "Playing: turn, or wait": "J; L; Space",
    "Cancel a drag, or end a game": "Esc",
    "Hold to pan; the wheel zooms": "Space",
}
_COLUMNS = 4


def key_sequences(keys: str) -> list[QKeySequence]:
    """Return those of a command's shortcuts that suit this system.

    On a Mac, Alt with another key types a character, such as # for Alt+3.
    """
    return [
        one
        for one in QKeySequence.listFromString(keys)
        if not (sys.platform == "darwin" and one.toString().startswith("Alt+"))
    ]


def _native(keys: str) -> str:
    sequences = QKeySequence.listFromString(keys)
    return " ".join(one.toString(QKeySequence.SequenceFormat.NativeText) for one in sequences)


def _table(title: str, keys: dict[str, str]) -> str:
    lines = "".join(
        f"<tr><td>{escape(text)}</td><td align=right>&nbsp;&nbsp;<b>{escape(key)}</b></td></tr>"
        for text, key in keys.items()
    )
    return f"<h3>{title}</h3><table width=100% cellspacing=0 cellpadding=1>{lines}</table>"


def show_shortcuts(parent: QWidget, actions: Actions) -> None:
    """Open a dialog that lists every shortcut, by menu."""
    sheets = {
        plain(title): {
            plain(command.text).removesuffix("…"): keys_of(actions[command.name])
            for command in menu.commands
            if command and command.keys
        }
        for title, menu in MENUS.items()
    }
    sheets["On the boards"] = {text: _native(keys) for text, keys in _ON_BOARDS.items()}
    groups: list[list[str]] = [[] for _ in range(_COLUMNS)]
    for title in sheets:  # each goes into the column that is shortest so far
        min(groups, key=lambda group: sum(len(sheets[one]) + 2 for one in group)).append(title)
    tables = ("".join(_table(title, sheets[title]) for title in group) for group in groups)
    columns = [
        QLabel(text, alignment=Qt.AlignmentFlag.AlignTop, textFormat=Qt.TextFormat.RichText)
        for text in tables
    ]
    for one in columns:
        one.setWordWrap(True)
    dialog = QDialog(parent)
    dialog.setWindowTitle("Shortcuts")
    dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    layout = column(label("Shortcuts", "title"), scrolling(row(*columns, spacing=26)), spacing=10)
    layout.setContentsMargins(22, 16, 22, 16)
    dialog.setLayout(layout)
    dialog.resize(1200, 620)
    dialog.show()
