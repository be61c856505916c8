"""A short list of names, such as an agent's moods or signals."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from xolemas.theme import Theme
from xolemas.widgets.basic_widgets import column, tip
from xolemas.widgets.chips import Chip, WrappingRow
from xolemas.widgets.fields import TextField


class NameChips(QWidget):
    """Shows names as chips with a cross to remove each, over a field that adds more."""

    changed = Signal(object)
    """All the names, in order."""
    picked = Signal(str)
    """The name that was clicked."""

    def __init__(
        self, theme: Theme, kind: str, examples: str, explanation: str, first_mark: str = ""
    ) -> None:
        """`kind` is what one name is called. `first_mark` is written before the first name."""
        super().__init__()
        self._theme, self._explanation = theme, explanation
        self._first_mark = first_mark
        self.chips: dict[str, Chip] = {}
        self.field = TextField(f"Add a {kind}")
        self.field.setPlaceholderText(f"Add a {kind}: {examples}")
        self.field.setToolTip(tip(explanation))
        self._row = WrappingRow()
        self._row.hide()
        self.setLayout(column(self._row, self.field, spacing=3))
        self.field.committed.connect(self._add)

    def show_names(self, names: tuple[str, ...]) -> None:
        """Set the names without reporting them."""
        if names != tuple(self.chips):
            old, self.chips = self.chips, {name: self._chip(name, names) for name in names}
            self._row.setVisible(bool(names))
            self._row.show_items(list(self.chips.values()))
            for chip in old.values():
                chip.deleteLater()

    def _chip(self, name: str, names: tuple[str, ...]) -> Chip:
        text = self._first_mark + name if name == names[0] else name
        chip = Chip(self._theme, text, self._explanation, is_offer=False, is_removable=True)
        chip.body.clicked.connect(lambda: self.field.setFocus())
        chip.body.clicked.connect(lambda: self.picked.emit(name))
        chip.cross.clicked.connect(
            lambda: self.changed.emit(tuple(other for other in self.chips if other != name))
        )
        return chip

    def _add(self, text: str) -> None:
        self.field.clear()
        typed = filter(None, (name.strip() for name in text.split(",")))
        self.changed.emit(tuple(dict.fromkeys((*self.chips, *typed))))
