"""Which settings an experiment varies, and where it runs."""

from PySide6.QtWidgets import QGridLayout, QWidget

from xolemas.widgets.basic_widgets import label, tip
from xolemas.widgets.fields import DropDown, TextField
from xolemas_core.sweeps.plan import Grid, read_grid

_MOST_AXES = 3
_SETTINGS = {
    "Population": ("population", "25, 50, 100, 200"),
    "Generations": ("generations", "10, 30, 100"),
    "Learner": ("learner", "guided, paper"),
    "Fitness": ("fitness", "turns, manhattan, path"),
    "Most cards": ("max_saps", "5, 10, 20"),
    "Games": ("games", "10, 100, 1000"),
    "Fewest cards": ("min_saps", "1, 3, 5"),
    "Survivors": ("survivors", "1, 5, 10, 20"),
    "Tournament": ("tournament", "2, 3, 5"),
    "Crossover": ("crossover", "0, 0.35, 0.7, 1"),
}
"""By the title that the settings of learning show: the name, and values to begin with."""
TITLES = {name: title for title, (name, _) in _SETTINGS.items()}


class VariedSettingRow:
    """The fields for one setting that a sweep varies, and its values."""

    def __init__(self, number: int) -> None:
        self.label = label("and" if number > 1 else "Vary", "muted")
        self.setting = DropDown(
            f"Varied setting {number}", "The experiment is repeated for each value of this setting."
        )
        self.setting.addItems(["Nothing", *_SETTINGS])
        self.values = TextField(f"Values of varied setting {number}")
        self.values.setToolTip(tip("The values to try, with commas between them."))
        self.widgets = self.label, self.setting, self.values
        self.setting.currentTextChanged.connect(
            lambda title: self.values.setText(_SETTINGS.get(title, ("", ""))[1])
        )

    @property
    def is_used(self) -> bool:
        """Whether a setting is chosen."""
        return self.setting.currentIndex() > 0

    @property
    def text(self) -> str:
        """The setting and its values, as `name=a, b, c`."""
        return f"{_SETTINGS[self.setting.currentText()][0]}={self.values.text()}"


class SweepForm(QWidget):
    """Asks which settings to vary. Choosing one brings up a line for another."""

    def __init__(self) -> None:
        super().__init__()
        self.axes = [VariedSettingRow(number) for number in range(1, _MOST_AXES + 1)]
        self.scheduler = TextField("Scheduler address")
        self.scheduler.setPlaceholderText("This computer, or a Dask scheduler: tcp://host:8786")
        self.scheduler.setToolTip(
            tip("The address of a Dask scheduler. Its cluster gives the same results.")
        )
        grid = QGridLayout(self)
        grid.setContentsMargins(0, 0, 0, 0)
        grid.setVerticalSpacing(3)
        for line, axis in enumerate(self.axes):
            for place, widget in enumerate(axis.widgets):
                grid.addWidget(widget, line, place)
            axis.setting.currentIndexChanged.connect(self._refresh)
        grid.addWidget(label("Work on", "muted"), _MOST_AXES, 0)
        grid.addWidget(self.scheduler, _MOST_AXES, 1, 1, 2)
        grid.setColumnStretch(2, 1)
        self._refresh()

    def grid(self) -> Grid:
        """Return the values to try for each varied setting, or raise `InputError`."""
        return read_grid((axis.text for axis in self.axes if axis.is_used), "")

    def _refresh(self) -> None:
        spare = next((axis for axis in self.axes if not axis.is_used), None)
        for axis in self.axes:
            axis.values.setEnabled(axis.is_used)
            for widget in axis.widgets:
                widget.setVisible(axis.is_used or axis is spare)
