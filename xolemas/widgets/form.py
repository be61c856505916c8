"""Labelled fields, one under another."""

from collections.abc import Callable, Mapping
from typing import Generic, TypeVar

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QGridLayout, QLayout, QWidget

from xolemas.widgets.basic_widgets import label, row
from xolemas.widgets.fields import DropDown

T = TypeVar("T")


def form(lines: Mapping[str, QWidget | QLayout]) -> QGridLayout:
    """Lay fields out one under another, each with its title on the left."""
    grid = QGridLayout()
    grid.setHorizontalSpacing(10)
    grid.setVerticalSpacing(5)
    grid.setColumnStretch(1, 1)
    grid.setColumnMinimumWidth(0, 58)
    for line, (title, field) in enumerate(lines.items()):
        caption = label(title, "muted")
        caption.setFixedHeight(26)
        grid.addWidget(caption, line, 0, Qt.AlignmentFlag.AlignTop)
        grid.addLayout(row(field, grow=field), line, 1)
    return grid


class NamedDropDown(DropDown, Generic[T]):
    """A choice among values that have names."""

    def __init__(
        self, name: str, explanation: str, names: Mapping[T, str], choose: Callable[[T], object]
    ) -> None:
        super().__init__(name, explanation, 6)
        self._values = list(names)
        self.addItems(list(names.values()))
        self.activated.connect(lambda index: choose(self._values[index]))

    def show_value(self, value: T) -> None:
        """Select a value without reporting it."""
        self.setCurrentIndex(self._values.index(value))
