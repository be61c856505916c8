"""A short list of names, such as an agent's moods or signals."""

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QGridLayout, QSizePolicy, QToolButton, QWidget

from xolemas.widgets.basic_widgets import clear, column, tip
from xolemas.widgets.fields import TextField

_COLUMNS = 3
_WIDEST_NAME = 46


class NameChips(QWidget):
    """Shows names as chips that a click removes, over a field that adds more."""

    changed = Signal(object)
    """All the names, in order."""

    def __init__(self, kind: str, examples: str, explanation: str) -> None:
        """`kind` is what one name is called."""
        super().__init__()
        self._kind = kind
        self.chips: dict[str, QToolButton] = {}
        self.field = TextField(f"Add a {kind}")
        self.field.setPlaceholderText(f"Add a {kind}: {examples}")
        self.field.setToolTip(tip(explanation))
        self._grid = QGridLayout()
        self._grid.setSpacing(3)
        for index in range(_COLUMNS):
            self._grid.setColumnStretch(index, 1)
        self.setLayout(column(self._grid, self.field, spacing=3))
        self.field.committed.connect(self._add)

    def show_names(self, names: tuple[str, ...]) -> None:
        """Set the names without reporting them."""
        if names != tuple(self.chips):
            clear(self._grid)
            self.chips = {name: self._chip(name) for name in names}
            for index, chip in enumerate(self.chips.values()):
                self._grid.addWidget(chip, *divmod(index, _COLUMNS))

    def _chip(self, name: str) -> QToolButton:
        chip = QToolButton()
        shown = chip.fontMetrics().elidedText(name, Qt.TextElideMode.ElideRight, _WIDEST_NAME)
        chip.setText(f"{shown.replace('&', '&&')} ×")
        chip.setObjectName("toggle")
        chip.setProperty("is_name", True)
        chip.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        chip.setAccessibleName(f"Remove the {self._kind} {name}")
        chip.setToolTip(tip(chip.accessibleName()))
        chip.clicked.connect(lambda: self.changed.emit(tuple(n for n in self.chips if n != name)))
        return chip

    def _add(self, text: str) -> None:
        self.field.clear()
        typed = filter(None, (name.strip() for name in text.split(",")))
        self.changed.emit(tuple(dict.fromkeys((*self.chips, *typed))))
