"""The sheet of shortcuts, made from the table of commands."""

from html import escape

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeySequence
from PySide6.QtWidgets import QDialog, QLabel, QWidget

from xolemas.widgets.basic_widgets import Actions, column, label, row, scrolling
from xolemas.window.commands import MENUS

_ON_BOARDS = {
    "Next panel or field": "Tab",
    "Move a piece, or draw its route": "Arrows",
    "Route: diagonal steps": "Home End PgUp PgDn",
    "Route: wait a turn": ".",
    "Route: step back": "Backspace",
    "Keep a route; use a tool": "Enter",
    "Playing: move, or wait": "Arrows, WASD, Space",
    "Playing: diagonals, or turn": "QEZC, J L",
    "Cancel a drag, or end a game": "Esc",
    "Zoom": "Wheel",
    "Pan": "Space + drag",
}
_COLUMNS = [
    ["File", "Edit", "Learning", "Help", "Study"],
    ["Coach", "View"],
    ["Replay", "Level", "Double"],
    ["Play", "On the boards"],
]


def _table(title: str, keys: dict[str, str]) -> str:
    lines = "".join(
        f"<tr><td>{escape(text)}</td><td align=right>&nbsp;&nbsp;<b>{escape(key)}</b></td></tr>"
        for text, key in keys.items()
    )
    return f"<h3>{title}</h3><table width=100% cellspacing=0 cellpadding=1>{lines}</table>"


def show_shortcuts(parent: QWidget, actions: Actions) -> None:
    """Open a dialog that lists every shortcut, by menu."""
    native, sheets = QKeySequence.SequenceFormat.NativeText, {"On the boards": _ON_BOARDS}
    for title, menu in MENUS.items():
        keyed = (command for command in menu.commands if command and command.keys)
        texts = (
            (command.text.replace("&", "").removesuffix("…"), actions[command.name].shortcut())
            for command in keyed
        )
        sheets[title.replace("&", "")] = {text: keys.toString(native) for text, keys in texts}
    tables = ("".join(_table(title, sheets[title]) for title in titles) for titles in _COLUMNS)
    columns = [
        QLabel(text, alignment=Qt.AlignmentFlag.AlignTop, textFormat=Qt.TextFormat.RichText)
        for text in tables
    ]
    dialog = QDialog(parent)
    dialog.setWindowTitle("Shortcuts")
    dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    layout = column(label("Shortcuts", "title"), scrolling(row(*columns, spacing=26)), spacing=10)
    layout.setContentsMargins(22, 16, 22, 16)
    dialog.setLayout(layout)
    dialog.resize(1200, 550)
    dialog.show()
