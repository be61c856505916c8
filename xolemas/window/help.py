"""The one page of help."""

from html import escape
from string import Template

from PySide6.QtCore import Qt
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QDialog, QLabel, QPushButton, QWidget

from xolemas.widgets.basic_widgets import STRETCH, column, keys_of, row
from xolemas_core.files.shipped_scenarios import RESOURCES


def show_help(parent: QWidget) -> None:
    """Open the help page in a dialog that does not block the window.

    In the page, `$name` stands for the shortcut of the window's command of that name.
    """
    dialog = QDialog(parent)
    dialog.setWindowTitle("How it works")
    dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    page = Template((RESOURCES / "help.html").read_text(encoding="utf-8"))
    keys = {one.objectName(): escape(keys_of(one)) for one in parent.findChildren(QAction)}
    text = QLabel(page.substitute(keys), wordWrap=True)
    text.setFixedWidth(600)
    close = QPushButton("Close")
    close.clicked.connect(dialog.accept)
    layout = column(text, row(STRETCH, close), spacing=14)
    layout.setContentsMargins(24, 18, 24, 18)
    dialog.setLayout(layout)
    dialog.show()
