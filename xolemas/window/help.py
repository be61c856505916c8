"""The one page of help."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDialog, QLabel, QPushButton, QWidget

from xolemas.widgets.basic_widgets import STRETCH, column, row
from xolemas_core.files.shipped_scenarios import RESOURCES


def show_help(parent: QWidget) -> None:
    """Open the help page in a dialog that does not block the window."""
    dialog = QDialog(parent)
    dialog.setWindowTitle("How it works")
    dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    text = QLabel((RESOURCES / "help.html").read_text(encoding="utf-8"), wordWrap=True)
    text.setFixedWidth(600)
    close = QPushButton("Close")
    close.clicked.connect(dialog.accept)
    layout = column(text, row(STRETCH, close), spacing=14)
    layout.setContentsMargins(24, 18, 24, 18)
    dialog.setLayout(layout)
    dialog.show()
