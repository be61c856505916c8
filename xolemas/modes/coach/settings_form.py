"""The parameters of learning. They belong to the scenario, so they are undone and saved with it."""

from enum import StrEnum
from functools import partial
from typing import Any

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QGridLayout, QLabel, QScrollArea, QWidget

from xolemas.session.document import Document
from xolemas.widgets.basic_widgets import STRETCH, column, label, row, tip
from xolemas.widgets.fields import DropDown, NumberField
from xolemas_core.files.experiment import PAPER_ONLY
from xolemas_core.model import Fitness, InputError, LearnerKind, RecoachingPolicy
from xolemas_core.model.opponent_wording import CHOICE_WORDS, idle_opponents_remark
from xolemas_core.model.settings import FITNESS_IS_IDLE, RANGES

_LARGEST = 2**31 - 1

_FIELDS = {
    "opponents": (
        "Learn against",
        "This prey: as it is set up, from its own starts. All kinds of prey: also others that "
        "flee, run errands, are cunning, stand still or run laps, from anywhere. A perfect player: "
        "also one that searches for a way out, which is slower.",
    ),
    "learner": (
        "Learner",
        "Guided learns from its own mistakes and keeps to your coaching. "
        "The other is the original.",
    ),
    "fitness": (
        "Fitness",
        "What learning lowers: "
        "the turns to a catch, or the distance to the prey, straight or by path.",
    ),
    "population": ("Population", "How many teams are tried in each generation."),
    "generations": (
        "Generations",
        "Learning pauses after so many, counted from its start or your last change.",
    ),
    "max_saps": (
        "Most cards",
        "The most learned cards that a character may have.",
    ),
    "games": ("Games", "Where games differ, a team is judged on so many games."),
    "recoaching": (
        "After a change",
        "When you resume after a change: keep all teams, keep the best of them, or start afresh.",
    ),
    "keep_share": ("Share kept", "The best share of the population that is kept after a change."),
    "seed": (
        "Seed",
        "The same seed and the same coaching give the same teams. Clear it for new ones each time.",
    ),
    "min_saps": ("Fewest cards", "The fewest learned cards that a character is given."),
    "survivors": (
        "Survivors",
        "So many of the best teams pass unchanged into the next generation.",
    ),
    "tournament": ("Tournament", "A parent is the best of so many teams drawn at random."),
    "crossover": (
        "Crossover",
        "The share of children that mix two parents. The others are mutations of one.",
    ),
}
_OPTIONS: dict[str, dict[StrEnum, str]] = {
    "opponents": dict(CHOICE_WORDS.items()),
    "learner": {LearnerKind.GUIDED: "Guided", LearnerKind.PAPER: "Paper's"},
    "fitness": {Fitness.TURNS: "Turns", Fitness.MANHATTAN: "Distance", Fitness.PATH: "Path"},
    "recoaching": {
        RecoachingPolicy.REEVALUATE: "Keep all",
        RecoachingPolicy.KEEP_SHARE: "Keep some",
        RecoachingPolicy.RESTART: "Restart",
    },
}
_SHARES = ("crossover", "keep_share")
_UNSET = {"max_saps": "auto", "games": "auto", "seed": "any"}


class SettingsForm(QScrollArea):
    """Edits the scenario's settings of learning."""

    refused = Signal(str)

    def __init__(self, document: Document) -> None:
        super().__init__(widgetResizable=True)
        self._document = document
        self.choices = {name: self._make_choice(name) for name in _OPTIONS}
        self.choices["fitness"].setPlaceholderText("Objective")
        self.fields = {name: self._make_number(name) for name in _FIELDS if name not in _OPTIONS}
        self._labels: dict[str, QLabel] = {
            name: label(title) for name, (title, _) in _FIELDS.items()
        }
        self.remark = label(
            "This applies when learning next starts: press Stop, then Learn.", "muted", wraps=True
        )
        grid, widgets = QGridLayout(), {**self.choices, **self.fields}
        grid.setSpacing(3)
        grid.setColumnMinimumWidth(2, 18)
        grid.setColumnStretch(5, 1)
        first, *others = _FIELDS
        self.idle_opponents = label(style="muted", wraps=True)
        opponents = row(self._labels[first], widgets[first], grow=widgets[first])
        for index, name in enumerate(others):
            line, side = divmod(index, 2)
            widgets[name].setFixedWidth(88 if side else 102)
            grid.addWidget(self._labels[name], line, 3 * side)
            grid.addWidget(widgets[name], line, 3 * side + 1)
        content = QWidget()
        layout = column(self.remark, opponents, self.idle_opponents, grid, STRETCH, spacing=3)
        layout.setContentsMargins(0, 4, 2, 0)
        content.setLayout(layout)
        self.setWidget(content)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        document.changed.connect(self._refresh)
        self._refresh()

    def _make_choice(self, name: str) -> DropDown:
        choice = DropDown(*_FIELDS[name])
        choice.addItems(list(_OPTIONS[name].values()))
        choice.activated.connect(lambda index: self._change(name, list(_OPTIONS[name])[index]))
        return choice

    def _make_number(self, name: str) -> NumberField:
        lowest, highest = (0, 100) if name in _SHARES else RANGES[name]
        field = NumberField(_FIELDS[name][0], lowest, min(highest, _LARGEST), _FIELDS[name][1])
        if name in _SHARES:
            field.setSuffix("%")
        if name in _UNSET:
            field.allow_unset(_UNSET[name])
        field.valueChanged.connect(partial(self._set_number, name))
        return field

    def _set_number(self, name: str, value: int) -> None:
        is_unset = name in _UNSET and value == self.fields[name].minimum()
        self._change(name, value / 100 if name in _SHARES else None if is_unset else value)

    def _change(self, name: str, value: Any) -> None:
        try:
            self._document.edit(
                "change a setting", self._document.state.with_settings(**{name: value})
            )
        except InputError as error:
            self._refresh()
            self.refused.emit(f"That setting was not changed: {error}.")

    def _refresh(self) -> None:
        scenario = self._document.scenario
        settings = scenario.settings
        for name, choice in self.choices.items():
            choice.setCurrentIndex(
                list(_OPTIONS[name]).index(getattr(settings, name) or settings.measure)
            )
        why_idle = idle_opponents_remark(scenario)
        self.idle_opponents.setText(why_idle)
        self.idle_opponents.setVisible(
            bool(why_idle) and settings.opponents is not scenario.opponents
        )
        fitness, is_idle = self.choices["fitness"], scenario.level.has_objectives
        fitness.setEnabled(not is_idle)
        fitness.setToolTip(tip(FITNESS_IS_IDLE if is_idle else _FIELDS["fitness"][1]))
        if is_idle:
            fitness.setCurrentIndex(-1)
        for name, field in self.fields.items():
            value = getattr(settings, name)
            if name in _SHARES:
                value = round(100 * value)
            field.show_value(field.minimum() if value is None else value)
        for name in PAPER_ONLY:
            for widget in (self.fields[name], self._labels[name]):
                widget.setVisible(settings.learner is LearnerKind.PAPER)
        self.fields["games"].setEnabled(scenario.has_varied_games)
        self.fields["keep_share"].setEnabled(settings.recoaching is RecoachingPolicy.KEEP_SHARE)
