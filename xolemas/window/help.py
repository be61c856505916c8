"""The one page of help."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDialog, QDialogButtonBox, QLabel, QWidget

from xolemas.panels.widgets import column
from xolemas_core.files.shipped import RESOURCES


def show_help(parent: QWidget) -> None:
    dialog = QDialog(parent)
    dialog.setWindowTitle("How it works")
    dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    text = QLabel((RESOURCES / "help.html").read_text(encoding="utf-8"), wordWrap=True)
    text.setFixedWidth(600)
    buttons = QDialogButtonBox(QDialogButtonBox.StandardButton.Close)
    buttons.rejected.connect(dialog.reject)
    layout = column(text, buttons, spacing=14)
    layout.setContentsMargins(24, 18, 24, 18)
    dialog.setLayout(layout)
    dialog.show()
