"""The parameters of learning. They belong to the scenario, so they are undone and saved with it."""

from functools import partial
from typing import Any, NamedTuple

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QGridLayout, QScrollArea, QWidget

from xolemas.document import Document
from xolemas.panels.widgets import Choice, Number, column, label
from xolemas_core.model import InputError, Recoaching
from xolemas_core.model.settings import RANGES

RECOACHING_WAYS = {
    Recoaching.REEVALUATE: "Keep the population",
    Recoaching.KEEP_SHARE: "Keep a share, refill the rest",
    Recoaching.RESTART: "Start afresh",
}
_LARGEST = 2**31 - 1
_NO_SEED = -1


class _Field(NamedTuple):
    title: str
    explanation: str


_FIELDS = {
    "population": _Field("Population", "How many teams compete in each generation."),
    "generations": _Field(
        "Generations", "The run pauses after so many, counted from its start or its last recoaching."
    ),
    "min_saps": _Field("Fewest SAPs", "The fewest SAPs that learning gives an agent."),
    "max_saps": _Field("Most SAPs", "The most SAPs that learning gives an agent."),
    "survivors": _Field("Survivors", "So many of the best teams pass unchanged into the next generation."),
    "tournament": _Field("Tournament", "A parent is the best of so many teams drawn at random."),
    "crossover": _Field("Crossover", "The share of children that mix two parents. The others are mutations of one."),
    "games": _Field("Games a team", "With chance in the scenario, fitness is summed over so many games."),
    "keep_share": _Field("Share kept", "The best share of the population that is kept after recoaching."),
    "seed": _Field("Seed", "The same seed and the same coaching give the same run. Type -1 for a new one each time."),
}
_SHARES = ("crossover", "keep_share")


class SettingsForm(QScrollArea):
    refused = Signal(str)

    def __init__(self, document: Document) -> None:
        super().__init__(widgetResizable=True)
        self._document = document
        self.fields = {name: self._make_field(name) for name in _FIELDS}
        self.recoaching = Choice(
            "After recoaching", "What becomes of the population when you resume after an edit.", 12
        )
        self.recoaching.addItems(list(RECOACHING_WAYS.values()))
        self.recoaching.activated.connect(lambda index: self._change(recoaching=list(RECOACHING_WAYS)[index]))
        self.remark = label("This applies to the next run: press Stop, then Learn.", "muted", wraps=True)
        grid = QGridLayout()
        grid.setSpacing(4)
        grid.addWidget(label("After recoaching"), 0, 0)
        grid.addWidget(self.recoaching, 0, 1, 1, 4)
        grid.setColumnMinimumWidth(2, 6)
        grid.setColumnStretch(2, 1)
        for index, (name, field) in enumerate(self.fields.items()):
            line, side = divmod(index + 2, 2)
            grid.addWidget(label(_FIELDS[name].title), line, 3 * side)
            grid.addWidget(field, line, 3 * side + 1)
        content, layout = QWidget(), column(self.remark, grid, None)
        layout.setContentsMargins(0, 6, 4, 0)
        content.setLayout(layout)
        self.setWidget(content)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        document.changed.connect(self._refresh)
        self._refresh()

    def _make_field(self, name: str) -> Number:
        lowest, highest = (0, 100) if name in _SHARES else RANGES[name]
        field = Number(_FIELDS[name].title, lowest, min(highest, _LARGEST), _FIELDS[name].explanation)
        if name in _SHARES:
            field.setSuffix("%")
        if name == "seed":
            field.setMinimum(_NO_SEED)
            field.setSpecialValueText("any")
        field.valueChanged.connect(partial(self._set, name))
        return field

    def _set(self, name: str, value: int) -> None:
        self._change(**{name: value / 100 if name in _SHARES else None if value == _NO_SEED else value})

    def _change(self, **changes: Any) -> None:
        try:
            self._document.edit("change a setting", self._document.desk.with_settings(**changes))
        except InputError as error:
            self._refresh()
            self.refused.emit(f"That setting was not changed: {error}.")

    def _refresh(self) -> None:
        scenario = self._document.scenario
        for name, field in self.fields.items():
            value = getattr(scenario.settings, name)
            field.show_value(round(100 * value) if name in _SHARES else _NO_SEED if value is None else value)
        self.fields["games"].setEnabled(scenario.has_chance)
        self.fields["keep_share"].setEnabled(scenario.settings.recoaching is Recoaching.KEEP_SHARE)
        self.recoaching.setCurrentIndex(list(RECOACHING_WAYS).index(scenario.settings.recoaching))
