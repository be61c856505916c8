"""A place for a widget that is made only when it is first needed."""

from collections.abc import Callable
from functools import cached_property
from typing import Generic, TypeVar

from PySide6.QtCore import Signal
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QWidget

from xolemas.widgets.basic_widgets import column

Content = TypeVar("Content", bound=QWidget)


class Deferred(QWidget, Generic[Content]):
    """Makes its content when it is first shown, so that a slow import does not delay the window."""

    shown = Signal()
    """Time to bring the content up to date."""

    def __init__(self, make: Callable[[], Content]) -> None:
        super().__init__()
        self._make, self._layout = make, column()
        self.setLayout(self._layout)

    @cached_property
    def content(self) -> Content:
        """The widget, which is made now if need be."""
        widget = self._make()
        self._layout.addWidget(widget)
        return widget

    def showEvent(self, event: QShowEvent) -> None:
        self.content.show()
        self.shown.emit()
