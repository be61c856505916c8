"""A number that is set by a slider, or typed."""

from PySide6.QtCore import QEvent, Qt, Signal
from PySide6.QtGui import QWheelEvent
from PySide6.QtWidgets import QSlider, QWidget

from xolemas.widgets.basic_widgets import claims, row
from xolemas.widgets.fields import NumberField


class _Slider(QSlider):
    def event(self, event: QEvent) -> bool:
        return claims(event, Qt.Key.Key_Left, Qt.Key.Key_Right) or super().event(event)

    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()


class SliderField(QWidget):
    """A slider for the usual values of a number, beside the field that takes any."""

    changed = Signal(int)
    """Once for a whole drag, so that it is one step of undo."""
    dragged = Signal(int)
    """The value under the handle while it is held."""

    def __init__(self, field: NumberField, stops: range) -> None:
        super().__init__()
        self.field, self._stops = field, stops
        self.slider = _Slider(Qt.Orientation.Horizontal)
        self.slider.setRange(0, len(stops) - 1)
        self.slider.setPageStep(2)
        self.slider.setTracking(False)
        self.slider.setAccessibleName(f"{field.accessibleName()}, as a slider")
        self.slider.setToolTip(field.toolTip())
        field.setFixedWidth(90)
        self.setLayout(row(self.slider, field, spacing=8, grow=self.slider))
        field.valueChanged.connect(self.changed)
        self.slider.valueChanged.connect(lambda stop: self.changed.emit(stops[stop]))
        self.slider.sliderMoved.connect(self._follow)
        self.slider.sliderReleased.connect(lambda: self.changed.emit(field.value()))

    def show_value(self, value: int) -> None:
        """Set the value without reporting it."""
        self.field.show_value(value)
        self.slider.blockSignals(True)
        self.slider.setValue(round((value - self._stops.start) / self._stops.step))
        self.slider.blockSignals(False)

    def _follow(self, stop: int) -> None:
        self.field.show_value(self._stops[stop])
        self.dragged.emit(self._stops[stop])
